import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { WebhookEvent } from '../../../core/wire';
import {
  beginPiece,
  Database,
  Every,
  type Facts,
  OnFact,
  OnFacts,
  OnWork,
  Redis,
  sql,
  type Sql,
  type Transaction,
  tryJobLock,
  WorkQueue,
} from '../../../infra';
import { membersOf } from '../../tournaments';
import { type Addressee, planSending } from './work';

/** How long before its start a tournament's players are reminded, and how often a node looks. */
const REMINDER = { aheadMs: 300_000, everyMs: 5_000 };

/** The work that writes a tournament's deliveries. Its subject is what has happened, and the tournament's id. */
const TELL_MEMBERS = "tell a tournament's webhooks";
const MEMBERS_AT_ONCE = 50;

/**
 * Writes one delivery for each webhook that wants an event. `concerned` selects the users whom the event is about,
 * as `userId`, with its time, as `at`. It is one statement, as it runs for every match and most have no webhook.
 * The server's own webhooks want it whoever is concerned. A delivery's id follows from the webhook, the
 * event and its `occasion`, so a second call writes only those that are missing. Gives the webhooks that it wrote for.
 */
function enqueue(
  tx: Transaction,
  type: WebhookEvent,
  subjectId: string,
  concerned: Sql,
  occasion = subjectId,
): Promise<Addressee[]> {
  const now = new Date();
  // The lock makes a webhook that is being deleted drop out, where the foreign key would fail the whole batch.
  return tx.query<Addressee>(sql`
    WITH concerned AS (${concerned}), listeners AS (
      SELECT who.id, who."isOwner", false AS "serverWide", concerned.at
      FROM concerned JOIN "User" u ON u.id = concerned."userId",
        LATERAL (VALUES (u.id, false), (u."ownerId", true)) who(id, "isOwner")
      UNION SELECT "userId", false, true, (SELECT max(at) FROM concerned) FROM "Webhook" WHERE "serverWide"
    ), wanted AS (
      SELECT w.id, w."userId", w.slow, w."serverWide", l.at FROM listeners l 
        JOIN "Webhook" w ON w."userId" = l.id AND w."serverWide" = l."serverWide" JOIN "User" u ON u.id = l.id
      WHERE ${type} = ANY(w.events) AND (w."includeBots" OR NOT l."isOwner") AND w."disabledAt" IS NULL
        AND w."createdAt" <= l.at AND (u."bannedUntil" IS NULL OR u."bannedUntil" <= ${now})
      FOR KEY SHARE OF w
    ), written AS (
      INSERT INTO "WebhookDelivery" (id, "webhookId", type, "subjectId", "occurredAt", "createdAt", "nextAttemptAt")
      SELECT 'msg_' || left(encode(sha256(convert_to(id || ${type + occasion}, 'UTF8')), 'hex'), 30), id, ${type}, ${subjectId}, at, ${now}, at
      FROM (SELECT DISTINCT id, at FROM wanted) once ON CONFLICT DO NOTHING RETURNING "webhookId"
    )
    SELECT id, "userId", slow, "serverWide" FROM wanted WHERE id IN (SELECT "webhookId" FROM written)`);
}

/** Turns facts into deliveries, each of which is written exactly once. */
@Injectable()
export class Outbox implements OnModuleDestroy {
  private stopping = false;

  constructor(
    private readonly work: WorkQueue,
    private readonly database: Database,
    private readonly redis: Redis,
  ) {}

  onModuleDestroy(): void {
    this.stopping = true;
  }

  @OnFact('invitation.sent', 'webhooks-invitations')
  async onInvitationSent({ invitationId }: Facts['invitation.sent'], tx: Transaction): Promise<void> {
    const invited = sql`
      SELECT "toId" AS "userId", "createdAt" AS at FROM "Invitation" WHERE id = ${invitationId} AND status = 'pending'`;
    await planSending(this.work, tx, await enqueue(tx, 'invitation.received', invitationId, invited));
  }

  @OnFacts('match.seated', 'webhooks-seated-matches')
  onMatchesSeated(facts: readonly Facts['match.seated'][], tx: Transaction): Promise<void> {
    return this.tellPlayers(tx, 'match.found', facts, sql`m."createdAt"`);
  }

  @Every(REMINDER.everyMs)
  async remindOnOneNode(): Promise<void> {
    if (await tryJobLock(this.redis, 'remind-of-tournaments', REMINDER.everyMs - 200)) await this.remind();
  }

  /** It looks again until the start, so whoever enters late is reminded too. So is everybody, if the start moves. */
  async remind(): Promise<void> {
    const now = new Date();
    const soon = await this.database.query<{ id: string; organiserId: string }>(sql`
      SELECT id, "organiserId" FROM "Tournament" WHERE visibility IN ('public', 'private') AND status = 'open'
        AND "startsAt" BETWEEN ${now} AND ${new Date(now.getTime() + REMINDER.aheadMs)}`);
    const reminders = soon.map(({ id, organiserId }) => ({ subject: `starting ${id}`, owner: organiserId }));
    await this.work.addAll(this.database, TELL_MEMBERS, reminders);
  }

  @OnFacts('match.archived', 'webhooks-matches')
  onMatchesArchived(facts: readonly Facts['match.archived'][], tx: Transaction): Promise<void> {
    return this.tellPlayers(tx, 'match.ended', facts, sql`m."endedAt"`);
  }

  @OnFact('case.opened', 'webhooks-cases')
  async onCaseOpened({ caseId }: Facts['case.opened'], tx: Transaction): Promise<void> {
    // It concerns no user: whom it is about must not hear of it.
    const nobody = sql`SELECT NULL::text AS "userId", "createdAt" AS at FROM "Case" WHERE id = ${caseId}`;
    await planSending(this.work, tx, await enqueue(tx, 'case.opened', caseId, nobody));
  }

  @OnFact('tournament.changed', 'webhooks-tournaments')
  async onTournamentChanged(
    { tournamentId, change }: Facts['tournament.changed'],
    tx: Transaction,
  ): Promise<void> {
    const tournament = await tx.tournament.findUnique({
      where: { id: tournamentId },
      select: { organiserId: true },
    });
    await this.work.add(tx, TELL_MEMBERS, `${change} ${tournamentId}`, { owner: tournament?.organiserId });
  }

  /** A tournament can have 20,000 webhooks. As work, writing their deliveries holds up no other tournament's. */
  @OnWork(TELL_MEMBERS, { share: { runs: 1 } })
  async tellMembers(subject: string): Promise<Date | void> {
    const [change, id] = subject.split(' ') as [Facts['tournament.changed']['change'] | 'starting', string];
    const tournament = await this.database.tournament.findUnique({ where: { id } });
    if (!tournament) return;
    const { status, startsAt, startedAt, endedAt, organiserId } = tournament;
    const now = new Date();
    const isSoon = status === 'open' && startsAt && startsAt.getTime() <= now.getTime() + REMINDER.aheadMs;
    const at = { starting: isSoon && now, started: startedAt, ended: endedAt, cancelled: endedAt }[change];
    if (!at) return;
    const occasion = change === 'starting' ? id + startsAt?.toISOString() : id;
    const { ids } = await this.database.queryOne<{ ids: string }>(sql`
      SELECT string_agg("userId", ',') AS ids FROM (${membersOf(id)}) members`);
    for (const userIds = ids.split(','); userIds.length > 0;) {
      // Another node begins again, and writes only the deliveries that are missing.
      if (this.stopping) return now;
      const some = sql`SELECT unnest(${userIds.splice(0, MEMBERS_AT_ONCE)}::text[]) AS "userId", ${at}::timestamptz AS at`;
      const rest = beginPiece();
      await this.database.transaction(async (tx) => {
        const webhooks = await enqueue(tx, `tournament.${change}`, id, some, occasion);
        // They share one turn, which is not the one of the organiser's own webhooks.
        await planSending(this.work, tx, webhooks, `tournaments of ${organiserId}`);
      });
      if (userIds.length > 0) await rest();
    }
  }

  /** `at` is a column of the Match row `m`. The statements of the whole batch travel together. */
  private async tellPlayers(
    tx: Transaction,
    type: WebhookEvent,
    facts: readonly { matchId: string }[],
    at: Sql,
  ): Promise<void> {
    const players = (matchId: string): Sql =>
      sql`SELECT "userId", ${at} AS at FROM "MatchSeat" JOIN "Match" m ON id = "matchId" WHERE id = ${matchId}`;
    const webhooks = await Promise.all(
      facts.map(({ matchId }) => enqueue(tx, type, matchId, players(matchId))),
    );
    await planSending(this.work, tx, webhooks.flat());
  }
}
