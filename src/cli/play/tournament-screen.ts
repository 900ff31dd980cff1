import type { Pairing, Tournament, TournamentStanding } from '../../client';
import { clock, counted, keys, type Line, secondsUntil, shorten, styled, title } from './text';

export interface TournamentView {
  tournament: Tournament;
  leaders: TournamentStanding[];
  own: TournamentStanding | null;
  /** The player's latest. */
  pairing: Pairing | null;
  now: number;
}

function stageOf({ tournament, now }: TournamentView): string {
  const { status, format, round, rounds, endsAt, playerCount } = tournament;
  const field = `${format}, ${counted(playerCount, 'player')}`;
  if (status !== 'running') return field;
  return endsAt
    ? `${field}, ${clock(endsAt, now)} left`
    : `${field}, round ${round}${rounds ? ` of ${rounds}` : ''}`;
}

function standingLine(
  { rank, user, points, withdrawn, eliminated }: TournamentStanding,
  isOwn: boolean,
): Line {
  return [
    `${String(rank).padStart(4)}. ${String(points).padStart(5)}  `,
    isOwn ? styled('bold', 'You') : shorten(user.displayName, 40),
    styled('dim', withdrawn ? '  withdrawn' : eliminated ? '  out' : ''),
  ];
}

function prompt({ tournament, own, pairing, now }: TournamentView): string {
  const { status, startsAt, playerCount } = tournament;
  if (status === 'cancelled') return 'The tournament was cancelled.';
  if (status === 'ended')
    return `The tournament is over.${own ? ` You are number ${own.rank} of ${playerCount}.` : ''}`;
  if (!own || own.withdrawalReason === 'removed') return 'You are not in this tournament.';
  if (own.withdrawalReason === 'no_show') return 'You were withdrawn, because you did not get ready in time.';
  if (own.withdrawn || own.eliminated) return 'You are out, and watching.';
  if (status === 'open')
    return startsAt ? `It starts in ${clock(startsAt, now)}.` : 'Waiting for the organiser to start…';
  if (pairing?.outcome === 'bye' && pairing.round === tournament.round)
    return 'You have a bye in this round.';
  if (pairing?.status !== 'waiting') return 'Waiting for your next match…';
  const others = pairing.users.flatMap(({ id, displayName }) =>
    id === own.user.id ? [] : shorten(displayName, 20),
  );
  return `In ${secondsUntil(pairing.dueAt, now)} s you meet ${others.join(', ')}.`;
}

/** As many leaders as fit, and always the player. */
export function tournamentScreen(view: TournamentView, rows: number): Line[] {
  const { tournament, leaders, own } = view;
  const head: Line[] = [title(shorten(tournament.name, 60)), [styled('dim', stageOf(view))], []];
  const isIn = own && !own.withdrawn && !own.eliminated && !tournament.endedAt;
  const foot: Line[] = [[], [prompt(view)], [], keys(['Q', isIn ? 'withdraw and quit' : 'quit'])];
  const room = Math.max(1, rows - head.length - foot.length);
  const isOwn = ({ user }: TournamentStanding): boolean => user.id === own?.user.id;
  const top = leaders.slice(0, room);
  const shown = !own || top.some(isOwn) ? top : [...top.slice(0, room - 1), own];
  return [...head, ...shown.map((standing) => standingLine(standing, isOwn(standing))), ...foot];
}
