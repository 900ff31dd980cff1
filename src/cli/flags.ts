import type { Command } from 'commander';
import { loadSettings, type Settings } from '../platform/settings';

export type Flags = Readonly<Record<string, string | undefined>>;

export function withStoreFlags(command: Command): Command {
  return command
    .option('--data-dir <folder>', 'where the embedded servers keep their data (DATA_DIR)')
    .option('--database-url <url>', 'a PostgreSQL to use in place of the embedded one (DATABASE_URL)')
    .option('--redis-url <url>', 'a Redis to use in place of the embedded one (REDIS_URL)');
}

/** A flag such as `--data-dir` overrides the variable of the same name, `DATA_DIR`. */
export function settingsFrom(flags: Flags): Settings {
  const given = Object.entries(flags).map(([flag, value]) => [
    flag.replace(/[A-Z]/g, '_$&').toUpperCase(),
    value,
  ]);
  return loadSettings({ ...process.env, ...(Object.fromEntries(given) as Flags) });
}
