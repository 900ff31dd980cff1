import { Injectable } from '@nestjs/common';
import { Database, SingleFlight, sql, TimeSlices } from '../../../infra';
import type { TournamentDto } from '../dto/answers.dto';
import { Scoreboards } from '../scoreboards';
import { drawBracket, firstDrawnRound, type Layout } from './bracket-chart';
import { type Delimiter, standingsCsv } from './csv';
import { CHARTED_STANDINGS, drawStandings } from './standings-chart';

/** Other requests get a turn after this many rows. */
const CSV_ROWS_AT_ONCE = 100;

/** A tournament as a spreadsheet or a picture. Those who ask for the same one at once share it. */
@Injectable()
export class TournamentDocuments {
  private readonly making = new SingleFlight<Buffer>();
  private readonly slices = new TimeSlices();

  constructor(
    private readonly database: Database,
    private readonly scoreboards: Scoreboards,
  ) {}

  csv(tournament: TournamentDto, delimiter: Delimiter): Promise<Buffer> {
    return this.shared(tournament, delimiter, async () => {
      const standings = await this.scoreboards.standingsWhere(tournament, sql`true`);
      let csv = standingsCsv([], delimiter);
      for (let start = 0; start < standings.length; start += CSV_ROWS_AT_ONCE) {
        await this.slices.turn();
        csv += standingsCsv(standings.slice(start, start + CSV_ROWS_AT_ONCE), delimiter, { header: false });
      }
      return csv;
    });
  }

  /** A knockout shows its standings until it has reached the rounds that fit in a bracket. */
  chart(tournament: TournamentDto, layout: Layout = 'list'): Promise<Buffer> {
    const { format, round } = tournament;
    const hasBracket = format === 'knockout' && round > 0 && round >= firstDrawnRound(tournament);
    return this.shared(tournament, layout, () =>
      hasBracket ? this.bracket(tournament, layout) : this.standings(tournament),
    );
  }

  private async shared(
    { id, version }: TournamentDto,
    kind: string,
    make: () => Promise<string>,
  ): Promise<Buffer> {
    const key = `${id} ${version} ${kind}`;
    const document = await this.making.run(key, undefined, async () => Buffer.from(await make()));
    // Or it would be written to all its readers in one turn of the event loop.
    await this.slices.turn();
    return document;
  }

  private async bracket(tournament: TournamentDto, layout: Layout): Promise<string> {
    const pairings = await this.scoreboards.pairingsFrom(tournament.id, firstDrawnRound(tournament));
    const userIds = pairings.flatMap(({ users }) => users.map(({ id }) => id));
    const standings = await this.scoreboards.standingsWhere(
      tournament,
      sql`"userId" = ANY(${userIds}::text[])`,
    );
    return drawBracket(tournament, standings, pairings, layout);
  }

  private async standings(tournament: TournamentDto): Promise<string> {
    const { items } = await this.scoreboards.standings(tournament, { limit: CHARTED_STANDINGS });
    const userIds = items.map(({ user }) => user.id);
    const forfeits = await this.database.query<{ id: string; count: number }>(sql`
      SELECT id, count(*)::int FROM "TournamentPairing", unnest("absentIds") AS id
      WHERE "tournamentId" = ${tournament.id} AND status = 'done' AND id = ANY(${userIds}::text[]) GROUP BY id`);
    return drawStandings(tournament, items, new Map(forfeits.map(({ id, count }) => [id, count])));
  }
}
