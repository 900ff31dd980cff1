import { resolve } from 'node:path';
import {
  defaultDataDir,
  type EmbeddedServer,
  hasPostgresData,
  runningPostgres,
  type ServerOptions,
  startPostgres,
  startRedis,
} from '../embedded';
import { type Config, Database, Logger, pendingMigrations, SettingError, type Settings } from '../infra';
import type { Flags } from './flags';
import { settingsFrom } from './settings';

export interface Stores {
  config: Config;
  /** The folder of the embedded servers, if this process runs any. */
  dataDir: string | null;
  /** The embedded database was created by this start. */
  isNew: boolean;
  /** The database has every migration of this release. */
  isMigrated: boolean;
  /** Stops the embedded servers that this process started. */
  stop(): Promise<void>;
}

export interface StoreOptions {
  /** Opens no Redis and creates no database. It uses the embedded one of a `serve` that runs on the same data. */
  existingDatabaseOnly?: boolean;
  /** Leaves the database unchecked, since it may hold a restore that was cut short. */
  forRestore?: boolean;
  /** An embedded server has ended by itself and would not start again. */
  onLost?(error: Error): void;
}

export function refuseDatabase(error: NodeJS.ErrnoException): never {
  if (error instanceof SettingError) throw error;
  throw new SettingError(`DATABASE_URL: cannot use that PostgreSQL (${error.message || error.code}).`);
}

/** Each store by its URL, or else as an embedded server. */
export async function openStores(settings: Settings, options: StoreOptions = {}): Promise<Stores> {
  const dataDir = settings.dataDir ?? defaultDataDir();
  const { existingDatabaseOnly } = options;
  const isNew = !settings.databaseUrl && !hasPostgresData(dataDir);
  if (isNew && existingDatabaseOnly)
    throw new SettingError(
      `DATA_DIR ${resolve(dataDir)} holds no database. Give the --data-dir or DATABASE_URL that the server uses.`,
    );
  const servers = new Set<Promise<EmbeddedServer>>();
  let stopping = false;

  const run = async (
    start: (options: ServerOptions) => Promise<EmbeddedServer>,
    port?: number,
  ): Promise<string> => {
    const starting = start({ dataDir, port, onProgress: console.error });
    servers.add(starting);
    const server = await starting;
    void server.exited.then((how) => {
      if (stopping) return;
      console.error(
        `The embedded ${server.title} ended (${how}) and is being started again. See ${server.logFile}`,
      );
      run(start, server.port).catch((error: Error) => options.onLost?.(error));
    });
    return server.url;
  };
  const stop = async (): Promise<void> => {
    stopping = true;
    await Promise.allSettled([...servers].map(async (server) => (await server).stop()));
  };

  try {
    const [databaseUrl, redisUrl] = await Promise.all([
      settings.databaseUrl ?? (existingDatabaseOnly ? runningPostgres(dataDir) : null) ?? run(startPostgres),
      settings.redisUrl ?? (existingDatabaseOnly ? '' : run(startRedis)),
    ]);
    const pending = options.forRestore ? null : await pendingMigrations(databaseUrl).catch(refuseDatabase);
    return {
      config: { ...settings, databaseUrl, redisUrl },
      dataDir: servers.size > 0 ? dataDir : null,
      isNew,
      isMigrated: pending?.length === 0,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** For a command that works on the database. It never migrates, since nodes of an older release may be running. */
export async function withDatabase<Result>(
  flags: Flags,
  work: (database: Database, config: Config) => Promise<Result>,
): Promise<Result> {
  const stores = await openStores(settingsFrom(flags), { existingDatabaseOnly: true });
  const database = new Database(stores.config, new Logger(stores.config));
  try {
    if (!stores.isMigrated) {
      throw new SettingError(
        'The database is not migrated to this release. Start the server of this release first, or use the command of the release that runs.',
      );
    }
    return await work(database, stores.config);
  } finally {
    await database.disconnect().finally(() => stores.stop());
  }
}
