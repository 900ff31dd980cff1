import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Authenticator, RouteQueues } from '../../infra';
import { AccessGuard } from './credentials/access.guard';
import { ApiKeys } from './credentials/api-keys';
import { ApiKeysController } from './credentials/api-keys.controller';
import { ManagedGuard } from './credentials/managed.guard';
import { TokenCache } from './credentials/token-cache';
import { Tokens } from './credentials/tokens';
import { UserChanges } from './credentials/user-changes';
import { Deletion } from './deletion/deletion';
import { DeletionController } from './deletion/deletion.controller';
import { GuestRemoval } from './deletion/guest-removal';
import { AccountData } from './personal-data';
import { BotAccounts } from './profile/bot-accounts';
import { BotAccountsController } from './profile/bot-accounts.controller';
import { ProfileController } from './profile/profile.controller';
import { Profiles } from './profile/profiles';
import { UserLists } from './profile/user-lists';
import { Users } from './profile/users';
import { UsersController } from './profile/users.controller';
import { Auth } from './sign-in/auth';
import { AuthController } from './sign-in/auth.controller';
import { Confirmations } from './sign-in/confirmations';
import { PasswordChecks } from './sign-in/password-checks';
import { Recovery } from './sign-in/recovery';
import { RecoveryController } from './sign-in/recovery.controller';
import { SignIns } from './sign-in/sign-ins';

const SHARED = [Profiles, Deletion, GuestRemoval, Auth, Confirmations, Recovery, UserChanges, Users, Tokens];

/** Global, because live needs its `Authenticator` and may import no feature. */
@Global()
@Module({
  controllers: [
    AuthController,
    DeletionController,
    UsersController,
    ProfileController,
    RecoveryController,
    ApiKeysController,
    BotAccountsController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_GUARD, useExisting: RouteQueues },
    { provide: APP_GUARD, useClass: ManagedGuard },
    { provide: Authenticator, useExisting: Tokens },
    AccountData,
    ApiKeys,
    BotAccounts,
    SignIns,
    PasswordChecks,
    TokenCache,
    UserLists,
    ...SHARED,
  ],
  exports: [Authenticator, ...SHARED],
})
export class AccountsModule {}
