import { Injectable } from '@nestjs/common';
import { Database, publicUser } from '../platform';
import { userIdOf } from './find-user';
import type { StandingDto } from './moderation.dto';
import { Sanctions } from './sanctions/sanctions';

/** What a moderator sees of an account, and others do not. */
@Injectable()
export class Standings {
  constructor(
    private readonly database: Database,
    private readonly sanctions: Sanctions,
  ) {}

  async of(idOrUsername: string): Promise<StandingDto> {
    const row = await this.database.user.findUniqueOrThrow({
      where: { id: await userIdOf(this.database, idOrUsername) },
      include: { owner: true, bots: { orderBy: { createdAt: 'asc' } } },
    });
    return {
      user: publicUser(row),
      createdAt: row.createdAt.toISOString(),
      moderator: row.moderator,
      owner: row.owner && publicUser(row.owner),
      bots: row.bots.map(publicUser),
      cases: await this.database.case.count({ where: { userId: row.id } }),
      sanctions: (await this.sanctions.ofUsers([row.id, row.ownerId ?? row.id], { limit: 100 })).items,
    };
  }
}
