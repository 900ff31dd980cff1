import { Injectable } from '@nestjs/common';
import { activeSanctions, claimingUsername, newestFirst } from '../../accounts';
import {
  Database,
  newId,
  type Page,
  type PageQuery,
  type Prisma,
  Problem,
  publicUser,
  type SanctionRow,
  type Transaction,
  type UserRow,
} from '../../platform';
import type { Sanction, SanctionType } from '../../protocol';
import { filteredUserId, userIdOf } from '../find-user';
import { writeLog } from '../mod-log';
import { BanColumns } from './ban-columns';
import { Enforcement, isActive, nextAttemptAt } from './enforcement';
import { giveNamesBack, takeNames } from './renames';
import type { NewSanctionBody, SanctionQuery } from './sanctions.dto';

/** The same ban within this time is a retry. Later, it is meant to make the ban last longer. */
const RETRY_WINDOW_MS = 60_000;

/** A new sanction's own columns, or the earlier one that it repeats. */
type Outcome = { columns: Pick<SanctionRow, 'refund'> & Partial<SanctionRow> } | { repeats: SanctionRow };

export function sanctionOf(row: SanctionRow & { user: UserRow }): Sanction {
  const { id, reason, refund, formerUsername, formerDisplayName } = row;
  return {
    id,
    user: publicUser(row.user),
    type: row.type as SanctionType,
    reason,
    refund,
    active: isActive(row),
    formerUsername,
    formerDisplayName,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    liftedAt: row.liftedAt?.toISOString() ?? null,
  };
}

function assertFieldsFit(body: NewSanctionBody): void {
  const misfits = body.type === 'rename' ? (['durationMs', 'refund'] as const) : (['keepUsername'] as const);
  const field = misfits.find((name) => body[name]);
  if (field) throw Problem.invalidField(field, `must be left out of a ${body.type}`);
}

function assertSanctionable({ deletedAt, houseBot, moderator }: UserRow): void {
  if (deletedAt) throw Problem.notFound('user');
  if (houseBot) throw Problem.invalidField('user', 'must not be a house bot');
  if (moderator)
    throw Problem.conflict(
      'is_moderator',
      'That user is a moderator. The operator must revoke the role first.',
    );
}

function latestInForce(tx: Transaction, where: Prisma.SanctionWhereInput): Promise<SanctionRow | null> {
  return tx.sanction.findFirst({ where: { ...where, ...activeSanctions() }, orderBy: { createdAt: 'desc' } });
}

async function isForCheating(tx: Transaction, userId: string, reason: string): Promise<boolean> {
  return (
    /cheat/i.test(reason) ||
    (await tx.case.count({ where: { userId, kind: 'inhuman_timing', open: true } })) > 0
  );
}

async function ban(tx: Transaction, { id: userId }: UserRow, body: NewSanctionBody): Promise<Outcome> {
  const { type, reason, durationMs } = body;
  const refund = body.refund ?? (await isForCheating(tx, userId, reason));
  const createdAt = new Date();
  const endOf = (start: Date): Date | null => (durationMs ? new Date(start.getTime() + durationMs) : null);
  const since = new Date(createdAt.getTime() - RETRY_WINDOW_MS);
  const earlier = await latestInForce(tx, { userId, type, reason, refund, createdAt: { gt: since } });
  if (earlier && earlier.expiresAt?.getTime() === endOf(earlier.createdAt)?.getTime())
    return { repeats: earlier };
  return { columns: { refund, createdAt, expiresAt: endOf(createdAt), dueAt: nextAttemptAt() } };
}

async function rename(tx: Transaction, user: UserRow, { keepUsername }: NewSanctionBody): Promise<Outcome> {
  const formerNames = await takeNames(tx, user, keepUsername);
  if (formerNames) return { columns: { refund: false, ...formerNames } };
  const earlier = await latestInForce(tx, { userId: user.id, type: 'rename' });
  if (earlier) return { repeats: earlier };
  throw Problem.conflict(
    'nothing_to_rename',
    'That user has not chosen a display name, so there is none to take.',
  );
}

@Injectable()
export class Sanctions {
  constructor(
    private readonly database: Database,
    private readonly columns: BanColumns,
    private readonly enforcement: Enforcement,
  ) {}

  async impose(
    moderatorId: string,
    idOrUsername: string,
    body: NewSanctionBody,
  ): Promise<{ sanction: Sanction; isNew: boolean }> {
    assertFieldsFit(body);
    const { type, reason } = body;
    const userId = await userIdOf(this.database, idOrUsername);
    const { row, isNew } = await this.columns.update(userId, async (tx, user) => {
      assertSanctionable(user);
      const outcome = await (type === 'rename' ? rename : ban)(tx, user, body);
      if ('repeats' in outcome) return { row: outcome.repeats, isNew: false };
      const id = newId('san');
      await writeLog(tx, { moderatorId, action: type, userId, refId: id, note: reason });
      return {
        row: await tx.sanction.create({ data: { id, userId, type, reason, ...outcome.columns } }),
        isNew: true,
      };
    });
    if (type !== 'rename') await this.enforcement.begin(row);
    return { sanction: await this.get(row.id), isNew };
  }

  /** Lifting one that is over changes nothing. */
  async lift(moderatorId: string, id: string): Promise<Sanction> {
    const { id: userId } = (await this.get(id)).user;
    const lifting = this.columns.update(userId, async (tx, user) => {
      const [row] = await tx.sanction.updateManyAndReturn({
        where: { id, ...activeSanctions() },
        data: { liftedAt: new Date(), dueAt: null },
      });
      if (!row) return;
      if (row.type === 'rename') await giveNamesBack(tx, user, row);
      await writeLog(tx, { moderatorId, action: 'lift', userId, refId: id });
    });
    await claimingUsername(lifting);
    return this.get(id);
  }

  async list({ user, type, active, ...query }: SanctionQuery): Promise<Page<Sanction>> {
    const state = active === undefined ? {} : active ? activeSanctions() : { NOT: activeSanctions() };
    return this.page({ userId: await filteredUserId(this.database, user), type, ...state }, query);
  }

  ofUsers(userIds: string[], query: PageQuery): Promise<Page<Sanction>> {
    return this.page({ userId: { in: userIds } }, query);
  }

  private page(filter: Prisma.SanctionWhereInput, query: PageQuery): Promise<Page<Sanction>> {
    return newestFirst(
      query,
      (slice) =>
        this.database.sanction.findMany({
          ...slice,
          where: { AND: [slice.where, filter] },
          include: { user: true },
        }),
      sanctionOf,
    );
  }

  private async get(id: string): Promise<Sanction> {
    const row = await this.database.sanction.findUnique({ where: { id }, include: { user: true } });
    if (!row) throw Problem.notFound('sanction');
    return sanctionOf(row);
  }
}
