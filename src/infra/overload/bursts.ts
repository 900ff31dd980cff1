/** How many of one client's requests begin in one turn of the event loop. */
const AT_ONCE = 4;

/** Spreads each client's burst of requests over turns of the event loop, so that others are served between them. */
export class Bursts {
  private readonly clients = new Map<string, { begun: number; waiting: (() => void)[] }>();

  /** Calls `begin` at once, unless the client has had its share of this turn. */
  add(client: string, begin: () => void): void {
    if (this.clients.size === 0) setImmediate(() => this.nextTurn());
    const burst = this.clients.get(client) ?? { begun: 0, waiting: [] };
    this.clients.set(client, burst);
    if (burst.begun++ < AT_ONCE) begin();
    else burst.waiting.push(begin);
  }

  private nextTurn(): void {
    const due: (() => void)[] = [];
    for (const [client, { waiting }] of this.clients) {
      if (waiting.length === 0) this.clients.delete(client);
      due.push(...waiting.splice(0, AT_ONCE));
    }
    if (this.clients.size > 0) setImmediate(() => this.nextTurn());
    for (const begin of due) begin();
  }
}
