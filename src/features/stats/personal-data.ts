import {
  allOf,
  type Eraser,
  Exported,
  Nested,
  NestedList,
  PersonalData,
  type Transaction,
} from '../../infra';
import { Leaderboards } from '../ratings';
import { HeadToHeadDto, PlayerStatsDto } from './dto/stats.dto';
import { placeSpeeds } from './percentiles';
import { Stats } from './stats';

const kept = 'Derived from matches, which stay. A void or a rebuild needs the figures of every seat.';

@PersonalData({
  PlayerStats: { export: '`stats`.', kept },
  StatsBlock: { export: 'None: partial sums of what `stats` totals.', kept },
  SeatTally: { export: "None: one match's share of `stats`. It names a seat, and no user.", kept },
  HeadToHead: { export: '`opponents`.', kept },
  PublicHeadToHead: { export: 'None: the public part of `opponents`.', kept },
  PrunedStats: { export: 'None: the share of `stats` that pruned matches make up.', kept },
  PrunedHeadToHead: { export: 'None: the share of `opponents` that pruned matches make up.', kept },
  PrunedLoss: {
    export: 'None: the points that a refund could still give back for a pruned match.',
    kept: 'While a refund can reach it, since a deleted account can still be banned.',
  },
  PlayerSpeed: { export: 'None: the band of the median reaction in `stats`.' },
  SpeedBand: 'impersonal',
})
export class StatsData implements Eraser {
  constructor(
    private readonly figures: Stats,
    private readonly leaderboards: Leaderboards,
  ) {}

  @Exported(Nested(PlayerStatsDto))
  stats(userId: string): Promise<PlayerStatsDto> {
    return this.figures.ofPlayer(userId);
  }

  @Exported(NestedList(HeadToHeadDto, { description: 'Private matches count too. The most played first.' }))
  opponents(id: string): AsyncIterable<HeadToHeadDto> {
    return allOf((page) => this.figures.opponents(id, page, { id }));
  }

  /** Takes the users off the leaderboards and out of the percentiles. A void locks the two in this order too. */
  async erase(tx: Transaction, userIds: string[]): Promise<void> {
    await this.leaderboards.relist(tx, userIds);
    await placeSpeeds(tx, userIds);
  }
}
