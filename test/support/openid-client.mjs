// Runs one flow with openid-client, knowing only the server's address. It prints the URL that the user must visit,
// reads the URL that they came back to if there is one, and then prints what it got.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import * as openid from 'openid-client';

const [server, flow] = process.argv.slice(2);
const config = await openid.discovery(new URL(server), 'Outside client', undefined, openid.None(), {
  algorithm: 'oauth2',
  // The test's server has no TLS.
  execute: [openid.allowInsecureRequests],
});

async function codeFlow() {
  const [pkceCodeVerifier, expectedState] = [openid.randomPKCECodeVerifier(), openid.randomState()];
  const url = openid.buildAuthorizationUrl(config, {
    redirect_uri: 'http://127.0.0.1:8765/callback',
    scope: 'read play',
    state: expectedState,
    code_challenge: await openid.calculatePKCECodeChallenge(pkceCodeVerifier),
    code_challenge_method: 'S256',
  });
  console.log(url.href);
  const [callback] = await once(createInterface(process.stdin), 'line');
  return openid.authorizationCodeGrant(config, new URL(callback), { pkceCodeVerifier, expectedState });
}

async function deviceFlow() {
  const device = await openid.initiateDeviceAuthorization(config, { scope: 'read play' });
  console.log(device.verification_uri_complete);
  return openid.pollDeviceAuthorizationGrant(config, device);
}

const { access_token, scope } = await (flow === 'code' ? codeFlow() : deviceFlow());
const me = new URL('/v1/me', server);
const { id } = await (await openid.fetchProtectedResource(config, access_token, me, 'GET')).json();
await openid.tokenRevocation(config, access_token);
const revoked = await openid.fetchProtectedResource(config, access_token, me, 'GET').catch((error) => error);
console.log(JSON.stringify({ id, scope, statusOnceRevoked: revoked.status }));
