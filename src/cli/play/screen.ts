import {
  type Card,
  type EndReason,
  JOKER,
  type Lobby,
  type Match,
  type Seat,
  type SlapRule,
} from '../../client';
import { nameOf } from './event-log';
import { counted, type Line, shorten, spaced, type Style, styled } from './text';

export interface TableView {
  match: Match;
  seat: number | null;
  /** The pile that was just won. It stays in sight until the next card, to show why. */
  taken: Card[];
  log: Line[];
  online: boolean;
  now: number;
}

const BAR_WIDTH = 26;
const CARDS_SHOWN = 6;
const LOG_LINES = 4;
const SUITS: Record<string, string> = { S: '♠', H: '♥', D: '♦', C: '♣' };

const COMBINATIONS: Record<SlapRule, string> = {
  double: '7 7',
  sandwich: '5 Q 5',
  marriage: 'Q K or K Q',
  tens: 'two in a row that add up to 10',
  top_bottom: "the rank of the pile's first card",
  four_in_a_row: '4 5 6 7 or 7 6 5 4',
  joker: 'any joker',
  big_mac: '5 Q 2 5',
  divorce: 'K 4 Q or Q 4 K',
  three_in_a_row: '4 5 6 or 6 5 4',
  flush: 'three of a suit',
  tens_sandwich: '3 K 7',
};

const ENDINGS: Record<EndReason, string> = {
  all_cards: 'with every card',
  last_seat: 'as the last at the table',
  time_limit: 'on time, with the most cards',
  card_limit: 'at the card limit, with the most cards',
  log_limit: 'at the limit on moves, with the most cards',
  not_ready: 'somebody did not get ready',
  server_error: 'the server lost the match',
};

function keys(...pairs: [key: string, does: string][]): Line {
  return pairs.flatMap(([key, does]) => [styled('cyan', key), styled('dim', ` ${does}    `)]);
}

function title(detail: string): Line {
  return [styled('bold', 'Rottesmell'), styled('dim', `   ${detail}`)];
}

function clock(until: string, now: number): string {
  const seconds = Math.max(0, Math.ceil((Date.parse(until) - now) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function seatLine({ match, seat: mySeat }: TableView, { seat, cardCount, status, connected }: Seat): Line {
  const deck = match.seats.reduce(
    (sum, one) => sum + one.cardCount,
    match.pile.cards.length + match.pile.deadCount,
  );
  const filled = Math.ceil((BAR_WIDTH * cardCount) / Math.max(1, deck));
  const note = status === 'left' ? '  left' : connected || match.status === 'ended' ? '' : '  away';
  const name = nameOf(match, seat, mySeat);
  // The name comes last, as nobody can tell how wide a terminal will draw it.
  return [
    match.next?.seat === seat ? styled('yellow', '▸ ') : '  ',
    `${String(cardCount).padStart(2)} `,
    styled(seat === mySeat ? 'green' : 'cyan', '█'.repeat(filled)),
    styled('dim', '·'.repeat(BAR_WIDTH - filled)),
    ' ',
    seat === mySeat ? styled('bold', name) : name,
    styled('dim', note),
  ];
}

/** A fan that grows to the left, so that the top card is always in the same place. */
function fan(cards: Card[], faded: boolean): Line[] {
  const shown = cards.slice(-CARDS_SHOWN);
  const indent = ' '.repeat(2 + 4 * (CARDS_SHOWN - Math.max(1, shown.length)));
  if (shown.length === 0) {
    const outline = ['┌╌╌╌╌╌╌╌┐', '╎       ╎', '╎       ╎', '╎       ╎', '└╌╌╌╌╌╌╌┘'];
    return outline.map((row) => [indent, styled('dim', row)]);
  }
  const faces = shown.map((card, index): Line[] => {
    const [rank, suit] =
      card === JOKER ? ['Jk', '★'] : [card.charAt(0).replace('T', '10'), SUITS[card.charAt(1)]];
    const ink: Style = faded ? 'dim' : /[HD]$/.test(card) ? 'redCard' : 'blackCard';
    const edge: Style = faded ? 'dim' : 'edge';
    const top = index === shown.length - 1;
    const rows = top
      ? [rank.padEnd(7), `${suit}  ${suit}   `, rank.padStart(7)]
      : [rank.padEnd(3), `${suit}  `, '   '];
    return [
      [styled(edge, top ? '┌───────┐' : '┌───')],
      ...rows.map((row) => [styled(edge, '│'), styled(ink, row), styled(edge, top ? '│' : '')]),
      [styled(edge, top ? '└───────┘' : '└───')],
    ];
  });
  return [0, 1, 2, 3, 4].map((row) => [indent, ...faces.flatMap((face) => face[row] ?? [])]);
}

function pileLines({ match, seat, taken }: TableView): Line[] {
  const { pile, challenge } = match;
  const live = pile.cards.map(({ card }) => card);
  const lines = live.length > 0 ? fan(live, false) : fan(taken, true);
  const burned = pile.deadCount > 0 ? `, ${pile.deadCount} burned` : '';
  if (live.length + pile.deadCount > 0)
    lines[1]?.push(styled('dim', `   ${counted(live.length, 'card')}${burned}`));
  if (challenge) {
    lines[2]?.push(`   ${nameOf(match, challenge.challenger, seat)} challenged`);
    lines[3]?.push(styled('yellow', `   ${counted(challenge.chancesLeft, 'chance')} left`));
  }
  return lines;
}

export function outcomeOf(match: Match, seat: number | null): string {
  const how = match.result ? (ENDINGS[match.result.reason] ?? spaced(match.result.reason)) : '';
  const standings = match.result?.standings ?? [];
  const winners = standings.filter(({ place }) => place === 1).map((one) => nameOf(match, one.seat, seat));
  if (winners.length === 0) return `Nobody won: ${how}.`;
  const place = standings.find((one) => one.seat === seat)?.place ?? 1;
  return `${winners.join(' and ')} won ${how}.${place > 1 ? ` You are number ${place} of ${standings.length}.` : ''}`;
}

function prompt({ match, seat, online }: TableView): Line {
  const { next, dueTo, challenge } = match;
  const me = match.seats[seat ?? -1];
  if (match.status === 'ended') return [styled('bold', outcomeOf(match, seat))];
  if (!online) return [styled('red', 'The connection is lost. Reconnecting…')];
  if (me?.status === 'left') return ['You are out, and watching.'];
  if (next && next.seat === seat) {
    return [styled('yellow', challenge ? 'Your turn: answer with a J, Q, K or A.' : 'Your turn.')];
  }
  if (dueTo !== null) return [`The pile goes to ${dueTo === seat ? 'you' : nameOf(match, dueTo, seat)}…`];
  if (me?.cardCount === 0) return ['You have no cards, but a good slap brings you back in.'];
  return [styled('dim', next ? `${nameOf(match, next.seat, seat)} to lay…` : '')];
}

function briefing({ match, seat, now }: TableView): Line[] {
  const { slapRules, penaltyCards } = match.rules;
  const awaited = match.seats.filter(({ status }) => status === 'waiting').map((one) => one.seat);
  const slapping: Line[] = [
    ['Slap first to take the pile, on:'],
    ...slapRules.map((rule) => [styled('bold', `  ${spaced(rule).padEnd(15)}`), COMBINATIONS[rule] ?? '']),
    [`A wrong slap burns ${counted(penaltyCards, 'card')}.`],
  ];
  return [
    title(
      `against ${match.seats.flatMap((one) => (one.seat === seat ? [] : nameOf(match, one.seat, seat))).join(', ')}`,
    ),
    [],
    ['Take turns to lay a card. Whoever gets them all wins.'],
    ['After a J, Q, K or A, the next player has 1, 2, 3 or 4 chances'],
    ['to lay another of those, or the challenger takes the pile.'],
    [],
    ...(slapRules.length > 0 ? slapping : [['This match has no slaps.']]),
    [],
    seat !== null && awaited.includes(seat)
      ? [
          styled('yellow', 'Press Enter when you are ready.'),
          styled('dim', `  ${clock(match.readyBy ?? '', now)}`),
        ]
      : [`Waiting for ${awaited.map((one) => nameOf(match, one, seat)).join(', ')}…`],
    [],
    PLAY_KEYS,
  ];
}

const PLAY_KEYS = keys(['Enter or F', 'lay'], ['Space or J', 'slap'], ['Q', 'quit']);

/** The match in at most `rows` lines, where it can be: the log and the blank lines give way first. */
export function tableScreen(view: TableView, rows: number): Line[] {
  const { match, log, now } = view;
  if (match.status === 'starting') return briefing(view);
  const ended = match.status === 'ended';
  const closing = !ended && match.endsAt && Date.parse(match.endsAt) - now <= 600_000;
  const slaps = match.rules.slapRules.map(spaced).join(', ') || 'no slaps';
  const head: Line[] = [
    title(closing ? `${clock(match.endsAt ?? '', now)} left   ${slaps}` : slaps),
    [],
    ...match.seats.map((seat) => seatLine(view, seat)),
    [],
    ...pileLines(view),
    [],
    prompt(view),
    [],
  ];
  const foot = [[], ended ? keys(['R', 'play again'], ['Q', 'quit']) : PLAY_KEYS];
  const room = Math.min(LOG_LINES, Math.max(1, rows - head.length - foot.length));
  const recent = Array.from({ length: room }, (_, index) => log.slice(-room)[index] ?? ['']);
  const lines = [...head, ...recent, ...foot];
  return lines.length > rows ? lines.filter((line) => line.length > 0) : lines;
}

export function lobbyScreen(lobby: Lobby, userId: string, url: string, problem = ''): Line[] {
  const hosting = lobby.hostId === userId;
  return [
    title(lobby.name ?? 'lobby'),
    [],
    ['Others join with'],
    [styled('bold', `  rottesmell play --server ${url} --join ${lobby.code}`)],
    [],
    ...lobby.seats.map(({ user }): Line => {
      const note = user.id === lobby.hostId ? 'host' : user.houseBot && `${user.houseBot} bot`;
      return [
        `  ${user.id === userId ? 'You' : shorten(user.displayName, 40)}`,
        styled('dim', `  ${note ?? ''}`),
      ];
    }),
    [],
    problem ? [styled('red', problem)] : [hosting ? '' : 'Waiting for the host to start…'],
    hosting ? keys(['Enter', 'start'], ['B', 'add a bot'], ['Q', 'quit']) : keys(['Q', 'quit']),
  ];
}

export function queueScreen(queue: string, waitedMs: number): Line[] {
  const waited = styled('dim', `  ${Math.floor(waitedMs / 1000)} s`);
  return [title(`${queue} queue`), [], ['Looking for a table…', waited], [], keys(['Q', 'quit'])];
}
