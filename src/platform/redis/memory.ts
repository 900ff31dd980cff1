import type { Logger } from '../logger';
import { Problem } from '../problem';
import { type Connection, isRefusal } from './connection';
import { script } from './script';

/** The share of `maxmemory` past which no match starts. The rest is for the logs of running matches to grow into. */
const NEARLY_FULL = 0.9;

const REFUSED_WHEN_FULL = script('return 1', 'writeUnlessFull');

/** The refusal of anything that would lead to a new match. Its wait varies, so that clients return one by one. */
export function redisFull(): Problem {
  const detail = 'Redis is nearly out of memory, so no new match can start. Running matches go on.';
  return Problem.unavailable(detail, 2_000 + Math.round(Math.random() * 2_000));
}

/** How full Redis is. It reads INFO, since managed hosts often forbid CONFIG. */
export class Memory {
  nearlyFull = false;
  /** The used share of `maxmemory`. NaN if Redis has no limit, or does not tell it. */
  usedShare = NaN;
  private mayReadInfo = true;
  private policy: string | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly logger: Logger,
  ) {}

  async refresh(): Promise<void> {
    const info = await this.readInfo();
    const field = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
    // Redis leaves its buffers for replicas and the append-only file out of the count.
    const used = Number(field('used_memory')) - Number(field('mem_not_counted_for_evict') ?? 0);
    this.usedShare = used / (Number(field('maxmemory')) || NaN);
    this.checkPolicy(field('maxmemory_policy'));

    const nearlyFull = Number.isNaN(this.usedShare)
      ? await this.refusesWrites()
      : this.usedShare >= NEARLY_FULL;
    if (nearlyFull === this.nearlyFull) return;
    this.nearlyFull = nearlyFull;
    if (nearlyFull) this.logger.warn('Redis is nearly out of memory, so no new match starts');
    else this.logger.info('Redis has room for new matches again');
  }

  /** Empty if an ACL forbids INFO, or the server does not have it. */
  private async readInfo(): Promise<string> {
    try {
      return this.mayReadInfo ? await this.connection.send<string>(['INFO', 'memory']) : '';
    } catch (error) {
      if (!isRefusal(error, 'NOPERM') && !isRefusal(error, 'ERR')) throw error;
      this.mayReadInfo = false;
      return '';
    }
  }

  /** The only sign of a full Redis that does not tell its limit. */
  private async refusesWrites(): Promise<boolean> {
    try {
      await this.connection.send(['EVAL', REFUSED_WHEN_FULL.source, '0']);
      return false;
    } catch (error) {
      if (isRefusal(error, 'OOM')) return true;
      throw error;
    }
  }

  private checkPolicy(policy: string | undefined): void {
    if (policy === this.policy) return;
    this.policy = policy;
    if (!policy || policy === 'noeviction') return;
    const atRisk = policy.startsWith('volatile-')
      ? 'leases and revoked tokens'
      : 'the logs of running matches';
    this.logger.warn(
      `Redis's maxmemory-policy is ${policy}, which can evict ${atRisk}. Set it to noeviction.`,
    );
  }
}
