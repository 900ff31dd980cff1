import { Injectable } from '@nestjs/common';
import { type Credential, Database, type Page, type PageQuery, Problem } from '../platform';
import { issueKey, revoke } from './credentials';
import type { ApiKeyDto, CreatedApiKeyDto, NewApiKeyBody } from './dto/api-key.dto';
import { newestFirst } from './listing';
import { UserChanges } from './user-changes';
import { assertNotGuest } from './users';

export const MAX_KEYS = 20;

/** Apps' tokens are stored with the same kind. */
const KEY = { kind: 'api_key', app: null } as const;

function keyOf({ id, label, scopes, createdAt, lastUsedAt }: Credential): ApiKeyDto {
  return {
    id,
    name: label ?? '',
    scopes,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  };
}

/** The keys of a registered user or of a bot account. */
@Injectable()
export class ApiKeys {
  constructor(
    private readonly database: Database,
    private readonly changes: UserChanges,
  ) {}

  create(userId: string, { name, scopes }: NewApiKeyBody): Promise<CreatedApiKeyDto> {
    return this.changes.apply(userId, async (tx, user) => {
      // A key outlasts a sign-in, and a guest could never come back to revoke it.
      assertNotGuest(user, 'make API keys');
      if ((await tx.credential.count({ where: { ...KEY, userId, revoked: false } })) >= MAX_KEYS) {
        throw Problem.conflict('too_many_keys', `A user may have ${MAX_KEYS} keys. Revoke one first.`);
      }
      const plays = scopes?.includes('play') ?? user.kind === 'bot';
      const { credential, token } = await issueKey(tx, userId, name, plays ? ['read', 'play'] : ['read']);
      return { ...keyOf(credential), token };
    });
  }

  list(userId: string, query: PageQuery): Promise<Page<ApiKeyDto>> {
    const mine = { ...KEY, userId, revoked: false } as const;
    return newestFirst(
      query,
      (slice) => this.database.credential.findMany({ ...slice, where: { ...slice.where, ...mine } }),
      keyOf,
    );
  }

  async revoke(userId: string, id: string): Promise<void> {
    await this.changes.apply(userId, async (tx) => {
      if ((await revoke(tx, userId, { ...KEY, id })) === 0) throw Problem.notFound('key');
    });
  }
}
