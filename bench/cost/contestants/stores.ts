import { rmSync } from 'node:fs';
import { Client } from 'pg';
import { type EmbeddedServer, makeTempDataDir, startPostgres, startRedis } from '../../../src/embedded';

export interface TrialStores {
  env: { DATABASE_URL: string; REDIS_URL: string };
  pids: { redis: number; postgres: number };
  stop(): Promise<void>;
}

const ORIGINAL = 'rottesmell';
const COPY = 'trial';

/** The embedded stores, with the settings that `npm start` gives them: both sync to disk. */
export class Stores {
  private readonly dataDir = makeTempDataDir();
  private closed = false;
  private postgres: Promise<EmbeddedServer> | null = null;
  private redis: Promise<EmbeddedServer> | null = null;

  /** An empty Redis, and the original database or a copy of it that `stop` drops. */
  async open(which: 'original' | 'copy'): Promise<TrialStores> {
    const { dataDir } = this;
    const postgres = await (this.postgres ??= startPostgres({ dataDir }));
    if (this.closed) throw new Error('The stores are closed.');
    const redis = await (this.redis = startRedis({ dataDir }));
    const url = new URL(postgres.url);
    if (which === 'copy') {
      await this.sql('postgres', `CREATE DATABASE ${COPY} TEMPLATE ${ORIGINAL} STRATEGY FILE_COPY`);
      url.pathname = COPY;
    }
    const stop = async (): Promise<void> => {
      await redis.kill();
      rmSync(`${dataDir}/redis`, { recursive: true, force: true, maxRetries: 5 });
      if (which === 'copy') await this.sql('postgres', `DROP DATABASE ${COPY} WITH (FORCE)`);
      else await this.sql(ORIGINAL, 'VACUUM ANALYZE');
    };
    return {
      env: { DATABASE_URL: url.href, REDIS_URL: redis.url },
      pids: { redis: redis.pid, postgres: postgres.pid },
      stop,
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled([this.redis, this.postgres].map(async (server) => (await server)?.stop()));
    rmSync(this.dataDir, { recursive: true, force: true, maxRetries: 5 });
  }

  private async sql(database: string, statement: string): Promise<void> {
    const url = new URL((await this.postgres)?.url ?? '');
    url.pathname = database;
    const client = new Client(url.href);
    client.on('error', () => undefined);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }
}
