import { type Caller, isApp } from './access';

/** Whoever has the code of a private lobby or tournament can join it, which is more than reading. */
export function mayNotSeeCodes(caller: Caller | undefined): boolean {
  return caller !== undefined && isApp(caller) && !caller.scopes.includes('play');
}

/**
 * A copy of an answer or a notice with every `code` blank, unless its object says that it is public. So a new
 * route is safe without knowing of this. Blank, not null, because released clients expect a string.
 */
export function withoutPrivateCodes(value: unknown): unknown {
  function hide(this: { visibility?: unknown }, name: string, field: unknown): unknown {
    return name === 'code' && typeof field === 'string' && this.visibility !== 'public' ? '' : field;
  }
  return JSON.parse(JSON.stringify(value, hide));
}
