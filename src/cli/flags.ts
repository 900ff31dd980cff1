import type { Command } from 'commander';

export type Flags = Readonly<Record<string, string | undefined>>;

export function withStoreFlags(command: Command): Command {
  return command
    .option('--data-dir <folder>', 'where the embedded servers keep their data (DATA_DIR)')
    .option('--database-url <url>', 'a PostgreSQL to use in place of the embedded one (DATABASE_URL)')
    .option('--redis-url <url>', 'a Redis to use in place of the embedded one (REDIS_URL)');
}
