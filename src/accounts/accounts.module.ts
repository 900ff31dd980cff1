import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccessGuard } from './access.guard';
import { ApiKeys } from './api-keys';
import { ApiKeysController } from './api-keys.controller';
import { Auth } from './auth';
import { AuthController } from './auth.controller';
import { BotAccounts } from './bot-accounts';
import { BotAccountsController } from './bot-accounts.controller';
import { DeletedUsers } from './deleted-users';
import { PasswordChecks } from './password-checks';
import { ProfileController } from './profile.controller';
import { Profiles } from './profiles';
import { Recovery } from './recovery';
import { RecoveryController } from './recovery.controller';
import { SignIns } from './sign-ins';
import { TokenCache } from './token-cache';
import { Tokens } from './tokens';
import { UserChanges } from './user-changes';
import { UserLists } from './user-lists';
import { Users } from './users';
import { UsersController } from './users.controller';

const SHARED = [
  ApiKeys,
  Auth,
  BotAccounts,
  DeletedUsers,
  Profiles,
  Recovery,
  SignIns,
  Tokens,
  UserChanges,
  Users,
];

@Module({
  controllers: [
    AuthController,
    UsersController,
    ProfileController,
    RecoveryController,
    ApiKeysController,
    BotAccountsController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    PasswordChecks,
    TokenCache,
    UserLists,
    ...SHARED,
  ],
  exports: SHARED,
})
export class AccountsModule {}
