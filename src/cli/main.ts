#!/usr/bin/env node
import { Command, Option } from 'commander';
import { VERSION } from '../infra/package-files';
import { addAdminCommand } from './admin/command';
import { withStoreFlags } from './flags';
import { addGroupCommand } from './group/command';
import { addModCommand } from './mod/command';
import { addPlayCommand } from './play/command';
import { addSimulateCommand } from './simulate/command';

// Each command is loaded when it is run, so that `verify` and `play` do not wait for the whole server to load.

const program = new Command('rottesmell')
  .description('A game server for Egyptian Ratscrew.')
  .version(VERSION, '-v, --version')
  .showHelpAfterError('Run "rottesmell --help" for usage.');

withStoreFlags(program.command('serve', { isDefault: true }))
  .description('serve the API (the default command)')
  .option('-p, --port <port>', 'the port to listen on (PORT, default 3000)')
  .option('--host <address>', 'the address to listen on (HOST, default 127.0.0.1)')
  .action(async (flags: Record<string, string>) => (await import('./launcher')).launchServer(flags));

program
  .command('verify')
  .description('check the deal, every ruling and the result of an ended match')
  .argument('<replay>', 'a replay file, the URL of a match or its replay, or - for standard input')
  .addHelpText(
    'after',
    '\nExit codes: 0 all is as it should be, 1 something differs, 2 nothing could be checked.',
  )
  // A mistyped command must not pass for a match that differs.
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .action(async (source: string) => {
    process.exitCode = await (await import('./verify')).verify(source);
  });

withStoreFlags(program.command('doctor'))
  .description('check the settings, stores, versions, disk and clocks; exits with 1 on a fault')
  .action(async (flags: Record<string, string>) => {
    process.exitCode = await (await import('./doctor/doctor')).doctor(flags);
  });

withStoreFlags(program.command('backup'))
  .description('save the database in a new file; safe while servers run')
  .argument('<file>', 'where to write it')
  .action(async (file: string, flags: Record<string, string>) =>
    (await import('./backup')).backup(file, flags),
  );

withStoreFlags(program.command('restore'))
  .description('bring a backup back into a new DATA_DIR, or a database without users')
  .argument('<file>', 'a file from "rottesmell backup"')
  .action(async (file: string, flags: Record<string, string>) =>
    (await import('./restore')).restoreFrom(file, flags),
  );

withStoreFlags(program.command('rebuild-stats'))
  .description("recompute every player's stats from the replays; safe while servers run")
  .action(async (flags: Record<string, string>) => {
    process.exitCode = await (await import('./rebuild-stats')).rebuild(flags);
  });

withStoreFlags(program.command('prune'))
  .description('delete dead guests, and what is older than RETAIN_MATCHES, now; safe while servers run')
  .option('--dry-run', 'only count them')
  .action(async (flags: Record<string, string>) =>
    (await import('./prune')).pruneNow(flags, Boolean(flags.dryRun)),
  );

withStoreFlags(program.command('reset-password'))
  .description('give a user a new random password, and sign them out everywhere')
  .argument('<username>', "or the user's id")
  .action(async (username: string, flags: Record<string, string>) =>
    (await import('./reset-password')).reset(username, flags),
  );

program
  .command('move-redis')
  .description(
    'copy the live matches from one Redis to the one that the settings name; stop every node first',
  )
  .argument('<old-url>', 'the Redis that the nodes have used until now, which is only read')
  .option('--redis-url <url>', 'the new Redis (REDIS_URL)')
  .action(async (oldUrl: string, flags: Record<string, string>) =>
    (await import('./move-redis')).move(oldUrl, flags),
  );

for (const [name, description] of [
  ['grant', 'make a registered user a moderator or an admin; safe while servers run'],
  ['revoke', 'take that role away'],
] as const) {
  withStoreFlags(program.command(name))
    .description(description)
    .argument('<user>', 'a username or an id')
    .argument('<role>', 'moderator or admin')
    .action(async (user: string, role: string, flags: Record<string, string>) =>
      (await import('./roles')).changeRole(user, role, name === 'grant', flags),
    );
}

const keys = program
  .command('service-key')
  .description('manage the tokens for your own backend; safe while servers run');
for (const [name, description] of [
  ['create', 'print a new key, which may do all that an admin may'],
  ['revoke', 'end a key'],
] as const) {
  withStoreFlags(keys.command(name))
    .description(description)
    .argument('<name>', "what the moderators' log calls the key")
    .action(async (key: string, flags: Record<string, string>) =>
      (await import('./service-keys'))[name](key, flags),
    );
}
withStoreFlags(keys.command('list'))
  .description('list the keys, and when each was last used')
  .action(async (flags: Record<string, string>) => (await import('./service-keys')).list(flags));

addAdminCommand(program);
addModCommand(program);
addGroupCommand(program);
addPlayCommand(program);
addSimulateCommand(program);

for (const [name, description] of [
  ['login', 'sign in through a browser, and stay signed in for the other commands'],
  ['logout', 'revoke and forget what login saved'],
] as const) {
  program
    .command(name)
    .description(description)
    .addOption(new Option('-s, --server <url>', 'the server; by default a local one').env('ROTTESMELL_URL'))
    .action(async (flags: { server?: string }) => (await import('./login'))[name](flags));
}

program.addHelpText('after', '\n"rottesmell serve --help" lists the flags of the default command.');

program.parseAsync().catch((error: unknown) => {
  console.error(`rottesmell: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
});
