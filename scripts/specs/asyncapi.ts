import type { INestApplication, Type } from '@nestjs/common';
import { CLOSE_CODES, COMPACT_PROTOCOL } from '../../src/core/wire';
import { ErrorDataDto } from '../../src/infra/dto/problem.dto';
import { PUSHED } from '../../src/infra/events/pushed';
import { Discovery } from '../../src/infra/hooks/discovery';
import { SIZES } from '../../src/infra/overload/limits';
import { VERSION } from '../../src/infra/package-files';
import { EVENT_DATA } from '../../src/live/dto/events.dto';
import { type CommandEntry, findCommands } from '../../src/live/sockets/command';
import { MAX_ID_LENGTH } from '../../src/live/sockets/envelope';
import { FRAMES_A_SECOND } from '../../src/live/sockets/frame-budget';
import { nameInnerSchemas, openEnums, pascalCase } from './for-generators';
import { exampleOf, refTo, resolve, type Schema, type Schemas, schemasOf } from './json-schema';

const CLOSES: Record<keyof typeof CLOSE_CODES, string> = {
  frameTooBig: `You sent a frame of over ${SIZES.frameBytes} bytes.`,
  restarting: 'The node is shutting down. Reconnect and resume.',
  tryAgain:
    'Too many frames or sockets, a slow reader, no answer to pings, or an outage. Back off, reconnect and resume.',
  signInAgain: 'The token is bad, expired or revoked. Do not reconnect with it.',
};
const CLOSE_LIST = Object.entries(CLOSES).map(([name, description]) => ({
  code: CLOSE_CODES[name as keyof typeof CLOSES],
  description,
}));

/** Any command can be refused with these. */
const COMMON_ERRORS = ['invalid_request', 'rate_limited', 'unavailable', 'internal_error'];

const DESCRIPTION = `The WebSocket of a server for the card game Egyptian Ratscrew. \`/openapi.yaml\` describes its REST API. Operations are named from the server's side: it receives commands, and sends events.

- **Frames** are JSON text: \`{event, data, id?}\`. A command with an \`id\` gets exactly one \`ack\` or \`error\` with that \`id\`, not always in order. Without an \`id\`, only errors are answered.
- **Compact frames.** A socket that offers the subprotocol \`${COMPACT_PROTOCOL}\` gets the same frames in MessagePack, with what has not changed left out. \`docs/clients/compact.md\` describes them.
- **Signing in.** Send \`Authorization: Bearer <token>\` with the handshake, or an \`auth\` frame. A socket without a token may only watch.
- **Growth.** Later releases add fields, events and enum values, and never rename or remove one. Ignore what you do not know. An unknown field in a command is an error.
- **Resuming.** Match events carry \`seq\`: 1, 2, 3 … After a reconnect, \`subscribe\` with \`after\` set to the last one that you have.
- **Limits.** A frame may have ${SIZES.frameBytes} bytes, and a socket may send ${FRAMES_A_SECOND} a second. After \`rate_limited\` or \`unavailable\`, wait \`retryAfterMs\` and send the command again.

| Close code | Meaning |
| --- | --- |
${CLOSE_LIST.map(({ code, description }) => `| ${code} | ${description} |`).join('\n')}`;

const FRAME_ID: Schema = {
  description: 'Chosen by the client, and sent back in the answer.',
  anyOf: [{ type: 'number' }, { type: 'string', maxLength: MAX_ID_LENGTH }],
};

type Pushes = Record<string, { summary: string; data: Record<string, Type> }>;

/** What the server sends unasked, by audience. */
function pushesOf(): Pushes {
  const summary = "A match's events, to its subscribers, in order and with no gap.";
  const pushes: Pushes = { matchEvents: { summary, data: EVENT_DATA } };
  for (const [event, { type, audience }] of [...PUSHED].sort(([a], [b]) => a.localeCompare(b, 'en')))
    (pushes[audience.name] ??= { summary: audience.summary, data: {} }).data[event] = type;
  return pushes;
}

const CHANNEL = { $ref: '#/channels/socket' };
const BEARER = { $ref: '#/components/securitySchemes/bearer' };

interface Frame {
  event: string;
  data: Type;
  summary?: string;
  id?: 'optional' | 'required';
}

function onChannel(...keys: string[]): object[] {
  return keys.map((key) => ({ $ref: `${CHANNEL.$ref}/messages/${key}` }));
}

/** Generators name a frame's type after its schema, such as `PlayFrame`, `PlayAckFrame` or `CardPlayedFrame`. */
function frameName(key: string): string {
  return `${pascalCase(key)}Frame`;
}

function payloadOf({ event, data, id }: Frame, schemas: Schemas): Schema {
  const mayBeBare = event !== 'ack' && !resolve(refTo(data), schemas).required;
  return {
    type: 'object',
    required: ['event', ...(mayBeBare ? [] : ['data']), ...(id === 'required' ? ['id'] : [])],
    properties: {
      event: { type: 'string', const: event },
      data: refTo(data),
      ...(id && { id: { $ref: '#/components/schemas/FrameId' } }),
    },
  };
}

function messageOf(key: string, { event, data, summary, id }: Frame, schemas: Schemas): object {
  const schema = resolve(refTo(data), schemas);
  return {
    name: event,
    summary: summary ?? schema.description,
    correlationId: id && { location: '$message.payload#/id' },
    payload: { $ref: `#/components/schemas/${frameName(key)}` },
    examples: [{ payload: { event, data: exampleOf(schema, schemas), id: id && 1 } }],
  };
}

function operationOf({ name, summary, access, whileClosed, errors = [] }: CommandEntry): object {
  const codes = [
    ...errors,
    ...(whileClosed ? [] : ['unauthorized']),
    ...(access === 'public' ? [] : ['insufficient_scope']),
    ...COMMON_ERRORS,
  ];
  return {
    action: 'receive',
    channel: CHANNEL,
    summary,
    description: `Error codes: ${codes.map((code) => `\`${code}\``).join(', ')}.`,
    security: access === 'public' ? undefined : [BEARER],
    messages: onChannel(name),
    reply: { channel: CHANNEL, messages: onChannel(`${name}.ack`, 'error') },
    'x-access': access,
    'x-error-codes': codes,
  };
}

function framesOf(commands: CommandEntry[]): [key: string, frame: Frame][] {
  const refusal = 'A refusal. It has the `id` of its command, if that could be read.';
  return [
    ...commands.flatMap(({ name, summary, data, ack }): [string, Frame][] => [
      [name, { event: name, data, summary, id: 'optional' }],
      [`${name}.ack`, { event: 'ack', data: ack, summary: `The answer to \`${name}\`.`, id: 'required' }],
    ]),
    ['error', { event: 'error', data: ErrorDataDto, summary: refusal, id: 'optional' }],
    ...Object.values(pushesOf())
      .flatMap(({ data }) => Object.entries(data))
      .map(([event, data]): [string, Frame] => [event, { event, data }]),
  ];
}

export function asyncApiOf(app: INestApplication): object {
  const commands = findCommands(app.get(Discovery));
  const frames = framesOf(commands);
  const sent = frames.filter(([key]) => !commands.some(({ name }) => name === key));
  const schemas = schemasOf(app, [...new Set(frames.map(([, { data }]) => data))], (all) =>
    openEnums(
      sent.map(([, { data }]) => refTo(data)),
      all,
    ),
  );
  nameInnerSchemas(schemas);
  for (const [key, frame] of frames) {
    if (frameName(key) in schemas) throw new Error(`Two schemas are named ${frameName(key)}`);
    schemas[frameName(key)] = payloadOf(frame, schemas);
  }
  const pushes = Object.entries(pushesOf()).map(([name, { summary, data }]): [string, object] => [
    name,
    { action: 'send', channel: CHANNEL, summary, messages: onChannel(...Object.keys(data)) },
  ]);

  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Rottesmell',
      version: VERSION,
      description: DESCRIPTION,
      license: { name: 'MIT', url: 'https://opensource.org/license/mit' },
    },
    defaultContentType: 'application/json',
    servers: { local: { host: 'localhost:3000', protocol: 'ws', description: 'What `npm start` serves.' } },
    channels: {
      socket: {
        address: '/v1/ws',
        messages: Object.fromEntries(frames.map(([key]) => [key, { $ref: `#/components/messages/${key}` }])),
        'x-subprotocols': [COMPACT_PROTOCOL],
        'x-close-codes': CLOSE_LIST,
      },
    },
    operations: Object.fromEntries([
      ...commands.map((command): [string, object] => [command.name, operationOf(command)]),
      ...pushes,
    ]),
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'In the handshake, or in an `auth` frame.' },
      },
      messages: Object.fromEntries(frames.map(([key, frame]) => [key, messageOf(key, frame, schemas)])),
      schemas: { FrameId: FRAME_ID, ...schemas },
    },
  };
}
