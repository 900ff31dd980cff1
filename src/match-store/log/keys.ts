import { Injectable } from '@nestjs/common';
import { Redis } from '../../platform';

/** Where live matches lie in Redis. docs/architecture.md describes each key. */
@Injectable()
export class MatchKeys {
  /** Hash: match id → "<node id> <fencing token>", for every running match. See `ownerSuffix`. */
  readonly owners: string;
  /** Hash: node id → "<lease expiry> <matches> <newest format that it reads>". */
  readonly nodes: string;
  /** Hash: the times of the `last` renewal of any lease, of the latest one `lost`, and of the last start `alone`. */
  readonly heartbeats: string;
  /** Sorted set: ended matches, by when an archiver may next take them. */
  readonly unarchived: string;

  constructor(private readonly redis: Redis) {
    this.owners = redis.key('owners');
    this.nodes = redis.key('nodes');
    this.heartbeats = redis.key('pulse');
    this.unarchived = redis.key('unarchived');
  }

  log(matchId: string): string {
    return this.redis.key(`match:{${matchId}}:log`);
  }

  inbox(nodeId: string): string {
    return this.redis.key(`node:${nodeId}`);
  }
}

/**
 * What follows the token in a match's entry in `owners`. Release 0.1.0 claims matches whatever their format,
 * but fails on an entry with a third word, so a match in a newer format gets one.
 */
export function ownerSuffix(formatVersion: number): string {
  return formatVersion > 1 ? ` ${formatVersion}` : '';
}
