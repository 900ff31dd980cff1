import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryPort } from '../../src/embedded';
import { UNCLAIMED } from '../../src/match-store/log/log-store';
import { ClusterNode } from './cluster-node';
import { PostgresStore } from './postgres-store';
import { RedisStore } from './redis-store';
import type { Relay } from './relay';

export const NODE_COUNT = 3;
export const PREFIX = 'chaos';

/** Three server processes, each with its own link to one Redis, and one PostgreSQL. */
export class Cluster {
  readonly nodes: ClusterNode[] = [];
  readonly redis = new RedisStore();
  readonly postgres = new PostgresStore();
  /** Each node's link to Redis. */
  readonly relays: Relay[] = [];
  readonly crashes: string[] = [];
  readonly logDir = mkdtempSync(join(tmpdir(), 'rottesmell-chaos-'));

  async start(preload: string | undefined): Promise<void> {
    await Promise.all([this.redis.start(), this.postgres.start()]);
    const database = await this.postgres.newAddress();
    const nodeFlags = preload ? ['--require', preload] : [];
    for (let index = 0; index < NODE_COUNT; index++) {
      const name = `node ${index}`;
      const relay = await this.redis.newAddress();
      const settings = {
        DATABASE_URL: database.url,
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

  /** The running matches, and the id of the node that runs each. One that no node has started yet is left out. */
  async owners(): Promise<Map<string, string>> {
    const fields = await this.redis.withClient((call) => call<string[]>('HGETALL', `${PREFIX}:owners`));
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
    await Promise.all([this.redis.close(), this.postgres.close()]);
    if (!keepLogs) rmSync(this.logDir, { recursive: true, force: true, maxRetries: 5 });
  }
}
