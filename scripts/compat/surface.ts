// Reads either spec into one shape, so that one comparison serves both.
import { type Direction, resolve, type Schema } from './schemas';

/** Something that a client can depend on. */
export interface Part {
  /** What must stay exactly as it is. */
  facts?: Record<string, unknown>;
  value?: { direction: Direction; schema: Schema; required?: boolean };
  parts?: Parts;
}
export type Parts = Record<string, Part>;

interface Ref {
  $ref?: string;
}
interface Field extends Ref {
  name: string;
  in: string;
  required?: boolean;
  schema?: Schema;
}
interface Body extends Ref {
  description?: string;
  required?: boolean;
  headers?: Record<string, Field>;
  content?: Record<string, { schema?: Schema }>;
}
interface Guarded {
  security?: object[];
  'x-access'?: string;
}
interface Route extends Guarded {
  operationId?: string;
  parameters?: Field[];
  requestBody?: Body;
  responses: Record<string, Body>;
}
interface Message extends Ref {
  payload?: Schema;
}
interface Channel extends Ref {
  address?: string;
  'x-close-codes'?: { code: number }[];
}
interface Exchange extends Guarded {
  action: 'send' | 'receive';
  channel: Channel;
  messages?: Message[];
  reply?: { messages?: Message[] };
  'x-error-codes'?: string[];
}

export interface Spec {
  paths?: Record<string, Record<string, Route>>;
  channels?: Record<string, Channel>;
  operations?: Record<string, Exchange>;
  components?: { schemas?: Record<string, Schema> };
}

function partsOf<Item>(
  items: Record<string, Item> | undefined,
  label: string,
  read: (item: Item) => Part,
): Parts {
  return Object.fromEntries(
    Object.entries(items ?? {}).map(([name, item]) => [`${label} ${name}`, read(item)]),
  );
}

function names(label: string, list: readonly (string | number)[] = []): Parts {
  return Object.fromEntries(list.map((name) => [`${label} ${name}`, {}]));
}

function accessOf(operation: Guarded): Part['facts'] {
  return { access: operation['x-access'], security: operation.security ?? [] };
}

function mediaOf({ content }: Body, direction: Direction): Parts {
  return partsOf(content, 'as', ({ schema = {} }) => ({ value: { direction, schema } }));
}

function fieldOf({ schema = {}, required }: Field, direction: Direction): Part {
  return { value: { direction, schema, required } };
}

function responseOf(spec: Spec, status: string, response: Body): Part {
  // A refusal's description is the list of its codes, each in backticks.
  const codes = /^[123]/.test(status) ? [] : (response.description?.match(/(?<=`)\w+(?=`)/g) ?? []);
  const headers = partsOf(response.headers, 'header', (header) => fieldOf(resolve(spec, header), 'output'));
  return { parts: { ...mediaOf(response, 'output'), ...names('error code', codes), ...headers } };
}

function routeOf(spec: Spec, route: Route): Part {
  const parts: Parts = {};
  for (const field of (route.parameters ?? []).map((one) => resolve(spec, one)))
    parts[`${field.in} parameter ${field.name}`] = fieldOf(field, 'input');
  if (route.requestBody) {
    const body = resolve(spec, route.requestBody);
    parts.body = {
      ...fieldOf({ name: 'body', in: 'body', ...body }, 'input'),
      parts: mediaOf(body, 'input'),
    };
  }
  for (const [status, response] of Object.entries(route.responses))
    parts[`status ${status}`] = responseOf(spec, status, resolve(spec, response));
  return { facts: { operationId: route.operationId, ...accessOf(route) }, parts };
}

function messagesOf(spec: Spec, messages: Message[] = [], direction: Direction): Parts {
  return Object.fromEntries(
    messages.map((message) => [
      `message ${message.$ref?.split('/').pop()}`,
      { value: { direction, schema: resolve(spec, message).payload ?? {} } },
    ]),
  );
}

/** Operations are named from the server's side: what it receives is the client's input. */
function exchangeOf(spec: Spec, exchange: Exchange): Part {
  const { action, channel, messages, reply } = exchange;
  return {
    facts: { action, address: resolve(spec, channel).address, ...accessOf(exchange) },
    parts: {
      ...messagesOf(spec, messages, action === 'receive' ? 'input' : 'output'),
      ...messagesOf(spec, reply?.messages, action === 'receive' ? 'output' : 'input'),
      ...names('error code', exchange['x-error-codes']),
    },
  };
}

export function surfaceOf(spec: Spec): Parts {
  const routes = Object.entries(spec.paths ?? {}).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]): [string, Part] => [
      `${method.toUpperCase()} ${path}`,
      routeOf(spec, route),
    ]),
  );
  return {
    ...Object.fromEntries(routes),
    ...partsOf(spec.operations, 'operation', (exchange) => exchangeOf(spec, exchange)),
    ...partsOf(spec.channels, 'channel', (channel) => ({
      parts: names(
        'close code',
        channel['x-close-codes']?.map(({ code }) => code),
      ),
    })),
    // Generated clients name their types after these.
    ...names('schema', Object.keys(spec.components?.schemas ?? {})),
  };
}
