import type { Schema, Schemas } from './json-schema';

const UNKNOWN_EVENT: Schema = {
  type: 'object',
  description: 'An event that a later release has added. Skip it, but keep its `seq`.',
  required: ['event', 'data'],
  properties: {
    event: { type: 'string', example: 'card.wobbled' },
    data: {
      type: 'object',
      required: ['matchId', 'seq'],
      properties: { matchId: { type: 'string' }, seq: { type: 'integer' } },
      additionalProperties: true,
    },
  },
};

/** Ends each list of match events' choices with one that fits any event, or a client that validates would reject a new one. */
export function allowUnknownEvents(schemas: Schemas): void {
  for (const { items } of Object.values(schemas).flatMap(({ properties = {} }) =>
    Object.values(properties),
  )) {
    if (items?.anyOf?.some(({ $ref }) => $ref?.endsWith('/CardPlayedEvent')))
      items.anyOf = [...items.anyOf, { $ref: '#/components/schemas/UnknownEvent' }];
  }
  schemas.UnknownEvent = UNKNOWN_EVENT;
}
