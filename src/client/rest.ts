import createClient, { type FetchResponse, type MaybeOptionalInit } from 'openapi-fetch';
import type { ErrorData } from '../protocol';
import { ApiError, unreachable } from './errors';
import type { paths } from './generated/openapi';
import { backOffMs, sleep } from './timing';

type Method = 'get' | 'post' | 'patch' | 'delete';
type PathWith<M extends Method> = {
  [Path in keyof paths]: paths[Path] extends Record<M, object> ? Path : never;
}[keyof paths];
type InitOf<M extends Method, Path extends keyof paths> = MaybeOptionalInit<paths[Path], M>;
type Succeeded<Result> = Result extends { data: infer Data } ? Data : never;

/** A call to a route of openapi.yaml. It resolves to the answer's body, or throws an `ApiError`. */
export type RestCall<M extends Method> = <
  Path extends PathWith<M>,
  Init extends InitOf<M, Path> = InitOf<M, Path>,
>(
  path: Path,
  ...init: undefined extends InitOf<M, Path> ? [Init?] : [Init]
) => Promise<Succeeded<FetchResponse<paths[Path][M] & Record<string, unknown>, Init, `${string}/${string}`>>>;

/** For one attempt, beyond the wait that a long poll asks for. */
const TIMEOUT_MS = 30_000;
const MAX_RETRIES = 4;
/** A longer wait is for the caller to decide on. */
const LONGEST_RETRY_AFTER_MS = 10_000;
/** The writes that have the effect of once, however often they arrive. */
const REPEATABLE = /\/(join|tickets|ready|slap|resign)$/;

interface Init {
  params?: { query?: { waitMs?: number } };
  signal?: AbortSignal | null;
  headers?: ConstructorParameters<typeof Headers>[0];
}
type Send = (
  method: Method,
  path: string,
  init: object,
) => Promise<{ data?: unknown; error?: unknown; response: Response }>;

function refusalOf(body: unknown, { status, url }: Response): ApiError {
  if (typeof (body as Partial<ErrorData> | undefined)?.code === 'string') {
    return new ApiError({ ...(body as ErrorData), status });
  }
  // A proxy's own error page, or some other server.
  const code = [502, 503, 504].includes(status) ? 'unavailable' : 'bad_answer';
  return new ApiError({ code, detail: `${url} answered with status ${status}.`, status });
}

export function restCall<M extends Method>(
  method: M,
  baseUrl: string,
  token: () => string | undefined,
): RestCall<M> {
  const send = createClient<paths>({ baseUrl }).request as unknown as Send;

  async function attempt(path: string, init: Init): Promise<unknown> {
    const headers = new Headers(init.headers);
    const bearer = token();
    if (bearer && !headers.has('Authorization')) headers.set('Authorization', `Bearer ${bearer}`);
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), TIMEOUT_MS + (init.params?.query?.waitMs ?? 0));
    const signal = init.signal ? AbortSignal.any([init.signal, patience.signal]) : patience.signal;
    const { data, error, response } = await send(method, path, { ...init, headers, signal })
      .catch((cause: unknown) => {
        if (init.signal?.aborted) throw cause;
        if ((cause as Error).name !== 'SyntaxError') throw unreachable(baseUrl, cause);
        const detail = `${baseUrl}${path} did not answer with JSON. For text, pass parseAs: 'text'.`;
        throw new ApiError({ code: 'bad_answer', detail }, { cause });
      })
      .finally(() => clearTimeout(timer));
    if (!response.ok) throw refusalOf(error, response);
    return data;
  }

  return async function call(path: string, init: Init = {}): Promise<unknown> {
    // A rate limit refuses before anything is done. After an outage, nobody knows whether the write was made.
    const passing = [
      'rate_limited',
      ...(method === 'get' || REPEATABLE.test(path) ? ['unavailable', 'unreachable'] : []),
    ];
    for (let failures = 0; ; failures++) {
      try {
        return await attempt(path, init);
      } catch (error) {
        if (!(error instanceof ApiError) || !passing.includes(error.code) || failures >= MAX_RETRIES)
          throw error;
        const waitMs = Math.max(error.retryAfterMs ?? 0, backOffMs(failures));
        if (waitMs > LONGEST_RETRY_AFTER_MS) throw error;
        await sleep(waitMs);
      }
    }
  } as RestCall<M>;
}
