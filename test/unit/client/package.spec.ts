import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../../src/infra/package-files';

// These read dist/, which `npm test` builds first.
const project = mkdtempSync(join(tmpdir(), 'sdk-user-'));
const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });

beforeAll(() => {
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(packageFile('.'), join(project, 'node_modules/rottesmell'));
});
afterAll(() => rmSync(project, { recursive: true }));

it('has the same exports by require and by import, and loads none of the server', () => {
  const script = `
    const required = Object.keys(require('rottesmell/client')).sort();
    const files = Object.keys(require.cache);
    import('rottesmell/client').then((sdk) => console.log(JSON.stringify([required, Object.keys(sdk), files])));`;
  const [required, imported, files] = JSON.parse(node('-e', script)) as string[][];
  expect(required).toEqual(expect.arrayContaining(['Client', 'ApiError', 'topCombinations']));
  expect(imported).toEqual(required);
  const own =
    /\/dist\/(client|core\/wire)\/|\/node_modules\/(ws|openapi-fetch|msgpackr|@?msgpackr-extract|node-gyp-build-optional-packages|detect-libc)\//;
  expect(files!.filter((file) => !own.test(file))).toEqual([]);
});

it('has a browser build that imports nothing', () => {
  expect(readFileSync(packageFile('dist/client/browser.mjs'), 'utf8')).not.toMatch(
    /^import |\b(require|import)\(/m,
  );
});

const USE = `
  import { Client, type Match } from 'rottesmell/client';
  export async function use(client: Client): Promise<Match> {
    const { code } = await client.post('/v1/lobbies', { body: { preset: 'quick' } });
    // @ts-expect-error: no such route
    await client.get('/v1/nothing');
    // @ts-expect-error: no such preset
    await client.post('/v1/lobbies', { body: { preset: 'slow' } });
    // @ts-expect-error: the path needs its code
    await client.post('/v1/lobbies/{idOrCode}/start');
    // @ts-expect-error: no such field
    (await client.get('/v1/me')).password;
    client.on('match.found', ({ matchId }) => matchId.length);
    return client.post('/v1/lobbies/{idOrCode}/start', { params: { path: { idOrCode: code } } });
  }`;

it.each([
  ['node10', 'commonjs', ['use.ts']],
  ['nodenext', 'nodenext', ['use.mts', 'use.cts']],
  ['bundler', 'esnext', ['use.ts']],
])('is typed under moduleResolution %s, with no need of @types/node', (moduleResolution, module, files) => {
  for (const file of files) writeFileSync(join(project, file), USE);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: 'es2022',
    types: [],
    skipDefaultLibCheck: true,
  };
  const config = { compilerOptions: { ...compilerOptions, module, moduleResolution }, files };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(config));
  const { stdout, status } = spawnSync(process.execPath, [require.resolve('typescript/bin/tsc')], {
    cwd: project,
  });
  expect([stdout.toString(), status]).toEqual(['', 0]);
});
