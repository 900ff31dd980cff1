import { type DynamicModule, Module } from '@nestjs/common';
import { Chores } from './chores';
import { Limits } from './limits';
import { Log } from './log';
import { DocsController } from './ops/docs.controller';
import { Health } from './ops/health';
import { Metrics } from './ops/metrics';
import { OpsController } from './ops/ops.controller';
import { Database } from './prisma/database';
import { Broadcast } from './redis/broadcast';
import { Redis } from './redis/redis';
import { Config } from './settings';

const SHARED = [Log, Chores, Limits, Metrics, Database, Redis, Broadcast];

@Module({})
export class PlatformModule {
  static with(config: Config): DynamicModule {
    return {
      module: PlatformModule,
      global: true,
      controllers: [OpsController, DocsController],
      providers: [{ provide: Config, useValue: config }, Health, ...SHARED],
      exports: [Config, ...SHARED],
    };
  }
}
