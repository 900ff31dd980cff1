export { AccountsModule } from './accounts.module';
export { holdUsername, releaseUsername } from './deletion/anonymise';
export {
  activeSanctions,
  assertMayPlayRated,
  assertNotBanned,
  FOR_GOOD,
  isBanned,
  SANCTIONS,
  type Sanctions,
} from './bans';
export { issueAppToken, makeRoom, type Origin, revoke } from './credentials/credentials';
export { hashToken, SIGN_IN_LIFETIME_MS } from './credentials/secrets';
export { Tokens } from './credentials/tokens';
export { assertCredentialStands, UPDATE_CACHE, UserChanges } from './credentials/user-changes';
export { Deletion } from './deletion/deletion';
export { GuestRemoval } from './deletion/guest-removal';
export { EXAMPLE_PASSWORD, LoginBody, RegisterBody, SignedInDto } from './dto/auth.dto';
export { ConfirmingPassword } from './dto/confirmation.dto';
export { RecoveryBody } from './dto/recovery.dto';
export { NEW_USERS_BY_ADDRESS } from './limits';
export {
  type Apart,
  assertMayFollow,
  assertMayMeet,
  CONFINED,
  hidesFrom,
  inGroup,
  notForManaged,
  strangersAmong,
} from './managed';
export { guestName, isGuestName, MAX_TYPED_PASSWORD, PASSWORD, USERNAME } from './names/names';
export { assertAllowedName, objectionTo, publicName } from './names/public-names';
export { readableName, shownName } from './names/readable-names';
export { drawUsername, usernameColumns } from './names/usernames';
export { Profiles } from './profile/profiles';
export { assertNotGuest, claimingUsername, named, Users } from './profile/users';
export { type Act, logAct, logAdminAct } from './roles/log';
export { assertRole, hasRole, ROLES } from './roles/roles';
export { createServiceKey, listServiceKeys, revokeServiceKey } from './roles/service-keys';
export { setRole } from './roles/set-role';
export { Auth } from './sign-in/auth';
export { Confirmations, wrongPassword } from './sign-in/confirmations';
export { RequestOrigin } from './sign-in/origin';
export { hashPassword } from './sign-in/passwords';
export type { Proof } from './sign-in/proof';
export { Recovery } from './sign-in/recovery';
export { newRecoveryCode as drawPassword } from './sign-in/recovery-codes';
export { registerUser } from './sign-in/registration';
export { replacePassword, resetPassword, withNewPassword } from './sign-in/reset-password';
export { lockUserAndBots, lockUsers, lockUsersAndRead, userAndBots } from './user-locks';
export { userJson } from './user-json';
export { assertMayMakeAccounts } from './sign-in/new-users';
