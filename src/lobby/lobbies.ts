import { Injectable } from '@nestjs/common';
import { freeHouseUser, PRESETS } from '../catalog';
import { amendRules, SEAT_RANGE } from '../engine';
import { type LobbyRow, newId, Prisma, Problem } from '../platform';
import type { BotLevel, Lobby } from '../protocol';
import { Activities, Seating } from '../seating';
import { newCode } from './codes';
import { IDLE_MS, lobbyFrom, rulesOf } from './lobby-row';
import { LobbyStore } from './lobby-store';
import type { EditLobbyDto, NewLobbyDto } from './lobby.dto';

function assertDealFits({ deal, maxSeats }: NewLobbyDto): void {
  if (deal && maxSeats !== undefined && maxSeats < deal.length) {
    throw Problem.invalidField('maxSeats', `must be at least ${deal.length}, the number of hands in deal`);
  }
}

/** What people do in a lobby before its match. */
@Injectable()
export class Lobbies {
  constructor(
    private readonly store: LobbyStore,
    private readonly seating: Seating,
    private readonly activities: Activities,
  ) {}

  async create(hostId: string, settings: NewLobbyDto): Promise<Lobby> {
    assertDealFits(settings);
    const { name, visibility = 'private', maxSeats, preset = 'classic', rules, deal } = settings;
    const data = {
      id: newId('lob'),
      name: name || null,
      hostId,
      userIds: [hostId],
      visibility,
      maxSeats: maxSeats ?? deal?.length ?? SEAT_RANGE.max,
      rules: { ...amendRules(PRESETS[preset], rules) },
      deal: deal ?? Prisma.DbNull,
      expiresAt: new Date(Date.now() + IDLE_MS),
    };
    await this.activities.forgetFinished(hostId);
    return this.seating.change(async (change) => {
      await change.occupy(await change.lockCaller(hostId), { type: 'lobby', id: data.id });
      let row: LobbyRow | undefined;
      // A code that is taken inserts nothing, and another is drawn.
      while (!row) {
        const attempt = { data: { ...data, code: newCode() }, skipDuplicates: true };
        [row] = await change.tx.lobby.createManyAndReturn(attempt);
      }
      const lobby = await lobbyFrom(change.tx, row);
      change.notify([hostId], { event: 'lobby.updated', data: { lobby } });
      return lobby;
    });
  }

  async edit(idOrCode: string, userId: string, changes: EditLobbyDto): Promise<Lobby> {
    assertDealFits(changes);
    const { name, visibility, preset, rules, deal, version } = changes;
    return this.store.withLobby(idOrCode, userId, (lobby) => {
      lobby.assertHost(userId);
      lobby.assertNoMatch();
      lobby.assertVersion(version);
      const seated = lobby.row.userIds.length;
      const maxSeats = changes.maxSeats ?? deal?.length ?? lobby.row.maxSeats;
      if (maxSeats < seated) {
        throw Problem.conflict(
          'too_many_players',
          `${seated} are seated, and that leaves ${maxSeats} seats.`,
        );
      }
      return lobby.save({
        name: name === '' ? null : name,
        visibility,
        maxSeats,
        rules: { ...amendRules(preset ? PRESETS[preset] : rulesOf(lobby.row), rules) },
        deal: deal === null ? Prisma.DbNull : deal,
      });
    });
  }

  async join(idOrCode: string, userId: string): Promise<Lobby> {
    await this.activities.forgetFinished(userId);
    return this.store.withLobby(idOrCode, userId, async (lobby) => {
      const { change, row } = lobby;
      const isMember = lobby.has(userId);
      if (isMember && lobby.runningMatchId !== null) return lobby.view();
      lobby.assertNoMatch();
      await change.occupy(await change.lockCaller(userId), { type: 'lobby', id: row.id });
      if (isMember) return lobby.view();
      lobby.assertRoom();
      return lobby.save({ userIds: [...row.userIds, userId] });
    });
  }

  leave(idOrCode: string, userId: string): Promise<Lobby> {
    return this.store.withLobby(idOrCode, userId, (lobby) =>
      lobby.has(userId) ? lobby.remove([userId]) : lobby.view(),
    );
  }

  kick(idOrCode: string, userId: string, seat: number, version: number | undefined): Promise<Lobby> {
    return this.store.withLobby(idOrCode, userId, (lobby) => {
      lobby.assertHost(userId);
      lobby.assertNoMatch();
      lobby.assertVersion(version);
      const kickedId = lobby.row.userIds[seat];
      if (kickedId === undefined) throw Problem.notFound('seat');
      return lobby.remove([kickedId]);
    });
  }

  addBot(idOrCode: string, userId: string, level: BotLevel): Promise<Lobby> {
    return this.store.withLobby(idOrCode, userId, (lobby) => {
      lobby.assertHost(userId);
      lobby.assertNoMatch();
      lobby.assertRoom();
      const { userIds } = lobby.row;
      const seated = userIds.map((id) => ({ id }));
      return lobby.save({ userIds: [...userIds, freeHouseUser(level, seated).id] });
    });
  }
}
