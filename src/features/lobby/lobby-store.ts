import { Injectable } from '@nestjs/common';
import {
  columnsOf,
  Database,
  insertInto,
  type LobbyRow,
  newId,
  Prisma,
  Problem,
  sql,
  type Sql,
} from '../../infra';
import { Matches } from '../../live';
import { assertMayMeet } from '../accounts';
import { Seating, type SeatingChange } from '../seating';
import { newCode, readReference } from './codes';
import { BETWEEN_MATCHES, IDLE_MS, LISTED_MS, membersOf } from './lobby-row';
import { type LockContext, LockedLobby } from './locked-lobby';
import { Views } from './views';

export type NewLobbyRow = Partial<LobbyRow> &
  Pick<LobbyRow, 'hostId' | 'userIds' | 'visibility' | 'maxSeats' | 'rules'>;

const COLUMNS = columnsOf('Lobby');

/** To anybody but its members and those whom they have invited, the id of a private lobby names nothing. */
function assertVisible(row: LobbyRow | null, idOrCode: string, userId = ''): asserts row is LobbyRow {
  const isInside = row && [...membersOf(row), ...row.invitedIds].includes(userId);
  const isHidden = row?.id === idOrCode ? row.visibility === 'private' && !isInside : false;
  if (!row || isHidden) throw Problem.notFound('lobby');
}

function isNamed(idOrCode: string): Sql {
  const reference = readReference(idOrCode);
  return 'id' in reference ? sql`id = ${reference.id}` : sql`code = ${reference.code}`;
}

/** The condition for the lobbies that a user sits in or hosts. */
export function withMember(userId: string): Prisma.LobbyWhereInput {
  return { OR: [{ userIds: { hasSome: [userId] } }, { hostId: userId }] };
}

/** Makes, finds and locks lobbies. */
@Injectable()
export class LobbyStore {
  constructor(
    private readonly database: Database,
    private readonly matches: Matches,
    private readonly seating: Seating,
    private readonly views: Views,
  ) {}

  /** Throws `lobby_not_found`. */
  async find(idOrCode: string, userId: string | undefined): Promise<LobbyRow> {
    const [row = null] = await this.database.query<LobbyRow>(
      sql`SELECT ${COLUMNS} FROM "Lobby" WHERE ${isNamed(idOrCode)}`,
    );
    assertVisible(row, idOrCode, userId);
    return row;
  }

  /** Null if a unique value is taken, be it the code that was drawn or `rematchOf`. Nobody is notified yet. */
  async insert(change: SeatingChange, fields: NewLobbyRow): Promise<LockedLobby | null> {
    await assertMayMeet(change.tx, [fields.hostId], { open: fields.visibility === 'public' });
    const now = Date.now();
    const row: LobbyRow = {
      id: newId('lob'),
      code: newCode(),
      version: 1,
      name: null,
      namedById: fields.name ? fields.hostId : null,
      deal: null,
      matchId: null,
      hostPlays: true,
      handicaps: {},
      bannedIds: [],
      invitedIds: [],
      rematchOf: null,
      rematchIds: [],
      createdAt: new Date(now),
      listedUntil: new Date(now + LISTED_MS),
      expiresAt: new Date(now + IDLE_MS),
      ...fields,
    };
    const inserted = await change.tx.query(
      sql`${insertInto('Lobby', row)} ON CONFLICT DO NOTHING RETURNING id`,
    );
    if (inserted.length === 0) return null;
    return new LockedLobby(this.contextOf(change, row.hostId), row, null);
  }

  /** Works on the lobby that a user names, under its lock. */
  async withLobby<Result>(
    idOrCode: string,
    userId: string,
    work: (lobby: LockedLobby) => Promise<Result>,
  ): Promise<Result> {
    // Between matches there is no match to look up first, which saves a round trip. A match with no row does not
    // count as over here: after a wait for the lock, the statement sees a new `matchId` but not that match's row.
    const done = await this.seating.change(async (change) => {
      const [row] = await change.tx.query<LobbyRow>(sql`
        SELECT ${COLUMNS} FROM "Lobby" lobby WHERE ${isNamed(idOrCode)} AND ${BETWEEN_MATCHES} FOR UPDATE`);
      if (!row) return null;
      const lobby = await this.locked(change, userId, row, null);
      assertVisible(lobby.row, idOrCode, userId);
      return { result: await work(lobby) };
    });
    if (done) return done.result;

    const seen = await this.find(idOrCode, userId);
    return this.withRow(seen, userId, (lobby) => {
      // A code that was changed while this request waited for the lock no longer counts.
      if (!lobby || (idOrCode !== seen.id && lobby.row.code !== seen.code)) throw Problem.notFound('lobby');
      assertVisible(lobby.row, idOrCode, userId);
      return work(lobby);
    });
  }

  /** Works on a lobby that was read a moment ago, under its lock. `work` gets null if it has gone. */
  async withRow<Result>(
    seen: Pick<LobbyRow, 'id' | 'matchId'>,
    callerId: string | null,
    work: (lobby: LockedLobby | null) => Promise<Result>,
  ): Promise<Result> {
    // Read before the transaction, so that the lock is not held while another node is asked. An ended match stays ended.
    const match = seen.matchId === null ? null : await this.matches.find(seen.matchId);
    const endedMatchId = !match || match.status === 'ended' ? seen.matchId : null;
    return this.seating.change(async (change) => {
      const [row] = await change.tx.query<LobbyRow>(sql`
        SELECT ${COLUMNS} FROM "Lobby" WHERE id = ${seen.id} FOR UPDATE`);
      if (!row) return work(null);
      return work(
        await this.locked(change, callerId, row, row.matchId === endedMatchId ? null : row.matchId),
      );
    });
  }

  /** Works on each lobby that meets a condition, one transaction each. It may no longer meet it under the lock. */
  async forEach(
    where: Prisma.LobbyWhereInput,
    work: (lobby: LockedLobby) => Promise<unknown>,
  ): Promise<void> {
    for (const seen of await this.database.lobby.findMany({ where, select: { id: true, matchId: true } })) {
      await this.withRow(seen, null, async (lobby) => lobby && work(lobby));
    }
  }

  private async locked(
    change: SeatingChange,
    callerId: string | null,
    row: LobbyRow,
    runningMatchId: string | null,
  ): Promise<LockedLobby> {
    const lobby = new LockedLobby(this.contextOf(change, callerId), row, runningMatchId);
    if (await lobby.endInvitations({ expiresAt: { lte: new Date() } }, 'expired')) await lobby.save();
    return lobby;
  }

  private contextOf(change: SeatingChange, callerId: string | null): LockContext {
    return { change, callerId, views: this.views };
  }
}
