/** Prisma's and Node's codes for a lost, refused or overloaded connection, and PostgreSQL's classes for the same. */
const OUTAGE_CODE = /^(?:P10\d\d|P2024|P2028|P2034|P2037|E[A-Z_]{4,}|08\w{3}|53\w{3}|57\w{3}|40001|40P01)$/;
/** `pg` and Prisma's adapter give these no code. */
const OUTAGE_MESSAGE =
  /connection (?:terminated|error|closed)|timeout exceeded|read timeout|not queryable|DatabaseNotReachable|ConnectionClosed|SocketTimeout|TransactionWriteConflict|after calling end on the pool/i;

/** Whether PostgreSQL is down or too busy, so that the same request may work later. */
export function isDatabaseOutage(error: unknown, depth = 0): boolean {
  if (typeof error !== 'object' || error === null || depth > 4) return false;
  const { code, originalCode, message, kind, cause, meta, driverAdapterError } = error as Record<
    string,
    unknown
  >;
  return (
    [code, originalCode].some(
      (one) => typeof one === 'string' && OUTAGE_CODE.test(one) && !one.startsWith('ERR_'),
    ) ||
    [message, kind].some((one) => typeof one === 'string' && OUTAGE_MESSAGE.test(one)) ||
    [cause, meta, driverAdapterError].some((inner) => isDatabaseOutage(inner, depth + 1))
  );
}
