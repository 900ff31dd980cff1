// What a tournament's group changes. Only its members may see and enter it, and a managed account that meets only
// its group may enter no other.
import { Problem, sql, type TournamentRow, type Transaction } from '../../infra';
import { assertMayMeet, inGroup } from '../accounts';
import { keptApartFrom } from '../social';
import { newEntrant } from './formats/contest';

export async function isInGroup(tx: Transaction, groupId: string, userId = ''): Promise<boolean> {
  return (await tx.queryOne<{ isIn: boolean }>(sql`SELECT ${inGroup(groupId, userId)} AS "isIn"`)).isIn;
}

/** A group's tournament is run by whoever leads the group now. Once the group has ended, its organiser is left. */
export async function mayRun(
  tx: Transaction,
  { groupId, organiserId }: TournamentRow,
  userId: string,
): Promise<boolean> {
  const leaders = groupId ? await tx.groupMember.findMany({ where: { groupId, role: 'leader' } }) : [];
  return leaders.length > 0 ? leaders.some((leader) => leader.userId === userId) : userId === organiserId;
}

export function assertPrivateIfOfGroup({
  groupId,
  visibility,
}: {
  groupId?: string | null;
  visibility: string;
}): void {
  if (groupId && visibility === 'public')
    throw Problem.invalidField('visibility', "must be private for a group's tournament");
}

export async function assertMayOrganiseFor(
  tx: Transaction,
  userId: string,
  groupId: string | undefined,
): Promise<void> {
  if (groupId === undefined) return assertMayMeet(tx, [userId], { open: true });
  const member = await tx.groupMember.findFirst({ where: { groupId, userId } });
  if (!member) throw Problem.notFound('group');
  if (member.role !== 'leader')
    throw Problem.forbidden('Only a leader of the group may do this.', 'not_leader');
}

export async function assertGroupAdmits(
  tx: Transaction,
  { groupId }: TournamentRow,
  userId: string,
): Promise<void> {
  if (groupId === null) return assertMayMeet(tx, [userId], { open: true });
  if (await isInGroup(tx, groupId, userId)) return;
  throw Problem.forbidden("This tournament is for a group's members.", 'not_admitted');
}

/** Enters the members who are not leaders, and who could enter by themselves. */
export async function enterGroup(
  tx: Transaction,
  { id: tournamentId, groupId, organiserId, admits }: TournamentRow,
): Promise<TournamentRow> {
  const rows = await tx.query<{ id: string }>(sql`
    SELECT u.id FROM "GroupMember" m JOIN "User" u ON u.id = m."userId"
    WHERE m."groupId" = ${groupId} AND m.role = 'member' AND u.kind::text = ANY(${admits}::text[])
      AND coalesce(u."bannedUntil" <= now(), true) AND u.id NOT IN (${keptApartFrom(organiserId)})
    ORDER BY m."createdAt", u.id`);
  const data = rows.map(({ id }, index) => {
    const entrant = newEntrant(id, index + 1, Date.now());
    const progress: object = entrant.progress;
    return { tournamentId, ...entrant, progress };
  });
  await tx.tournamentEntry.createMany({ data });
  return tx.tournament.update({ where: { id: tournamentId }, data: { playerCount: data.length } });
}
