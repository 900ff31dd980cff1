import { Module } from '@nestjs/common';
import { Lease } from './cluster/lease';
import { NodeBus } from './cluster/node-bus';
import { Router } from './cluster/router';
import { Tables } from './cluster/tables';
import { Takeover } from './cluster/takeover';
import { Feeds } from './feed/feeds';
import { LongPolls } from './feed/long-polls';
import { Matches } from './matches';
import { MatchesController } from './matches.controller';
import { Appender } from './store/appender';
import { EndedMatches } from './store/ended-matches';
import { Journal } from './store/journal';
import { GameKeys } from './store/keys';
import { Recaps } from './store/recaps';

const EXPORTED = [Matches, Tables, Journal, Feeds];

@Module({
  controllers: [MatchesController],
  providers: [
    ...EXPORTED,
    GameKeys,
    Appender,
    Recaps,
    EndedMatches,
    Lease,
    NodeBus,
    Router,
    Takeover,
    LongPolls,
  ],
  exports: EXPORTED,
})
export class GameModule {}
