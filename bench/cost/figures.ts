/** What one measurement gives. */
export interface Figures {
  /** CPU a play, user and system: in all, and then its parts. */
  cpuUs?: number;
  serverUs?: number;
  redisUs?: number;
  postgresUs?: number;
  /** The share of `serverUs` that the full garbage collection at the end took. */
  closingUs?: number;
  /** From sending a play until its last reader has the card. */
  p50Ms?: number;
  p99Ms?: number;
  /** WebSocket bytes a play, both ways, pings included. */
  bytes?: number;

  /** CPU a whole match: in all, and then its parts. */
  matchMs?: number;
  matchServerMs?: number;
  matchRedisMs?: number;
  matchPostgresMs?: number;
  matchCards?: number;
  /** What a match and its four new users add to the database, and to its write-ahead log. */
  storedKb?: number;
  walKb?: number;

  /** A node's RSS after the warm-up and a full garbage collection. */
  idleMb?: number;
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
