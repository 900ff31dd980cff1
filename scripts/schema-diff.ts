import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type * as SchemaEngineModule from '@prisma/schema-engine-wasm';
import { type CustomTypesConfig, Pool, type QueryConfig, type QueryResult, types } from 'pg';

type Bindings = typeof SchemaEngineModule & { __wbg_set_wasm: (exports: unknown) => void };

// Node has this global, but its types come only with the browser's.
declare const WebAssembly: {
  instantiate(
    bytes: Buffer,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start: () => void } } }>;
};

const { TEXT, CHAR } = types.builtins;
const [NAME, CHAR_ARRAY, NAME_ARRAY, TEXT_ARRAY] = [19, 1002, 1003, 1009];
/** The catalogue's own string types, which Prisma's adapter refuses, and the plain ones that read the same. */
const PLAIN_TYPES = new Map<number, number>([
  [CHAR, TEXT],
  [NAME, TEXT],
  [CHAR_ARRAY, TEXT_ARRAY],
  [NAME_ARRAY, TEXT_ARRAY],
]);
const plainType = (oid: number): number => PLAIN_TYPES.get(oid) ?? oid;

/** The SQL that takes a database to the given Prisma schema, or null if it is there already. */
export async function diffSchema(databaseUrl: string, schema: string): Promise<string | null> {
  const { SchemaEngine } = await loadEngine();
  const pool = cataloguePool(databaseUrl);
  try {
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
    const engine = await SchemaEngine.new(
      { datamodels: [['schema.prisma', schema]] },
      () => undefined,
      adapter,
    );
    const files = [{ path: 'schema.prisma', content: schema }];
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : (stdout ?? '');
  } finally {
    await pool.end();
  }
}

/** Prisma's schema engine as WebAssembly. Its package expects a bundler to do this wiring. */
async function loadEngine(): Promise<Bindings> {
  const glue = require.resolve('@prisma/schema-engine-wasm/schema_engine_bg');
  const bindings = (await import(glue)) as Bindings;
  const bytes = readFileSync(join(dirname(glue), 'schema_engine_bg.wasm'));
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  return bindings;
}

function cataloguePool(connectionString: string): Pool {
  const pool = new Pool({ connectionString });
  const query = pool.query.bind(pool);
  return Object.assign(pool, {
    async query(config: QueryConfig, values?: unknown[]): Promise<QueryResult> {
      const parsers = config.types ?? types;
      const plain: CustomTypesConfig = {
        getTypeParser: (oid, format): unknown => parsers.getTypeParser(plainType(oid), format),
      };
      const result = await query({ ...config, types: plain }, values);
      for (const field of result.fields) field.dataTypeID = plainType(field.dataTypeID);
      return result;
    },
  });
}
