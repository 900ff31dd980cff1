import type { Argument, Sender } from './connection';
import { RedisFailure } from './failure';

/** Well under the deadline for an answer, so that missing replicas are not taken for a silent primary. */
const WAIT_MS = 1_000;

export class TooFewReplicas extends RedisFailure {
  constructor(holding: number, needed: number) {
    const cause = `${holding} of Redis's replicas confirmed a write, and REDIS_REPLICAS asks for ${needed}`;
    super(cause, null, `Play waits for Redis's replicas: ${cause}.`);
  }

  override get unanswered(): boolean {
    return false;
  }
}

interface Write {
  args: Argument[];
  answer(reply: Promise<unknown>): void;
}

/**
 * Sends commands to one primary, each answered once enough replicas hold it. WAIT blocks its connection and counts
 * only that connection's writes. So the connection serves nothing else, and all that is queued shares one WAIT.
 */
export class ReplicatedWrites implements Sender {
  private readonly queue: Write[] = [];
  private busy = false;

  constructor(
    private readonly connection: Sender,
    private readonly replicas: number,
  ) {}

  send<Reply>(args: Argument[]): Promise<Reply> {
    return new Promise((answer) => {
      this.queue.push({ args, answer: answer as Write['answer'] });
      if (this.busy) return;
      this.busy = true;
      setImmediate(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.queue.length > 0) {
      const writes = this.queue.splice(0);
      const replies = writes.map(({ args }) => this.connection.send(args));
      const confirmed = this.confirm();
      writes.forEach((write, index) =>
        write.answer(Promise.all([replies[index], confirmed]).then(([reply]) => reply)),
      );
      await confirmed.catch(() => undefined);
    }
    this.busy = false;
  }

  private async confirm(): Promise<void> {
    const holding = await this.connection.send<number>(['WAIT', String(this.replicas), String(WAIT_MS)]);
    if (holding < this.replicas) throw new TooFewReplicas(holding, this.replicas);
  }
}
