import type { FastifyRequest } from 'fastify';
import { Problem } from '../platform';

function queryOf({ url }: FastifyRequest): URLSearchParams {
  return new URLSearchParams(url.replace(/^[^?]*/, ''));
}

export function bodyOf({ body }: FastifyRequest): URLSearchParams {
  const text = typeof body === 'string' ? body : '';
  if (/^\s*(\{|--)/.test(text))
    throw Problem.invalidField('body', 'must be application/x-www-form-urlencoded, not JSON or multipart');
  return new URLSearchParams(text);
}

/** The consent form repeats its page's query. Either will do, and the form's copy counts. */
export function queryAndBodyOf(request: FastifyRequest): URLSearchParams {
  const body = bodyOf(request);
  return new URLSearchParams([...[...queryOf(request)].filter(([name]) => !body.has(name)), ...body]);
}

/** Many libraries send `client_id` as the user of Basic authentication, even with no secret. */
export function appFormOf(request: FastifyRequest): URLSearchParams {
  const form = bodyOf(request);
  const basic = /^basic\s+(\S+)/i.exec(request.headers.authorization ?? '')?.[1];
  if (!basic || form.get('client_id')) return form;
  const [user] = Buffer.from(basic, 'base64').toString().split(':', 1);
  form.set('client_id', new URLSearchParams(`user=${user}`).get('user') ?? '');
  return form;
}
