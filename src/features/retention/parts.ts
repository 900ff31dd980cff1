import { awaitedFacts, handledUpTo, type RetentionPart, setAsideFacts, sql } from '../../infra';
import { lobbyRetention } from '../lobby';
import { moderationRetention } from '../moderation';
import { statsRetention } from '../stats';
import { tournamentsRetention } from '../tournaments';
import { webhooksRetention } from '../webhooks';

/** Call it once every feature is loaded, since only then are all consumers known. */
export function retentionParts(): RetentionPart[] {
  const consumers = {
    // The position of `match.archived` is the archive number. After an upgrade, millions of those may be waiting.
    keepsMatch: sql`(m."archiveNumber" > ${handledUpTo('match.archived')}
      OR m.id IN (${awaitedFacts('match.seated', 'matchId')}) OR m.id IN (${setAsideFacts('matchId')}))`,
    keepsTournament: sql`(t.id IN (${awaitedFacts('tournament.changed', 'tournamentId')})
      OR t.id IN (${setAsideFacts('tournamentId')}))`,
  };
  // Lobbies come before stats, since a lobby is always locked before its users.
  return [
    consumers,
    lobbyRetention,
    moderationRetention,
    statsRetention,
    tournamentsRetention,
    webhooksRetention,
  ];
}
