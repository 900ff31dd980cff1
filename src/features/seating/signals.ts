import type { Activity } from '../../core/wire';

declare module '../../infra' {
  interface LocalSignals {
    /** A user has sat down in a lobby or joined a queue, and still has a seat in another lobby. */
    'user.seated': { userId: string; activity: Activity };
    /** A user who is free or in a lobby has asked over REST what is going on, as clients without a socket do. */
    'user.polled': { userId: string };
    /** The users who have a socket open on this node. Emitted about every 10 s. */
    'users.online': { userIds: readonly string[] };
    /** These users' first socket on this node has signed in, or their last has closed. `Presence` shows it by now. */
    'users.presenceChanged': { userIds: readonly string[] };
    /** These users have been seated at a match, or are done with one. */
    'users.playingChanged': { userIds: readonly string[] };
    /** A user is to be taken out of every lobby and queue. */
    'user.withdrawn': { userId: string };
  }

  interface Facts {
    /** A queue, a lobby or a tournament has seated a match's players. */
    'match.seated': { matchId: string };
  }
}
