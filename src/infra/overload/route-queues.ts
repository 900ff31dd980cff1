import { type CanActivate, type ExecutionContext, Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Caller, type CallerRequest, isApp } from '../http/access';
import { addressOf } from '../http/address';
import { logQuietly } from '../http/request-log';
import type { RouteOptions } from '../http/route';
import { Config } from '../settings/settings';
import { ABANDONED } from '../work/signals';
import { Turns } from '../work/turns';
import { Admission } from './admission';
import { Bursts } from './bursts';
import { type Capacity, Limits } from './limits';

const CHANGES_OF_USER: Capacity = { max: 500, what: 'requests by this user that change something' };
const WAIT = { maxWaitMs: 15_000 };

/** The path parameters that name what many users may change at once, such as a tournament or whom they follow. */
const SHARED_PARAMETER = /^[^:]*:(idOrCode|group|user)(?=\/|$)/;

function optionsOf(request: FastifyRequest): Pick<RouteOptions, 'shed' | 'queued'> {
  return request.routeOptions.config as Pick<RouteOptions, 'shed' | 'queued'>;
}

/** What the request changes for others too, if anything. A code may be typed in any case, and with gaps. */
function sharedThingOf({ routeOptions, params }: FastifyRequest): string | undefined {
  const [route, name = ''] = SHARED_PARAMETER.exec(routeOptions.url ?? '') ?? [];
  return route && `${route} ${(params as Record<string, string>)[name]?.toLowerCase().replace(/[\s-]/g, '')}`;
}

/**
 * The queues that a request waits in. Changes by one user, or to one thing, lock the same
 * row. They wait for each other here, as in PostgreSQL each would hold a connection that everybody else needs.
 */
@Injectable()
export class RouteQueues implements CanActivate, OnModuleInit {
  private readonly users = new Turns(2, 'with your earlier requests');
  /** A service key acts for many users. */
  private readonly serviceKeys = new Turns(8, 'with your earlier requests');
  private readonly things = new Turns(2, 'with other changes to the same thing');
  private readonly bursts = new Bursts();
  private readonly held = new WeakMap<FastifyRequest, (() => void)[]>();

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly admission: Admission,
    private readonly limits: Limits,
    private readonly config: Config,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.addHook('onRequest', (request, _reply, done) => {
      if (optionsOf(request).queued === false) return done();
      this.bursts.add(request.headers.authorization ?? addressOf(request.raw, this.config.trustProxy), done);
    });
    fastify.addHook('onSend', (request, _reply, _payload, done) => {
      for (const release of this.held.get(request) ?? []) release();
      this.held.delete(request);
      done();
    });
  }

  /** A guard runs after the body has been read, so a client that sends slowly holds no place. */
  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (context.getType() !== 'http') return true;
    const request = context.switchToHttp().getRequest<CallerRequest>();
    const { shed, queued = true } = optionsOf(request);
    const changer = request.method === 'GET' || request.method === 'HEAD' ? undefined : request.caller;
    if (!queued || (!changer && shed !== 'arrivals')) return true;
    const held: (() => void)[] = [];
    this.held.set(request, held);
    try {
      if (changer) await this.takeTurns(request, changer, held);
      if (shed !== 'arrivals') return true;
      // Last, so that one user's requests cannot fill the node's few places while they wait for each other.
      held.push(await this.admission.enter());
      if (request.raw.socket.destroyed) throw ABANDONED;
      return true;
    } catch (refusal) {
      logQuietly(request);
      throw refusal;
    }
  }

  private async takeTurns(request: FastifyRequest, caller: Caller, held: (() => void)[]): Promise<void> {
    // Apps wait apart, so that one which floods us cannot keep its user from revoking it.
    const key = isApp(caller) ? `apps of ${caller.user.id}` : caller.user.id;
    if (caller.scopes.includes('admin')) held.push(await this.serviceKeys.acquire(key, WAIT));
    else {
      held.push(this.limits.hold(CHANGES_OF_USER, key));
      held.push(await this.users.acquire(key, WAIT));
    }
    const thing = sharedThingOf(request);
    if (thing) held.push(await this.things.acquire(thing, WAIT));
  }
}
