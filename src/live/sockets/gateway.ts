import { WebSocketGateway } from '@nestjs/websockets';
import * as dto from './frames.dto';
import { NoFields, SIZES } from '../../infra';
import { slapSourceOf } from '../actor/commands';
import { DoneDto, PlayAnswerDto, SlapAnswerDto } from '../dto/commands.dto';
import { Matches } from '../matches';
import { Acked, Command, userIdOf } from './command';
import { Sessions } from './sessions';
import type { Client } from './subscription';
import { Subscriptions } from './subscriptions';

export const SEAT_ERRORS = ['match_not_found', 'match_pruned', 'not_seated', 'match_ended'];

/** Opens the WebSocket, and has the commands for signing in and playing. Features declare their own. */
@WebSocketGateway({
  path: '/v1/ws',
  maxPayload: SIZES.frameBytes,
  perMessageDeflate: false,
  // `ws` would cut a burst of pings with no close code. The frame budget limits them, and says why.
  maxPendingAutoPongs: 0,
})
export class Gateway {
  constructor(
    private readonly sessions: Sessions,
    private readonly subscriptions: Subscriptions,
    private readonly matches: Matches,
  ) {}

  @Command({
    name: 'auth',
    summary: 'Signs the socket in, for clients that cannot set the Authorization header.',
    access: 'public',
    whileClosed: true,
    data: dto.AuthData,
    ack: dto.AuthAnswer,
    errors: ['unauthorized', 'banned', 'insufficient_scope'],
  })
  async auth(client: Client, { token }: dto.AuthData): Promise<Acked> {
    const { user } = await this.sessions.signIn(client, token);
    return new Acked({ user }, () => this.sessions.announce(client));
  }

  @Command({
    name: 'subscribe',
    summary: 'Answers with a snapshot, and then sends every event past `after`.',
    access: 'public',
    data: dto.SubscribeData,
    ack: dto.SubscribeAnswer,
    errors: ['match_not_found', 'match_pruned'],
  })
  subscribe(client: Client, { matchId, after }: dto.SubscribeData): Promise<Acked> {
    return this.subscriptions.open(client, matchId, after);
  }

  @Command({
    name: 'unsubscribe',
    summary: "Stops a match's events. A subscription also ends by itself, after `match.ended`.",
    access: 'public',
    data: dto.SubscribeData,
    ack: DoneDto,
  })
  unsubscribe(client: Client, { matchId }: dto.SubscribeData): DoneDto {
    client.subscriptions.get(matchId)?.close();
    return {};
  }

  @Command({
    name: 'ready',
    summary: 'Agrees to the rules. The cards are dealt when every seat is ready.',
    access: 'play',
    data: dto.ReadyData,
    ack: DoneDto,
    errors: SEAT_ERRORS,
  })
  ready(client: Client, { matchId, entropy }: dto.ReadyData): Promise<DoneDto> {
    return this.matches.command(matchId, userIdOf(client), { type: 'ready', entropy });
  }

  @Command({
    name: 'play',
    summary: 'Lays your top card. The ack comes once it is laid: an early play waits for the pace.',
    access: 'play',
    data: dto.PlayData,
    ack: PlayAnswerDto,
    errors: [
      ...SEAT_ERRORS,
      'match_not_started',
      'not_your_turn',
      'unknown_card',
      'pile_taken',
      'match_paused',
    ],
  })
  play(client: Client, { matchId, number }: dto.PlayData): Promise<PlayAnswerDto> {
    return this.matches.command(matchId, userIdOf(client), { type: 'play', number });
  }

  @Command({
    name: 'slap',
    summary: 'Slaps a card. Send it on the socket that got the card, so that your link is allowed for.',
    access: 'play',
    data: dto.SlapData,
    ack: SlapAnswerDto,
    errors: [
      ...SEAT_ERRORS,
      'match_not_started',
      'unknown_card',
      'slaps_disabled',
      'match_paused',
      'locked_out',
    ],
  })
  slap(
    client: Client,
    { matchId, number, reactionMs }: dto.SlapData,
    receivedAt: number,
  ): Promise<SlapAnswerDto> {
    const timed = client.subscriptions.get(matchId)?.timeSlap(number, reactionMs, receivedAt);
    const via = client.session ? slapSourceOf(client.session.caller) : undefined;
    return this.matches.command(matchId, userIdOf(client), {
      type: 'slap',
      number,
      link: null,
      ...timed,
      via,
    });
  }

  @Command({
    name: 'resign',
    summary: 'Leaves the match.',
    access: 'play',
    data: dto.MatchData,
    ack: DoneDto,
    errors: SEAT_ERRORS,
  })
  resign(client: Client, { matchId }: dto.MatchData): Promise<DoneDto> {
    return this.matches.command(matchId, userIdOf(client), { type: 'resign' });
  }

  @Command({
    name: 'ping',
    summary: 'Shows that the socket lives, for browsers, which cannot see protocol pings.',
    access: 'public',
    data: NoFields,
    ack: dto.PingAnswer,
  })
  ping(): dto.PingAnswer {
    return { serverTime: new Date().toISOString() };
  }
}
