import { Body, Controller, Delete, Get, Header, Ip, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiExtraModels, ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller, NoFields, type Page, PageQuery, Route } from '../../infra';
import { Deliveries } from './deliveries';
import { asUser } from './holder';
import { Webhooks } from './webhooks';
import {
  CreatedWebhookDto,
  DeliveriesQuery,
  DeliveryDto,
  DeliveryPage,
  MessageDto,
  NewWebhookBody,
  WebhookChangesBody,
  WebhookDto,
  WebhookPage,
} from './webhooks.dto';

const NOT_FOUND = { 404: ['webhook_not_found'] };

/** Only a sign-in may come here: a webhook that a key or an app made would outlive its revocation. */
@ApiTags('Webhooks')
@Controller('v1/me/webhooks')
export class WebhooksController {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly deliveries: Deliveries,
  ) {}

  @Post()
  @Header('Cache-Control', 'no-store')
  @Route({
    id: 'createWebhook',
    summary: 'Make a webhook',
    description:
      'Your URL is sent a `WebhookMessage` for each of these events of your own matches and tournaments, signed as the Standard Webhooks specification says. The secret is shown only in this answer.',
    access: 'account',
    answer: CreatedWebhookDto,
    status: 201,
    errors: { 403: ['registration_required'], 409: ['too_many_webhooks'] },
  })
  @ApiExtraModels(MessageDto)
  create(@CurrentCaller() caller: Caller, @Body() body: NewWebhookBody): Promise<CreatedWebhookDto> {
    return this.webhooks.create(asUser(caller), body);
  }

  @Get()
  @Route({
    id: 'listWebhooks',
    summary: 'Your webhooks, newest first',
    access: 'account',
    answer: WebhookPage,
  })
  list(@CurrentCaller() caller: Caller, @Query() query: PageQuery): Promise<Page<WebhookDto>> {
    return this.webhooks.list(asUser(caller), query);
  }

  @Get(':webhookId')
  @Route({
    id: 'getWebhook',
    summary: 'A webhook, with why it fails or is switched off',
    access: 'account',
    answer: WebhookDto,
    errors: NOT_FOUND,
  })
  get(@CurrentCaller() caller: Caller, @Param('webhookId') id: string): Promise<WebhookDto> {
    return this.webhooks.get(asUser(caller), id);
  }

  @Patch(':webhookId')
  @Route({
    id: 'updateWebhook',
    summary: 'Change a webhook, or switch it on or off',
    description: 'The secret stays the same. Deliveries that wait go to the new URL.',
    access: 'account',
    answer: WebhookDto,
    errors: NOT_FOUND,
  })
  edit(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Ip() address: string,
    @Body() body: WebhookChangesBody,
  ): Promise<WebhookDto> {
    return this.webhooks.edit(asUser(caller), address, id, body);
  }

  @Delete(':webhookId')
  @Route({
    id: 'deleteWebhook',
    summary: 'Delete a webhook and its deliveries',
    access: 'account',
    errors: NOT_FOUND,
  })
  delete(@CurrentCaller() caller: Caller, @Param('webhookId') id: string): Promise<void> {
    return this.webhooks.delete(asUser(caller), id);
  }

  @Post(':webhookId/test')
  @Route({
    id: 'testWebhook',
    summary: 'Send a test message',
    description:
      'Queues a `webhook.test`, which is sent and retried like any other. The deliveries show how it went.',
    access: 'account',
    answer: DeliveryDto,
    errors: { ...NOT_FOUND, 409: ['webhook_disabled'] },
  })
  test(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Ip() address: string,
    @Body() _body: NoFields,
  ): Promise<DeliveryDto> {
    return this.deliveries.test(asUser(caller), address, id);
  }

  @Get(':webhookId/deliveries')
  @Route({
    id: 'listWebhookDeliveries',
    summary: "A webhook's deliveries, newest first",
    access: 'account',
    shed: 'reads',
    answer: DeliveryPage,
    errors: NOT_FOUND,
  })
  listDeliveries(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Query() query: DeliveriesQuery,
  ): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(asUser(caller), id, query);
  }

  @Post(':webhookId/deliveries/:deliveryId/resend')
  @Route({
    id: 'resendWebhookDelivery',
    summary: 'Send a delivery again',
    description: 'Its tries start again now, under the same `webhook-id`.',
    access: 'account',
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
    return this.deliveries.resend(asUser(caller), address, id, deliveryId);
  }
}
