// Each part adds the events that it emits to these interfaces, in its own folder:
//
//   declare module '../../infra' {
//     interface LocalSignals { 'club.joined': { clubId: string } }
//   }
import type { PushedFrame } from './pushed';

/** Signals that stay on the node that emits them. They are lost if it dies. */
export interface LocalSignals {
  /** This node has lost its connection to Redis. */
  'redis.lost': Record<string, never>;
}

/** Signals for every node, the sender included. Pub/sub can lose them, so nothing may depend on one alone. */
export interface BroadcastSignals {
  /** These tokens have stopped working: revoked, or their user is banned. The `Authenticator`'s provider sends it. */
  'credentials.revoked': { credentialIds: readonly string[] };
}

export interface Signals extends LocalSignals, BroadcastSignals {
  /** From `Events.notify`. It comes on the sending node, and on those where these users have a socket. */
  'user.notified': { userIds: readonly string[]; notice: PushedFrame };
}

/** Facts are read from PostgreSQL. Each consumer acts on each fact once, and in order for each key, whatever crashes. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Only features have facts.
export interface Facts {}
