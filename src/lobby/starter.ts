import { Injectable } from '@nestjs/common';
import { SEAT_RANGE } from '../engine';
import { Matches, newSetup } from '../game';
import { Limits, type LobbyRow, Problem } from '../platform';
import type { Match } from '../protocol';
import { alreadyBusy } from '../seating';
import { dealOf, playersAmong, rulesOf, usersIn } from './lobby-row';
import { LobbyStore } from './lobby-store';
import type { LockedLobby } from './locked-lobby';

const READY_MS = 120_000;

/** House bots play on in a match that its players have left, so a host may leave only so many running. */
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
export class Starter {
  constructor(
    private readonly store: LobbyStore,
    private readonly matches: Matches,
    private readonly limits: Limits,
  ) {}

  async start(idOrCode: string, userId: string, version?: number): Promise<{ match: Match; isNew: boolean }> {
    const outcome = await this.store.withLobby(idOrCode, userId, async (lobby) => {
      lobby.assertHost(userId);
      if (lobby.runningMatchId !== null) return lobby.runningMatchId;
      lobby.assertVersion(version);
      await this.assertFewUnfinished(lobby);
      await this.dropAbsent(lobby);
      // A refusal is returned, not thrown, so that the absent stay dropped.
      return whyNotStart(lobby.row) ?? this.open(lobby);
    });
    if (outcome instanceof Problem) throw outcome;
    if (typeof outcome === 'string') return { match: await this.matches.get(outcome), isNew: false };
    return { match: outcome, isNew: true };
  }

  private async assertFewUnfinished({ row, change }: LockedLobby): Promise<void> {
    const hasBots = playersAmong(row.userIds).length < row.userIds.length;
    if (!hasBots || !this.limits.enabled) return;
    const unfinished = await change.tx.matchSeat.count({ where: { userId: row.hostId, endedAt: null } });
    if (unfinished < MAX_UNFINISHED_MATCHES) return;
    throw Problem.rateLimited(
      `${unfinished} matches that you have left are still being played out. That is the limit.`,
      2_000,
    );
  }

  /** Locks the players, and removes any who have gone elsewhere and not yet been taken off the list. */
  private async dropAbsent(lobby: LockedLobby): Promise<void> {
    const { id, matchId, hostId, userIds } = lobby.row;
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
    const users = await usersIn(change.tx, [row]);
    const setup = newSetup({
      users: row.userIds.flatMap((id) => users.get(id) ?? []),
      rules: rulesOf(row),
      queue: null,
      rated: false,
      fixedDeal: dealOf(row),
      readyMs: READY_MS,
    });
    await lobby.save({ matchId: setup.id });
    return change.openMatch(setup, { listed: row.visibility === 'public' });
  }
}
