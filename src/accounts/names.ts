import { randomInt } from 'node:crypto';
import { type Kind, kinds } from '../platform';

const MAX_NAME_LENGTH = 64;
/** Controls, line breaks, the marks that reverse the text after them, and what XML cannot hold. */
const DISRUPTIVE = /[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069\p{Noncharacter_Code_Point}]/u;
const INVISIBLE = /^[\p{White_Space}\p{Default_Ignorable_Code_Point}\u2800]*$/u;

export const USERNAME: Kind = kinds.text({
  min: 3,
  max: 32,
  pattern: /^(?![uU][sS][rR]_)[A-Za-z0-9_.-]+$/,
  accepts: '3 to 32 ASCII letters, digits, "_", "." or "-", not starting with "usr_"',
});

export const PASSWORD: Kind = kinds.text({ min: 8, max: 256, verbatim: true });

function tidyName(text: string): string {
  if (INVISIBLE.test(text)) return '';
  return text
    .normalize('NFC')
    .replace(/\p{Zs}+/gu, ' ')
    .trim();
}

/** A name that people read, in any script. Where a blank one is allowed, it arrives as ''. */
export function readableName(blank: 'allowed' | 'refused'): Kind {
  const min = blank === 'allowed' ? 0 : 1;
  const text = kinds.text({ min, max: MAX_NAME_LENGTH });
  return {
    schema: text.schema,
    accepts: `text of ${min ? '1' : 'up'} to ${MAX_NAME_LENGTH} characters, with no control characters or direction overrides`,
    test: (value) => text.test(value) && !DISRUPTIVE.test(value as string),
    tidy: (value) => (typeof value === 'string' ? tidyName(value) : value),
  };
}

/** What sign-in and look-ups match. */
export function usernameKey(username: string): string {
  return username.trim().toLowerCase();
}

export function guestName(): string {
  return `Guest ${randomInt(1_000, 10_000)}`;
}

export function isGuestName(displayName: string): boolean {
  return /^Guest \d{4}$/.test(displayName);
}
