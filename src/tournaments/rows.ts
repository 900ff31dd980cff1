import { amendRules, type StoredRules } from '../engine';
import { PUBLIC_USER, publicUser, type TournamentRow, type Transaction } from '../platform';
import type { CancelReason, Rules, Tournament, User, UserKind } from '../protocol';

/** The condition for tournaments that have neither ended nor been cancelled. */
export const UNFINISHED = { status: { in: ['open' as const, 'running' as const] } };

export function rulesOf({ rules }: Pick<TournamentRow, 'rules'>): Rules {
  return amendRules(rules as unknown as StoredRules);
}

export function endsAtOf({ startedAt, durationMs }: TournamentRow): number | null {
  return startedAt && durationMs !== null ? startedAt.getTime() + durationMs : null;
}

export function publicTournament(row: TournamentRow): Tournament {
  const endsAt = endsAtOf(row);
  return {
    id: row.id,
    code: row.code,
    version: row.version,
    name: row.name,
    organiserId: row.organiserId,
    format: row.format,
    visibility: row.visibility,
    status: row.status,
    cancelReason: row.cancelReason as CancelReason | null,
    admits: row.admits as UserKind[],
    rules: rulesOf(row),
    seatCount: row.seatCount,
    breakMs: row.breakMs,
    readyMs: row.readyMs,
    durationMs: row.durationMs,
    rounds: row.rounds,
    bestOf: row.bestOf,
    round: row.round,
    playerCount: row.playerCount,
    createdAt: row.createdAt.toISOString(),
    startsAt: row.startsAt?.toISOString() ?? null,
    startedAt: row.startedAt?.toISOString() ?? null,
    endsAt: endsAt === null ? null : new Date(endsAt).toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

/** No row of a tournament holds a name, so a change of name or a deleted account shows everywhere at once. */
export async function usersById(tx: Transaction, ids: readonly string[]): Promise<Map<string, User>> {
  const rows = await tx.user.findMany({ where: { id: { in: [...new Set(ids)] } }, select: PUBLIC_USER });
  return new Map(rows.map((row) => [row.id, publicUser(row)]));
}

/** A tournament, and the ids of its organiser and players. */
export async function tournamentAndMembers(
  tx: Transaction,
  tournamentId: string,
): Promise<{ tournament: Tournament; memberIds: string[] }> {
  const row = await tx.tournament.findUniqueOrThrow({ where: { id: tournamentId } });
  // One text: decoding a row for each of thousands would hold the event loop.
  const [players] = await tx.$queryRaw<{ ids: string | null }[]>`
    SELECT string_agg("userId", ',') AS ids FROM "TournamentEntry" WHERE "tournamentId" = ${tournamentId}`;
  const memberIds = [...new Set([row.organiserId, ...(players?.ids?.split(',') ?? [])])];
  return { tournament: publicTournament(row), memberIds };
}
