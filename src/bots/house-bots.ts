import { randomBytes } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Actor } from '../game/actor/actor';
import { Tables } from '../game/cluster/tables';
import { HOUSE_USERS } from '../game/house-users';
import { Database } from '../platform/prisma/database';
import { Crew } from './crew';
import { luckFrom } from './luck';

/** Plays the house bots of every match that runs on this node. */
@Injectable()
export class HouseBots implements OnModuleInit {
  constructor(
    private readonly database: Database,
    tables: Tables,
  ) {
    tables.listen({
      opened: (actor) => void (actor.setup.users.some((user) => user.houseBot) && this.join(actor)),
    });
  }

  async onModuleInit(): Promise<void> {
    await this.database.user.createMany({ data: [...HOUSE_USERS], skipDuplicates: true });
  }

  private join(actor: Actor): void {
    let timer: NodeJS.Timeout | undefined;
    const crew = new Crew(luckFrom(randomBytes(16).toString('hex')), ({ user }, command, answered) => {
      const done = (): void => {
        answered();
        // The table may have moved on, and back to this bot, while the answer was on its way.
        if (command.type !== 'slap') setImmediate(look);
      };
      actor.send(user.id, command).then(done, done);
    });
    const look = (): void => {
      clearTimeout(timer);
      // A step on its way to the log may take the pile. The actor calls again when it has landed.
      if (!actor.running || !actor.settled) return;
      const now = actor.now();
      const wakeAt = actor.together(() => crew.act(actor.referee.sight(), now));
      if (wakeAt < Infinity) timer = setTimeout(look, Math.ceil(wakeAt - now));
    };
    actor.listener = look;
    setImmediate(look);
  }
}
