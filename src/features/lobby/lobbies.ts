import { Injectable } from '@nestjs/common';
import { freeHouseUser, PRESETS } from '../../core/catalog';
import { amendRules, SEAT_RANGE } from '../../core/engine';
import type { BotLevel } from '../../core/wire';
import { Database, Problem, type Transaction } from '../../infra';
import { Activities, Seating, type SeatingChange } from '../seating';
import { Blocks } from '../social';
import { readReference, replaceCode } from './codes';
import type { EditLobbyDto, LobbyDto, NewLobbyDto } from './dto/lobby.dto';
import { awaitedIn, IDLE_MS, playersAmong, rulesOf, without } from './lobby-row';
import { LobbyStore } from './lobby-store';
import { type LobbyChanges, type LockedLobby, notHost } from './locked-lobby';

/** How many lobbies a user may host without playing. A class of forty can play in pairs. */
export const MAX_HOSTED = 20;

/** A lobby's players, without its house bots. */
export interface Party {
  lobbyId: string;
  userIds: string[];
}

function assertDealFits({ deal, maxSeats }: NewLobbyDto): void {
  if (deal && maxSeats !== undefined && maxSeats < deal.length) {
    throw Problem.invalidField(
      'maxSeats',
      `must be at least ${deal.length}, the number of hands in deal`,
      'conflicting',
    );
  }
}

/** Call it under the host's lock. */
async function assertMayHostMore(tx: Transaction, hostId: string): Promise<void> {
  if ((await tx.lobby.count({ where: { hostId, hostPlays: false } })) < MAX_HOSTED) return;
  const detail = `You host ${MAX_HOSTED} lobbies without playing, which is the limit. Leave one first.`;
  throw Problem.conflict('too_many_lobbies', detail);
}

/** What people do in a lobby before its match. */
@Injectable()
export class Lobbies {
  constructor(
    private readonly database: Database,
    private readonly store: LobbyStore,
    private readonly seating: Seating,
    private readonly activities: Activities,
    private readonly blocks: Blocks,
  ) {}

  async create(hostId: string, settings: NewLobbyDto): Promise<LobbyDto> {
    assertDealFits(settings);
    const {
      name,
      visibility = 'private',
      hostPlays = true,
      maxSeats,
      preset = 'classic',
      rules,
      deal,
    } = settings;
    const fields = {
      name: name || null,
      hostId,
      hostPlays,
      userIds: hostPlays ? [hostId] : [],
      visibility,
      maxSeats: maxSeats ?? deal?.length ?? SEAT_RANGE.max,
      rules: { ...amendRules(PRESETS[preset], rules) },
      deal: deal ?? null,
    };
    const open = async (change: SeatingChange): Promise<LobbyDto> => {
      const host = await change.lockCaller(hostId);
      if (!hostPlays) await assertMayHostMore(change.tx, hostId);
      let lobby: LockedLobby | null = null;
      // A code that is taken inserts nothing, and another is drawn.
      while (!lobby) lobby = await this.store.insert(change, fields);
      if (hostPlays) change.occupy(host, { type: 'lobby', id: lobby.row.id });
      return lobby.announce();
    };
    return this.activities.forgettingFinished(hostId, () => this.seating.change(open));
  }

  async edit(idOrCode: string, userId: string, changes: EditLobbyDto): Promise<LobbyDto> {
    assertDealFits(changes);
    const { name, visibility, hostPlays, preset, rules, deal, version } = changes;
    if (hostPlays) await this.activities.forgetFinished(userId);
    return this.store.withLobby(idOrCode, userId, async (lobby) => {
      lobby.assertEditable(userId, version);
      const { row, change } = lobby;
      const others = without(row.userIds, [userId]);
      const plays = hostPlays ?? lobby.isSeated(userId);
      const taken = others.length + awaitedIn(row).length + (plays ? 1 : 0);
      const maxSeats = changes.maxSeats ?? deal?.length ?? row.maxSeats;
      if (maxSeats < taken) {
        const how = awaitedIn(row).length > 0 ? 'seated or invited' : 'seated';
        throw Problem.conflict('too_many_players', `${taken} are ${how}, and that leaves ${maxSeats} seats.`);
      }
      const settings: LobbyChanges = {
        name: name === '' ? null : name,
        visibility,
        maxSeats,
        rules: { ...amendRules(preset ? PRESETS[preset] : rulesOf(row), rules) },
        deal,
        // Anybody could have read the code of a public lobby.
        ...(row.visibility === 'public' && visibility === 'private' && (await replaceCode(change.tx, row))),
      };
      if (plays === lobby.isSeated(userId)) return lobby.save(settings);

      const host = await change.lockCaller(userId);
      if (!plays) {
        await assertMayHostMore(change.tx, userId);
        return lobby.remove([userId], { ...settings, hostPlays: false });
      }
      change.occupy(host, { type: 'lobby', id: row.id });
      return lobby.save({ ...settings, hostPlays: true, userIds: [userId, ...others] });
    });
  }

  join(idOrCode: string, userId: string): Promise<LobbyDto> {
    return this.activities.forgettingFinished(userId, () =>
      this.store.withLobby(idOrCode, userId, (lobby) => this.seat(lobby, userId)),
    );
  }

  /** The one way to a seat: by the code, an invitation or a rematch. The caller sees to a finished match of the user's. */
  async seat(lobby: LockedLobby, userId: string): Promise<LobbyDto> {
    const { change, row, hostId } = lobby;
    if (lobby.isSeated(userId) && lobby.runningMatchId !== null) return lobby.view();
    lobby.assertNotBanned(userId);
    lobby.assertNoMatch();
    const occupant = await change.lockCaller(userId);
    if (!lobby.isMember(userId)) await this.blocks.assertNone(userId, [hostId], change.tx);
    change.occupy(occupant, { type: 'lobby', id: row.id });
    return this.addSeat(lobby, userId);
  }

  leave(idOrCode: string, userId: string): Promise<LobbyDto> {
    return this.store.withLobby(idOrCode, userId, (lobby) =>
      lobby.isMember(userId) ? lobby.remove([userId]) : lobby.view(),
    );
  }

  addBot(idOrCode: string, userId: string, level: BotLevel): Promise<LobbyDto> {
    return this.store.withLobby(idOrCode, userId, (lobby) => {
      lobby.assertEditable(userId);
      lobby.assertRoom();
      const { userIds } = lobby.row;
      const seated = userIds.map((id) => ({ id }));
      return lobby.save({ userIds: [...userIds, freeHouseUser(level, seated).id] });
    });
  }

  /** Lets the host take the players elsewhere between matches. `work` runs under the lobby's lock. */
  async withParty<Result>(
    idOrCode: string,
    hostId: string,
    work: (change: SeatingChange, party: Party) => Promise<Result>,
  ): Promise<Result> {
    const seen = await this.store.find(idOrCode, hostId);
    if (seen.hostId !== hostId) throw notHost();
    for (const userId of playersAmong(seen.userIds)) await this.activities.forgetFinished(userId);
    return this.store.withLobby(idOrCode, hostId, async (lobby) => {
      lobby.assertEditable(hostId);
      const { change, row } = lobby;
      const data = { expiresAt: new Date(Date.now() + IDLE_MS) };
      await change.tx.lobby.update({ where: { id: row.id }, data });
      return work(change, { lobbyId: row.id, userIds: playersAmong(row.userIds) });
    });
  }

  /** Closes any lobby, unless `authorise` throws, which runs last in the transaction. A running match goes on. */
  async close(
    idOrCode: string,
    authorise?: (tx: Transaction, lobby: LobbyDto) => Promise<void>,
  ): Promise<LobbyDto> {
    const row = await this.database.lobby.findUnique({ where: readReference(idOrCode) });
    if (!row) throw Problem.notFound('lobby');
    return this.store.withRow(row, null, async (lobby) => {
      if (!lobby) throw Problem.notFound('lobby');
      const closed = await lobby.close();
      await authorise?.(lobby.change.tx, closed);
      return closed;
    });
  }

  private async addSeat(lobby: LockedLobby, userId: string): Promise<LobbyDto> {
    const { row, hostId } = lobby;
    const isSeated = lobby.isSeated(userId);
    if (!isSeated) lobby.assertRoom(userId);
    const wasInvited = await lobby.endInvitations({ toId: userId }, 'accepted');
    if (isSeated) return wasInvited ? lobby.save() : lobby.view();
    if (userId === hostId) return lobby.save({ hostPlays: true, userIds: [userId, ...row.userIds] });
    return lobby.save({ userIds: [...row.userIds, userId] });
  }
}
