import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy, SetMetadata } from '@nestjs/common';
import { Discovery, type HandlerDecorator } from '../hooks/discovery';
import { Logger } from '../ops/logger';
import { Metrics } from '../ops/metrics';
import { Database } from '../postgres/database';
import type { Transaction } from '../postgres/queries';
import { afterCommit } from '../postgres/transaction-context';
import { BackgroundJobs, IDLE_POLL_MS, type Poll } from './background-jobs';
import { beginPiece } from './rest';
import {
  addWork,
  finishRun,
  leaseDue,
  nextDue,
  renewLeases,
  type WorkItem,
  type WorkOptions,
  type WorkRun,
} from './rows';

const ON_WORK = 'rottesmell:on-work';
const POLL_MS = 250;

/** The most that one query leases. */
const BATCH = 32;

const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 300_000;

export interface RunningWork {
  /** From now on this run counts against the concurrency of another kind of work, and frees its place in its own. */
  countAs(name: string): void;
}

/**
 * It may run more than once for one `add`, so it must read the present state and be safe to repeat.
 * It returns a time to be run again then. If it throws, it is tried again after a growing pause, without end.
 */
export type WorkHandler = (subject: string, running: RunningWork) => Promise<Date | null | void>;

/** How much of a node one owner may have, so that a backlog leaves time and connections to everybody else. */
export interface Share {
  /** How many at once. Each goes on counting during a rest after it. */
  runs: number;
  /** A run stops counting at this age. It is for work that soon only waits, such as for another server. */
  forMs?: number;
}

interface Declaration {
  name: string;
  /** How many runs one node may have at once. */
  concurrency: number;
  /** A node renews the leases of its runs. If it dies, another node takes the work after this long. */
  leaseMs: number;
  share?: Share;
}

interface Kind extends Declaration {
  handler: WorkHandler;
  running: Set<WorkRun>;
  /** The owner who was served last. */
  lastOwner: string;
  /** By owner, the runs that count against their share. */
  taken: Map<string, number>;
}

/** Makes a provider's method the handler of one kind of work. The name is stored with the work, so never change it. */
export function OnWork(
  name: string,
  { concurrency = 4, leaseMs = 4_000, share }: Partial<Omit<Declaration, 'name'>> = {},
): HandlerDecorator<WorkHandler> {
  return SetMetadata(ON_WORK, { name, concurrency, leaseMs, share } satisfies Declaration);
}

/**
 * Work that must be done later, whatever crashes. It is added in the transaction that makes it necessary, and
 * run on any node, outside any transaction. One subject is never worked on twice at once, and owners take turns.
 */
@Injectable()
export class WorkQueue implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly kinds = new Map<string, Kind>();
  private readonly heldBack = new Map<string, () => boolean>();
  private poll: Poll | undefined;
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly discovery: Discovery,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    metrics.gaugeBy(
      'work_delay_seconds',
      'How long the oldest due work has waited, on all nodes.',
      'name',
      () => {
        const due = nextDue(database, this.names);
        const delayOf = (at = new Date()): number => Math.max(0, Date.now() - at.getTime()) / 1000;
        return this.names.map((name) => [name, due.then((all) => delayOf(all.get(name)))]);
      },
    );
    metrics.gaugeBy('work_failing', 'Work whose last run failed, on all nodes.', 'name', () => {
      const groups = database.work.groupBy({ by: ['name'], where: { failures: { gt: 0 } }, _count: true });
      return this.names.map((name) => [
        name,
        groups.then((all) => all.find((one) => one.name === name)?._count ?? 0),
      ]);
    });
  }

  /** Asks for `name` to be done for `subject`. Asking twice before it runs has it done once, at the earlier time. */
  add(tx: Transaction, name: string, subject: string, options: WorkOptions = {}): Promise<void> {
    return this.addAll(tx, name, [{ subject, ...options }]);
  }

  async addAll(
    tx: Transaction,
    name: string,
    items: readonly WorkItem[],
    { inBulk = false } = {},
  ): Promise<void> {
    if (items.length === 0) return;
    await addWork(tx, name, items, { inBulk });
    const earliest = items.reduce((at, { dueAt }) => Math.min(at, dueAt?.getTime() ?? 0), Infinity);
    const trigger = (): void => this.poll?.trigger();
    const waitMs = earliest - Date.now();
    if (waitMs <= 0) afterCommit(trigger);
    else if (waitMs < POLL_MS) afterCommit(() => setTimeout(trigger, waitMs + 1).unref());
    else if (isSoon(earliest)) this.poll?.wake();
  }

  /** This node starts no more of this kind of work while `isBusy`. */
  holdBack(name: string, isBusy: () => boolean): void {
    this.heldBack.set(name, isBusy);
  }

  countRunning(name: string): number {
    return this.kinds.get(name)?.running.size ?? 0;
  }

  onApplicationBootstrap(): void {
    for (const { metadata, handler } of this.discovery.methods<Declaration, WorkHandler>(ON_WORK)) {
      if (this.kinds.has(metadata.name)) throw new Error(`Two handlers take the work ${metadata.name}`);
      const kind: Kind = { ...metadata, handler, running: new Set(), lastOwner: '', taken: new Map() };
      this.kinds.set(kind.name, kind);
      this.jobs.every(kind.leaseMs / 4, 'renew the leases of work', async () => {
        if (kind.running.size > 0) await renewLeases(this.database, [...kind.running], kind.leaseMs);
      });
    }
    this.poll = this.jobs.poll(POLL_MS, 'start due work', () => this.startDue());
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  private get names(): string[] {
    return [...this.kinds.keys()];
  }

  /** Says whether any work is due now or soon. */
  private async startDue(): Promise<boolean> {
    const due = await nextDue(this.database, this.names);
    for (const kind of this.kinds.values()) {
      if ((due.get(kind.name)?.getTime() ?? Infinity) <= Date.now()) await this.start(kind);
    }
    return [...due.values()].some((at) => isSoon(at.getTime()));
  }

  private async start(kind: Kind): Promise<void> {
    const room = Math.min(BATCH, kind.concurrency - kind.running.size);
    if (room <= 0 || this.stopping || this.heldBack.get(kind.name)?.()) return;
    const beganWithFirstOwner = kind.lastOwner === '';
    const allowance = kind.share && { each: kind.share.runs, taken: kind.taken };
    const runs = await leaseDue(this.database, kind.name, kind.lastOwner, room, kind.leaseMs, allowance);
    kind.lastOwner = runs.length < room ? '' : (runs.at(-1)?.owner ?? '');
    for (const run of runs) this.jobs.run(kind.name, this.run(kind, run));
    if (runs.length === room || !beganWithFirstOwner) this.poll?.trigger();
  }

  private async run(kind: Kind, run: WorkRun): Promise<void> {
    let { running } = kind;
    running.add(run);
    const ended = this.countAgainstShare(kind, run.owner);
    const countAs = (name: string): void => {
      if (!running.delete(run)) return;
      running = (this.kinds.get(name) ?? kind).running.add(run);
    };
    try {
      const outcome = await kind.handler(run.subject, { countAs }).then(
        (nextAt) => ({ nextAt: nextAt ?? null, failures: 0 }),
        (error: unknown) => this.retryAfter(error, run),
      );
      await finishRun(this.database, run, outcome.nextAt, outcome.failures);
    } finally {
      running.delete(run);
      ended();
    }
    this.poll?.trigger();
  }

  /** Call the result when the run has ended. */
  private countAgainstShare({ share, taken }: Kind, owner: string): () => void {
    if (!share) return () => undefined;
    taken.set(owner, (taken.get(owner) ?? 0) + 1);
    const rest = beginPiece();
    const giveBack = (): void => {
      const left = (taken.get(owner) ?? 1) - 1;
      if (left > 0) taken.set(owner, left);
      else taken.delete(owner);
      this.poll?.trigger();
    };
    let resting: Promise<void> | undefined;
    const ended = (): void => void (resting ??= rest().then(giveBack));
    if (share.forMs !== undefined) setTimeout(ended, share.forMs).unref();
    return ended;
  }

  /** An outage of a store is no fault of the work, and does not lengthen the pause. */
  private retryAfter(
    error: unknown,
    { name, subject, failures }: WorkRun,
  ): { nextAt: Date; failures: number } {
    const isOutage = this.logger.problemFor(error, { work: name, subject }).status === 503;
    const pauseMs = isOutage ? FIRST_RETRY_MS : Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures);
    return { nextAt: new Date(Date.now() + pauseMs), failures: isOutage ? failures : failures + 1 };
  }
}

function isSoon(at: number): boolean {
  return at <= Date.now() + 2 * IDLE_POLL_MS;
}
