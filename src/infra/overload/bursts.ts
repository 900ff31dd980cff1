/** How many requests begin in one turn of the event loop. */
const AT_ONCE = { ofClient: 4, inAll: 32 };

/** Spreads a burst of requests over turns of the event loop, so that matches and other clients are served between. */
export class Bursts {
  /** By client, in the order in which they are served. */
  private readonly waiting = new Map<string, (() => void)[]>();
  /** By client, in this turn. */
  private readonly begun = new Map<string, number>();
  private begunInAll = 0;

  /** Calls `begin` at once, unless the client or the node has had its share of this turn. */
  add(client: string, begin: () => void): void {
    const queue = this.waiting.get(client);
    if (queue) queue.push(begin);
    else if (this.hasRoom(client)) this.begin(client, begin);
    else this.waiting.set(client, [begin]);
  }

  private hasRoom(client: string): boolean {
    return this.begunInAll < AT_ONCE.inAll && (this.begun.get(client) ?? 0) < AT_ONCE.ofClient;
  }

  private begin(client: string, begin: () => void): void {
    if (this.begunInAll++ === 0) setImmediate(() => this.nextTurn());
    this.begun.set(client, (this.begun.get(client) ?? 0) + 1);
    begin();
  }

  private nextTurn(): void {
    this.begun.clear();
    this.begunInAll = 0;
    for (const [client, queue] of this.waiting) {
      // A client that is put back comes up again, and by then everybody has had their share.
      if (!this.hasRoom(client)) return;
      this.waiting.delete(client);
      while (queue.length > 0 && this.hasRoom(client)) this.begin(client, queue.shift() as () => void);
      if (queue.length > 0) this.waiting.set(client, queue);
    }
  }
}
