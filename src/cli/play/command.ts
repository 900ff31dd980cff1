import { type Command, InvalidArgumentError, Option } from 'commander';
import { BOT_LEVELS, PRESET_NAMES } from '../../protocol';
import type { PlayFlags } from './play';

const MAX_BOTS = 11;

function botCount(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_BOTS) return count;
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_BOTS}.`);
}

function choice(flags: string, help: string, values: readonly string[], usual: string): Option {
  const parse = (text: string): string => {
    const value = text.trim().toLowerCase().replaceAll('-', '_');
    if (values.includes(value)) return value;
    throw new InvalidArgumentError(`It must be one of ${values.join(', ')}.`);
  };
  return new Option(flags, help).choices(values).argParser(parse).default(usual);
}

export function addPlayCommand(program: Command): void {
  const ownTable = ['bots', 'preset', 'invite'];
  program
    .command('play')
    .description('play in this terminal, by default against a bot')
    .addOption(new Option('-s, --server <url>', 'the server; by default a local one').env('ROTTESMELL_URL'))
    .option('-n, --name <name>', 'your name as a guest')
    .addOption(new Option('--token <token>', 'play as this user, not as a guest').env('ROTTESMELL_TOKEN'))
    .option('-b, --bots <count>', `how many house bots to play against, 1 to ${MAX_BOTS}`, botCount)
    .addOption(choice('-l, --level <level>', 'how quick the bots are', BOT_LEVELS, 'easy'))
    .addOption(choice('--preset <preset>', 'the rules', PRESET_NAMES, 'quick'))
    .option('-i, --invite', 'open a lobby, and wait for others to join by its code')
    .addOption(new Option('-j, --join <code>', 'join a lobby').conflicts([...ownTable, 'queue']))
    .addOption(new Option('-q, --queue <queue>', 'wait in a queue, such as casual').conflicts(ownTable))
    .addHelpText('after', '\nKeys: Enter or F lays a card, Space or J slaps, Q quits.')
    // Exit explicitly: a request to a server that has gone may still be waiting for its answer.
    .action(async (flags: PlayFlags) => process.exit(await (await import('./play')).play(flags)));
}
