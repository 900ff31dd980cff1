import { readFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { LAST_RELEASE } from '../../harness/servers/last-release';
import { canPin } from '../support/machine';
import { medians } from '../support/stats';
import { APPENDFSYNC } from '../support/stores';
import type { ContestantName } from './contestants/contestant';
import type { Figures } from './figures';
import type { Options } from './options';

export interface Row {
  name: string;
  tables: number;
  contestant: ContestantName;
  median: Figures;
  repeats: Figures[];
}

export interface Result {
  at: string;
  machine: string;
  titles: Record<ContestantName, string>;
  options: Options;
  rows: Row[];
  failures: string[];
}

export const PEER_PACKAGES = (
  JSON.parse(readFileSync(join(__dirname, '../package.json'), 'utf8')) as {
    dependencies: Record<string, string>;
  }
).dependencies;

export function newResult(options: Options): Result {
  const hardware = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return {
    at: new Date().toISOString(),
    machine: `${hardware}, Node ${process.versions.node}, appendfsync ${APPENDFSYNC}, ${canPin ? 'each server and its stores on one core' : 'not pinned'}`,
    titles: {
      compact: 'Rottesmell, compact',
      rottesmell: 'Rottesmell, JSON',
      release: `Rottesmell ${LAST_RELEASE.version}`,
      floor: 'bare ws',
      colyseus: `Colyseus ${PEER_PACKAGES['@colyseus/core']}, lean`,
      'colyseus-default': 'Colyseus, defaults',
      boardgame: `boardgame.io ${PEER_PACKAGES['boardgame.io']}`,
    },
    options,
    rows: [],
    failures: [],
  };
}

export function rowOf(
  { rows }: Result,
  name: string,
  tables: number | null,
  contestant: ContestantName,
): Row | undefined {
  return rows.find(
    (row) => row.name === name && row.contestant === contestant && row.tables === (tables ?? row.tables),
  );
}

export function record(
  result: Result,
  { name, tables, contestant }: Omit<Row, 'median' | 'repeats'>,
  figures: Figures,
): void {
  const row = rowOf(result, name, tables, contestant) ?? {
    name,
    tables,
    contestant,
    median: {},
    repeats: [],
  };
  if (row.repeats.push(figures) === 1) result.rows.push(row);
  row.median = medians(row.repeats);
}

/** It answered clearly fewer plays than were offered, so its latency is that of a full queue. */
export function isSaturated({ offered = 0, achieved = 0 }: Figures): boolean {
  return achieved < 0.97 * offered;
}
