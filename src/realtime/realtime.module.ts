import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { GameModule } from '../game';
import { SeatingModule } from '../seating';
import { Dispatcher } from './dispatcher';
import { Gateway } from './gateway';
import { Sessions } from './sessions';
import { Sockets } from './sockets';
import { Subscriptions } from './subscriptions';

@Module({
  imports: [AccountsModule, GameModule, SeatingModule],
  providers: [Gateway, Dispatcher, Sessions, Sockets, Subscriptions],
})
export class RealtimeModule {}
