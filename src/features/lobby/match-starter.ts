import { Injectable } from '@nestjs/common';
import { SEAT_RANGE } from '../../core/engine';
import type { Activity, Match } from '../../core/wire';
import { Limits, type LobbyRow, Problem } from '../../infra';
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

/** The new match, the id of one that runs already, a refusal, or the players whose other matches may be over. */
type Outcome = Match | string | Problem | string[];

/** By player, where they have gone. It is undefined for one who is deleted or banned. */
type Absent = Map<string, Activity | undefined>;

/** Locks the players, and finds any who have gone elsewhere and not yet been taken off the list. */
async function lockAndFindAbsent({ row, change }: LockedLobby): Promise<Absent> {
  const playerIds = playersAmong(row.userIds);
  const occupants = await change.lock(playerIds);
  const absent: Absent = new Map();
  for (const playerId of playerIds) {
    const activity = occupants.get(playerId)?.activity;
    if (activity !== null && activity?.id !== row.id && activity?.id !== row.matchId)
      absent.set(playerId, activity);
  }
  return absent;
}

async function drop(lobby: LockedLobby, absent: Absent): Promise<void> {
  if (absent.has(lobby.hostId)) {
    const activity = absent.get(lobby.hostId);
    throw activity ? alreadyBusy(activity) : Problem.unauthorized('This account has been deleted.');
  }
  if (absent.size > 0) await lobby.remove([...absent.keys()]);
}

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
    private readonly activities: Activities,
    private readonly store: LobbyStore,
    private readonly matches: Matches,
    private readonly limits: Limits,
  ) {}

  async start(idOrCode: string, userId: string, version?: number): Promise<{ match: Match; isNew: boolean }> {
    const attempt = (hasLooked: boolean): Promise<Outcome> =>
      this.store.withLobby(idOrCode, userId, async (lobby) => {
        lobby.assertHost(userId);
        if (lobby.runningMatchId !== null) return lobby.runningMatchId;
        lobby.assertVersion(version);
        const [absent] = await Promise.all([lockAndFindAbsent(lobby), assertNoMaintenance(lobby.change.tx)]);
        const awayIds = [...absent].flatMap(([id, activity]) => (activity?.type === 'match' ? id : []));
        if (awayIds.length > 0 && !hasLooked) return awayIds;
        await this.assertFewUnfinished(lobby);
        await drop(lobby, absent);
        // A refusal is returned, not thrown, so that the absent stay dropped.
        return whyNotStart(lobby.row) ?? this.open(lobby);
      });
    let outcome = await attempt(false);
    while (Array.isArray(outcome)) {
      // A player who is back from their party's match keeps its row until it is archived, and is not absent.
      for (const awayId of outcome) await this.activities.forgetFinished(awayId);
      outcome = await attempt(true);
    }
    if (outcome instanceof Problem) throw outcome;
    if (typeof outcome === 'string') return { match: await this.matches.get(outcome), isNew: false };
    return { match: outcome, isNew: true };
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
