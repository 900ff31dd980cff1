import { Injectable, type OnModuleInit } from '@nestjs/common';
import { CLOSE_CODES } from '../../core/wire';
import {
  assertAccess,
  Config,
  Discovery,
  levelOn,
  Limits,
  Logger,
  Metrics,
  Problem,
  quickValidator,
} from '../../infra';
import { Acked, type CommandEntry, findCommands } from './command';
import { readCompactEnvelope } from './compact-envelope';
import { type Envelope, readEnvelope } from './envelope';
import { FRAMES_A_SECOND } from './frame-budget';
import type { Client } from './subscription';

type Handler = (client: Client, data: object, receivedAt: number) => object | Promise<object>;
type Route = CommandEntry & {
  check(data: unknown): object;
  handle: Handler;
  latency: { observe(seconds: number): void };
};

const LATENCY_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];

/**
 * Takes each frame to its `@Command` method and answers it. Nest's own dispatch builds an observable for every
 * message, passes no `id`, and answers nothing when it fails.
 */
@Injectable()
export class Dispatcher implements OnModuleInit {
  private readonly routes = new Map<string, Route>();

  constructor(
    private readonly config: Config,
    private readonly discovery: Discovery,
    private readonly metrics: Metrics,
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {}

  onModuleInit(): void {
    const help = 'From reading a socket command to answering it, with any wait for the pace or a race.';
    const latency = this.metrics.histogram('command_seconds', help, LATENCY_BUCKETS, ['command']);
    for (const { provider, ...command } of findCommands(this.discovery)) {
      const handle = (Reflect.get(provider, command.method) as Handler).bind(provider);
      this.routes.set(command.name, {
        ...command,
        check: quickValidator(command.data, 'data'),
        handle,
        latency: latency.labels(command.name),
      });
    }
  }

  receive(client: Client, bytes: Buffer, isBinary: boolean): void {
    // First of all: a slap's reaction is counted up to here.
    const receivedAt = performance.now();
    const overBudget = this.charge(client, receivedAt);
    if (!client.writer.open) return;
    const { matchNumbers } = client;
    const envelope =
      matchNumbers && isBinary ? readCompactEnvelope(bytes, matchNumbers) : readEnvelope(bytes.toString());
    if (overBudget) client.refuse(overBudget, envelope.id);
    else void this.answer(client, envelope, receivedAt);
  }

  /** Counts a frame of any kind against the socket's budget. */
  charge(client: Client, now: number): Problem | null {
    const waitMs = this.limits.enabled ? client.budget.spend(now) : 0;
    if (waitMs === 0) return null;
    if (client.budget.exhausted) client.writer.close(CLOSE_CODES.tryAgain, 'Too many frames');
    return Problem.rateLimited(`Too many frames: the limit is ${FRAMES_A_SECOND} a second.`, waitMs);
  }

  private async answer(client: Client, envelope: Envelope, receivedAt: number): Promise<void> {
    if (client.backlog) return void client.backlog.push(() => void this.answer(client, envelope, receivedAt));
    if (!client.writer.open) return;
    const { event, data, id, fault } = envelope;
    const route = this.routes.get(event) ?? this.routes.get(event.trim().toLowerCase());
    try {
      if (fault) throw fault;
      if (!route)
        throw Problem.invalidField(
          'event',
          `must be one of ${[...this.routes.keys()].join(', ')}`,
          'unknown_value',
        );
      assertAccess(levelOn(this.config, route), client.session?.caller);
      const result = await route.handle(client, route.check(data), receivedAt);
      if (id !== undefined)
        client.send({ event: 'ack', id, data: result instanceof Acked ? result.data : result });
      if (result instanceof Acked) result.afterwards();
    } catch (error) {
      client.refuse(
        this.logger.problemFor(error, {
          command: route?.name,
          socketId: client.id,
          userId: client.session?.caller.user.id,
        }),
        id,
      );
    }
    route?.latency.observe((performance.now() - receivedAt) / 1000);
  }
}
