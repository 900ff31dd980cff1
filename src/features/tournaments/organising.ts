import { Injectable } from '@nestjs/common';
import {
  newId,
  newShortCode,
  Problem,
  sql,
  type TournamentRow,
  type Transaction,
  WorkQueue,
} from '../../infra';
import { Seating } from '../seating';
import { Announcer } from './announcer';
import { Director } from './director';
import type { TournamentDto } from './dto/answers.dto';
import type { NewTournamentDto, TournamentChangesDto } from './dto/requests.dto';
import { assertMayOrganiseFor, assertPrivateIfOfGroup, enterGroup } from './group-rules';
import { cancel, start, step, strikeOffGone } from './lifecycle';
import { TOURNAMENT_LIMITS } from './limits';
import { addToLog, assertLogHasRoom } from './organiser/log';
import { pause, resume } from './organiser/pauses';
import { publicTournament, UNFINISHED, UNTITLED } from './rows';
import { amendSettings, columnsFor, defaultSettings, settingsOf } from './settings';
import { assertNotOver, saveTournament, TournamentStore } from './store';
import { ADVANCE_TOURNAMENT, scheduleFor } from './work';

const DAY_MS = 86_400_000;

async function assertMayOrganise(tx: Transaction, organiserId: string): Promise<void> {
  const { organised, organisedInADay } = TOURNAMENT_LIMITS;
  if ((await tx.tournament.count({ where: { organiserId, ...UNFINISHED } })) >= organised) {
    const detail = `You organise ${organised} unfinished tournaments, which is the limit. Finish or cancel one.`;
    throw Problem.conflict('too_many_tournaments', detail);
  }
  const oldest = await tx.tournament.findFirst({
    where: { organiserId, createdAt: { gt: new Date(Date.now() - DAY_MS) } },
    orderBy: { createdAt: 'desc' },
    skip: organisedInADay - 1,
  });
  if (!oldest) return;
  const detail = `You have made ${organisedInADay} tournaments in 24 hours, which is the limit.`;
  throw Problem.rateLimited(detail, oldest.createdAt.getTime() + DAY_MS - Date.now());
}

async function unusedCode(tx: Transaction): Promise<string> {
  const code = newShortCode();
  return (await tx.tournament.count({ where: { code } })) === 0 ? code : unusedCode(tx);
}

/** Narrowing `admits` would leave players in who could not have entered. */
async function assertAdmitsItsPlayers(tx: Transaction, id: string, admits: readonly string[]): Promise<void> {
  const [kept] = await tx.query<{ kind: string; count: number }>(sql`
    SELECT kind::text, count(*)::int FROM "TournamentEntry" JOIN "User" ON id = "userId"
    WHERE "tournamentId" = ${id} AND kind::text <> ALL(${admits}::text[]) GROUP BY kind ORDER BY kind`);
  if (!kept) return;
  const detail = `admits leaves out ${kept.kind} users, and ${kept.count} of the players are such. Excuse or remove them first.`;
  throw Problem.conflict('players_not_admitted', detail);
}

function assertRunning(row: TournamentRow): void {
  assertNotOver(row);
  if (row.status === 'open')
    throw Problem.conflict('tournament_not_started', 'The tournament has not started.');
}

/** What an organiser does. */
@Injectable()
export class Organising {
  constructor(
    private readonly store: TournamentStore,
    private readonly director: Director,
    private readonly announcer: Announcer,
    private readonly seating: Seating,
    private readonly work: WorkQueue,
  ) {}

  async create(organiserId: string, body: NewTournamentDto): Promise<TournamentDto> {
    const { name, format, groupId, enterAll } = body;
    if (enterAll && !groupId) throw Problem.invalidField('enterAll', 'needs a groupId');
    const settings = columnsFor(amendSettings(format, defaultSettings(format), body));
    const data = { id: newId('trn'), name, format, organiserId, groupId, removedIds: [], ...settings };
    assertPrivateIfOfGroup(data);
    const created = await this.seating.change(async (change) => {
      await change.lockCaller(organiserId);
      await assertMayOrganiseFor(change.tx, organiserId, groupId);
      await assertMayOrganise(change.tx, organiserId);
      let row: TournamentRow | undefined;
      // A code that is taken inserts nothing, and another is drawn.
      while (!row) {
        const attempt = { data: { ...data, code: newShortCode() }, skipDuplicates: true };
        [row] = await change.tx.tournament.createManyAndReturn(attempt);
      }
      await scheduleFor(this.work, change.tx, ADVANCE_TOURNAMENT, row, row.openUntil);
      return enterAll ? enterGroup(change.tx, row) : row;
    });
    this.announcer.soon(created.id);
    return publicTournament(created);
  }

  async edit(idOrCode: string, userId: string, changes: TournamentChangesDto): Promise<TournamentDto> {
    const { id } = await this.store.findAsOrganiser(idOrCode, userId);
    const { row } = await this.director.change(id, async (tx, locked) => {
      assertNotOver(locked);
      if (locked.status === 'running') {
        throw Problem.conflict('tournament_started', 'A tournament cannot be changed once it has started.');
      }
      const settings = columnsFor(amendSettings(locked.format, settingsOf(locked), changes));
      if (changes.admits) await assertAdmitsItsPlayers(tx, id, settings.admits);
      assertPrivateIfOfGroup({ ...locked, ...settings });
      // Anybody could have read the code of a public tournament.
      const turnsPrivate = locked.visibility === 'public' && settings.visibility === 'private';
      const code = turnsPrivate ? await unusedCode(tx) : undefined;
      if (turnsPrivate) await addToLog(tx, id, { action: 'code_changed', by: 'organiser' });
      return {
        row: await saveTournament(tx, id, { name: changes.name, code, ...settings }),
        nextAt: settings.openUntil,
      };
    });
    return publicTournament(row);
  }

  async start(idOrCode: string, userId: string): Promise<TournamentDto> {
    const { id } = await this.store.findAsOrganiser(idOrCode, userId);
    const started = await this.director.advance(id, async (tx, locked) => {
      assertNotOver(locked);
      if (locked.status === 'running') return step(tx, locked);
      const row = await strikeOffGone(tx, locked);
      if (row.playerCount >= 2) return step(tx, (await start(tx, row)).row);
      const detail = `A tournament needs two players, and this one has ${row.playerCount}. To play yourself, join it.`;
      throw Problem.conflict('not_enough_players', detail);
    });
    return publicTournament(started);
  }

  async pause(idOrCode: string, userId: string): Promise<TournamentDto> {
    const { id } = await this.store.findAsOrganiser(idOrCode, userId);
    const { row } = await this.director.change(id, async (tx, locked) => {
      assertRunning(locked);
      return locked.pausedAt ? { row: locked } : { row: await pause(tx, locked), nextAt: new Date() };
    });
    return publicTournament(row);
  }

  async resume(idOrCode: string, userId: string): Promise<TournamentDto> {
    const { id } = await this.store.findAsOrganiser(idOrCode, userId);
    const { row } = await this.director.change(id, async (tx, locked) => {
      // The last step of a tournament may follow at once, and a retry must still succeed.
      if (!locked.pausedAt && locked.resumedAt) return { row: locked };
      assertRunning(locked);
      if (!locked.pausedAt) return { row: locked };
      return {
        row: await resume(tx, locked, locked.pausedAt, 'organiser'),
        paired: true,
        nextAt: new Date(),
      };
    });
    return publicTournament(row);
  }

  async changeCode(idOrCode: string, userId: string): Promise<TournamentDto> {
    const { id } = await this.store.findAsOrganiser(idOrCode, userId);
    const { row } = await this.director.change(id, async (tx) => {
      await assertLogHasRoom(tx, id);
      await addToLog(tx, id, { action: 'code_changed', by: 'organiser' });
      return { row: await saveTournament(tx, id, { code: await unusedCode(tx) }) };
    });
    return publicTournament(row);
  }

  async cancel(idOrCode: string, userId: string): Promise<TournamentDto> {
    const { id } = await this.store.findAsOrganiser(idOrCode, userId);
    const { row } = await this.director.change(id, async (tx, locked) => {
      if (locked.status === 'cancelled') return { row: locked };
      assertNotOver(locked);
      return cancel(tx, locked, 'organiser');
    });
    return publicTournament(row);
  }

  /** Cancels any tournament and takes its name away, unless `authorise` throws, which runs under its lock. */
  async close(
    idOrCode: string,
    authorise: (tx: Transaction, row: TournamentRow) => Promise<void>,
  ): Promise<TournamentDto> {
    const { id } = await this.store.findAny(idOrCode);
    const { row } = await this.director.change(id, async (tx) => {
      const untitled = await saveTournament(tx, id, { name: UNTITLED });
      await authorise(tx, untitled);
      return untitled.endedAt ? { row: untitled } : cancel(tx, untitled, 'moderator');
    });
    return publicTournament(row);
  }
}
