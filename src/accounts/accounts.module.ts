import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccessGuard } from './access.guard';
import { Auth } from './auth';
import { AuthController } from './auth.controller';
import { PasswordChecks } from './password-checks';
import { TokenCache } from './token-cache';
import { Tokens } from './tokens';
import { UserChanges } from './user-changes';
import { Users } from './users';
import { UsersController } from './users.controller';

@Module({
  controllers: [AuthController, UsersController],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    Auth,
    PasswordChecks,
    TokenCache,
    Tokens,
    UserChanges,
    Users,
  ],
  exports: [Tokens, Users],
})
export class AccountsModule {}
