export type Listener = (message: string) => void;

export interface Sender {
  /** Any failure is a `RedisFailure`, and leaves the command's outcome unknown unless Redis refused it. */
  send<Reply>(args: string[]): Promise<Reply>;
}

/** How a node reaches Redis: one primary, or a cluster of them. A command's `key` picks the primary. */
export interface Topology {
  /** Rejects with the first failure, so that a wrong address stops the start. */
  open(): Promise<void>;
  close(): void;
  send<Reply>(key: string, args: string[]): Promise<Reply>;
  /** Answers only once `REDIS_REPLICAS` replicas hold what the command wrote, and all that was written before it. */
  sendReplicated<Reply>(key: string, args: string[]): Promise<Reply>;
  primaries(): Sender[];

  /** Whether messages from other nodes can arrive. */
  readonly subscribed: boolean;
  /** Gives the number of listeners. */
  publish(channel: string, message: string): Promise<number>;
  subscribe(channel: string, listener: Listener): Promise<void>;
  /** Only a cluster has channels that come and go. */
  unsubscribe?(channel: string): void;
  /** A subscriber only listens, so by itself it notices neither a silent link nor a failover. */
  checkSubscriptions(): Promise<void>;
}
