import { applyDecorators, type Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform, Type as TransformTo } from 'class-transformer';
import { isISO8601, ValidateBy, ValidateNested } from 'class-validator';

// One decorator says what a field accepts, and the spec, the check and the error message all follow from it.

export interface Bounds {
  min?: number;
  max?: number;
}

export interface FieldOptions {
  description?: string;
  example?: unknown;
  default?: unknown;
  /** May be left out. Null counts as left out, unless the field is `nullable`. */
  optional?: boolean;
  nullable?: boolean;
}

/** A kind of value. */
export interface Kind {
  schema: Record<string, unknown>;
  /** Completes "must be …". */
  accepts: string;
  test(value: unknown): boolean;
  /** Mends sloppy input. In a query string every value starts as text. */
  tidy?(value: unknown, inQuery: boolean): unknown;
}

/** What a field's decorator leaves in class-validator's metadata. */
export interface FieldRule {
  kind: Kind;
  optional: boolean;
}

export const QUERY_GROUP = 'query';

function within(value: number, { min = -Infinity, max = Infinity }: Bounds): boolean {
  return value >= min && value <= max;
}

/** Counts as JSON Schema does. Only text with surrogates needs taking apart, and ids are checked on every play. */
function charactersIn(text: string): number {
  return /[\uD800-\uDBFF]/.test(text) ? [...text].length : text.length;
}

function span({ min, max }: Bounds): string {
  if (max === undefined) return min === undefined ? '' : `${min} or more`;
  return min === undefined ? `up to ${max}` : `${min} to ${max}`;
}

function numberKind(type: 'integer' | 'number', bounds: Bounds): Kind {
  const isNumber = type === 'integer' ? Number.isSafeInteger : Number.isFinite;
  return {
    schema: { type, minimum: bounds.min, maximum: bounds.max },
    accepts: [type === 'integer' ? 'a whole number' : 'a number', span(bounds)].filter(Boolean).join(', '),
    test: (value) => isNumber(value) && within(value as number, bounds),
    tidy: (value, inQuery) => (inQuery && typeof value === 'string' ? Number(value) : value),
  };
}

export interface TextRules extends Bounds {
  pattern?: RegExp;
  /** What `pattern` stands for. */
  accepts?: string;
  /** Keeps surrounding spaces, as a password must. */
  verbatim?: boolean;
}

export const kinds = {
  int: (bounds: Bounds = {}): Kind => numberKind('integer', bounds),
  number: (bounds: Bounds = {}): Kind => numberKind('number', bounds),
  text: ({ pattern, accepts, verbatim, ...bounds }: TextRules = {}): Kind => ({
    schema: { type: 'string', minLength: bounds.min, maxLength: bounds.max, pattern: pattern?.source },
    accepts: accepts ?? (span(bounds) ? `text of ${span(bounds)} characters` : 'text'),
    test: (value) =>
      typeof value === 'string' && within(charactersIn(value), bounds) && (pattern?.test(value) ?? true),
    tidy: (value) => (typeof value === 'string' && !verbatim ? value.trim() : value),
  }),
  bool: (): Kind => ({
    schema: { type: 'boolean' },
    accepts: 'true or false',
    test: (value) => typeof value === 'boolean',
    tidy: (value, inQuery) =>
      inQuery && typeof value === 'string' && /^(true|false)$/i.test(value) ? /^t/i.test(value) : value,
  }),
  time: (): Kind => ({
    schema: { type: 'string', format: 'date-time' },
    accepts: 'an ISO 8601 date or time, such as 2026-01-31 or 2026-01-31T18:00:00Z',
    test: (value) =>
      typeof value === 'string' &&
      /^[1-9]\d{3}-\d\d-\d\d(T.+(Z|[+-]\d\d:\d\d))?$/.test(value) &&
      isISO8601(value, { strict: true }) &&
      !Number.isNaN(Date.parse(value)),
    // An unescaped + in a query string arrives as a space.
    tidy: (value) =>
      typeof value === 'string'
        ? value
            .trim()
            .toUpperCase()
            .replace(/ (?=\d\d:\d\d$)/, '+')
        : value,
  }),
  choice: (values: readonly string[]): Kind => ({
    schema: { type: 'string', enum: [...values] },
    accepts: `one of ${values.join(', ')}`,
    test: (value) => typeof value === 'string' && values.includes(value),
    tidy: (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
  }),
  /** For answers: a later release may add values, so a generated client must not reject them. */
  openChoice: (values: readonly string[]): Kind => ({
    ...kinds.choice(values),
    schema: { type: 'string', 'x-extensible-enum': [...values], example: values[0] },
  }),
  list: (item: Kind, bounds: Bounds = {}): Kind => ({
    schema: { type: 'array', items: item.schema, minItems: bounds.min, maxItems: bounds.max },
    accepts: `a list${span(bounds) && ` of ${span(bounds)}`}, each ${item.accepts}`,
    test: (value) =>
      Array.isArray(value) && within(value.length, bounds) && value.every((one) => item.test(one)),
    tidy: (value, inQuery) =>
      Array.isArray(value) ? value.map((one: unknown) => item.tidy?.(one, inQuery) ?? one) : value,
  }),
};

function declare(kind: Kind, { optional = false, ...options }: FieldOptions): PropertyDecorator {
  const known = kind.schema['x-extensible-enum'] as string[] | undefined;
  const values = known && `So far: ${known.map((value) => `\`${value}\``).join(', ')}.`;
  const description = [options.description, values].filter(Boolean).join(' ') || undefined;
  const validate = (value: unknown): boolean =>
    value === undefined ? optional : value === null ? options.nullable === true : kind.test(value);
  const rule: FieldRule = { kind, optional };
  return applyDecorators(
    ApiProperty({ ...kind.schema, ...options, description, required: !optional }),
    Transform(({ value, options: { groups } }: { value: unknown; options: { groups?: string[] } }) => {
      const inQuery = groups?.includes(QUERY_GROUP) ?? false;
      if (inQuery && value === '') return undefined;
      if (value === null) return options.nullable ? null : undefined;
      return kind.tidy ? kind.tidy(value, inQuery) : value;
    }),
    ValidateBy(
      { name: 'kind', constraints: [rule], validator: { validate } },
      { message: () => `must be ${kind.accepts}` },
    ),
  );
}

export function Field(kind: Kind, options: FieldOptions = {}): PropertyDecorator {
  return declare(kind, options);
}

export function Int({ min, max, ...options }: Bounds & FieldOptions = {}): PropertyDecorator {
  return declare(kinds.int({ min, max }), options);
}

export function Num({ min, max, ...options }: Bounds & FieldOptions = {}): PropertyDecorator {
  return declare(kinds.number({ min, max }), options);
}

export function Text(all: TextRules & FieldOptions = {}): PropertyDecorator {
  const { min, max, pattern, accepts, verbatim, ...options } = all;
  return declare(kinds.text({ min, max, pattern, accepts, verbatim }), options);
}

export function Bool(options: FieldOptions = {}): PropertyDecorator {
  return declare(kinds.bool(), options);
}

export function Time(options: FieldOptions = {}): PropertyDecorator {
  return declare(kinds.time(), options);
}

/** A closed set, for input. Letter case does not matter. */
export function Choice(values: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  return declare(kinds.choice(values), options);
}

/** A set that may grow, for answers. */
export function OpenChoice(values: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  return declare(kinds.openChoice(values), options);
}

export function Nested(type: Type, options: FieldOptions = {}): PropertyDecorator {
  const kind: Kind = { schema: { type }, accepts: 'an object', test: (value) => value instanceof type };
  return applyDecorators(
    declare(kind, options),
    TransformTo(() => type),
    ValidateNested(),
  );
}

/** A list of objects, for answers. */
export function NestedList(type: Type, { optional, ...options }: FieldOptions = {}): PropertyDecorator {
  return ApiProperty({ type: [type], ...options, required: !optional });
}
