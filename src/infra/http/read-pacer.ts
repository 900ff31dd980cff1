import type { Socket } from 'node:net';

/** Parsing and routing this many requests takes a few milliseconds. */
export const READS_A_TURN = 128;

/**
 * Node parses the request of every connection that has one before it runs anything else, so thousands that arrive
 * together would stop all matches. Past `READS_A_TURN`, the sender's other connections are read in later turns.
 */
export class ReadPacer {
  private readThisTurn = 0;
  private paused: Socket[] = [];

  /** `idle` holds the connections that wait for their next request. */
  constructor(private readonly idle: ReadonlySet<Socket>) {}

  /** Call it for each request, as it is read. */
  note({ remoteAddress }: Socket): void {
    if (++this.readThisTurn === 1 && this.paused.length === 0) setImmediate(() => this.nextTurn());
    if (this.readThisTurn !== READS_A_TURN || this.paused.length > 0) return;
    for (const socket of this.idle)
      if (socket.remoteAddress === remoteAddress) this.paused.push(socket.pause());
  }

  private nextTurn(): void {
    this.readThisTurn = 0;
    for (const socket of this.paused.splice(0, READS_A_TURN - 1)) socket.resume();
    if (this.paused.length > 0) setImmediate(() => this.nextTurn());
  }
}
