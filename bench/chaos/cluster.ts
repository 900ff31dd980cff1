import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { createClient } from 'redis';
import { type EmbeddedServer, makeTempDataDir, startPostgres, startRedis, tryPort } from '../../src/embedded';
import { UNCLAIMED } from '../../src/match-store/log/log-store';
import { ClusterNode } from './cluster-node';
import { Relay } from './relay';

export const NODE_COUNT = 3;
export const PREFIX = 'chaos';

export type StoreName = 'redis' | 'postgres';
export type RedisCall = <Reply>(...args: string[]) => Promise<Reply>;

/** Three server processes, each with its own link to one Redis, and one PostgreSQL. */
export class Cluster {
  readonly nodes: ClusterNode[] = [];
  readonly relays: Relay[] = [];
  readonly crashes: string[] = [];
  readonly logDir = mkdtempSync(join(tmpdir(), 'rottesmell-chaos-'));
  private readonly dataDir = makeTempDataDir();
  private readonly stores: Partial<Record<StoreName, EmbeddedServer>> = {};

  async start(preload: string | undefined): Promise<void> {
    await Promise.all([this.startStore('redis'), this.startStore('postgres')]);
    const nodeFlags = preload ? ['--require', preload] : [];
    for (let index = 0; index < NODE_COUNT; index++) {
      const name = `node ${index}`;
      const relay = await Relay.to(this.urlOf('redis'));
      const settings = {
        DATABASE_URL: this.urlOf('postgres'),
        REDIS_URL: relay.url,
        REDIS_PREFIX: PREFIX,
        HOST: '127.0.0.1',
        LOG_FORMAT: 'json',
      };
      const logFile = join(this.logDir, `node-${index}.log`);
      const onCrash = (what: string): void => void this.crashes.push(what);
      this.relays.push(relay);
      this.nodes.push(
        new ClusterNode({ name, port: await tryPort(), settings, logFile, nodeFlags, onCrash }),
      );
    }
    await Promise.all(this.nodes.map((node) => node.start()));
  }

  /**
   * Neither store loses what it has acknowledged when its process is killed: PostgreSQL syncs each commit,
   * and a Redis that never syncs never puts off a write.
   */
  async startStore(name: StoreName): Promise<void> {
    const options = { dataDir: this.dataDir, port: this.stores[name]?.port, onProgress: console.error };
    this.stores[name] = await (name === 'redis'
      ? startRedis({ ...options, throwaway: true })
      : startPostgres(options));
  }

  async stopStore(name: StoreName, how: 'stop' | 'kill'): Promise<void> {
    await this.stores[name]?.[how]();
  }

  async withRedis<Result>(work: (call: RedisCall) => Promise<Result>): Promise<Result> {
    const client = createClient({ url: this.urlOf('redis'), RESP: 2 }).on('error', () => undefined);
    await client.connect();
    return work((...args) => client.sendCommand(args)).finally(() => client.destroy());
  }

  async query<Row extends object>(sql: string): Promise<Row[]> {
    const client = new Client({ connectionString: this.urlOf('postgres') });
    await client.connect();
    return (await client.query<Row>(sql).finally(() => client.end())).rows;
  }

  /** The running matches, and the id of the node that runs each. One that no node has started yet is left out. */
  async owners(): Promise<Map<string, string>> {
    const fields = await this.withRedis((call) => call<string[]>('HGETALL', `${PREFIX}:owners`));
    const owners = new Map<string, string>();
    for (let index = 0; index < fields.length; index += 2) {
      const [nodeId = '', token] = fields[index + 1]?.split(' ') ?? [];
      if (token !== UNCLAIMED) owners.set(fields[index] ?? '', nodeId);
    }
    return owners;
  }

  /** The id under which a process holds its lease just now. */
  idOf(node: ClusterNode): string {
    return (
      readFileSync(node.options.logFile, 'utf8')
        .match(/(?<="nodeId":")[^"]+/g)
        ?.at(-1) ?? ''
    );
  }

  loggedErrors(): string[] {
    return this.nodes.flatMap(({ options }) =>
      readFileSync(options.logFile, 'utf8')
        .split('\n')
        .filter((line) => /"level":(?:"error"|50)/.test(line)),
    );
  }

  async stop(keepLogs: boolean): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.stop('SIGKILL')));
    await Promise.all([this.stopStore('redis', 'kill'), this.stopStore('postgres', 'stop')]);
    const tidy = { recursive: true, force: true, maxRetries: 5 };
    rmSync(this.dataDir, tidy);
    if (!keepLogs) rmSync(this.logDir, tidy);
  }

  private urlOf(name: StoreName): string {
    return this.stores[name]?.url ?? '';
  }
}
