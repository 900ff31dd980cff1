import fc from 'fast-check';

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  enum?: unknown[];
  example?: unknown;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
}

/** Values that have broken parsers, queries, logs and markup elsewhere. */
const AWKWARD = fc.constantFrom<unknown>(
  ...[null, true, '', ' ', -1, 0, -0, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {}, [[]], [null], { a: { b: {} } }],
  ...[
    '\0',
    '\ud800',
    '%',
    '_%\\',
    '\'; DROP TABLE "User"; --',
    '<svg onload=x>',
    '\x1b[2J',
    '\r\n',
    '𝒳'.repeat(70),
  ],
  ...[
    '__proto__',
    'constructor',
    'NaN',
    '1e999',
    '0000-00-00',
    '9999-12-31T23:59:59Z',
    'usr_',
    'mat_',
    'x'.repeat(280),
  ],
  ...[[2 ** 53], [-1, ''], [1e308, 'x'], ['x', 1], [2 ** 53 - 1, 'x'], [1, 1, 'x']].map((key) =>
    Buffer.from(JSON.stringify(key)).toString('base64url'),
  ),
);

export const junk = fc.oneof(
  AWKWARD,
  AWKWARD,
  fc.string({ unit: 'binary', maxLength: 20 }),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Mostly what the schema asks for, so that requests get past the door, with junk at every level. */
export function nearly(
  schema: Schema,
  resolve: (ref: string) => Schema,
  known: Record<string, unknown[]>,
  name = '',
): fc.Arbitrary<unknown> {
  const inner = schema.$ref ? resolve(schema.$ref) : schema.allOf?.[0];
  if (inner) return nearly(inner, resolve, known, name);
  const { type, minimum = 0, maximum = minimum + 5, items = {}, properties = {} } = schema;
  const fields = Object.entries(properties).map(
    ([field, one]) => [field, nearly(one, resolve, known, field)] as const,
  );
  const byType: Record<string, () => fc.Arbitrary<unknown>> = {
    object: () => fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] }),
    array: () => fc.array(nearly(items, resolve, known), { maxLength: 3 }),
    integer: () => fc.oneof(fc.constantFrom(minimum, maximum), fc.integer({ min: minimum, max: maximum })),
    number: () => fc.double({ min: minimum, noNaN: true }),
    boolean: () => fc.boolean(),
  };
  const values = known[name] ?? schema.enum;
  const plain = values
    ? fc.constantFrom(...values)
    : (byType[type ?? '']?.() ?? fc.stringMatching(/^[a-z]{8,12}$/));
  const good = schema.example === undefined || values ? plain : fc.oneof(plain, fc.constant(schema.example));
  return fc.oneof({ arbitrary: good, weight: 4 }, { arbitrary: junk, weight: 1 });
}
