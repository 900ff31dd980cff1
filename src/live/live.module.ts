import { Module } from '@nestjs/common';
import { AutoPause } from './actor/auto-pause';
import { HouseBots } from './actor/house-bots';
import { EndedLogs } from './archive/ended-logs';
import { EndedMatches } from './archive/ended-matches';
import { MatchArchive } from './archive/match-archive';
import { ActorRegistry } from './cluster/actor-registry';
import { Lease } from './cluster/lease';
import { NodeBus } from './cluster/node-bus';
import { Router } from './cluster/router';
import { Takeover } from './cluster/takeover';
import { Feeds } from './feeds/feeds';
import { FrameRebuilder } from './feeds/frame-rebuilder';
import { LongPolls } from './feeds/long-polls';
import { Appender } from './log/appender';
import { FlushTimer } from './log/flush-timer';
import { MatchKeys } from './log/keys';
import { LogStore } from './log/log-store';
import { Matches } from './matches';
import { MatchesController } from './matches.controller';
import { RulesController } from './rules.controller';
import { Dispatcher } from './sockets/dispatcher';
import { Gateway } from './sockets/gateway';
import { Sessions } from './sockets/sessions';
import { Sockets } from './sockets/sockets';
import { Spectators } from './sockets/spectators';
import { Subscriptions } from './sockets/subscriptions';

const EXPORTED = [
  Appender,
  FlushTimer,
  EndedLogs,
  LogStore,
  MatchArchive,
  Matches,
  MatchKeys,
  Sessions,
  Sockets,
  Spectators,
  Subscriptions,
];

@Module({
  controllers: [MatchesController, RulesController],
  providers: [
    ...EXPORTED,
    ActorRegistry,
    AutoPause,
    Dispatcher,
    EndedMatches,
    Feeds,
    FrameRebuilder,
    Gateway,
    HouseBots,
    Lease,
    LongPolls,
    NodeBus,
    Router,
    Takeover,
  ],
  exports: EXPORTED,
})
export class LiveModule {}
