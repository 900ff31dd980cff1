import type { MatchSetup } from '../../engine';
import { Problem } from '../../platform/problem';
import type { Match } from '../../protocol';
import type { Append } from '../store/appender';
import type { Link } from './attendance';
import type { Referee, Step } from './referee';
import { type Answer, notSeated, type PlayerCommand } from './requests';

/** What an actor needs of the node that it runs on. */
export interface Host {
  append(append: Append): void;
  /** False once another node may have taken over. */
  holdsLease(): boolean;
  publish(actor: Actor, step: Step): void;
  announcePresence(actor: Actor, connected: boolean[]): void;
  /** The actor has stopped by itself: its match is over, or has to be folded again. */
  stopped(actor: Actor, error?: unknown): void;
}

export function interrupted(): Problem {
  return Problem.unavailable('The match is being restored. Send the command again: a repeat is safe.', 250);
}

/** Runs one match on the node that owns it: one step at a time, each stored before anyone hears of it. */
export class Actor {
  /** Called when a step has been committed and when the actor stops, before anything else is decided. */
  listener: (() => void) | null = null;
  running = true;
  private step: Step | null = null;
  private pumping = false;
  private timer: NodeJS.Timeout | undefined;
  private armedFor = Infinity;
  private presence: string;
  private readonly epoch: number;

  constructor(
    readonly referee: Referee,
    private readonly fence: string,
    /** How many entries the log has. */
    public position: number,
    private readonly host: Host,
  ) {
    // The wall clock is read once, so that neither its steps nor another node's clock can turn a match back.
    this.epoch = Math.max(Date.now(), referee.record.state.at) - performance.now();
    this.presence = referee.attendance.connected().join();
  }

  get setup(): MatchSetup {
    return this.referee.record.state.setup;
  }

  get seq(): number {
    return this.referee.record.state.seq;
  }

  /** No step is on its way to the log, so what players see is what the next command will meet. */
  get settled(): boolean {
    return this.step === null;
  }

  now(): number {
    return this.epoch + performance.now();
  }

  snapshot(): Match {
    return this.referee.snapshot();
  }

  /** The one way in for every player's command. */
  send(userId: string, command: PlayerCommand, forwarded = false): Promise<Answer> {
    return new Promise((answer, refuse) => {
      const seat = this.referee.record.seatOf(userId);
      if (seat < 0) return refuse(notSeated());
      if (!this.running) return refuse(interrupted());
      this.referee.submit({ seat, command, receivedAt: this.now(), forwarded, answer, refuse });
      this.pump();
    });
  }

  /** Commands sent by `act` are all in the mailbox before the first is decided. */
  together<Result>(act: () => Result): Result {
    const { pumping } = this;
    this.pumping = true;
    try {
      return act();
    } finally {
      this.pumping = pumping;
      this.pump();
    }
  }

  /** A node says who follows the match there, and the last `seq` that it has passed on. */
  attend(nodeId: string | null, links: readonly Link[] | null, seenSeq: number): void {
    // Players have seen events that the log does not have: Redis has lost writes.
    if (seenSeq > this.seq) this.referee.demand('abandon');
    this.referee.attendance.report(nodeId, links, this.now());
    this.attendanceChanged();
  }

  forgetQuietNodes(): void {
    if (this.referee.attendance.forgetQuietNodes(this.now())) this.attendanceChanged();
  }

  /** Takes the next step if one is due, and otherwise waits for the next alarm. */
  pump(): void {
    if (this.step || this.pumping || !this.running) return;
    if (!this.host.holdsLease()) return this.fail();
    try {
      const now = this.now();
      this.step = this.referee.next(now);
      if (this.step) this.store(this.step);
      else if (this.referee.record.state.status === 'ended') this.fail();
      else this.arm(this.referee.wakeAt(now), now);
    } catch (error) {
      this.fail(error);
    }
  }

  /** A step under way may still reach the log. Whoever folds it next finds out. */
  stop(): void {
    if (!this.running) return;
    this.running = false;
    clearTimeout(this.timer);
    const problem = interrupted();
    this.step?.request?.refuse(problem);
    this.referee.refuseAll(problem);
    this.listener?.();
  }

  private fail(error?: unknown): void {
    this.stop();
    this.host.stopped(this, error);
  }

  private attendanceChanged(): void {
    const connected = this.referee.attendance.connected();
    const presence = connected.join();
    if (presence !== this.presence) this.host.announcePresence(this, connected);
    this.presence = presence;
    this.pump();
  }

  private store(step: Step): void {
    this.host.append({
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
    // Nothing new is decided until everyone has heard of this step.
    this.pumping = true;
    try {
      this.position += 1;
      this.referee.commit(step, this.now());
      if (step.shown.length > 0) this.host.publish(this, step);
      this.referee.reply(step);
      this.step = null;
      this.listener?.();
    } catch (error) {
      this.fail(error);
    }
    this.pumping = false;
    this.pump();
  }

  /** A timer that is set for earlier is left to run: most turns end long before their alarm. */
  private arm(wakeAt: number, now: number): void {
    if (wakeAt >= this.armedFor) return;
    clearTimeout(this.timer);
    this.armedFor = wakeAt;
    this.timer = setTimeout(
      () => {
        this.armedFor = Infinity;
        this.pump();
      },
      Math.max(1, Math.ceil(wakeAt - now)),
    );
  }
}
