import { setImmediate as nextTurn } from 'node:timers/promises';
import { forEachInSlices } from '../../../core/common';
import { sql, type Sql, type Transaction } from '../../../infra';
import { addSpan, emptySpan, type Span } from '../periods/span';

// A player's pruned matches are added up in runs, one for each UTC day, so that stats between dates stay exact.
// A streak depends on the order of matches, so a run never reaches across a match that is still stored.

/** Beyond this many days, a player's oldest month becomes one run. */
export const DAYS_KEPT = 100;

/** A month is much JSON, so a step joins only a few. The other players' follow on their next day. */
const MONTHS_A_STEP = 16;

const [MONTH, DAY] = ['2026-01'.length, '2026-01-31'.length];

export interface DatedSpan extends Span {
  /** The keys of the views that have just these matches in the run. Most of a day's views do, and share one span. */
  views: string[];
  /** When its earliest and its latest match ended, in milliseconds. */
  from: number;
  to: number;
}

/** A row of PrunedStats. */
export interface Run {
  userId: string;
  first: number;
  last: number;
  period: string;
  matches: number;
  rated: number;
  spans: DatedSpan[];
}

const RUN = sql`r."userId", r.first::float8, r.last::float8, r.period, r.matches, r.rated, r.spans`;

export function dayOf(time: Date | number): string {
  return new Date(time).toISOString().slice(0, DAY);
}

/** The DatedSpan of one view, or null, for a row of PrunedStats. */
export function spanIn(view: string): Sql {
  return sql`(SELECT span FROM jsonb_array_elements(spans) span WHERE span -> 'views' @> to_jsonb(${view}::text))`;
}

/** The archive number of the player's last pruned match, or 0. */
export function prunedUpTo(userId: Sql): Sql {
  return sql`coalesce((SELECT last FROM "PrunedStats" WHERE "userId" = ${userId} ORDER BY first DESC LIMIT 1), 0)`;
}

/** How many of the player's matches have been pruned: all of them, or the rated ones. */
export async function prunedCount(
  tx: Transaction,
  userId: string,
  which: 'matches' | 'rated',
): Promise<number> {
  const { count } = await tx.queryOne<{ count: number }>(sql`
    SELECT coalesce(sum(${sql.raw(which)}), 0)::int AS count FROM "PrunedStats" WHERE "userId" = ${userId}`);
  return count;
}

function sumOf(parts: readonly DatedSpan[], views: string[]): DatedSpan {
  const from = Math.min(...parts.map((part) => part.from));
  const sum = { ...emptySpan(), views, from, to: Math.max(...parts.map((part) => part.to)) };
  for (const part of parts) addSpan(sum, part);
  return sum;
}

/** Views go on sharing a span if they share one in both runs. */
function joinSpans(earlier: readonly DatedSpan[], later: readonly DatedSpan[]): DatedSpan[] {
  const alone = (spans: readonly DatedSpan[], others: readonly DatedSpan[]): DatedSpan[] =>
    spans.map((span) => ({
      ...span,
      views: span.views.filter((view) => !others.some(({ views }) => views.includes(view))),
    }));
  const shared = earlier.flatMap((one) =>
    later.flatMap((other) => {
      const views = one.views.filter((view) => other.views.includes(view));
      return views.length > 0 ? sumOf([one, other], views) : [];
    }),
  );
  return [...shared, ...alone(earlier, later), ...alone(later, earlier)].filter(
    ({ views }) => views.length > 0,
  );
}

/** Adds the run that follows `run`, in place. */
function append(run: Run, next: Run): void {
  run.last = next.last;
  run.matches += next.matches;
  run.rated += next.rated;
  if (next.period.length < run.period.length) run.period = next.period;
  run.spans = joinSpans(run.spans, next.spans);
}

/** Each player's lowest and highest archive number among these runs, as the table `reach`. */
function reachOf(runs: readonly Run[]): Sql {
  const given = JSON.stringify(runs.map(({ userId, first, last }) => ({ userId, first, last })));
  return sql`(
    SELECT "userId", min(first) AS first, max(last) AS last
    FROM json_to_recordset(${given}::json) AS given("userId" text, first bigint, last bigint) GROUP BY 1) reach`;
}

/** Joins the neighbours of one period, and stores the result. `leaving` are matches that no longer part two runs. */
async function store(tx: Transaction, runs: readonly Run[], leaving: readonly string[]): Promise<void> {
  const staying = await tx.query<{ userId: string; first: number }>(sql`
    SELECT reach."userId", s."archiveNumber"::float8 AS first FROM ${reachOf(runs)}, LATERAL (
      SELECT "archiveNumber", "matchId" FROM "MatchSeat"
      WHERE "userId" = reach."userId" AND "archiveNumber" BETWEEN reach.first AND reach.last OFFSET 0
    ) s WHERE s."matchId" <> ALL(${leaving}::text[])`);
  const joined: Run[] = [];
  const absorbed: { userId: string; first: number }[] = [];
  const open = new Map<string, Run>();
  const add = (next: Run | (typeof staying)[number]): void => {
    const { userId, first } = next;
    const run = open.get(userId);
    if (!('spans' in next)) {
      open.delete(userId);
    } else if (run && (run.period.startsWith(next.period) || next.period.startsWith(run.period))) {
      append(run, next);
      absorbed.push({ userId, first });
    } else {
      open.set(userId, next);
      joined.push(next);
    }
  };
  const inOrder = [...runs, ...staying].sort((a, b) => a.first - b.first);
  await forEachInSlices(inOrder, add, nextTurn);
  const rows: string[] = [];
  await forEachInSlices(joined, (run) => void rows.push(JSON.stringify(run)), nextTurn);
  await tx.query(sql`
    WITH absorbed AS (
      DELETE FROM "PrunedStats" WHERE ctid = ANY(ARRAY(
        SELECT (SELECT ctid FROM "PrunedStats" r WHERE r."userId" = gone."userId" AND r.first = gone.first)
        FROM json_to_recordset(${JSON.stringify(absorbed)}::json) AS gone("userId" text, first bigint)))
    )
    INSERT INTO "PrunedStats" AS old
    SELECT * FROM json_populate_recordset(NULL::"PrunedStats", ${`[${rows.join()}]`}::json)
    ON CONFLICT ("userId", first) DO UPDATE SET last = excluded.last, period = excluded.period,
      matches = excluded.matches, rated = excluded.rated, spans = excluded.spans
    WHERE (old.last, old.period) <> (excluded.last, excluded.period)`);
}

async function joinOldestMonths(
  tx: Transaction,
  userIds: readonly string[],
  leaving: readonly string[],
): Promise<void> {
  const due = await tx.query<{ userId: string; month: string }>(sql`
    SELECT "userId", left(oldest, ${MONTH}::int) AS month FROM unnest(${userIds}::text[]) AS player("userId"), LATERAL (
      SELECT min(period) AS oldest, count(*) AS days FROM "PrunedStats"
      WHERE "userId" = player."userId" AND length(period) = ${DAY}::int
    ) kept WHERE days > ${DAYS_KEPT}::int ORDER BY days DESC LIMIT ${MONTHS_A_STEP}`);
  for (const { userId, month } of due) {
    // With any run that lies between them, since that one parts them.
    const runs = await tx.query<Run>(sql`
      SELECT ${RUN} FROM "PrunedStats" r, (
        SELECT min(first) AS first, max(first) AS last FROM "PrunedStats"
        WHERE "userId" = ${userId} AND starts_with(period, ${month})
      ) reach WHERE r."userId" = ${userId} AND r.first BETWEEN reach.first AND reach.last`);
    for (const run of runs) if (run.period.startsWith(month)) run.period = month;
    await store(tx, runs, leaving);
  }
}

/** Adds runs of one match each to their players' stored runs. Call it under the players' locks. */
export async function addRuns(
  tx: Transaction,
  added: readonly Run[],
  matchIds: readonly string[],
): Promise<void> {
  const neighbours = await tx.query<Run>(sql`
    SELECT ${RUN} FROM ${reachOf(added)}, LATERAL (
      SELECT * FROM "PrunedStats" WHERE "userId" = reach."userId" AND first BETWEEN
        (SELECT coalesce(max(first), 0) FROM "PrunedStats" WHERE "userId" = reach."userId" AND first < reach.first) AND
        (SELECT coalesce(min(first), reach.last) FROM "PrunedStats" WHERE "userId" = reach."userId" AND first > reach.last)
      OFFSET 0
    ) r`);
  const known = new Set(neighbours.map(({ userId, period }) => userId + period));
  const onNewDay = added.filter(({ userId, period }) => !known.has(userId + period));
  await store(tx, [...neighbours, ...added], matchIds);
  await joinOldestMonths(tx, [...new Set(onNewDay.map(({ userId }) => userId))], matchIds);
}
