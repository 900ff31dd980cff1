import { Injectable } from '@nestjs/common';
import { SEAT_RANGE } from '../../core/engine';
import type { Match } from '../../core/wire';
import { Database, Limits, type LobbyRow, Problem, sql } from '../../infra';
import { Matches } from '../../live';
import { Activities, alreadyBusy } from '../seating';
import { assertNoMaintenance } from '../server';
import { BOTS_ONLY_MATCHES_BY_USER } from './limits';
import { dealOf, handicapsBySeat, playersAmong, rulesOf } from './lobby-row';
import { LobbyStore } from './lobby-store';
import type { LockedLobby } from './locked-lobby';

const READY_MS = 120_000;

/** House bots play on in a match that its players have left, so the first player may have left only so many running. */
const MAX_UNFINISHED_MATCHES = 5;

function whyNotStart(row: LobbyRow): Problem | null {
  const seated = row.userIds.length;
  const hands = dealOf(row)?.length ?? seated;
  if (seated < SEAT_RANGE.min) {
    return Problem.conflict(
      'not_enough_players',
      'A match needs two seats. Wait for a player, or add a bot.',
    );
  }
  if (hands === seated) return null;
  return Problem.conflict('deal_mismatch', `The fixed deal has ${hands} hands, but ${seated} are seated.`);
}

/** Turns a lobby into a match. */
@Injectable()
export class MatchStarter {
  constructor(
    private readonly database: Database,
    private readonly activities: Activities,
    private readonly store: LobbyStore,
    private readonly matches: Matches,
    private readonly limits: Limits,
  ) {}

  async start(idOrCode: string, userId: string, version?: number): Promise<{ match: Match; isNew: boolean }> {
    await this.forgetQueueMatches(userId);
    const outcome = await this.store.withLobby(idOrCode, userId, async (lobby) => {
      lobby.assertHost(userId);
      if (lobby.runningMatchId !== null) return lobby.runningMatchId;
      lobby.assertVersion(version);
      await assertNoMaintenance(lobby.change.tx);
      await this.assertFewUnfinished(lobby);
      await this.dropAbsent(lobby);
      // A refusal is returned, not thrown, so that the absent stay dropped.
      return whyNotStart(lobby.row) ?? this.open(lobby);
    });
    if (outcome instanceof Problem) throw outcome;
    if (typeof outcome === 'string') return { match: await this.matches.get(outcome), isNew: false };
    return { match: outcome, isNew: true };
  }

  /** A player who is back from their party's match keeps its row until it is archived, and would be dropped as absent. */
  private async forgetQueueMatches(hostId: string): Promise<void> {
    const away = await this.database.query<{ userId: string }>(sql`
      SELECT a."userId" FROM "Lobby" l JOIN "Activity" a ON a."userId" = ANY(l."userIds")
      WHERE l."hostId" = ${hostId} AND a.type = 'match' AND a."refId" IS DISTINCT FROM l."matchId"`);
    for (const { userId } of away) await this.activities.forgetFinished(userId);
  }

  private async assertFewUnfinished({ row, change, hostId }: LockedLobby): Promise<void> {
    const playerIds = playersAmong(row.userIds);
    const [userId] = playerIds;
    if (playerIds.length === row.userIds.length || !this.limits.enabled) return;
    if (userId === undefined) return this.limits.spend(BOTS_ONLY_MATCHES_BY_USER, hostId);
    const unfinished = await change.tx.matchSeat.count({ where: { userId, endedAt: null } });
    if (unfinished < MAX_UNFINISHED_MATCHES) return;
    const who = userId === hostId ? 'you have' : 'the first player has';
    throw Problem.rateLimited(
      `${unfinished} matches that ${who} left are still being played out. That is the limit.`,
      2_000,
    );
  }

  /** Locks the players, and removes any who have gone elsewhere and not yet been taken off the list. */
  private async dropAbsent(lobby: LockedLobby): Promise<void> {
    const { id, matchId, userIds } = lobby.row;
    const { hostId } = lobby;
    const playerIds = playersAmong(userIds);
    const occupants = await lobby.change.lock(playerIds);
    const absent = playerIds.filter((playerId) => {
      const activity = occupants.get(playerId)?.activity;
      return activity !== null && activity?.id !== id && activity?.id !== matchId;
    });
    if (absent.includes(hostId)) {
      const activity = occupants.get(hostId)?.activity;
      throw activity ? alreadyBusy(activity) : Problem.unauthorized('This account has been deleted.');
    }
    if (absent.length > 0) await lobby.remove(absent);
  }

  private async open(lobby: LockedLobby): Promise<Match> {
    const { row, change } = lobby;
    const { seats } = await lobby.view();
    const setup = await change.newSetup({
      users: seats.map(({ user }) => user),
      rules: rulesOf(row),
      queue: null,
      rated: false,
      fixedDeal: dealOf(row),
      readyMs: READY_MS,
      handicapsMs: handicapsBySeat(row),
      pausable: true,
    });
    // An invitation to somebody who is not here yet keeps their seat for the next match.
    await lobby.endInvitations({ toId: { in: row.userIds } }, 'accepted');
    await lobby.save({
      matchId: setup.id,
      rematchOf: row.matchId ?? row.rematchOf,
      rematchIds: [...new Set([...playersAmong(row.userIds), ...row.rematchIds])].slice(
        0,
        2 * SEAT_RANGE.max,
      ),
    });
    return change.openMatch(setup, { listed: row.visibility === 'public' });
  }
}
