export { OnSignal } from './decorators';
export type { Signals } from './event-map';
export { Events } from './events';
export { EventsModule } from './events.module';
