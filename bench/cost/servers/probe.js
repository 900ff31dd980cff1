// Preloaded into every server. It does nothing until the harness asks.
const { writeFileSync } = require('node:fs');
const { Session } = require('node:inspector/promises');

function inspect() {
  const session = new Session();
  session.connect();
  return session;
}

let profiler;

const answers = {
  collect: () => globalThis.gc(),
  async shrink() {
    // Unlike `gc`, this also compacts the heap and gives its spare pages back.
    const session = inspect();
    await session.post('HeapProfiler.collectGarbage');
    setImmediate(() => session.disconnect());
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
  async startProfile() {
    profiler = inspect();
    await profiler.post('Profiler.enable');
    await profiler.post('Profiler.start');
  },
  async stopProfile(file) {
    const { profile } = await profiler.post('Profiler.stop');
    profiler.disconnect();
    writeFileSync(file, JSON.stringify(profile));
  },
};

// Worker threads get the preload too, but no channel.
if (process.send) {
  process.on('message', async ({ question, argument }) => {
    process.send({ answer: await answers[question](argument) });
  });
}
