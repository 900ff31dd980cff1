import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { SIZES } from '../limits';
import { Logger } from '../logger';
import { Problem } from '../problem';
import type { ProblemDto } from './problem.dto';

export const PROBLEM_TYPE = 'application/problem+json';

export function problemBody(problem: Problem): ProblemDto {
  const { status } = problem;
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, ...problem.toData() };
}

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  // A streamed answer that fails half way can only be cut, so that the reader sees it is not whole.
  if (reply.raw.headersSent) return void reply.raw.destroy();
  const body = problemBody(problem);
  if (body.retryAfterMs !== undefined) void reply.header('Retry-After', Math.ceil(body.retryAfterMs / 1000));
  if (body.status === 401) void reply.header('WWW-Authenticate', 'Bearer');
  void reply.status(body.status).type(PROBLEM_TYPE).send(JSON.stringify(body));
}

/** The refusals that Nest and Fastify make before a route is reached. */
function frameworkProblem(error: unknown, request: FastifyRequest): Problem | null {
  if (!(error instanceof Error)) return null;
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status === undefined || status >= 500) return null;
  if (status === 413) return new Problem(413, 'body_too_large', `A body may take ${SIZES.bodyBytes} bytes.`);
  if (status !== 404) return new Problem(400, 'invalid_request', error.message);
  const path = request.url.split('?', 1)[0];
  if (path === '/v1/ws') return new Problem(426, 'upgrade_required', 'Open this address as a WebSocket.');
  return new Problem(
    404,
    'not_found',
    `There is no route ${request.method} ${path}. /docs lists the routes.`,
  );
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<FastifyRequest>();
    const problem =
      frameworkProblem(error, request) ?? this.logger.problemFor(error, { requestId: request.id });
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), problem);
  }
}
