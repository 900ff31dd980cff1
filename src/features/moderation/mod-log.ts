import { Injectable } from '@nestjs/common';
import type { ModAction } from '../../core/wire';
import {
  type Caller,
  Database,
  NEWEST_FIRST,
  type Page,
  PUBLIC_USER,
  publicUser,
  type Transaction,
} from '../../infra';
import { type Act, logAct } from '../accounts';
import { filteredUserId } from './find-user';
import type { LogEntryDto, LogQuery } from './moderation.dto';
import { accountsOf } from './own-accounts';

/** Every act of a moderator calls this. `moderator` is null for the refunds that come with a ban. See `logAct`. */
export function writeLog(
  tx: Transaction,
  { moderator, ...act }: Act & { moderator: Caller | null },
): Promise<void> {
  return logAct(tx, 'moderator', moderator, act);
}

/** The notes of these are for moderators alone, and may say who made a report. */
const WITH_PRIVATE_NOTE: readonly string[] = [
  'close_lobby',
  'close_tournament',
  'void_match',
] satisfies ModAction[];

/** Who did what. */
@Injectable()
export class ModLog {
  constructor(private readonly database: Database) {}

  async list(readerId: string, { user, moderator, action, ...query }: LogQuery): Promise<Page<LogEntryDto>> {
    const ownIds = await accountsOf(this.database, readerId);
    const filter = {
      NOT: { action: 'close_case', userId: { in: ownIds } },
      userId: await filteredUserId(this.database, user),
      moderatorId: await filteredUserId(this.database, moderator),
      action,
    };
    const page = await NEWEST_FIRST.page(query, ({ where }) =>
      this.database.modLogEntry.findMany(where(filter)),
    );
    const ids = page.items
      .flatMap(({ userId, moderatorId }) => [userId, moderatorId])
      .filter((id) => id !== null);
    const rows = await this.database.user.findMany({ where: { id: { in: ids } }, select: PUBLIC_USER });
    const byId = new Map<string | null, LogEntryDto['user']>(rows.map((row) => [row.id, publicUser(row)]));
    const ownSeats = await this.database.matchSeat.findMany({
      where: { userId: { in: ownIds }, matchId: { in: page.items.flatMap(({ refId }) => refId ?? []) } },
    });
    // Nothing says who played a pruned match, so it may have been the reader's own.
    const voidedIds = page.items.flatMap(({ action, refId }) => (action === 'void_match' && refId) || []);
    const stored = await this.database.match.findMany({
      where: { id: { in: voidedIds } },
      select: { id: true },
    });
    const prunedIds = voidedIds.filter((voided) => !stored.some(({ id }) => id === voided));
    const own = new Set<string | null>([...ownIds, ...ownSeats.map(({ matchId }) => matchId), ...prunedIds]);
    const items = page.items.map((row) => ({
      id: row.id,
      moderator: byId.get(row.moderatorId) ?? null,
      action: row.action as ModAction,
      user: byId.get(row.userId) ?? null,
      refId: row.refId,
      note: WITH_PRIVATE_NOTE.includes(row.action) && own.has(row.userId ?? row.refId) ? null : row.note,
      createdAt: row.createdAt.toISOString(),
    }));
    return { ...page, items };
  }
}
