import { Injectable } from '@nestjs/common';
import { Matches } from '../game';
import {
  Database,
  DEFAULT_PAGE_SIZE,
  kinds,
  type LobbyRow,
  type Page,
  type PageQuery,
  Problem,
  readCursor,
  toPage,
} from '../platform';
import type { Lobby } from '../protocol';
import { Seating } from '../seating';
import { readReference } from './codes';
import { lobbyFrom, publicLobby, usersIn } from './lobby-row';
import { LockedLobby } from './locked-lobby';

const LAST_TIME = Date.UTC(9999, 0);
const CURSOR = [kinds.int({ min: 0, max: LAST_TIME }), kinds.text({ max: 64 })];

/** To anybody but its members, the id of a private lobby names nothing. */
function assertVisible(row: LobbyRow | null, idOrCode: string, userId?: string): asserts row is LobbyRow {
  const hidden = row?.visibility === 'private' && row.id === idOrCode && !row.userIds.includes(userId ?? '');
  if (!row || hidden) throw Problem.notFound('lobby');
}

/** Finds, lists and locks lobbies. */
@Injectable()
export class LobbyStore {
  constructor(
    private readonly database: Database,
    private readonly matches: Matches,
    private readonly seating: Seating,
  ) {}

  async get(idOrCode: string, userId: string | undefined): Promise<Lobby> {
    return lobbyFrom(this.database, await this.find(idOrCode, userId));
  }

  /** Public lobbies that can be joined, newest first. */
  async listOpen({ limit = DEFAULT_PAGE_SIZE, cursor }: PageQuery): Promise<Page<Lobby>> {
    const [time, id] = cursor ? readCursor<[number, string]>(cursor, CURSOR) : [LAST_TIME, ''];
    const rows = await this.database.$queryRaw<LobbyRow[]>`
      SELECT * FROM "Lobby" lobby
      WHERE visibility = 'public' AND ("createdAt", id) < (${new Date(time)}, ${id})
        AND cardinality("userIds") < "maxSeats"
        AND ("matchId" IS NULL OR (SELECT "endedAt" FROM "Match" WHERE id = lobby."matchId") IS NOT NULL)
      ORDER BY "createdAt" DESC, id DESC LIMIT ${limit + 1}`;
    const users = await usersIn(this.database, rows);
    return toPage(
      rows,
      limit,
      (row) => [row.createdAt.getTime(), row.id],
      (row) => publicLobby(row, users),
    );
  }

  /** Works on the lobby that a user names, under its lock. */
  async withLobby<Result>(
    idOrCode: string,
    userId: string,
    work: (lobby: LockedLobby) => Promise<Result>,
  ): Promise<Result> {
    return this.withRow(await this.find(idOrCode, userId), (lobby) => {
      if (!lobby) throw Problem.notFound('lobby');
      assertVisible(lobby.row, idOrCode, userId);
      return work(lobby);
    });
  }

  /** Works on a lobby that was read a moment ago, under its lock. `work` gets null if it has gone. */
  async withRow<Result>(
    seen: LobbyRow,
    work: (lobby: LockedLobby | null) => Promise<Result>,
  ): Promise<Result> {
    // Read before the transaction, as it may need a connection of its own. An ended match stays ended.
    const match = seen.matchId === null ? null : await this.matches.find(seen.matchId);
    const endedMatchId = !match || match.status === 'ended' ? seen.matchId : null;
    return this.seating.change(async (change) => {
      const [row] = await change.tx.$queryRaw<LobbyRow[]>`
        SELECT * FROM "Lobby" WHERE id = ${seen.id} FOR UPDATE`;
      if (!row) return work(null);
      return work(new LockedLobby(change, row, row.matchId === endedMatchId ? null : row.matchId));
    });
  }

  private async find(idOrCode: string, userId: string | undefined): Promise<LobbyRow> {
    const row = await this.database.lobby.findUnique({ where: readReference(idOrCode) });
    assertVisible(row, idOrCode, userId);
    return row;
  }
}
