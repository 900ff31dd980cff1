export { SocketAdapter } from './adapter';
export { RealtimeModule } from './realtime.module';
export { Watchers } from './watchers';
