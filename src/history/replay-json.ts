import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Replay } from '../protocol';

/** About 50 KB of events, and a fraction of a millisecond. */
const ITEMS_A_CHUNK = 200;

/** `JSON.stringify(replay)` in pieces, with a turn of the event loop between them. */
export async function* replayJson(replay: Replay): AsyncGenerator<string> {
  let text = '';
  for (const [index, [field, value]] of Object.entries<unknown>({ ...replay }).entries()) {
    text += `${index === 0 ? '{' : ','}"${field}":`;
    if (!Array.isArray(value) || value.length <= ITEMS_A_CHUNK) {
      text += JSON.stringify(value);
      continue;
    }
    for (let start = 0; start < value.length; start += ITEMS_A_CHUNK) {
      const items = JSON.stringify(value.slice(start, start + ITEMS_A_CHUNK)).slice(1, -1);
      yield `${text}${start === 0 ? '[' : ','}${items}`;
      text = '';
      await nextTurn();
    }
    text = ']';
  }
  yield `${text}}`;
}
