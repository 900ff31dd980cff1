import {
  createParamDecorator,
  type CustomDecorator,
  type ExecutionContext,
  SetMetadata,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { User } from '../../protocol';
import { Problem } from '../problem';

/** An API key has `read`, `play` or both. Only a sign-in has `account`, so a key cannot make keys. */
export type Scope = 'read' | 'play' | 'account';

/** `optional` needs no token, but one that is sent must be good. */
export type AccessLevel = 'public' | 'optional' | Scope;

/** Who is calling. */
export interface Caller {
  readonly user: User;
  /** The sign-in or API key that the token belongs to. */
  readonly credentialId: string;
  readonly scopes: readonly Scope[];
}

export type CallerRequest = FastifyRequest & { caller?: Caller };

export const ACCESS = 'rottesmell:access';
export const PERSONAL = 'rottesmell:personal';
export const WHILE_BANNED = 'rottesmell:while-banned';

/** A route or socket command without this is closed to everybody. `@Route` applies it. */
export function Access(level: AccessLevel): CustomDecorator {
  return SetMetadata(ACCESS, level);
}

/** The one access check, for REST and sockets alike. */
export function assertAccess(level: AccessLevel | undefined, caller: Caller | undefined): void {
  if (level === 'public' || level === 'optional') return;
  if (!caller) throw Problem.unauthorized('This needs a token. POST /v1/auth/guest gives you one.');
  if (level === undefined) throw Problem.forbidden('This is closed to everybody.');
  if (caller.scopes.includes(level)) return;
  const needs = level === 'account' ? 'a sign-in token, not an API key' : `a key with the scope "${level}"`;
  throw Problem.forbidden(`This needs ${needs}.`, 'insufficient_scope');
}

/** The `Caller`; undefined without a good token, and on a `public` route that is not `personal`. */
export const CurrentCaller = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<CallerRequest>().caller,
);

/** The token in an Authorization header; undefined without the header. */
export function bearerToken(header: string | undefined): string | undefined {
  if (!header?.trim()) return undefined;
  const token = /^\s*bearer\s+(\S+)\s*$/i.exec(header)?.[1];
  if (!token) throw Problem.unauthorized('The Authorization header must read "Bearer <token>".');
  return token;
}
