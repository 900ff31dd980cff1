import { setupOf, Table } from '../../harness/matches/tables';
import { query } from '../../harness/query';
import { PRESETS } from '../../src/core/catalog';
import { type LogEvent, type MatchSetup, publicMatch } from '../../src/core/engine';
import { JOKER, type Match, type SlapTiming } from '../../src/core/wire';
import { packJson } from '../../src/live/archive/packed-json';
import { packLog } from '../../src/live/archive/packing';

const SEATS = 12;
const CARDS = 8_300;

function playRaces(setup: MatchSetup): Table {
  const table = new Table(setup).ready();
  for (let card = 0; card < CARDS; card++)
    table
      .lay()
      .wait(300)
      .slap(card % SEATS)
      .settle();
  for (let seat = 1; seat < SEATS; seat++) table.resign(seat);
  return table;
}

/** Release 0.1.0 logged every late slap. Here each loser slaps each card late. */
function withLateSlaps(event: LogEvent): LogEvent[] {
  if (event.type !== 'won' || !event.race) return [event];
  const { at, race } = event;
  const losers = Array.from({ length: SEATS }, (_, seat) => seat).filter((seat) => seat !== event.seat);
  const slaps = losers.map((seat): LogEvent => {
    const reactionMs = 301 + ((race.number * 7 + seat * 131) % 2_000) / 10;
    const link = { elapsedMs: reactionMs + 20, claimedMs: reactionMs, roundTripMs: 20, allowanceMs: 24 };
    const timing: SlapTiming = { ownerMs: reactionMs + 21, link, capMs: 250, hopMs: 0, uncoveredMs: null };
    return { type: 'slapped', at, seat, number: race.number, verdict: 'late', reactionMs, timing };
  });
  return [event, ...slaps];
}

export interface LongMatch {
  setup: MatchSetup;
  match: Match;
  log: Uint8Array;
}

/** A match whose replay is over 30 MB. Today's bounds on a log rule that out, but archives of 0.1.0 hold such matches. */
export async function playLongMatch(): Promise<LongMatch> {
  const fixedDeal = Array.from({ length: SEATS }, () => Array.from({ length: 54 }, () => JOKER));
  const setup = setupOf({ seatCount: SEATS, fixedDeal, rules: { ...PRESETS.everything, paceMs: 0 } });
  const { state, events } = playRaces(setup);
  return { setup, match: publicMatch(state), log: await packLog(events.flatMap(withLateSlaps)) };
}

/** It writes only the columns that release 0.1.0 wrote. */
export async function archive(databaseUrl: string, { setup, match, log }: LongMatch): Promise<void> {
  await query(
    databaseUrl,
    `WITH users AS (
      INSERT INTO "User" (id, kind, "displayName") SELECT unnest($2::text[]), 'guest', 'Player'
    ), counter AS (
      INSERT INTO "ArchiveCounter" AS old VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET last = old.last + 1
      RETURNING last
    ), match AS (
      INSERT INTO "Match" (id, listed, rated, "fixedDeal", setup, summary, "createdAt", "endedAt", "archiveNumber")
      SELECT $1, false, false, true, $3, $4, $5, $6, last FROM counter
    ), seats AS (
      INSERT INTO "MatchSeat" ("matchId", seat, "userId")
      SELECT $1, place - 1, id FROM unnest($2::text[]) WITH ORDINALITY AS given(id, place)
    )
    INSERT INTO "Replay" ("matchId", "formatVersion", log) VALUES ($1, 1, $7)`,
    [
      setup.id,
      setup.users.map(({ id }) => id),
      packJson({ ...setup, users: undefined }),
      packJson({ ...match, seats: match.seats.map((seat) => ({ ...seat, user: undefined })) }),
      match.createdAt,
      match.endedAt,
      log,
    ],
  );
}
