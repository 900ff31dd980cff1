import { Client, type QueryConfig } from 'pg';

export interface Statement {
  text: string;
  values?: unknown[];
}

interface PlanNode {
  'Node Type': string;
  'Relation Name'?: string;
  'Plan Rows': number;
  'Actual Rows'?: number;
  'Actual Loops'?: number;
  'Rows Removed by Filter'?: number;
  Plans?: PlanNode[];
}

/** The planner is right to read a smaller table whole. */
const LEAST_ROWS = 500;

/** An index scan can walk a whole table too. */
const MOST_SHARE = 0.2;

/** Every distinct statement that this process sends to PostgreSQL while `work` runs. */
export async function statementsOf(work: () => Promise<unknown>): Promise<Statement[]> {
  const sent = new Map<string, Statement>();
  const driver = Client.prototype as unknown as { query: (...args: unknown[]) => unknown };
  const { query } = driver;
  driver.query = function (this: Client, ...args: unknown[]): unknown {
    const [config, values] = args as [QueryConfig | string, unknown];
    const statement: Statement =
      typeof config === 'string' ? { text: config } : { text: config.text, values: config.values };
    if (Array.isArray(values)) statement.values = values;
    if (/^\s*(SELECT|WITH|INSERT|UPDATE|DELETE)/i.test(statement.text)) {
      sent.set(statement.text + JSON.stringify(statement.values), statement);
    }
    return query.apply(this, args);
  };
  await work().finally(() => (driver.query = query));
  return [...sent.values()];
}

function nodesOf(node: PlanNode): PlanNode[] {
  return [node, ...(node.Plans ?? []).flatMap(nodesOf)];
}

function rowsRead(node: PlanNode): number {
  const returned = node['Actual Rows'] ?? node['Plan Rows'];
  return (returned + (node['Rows Removed by Filter'] ?? 0)) * (node['Actual Loops'] ?? 1);
}

/** The scans of a whole table among these statements. Those that only read are run, and their rows counted. */
export async function wholeTableScans(sql: Client, statements: readonly Statement[]): Promise<string[]> {
  const tables = await sql.query<{ relname: string; reltuples: number }>(
    'SELECT relname, reltuples FROM pg_class',
  );
  const sizes = new Map(tables.rows.map(({ relname, reltuples }) => [relname, reltuples]));
  const scans = new Set<string>();
  for (const { text, values } of statements) {
    const reads = !/\b(INSERT|UPDATE|DELETE)\b/.test(text);
    const { rows } = await sql.query<{ 'QUERY PLAN': [{ Plan: PlanNode }] }>(
      `EXPLAIN (ANALYZE ${reads}, FORMAT JSON) ${text}`,
      values,
    );
    for (const node of rows.flatMap((row) => nodesOf(row['QUERY PLAN'][0].Plan))) {
      const size = sizes.get(node['Relation Name'] ?? '') ?? 0;
      if (size < LEAST_ROWS || !node['Node Type'].endsWith('Scan')) continue;
      if (node['Node Type'] === 'Seq Scan' || rowsRead(node) > size * MOST_SHARE) {
        scans.add(
          `${node['Node Type']} on ${node['Relation Name']}: ${text.replace(/\s+/g, ' ').trim().slice(0, 160)}`,
        );
      }
    }
  }
  return [...scans];
}
