export { AccountsModule } from './accounts.module';
export { anonymise } from './anonymise';
export { ApiKeys, MAX_KEYS } from './api-keys';
export { MAX_SIGN_INS } from './auth';
export {
  activeSanctions,
  assertMayPlayRated,
  assertNotBanned,
  FOR_GOOD,
  isBanned,
  notBanned,
  SANCTIONS,
  type Sanctions,
} from './bans';
export { BotAccounts, MAX_BOTS } from './bot-accounts';
export type { Origin } from './credentials';
export { DeletedUsers } from './deleted-users';
export { ApiKeyDto } from './dto/api-key.dto';
export { EXAMPLE_PASSWORD } from './dto/auth.dto';
export { SignInDto } from './dto/sign-in.dto';
export { newestFirst } from './listing';
export { guestName, MAX_TYPED_PASSWORD, usernameKey } from './names';
export { RequestOrigin } from './origin';
export { Profiles } from './profiles';
export { publicName } from './public-names';
export { readableName, shownName } from './readable-names';
export { SignIns } from './sign-ins';
export { isTokenRefusal, Tokens } from './tokens';
export { UserChanges } from './user-changes';
export { assertNotGuest, claimingUsername, named, Users } from './users';
