import { type Credential, newId, type Prisma, type Scope, type Transaction } from '../platform';
import { hashToken, newToken, SIGN_IN_LIFETIME_MS } from './secrets';

const MAX_USER_AGENT_LENGTH = 200;

/** A new credential, with the only copy of its token. */
export interface Issued {
  credential: Credential;
  token: string;
}

/** Where a request came from. */
export interface Origin {
  address: string;
  userAgent: string | undefined;
}

export async function issueSignIn(tx: Transaction, userId: string, origin: Origin): Promise<Issued> {
  const token = newToken('sign_in');
  const now = new Date();
  const credential = await tx.credential.create({
    data: {
      id: newId('sin'),
      userId,
      kind: 'sign_in',
      tokenHash: hashToken(token),
      label: origin.userAgent?.replace(/\p{Cc}/gu, ' ').slice(0, MAX_USER_AGENT_LENGTH) || null,
      scopes: ['read', 'play', 'account'],
      createdAt: now,
      lastUsedAt: now,
      expiresAt: new Date(now.getTime() + SIGN_IN_LIFETIME_MS),
    },
  });
  return { credential, token };
}

export async function issueKey(
  tx: Transaction,
  userId: string,
  label: string,
  scopes: Scope[],
): Promise<Issued> {
  const token = newToken('api_key');
  const credential = await tx.credential.create({
    data: { id: newId('key'), userId, kind: 'api_key', tokenHash: hashToken(token), label, scopes },
  });
  return { credential, token };
}

/** Call it inside `UserChanges.apply`. Gives the number of credentials revoked. */
export async function revoke(
  tx: Transaction,
  userId: string,
  which: Prisma.CredentialWhereInput = {},
): Promise<number> {
  const where = { ...which, userId, revoked: false };
  return (await tx.credential.updateMany({ where, data: { revoked: true } })).count;
}
