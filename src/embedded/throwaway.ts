import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serverCanEnter } from './account';
import { startPostgres } from './postgres';
import type { SearchOptions } from './programs';
import { startRedis } from './redis';
import type { EmbeddedServer } from './server';

export interface ThrowawayStores {
  dataDir: string;
  postgres: EmbeddedServer;
  redis: EmbeddedServer;
  /** Stops both servers and deletes their data. */
  stop: () => Promise<void>;
}

/** A new temporary folder that the servers can use as `dataDir`. The caller removes it. */
export function makeTempDataDir(): string {
  const folder = mkdtempSync(join(serverCanEnter(tmpdir()) ? tmpdir() : '/tmp', 'rottesmell-'));
  chmodSync(folder, 0o711);
  return folder;
}

/** An empty PostgreSQL and an empty Redis, for tests, benchmarks and tools. */
export async function startThrowawayStores(options: SearchOptions = {}): Promise<ThrowawayStores> {
  const dataDir = makeTempDataDir();
  const starts = [
    startPostgres({ ...options, dataDir, throwaway: true }),
    startRedis({ ...options, dataDir, throwaway: true }),
  ] as const;
  const stop = async (): Promise<void> => {
    await Promise.allSettled(starts.map(async (start) => (await start).stop()));
    rmSync(dataDir, { recursive: true, force: true });
  };
  try {
    const [postgres, redis] = await Promise.all(starts);
    return { dataDir, postgres, redis, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
