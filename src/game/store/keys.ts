import { Injectable } from '@nestjs/common';
import { Redis } from '../../platform/redis/redis';

/** Where live matches lie in Redis. docs/architecture.md describes each key. */
@Injectable()
export class GameKeys {
  /** Hash: match id → "<node id> <fencing token>", for every running match. */
  readonly owners: string;
  /** Hash: node id → "<lease expiry> <matches>". */
  readonly nodes: string;
  /** Hash: the times of the `last` renewal of any lease, of the latest one `lost`, and of the last start `alone`. */
  readonly pulse: string;
  /** Sorted set: ended matches, by when an archiver may next take them. */
  readonly unarchived: string;

  constructor(private readonly redis: Redis) {
    this.owners = redis.key('owners');
    this.nodes = redis.key('nodes');
    this.pulse = redis.key('pulse');
    this.unarchived = redis.key('unarchived');
  }

  log(matchId: string): string {
    return this.redis.key(`match:{${matchId}}:log`);
  }

  inbox(nodeId: string): string {
    return this.redis.key(`node:${nodeId}`);
  }
}

/** Lua that sets `now` to Redis's own time in milliseconds: no two machines' clocks are compared. */
export const LUA_NOW = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)`;
