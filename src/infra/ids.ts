import { randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';

const CHECK_DIGITS = 6;

/** 120 random bits after a prefix such as `usr_` or `mat_`. */
export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(15).toString('hex')}`;
}

function withCheckDigits(id: string): string {
  const body = id.slice(0, -CHECK_DIGITS);
  return body + crc32(body).toString(16).padStart(CHECK_DIGITS, '0').slice(-CHECK_DIGITS);
}

/** It looks like any other id, but its last digits follow from the 96 random bits before them. */
export function newCheckedId(prefix: string): string {
  return withCheckDigits(newId(prefix));
}

export function hasCheckDigits(id: string): boolean {
  return id.length > CHECK_DIGITS && id === withCheckDigits(id);
}
