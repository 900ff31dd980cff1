import { createHash } from 'node:crypto';

/** Four numbers between 0 and 1, always the same for one seat and card. */
export type Luck = (
  purpose: 'slap' | 'play',
  seat: number,
  number: number,
) => [number, number, number, number];

/** Because a draw never changes, nothing that a player does can roll a bot's dice again. */
export function luckFrom(secret: string): Luck {
  return (purpose, seat, number) => {
    const bytes = createHash('sha256').update(`${secret} ${purpose} ${seat} ${number}`).digest();
    const draw = (index: number): number => (bytes.readUInt32BE(index * 4) + 0.5) / 2 ** 32;
    return [draw(0), draw(1), draw(2), draw(3)];
  };
}
