import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Text that only the append of a match's step sends to Redis. */
export const APPEND_MARK = '"events":[';

interface Pair {
  near: Socket;
  far: Socket;
  subscriber: boolean;
  silent: boolean;
}

/** A loopback relay in front of a real store, so that one node can lose it while the others keep it. */
export class Relay {
  url = '';
  /** What `deafen` has kept from the node. */
  lost = '';
  private readonly server = createServer((near) => this.accept(near));
  private readonly pairs = new Set<Pair>();
  private state: 'up' | 'cut' | 'silent' | 'deaf' = 'up';
  private trap: { mark: string; sprung(): void } | null = null;

  private constructor(private readonly store: URL) {}

  static async to(storeUrl: string): Promise<Relay> {
    const relay = new Relay(new URL(storeUrl));
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    const url = new URL(storeUrl);
    url.host = `127.0.0.1:${(relay.server.address() as AddressInfo).port}`;
    relay.url = url.href;
    return relay;
  }

  /** Closes every connection, and refuses new ones. */
  readonly cut = (): void => {
    this.state = 'cut';
    // `end`, so that what the node has sent still reaches the store.
    for (const { near, far } of this.pairs) {
      near.destroy();
      far.end();
    }
  };

  /** Cuts the link when `mark` has gone to the store, before the answer can come back. */
  cutAfter(mark: string): Promise<void> {
    return new Promise((sprung) => (this.trap = { mark, sprung }));
  }

  /** Connections stay open and carry nothing, for good: only those made after `mend` work. */
  silence(): void {
    this.state = 'silent';
    for (const pair of this.pairs) pair.silent = true;
  }

  /** Loses what Redis publishes to the node, and nothing else. */
  deafen(): void {
    this.state = 'deaf';
  }

  readonly mend = (): void => {
    this.state = 'up';
    this.trap = null;
  };

  readonly close = async (): Promise<void> => {
    this.cut();
    await once(this.server.close(), 'close');
  };

  private accept(near: Socket): void {
    if (this.state === 'cut') return void near.destroy();
    const far = connect({ host: this.store.hostname, port: Number(this.store.port) });
    const pair = { near, far, subscriber: false, silent: this.state === 'silent' };
    this.pairs.add(pair);
    for (const socket of [near, far]) socket.setNoDelay().on('error', () => undefined);
    near.on('data', (bytes) => this.toStore(pair, bytes));
    far.on('data', (bytes) => {
      const lost = this.state === 'deaf' && pair.subscriber && bytes.includes('$7\r\nmessage');
      if (lost) this.lost += bytes.toString();
      else if (!pair.silent) near.write(bytes);
    });
    near.on('close', () => {
      this.pairs.delete(pair);
      far.end();
    });
    far.on('close', () => near.destroy());
  }

  private toStore(pair: Pair, bytes: Buffer): void {
    if (pair.silent) return;
    pair.subscriber ||= bytes.includes('\r\nsubscribe\r\n') || bytes.includes('\r\nSUBSCRIBE\r\n');
    pair.far.write(bytes);
    if (!this.trap || !bytes.includes(this.trap.mark)) return;
    this.cut();
    this.trap.sprung();
    this.trap = null;
  }
}
