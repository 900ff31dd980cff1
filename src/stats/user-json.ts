import { Prisma, PUBLIC_USER } from '../platform';

const COLUMNS = Prisma.raw(
  Object.keys(PUBLIC_USER)
    .map((column) => `"${column}"`)
    .join(', '),
);

/** The public `User` with this id, as a column of a raw query. It is looked up only for the rows returned. */
export function userJson(id: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(SELECT to_json(u) FROM (SELECT ${COLUMNS} FROM "User" WHERE id = ${id}) u)`;
}
