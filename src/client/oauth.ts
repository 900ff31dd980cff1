import { Client } from './client';
import { ApiError, hasCode, isTransient, unreachable } from './errors';
import { anySignal, sleep, type WaitOptions } from './timing';

const TIMEOUT_MS = 30_000;
const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
/** What RFC 8628 adds to the interval after each `slow_down`. */
const SLOW_DOWN_MS = 5_000;

export interface OAuthAppOptions {
  /** The name that users see. It needs no registration. */
  clientId: string;
  /** Each includes those before it. `identity` by default. */
  scope?: 'identity' | 'read' | 'play';
}

/** Keep it, in the user's session, until they come back. It is plain JSON. */
export interface PendingSignIn {
  /** Send the user here. */
  url: string;
  redirectUri: string;
  state: string;
  codeVerifier: string;
}

export interface DeviceCode {
  /** The user types it at `url`. */
  userCode: string;
  url: string;
  /** With the code filled in, for a link or a QR code. */
  completeUrl: string;
}

interface DeviceAnswer {
  device_code: string;
  user_code: string;
  verification_uri: string;
  verification_uri_complete: string;
  expires_in: number;
  interval: number;
}

function base64Url(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

function randomText(): string {
  return base64Url(crypto.getRandomValues(new Uint8Array(32)));
}

/** One spelling for the names of this machine, as a local server answers to them all. */
export function serverKey(url: string): string {
  return url.replace(/^http:\/\/(localhost|\[::1\])(?=[:/]|$)/, 'http://127.0.0.1');
}

/** Signs users in without seeing their passwords. A refusal is an `ApiError` whose `code` is OAuth's `error`. */
export class OAuthApp {
  readonly url: string;
  private readonly clientId: string;
  private readonly scope: string;

  constructor(url: string | undefined, { clientId, scope = 'identity' }: OAuthAppOptions) {
    this.url = new Client(url).url;
    this.clientId = clientId;
    this.scope = scope;
  }

  /** The first half of the authorization code flow. */
  async startSignIn(redirectUri: string): Promise<PendingSignIn> {
    const [state, codeVerifier] = [randomText(), randomText()];
    const challenge = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(codeVerifier));
    const query = new URLSearchParams({
      response_type: 'code',
      client_id: this.clientId,
      scope: this.scope,
      redirect_uri: redirectUri,
      state,
      code_challenge: base64Url(new Uint8Array(challenge)),
      code_challenge_method: 'S256',
    });
    return { url: `${this.url}/oauth/authorize?${query.toString()}`, redirectUri, state, codeVerifier };
  }

  /** Takes the URL that the user came back to, or its path and query. Call it once: a repeat revokes the token. */
  async finishSignIn(callbackUrl: string, pending: PendingSignIn): Promise<Client> {
    const answer = new URL(callbackUrl, pending.redirectUri).searchParams;
    const [issuer, error] = [answer.get('iss') ?? '', answer.get('error')];
    if (answer.get('state') !== pending.state)
      throw new ApiError({
        code: 'bad_answer',
        detail: 'This answer is to another sign-in: its state differs.',
      });
    if (serverKey(issuer) !== serverKey(this.url)) {
      const detail = `The answer is from ${JSON.stringify(issuer)}, not ${this.url}. If those are one server, set its PUBLIC_URL.`;
      throw new ApiError({ code: 'bad_answer', detail });
    }
    if (error) throw new ApiError({ code: error, detail: answer.get('error_description') ?? 'Refused.' });
    return this.redeem({
      grant_type: 'authorization_code',
      code: answer.get('code') ?? '',
      code_verifier: pending.codeVerifier,
      redirect_uri: pending.redirectUri,
    });
  }

  /** The device flow: `show` the code to the user, and this waits until they have answered. */
  async signInDevice(show: (code: DeviceCode) => void, { signal }: WaitOptions = {}): Promise<Client> {
    const device = await this.send<DeviceAnswer>('device_authorization', { scope: this.scope }, signal);
    show({
      userCode: device.user_code,
      url: device.verification_uri,
      completeUrl: device.verification_uri_complete,
    });
    const deadline = Date.now() + device.expires_in * 1_000;
    for (let intervalMs = device.interval * 1_000; ;) {
      await sleep(intervalMs, signal);
      try {
        return await this.redeem({ grant_type: DEVICE_GRANT, device_code: device.device_code }, signal);
      } catch (error) {
        if (hasCode(error, 'authorization_pending')) continue;
        const waits = hasCode(error, 'slow_down', 'temporarily_unavailable') || isTransient(error);
        if (!waits || Date.now() > deadline) throw error;
        intervalMs += SLOW_DOWN_MS;
      }
    }
  }

  /** Ends a token that this app was given, and closes its sockets. */
  async revoke(token: string): Promise<void> {
    await this.send('revoke', { token });
  }

  private async redeem(grant: Record<string, string>, signal?: AbortSignal): Promise<Client> {
    const { access_token } = await this.send<{ access_token: string }>('token', grant, signal);
    return new Client(this.url, { token: access_token });
  }

  private async send<Answer>(
    route: string,
    form: Record<string, string>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const url = `${this.url}/oauth/${route}`;
    const body = new URLSearchParams({ client_id: this.clientId, ...form });
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    const [{ ok, status }, text] = await fetch(url, {
      method: 'POST',
      body,
      signal: anySignal(signal, timeout.signal),
    })
      .then(async (response) => [response, await response.text()] as const)
      .catch((cause: unknown) => {
        throw signal?.aborted ? cause : unreachable(this.url, cause);
      })
      .finally(() => clearTimeout(timer));
    const answer = (text.startsWith('{') ? JSON.parse(text) : {}) as Record<string, string | undefined>;
    if (ok && (text === '' || text.startsWith('{'))) return answer as Answer;
    throw new ApiError({
      code: answer.error ?? ([502, 503, 504].includes(status) ? 'unavailable' : 'bad_answer'),
      detail:
        answer.error_description ?? `${url} answered with status ${status}, and not as an OAuth server.`,
      status,
    });
  }
}
