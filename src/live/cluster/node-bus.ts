import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Packr } from 'msgpackr';
import type { Answer, MatchCommand } from '../../core/referee';
import type { ErrorData, Match } from '../../core/wire';
import { Events, Logger, Problem, Redis, type Signals } from '../../infra';
import type { Progress, Watch } from '../feeds/feed';
import { FlushTimer } from '../log/flush-timer';
import { Lease } from './lease';

// Releases with the same migrations run side by side, so a change to these messages needs a migration, even an empty one.

/** The requests that a match's owner answers. A null response means that the match does not run there. */
interface Requests {
  command: [{ matchId: string; userId: string; command: MatchCommand }, Answer | null];
  snapshot: [{ matchId: string; watch: Watch | null }, Match | null];
  /** A player reports having seen events that the log lacks. */
  dispute: [{ matchId: string; userId: string; seq: number }, boolean | null];
  watch: [Watch[], (Progress | null)[]];
}

/** The signals that an owner sends to the nodes that follow its matches, by their names in a message. */
const SIGNALS = { frames: 'match.relayed', presence: 'match.presence' } as const;

type Message =
  | [kind: 'ask', id: number, topic: keyof Requests, request: never]
  | [kind: 'answer', id: number, response: never]
  | [kind: 'refuse', id: number, status: number, data: ErrorData]
  | [kind: 'tell', topic: keyof typeof SIGNALS, signal: never];

interface Pending {
  nodeId: string;
  deadline: number;
  resolve(answer: never): void;
  reject(problem: Problem): void;
}

interface Outbox {
  /** The sender's id comes first. */
  messages: unknown[];
  /** Whether it leaves in this turn of the event loop, and not only with the next appends. */
  isUrgent: boolean;
}

/** MessagePack copies a frame's text as it is, where JSON would escape it and parse it back. */
const codec = new Packr({ useRecords: false, mapsAsObjects: true });

function inboxOf(nodeId: string): string {
  return `node:${nodeId}`;
}

function noAnswer(): Problem {
  return Problem.unavailable('The node that runs this match did not answer. Send the command again.', 250);
}

/** Messages between two nodes, in order, many to a PUBLISH. Any of them can be lost. */
@Injectable()
export class NodeBus implements OnModuleInit {
  private readonly outboxes = new Map<string, Outbox>();
  private readonly pending = new Map<number, Pending>();
  private readonly handlers = new Map<string, (payload: never, from: string) => unknown>();
  private lastId = 0;
  private closed = false;

  constructor(
    private readonly redis: Redis,
    private readonly timer: FlushTimer,
    private readonly lease: Lease,
    private readonly events: Events,
    private readonly logger: Logger,
  ) {}

  async onModuleInit(): Promise<void> {
    const listener = (bytes: Buffer): void => {
      const [from, ...messages] = codec.unpack(bytes) as [string, ...Message[]];
      for (const message of messages) this.receive(from, message);
    };
    // Each sender uses its own home partition, so that it keeps to one primary.
    const inbox = inboxOf(this.lease.nodeId);
    await Promise.all(this.redis.partitions.map((index) => this.redis.subscribe(inbox, listener, index)));
  }

  handle<Topic extends keyof Requests>(
    topic: Topic,
    handler: (request: Requests[Topic][0], from: string) => Promise<Requests[Topic][1]>,
  ): void {
    this.handlers.set(topic, handler);
  }

  /** A request that `mayWait` leaves with this node's next appends, which on a busy node is a few milliseconds later. */
  request<Topic extends keyof Requests>(
    nodeId: string,
    topic: Topic,
    request: Requests[Topic][0],
    waitMs: number,
    mayWait = false,
  ): Promise<Requests[Topic][1]> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(noAnswer());
      this.pending.set(++this.lastId, { nodeId, deadline: performance.now() + waitMs, resolve, reject });
      this.post(nodeId, ['ask', this.lastId, topic, request], mayWait);
    });
  }

  /** Emits a signal on another node. */
  signal<Topic extends keyof typeof SIGNALS>(
    nodeId: string,
    topic: Topic,
    signal: Signals[(typeof SIGNALS)[Topic]],
  ): void {
    this.post(nodeId, ['tell', topic, signal]);
  }

  /** Whether Redis has a subscriber on that node's inbox. */
  async isListening(nodeId: string): Promise<boolean> {
    return (await this.publish(nodeId, [this.lease.nodeId])) > 0;
  }

  /** Fails the requests that are overdue, or that went to a node that `isGone`. */
  expire(isGone: (nodeId: string) => boolean): void {
    const now = performance.now();
    for (const [id, { nodeId, deadline }] of this.pending) {
      if (deadline < now || isGone(nodeId)) this.take(id)?.reject(noAnswer());
    }
  }

  /** Fails the pending requests. At shutdown nothing else would time them out, and they would delay the exit. */
  close(): void {
    this.closed = true;
    this.expire(() => true);
  }

  private take(id: number): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    return pending;
  }

  private receive(from: string, message: Message): void {
    switch (message[0]) {
      case 'ask':
        return void this.reply(from, message[1], this.handlers.get(message[2])?.(message[3], from));
      case 'answer':
        return this.take(message[1])?.resolve(message[2]);
      case 'refuse': {
        const { code, detail, ...extra } = message[3];
        return this.take(message[1])?.reject(new Problem(message[2], code, detail, extra));
      }
      case 'tell':
        this.events.emit(SIGNALS[message[1]], message[2]);
    }
  }

  private async reply(nodeId: string, id: number, answer: unknown): Promise<void> {
    try {
      this.post(nodeId, ['answer', id, await answer]);
    } catch (error) {
      const problem = this.logger.problemFor(error);
      this.post(nodeId, ['refuse', id, problem.status, problem.toData()]);
    }
  }

  private post(nodeId: string, message: unknown[], mayWait = false): void {
    let outbox = this.outboxes.get(nodeId);
    if (!outbox) {
      this.outboxes.set(nodeId, (outbox = { messages: [this.lease.nodeId], isUrgent: false }));
      if (mayWait) this.timer.schedule(() => this.flush(nodeId));
    }
    outbox.messages.push(message);
    if (mayWait || outbox.isUrgent) return;
    outbox.isUrgent = true;
    setImmediate(() => this.flush(nodeId));
  }

  /** Gives the number of messages. */
  private flush(nodeId: string): number {
    const messages = this.outboxes.get(nodeId)?.messages;
    if (!messages) return 0;
    this.outboxes.delete(nodeId);
    void this.publish(nodeId, messages)
      .catch(() => 0)
      .then((listeners) => listeners === 0 && this.expire((asked) => asked === nodeId));
    return messages.length - 1;
  }

  private publish(nodeId: string, outbox: readonly unknown[]): Promise<number> {
    return this.redis.publish(inboxOf(nodeId), codec.pack(outbox), this.lease.home);
  }
}
