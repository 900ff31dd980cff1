import { randomInt } from 'node:crypto';

/** No digits and no L, so nothing looks like anything else in either case; no vowels, so no words. */
const ALPHABET = 'BCDFGHJKMNPQRSTVWXZ';
const LENGTH = 8;

export function newCode(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
}

/** A code may come in any case, with spaces or dashes anywhere. */
export function readReference(idOrCode: string): { id: string } | { code: string } {
  if (idOrCode.startsWith('lob_')) return { id: idOrCode };
  return { code: idOrCode.replace(/[\s\p{Dash}]/gu, '').toUpperCase() };
}
