import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Tokens } from '../accounts/tokens';
import { Chores } from '../platform/chores';
import type { Caller } from '../platform/http/access';
import { Limits } from '../platform/limits';
import { Problem } from '../platform/problem';
import { Broadcast } from '../platform/redis/broadcast';
import { Turnstile } from '../platform/turnstile';
import { CLOSE_CODES, type Notice } from '../protocol';
import { Activities } from '../seating/activities';
import { Presence } from '../seating/presence';
import type { Client } from './subscription';
import { encodeText } from './wire';

/** A renewal is a write to PostgreSQL, and thousands of sockets may be open. */
const RENEW_OPEN_SOCKET_MS = 3_600_000;

/** The sockets on this node that are signed in: their notices, and the end of their tokens. */
@Injectable()
export class Sessions implements OnApplicationBootstrap {
  private readonly byUser = new Map<string, Client[]>();
  /** Sockets whose first `activity.updated` is being looked up. A newer one makes it needless. */
  private readonly ungreeted = new Set<Client>();
  /** When a node's sockets all come here at once, their subscriptions matter more than these look-ups. */
  private readonly greetings = new Turnstile(2, 20_000, 'greeting sockets');

  constructor(
    private readonly tokens: Tokens,
    private readonly activities: Activities,
    private readonly presence: Presence,
    private readonly limits: Limits,
    private readonly chores: Chores,
    broadcast: Broadcast,
  ) {
    broadcast.on('notice', ({ userIds, notice }) => this.deliver(userIds, notice));
    broadcast.on('revoked', ({ credentialIds }) => {
      for (const client of [...this.byUser.values()].flat()) {
        if (credentialIds.includes(client.session?.caller.credentialId ?? '')) this.expel(client);
      }
    });
  }

  onApplicationBootstrap(): void {
    this.chores.every(10_000, 'report who is online', () => this.presence.touch([...this.byUser.keys()]));
  }

  /** A refused token leaves the socket as it was. */
  async signIn(client: Client, token: string): Promise<Caller> {
    const caller = await client.holdingFrames(this.tokens.authenticate(token));
    if (!client.wire.open) return caller;
    const userId = caller.user.id;
    if (client.session?.caller.user.id === userId) {
      client.session = { ...client.session, token, caller };
    } else {
      const release = this.limits.hold('socketsOfUser', userId);
      this.signOut(client);
      client.session = { token, caller, release };
      this.byUser.set(userId, (this.byUser.get(userId) ?? []).concat(client));
    }
    client.relink();
    client.sendPing();
    return caller;
  }

  /** Tells a socket that has just signed in what its user is doing. */
  greet(client: Client): void {
    if (!client.session) return;
    const userId = client.session.caller.user.id;
    this.ungreeted.add(client);
    const greeting = this.greetings
      .run(async () => (client.wire.open ? this.activities.of(userId) : null))
      .then((activity) => {
        if (this.ungreeted.has(client))
          client.send({ event: 'activity.updated', data: { activity } } satisfies Notice);
      });
    this.chores.background(
      'greet a socket',
      greeting.finally(() => this.ungreeted.delete(client)),
    );
  }

  signOut(client: Client): void {
    const { session } = client;
    if (!session) return;
    client.session = null;
    session.release();
    const userId = session.caller.user.id;
    const others = this.byUser.get(userId)?.filter((other) => other !== client) ?? [];
    if (others.length > 0) this.byUser.set(userId, others);
    else this.byUser.delete(userId);
  }

  /** Catches a revocation whose broadcast was lost. While the stores cannot tell, the socket stays. */
  recheck(client: Client): void {
    const { session } = client;
    if (!session) return;
    this.tokens.authenticate(session.token, RENEW_OPEN_SOCKET_MS).catch((error: unknown) => {
      if (error instanceof Problem && error.status === 401 && client.session === session) this.expel(client);
    });
  }

  private expel(client: Client): void {
    client.wire.close(CLOSE_CODES.signInAgain, 'The token is no longer good');
  }

  private deliver(userIds: readonly string[], notice: Notice): void {
    let bytes: Buffer | undefined;
    for (const client of userIds.flatMap((userId) => this.byUser.get(userId) ?? [])) {
      if (notice.event === 'activity.updated') this.ungreeted.delete(client);
      client.wire.write((bytes ??= encodeText(JSON.stringify(notice))));
    }
  }
}
