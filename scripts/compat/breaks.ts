import { SchemaComparison } from './schemas';
import { type Part, type Parts, type Spec, surfaceOf } from './surface';

/** A token that has one of these scopes has all those before it. */
const SCOPES: readonly unknown[] = ['read', 'play', 'account'];

/** Asking for a weaker scope locks nobody out. Dropping the need for a token can change the answer, so it does not count. */
function widensAccess(was: unknown, now: unknown): boolean {
  return SCOPES.includes(now) && SCOPES.indexOf(now) < SCOPES.indexOf(was);
}

/** OpenAPI's `security` lists the ways in, and an empty list means the one way that needs nothing. */
function keepsWaysIn(was: unknown, now: unknown): boolean {
  const waysOf = (security: unknown): string[] =>
    (Array.isArray(security) && security.length > 0 ? security : [{}]).map((way) => JSON.stringify(way));
  return waysOf(was).every((way) => waysOf(now).includes(way));
}

/** Each change from `released` to `current` that could break a client, as a line. Both are OpenAPI 3.0 or AsyncAPI 3. */
export function breakingChanges(released: Spec, current: Spec): string[] {
  function* inPart(was: Part, now: Part, at: string): Generator<string> {
    for (const [name, fact] of Object.entries(was.facts ?? {})) {
      if (name === 'access' && widensAccess(fact, now.facts?.[name])) continue;
      if (name === 'security' && keepsWaysIn(fact, now.facts?.[name])) continue;
      const [before, after] = [fact, now.facts?.[name]].map((value) => JSON.stringify(value));
      if (before !== after) yield `${at}: ${name} went from ${before} to ${after}`;
    }
    if (was.value && now.value) {
      const comparison = new SchemaComparison(released, current, was.value.direction);
      comparison.compare(was.value.schema, now.value.schema, `${at}, $`);
      yield* comparison.breaks;
      if (was.value.direction === 'output' && was.value.required && !now.value.required)
        yield `${at}: may now be missing`;
    }
    yield* inParts(was.parts ?? {}, now.parts ?? {}, `${at}, `);
  }

  function* inParts(earlier: Parts, later: Parts, prefix: string): Generator<string> {
    for (const [name, was] of Object.entries(earlier)) {
      const now = later[name];
      if (now) yield* inPart(was, now, prefix + name);
      else yield `${prefix}${name}: is gone`;
    }
    for (const [name, { value }] of Object.entries(later)) {
      if (value?.direction === 'input' && value.required && !earlier[name]?.value?.required)
        yield `${prefix}${name}: is now required`;
    }
  }

  return [...inParts(surfaceOf(released), surfaceOf(current), '')];
}
