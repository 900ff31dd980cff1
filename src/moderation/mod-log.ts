import { Injectable } from '@nestjs/common';
import { newestFirst } from '../accounts';
import { Database, newId, type Page, PUBLIC_USER, publicUser, type Transaction } from '../platform';
import type { ModAction } from '../protocol';
import { filteredUserId } from './find-user';
import type { LogEntryDto, LogQuery } from './moderation.dto';

interface NewEntry {
  /** Null for what no moderator did: the operator's commands, and refunds. */
  moderatorId: string | null;
  action: ModAction;
  userId?: string;
  refId?: string;
  note?: string;
}

export async function writeLog(tx: Transaction, entry: NewEntry): Promise<void> {
  await tx.modLogEntry.create({ data: { id: newId('log'), ...entry } });
}

/** Who did what. */
@Injectable()
export class ModLog {
  constructor(private readonly database: Database) {}

  async list({ user, moderator, action, ...query }: LogQuery): Promise<Page<LogEntryDto>> {
    const filter = {
      userId: await filteredUserId(this.database, user),
      moderatorId: await filteredUserId(this.database, moderator),
      action,
    };
    const page = await newestFirst(
      query,
      (slice) => this.database.modLogEntry.findMany({ ...slice, where: { ...slice.where, ...filter } }),
      (row) => row,
    );
    const ids = page.items
      .flatMap(({ userId, moderatorId }) => [userId, moderatorId])
      .filter((id) => id !== null);
    const rows = await this.database.user.findMany({ where: { id: { in: ids } }, select: PUBLIC_USER });
    const byId = new Map<string | null, LogEntryDto['user']>(rows.map((row) => [row.id, publicUser(row)]));
    const items = page.items.map((row) => ({
      id: row.id,
      moderator: byId.get(row.moderatorId) ?? null,
      action: row.action as ModAction,
      user: byId.get(row.userId) ?? null,
      refId: row.refId,
      note: row.note,
      createdAt: row.createdAt.toISOString(),
    }));
    return { ...page, items };
  }
}
