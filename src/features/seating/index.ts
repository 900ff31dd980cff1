export { Activities } from './activities';
export { alreadyBusy, type Occupant, SeatingChange } from './change';
export { Presence } from './presence';
export { Seating } from './seating';
export { SeatingModule } from './seating.module';
