import { ApiError, OAuthApp } from '../client';
import { findServer } from './play/server';
import { sanitize } from './play/text';
import { forgetToken, savedToken, saveToken } from './saved-logins';

export interface LoginFlags {
  server?: string;
}

async function withApp({ server }: LoginFlags, work: (app: OAuthApp) => Promise<void>): Promise<void> {
  const { url } = await findServer(server, false);
  await work(new OAuthApp(url, { clientId: 'Rottesmell terminal', scope: 'play' })).catch(
    (error: unknown) => {
      throw error instanceof ApiError ? new Error(sanitize(error.detail)) : error;
    },
  );
}

/** `rottesmell login`. The password is typed in a browser, on this machine or any other. */
export function login(flags: LoginFlags): Promise<void> {
  return withApp(flags, async (app) => {
    const client = await app.signInDevice(({ completeUrl, userCode }) => {
      console.log(
        `Open ${sanitize(completeUrl)}\nand check that it shows the code ${sanitize(userCode)}. Waiting...`,
      );
    });
    const earlier = savedToken(app.url);
    const file = saveToken(app.url, client.token as string);
    if (earlier) await app.revoke(earlier);
    const { username } = await client.get('/v1/me');
    console.log(`Signed in to ${app.url} as ${sanitize(username ?? '')}. The token is in ${file}.`);
  });
}

/** `rottesmell logout`. If the server cannot be reached, the token is kept for another try. */
export function logout(flags: LoginFlags): Promise<void> {
  return withApp(flags, async (app) => {
    const token = savedToken(app.url);
    if (token) await app.revoke(token);
    forgetToken(app.url);
    console.log(token ? `Signed out of ${app.url}.` : `You were not signed in to ${app.url}.`);
  });
}
