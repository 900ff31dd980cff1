// Copies the replay of every listed match that has ended into a folder. Run it again, and it goes on
// where it stopped. With --follow it keeps going.
//
//   node examples/mirror.mjs <folder> [server] [--follow]
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'rottesmell/client';

const follow = process.argv.includes('--follow');
const [folder = 'replays', server] = process.argv.slice(2).filter((word) => word !== '--follow');
const client = new Client(server);

/** A file is whole or absent, whenever the program is stopped. */
async function save(name, text) {
  await writeFile(join(folder, `${name}.part`), text);
  await rename(join(folder, `${name}.part`), join(folder, name));
}

await mkdir(folder, { recursive: true });
let cursor = await readFile(join(folder, 'cursor'), 'utf8').catch(() => undefined);

for (;;) {
  const page = await client.get('/v1/matches', { params: { query: { status: 'ended', cursor } } });
  for (const { id: matchId } of page.items) {
    const replay = await client.get('/v1/matches/{matchId}/replay', { params: { path: { matchId } } });
    await save(`${encodeURIComponent(matchId)}.json`, JSON.stringify(replay));
    console.log(matchId);
  }
  // After the replays, so that a crash repeats a page and never skips one.
  cursor = page.nextCursor;
  await save('cursor', cursor);
  if (page.hasMore) continue;
  if (!follow) break;
  await sleep(5_000);
}
