import { setFlagsFromString } from 'node:v8';
import { tryPort } from '../embedded';
import { Log } from '../platform/log';
import { SettingError, type Settings } from '../platform/settings';
import { type Flags, settingsFrom } from './flags';
import { openStores } from './stores';

/** A store that has gone silent must not keep a node from stopping. */
const SHUTDOWN_PATIENCE_MS = 8_000;

const GARBAGE_FLAGS = [
  // After one burst of load V8 would make every command's objects in the old heap for good.
  '--no-allocation-site-pretenuring',
  // A node has one core, where threads that share a collection only wait for each other.
  '--no-parallel-scavenge',
  // Young collections come when the space is full and no sooner, so fewer of a table's states outlive two.
  '--no-minor-gc-task',
  // Left to itself, V8 stalls a busy node with a full collection each time its heap has grown by 30%.
  '--heap-growing-percent=120',
];

function explainListenError(
  { code, syscall }: NodeJS.ErrnoException,
  { host, port }: Settings,
): Error | null {
  if (code === 'EADDRINUSE')
    return new SettingError(`PORT ${port} is taken. Choose another with --port or PORT.`);
  if (syscall !== 'listen' && syscall !== 'getaddrinfo') return null;
  if (code === 'EACCES') return new SettingError(`PORT ${port} needs privileges. Choose one above 1023.`);
  return new SettingError(`HOST ${host} is not an address of this machine (${code}).`);
}

export async function serve(flags: Flags): Promise<void> {
  GARBAGE_FLAGS.forEach((flag) => setFlagsFromString(flag));
  const settings = settingsFrom(flags);
  const refuse = (error: Error): never => {
    throw explainListenError(error, settings) ?? error;
  };
  // Before the slow steps, so that a taken port is told at once.
  await tryPort(settings.port, settings.host).catch(refuse);

  let finish: (error?: Error) => void = () => undefined;
  const finished = new Promise<Error | undefined>((resolve) => (finish = resolve));
  const [stores, { startServer }] = await Promise.all([
    openStores(settings, { onLost: finish }),
    import('../app'),
  ]);
  try {
    const server = await startServer(stores.config).catch(refuse);
    // A signal can come twice: from the terminal, and again by way of npm.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => finish());
    const { url } = server;
    if (settings.logFormat === 'json') {
      const log = new Log({ ...stores.config, logLevel: 'info' });
      log.info(`Rottesmell is serving at ${url}`, { url, docs: `${url}/docs`, dataDir: stores.dataDir });
    } else {
      console.log(`\nRottesmell is serving at ${url}\n  API docs  ${url}/docs`);
      console.log(`${stores.dataDir ? `  Data      ${stores.dataDir}\n` : ''}  Ctrl-C stops it.\n`);
    }

    const error = await finished;
    await Promise.race([server.close(), new Promise((resolve) => setTimeout(resolve, SHUTDOWN_PATIENCE_MS))]);
    if (error) throw error;
  } finally {
    await stores.stop();
  }
  process.exit(0);
}
