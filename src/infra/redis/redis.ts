import { EventEmitter } from 'node:events';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Logger } from '../ops/logger';
import { Metrics } from '../ops/metrics';
import { Config, SettingError } from '../settings/settings';
import { BackgroundJobs } from '../work/background-jobs';
import { checkPersistence, checkReplicas } from './durability';
import { firstSuccess, isRefusal, reasonOf, RedisFailure } from './failure';
import { Memory } from './memory';
import { Partitions } from './partitions';
import { checkPermissions } from './permissions';
import { TooFewReplicas } from './replicated-writes';
import { type NamedScript, type Script, script } from './script';
import type { Listener } from './subscriber';
import { Topology } from './topology';

const ONE_COMMAND = script('return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))');

/** It writes nothing, but its flags say that it may, so a server that takes no writes refuses it. */
const WRITE_PROBE = script('return 1');

/** A node that has had no write confirmed for this long is unready. Leases are renewed several times as often. */
const LACKS_REPLICAS_MS = 2_000;

/** How soon a node hears from the sentinels or the cluster that a primary has been replaced. */
const LOCATE_EVERY_MS = 250;

/** The deployment's Redis. Every failure is thrown as the problem `unavailable`. */
@Injectable()
export class Redis implements OnModuleInit, OnApplicationShutdown {
  /** `down`: the connection to the only primary has been lost. Features get this as the signal `redis.lost`. */
  readonly status = new EventEmitter<{ down: [] }>();
  readonly partitions: Partitions;
  private readonly topology: Topology;
  private readonly memory: Memory;
  private opening: Promise<void> | undefined;
  private unconfirmed: { failure: TooFewReplicas; at: number } | undefined;
  private confirmedAt = -Infinity;

  constructor(
    private readonly config: Config,
    private readonly logger: Logger,
    private readonly jobs: BackgroundJobs,
    metrics: Metrics,
  ) {
    this.partitions = new Partitions(config.redisPrefix, config.redisCluster);
    this.topology = new Topology(config, this.partitions, logger, () => this.status.emit('down'));
    this.memory = new Memory(this.topology, logger);
    const help = "The used share of Redis's maxmemory, or of its machine's memory if it has no limit.";
    metrics.gauge('redis_memory_ratio', help, () => this.memory.usedShare);
    metrics.gauge(
      'redis_memory_bytes',
      "The memory that Redis's primaries use.",
      () => this.memory.usedBytes,
    );
  }

  /** Whether Redis has too little memory left for new matches. It is read twice a second, in the background. */
  get nearlyFull(): boolean {
    return this.memory.nearlyFull;
  }

  /** Whether a `replicated` script waits for replicas. */
  get waitsForReplicas(): boolean {
    return this.config.redisReplicas > 0;
  }

  async onModuleInit(): Promise<void> {
    await this.open();
    this.jobs.every(500, "read Redis's memory", () => this.memory.refresh());
    // Check more often in a cluster: a node that has lost its subscriptions there keeps its matches, so nothing else
    // would reveal the loss.
    const everyMs = this.partitions.tagged ? 500 : 2_000;
    this.jobs.every(everyMs, 'ping Redis', () => this.topology.checkSubscriptions());
    const { locator } = this.topology;
    if (locator) this.jobs.every(LOCATE_EVERY_MS, "find Redis's primaries", () => locator.poll());
  }

  open(): Promise<void> {
    return (this.opening ??= this.connect().catch((error: NodeJS.ErrnoException) => {
      this.onApplicationShutdown();
      throw new SettingError(`REDIS_URL: cannot use that Redis (${reasonOf(error)}).`);
    }));
  }

  onApplicationShutdown(): void {
    this.topology.close();
  }

  /** The name of a key in this deployment that no script touches together with another. */
  key(name: string): string {
    return `${this.config.redisPrefix}:${name}`;
  }

  /** Sends one command on one key. A write goes through even at `maxmemory`, where only a script may write. */
  call<Reply = unknown>(command: string, key: string, ...rest: string[]): Promise<Reply> {
    return this.topology.send<Reply>(key, [command, key, ...rest]).catch((error: unknown) => {
      if (!isRefusal(error, 'OOM')) throw error;
      return this.run<Reply>(ONE_COMMAND, [key], [command, ...rest]);
    });
  }

  /** All the keys must lie in one partition. */
  async run<Reply = unknown>(
    script: Script,
    keys: readonly string[],
    args: readonly string[],
  ): Promise<Reply> {
    const [key = ''] = keys;
    const rest = [String(keys.length), ...keys, ...args];
    try {
      return await this.sendScript<Reply>(script, key, ['EVALSHA', script.sha, ...rest]);
    } catch (error) {
      if (!isRefusal(error, 'NOSCRIPT')) throw error;
      return this.sendScript<Reply>(script, key, ['EVAL', script.source, ...rest]);
    }
  }

  async evaluate<Key extends string, Args, Reply>(
    script: NamedScript<Key, Args, Reply>,
    keys: Readonly<Record<NoInfer<Key>, string>>,
    args: NoInfer<Args>,
  ): Promise<Reply> {
    const names = script.keys.map((key) => keys[key]);
    return JSON.parse(await this.run<string>(script, names, [JSON.stringify(args)])) as Reply;
  }

  /** Gives the number of nodes that listen on the channel. Each partition has a channel of every name. */
  publish(channel: string, message: string | Buffer, partition?: number): Promise<number> {
    return this.topology.publish(this.channel(channel, partition), message);
  }

  /** Messages sent while the connection is down are lost. */
  async subscribe(channel: string, listener: Listener, partition?: number): Promise<void> {
    // Nest starts a module's providers side by side, so the connection may not have signed in yet.
    await this.open();
    await this.topology.subscribe(this.channel(channel, partition), (message) => {
      try {
        listener(message);
      } catch (error) {
        this.logger.error('A message from another node was dropped', error, { channel });
      }
    });
  }

  unsubscribe(channel: string): void {
    void this.open().then(() => this.topology.unsubscribe(this.channel(channel)));
  }

  /**
   * Throws `unavailable` unless Redis would store a match's step now, and pass on other nodes' messages.
   * One primary of a cluster is enough: taking every node out of service would stop the matches on the others too.
   */
  async assertAvailable(): Promise<void> {
    await firstSuccess(
      this.topology.shards().map((one) => one.send(['EVAL', WRITE_PROBE.source, '1', one.key])),
    );
    if (!this.topology.subscribed) throw new RedisFailure('no subscriptions', null);
    const { unconfirmed, confirmedAt } = this;
    if (unconfirmed && unconfirmed.at > confirmedAt + LACKS_REPLICAS_MS) throw unconfirmed.failure;
  }

  private channel(name: string, partition = this.partitions.indexOf(name)): string {
    return this.partitions.name(partition, name);
  }

  private sendScript<Reply>({ replicated }: Script, key: string, args: string[]): Promise<Reply> {
    if (!replicated || !this.waitsForReplicas) return this.topology.send(key, args);
    return this.topology.send<Reply>(key, args, true).then(
      (reply) => {
        this.confirmedAt = performance.now();
        return reply;
      },
      (failure: unknown) => {
        if (failure instanceof TooFewReplicas) this.noteUnconfirmed(failure);
        throw failure;
      },
    );
  }

  private noteUnconfirmed(failure: TooFewReplicas): void {
    const at = performance.now();
    const isNew = at > (this.unconfirmed?.at ?? -Infinity) + LACKS_REPLICAS_MS;
    if (isNew) this.logger.warn('Redis has too few replicas, so matches wait', { reason: failure.reason });
    this.unconfirmed = { failure, at };
  }

  private async connect(): Promise<void> {
    await this.topology.open();
    const shards = this.topology.shards();
    if (shards[0]) await checkPermissions(shards[0], this.config, this.logger);
    if (this.waitsForReplicas) await checkReplicas(shards, this.config.redisReplicas);
    await Promise.all([checkPersistence(shards, this.logger), this.memory.refresh()]);
  }
}
