import { applyDecorators, SetMetadata, type Type } from '@nestjs/common';
import { SubscribeMessage } from '@nestjs/websockets';
import type { AccessLevel } from '../platform/http/access';
import type { CommandName, Commands } from '../protocol';

export interface CommandOptions<Name extends CommandName = CommandName> {
  name: Name;
  summary: string;
  access: AccessLevel;
  data: Type<object>;
  ack: Type<Commands[Name]['ack'] | object>;
  /** The command's own error codes. */
  errors?: readonly string[];
}

export type CommandEntry = CommandOptions & { method: string };

const COMMAND = 'rottesmell:command';

/** Declares a socket command's access, data and ack, to the dispatcher and to asyncapi.yaml at once. */
export function Command<Name extends CommandName>(options: CommandOptions<Name>): MethodDecorator {
  return applyDecorators(SubscribeMessage(options.name), SetMetadata(COMMAND, options));
}

/** A method without `@Command` cannot be reached. */
export function commandsOf(gateway: Type): CommandEntry[] {
  const methods = gateway.prototype as Record<string, object>;
  return Object.getOwnPropertyNames(methods).flatMap((method) => {
    const options = Reflect.getMetadata(COMMAND, methods[method] ?? {}) as CommandOptions | undefined;
    return options ? { ...options, method } : [];
  });
}

/** An answer with something to send straight after its ack. */
export class Acked {
  constructor(
    readonly data: object,
    readonly afterwards: () => void,
  ) {}
}
