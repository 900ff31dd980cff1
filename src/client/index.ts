export * from '../protocol';
export { Client, type ClientEvents, type ClientOptions, type SignIn, type WaitOptions } from './client';
export { ApiError } from './errors';
export type { components, operations, paths } from './generated/openapi';
export type { Status } from './connection';
export { type DeviceCode, OAuthApp, type OAuthAppOptions, type PendingSignIn, serverKey } from './oauth';
export type { RestCall } from './rest';
export { applyEvent, topCombinations } from './state';
export type { SlapOptions, Table, TableEvents } from './table';
