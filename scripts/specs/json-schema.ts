import type { INestApplication, Type } from '@nestjs/common';
import { DocumentBuilder, getSchemaPath, SwaggerModule } from '@nestjs/swagger';

export interface Schema {
  [keyword: string]: unknown;
  $ref?: string;
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  examples?: unknown[];
}

export type Schemas = Record<string, Schema>;

const EXAMPLE_TIME = '2026-01-31T18:00:00.000Z';

export function refTo(type: Type): Schema {
  return { $ref: getSchemaPath(type) };
}

export function nameIn($ref: string): string {
  return $ref.slice($ref.lastIndexOf('/') + 1);
}

export function resolve(schema: Schema, schemas: Schemas): Schema {
  return (schema.$ref && schemas[nameIn(schema.$ref)]) || schema;
}

/** OpenAPI 3.0 has its own words for null and for examples, which JSON Schema tools would ignore. */
function fromOpenApi({ nullable, example, allOf, ...schema }: Schema): Schema {
  if (example !== undefined) schema.examples = [example];
  if (schema.items) schema.items = fromOpenApi(schema.items);
  if (schema.properties) {
    const fields = Object.entries(schema.properties);
    schema.properties = Object.fromEntries(fields.map(([name, field]) => [name, fromOpenApi(field)]));
  }
  if (allOf) {
    delete schema.type;
    return nullable ? { ...schema, anyOf: [...(allOf as Schema[]), { type: 'null' }] } : { ...schema, allOf };
  }
  return nullable ? { ...schema, type: [schema.type as string, 'null'] } : schema;
}

/** The JSON Schemas of these DTOs, and of all that they refer to. `amend` sees them in OpenAPI's dialect. */
export function schemasOf(app: INestApplication, types: Type[], amend: (all: Schemas) => void): Schemas {
  const { components } = SwaggerModule.createDocument(app, new DocumentBuilder().build(), {
    extraModels: types,
  });
  const all = components?.schemas as Schemas;
  amend(all);
  const schemas: Schemas = {};
  const names = new Set(types.map((type) => nameIn(getSchemaPath(type))));
  for (const name of names) {
    schemas[name] = fromOpenApi(all[name] ?? {});
    for (const [, $ref = ''] of JSON.stringify(all[name]).matchAll(/"\$ref":"(.+?)"/g))
      names.add(nameIn($ref));
  }
  return schemas;
}

/** A value that fits the schema, from its fields' own examples. */
export function exampleOf(given: Schema, schemas: Schemas): unknown {
  const schema = resolve(given, schemas);
  if (schema.examples) return schema.examples[0];
  const [first] = schema.anyOf ?? (schema.allOf as Schema[] | undefined) ?? [];
  if (first) return schema.anyOf ? null : exampleOf(first, schemas);
  if (Array.isArray(schema.type)) return null;
  if (schema.items) return [exampleOf(schema.items, schemas)];
  if (schema.type === 'object') {
    const shown = Object.entries(schema.properties ?? {}).filter(
      ([name, field]) => schema.required?.includes(name) ?? field.examples,
    );
    return Object.fromEntries(shown.map(([name, field]) => [name, exampleOf(field, schemas)]));
  }
  if (schema.type === 'string') return schema.format === 'date-time' ? EXAMPLE_TIME : '…';
  return schema.type === 'boolean' ? false : (schema.minimum ?? 0);
}
