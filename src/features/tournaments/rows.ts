import { amendRules, type StoredRules } from '../../core/engine';
import type { CancelReason, Rules, User, UserKind } from '../../core/wire';
import {
  columnsOf,
  PUBLIC_USER,
  publicUser,
  sql,
  type Sql,
  type TournamentRow,
  type Transaction,
} from '../../infra';
import type { TournamentDto } from './dto/answers.dto';

/** The start of a query for whole rows. Unlike Prisma's own reads it is prepared, as every request and step needs it. */
export const TOURNAMENTS = sql`SELECT ${columnsOf('Tournament')} FROM "Tournament"`;

/** The condition for tournaments that have neither ended nor been cancelled. */
export const UNFINISHED = { status: { in: ['open' as const, 'running' as const] } };

/** Stands in for a name that was deleted or taken away. */
export const UNTITLED = 'Untitled tournament';

export function rulesOf({ rules }: Pick<TournamentRow, 'rules'>): Rules {
  return amendRules(rules as unknown as StoredRules);
}

export function endsAtOf({ startedAt, durationMs, pausedMs }: TournamentRow): number | null {
  return startedAt && durationMs !== null ? startedAt.getTime() + durationMs + pausedMs : null;
}

export function publicTournament(row: TournamentRow): TournamentDto {
  const endsAt = endsAtOf(row);
  return {
    id: row.id,
    code: row.code,
    version: row.version,
    name: row.name,
    organiserId: row.organiserId,
    groupId: row.groupId,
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
    pausedAt: row.pausedAt?.toISOString() ?? null,
    endsAt: endsAt === null ? null : new Date(endsAt).toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

/** No row of a tournament holds a name, so a change of name or a deleted account shows everywhere at once. */
export async function usersById(tx: Transaction, ids: readonly string[]): Promise<Map<string, User>> {
  const rows = await tx.user.findMany({ where: { id: { in: [...new Set(ids)] } }, select: PUBLIC_USER });
  return new Map(rows.map((row) => [row.id, publicUser(row)]));
}

export async function tournamentById(tx: Transaction, id: string): Promise<TournamentDto> {
  return publicTournament(await tx.queryOne(sql`${TOURNAMENTS} WHERE id = ${id}`));
}

/** A query for a tournament's organiser and players, as `userId`. */
export function membersOf(tournamentId: string): Sql {
  return sql`
    SELECT "organiserId" AS "userId" FROM "Tournament" WHERE id = ${tournamentId}
    UNION SELECT "userId" FROM "TournamentEntry" WHERE "tournamentId" = ${tournamentId}`;
}

/**
 * Whether a sanction keeps out the player of `entry`, who is `player`, in `tournament`. Any ban does while the
 * tournament is on. One for cheating, which is one with a refund, does until it is lifted, even if it came up to 30
 * days after the end: refunds of rating points reach as far back. A deleted account's sanctions may be gone.
 */
export function isDisqualified(): Sql {
  return sql`(
    (player."bannedUntil" > ${new Date()} AND (tournament."endedAt" IS NULL OR entry.disqualified))
    OR (player."deletedAt" IS NOT NULL AND entry.disqualified)
    OR EXISTS (
      SELECT FROM "Sanction"
      WHERE "userId" = ANY(ARRAY[player.id, player."ownerId"]) AND refund AND "liftedAt" IS NULL
        AND "createdAt" > tournament."startedAt"
        AND (tournament."endedAt" IS NULL OR "createdAt" < tournament."endedAt" + interval '30 days'))
  ) IS TRUE`;
}

/** The tables for `isDisqualified`. */
export const ENTRIES_WITH_PLAYERS = sql`
  "TournamentEntry" entry JOIN "User" player ON player.id = entry."userId"
  JOIN "Tournament" tournament ON tournament.id = entry."tournamentId"`;
