import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { MatchStoreModule } from '../match-store';
import { ActorRegistry } from './cluster/actor-registry';
import { Lease } from './cluster/lease';
import { NodeBus } from './cluster/node-bus';
import { Router } from './cluster/router';
import { Takeover } from './cluster/takeover';
import { EndedLogs } from './ended-logs';
import { EndedMatches } from './ended/ended-matches';
import { FrameRebuilder } from './feed/frame-rebuilder';
import { Feeds } from './feeds';
import { LongPolls } from './long-polls';
import { Matches } from './matches';
import { MatchesController } from './matches.controller';
import { RulesController } from './rules.controller';

const EXPORTED = [Matches, Feeds, EndedLogs];

@Module({
  imports: [AccountsModule, MatchStoreModule],
  controllers: [MatchesController, RulesController],
  providers: [
    ...EXPORTED,
    ActorRegistry,
    EndedMatches,
    FrameRebuilder,
    Lease,
    LongPolls,
    NodeBus,
    Router,
    Takeover,
  ],
  exports: EXPORTED,
})
export class GameModule {}
