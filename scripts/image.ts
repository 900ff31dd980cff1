// Builds the Dockerfile, runs the image on throwaway stores, and plays a match on it. It needs Linux.
import { equal, notEqual, throws } from 'node:assert/strict';
import { Argument, program } from 'commander';
import { Api, ok } from '../harness/api/api';
import { startMatch } from '../harness/api/lobby';
import { FAST, playOut } from '../harness/api/play';
import { eventually } from '../harness/eventually';
import { settingsFor, startProcess } from '../harness/servers/process';
import { startThrowawayStores, tryPort } from '../src/embedded';
import { BUILDERS, type Container, output } from './image/builders';

const TAG = 'localhost/rottesmell:check';

async function playMatch(url: string): Promise<void> {
  const api = new Api(url);
  // Registering loads the native library that hashes passwords.
  const players = [await api.register('kari'), await api.guest()];
  const match = await startMatch(players, { rules: { ...FAST, cardLimit: 100 } });
  for (const { socket } of await Promise.all(players.map((player) => playOut(player, match))))
    socket.ws.close();
  await eventually(async () => {
    const { matchesPlayed } = ok(await api.get('/v1/users/kari/stats')) as { matchesPlayed: number };
    equal(matchesPlayed, 1);
  });
  for (const path of [`/v1/matches/${match.id}/replay`, '/docs', '/openapi.yaml', '/asyncapi.yaml'])
    equal((await fetch(url + path)).status, 200, path);
}

async function check(container: Container, stores: Record<string, string>): Promise<void> {
  const { Entrypoint, Healthcheck } = container.config;
  const settings = { ...stores, HOST: '127.0.0.1', PORT: String(await tryPort()) };
  const inside = (...words: string[]): string[] => container.commandLine(settings, words);
  const healthCheck = inside(...Healthcheck.Test.slice(1));

  notEqual(output(inside('id', '-u')), '0', 'The image runs as root.');
  throws(() => output(healthCheck), 'The health check passes with no server.');
  const [command = '', ...args] = inside(...Entrypoint);
  const service = await startProcess({}, { runner: [], command, args });
  try {
    output(healthCheck);
    await playMatch(service.url);
    output(inside(...Entrypoint, 'grant', 'kari', 'admin'));
  } finally {
    await service.stop();
  }
}

async function main(builder: keyof typeof BUILDERS, { base }: { base?: string }): Promise<void> {
  const container = BUILDERS[builder](TAG, base);
  const stores = await startThrowawayStores();
  try {
    await check(container, settingsFor({ databaseUrl: stores.postgres.url, redisUrl: stores.redis.url }));
  } finally {
    await stores.stop();
    container.remove();
  }
  console.log('The image served a match, passed its health check and ran a command.');
}

void program
  .name('npm run check:image --')
  .addArgument(new Argument('[builder]').choices(Object.keys(BUILDERS)).default('docker'))
  .option('--base <image>', "another base image than the Dockerfile's")
  .action(main)
  .parseAsync();
