import type { EmoteSentDto } from './emotes.dto';

declare module '../../infra' {
  interface LocalSignals {
    /** One user has blocked another. */
    'user.blocked': { userId: string; blockedId: string };
  }

  interface BroadcastSignals {
    /** For a match's subscribers, except those who have a block with the sender. `nodeId` is the node that took it. */
    'emote.sent': { nodeId: string; userId: string; hiddenFrom: readonly string[]; data: EmoteSentDto };
  }
}
