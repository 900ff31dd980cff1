import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ACCESS, type AccessLevel, assertAccess, bearerToken, type CallerRequest, Limits } from '../platform';
import { Tokens } from './tokens';

/** Stands before every REST route. One that declares no access is closed. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: Tokens,
    private readonly limits: Limits,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // The socket adapter makes the same check on each frame.
    if (context.getType() !== 'http') return true;
    const level = this.reflector.get<AccessLevel | undefined>(ACCESS, context.getHandler());
    if (level === 'public') return true;

    const request = context.switchToHttp().getRequest<CallerRequest>();
    const token = bearerToken(request.headers.authorization);
    if (token) {
      request.caller = await this.tokens.authenticate(token);
      await this.limits.spend('requestsByUser', request.caller.user.id);
    }
    assertAccess(level, request.caller);
    return true;
  }
}
