import { Problem } from '../problem';

export function parseBody(bytes: Buffer): unknown {
  try {
    // The decoder also drops the byte order mark that Windows tools put first.
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).trim();
    return text === '' ? {} : JSON.parse(text);
  } catch {
    throw Problem.invalidField('body', 'must be JSON in UTF-8');
  }
}
