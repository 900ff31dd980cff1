import { Injectable } from '@nestjs/common';
import type { ReportReason } from '../../../core/wire';
import {
  Database,
  Limits,
  newId,
  Problem,
  publicUser,
  type ReportRow,
  type Transaction,
} from '../../../infra';
import { missingMatch } from '../../../live';
import { type Origin, Users } from '../../accounts';
import { Seating } from '../../seating';
import { REPORTS_BY_ADDRESS, REPORT_LIMITS } from '../limits';
import type { NewReportBody, ReportDto } from './cases.dto';
import { type Evidence, openCase } from './open-case';

const DAY_MS = 86_400_000;
const MATCHES_IN_EVIDENCE = 20;

interface ReportEvidence extends Evidence {
  reporters: number;
  /** How many reports give each reason. */
  reasons: Partial<Record<ReportReason, number>>;
}

export function reportOf(
  { id, reason, matchId, text, createdAt }: ReportRow,
  user: Parameters<typeof publicUser>[0],
): ReportDto {
  return {
    id,
    user: publicUser(user),
    reason: reason as ReportReason,
    matchId,
    text,
    createdAt: createdAt.toISOString(),
  };
}

/** Builds on the case's earlier evidence, so that a report costs the same however many the case has. */
function withReport(
  before: ReportEvidence | undefined,
  { reason, matchId }: NewReportBody,
  isNewReporter: boolean,
): ReportEvidence {
  const reporters = (before?.reporters ?? 0) + Number(isNewReporter);
  const reasons = { ...before?.reasons, [reason]: (before?.reasons[reason] ?? 0) + 1 };
  const counts = Object.entries(reasons)
    .toSorted(([, a], [, b]) => b - a)
    .map(([name, count]) => `${name} (${count})`);
  return {
    summary: `Reported by ${reporters} player${reporters === 1 ? '' : 's'} for ${counts.join(', ')}.`,
    matchIds: [...new Set([...(matchId ? [matchId] : []), ...(before?.matchIds ?? [])])].slice(
      0,
      MATCHES_IN_EVIDENCE,
    ),
    reporters,
    reasons,
  };
}

async function assertWithinLimits(tx: Transaction, reporterId: string): Promise<void> {
  const { aDay, waiting } = REPORT_LIMITS;
  const oldest = await tx.report.findFirst({
    where: { reporterId },
    orderBy: { createdAt: 'desc' },
    skip: aDay - 1,
  });
  const waitMs = oldest ? oldest.createdAt.getTime() + DAY_MS - Date.now() : 0;
  if (waitMs > 0) throw Problem.rateLimited(`Too many reports: the limit is ${aDay} a day.`, waitMs);
  if ((await tx.report.count({ where: { reporterId, case: { open: true } } })) >= waiting) {
    throw Problem.conflict(
      'too_many_reports',
      `${waiting} reports of yours are waiting for a moderator, which is the limit.`,
    );
  }
}

/** All reports about one user go into that user's one open case. */
@Injectable()
export class Reports {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly seating: Seating,
    private readonly limits: Limits,
  ) {}

  async file(
    reporterId: string,
    body: NewReportBody,
    origin: Origin,
  ): Promise<{ report: ReportDto; isNew: boolean }> {
    const user = await this.users.get(body.user);
    const { id: userId } = user;
    const fields = {
      reporterId,
      reason: body.reason,
      matchId: body.matchId ?? null,
      text: body.text || null,
    };
    if (userId === reporterId)
      throw Problem.invalidField('user', 'must be somebody else: you cannot report yourself', 'yourself');
    if (user.houseBot) throw Problem.invalidField('user', 'must not be a house bot', 'house_bot');
    if (
      fields.matchId &&
      (await this.database.matchSeat.count({ where: { matchId: fields.matchId, userId } })) === 0
    ) {
      const isStored = (await this.database.match.count({ where: { id: fields.matchId } })) > 0;
      const missing = isStored ? null : await missingMatch(this.database, fields.matchId);
      const detail =
        missing?.status === 410
          ? 'names a match that this server no longer keeps, so leave it out'
          : 'must be a match that this user played in';
      throw Problem.invalidField('matchId', detail);
    }
    return this.seating.change(async (change) => {
      const { tx } = change;
      const living = await change.lockEvenIfBanned([reporterId, userId]);
      if (!living.has(reporterId)) throw Problem.unauthorized('This account has been deleted.');
      if (!living.has(userId)) throw Problem.notFound('user');
      const open = await tx.case.findFirst({
        where: { userId, kind: 'report', open: true },
        include: { reports: { where: { reporterId } } },
      });
      const same = open?.reports.find(
        ({ reason, matchId, text }) =>
          reason === fields.reason && matchId === fields.matchId && text === fields.text,
      );
      if (same) return { report: reportOf(same, user), isNew: false };

      await assertWithinLimits(tx, reporterId);
      await this.limits.spend(REPORTS_BY_ADDRESS, origin.address);
      const evidence = withReport(open?.evidence as ReportEvidence | undefined, body, !open?.reports.length);
      const caseId = await openCase(tx, { userId, kind: 'report', evidence });
      const row = await tx.report.create({ data: { id: newId('rep'), caseId, ...fields } });
      return { report: reportOf(row, user), isNew: true };
    });
  }
}
