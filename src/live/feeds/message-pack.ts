import { Packr } from 'msgpackr';

/** Bytes as a Latin-1 string, one to a character. Small ones cost less to make, join and collect than Buffers do. */
export type Bytes = string;

/** Without records, which are an extension of this library's own. Maps stay maps, since their keys may be numbers. */
export const messagePack = new Packr({ useRecords: false, mapsAsObjects: false, int64AsType: 'number' });

export function pack(value: unknown): Bytes {
  return messagePack.pack(value).toString('latin1');
}
