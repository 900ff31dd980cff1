import type { Notice } from '../protocol';
import type { Connection } from './connection';
import { isTransient } from './errors';
import { abortable, deferred } from './timing';

/** Notices can be missed, so a wait also asks the server this often. */
const POLL_MS = 5_000;

export interface MatchPoll {
  /** Asks the server. Resolves to the match's id or to null, and throws to end the wait. */
  check(signal: AbortSignal): Promise<string | null>;
  /** The match's id, if this notice has it. */
  fromNotice(notice: Notice): string | null;
}

/** Checks at once, at each notice and every few seconds, until there is a match or the connection closes. */
export async function pollForMatch(
  connection: Connection,
  signal: AbortSignal | undefined,
  poll: MatchPoll,
): Promise<string> {
  const found = deferred<string>();
  const done = new AbortController();
  let running = false;
  let due = false;

  // One check at a time, so that requests do not pile up on a busy server and answers stay in order.
  async function check(): Promise<void> {
    due = true;
    if (running) return;
    running = true;
    while (due && !done.signal.aborted) {
      due = false;
      try {
        const matchId = await poll.check(done.signal);
        if (matchId !== null) return found.resolve(matchId);
      } catch (error) {
        if (!isTransient(error)) return found.reject(error as Error);
      }
    }
    running = false;
  }

  const timer = setInterval(() => void check(), POLL_MS);
  const stopListening = connection.on('notice', (notice) => {
    const matchId = poll.fromNotice(notice);
    if (matchId === null) void check();
    else found.resolve(matchId);
  });
  void check();
  try {
    return await abortable(found.promise, signal, connection.closed);
  } finally {
    clearInterval(timer);
    stopListening();
    done.abort();
  }
}
