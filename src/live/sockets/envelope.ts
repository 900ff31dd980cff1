import { parseJson } from '../../core/common';
import type { FieldError, FrameId } from '../../core/wire';
import { Problem } from '../../infra';

export const MAX_ID_LENGTH = 64;

const SHAPE = 'a JSON object: {"event", "data", "id"}';

/** A client's frame, as far as it could be read. With a `fault`, the `id` is still worth echoing. */
export interface Envelope {
  event: string;
  data: unknown;
  id: FrameId | undefined;
  fault: Problem | null;
}

function isId(id: unknown): id is FrameId {
  return Number.isFinite(id) || (typeof id === 'string' && id.length <= MAX_ID_LENGTH);
}

export function unreadable(shape: string, cause?: string): Envelope {
  const detail = `must be ${shape}${cause ? `; ${cause}` : ''}`;
  return {
    event: '',
    data: undefined,
    id: undefined,
    fault: Problem.invalidField('frame', detail, 'bad_format'),
  };
}

export function readEnvelope(text: string): Envelope {
  let frame: unknown;
  try {
    frame = parseJson(text);
  } catch (error) {
    return unreadable(SHAPE, (error as Error).message);
  }
  if (typeof frame !== 'object' || frame === null || Array.isArray(frame)) return unreadable(SHAPE);
  return envelopeOf(frame as Record<string, unknown>);
}

export function envelopeOf(frame: Record<string, unknown>): Envelope {
  const { event, data, id } = frame;
  const errors: FieldError[] = [];
  if (typeof event !== 'string')
    errors.push({
      field: 'event',
      code: event === undefined ? 'required' : 'wrong_type',
      detail: 'must be the name of a command',
    });
  if (id !== undefined && id !== null && !isId(id)) {
    errors.push({
      field: 'id',
      code: 'bad_format',
      detail: `must be a number, or text of up to ${MAX_ID_LENGTH} characters`,
    });
  }
  for (const field in frame) {
    if (field !== 'event' && field !== 'data' && field !== 'id') {
      errors.push({ field, code: 'unknown_field', detail: 'is not a known field (known: event, data, id)' });
    }
  }
  return {
    event: typeof event === 'string' ? event : '',
    data,
    id: isId(id) ? id : undefined,
    fault: errors.length > 0 ? Problem.invalid(errors) : null,
  };
}
