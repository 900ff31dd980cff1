import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { GameModule } from '../game';
import { SeatingModule } from '../seating';
import { SocialModule } from '../social';
import { Dispatcher } from './dispatcher';
import { Emotes } from './emotes';
import { FirstActivities } from './first-activities';
import { Gateway } from './gateway';
import { Sessions } from './sessions';
import { Sockets } from './sockets';
import { Subscriptions } from './subscriptions';
import { Watchers } from './watchers';

@Module({
  imports: [AccountsModule, GameModule, SeatingModule, SocialModule],
  providers: [Gateway, Dispatcher, Emotes, FirstActivities, Sessions, Sockets, Subscriptions, Watchers],
  exports: [Watchers],
})
export class RealtimeModule {}
