import { Injectable, type OnApplicationBootstrap, type OnModuleInit } from '@nestjs/common';
import { Matches } from '../game/matches';
import { Chores } from '../platform/chores';
import { Database } from '../platform/prisma/database';
import type { Activity } from '../protocol';
import { Seating } from '../seating/seating';
import { IDLE_MS, type LobbyRow } from './lobby-row';
import { LobbyStore } from './lobby-store';

const EXPIRE_EVERY_MS = 5_000;
const EXPIRE_AT_ONCE = 200;

/** Removes members who have gone elsewhere, and lobbies that lie idle. */
@Injectable()
export class LobbyUpkeep implements OnModuleInit, OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly store: LobbyStore,
    private readonly seating: Seating,
    private readonly matches: Matches,
    private readonly chores: Chores,
  ) {}

  onModuleInit(): void {
    this.seating.onArrival((userId, activity) => this.leaveOthers(userId, activity));
    this.seating.onWithdrawal((userId) => this.leaveAll(userId));
  }

  onApplicationBootstrap(): void {
    this.chores.every(EXPIRE_EVERY_MS, 'expire idle lobbies', () => this.expire());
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

  private async leaveOthers(userId: string, arrivedAt: Activity): Promise<void> {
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

  private async leaveAll(userId: string): Promise<void> {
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
