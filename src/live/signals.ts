import type { MatchSetup, MatchState } from '../core/engine';
import type { MatchEvent } from '../core/wire';
import type { Frame, RelayedFrame } from './feeds/frame';

declare module '../infra' {
  interface LocalSignals {
    /** A match has begun to run on this node: a new one, or one `resumed` after a takeover or an outage. */
    'actor.started': { setup: MatchSetup; resumed: boolean };
    /** A match on this node has stored a step, or has stopped running here. */
    'actor.changed': { matchId: string };
    /** A match on this node has stored public events. This is on the path of every play. */
    'match.advanced': { state: MatchState; events: readonly MatchEvent[]; frames: readonly Frame[] };
    /** Public events from a match that is followed on this node and runs on another. */
    'match.relayed': { matchId: string; frames: readonly RelayedFrame[] };
    /** Which seats have a socket subscribed, in a match that runs or is followed on this node. */
    'match.presence': { matchId: string; connected: boolean[] };
    /** A match has ended on this node. To act on every ended match, consume `match.archived` instead. */
    'match.ended': { state: MatchState };
  }

  interface BroadcastSignals {
    /** A node has taken these matches over. */
    'matches.adopted': { nodeId: string; matchIds: readonly string[] };
    /** A search of a cluster's partition has found these matches without a live owner. */
    'matches.orphaned': { matchIds: readonly string[] };
    /** A node has given up its lease, and these matches need new owners. */
    'node.retired': { nodeId: string; matchIds: readonly string[] };
  }
}
