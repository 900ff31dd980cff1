import { Socket } from '../support/raw-socket';
import { DEALT_SEQ, type Move, type Script, SEATS } from './script';

/** What the tables of a trial report to. */
export interface TableListener {
  played(latencyMs: number): void;
  fail(reason: string): void;
}

/** How one socket connects to a server, and encodes and decodes its messages. */
export interface Protocol {
  port: number;
  path: string;
  token?: string;
  subprotocol?: string;
  matchId?: string;
  opened?(reader: Reader): void;
  read(payload: Buffer, reader: Reader): void;
  /** `index` counts the table's moves from 0. */
  encode(move: Move, index: number): string | Buffer;
}

/** A seat's socket, or a spectator's. */
export class Reader {
  readonly socket: Socket;
  seq = DEALT_SEQ;

  constructor(
    readonly table: Table,
    readonly protocol: Protocol,
    /** For the protocol to call once the socket follows the dealt match. */
    readonly joined: () => void,
  ) {
    this.socket = new Socket(
      protocol.port,
      protocol.path,
      () => protocol.opened?.(this),
      protocol.token,
      protocol.subprotocol,
    );
    this.socket.onMessage = (payload) => protocol.read(payload, this);
    this.socket.onClose = (reason) => table.listener.fail(`A socket closed: ${reason}`);
  }

  refused(payload: Buffer): void {
    this.table.listener.fail(`The server refused a command: ${payload.toString()}`);
  }
}

/** Plays its script. A move is over when it is acknowledged and every reader has all its events. */
export class Table {
  readonly readers: Reader[] = [];
  cardsLaid = 0;
  private index = 0;
  private move: Move | null = null;
  private sentAt = 0;
  private unshown = 0;
  private unsettled = 0;
  private acked = false;
  private goal: { cards: number; reached: () => void } | null = null;

  constructor(
    readonly script: Script,
    readonly listener: TableListener,
  ) {}

  /** Seats join first, in order, and then any spectators. */
  join(protocol: Protocol): Promise<void> {
    return new Promise((joined) => this.readers.push(new Reader(this, protocol, joined)));
  }

  /** Lays the next card, unless the last move is not over. */
  play(): void {
    if (this.move) return;
    const move = this.script.moves[this.index];
    const reader = this.readers[move?.seat ?? SEATS];
    if (!move || !reader) return this.listener.fail('A table has come to the end of its script.');
    this.move = move;
    this.acked = false;
    this.unshown = move.type === 'play' ? this.readers.length : 0;
    this.unsettled = move.settledSeq > reader.seq ? this.readers.length : 0;
    const message = reader.protocol.encode(move, this.index++);
    this.sentAt = performance.now();
    reader.socket.send(message);
  }

  /** Plays as fast as the server answers, until this many cards have been laid. */
  playTo(cards: number): Promise<void> {
    return new Promise((reached) => {
      this.goal = { cards, reached };
      this.play();
    });
  }

  saw(reader: Reader, seq: number): void {
    const { move } = this;
    const before = reader.seq;
    if (seq <= before) return;
    reader.seq = seq;
    if (!move || seq > move.settledSeq) return this.listener.fail(`Event ${seq} is not in the script.`);
    if (before < move.shownSeq && --this.unshown === 0) {
      this.cardsLaid = move.number;
      this.listener.played(performance.now() - this.sentAt);
    }
    if (seq === move.settledSeq && --this.unsettled === 0 && this.acked) this.finish();
  }

  sawAck(reader: Reader): void {
    if (!this.move || reader !== this.readers[this.move.seat]) return;
    this.acked = true;
    if (this.unsettled === 0) this.finish();
  }

  close(): void {
    for (const { socket } of this.readers) socket.close();
  }

  private finish(): void {
    this.move = null;
    const { goal } = this;
    if (this.script.moves[this.index]?.type === 'slap' || (goal && this.cardsLaid < goal.cards))
      return this.play();
    this.goal = null;
    goal?.reached();
  }
}
