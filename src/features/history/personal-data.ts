import type { Match } from '../../core/wire';
import { allOf, Exported, NestedList, PersonalData } from '../../infra';
import { MatchDto } from '../../live';
import { PlayerHistory } from './player-history';

const kept = "A match is the other players' too. Names are read from User, so none is stored here.";

@PersonalData({
  Match: { export: '`matches`.', kept },
  MatchSeat: { export: '`matches`.', kept },
  Replay: { export: 'None, for its size: the id of each of `matches` fetches its replay.', kept },
  PrunedMatchId: 'impersonal',
  Pruning: 'impersonal',
  ArchiveCounter: 'impersonal',
})
export class HistoryData {
  constructor(private readonly history: PlayerHistory) {}

  @Exported(NestedList(MatchDto, { description: 'Every archived match, private ones too, newest first.' }))
  matches(id: string): AsyncIterable<Match> {
    return allOf((page) => this.history.page(id, page, { id }));
  }
}
