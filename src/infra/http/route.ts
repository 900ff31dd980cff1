import { applyDecorators, Header, HttpCode, SetMetadata, type Type } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import {
  ApiExtension,
  ApiExtraModels,
  ApiOperation,
  type ApiOperationOptions,
  ApiResponse,
  getSchemaPath,
} from '@nestjs/swagger';
import { ProblemDto } from '../dto/problem.dto';
import type { Sheddable } from '../overload/pressure';
import { Access, type AccessLevel, IDENTITY, PERSONAL, WHILE_BANNED, WHILE_MANAGED } from './access';
import type { FileBody } from './file-body';
import { PROBLEM_TYPE } from './problem.filter';

export interface RouteOptions {
  /** The operation id. Generated clients use it, so it never changes. */
  id: string;
  summary: string;
  description?: string;
  access: AccessLevel;
  /** For a `public` route that shows more to a signed-in user. An invalid token is treated as no token. */
  personal?: boolean;
  /** It needs no token on a closed server either. Only for the probes, the specs and signing in. */
  whileClosed?: boolean;
  /** A banned user may still call it. */
  whileBanned?: boolean;
  /** For an `account` route that a managed account may call. */
  whileManaged?: boolean;
  /** Also open to an app with only the scope `identity`. The handler must leave out what that may not see. */
  identity?: boolean;
  /** A DTO, or the media type of a text answer. Without one the status is 204. */
  answer?: Type | `${string}/${string}`;
  /** For a body that may be a file. The handler takes it with `@FileOr`. */
  file?: FileBody;
  /** The DTO of each line of an NDJSON answer. */
  line?: Type;
  status?: 200 | 201;
  /** What a 200 means on a route that first answers 201. The handler sets that status itself. */
  repeat?: string;
  /** What kind of work this is, if an overloaded node may refuse it. Without it the route is never shed. */
  shed?: Sheddable;
  /** False for a route that has a queue of its own, and skips those in `RouteQueues`. */
  queued?: boolean;
  /** The route's own error codes by status, such as `{ 409: ['lobby_full'] }`. */
  errors?: Readonly<Record<number, readonly string[]>>;
}

function answerOf(status: number, description: string, { answer, line }: RouteOptions): MethodDecorator {
  if (typeof answer !== 'string') return ApiResponse({ status, description, type: answer });
  // OpenAPI 3.2 calls this `itemSchema`. As the `schema`, it would have clients parse the whole answer as one line.
  const lines = line && { 'x-oai-itemSchema': { $ref: getSchemaPath(line) } };
  return applyDecorators(
    ApiExtraModels(...(line ? [line] : [])),
    Header('Content-Type', `${answer}; charset=utf-8`),
    ApiResponse({ status, description, content: { [answer]: { schema: { type: 'string' }, ...lines } } }),
  );
}

/** The file is only described: given two media types, orval's client does not compile, and sends neither rightly. */
function requestBodyOf({ type, or }: FileBody): ApiOperationOptions['requestBody'] {
  return {
    required: true,
    description: `This JSON, or a file with the content type \`${type}\`.`,
    content: { 'application/json': { schema: { $ref: getSchemaPath(or) } } },
  };
}

function errorsOf({
  access,
  whileBanned,
  whileManaged,
  whileClosed,
  errors = {},
}: RouteOptions): MethodDecorator[] {
  const all: Record<number, readonly string[]> = {
    400: ['invalid_request'],
    429: ['rate_limited'],
    503: ['unavailable'],
  };
  // On a closed server, a public route checks a token as any other does.
  const checksToken = access !== 'public' || !whileClosed;
  if (checksToken) all[401] = ['unauthorized'];
  if (!whileClosed) all[403] = ['insufficient_scope'];
  if (checksToken && !whileBanned) all[403] = [...(all[403] ?? []), 'banned'];
  if (access === 'account' && !whileManaged) all[403] = [...(all[403] ?? []), 'managed_account'];
  if (access === 'admin') all[403] = [...(all[403] ?? []), 'not_admin'];
  for (const [status, codes] of Object.entries(errors)) all[+status] = [...(all[+status] ?? []), ...codes];
  const content = { [PROBLEM_TYPE]: { schema: { $ref: getSchemaPath(ProblemDto) } } };
  return [
    ...Object.entries(all).map(([status, codes]) =>
      ApiResponse({ status: +status, description: codes.map((code) => `\`${code}\``).join(', '), content }),
    ),
    ApiResponse({ status: 'default', description: '`body_too_large`, `internal_error`', content }),
  ];
}

function securityOf({ access, whileClosed }: RouteOptions): Record<string, string[]>[] {
  if (access === 'public' && whileClosed) return [];
  return access === 'public' || access === 'optional' ? [{}, { bearer: [] }] : [{ bearer: [] }];
}

/** Declares a route's access, its answer and its errors, to the server and to openapi.yaml at once. */
export function Route(options: RouteOptions): MethodDecorator {
  const { id, summary, description, access, personal, answer, repeat, shed, queued, file } = options;
  const status = options.status ?? (answer ? 200 : 204);
  return applyDecorators(
    Access(access, options),
    SetMetadata(PERSONAL, personal),
    SetMetadata(WHILE_BANNED, options.whileBanned),
    SetMetadata(WHILE_MANAGED, options.whileManaged),
    SetMetadata(IDENTITY, options.identity),
    HttpCode(status),
    RouteConfig({ shed, queued, answer, file }),
    ApiOperation({
      operationId: id,
      summary,
      description,
      security: securityOf(options),
      ...(file && { requestBody: requestBodyOf(file) }),
    }),
    ApiExtension('x-access', access),
    ApiExtraModels(ProblemDto, ...(file ? [file.or] : [])),
    answerOf(status, { 200: 'OK', 201: 'Created', 204: 'Done' }[status], options),
    ...(repeat ? [answerOf(200, repeat, options)] : []),
    ...errorsOf(options),
  );
}
