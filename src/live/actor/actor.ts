import type { MatchSetup } from '../../core/engine';
import {
  type Answer,
  type BotView,
  isHostCommand,
  type Link,
  type MatchCommand,
  type NodeDelays,
  type PlayerCommand,
  type Referee,
  type Step,
} from '../../core/referee';
import type { ErrorData, Match } from '../../core/wire';
import { Problem } from '../../infra';
import { FrameRun } from '../feeds/frame';
import type { Appender } from '../log/appender';
import { notSeated, problemOf } from './commands';

/** What an actor needs of the node that it runs on. */
export interface ActorHost {
  readonly appender: Pick<Appender, 'append'>;
  /** False once another node may have taken over. */
  holdsLease(matchId: string): boolean;
  delays(): NodeDelays;
  /** The longest that a command which is read now may have waited, because the node stalled. */
  readWaitMs(): number;
  publish(actor: Actor, step: Step): void;
  publishPresence(actor: Actor, connected: boolean[]): void;
  /** The actor has committed a step, or has stopped. Nothing else is decided before this returns. */
  changed(actor: Actor): void;
  /** The actor has stopped by itself: its match is over, or has to be read from its log again. */
  stopped(actor: Actor, error?: unknown): void;
}

/** A match that runs on this node, as its house bots see it. */
export interface LocalMatch {
  readonly running: boolean;
  /** No step is being stored, so the next command is decided on the state that players see. */
  readonly settled: boolean;
  /** The match's own clock, in epoch milliseconds. */
  now(): number;
  botView(): BotView;
  send(userId: string, command: PlayerCommand): Promise<Answer>;
  /** Commands sent by `act` are all in the mailbox before the first is decided. */
  together<Result>(act: () => Result): Result;
}

export function interrupted(): Problem {
  return Problem.unavailable('The match is being restored. Send the command again: a repeat is safe.', 250);
}

/** Runs one match on the node that owns it: one step at a time, each stored before it is sent to anyone. */
export class Actor implements LocalMatch {
  running = true;
  readonly frames = new FrameRun();
  private step: Step | null = null;
  private suspended = false;
  private timer: NodeJS.Timeout | undefined;
  private armedFor = Infinity;
  private presence: string;
  private readonly epoch: number;

  constructor(
    readonly referee: Referee,
    private readonly fence: string,
    /** How many entries the log has. */
    public position: number,
    private readonly host: ActorHost,
  ) {
    // The wall clock is read once, so that a match's time never runs backwards, whatever the system clock does.
    this.epoch = Math.max(Date.now(), referee.record.state.at) - performance.now();
    this.presence = referee.connections.connected().join();
  }

  get setup(): MatchSetup {
    return this.referee.record.state.setup;
  }

  get seq(): number {
    return this.referee.record.state.seq;
  }

  get settled(): boolean {
    return this.step === null;
  }

  now(): number {
    return this.epoch + performance.now();
  }

  snapshot(): Match {
    return this.referee.snapshot();
  }

  botView(): BotView {
    return this.referee.botView();
  }

  /** The one way in for every command of a player or a host. */
  send(userId: string, command: MatchCommand, forwarded = false): Promise<Answer> {
    return new Promise((answer, reject) => {
      const seat = this.referee.record.seatOf(userId);
      if (seat < 0 && !isHostCommand(command)) return reject(notSeated());
      if (!this.running) return reject(interrupted());
      const refuse = (refusal: ErrorData): void => reject(problemOf(refusal));
      const readWaitMs = command.type === 'slap' ? this.host.readWaitMs() : 0;
      this.referee.submit({ seat, command, receivedAt: this.now(), readWaitMs, forwarded, answer, refuse });
      this.process();
    });
  }

  together<Result>(act: () => Result): Result {
    const { suspended } = this;
    this.suspended = true;
    try {
      return act();
    } finally {
      this.suspended = suspended;
      this.process();
    }
  }

  /** A node reports who follows the match there, and the last `seq` that it has sent them. */
  reportReaders(nodeId: string | null, links: readonly Link[] | null, seenSeq: number, stallMs = 0): void {
    // Players have seen events that the log does not have: Redis has lost writes.
    if (seenSeq > this.seq) this.referee.force('abandon');
    this.referee.connections.report(nodeId, links, this.now(), stallMs);
    this.connectionsChanged();
  }

  dropSilentNodes(): void {
    if (this.referee.connections.dropSilentNodes(this.now())) this.connectionsChanged();
  }

  /** Takes the next step if one is due, and otherwise waits for the next alarm. */
  process(): void {
    if (this.step || this.suspended || !this.running) return;
    if (!this.host.holdsLease(this.setup.id)) return this.fail();
    try {
      const [now, delays] = [this.now(), this.host.delays()];
      this.step = this.referee.next(now, delays);
      if (this.step) this.store(this.step);
      else if (this.referee.record.state.status === 'ended') this.fail();
      else this.arm(this.referee.wakeAt(now, delays), now);
    } catch (error) {
      this.fail(error);
    }
  }

  /** A step that is being stored may still reach the log. The next actor of this match will read it there. */
  stop(): void {
    if (!this.running) return;
    this.running = false;
    clearTimeout(this.timer);
    const refusal = interrupted().toData();
    this.step?.request?.refuse(refusal);
    this.referee.refuseAll(refusal);
    this.host.changed(this);
  }

  private fail(error?: unknown): void {
    this.stop();
    this.host.stopped(this, error);
  }

  private connectionsChanged(): void {
    const connected = this.referee.connections.connected();
    const presence = connected.join();
    if (presence !== this.presence) this.host.publishPresence(this, connected);
    this.presence = presence;
    this.process();
  }

  private store(step: Step): void {
    this.host.appender.append({
      matchId: this.setup.id,
      fence: this.fence,
      position: this.position,
      seq: this.seq + step.shown.length,
      events: step.events,
      done: (stored) => {
        if (this.running) return stored ? this.commit(step) : this.fail();
      },
    });
  }

  private commit(step: Step): void {
    // Nothing new is decided until this step has been sent to everyone.
    this.suspended = true;
    try {
      this.position += 1;
      this.referee.commit(step, this.now());
      if (step.shown.length > 0) this.host.publish(this, step);
      this.referee.reply(step);
      this.step = null;
      this.host.changed(this);
    } catch (error) {
      this.fail(error);
    }
    this.suspended = false;
    this.process();
  }

  /** A timer that is set for earlier is left to run: most turns end long before their alarm. */
  private arm(wakeAt: number, now: number): void {
    if (wakeAt >= this.armedFor) return;
    clearTimeout(this.timer);
    this.armedFor = wakeAt;
    this.timer = setTimeout(
      () => {
        this.armedFor = Infinity;
        this.process();
      },
      Math.max(1, Math.ceil(wakeAt - now)),
    );
  }
}
