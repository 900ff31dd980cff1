import { randomInt } from 'node:crypto';
import { evolve, type LogEvent, type MatchState, publicEvent } from '../../core/engine';
import { changesSince, eventCode, type MatchEvent, withCodes } from '../../core/wire';
import { type Bytes, pack } from './message-pack';

/** A frame on its way to another node, which sends it on without parsing it. */
export type RelayedFrame = [
  seq: number,
  card: number,
  name: string,
  run: number,
  text: string,
  changes: Bytes,
];

/** The `run` of a frame that is made by itself, as from the log. */
export const NO_RUN = 0;

/** A match event. Each of its encodings is made when the first reader needs it, and then serves them all. */
export class Frame {
  /** The whole WebSocket frame of JSON, kept by the first socket that sends it. */
  encoded: Bytes | null = null;
  private json: string | null = null;
  private packedWhole: Bytes | null = null;
  private packedChanges: Bytes | null = null;

  private constructor(
    readonly seq: number,
    /** The card's number for `card.played`, else 0. */
    readonly card: number,
    readonly name: string,
    /** The same for all the frames of one `FrameRun`. */
    readonly run: number,
    private parsed: MatchEvent | null,
    private readonly source: FrameRun | null,
  ) {}

  static of(event: MatchEvent, source: FrameRun | null = null): Frame {
    const card = event.event === 'card.played' ? event.data.number : 0;
    return new Frame(event.data.seq, card, event.event, source?.id ?? NO_RUN, event, source);
  }

  static fromRelay([seq, card, name, run, text, changes]: RelayedFrame): Frame {
    const frame = new Frame(seq, card, name, run, null, null);
    frame.json = text;
    frame.packedChanges = changes;
    return frame;
  }

  get last(): boolean {
    return this.name === 'match.ended';
  }

  get code(): number | string {
    return eventCode(this.name);
  }

  get event(): MatchEvent {
    return (this.parsed ??= JSON.parse(this.text) as MatchEvent);
  }

  get text(): string {
    return (this.json ??= JSON.stringify(this.parsed));
  }

  /** The data in MessagePack, for a compact reader's first event. */
  get whole(): Bytes {
    return (this.packedWhole ??= pack(withCodes(this.event.data)));
  }

  /** The data in MessagePack, for a compact reader whose last frame was the one before this in the same run. */
  get changes(): Bytes {
    return (this.packedChanges ??= this.source?.packChanges(this.event) ?? this.whole);
  }

  relayed(): RelayedFrame {
    return [this.seq, this.card, this.name, this.run, this.text, this.changes];
  }
}

/**
 * The frames that one actor makes of its match. Changes hold only within a run: after Redis has lost writes,
 * the next owner's event may have the `seq` of another that a reader has seen.
 */
export class FrameRun {
  readonly id = randomInt(NO_RUN + 1, 2 ** 30);
  /** Kept only once changes are asked for, so that a table of JSON readers holds no event between plays. */
  private lastPacked: MatchEvent | null = null;

  next(event: MatchEvent): Frame {
    return Frame.of(event, this);
  }

  /** Null unless the last call was for the event just before this one. */
  packChanges(event: MatchEvent): Bytes | null {
    const previous = this.lastPacked;
    this.lastPacked = event;
    return previous?.data.seq === event.data.seq - 1 ? pack(withCodes(changesSince(previous, event))) : null;
  }
}

/**
 * Folds `events` onto `state`, and makes the frames past the seq `after`. It stops once it has reached `until`.
 * Logs hold no frames, so this is how a reader gets those that it missed.
 */
export function foldFrames(
  state: MatchState,
  events: Iterable<LogEvent>,
  after: number,
  until: number,
): { state: MatchState; frames: Frame[] } {
  const frames: Frame[] = [];
  for (const event of events) {
    if (state.seq >= until) break;
    const before = state;
    state = evolve(before, event);
    const shown = state.seq > after && publicEvent(before, event, state);
    if (shown) frames.push(Frame.of(shown));
  }
  return { state, frames };
}
