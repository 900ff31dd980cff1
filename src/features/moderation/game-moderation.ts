import { Injectable } from '@nestjs/common';
import { type Caller, Database, Problem } from '../../infra';
import { Matches, matchPruned } from '../../live';
import { Lobbies } from '../lobby';
import { RatingCorrections } from '../stats';
import { Organising, reviewVoidedMatch } from '../tournaments';
import { writeLog } from './mod-log';
import type { VoidedMatchDto } from './moderation.dto';
import { assertImpartial } from './own-accounts';

/** What a moderator does to a lobby, a tournament or a match, and not to a user. */
@Injectable()
export class GameModeration {
  constructor(
    private readonly database: Database,
    private readonly lobbies: Lobbies,
    private readonly tournaments: Organising,
    private readonly matches: Matches,
    private readonly corrections: RatingCorrections,
  ) {}

  async closeLobby(moderator: Caller, idOrCode: string, note: string): Promise<void> {
    await this.lobbies.close(idOrCode, (tx, { id: refId, hostId: userId }) =>
      writeLog(tx, { moderator, action: 'close_lobby', userId, refId, note }),
    );
  }

  async closeTournament(moderator: Caller, idOrCode: string, note: string): Promise<void> {
    await this.tournaments.close(idOrCode, (tx, { id: refId, organiserId: userId }) =>
      writeLog(tx, { moderator, action: 'close_tournament', userId, refId, note }),
    );
  }

  async voidMatch(moderator: Caller, matchId: string, note: string): Promise<VoidedMatchDto> {
    const { status, seats } = await this.matches.get(matchId);
    await assertImpartial(
      this.database,
      moderator.user.id,
      seats.map(({ user }) => user.id),
    );
    if (status !== 'ended') {
      throw Problem.conflict(
        'match_not_ended',
        'Only an ended match can be voided. A ban makes a player resign.',
      );
    }
    if ((await this.database.match.count({ where: { id: matchId, endedAt: { not: null } } })) === 0) {
      throw Problem.unavailable('This match has only just ended, and is still being archived.');
    }
    const made = await this.database.transaction(async (tx) => {
      const corrections = await this.corrections.voidMatch(tx, matchId);
      if (corrections) await writeLog(tx, { moderator, action: 'void_match', refId: matchId, note });
      else if ((await tx.match.count({ where: { id: matchId } })) === 0) throw matchPruned();
      await reviewVoidedMatch(tx, matchId);
      return corrections ?? [];
    });
    const corrections = seats.flatMap(({ user }) =>
      made.filter(({ userId }) => userId === user.id).map(({ queue, points }) => ({ user, queue, points })),
    );
    return { matchId, corrections };
  }
}
