/** What one measurement gives. */
export interface Figures {
  /** CPU a play, user and system: in all, and then its parts. */
  cpuUs?: number;
  serverUs?: number;
  redisUs?: number;
  postgresUs?: number;
  /** From sending a play until its last reader has the card. */
  p50Ms?: number;
  p99Ms?: number;
  /** WebSocket bytes a play, both ways, pings included. */
  bytes?: number;

  /** RSS a table as the load ends: in all, and then its parts. */
  memoryKb?: number;
  serverKb?: number;
  redisKb?: number;
  /** After a full garbage collection: RSS with Redis, and the server's heap and buffers. */
  restKb?: number;
  heapKb?: number;
  /** Cards laid at a table by then. A log grows with them. */
  cards?: number;

  /** Plays a second. */
  offered?: number;
  achieved?: number;
  /** Percentages of one core. The last is what other programs, or other virtual machines, took of our two. */
  serverLoad?: number;
  generatorLoad?: number;
  othersLoad?: number;
  /** How late the generator was with a play. */
  lagP99Ms?: number;

  endedASecond?: number;
  exportKbASecond?: number;
}
