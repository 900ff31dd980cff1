import type { Rate } from '../../infra';

export const WEBHOOK_SENDS_BY_USER: Rate = {
  points: 60,
  duration: 60,
  what: 'webhook tests, resends and changes by this user',
};

export const WEBHOOK_SENDS_BY_ADDRESS: Rate = {
  points: 300,
  duration: 60,
  what: 'webhook tests, resends and changes from this address',
};

/** These hold whatever RATE_LIMITS says. */
export const WEBHOOK_LIMITS = {
  perUser: 10,
  urlLength: 2_000,
  /** For a whole try, from the name's lookup to the answer's last header. */
  timeoutMs: 15_000,
  answerHeadBytes: 16_384,
  /** A node starts no try to a quick endpoint while this many quick ones are under way; the same for slow ones. */
  openTries: 500,
  /** How many tries a node starts together for one user, or for one organiser's tournaments. */
  share: { runs: 8, forMs: 50 },
  /** How many requests one of the server's own webhooks may have under way. A user's has one. */
  serverWideTries: 64,
  /** A try counts as slow from this age on, and so does the endpoint's next. */
  slowMs: 2_000,
  /** How many of a webhook's deliveries may wait, and how many are kept. */
  deliveries: 2_000,
  keptMs: 7 * 86_400_000,
} as const;
