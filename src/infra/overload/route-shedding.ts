import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { HttpServer } from '../http/http-server';
import { ownFormatOf } from '../http/own-format';
import { logQuietly } from '../http/request-log';
import { sendProblem } from '../http/problem.filter';
import type { RouteOptions } from '../http/route';
import { Problem } from '../problem';
import { Admission } from './admission';
import type { Sheddable } from './pressure';

function optionsOf(request: FastifyRequest): Pick<RouteOptions, 'shed'> {
  return request.routeOptions.config as Pick<RouteOptions, 'shed'>;
}

/** A line in the log for each would slow the refusals down. `shed_total` counts them. */
function refuse(reply: FastifyReply, refusal: Problem): void {
  logQuietly(reply.request);
  sendProblem(reply, refusal);
}

/** Applies each route's `shed` option. The earlier a request is refused, the less the refusal costs. */
@Injectable()
export class RouteShedding implements OnModuleInit {
  /**
   * By method and path, the routes without parameters that have been called. They are refused before Fastify runs,
   * which saves about a third of a refusal's CPU.
   */
  private readonly plainRoutes = new Map<string, Sheddable>();

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly admission: Admission,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.server.on('connection', () => this.admission.acceptQueue.noteAccepted());
    (fastify.server as HttpServer).screen = ({ method, url }): Problem | null => {
      const shed = this.plainRoutes.get(`${method} ${url}`);
      return shed ? this.admission.refusalFor(shed) : null;
    };
    fastify.addHook('preParsing', (request, reply, _body, done) => {
      const { shed } = optionsOf(request);
      if (shed && request.url === request.routeOptions.url && !ownFormatOf(request))
        this.plainRoutes.set(`${request.method} ${request.url}`, shed);
      const refusal = shed && this.admission.refusalFor(shed);
      if (refusal) refuse(reply, refusal);
      else done();
    });
  }
}
