import { Body, Controller, Delete, Get, Header, Ip, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller, NoFields, type Page, PageQuery, Route } from '../../infra';
import { Deliveries } from './deliveries';
import { asAdmin } from './holder';
import { Webhooks } from './webhooks';
import {
  CreatedWebhookDto,
  DeliveriesQuery,
  DeliveryDto,
  DeliveryPage,
  NewServerWebhookBody,
  ServerWebhookChangesBody,
  WebhookDto,
  WebhookPage,
} from './webhooks.dto';

const NOT_FOUND = { 404: ['webhook_not_found'] };

/** The server's webhooks, which get every user's events. */
@ApiTags('Admin')
@Controller('v1/admin/webhooks')
export class ServerWebhooksController {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly deliveries: Deliveries,
  ) {}

  @Post()
  @Header('Cache-Control', 'no-store')
  @Route({
    id: 'createServerWebhook',
    summary: "Make a webhook for every user's events",
    description:
      "As a user's webhook, for every match and tournament, private ones too, and for `case.opened`.",
    access: 'admin',
    answer: CreatedWebhookDto,
    status: 201,
    errors: { 409: ['too_many_webhooks'] },
  })
  create(@CurrentCaller() caller: Caller, @Body() body: NewServerWebhookBody): Promise<CreatedWebhookDto> {
    return this.webhooks.create(asAdmin(caller), body);
  }

  @Get()
  @Route({
    id: 'listServerWebhooks',
    summary: "The server's webhooks, newest first",
    access: 'admin',
    answer: WebhookPage,
  })
  list(@CurrentCaller() caller: Caller, @Query() query: PageQuery): Promise<Page<WebhookDto>> {
    return this.webhooks.list(asAdmin(caller), query);
  }

  @Get(':webhookId')
  @Route({
    id: 'getServerWebhook',
    summary: 'A webhook, with why it fails or is switched off',
    access: 'admin',
    answer: WebhookDto,
    errors: NOT_FOUND,
  })
  get(@CurrentCaller() caller: Caller, @Param('webhookId') id: string): Promise<WebhookDto> {
    return this.webhooks.get(asAdmin(caller), id);
  }

  @Patch(':webhookId')
  @Route({
    id: 'updateServerWebhook',
    summary: 'Change a webhook, or switch it on or off',
    description: 'It is switched off when the admin or service key that made or last changed it is revoked.',
    access: 'admin',
    answer: WebhookDto,
    errors: NOT_FOUND,
  })
  edit(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Ip() address: string,
    @Body() body: ServerWebhookChangesBody,
  ): Promise<WebhookDto> {
    return this.webhooks.edit(asAdmin(caller), address, id, body);
  }

  @Delete(':webhookId')
  @Route({
    id: 'deleteServerWebhook',
    summary: 'Delete a webhook and its deliveries',
    access: 'admin',
    errors: NOT_FOUND,
  })
  delete(@CurrentCaller() caller: Caller, @Param('webhookId') id: string): Promise<void> {
    return this.webhooks.delete(asAdmin(caller), id);
  }

  @Post(':webhookId/test')
  @Route({
    id: 'testServerWebhook',
    summary: 'Send a test message',
    description:
      'Queues a `webhook.test`, which is sent and retried like any other. The deliveries show how it went.',
    access: 'admin',
    answer: DeliveryDto,
    errors: { ...NOT_FOUND, 409: ['webhook_disabled'] },
  })
  test(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Ip() address: string,
    @Body() _body: NoFields,
  ): Promise<DeliveryDto> {
    return this.deliveries.test(asAdmin(caller), address, id);
  }

  @Get(':webhookId/deliveries')
  @Route({
    id: 'listServerWebhookDeliveries',
    summary: "A webhook's deliveries, newest first",
    access: 'admin',
    answer: DeliveryPage,
    errors: NOT_FOUND,
  })
  listDeliveries(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Query() query: DeliveriesQuery,
  ): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(asAdmin(caller), id, query);
  }

  @Post(':webhookId/deliveries/:deliveryId/resend')
  @Route({
    id: 'resendServerWebhookDelivery',
    summary: 'Send a delivery again',
    description: 'Its tries start again now, under the same `webhook-id`.',
    access: 'admin',
    answer: DeliveryDto,
    errors: {
      404: ['webhook_not_found', 'delivery_not_found', 'tournament_not_found'],
      409: ['webhook_disabled'],
      410: ['match_pruned'],
    },
  })
  resend(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Param('deliveryId') deliveryId: string,
    @Ip() address: string,
    @Body() _body: NoFields,
  ): Promise<DeliveryDto> {
    return this.deliveries.resend(asAdmin(caller), address, id, deliveryId);
  }
}
