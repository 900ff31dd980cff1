// Preloaded into every server. It does nothing until the harness asks, and ends the server if the harness dies.
const { writeFileSync } = require('node:fs');

let session;

const answers = {
  memory() {
    // The second pass frees what the first one's finalizers let go.
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
  async startProfile() {
    const { Session } = require('node:inspector/promises');
    session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.start');
  },
  async stopProfile(file) {
    const { profile } = await session.post('Profiler.stop');
    session.disconnect();
    writeFileSync(file, JSON.stringify(profile));
  },
};

// Worker threads get the preload too, but no channel.
if (process.send) {
  process.on('message', async ({ question, argument }) => {
    process.send({ answer: await answers[question](argument) });
  });
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
}
