import { type LobbyRow, type Prisma, Problem } from '../platform';
import type { Lobby } from '../protocol';
import type { SeatingChange } from '../seating';
import { IDLE_MS, lobbyFrom, playersAmong } from './lobby-row';

export type LobbyChanges = Omit<Prisma.LobbyUpdateInput, 'userIds'> & { userIds?: string[] };

/** A lobby inside a transaction that holds its lock. */
export class LockedLobby {
  constructor(
    readonly change: SeatingChange,
    public row: LobbyRow,
    /** The id of its match, while that runs. */
    readonly runningMatchId: string | null,
  ) {}

  has(userId: string): boolean {
    return this.row.userIds.includes(userId);
  }

  view(): Promise<Lobby> {
    return lobbyFrom(this.change.tx, this.row);
  }

  assertHost(userId: string): void {
    if (this.row.hostId !== userId) throw Problem.forbidden('Only the host may do this.', 'not_host');
  }

  assertVersion(version: number | undefined): void {
    if (version === undefined || version === this.row.version) return;
    const detail = `The lobby has changed: it is at version ${this.row.version}, not ${version}.`;
    throw Problem.conflict('stale_version', detail);
  }

  assertNoMatch(): void {
    if (this.runningMatchId === null) return;
    throw Problem.conflict('match_in_progress', 'This lobby is playing. Try again when its match has ended.');
  }

  assertRoom(): void {
    if (this.row.userIds.length < this.row.maxSeats) return;
    throw Problem.conflict('lobby_full', `All ${this.row.maxSeats} seats are taken.`);
  }

  /** Stores a change and notifies the members, those whom it removes included. With no player left the lobby goes. */
  async save(changes: LobbyChanges): Promise<Lobby> {
    const before = this.row;
    const { lobby: table } = this.change.tx;
    const where = { id: before.id };
    const [hostId] = playersAmong(changes.userIds ?? before.userIds);
    if (hostId === undefined) {
      await table.delete({ where });
      this.row = { ...before, userIds: [], version: before.version + 1, expiresAt: new Date() };
    } else {
      const expiresAt = new Date(Date.now() + IDLE_MS);
      this.row = await table.update({
        where,
        data: { ...changes, hostId, expiresAt, version: before.version + 1 },
      });
    }
    const lobby = await this.view();
    const recipients = playersAmong([...new Set([...before.userIds, ...this.row.userIds])]);
    this.change.notify(recipients, { event: 'lobby.updated', data: { lobby } });
    return lobby;
  }

  /** The seats close up behind them. */
  async remove(userIds: readonly string[]): Promise<Lobby> {
    const playerIds = playersAmong(userIds);
    await this.change.lock(playerIds);
    await this.change.free(playerIds, this.row.id);
    return this.save({ userIds: this.row.userIds.filter((id) => !userIds.includes(id)) });
  }
}
