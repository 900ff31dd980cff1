import { Controller, Get } from '@nestjs/common';
import { ApiSchema, ApiTags } from '@nestjs/swagger';
import { Choice } from '../http/fields';
import { Route } from '../http/route';
import { Health } from './health';
import { Metrics } from './metrics';

@ApiSchema({ name: 'Health' })
class HealthDto {
  @Choice(['ok'])
  status!: 'ok';
}

@ApiTags('Operations')
@Controller()
export class OpsController {
  constructor(
    private readonly health: Health,
    private readonly metrics: Metrics,
  ) {}

  @Get('health/live')
  @Route({ id: 'getLiveness', summary: 'Whether the process runs', access: 'public', answer: HealthDto })
  live(): HealthDto {
    return { status: 'ok' };
  }

  @Get('health/ready')
  @Route({ id: 'getReadiness', summary: 'Whether both stores answer', access: 'public', answer: HealthDto })
  async ready(): Promise<HealthDto> {
    await this.health.assertReady();
    return { status: 'ok' };
  }

  @Get('metrics')
  @Route({ id: 'getMetrics', summary: 'Prometheus metrics', access: 'public', answer: 'text/plain' })
  scrape(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
