import { type DynamicModule, Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { Discovery } from './hooks/discovery';
import { COMPRESSION } from './http/compression';
import { Downloads } from './http/downloads';
import { DocsController } from './ops/docs.controller';
import { Health } from './ops/health';
import { Logger } from './ops/logger';
import { Metrics } from './ops/metrics';
import { NodeMetrics } from './ops/node-metrics';
import { OpsController } from './ops/ops.controller';
import { Admission } from './overload/admission';
import { Limits } from './overload/limits';
import { ReconnectStorms } from './overload/reconnect-storms';
import { RouteQueues } from './overload/route-queues';
import { RouteShedding } from './overload/route-shedding';
import { StallMeter } from './overload/stall-meter';
import { Database } from './postgres/database';
import { DeletedUsers } from './redis/deleted-users';
import { Redis } from './redis/redis';
import { Config } from './settings/settings';
import { BackgroundJobs, Scheduler } from './work/background-jobs';
import { Purger } from './work/purger';
import { WorkQueue } from './work/queue';

const SHARED = [
  Logger,
  BackgroundJobs,
  Limits,
  Metrics,
  Database,
  Redis,
  DeletedUsers,
  StallMeter,
  ReconnectStorms,
  Admission,
  RouteQueues,
  Discovery,
  Downloads,
  WorkQueue,
];

@Module({})
export class InfraModule {
  static with(config: Config): DynamicModule {
    return {
      module: InfraModule,
      global: true,
      imports: [DiscoveryModule],
      controllers: [OpsController, DocsController],
      providers: [
        { provide: Config, useValue: config },
        COMPRESSION,
        Health,
        NodeMetrics,
        RouteShedding,
        Scheduler,
        Purger,
        ...SHARED,
      ],
      exports: [Config, ...SHARED],
    };
  }
}
