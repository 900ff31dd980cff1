import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { sendProblem } from '../http/problem.filter';
import type { RouteOptions } from '../http/route';
import { Problem } from '../problem';
import { Admission } from './admission';

function optionsOf(request: FastifyRequest): Pick<RouteOptions, 'shed' | 'queued'> {
  return request.routeOptions.config as Pick<RouteOptions, 'shed' | 'queued'>;
}

/** Applies each route's `shed` option. It uses Fastify's hooks, which refuse at a fraction of a Nest guard's cost. */
@Injectable()
export class RouteShedding implements OnModuleInit {
  private readonly places = new WeakMap<FastifyRequest, () => void>();

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly admission: Admission,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.server.on('connection', () => this.admission.acceptQueue.noteAccepted());
    fastify.addHook('preParsing', (request, reply, _body, done) => {
      const { shed } = optionsOf(request);
      const refusal = shed && this.admission.refusalFor(shed);
      if (refusal) sendProblem(reply, refusal);
      else done();
    });
    // After the body has been read, so that a client that sends slowly cannot hold a place.
    fastify.addHook('preHandler', (request, reply, done) => {
      const { shed, queued = true } = optionsOf(request);
      if (shed !== 'arrivals' || !queued) return done();
      this.admission.enter().then(
        (leave) => {
          if (request.raw.socket.destroyed) return leave();
          this.places.set(request, leave);
          done();
        },
        (refusal: Problem) => sendProblem(reply, refusal),
      );
    });
    fastify.addHook('onSend', (request, _reply, _payload, done) => {
      this.places.get(request)?.();
      this.places.delete(request);
      done();
    });
  }
}
