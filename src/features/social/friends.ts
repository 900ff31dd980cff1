import { Injectable } from '@nestjs/common';
import type { User } from '../../core/wire';
import { among, Database, Events, Every, OnSignal, type Signals, sql } from '../../infra';
import { inGroup, userJson } from '../accounts';
import { Activities, Presence } from '../seating';
import { FriendUpdatedDto } from './social.dto';

export type Status = Omit<FriendUpdatedDto, 'user'>;

interface SeatedMatch {
  id: string;
  listed: boolean;
  userIds: string[];
}

/** Changes within this time are sent as one, so a socket that keeps reconnecting cannot flood anybody. */
const PUSH_EVERY_MS = 500;
const USERS_AT_ONCE = 100;

/** A condition on the "Relationship" row `r`: its two users are friends, so `otherId` may see what `userId` is doing. */
const MUTUAL = sql`r.kind = 'follow'
  AND EXISTS (SELECT FROM "Relationship" WHERE "userId" = r."otherId" AND "otherId" = r."userId" AND kind = 'follow')
  AND EXISTS (SELECT FROM "User" u WHERE u.id = r."userId"
    AND (u."managedBy" IS NULL OR ${inGroup(sql`u."managedBy"`, sql`r."otherId"`)}))`;

/** Two users who follow each other are friends, and each sees what the other is doing. */
@Injectable()
export class Friends {
  private readonly changed = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
    private readonly activities: Activities,
    private readonly events: Events,
  ) {}

  /** The status of each of these users who is the viewer's friend. */
  async statusesFor(viewerId: string, userIds: readonly string[]): Promise<Map<string, Status>> {
    const rows = await this.database.query<{ userId: string }>(sql`
      SELECT "userId" FROM "Relationship" r WHERE "userId" ${among(userIds)} AND "otherId" = ${viewerId} AND ${MUTUAL}`);
    const friendIds = rows.map(({ userId }) => userId);
    const statusOf = await this.lookUp(friendIds);
    return new Map(friendIds.map((id) => [id, statusOf(id, viewerId)]));
  }

  @OnSignal('users.presenceChanged')
  onPresenceChanged({ userIds }: Signals['users.presenceChanged']): void {
    for (const id of userIds) this.changed.add(id);
  }

  @OnSignal('users.playingChanged')
  onPlayingChanged({ userIds }: Signals['users.playingChanged']): void {
    for (const id of userIds) this.changed.add(id);
  }

  @Every(PUSH_EVERY_MS)
  async pushChanges(): Promise<void> {
    const userIds = [...this.changed];
    this.changed.clear();
    for (let start = 0; start < userIds.length; start += USERS_AT_ONCE)
      await this.push(userIds.slice(start, start + USERS_AT_ONCE));
  }

  private async push(userIds: string[]): Promise<void> {
    const rows = await this.database.query<{ user: User; friendIds: string[] }>(sql`
      SELECT ${userJson(sql`r."userId"`)} AS user, array_agg("otherId") AS "friendIds"
      FROM "Relationship" r WHERE "userId" ${among(userIds)} AND ${MUTUAL} GROUP BY "userId"`);
    const told = await Promise.all(
      rows.map(async ({ user, friendIds }) => ({ user, online: await this.presence.among(friendIds) })),
    );
    const statusOf = await this.lookUp(told.flatMap(({ user, online }) => (online.size > 0 ? user.id : [])));
    for (const { user, online } of told) {
      for (const id of online) this.events.notify([id], FriendUpdatedDto, { user, ...statusOf(user.id, id) });
    }
  }

  /** Whoever has a match's id can watch it, so that of a private match goes only to its other players. */
  private async lookUp(userIds: string[]): Promise<(userId: string, viewerId: string) => Status> {
    const [online, playing] = await Promise.all([
      this.presence.among(userIds),
      userIds.length > 0 ? this.activities.playing(userIds) : new Map<string, string>(),
    ]);
    const matches = await this.matchesOf([...playing.values()]);
    return (userId, viewerId) => {
      const match = matches.get(playing.get(userId) ?? '');
      if (!match) return { status: online.has(userId) ? 'online' : 'offline', matchId: null };
      return {
        status: 'playing',
        matchId: match.listed || match.userIds.includes(viewerId) ? match.id : null,
      };
    };
  }

  private async matchesOf(ids: string[]): Promise<Map<string, SeatedMatch>> {
    if (ids.length === 0) return new Map();
    const rows = await this.database.query<SeatedMatch>(sql`
      SELECT id, listed, ARRAY(SELECT "userId" FROM "MatchSeat" WHERE "matchId" = m.id) AS "userIds"
      FROM "Match" m WHERE id ${among(ids)}`);
    return new Map(rows.map((row) => [row.id, row]));
  }
}
