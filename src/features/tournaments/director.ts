import { Injectable } from '@nestjs/common';
import {
  BackgroundJobs,
  Database,
  type Facts,
  OnFacts,
  OnWork,
  Semaphore,
  sql,
  type TournamentRow,
  type Transaction,
  Turns,
  update,
  WorkQueue,
} from '../../infra';
import { MatchArchive } from '../../live';
import { Announcer } from './announcer';
import type { Contest, Draw } from './formats/contest';
import { drawSwissRound } from './formats/swiss-draw';
import { verdictOn } from './formats/verdicts';
import { step, type StepResult } from './lifecycle';
import { ENTRIES_WITH_PLAYERS, isDisqualified } from './rows';
import { idsInvolving, lockTournament } from './store';
import { matchOnThisThread, SMALL_FIELD, withSwissDrawThread } from './swiss-draw-thread';
import {
  ADVANCE_TOURNAMENT,
  ONE_BY_ORGANISER,
  type Organised,
  OPEN_MATCHES,
  REVIEW_USER,
  scheduleFor,
} from './work';

/** A step reads the whole field, so results and entries that come within this time share one. */
const GATHER_MS = 200;

/** A match, with its tournament. */
type PlayedMatch = Organised & Pick<TournamentRow, 'pausedAt' | 'resumedAt'> & { matchId: string };

type Change = (tx: Transaction, locked: TournamentRow) => Promise<StepResult>;

/** Moves tournaments on. It keeps nothing in memory, so any node may take any tournament's next step. */
@Injectable()
export class Director {
  private readonly threads = new Semaphore(2, 1_000, 'pairing Swiss rounds');
  /** An organiser's draws take one thread, and leave the other to everybody else. */
  private readonly organisers = new Turns(1, 'pairing Swiss rounds');
  private readonly drawing = new Map<string, Promise<TournamentRow>>();

  constructor(
    private readonly database: Database,
    private readonly archive: MatchArchive,
    private readonly announcer: Announcer,
    private readonly work: WorkQueue,
    private readonly jobs: BackgroundJobs,
  ) {}

  /** Notes the results on their pairings. A tournament's next step scores all such results together. */
  @OnFacts('match.archived', 'tournaments')
  async noteResults(facts: readonly Facts['match.archived'][], tx: Transaction): Promise<void> {
    const played = await tx.query<PlayedMatch>(sql`
      SELECT "matchId", id, "organiserId", "pausedAt", "resumedAt"
      FROM "TournamentPairing" JOIN "Tournament" ON id = "tournamentId"
      WHERE "matchId" = ANY(${facts.map(({ matchId }) => matchId)}::text[])`);
    for (const one of played) await this.noteResult(tx, one);
    const dueAt = new Date(Date.now() + GATHER_MS);
    const steps = played.map(({ id, organiserId }) => ({ subject: id, owner: organiserId, dueAt }));
    await this.work.addAll(tx, ADVANCE_TOURNAMENT, steps);
  }

  @OnWork(REVIEW_USER)
  async review(userId: string): Promise<void> {
    const tournaments = await this.database.query<Organised>(sql`
      SELECT id, "organiserId" FROM "Tournament"
      WHERE status IN ('open', 'running') AND id IN (${idsInvolving([userId])})
      UNION SELECT tournament.id, "organiserId" FROM ${ENTRIES_WITH_PLAYERS}
      WHERE player.id = ${userId} AND status = 'ended' AND NOT frozen AND entry.disqualified <> (${isDisqualified()})`);
    for (const tournament of tournaments) await this.stepSoon(this.database, tournament);
  }

  @OnWork(ADVANCE_TOURNAMENT, ONE_BY_ORGANISER)
  async takeDueStep(id: string): Promise<void> {
    const { row, toDraw } = await this.change(id, step);
    // Other tournaments do not wait for a draw. If this node dies, the next step begins it again.
    if (toDraw) this.jobs.run('draw a Swiss round', this.draw(row, toDraw));
  }

  stepSoon(tx: Transaction, tournament: Organised): Promise<void> {
    return scheduleFor(this.work, tx, ADVANCE_TOURNAMENT, tournament, new Date(Date.now() + GATHER_MS));
  }

  /** Runs `work` on a tournament under its lock, schedules what must follow, and announces the result. */
  async change(id: string, work: Change): Promise<StepResult> {
    const [before, done] = await this.database.transaction(async (tx) => {
      const locked = await lockTournament(tx, id);
      const done = await work(tx, locked);
      if (done.nextAt) await scheduleFor(this.work, tx, ADVANCE_TOURNAMENT, locked, done.nextAt);
      if (done.paired) await scheduleFor(this.work, tx, OPEN_MATCHES, locked);
      return [locked, done] as const;
    });
    this.announcer.compare(before, done.row);
    return done;
  }

  /** Like `change`, and then makes the Swiss draw if one is due. */
  async advance(id: string, work: Change = step): Promise<TournamentRow> {
    const { row, toDraw } = await this.change(id, work);
    return toDraw ? this.draw(row, toDraw) : row;
  }

  private async noteResult(tx: Transaction, { matchId, pausedAt, resumedAt }: PlayedMatch): Promise<void> {
    const match = (await this.archive.find(matchId))?.match;
    // Nobody forfeits because of a pause: a match that was waiting for its players then is opened again.
    const wasInterrupted =
      match?.result?.reason === 'not_ready' &&
      (pausedAt || (resumedAt && resumedAt > new Date(match.createdAt)));
    const verdict = match && !wasInterrupted ? verdictOn(match) : null;
    const data = { status: 'played' as const, endedAt: match?.endedAt ?? new Date(), ...verdict };
    await tx.query(
      sql`${update('TournamentPairing', data)} WHERE "matchId" = ${matchId} AND status = 'playing'`,
    );
  }

  /** The draw is made outside the lock. A player who withdraws meanwhile forfeits that round. */
  private draw({ id, organiserId }: Organised, contest: Contest): Promise<TournamentRow> {
    const apply = async (draw: Draw): Promise<TournamentRow> =>
      (await this.change(id, (tx, locked) => step(tx, locked, draw))).row;
    const onThread = (): Promise<Draw> => withSwissDrawThread((match) => drawSwissRound(contest, match));
    const make = (): Promise<TournamentRow> =>
      contest.entrants.size <= SMALL_FIELD
        ? drawSwissRound(contest, matchOnThisThread).then(apply)
        : this.organisers.run(organiserId, () => this.threads.run(onThread).then(apply));
    const drawn = this.drawing.get(id) ?? make().finally(() => this.drawing.delete(id));
    this.drawing.set(id, drawn);
    return drawn;
  }
}
