import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { OnSignal, type Signals } from '../events';
import { Matches } from '../game';
import { BackgroundJobs, Database, type LobbyRow } from '../platform';
import { IDLE_MS } from './lobby-row';
import { LobbyStore } from './lobby-store';

const EXPIRE_EVERY_MS = 5_000;
const EXPIRE_AT_ONCE = 200;

/** Removes members who have gone elsewhere, and lobbies that lie idle. */
@Injectable()
export class LobbyUpkeep implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly store: LobbyStore,
    private readonly matches: Matches,
    private readonly jobs: BackgroundJobs,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs.every(EXPIRE_EVERY_MS, 'expire idle lobbies', () => this.expire());
  }

  async expire(): Promise<void> {
    const due = await this.database.lobby.findMany({
      where: { expiresAt: { lte: new Date() } },
      orderBy: { expiresAt: 'asc' },
      take: EXPIRE_AT_ONCE,
    });
    for (const row of due) {
      const expiresAt = new Date((await this.lastPlayedAt(row)) + IDLE_MS);
      await this.store.withRow(row, async (lobby) => {
        if (!lobby || lobby.row.expiresAt > new Date()) return;
        if (expiresAt <= new Date()) await lobby.remove(lobby.row.userIds);
        else await lobby.change.tx.lobby.update({ where: { id: row.id }, data: { expiresAt } });
      });
    }
  }

  private async lastPlayedAt({ matchId }: LobbyRow): Promise<number> {
    const match = matchId === null ? null : await this.matches.find(matchId);
    if (!match) return 0;
    return match.endedAt === null ? Date.now() : Date.parse(match.endedAt);
  }

  @OnSignal('user.seated')
  async leaveOthers({ userId, activity: arrivedAt }: Signals['user.seated']): Promise<void> {
    for (const row of await this.lobbiesOf(userId)) {
      if (row.id === arrivedAt.id) continue;
      await this.store.withRow(row, async (lobby) => {
        if (!lobby?.has(userId)) return;
        const activity = (await lobby.change.lock([userId])).get(userId)?.activity;
        const isBack = activity && (activity.id === row.id || activity.id === lobby.row.matchId);
        if (!isBack) await lobby.remove([userId]);
      });
    }
  }

  @OnSignal('user.withdrawn')
  async leaveAll({ userId }: Signals['user.withdrawn']): Promise<void> {
    for (const row of await this.lobbiesOf(userId)) {
      await this.store.withRow(row, async (lobby) => {
        if (lobby?.has(userId)) await lobby.remove([userId]);
      });
    }
  }

  private lobbiesOf(userId: string): Promise<LobbyRow[]> {
    return this.database.lobby.findMany({ where: { userIds: { hasSome: [userId] } } });
  }
}
