import { Injectable } from '@nestjs/common';
import { newestFirst } from '../../accounts';
import { type CaseRow, Database, type Page, Problem, publicUser, type UserRow } from '../../platform';
import type { CaseKind } from '../../protocol';
import { Seating } from '../../seating';
import { filteredUserId } from '../find-user';
import { writeLog } from '../mod-log';
import { type CaseDto, type CaseQuery, type CaseWithReportsDto, SHOWN_REPORTS } from './cases.dto';
import type { Evidence } from './open-case';
import { reportOf } from './reports';

/** A release 0.1.0 node deletes a user without the cases. */
const OF_THE_LIVING = { user: { deletedAt: null } };

export function caseOf(row: CaseRow & { user: UserRow }): CaseDto {
  const { summary, matchIds, ...figures } = row.evidence as unknown as Evidence;
  return {
    id: row.id,
    user: publicUser(row.user),
    kind: row.kind as CaseKind,
    status: row.open ? 'open' : 'closed',
    evidence: { summary, matchIds, figures },
    note: row.note,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
    closedAt: row.closedAt?.toISOString() ?? null,
  };
}

@Injectable()
export class Cases {
  constructor(
    private readonly database: Database,
    private readonly seating: Seating,
  ) {}

  async list({ status, user, kind, ...query }: CaseQuery): Promise<Page<CaseDto>> {
    const open = status && (status === 'open' || null);
    const filter = { ...OF_THE_LIVING, open, kind, userId: await filteredUserId(this.database, user) };
    return newestFirst(
      query,
      (slice) =>
        this.database.case.findMany({
          ...slice,
          where: { ...slice.where, ...filter },
          include: { user: true },
        }),
      caseOf,
    );
  }

  async get(id: string): Promise<CaseWithReportsDto> {
    const row = await this.database.case.findUnique({
      where: { id, ...OF_THE_LIVING },
      include: {
        user: true,
        reports: { include: { reporter: true }, orderBy: { createdAt: 'desc' }, take: SHOWN_REPORTS },
      },
    });
    if (!row) throw Problem.notFound('case');
    const reports = row.reports.map((report) => ({
      ...reportOf(report, row.user),
      reporter: publicUser(report.reporter),
    }));
    return { ...caseOf(row), reports };
  }

  /** Closing it again changes nothing. */
  async close(moderatorId: string, id: string, note: string | undefined): Promise<CaseWithReportsDto> {
    const { id: userId } = (await this.get(id)).user;
    await this.seating.change(async (change) => {
      // So that a report made at this moment goes wholly into this case, or wholly into a new one.
      await change.lock([userId]);
      const data = { open: null, closedAt: new Date(), note };
      const { count } = await change.tx.case.updateMany({ where: { id, open: true }, data });
      if (count > 0)
        await writeLog(change.tx, { moderatorId, action: 'close_case', userId, refId: id, note });
    });
    return this.get(id);
  }
}
