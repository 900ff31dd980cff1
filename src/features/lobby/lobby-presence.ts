import { Injectable } from '@nestjs/common';
import { Database, Events, Every, type LobbyRow, OnSignal, type Signals, sql, type Sql } from '../../infra';
import { Presence } from '../seating';
import { LobbyPresenceDto } from './dto/lobby.dto';
import { BETWEEN_MATCHES, HOUSE, LISTED_MS, membersOf } from './lobby-row';

/**
 * How long an open socket keeps a public lobby listed. Sockets are reported every 10 s, and a dead one
 * takes up to 32 s to notice, so this much more still unlists the lobby within a minute.
 */
const LISTED_BY_SOCKET_MS = 25_000;

/** A client that polls quickly causes a write only this often. */
const RENEW_AFTER_MS = 5_000;
const FLUSH_EVERY_MS = 500;

/** PostgreSQL compares two arrays item by item, so it is given short ones. */
const USERS_AT_ONCE = 100;

type Attended = Pick<LobbyRow, 'id' | 'visibility' | 'userIds' | 'hostId' | 'hostPlays'>;

/**
 * Keeps public lobbies listed while somebody is there, and tells members who is connected.
 * Being listed lapses by itself, so a node that is killed leaves nothing to clean up.
 */
@Injectable()
export class LobbyPresence {
  /** Since the last flush: who has polled, and who has connected or disconnected. */
  private readonly polled = new Set<string>();
  private readonly changed = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
    private readonly events: Events,
  ) {}

  @OnSignal('user.polled')
  onPolled({ userId }: Signals['user.polled']): void {
    this.polled.add(userId);
  }

  @OnSignal('users.presenceChanged')
  onPresenceChanged({ userIds }: Signals['users.presenceChanged']): void {
    for (const userId of userIds) this.changed.add(userId);
  }

  /** One pass over the public lobbies, with the node's users in a hash table: there may be thousands of each. */
  @OnSignal('users.online')
  async onOnline({ userIds }: Signals['users.online']): Promise<void> {
    await this.renew(
      LISTED_BY_SOCKET_MS,
      sql`${BETWEEN_MATCHES} AND EXISTS (
      SELECT FROM unnest("userIds" || "hostId") AS member
      WHERE (member IN (SELECT unnest(string_to_array(${userIds.join()}, ',')))) IS TRUE)`,
    );
  }

  @Every(FLUSH_EVERY_MS)
  async flush(): Promise<void> {
    const [polled, changed] = [[...this.polled], [...this.changed]];
    this.polled.clear();
    this.changed.clear();
    for await (const lobbies of this.lobbiesOf(polled)) await this.keepListed(lobbies, LISTED_MS);
    for await (const lobbies of this.lobbiesOf(changed)) {
      await this.keepListed(lobbies, LISTED_BY_SOCKET_MS);
      await this.announce(lobbies);
    }
  }

  /** Only those between matches: a running match tells its subscribers who is connected, and is not listed. */
  private async *lobbiesOf(userIds: readonly string[]): AsyncGenerator<Attended[]> {
    for (let start = 0; start < userIds.length; start += USERS_AT_ONCE) {
      const some = userIds.slice(start, start + USERS_AT_ONCE);
      yield await this.database.query<Attended>(sql`
        SELECT id, visibility, "userIds", "hostId", "hostPlays" FROM "Lobby" lobby
        WHERE ("userIds" && ${some}::text[] OR "hostId" = ANY(${some}))
          AND ${BETWEEN_MATCHES}`);
    }
  }

  private async keepListed(lobbies: readonly Attended[], forMs: number): Promise<void> {
    const ids = lobbies.filter(({ visibility }) => visibility === 'public').map(({ id }) => id);
    if (ids.length > 0) await this.renew(forMs, sql`id = ANY(${ids})`);
  }

  /** It skips a locked lobby rather than wait for it. The next sign of life renews that one. */
  private async renew(forMs: number, condition: Sql): Promise<void> {
    const until = Date.now() + forMs;
    await this.database.query(sql`
      UPDATE "Lobby" SET "listedUntil" = ${new Date(until)} WHERE id = ANY(ARRAY(
        SELECT id FROM "Lobby" lobby
        WHERE visibility = 'public' AND "listedUntil" < ${new Date(until - RENEW_AFTER_MS)} AND ${condition}
        FOR NO KEY UPDATE SKIP LOCKED))`);
  }

  private async announce(lobbies: readonly Attended[]): Promise<void> {
    const connected = await this.presence.among(lobbies.flatMap(({ userIds }) => userIds));
    for (const lobby of lobbies) {
      const connectedIds = lobby.userIds.filter((id) => HOUSE.has(id) || connected.has(id));
      this.events.notify(membersOf(lobby), LobbyPresenceDto, { lobbyId: lobby.id, connectedIds });
    }
  }
}
