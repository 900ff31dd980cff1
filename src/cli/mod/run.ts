import { ApiError, Client } from '../../client';
import { findServer } from '../play/server';
import { sanitize } from '../play/text';
import { type ActionName, ACTIONS, type ModFlags } from './actions';

const SIGN_IN = 'Sign in with: export ROTTESMELL_TOKEN=$(rottesmell mod login <username>)';

const HINTS: Readonly<Record<string, string>> = {
  unauthorized: SIGN_IN,
  insufficient_scope: SIGN_IN,
  not_moderator: 'The operator makes one with: rottesmell grant <username> moderator',
};

/** JSON escapes only the ASCII controls, and a terminal obeys more than those. */
function asJson(answer: unknown): string {
  return JSON.stringify(answer, null, 2).replace(/[^\n -~]/gu, (sign) =>
    sanitize(sign) === sign ? sign : `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** `rottesmell mod <name>`. */
export async function run(
  name: ActionName,
  [subject = '', ...words]: string[],
  flags: ModFlags,
): Promise<void> {
  const token = name === 'login' ? undefined : flags.token;
  if (name !== 'login' && !token?.trim()) throw new Error(`This needs a moderator's token. ${SIGN_IN}`);
  const client = new Client((await findServer(flags.server, false)).url, { token, retryForMs: 10_000 });
  try {
    const { answer, lines } = await ACTIONS[name]({ client, subject, text: words.join(' '), flags });
    console.log(flags.json ? asJson(answer) : lines.map(sanitize).join('\n'));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const hint = token && HINTS[error.code];
    throw new Error(sanitize(hint ? `${error.message} ${hint}` : error.message), { cause: error });
  }
}
