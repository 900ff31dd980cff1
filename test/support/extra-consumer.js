// Preloaded into a node, to add a feature as any would be added: a provider with an `@OnFact` method.
// With HANG=1 it stops between its write and the commit, and says so, for a test to kill it there.
// With HANG=<a match's id> it does so only for that match.
require('reflect-metadata');
const { AppModule } = require('../../dist/app.module');
const { OnFact, sql } = require('../../dist/infra');

class Prizes {
  async award({ matchId }, tx) {
    await tx.query(sql`INSERT INTO prizes VALUES (${matchId})`);
    if (!['1', matchId].includes(process.env.HANG)) return;
    console.log(`awarding ${matchId}`);
    await new Promise(() => {});
  }
}
OnFact('match.archived', 'prizes')(
  Prizes.prototype,
  'award',
  Object.getOwnPropertyDescriptor(Prizes.prototype, 'award'),
);

const withoutPrizes = AppModule.with;
AppModule.with = (config) => ({ ...withoutPrizes(config), providers: [Prizes] });
