import { Module } from '@nestjs/common';
import { SeatingModule } from '../seating';
import { Totals } from './totals';
import { TotalsController } from './totals.controller';

@Module({ imports: [SeatingModule], controllers: [TotalsController], providers: [Totals] })
export class TotalsModule {}
