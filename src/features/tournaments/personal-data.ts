import {
  allOf,
  type Eraser,
  ExportedOnce,
  type ExportRequest,
  NestedList,
  PersonalData,
  sql,
  type Transaction,
} from '../../infra';
import { TournamentRecordDto } from './dto/answers.dto';
import { UNTITLED } from './rows';
import { Scoreboards } from './scoreboards';
import { TournamentStore } from './store';
import { reviewTournamentsOf } from './work';

const kept = "The results are the other players' too, and stay under the nameless account.";

@PersonalData({
  Tournament: {
    export: "`tournaments`. `removedIds` is the organiser's own list of who may not enter again.",
    kept,
    userColumns: ['organiserId'],
  },
  TournamentEntry: { export: '`tournaments[].standings`.', kept },
  TournamentLogEntry: { export: 'None: each tournament lists its log.', kept },
  TournamentPairing: { export: 'None: they are in `matches`, and each tournament lists its pairings.', kept },
})
export class TournamentData implements Eraser {
  constructor(
    private readonly store: TournamentStore,
    private readonly scoreboards: Scoreboards,
  ) {}

  @ExportedOnce(
    NestedList(TournamentRecordDto, {
      description: 'Those that you or your bots organised or entered, newest first.',
    }),
  )
  async *tournaments({ userIds }: ExportRequest): AsyncIterable<TournamentRecordDto> {
    for await (const tournament of allOf((page) => this.store.listOf(userIds, page))) {
      const theirs = sql`"userId" = ANY(${userIds})`;
      yield { tournament, standings: await this.scoreboards.standingsWhere(tournament, theirs) };
    }
  }

  /** A tournament's name is the only text that a user has left here. */
  async erase(tx: Transaction, userIds: string[]): Promise<void> {
    await reviewTournamentsOf(tx, userIds);
    const data = { name: UNTITLED, version: { increment: 1 } };
    await tx.tournament.updateMany({ where: { organiserId: { in: userIds } }, data });
  }
}
