import { applyDecorators, Injectable, SetMetadata } from '@nestjs/common';
import { ApiSchema } from '@nestjs/swagger';
import type { Page, PageQuery } from '../dto/page';
import type { Caller } from '../http/access';
import type { Transaction } from '../postgres/queries';
import type { UserRow } from '../postgres/row-types';

export const PERSONAL_DATA = 'rottesmell:personal-data';
export const EXPORTED = 'rottesmell:exported';
export const EXPORTED_ONCE = 'rottesmell:exported-once';

const PAGE_SIZE = 50;

/** What becomes of the rows that hold a user's id. */
export interface TableClaim {
  /** Which fields of the export show them, and why anything is left out. */
  export: string;
  /** Why the id outlasts the account. Without this, a test requires that deletion leaves it in no row. */
  kept?: string;
  /** Indexed columns with a user's id, other than `userId` and foreign keys. A guest whom a row names is not removed. */
  userColumns?: string[];
}

/** By table. A test fails if a table is not listed, or if a user's id turns up in an `impersonal` one. */
export type TableClaims = Record<string, TableClaim | 'impersonal'>;

/** A `@PersonalData` provider's part in a deletion. Providers run in no set order. */
export interface Eraser {
  /** Runs for each account before the transaction. The deletion may still be refused. */
  beforeErase?(userId: string): Promise<void>;
  /**
   * Runs in the deletion's transaction, which throwing refuses. The users are locked and already anonymised;
   * `before` has their rows as they were.
   */
  erase?(tx: Transaction, userIds: string[], before: UserRow[]): Promise<void>;
  /** Runs for each account after the commit, and again until it succeeds, so it must be safe to repeat. */
  afterErase?(userId: string): Promise<void>;
}

/** The claims of every `@PersonalData` that has been loaded, for a command that starts no server. */
export const TABLE_CLAIMS: TableClaims = {};

/** Marks the provider that exports and erases what a feature stores about users. */
export function PersonalData(tables: TableClaims): ClassDecorator {
  Object.assign(TABLE_CLAIMS, tables);
  return applyDecorators(Injectable(), SetMetadata(PERSONAL_DATA, tables));
}

/** `@Exported` adds its fields. */
@ApiSchema({ name: 'AccountData' })
export class AccountDataDto {}

/** `@Exported` and `@ExportedOnce` add its fields. */
@ApiSchema({ name: 'DataExport' })
export class DataExportDto {}

export interface ExportRequest {
  caller: Caller;
  /** The caller's id and those of its bots. */
  userIds: string[];
}

type FieldDecorator<Argument> = <Method extends (argument: Argument) => unknown>(
  target: object,
  name: string,
  descriptor: TypedPropertyDescriptor<Method>,
) => void;

function exportedIn(key: string, dtos: object[], schema: PropertyDecorator): FieldDecorator<never> {
  return (target, name, descriptor) => {
    for (const dto of dtos) {
      if (Reflect.hasMetadata(EXPORTED, dto, name)) throw new Error(`Two features export a field "${name}".`);
      Reflect.defineMetadata(EXPORTED, true, dto, name);
      schema(dto, name);
    }
    SetMetadata(key, name)(target, name, descriptor);
  };
}

/**
 * Makes a method the export's field of the same name, for the user and for each of its bots. `schema` is a field's
 * decorator, such as `NestedList(TicketDto)`. A list without a bound is returned as an async iterable, and streamed.
 */
export function Exported(schema: PropertyDecorator): FieldDecorator<string> {
  return exportedIn(EXPORTED, [AccountDataDto.prototype, DataExportDto.prototype], schema);
}

/** As `Exported`, for a field that only the top of the export has. */
export function ExportedOnce(schema: PropertyDecorator): FieldDecorator<ExportRequest> {
  return exportedIn(EXPORTED_ONCE, [DataExportDto.prototype], schema);
}

/** Every item of a paged list, with one page in memory at a time. */
export async function* allOf<Item>(read: (query: PageQuery) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await read({ limit: PAGE_SIZE, cursor });
    yield* page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}
