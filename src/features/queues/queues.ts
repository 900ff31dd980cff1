import { competitiveRules, PRESETS, type QueueDefinition } from '../../core/catalog';
import { amendRules } from '../../core/engine';
import type { PresetName, Rules } from '../../core/wire';
import { type Prisma, Problem, sql, type Sql, type Transaction } from '../../infra';
import { QUEUE_NAME } from './queue-name';

// Queues are read from PostgreSQL at each use, so a change holds on every node as soon as it commits.

export type QueueRow = Prisma.QueueModel;
export type StoredQueue = QueueDefinition & Pick<QueueRow, 'position' | 'version'>;

type Settings = Omit<QueueRow, 'position' | 'version' | 'deletedAt'>;

export function definitionOf(row: Settings): QueueDefinition {
  const { name, seatCount, minSeatCount, rated, admits } = row;
  const preset = row.preset as PresetName | null;
  const base = preset && !rated ? PRESETS[preset] : competitiveRules(PRESETS[preset ?? 'classic']);
  const rules = amendRules(base, row.rules as Partial<Rules>);
  return { name, rules, seatCount, minSeatCount, rated, admits, fill: row.fill as QueueDefinition['fill'] };
}

/** Those that take tickets, in the order that they were made. */
export async function openQueues(tx: Transaction, condition: Sql = sql`true`): Promise<StoredQueue[]> {
  // As JSON, because the driver does not parse an array of an enum.
  const rows = await tx.query<{ row: QueueRow }>(sql`
    SELECT to_json(q) AS row FROM "Queue" q WHERE "deletedAt" IS NULL AND ${condition} ORDER BY position`);
  return rows.map(({ row }) => ({ ...definitionOf(row), position: row.position, version: row.version }));
}

function notAmong(names: readonly string[]): Problem {
  if (names.length === 0)
    return Problem.invalidField('queue', 'must name a queue, and this server has none', 'unknown_value');
  return Problem.invalidField('queue', `must be one of ${names.join(', ')}`, 'unknown_value');
}

/** The queue that a request's field `queue` names, if it takes tickets. */
export async function openQueue(tx: Transaction, name: string): Promise<StoredQueue> {
  const [queue] = await openQueues(tx, sql`name = ${name}`);
  if (!queue) throw notAmong((await openQueues(tx)).map((one) => one.name));
  return queue;
}

/** For a filter of past matches, which may name a deleted queue too. */
export async function assertQueueKnown(tx: Transaction, name: string | undefined): Promise<void> {
  if (name === undefined) return;
  const rows = await tx.query<{ name: string }>(sql`SELECT name FROM "Queue" ORDER BY position`);
  const names = rows.map((row) => row.name);
  if (!names.includes(name)) throw notAmong(names);
}

/** The name of a queue that has a board, whatever its case. A board outlasts its queue. */
export async function ratedQueue(tx: Transaction, given: string): Promise<string> {
  const rows = await tx.query<{ name: string }>(sql`
    SELECT name FROM "Queue" q
    WHERE rated OR (SELECT true FROM "Rating" WHERE queue = q.name ORDER BY season LIMIT 1) ORDER BY position`);
  const names = rows.map((row) => row.name);
  const name = names.find((one) => one === QUEUE_NAME.tidy?.(given, false));
  if (name) return name;
  const hint = names.length > 0 ? `: use ${names.join(', ')}` : '';
  throw new Problem(404, 'queue_not_found', `There is no such rated queue${hint}.`);
}
