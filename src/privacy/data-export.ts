import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ApiKeys, BotAccounts, MAX_BOTS, MAX_KEYS, MAX_SIGN_INS, Recovery, SignIns } from '../accounts';
import { Downloads, PlayerHistory } from '../history';
import { LobbyData } from '../lobby';
import { ModerationRecords } from '../moderation';
import { Apps } from '../oauth';
import { type Caller, clientSignal, Database, Limits, onAbort, publicUser } from '../platform';
import { Relationships } from '../social';
import { Ratings, Stats } from '../stats';
import { TournamentData } from '../tournaments';
import { Deliveries } from '../webhooks';
import type { AccountDataDto, DataExportDto } from './privacy.dto';

type Head = Omit<DataExportDto, 'tournaments' | 'matches'>;

async function* jsonList(items: AsyncIterable<unknown>): AsyncGenerator<string> {
  let separator = '';
  for await (const item of items) {
    yield separator + JSON.stringify(item);
    separator = ',';
  }
}

/** A user's own data as one JSON document. Only tournaments and matches have no bound, so only they are streamed. */
@Injectable()
export class DataExport {
  constructor(
    private readonly database: Database,
    private readonly signIns: SignIns,
    private readonly keys: ApiKeys,
    private readonly apps: Apps,
    private readonly recovery: Recovery,
    private readonly bots: BotAccounts,
    private readonly relationships: Relationships,
    private readonly moderation: ModerationRecords,
    private readonly stats: Stats,
    private readonly ratings: Ratings,
    private readonly history: PlayerHistory,
    private readonly lobbies: LobbyData,
    private readonly tournaments: TournamentData,
    private readonly deliveries: Deliveries,
    private readonly limits: Limits,
    private readonly downloads: Downloads,
  ) {}

  async answer(caller: Caller, reply: FastifyReply): Promise<void> {
    const signal = clientSignal(reply);
    await this.limits.spend('exportsByAddress', reply.request.ip);
    onAbort(signal, this.limits.hold('personalExportsOfNode', ''));
    this.downloads.admit('personal', signal);
    // Read before the answer starts, so that an outage is still an ordinary 503.
    const head = await this.head(caller, signal);
    void reply.type('application/json; charset=utf-8').headers({
      'Cache-Control': 'no-store',
      'Content-Disposition': 'attachment; filename="rottesmell-export.json"',
    });
    await this.downloads.send('personal', this.json(head), reply, signal);
  }

  private async head(caller: Caller, signal: AbortSignal): Promise<Head> {
    const { id } = caller.user;
    const bots: AccountDataDto[] = [];
    for (const bot of (await this.bots.list(id, { limit: MAX_BOTS })).items) {
      signal.throwIfAborted();
      bots.push(await this.account(bot.id));
    }
    return {
      exportedAt: new Date().toISOString(),
      ...(await this.account(id)),
      signIns: (await this.signIns.list(caller, { limit: MAX_SIGN_INS })).items,
      apps: await this.apps.all(id),
      recoveryCodes: await this.recovery.status(id),
      bots,
      webhooks: await this.deliveries.export(id, signal),
    };
  }

  private async account(id: string): Promise<AccountDataDto> {
    const [user, keys, stats, ratings] = await Promise.all([
      this.database.user.findUniqueOrThrow({ where: { id } }),
      this.keys.list(id, { limit: MAX_KEYS }),
      this.stats.ofPlayer(id),
      this.ratings.ofPlayer(id),
    ]);
    const createdAt = user.createdAt.toISOString();
    return {
      profile: publicUser(user),
      createdAt,
      keys: keys.items,
      ...(await this.relationships.export(id)),
      lobbies: await this.lobbies.export(id),
      moderator: user.moderator,
      ...(await this.moderation.export(id)),
      stats,
      ratings: ratings.items,
    };
  }

  private async *json(head: Head): AsyncGenerator<string> {
    yield `${JSON.stringify(head).slice(0, -1)},"tournaments":[`;
    yield* jsonList(this.tournaments.export([head, ...head.bots].map(({ profile }) => profile.id)));
    yield '],"matches":[';
    yield* jsonList(this.history.all(head.profile.id));
    yield ']}';
  }
}
