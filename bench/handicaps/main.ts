// How often a slow player wins, with and without help. docs/rules.md has the method.
import { PRESETS, suggestHandicaps } from '../../src/catalog';
import type { Rules } from '../../src/protocol';
import { type Habits, playMatch, shareOfWin, type Sitting } from '../support/people';
import { median, sum } from '../support/stats';

const MATCHES = 400;
const PRACTICE_MATCHES = 5;
const CHILD: Habits = { reactionMs: 1_000 };
const ADULT: Habits = { reactionMs: 400 };

/** The median that the player's stats would show after a few matches against the gentle bot. */
function knownReactionMs(player: Habits, rules: Rules): number {
  const events = Array.from(
    { length: PRACTICE_MATCHES },
    (_, index) => playMatch({ seats: [player, 'gentle'], rules, seed: MATCHES + index + 1 }).events,
  ).flat();
  return median(
    events.flatMap((event) =>
      event.type === 'slapped' && event.seat === 0 && event.verdict !== 'wrong' ? event.reactionMs : [],
    ),
  );
}

function report(title: string, sitting: Omit<Sitting, 'seed'>, [least, most] = [0, 1]): void {
  const shares = Array.from({ length: MATCHES }, (_, index) =>
    shareOfWin(playMatch({ ...sitting, seed: index + 1 }), 0),
  );
  const wins = sum(shares) / MATCHES;
  const holds = wins >= least && wins <= most;
  console.log(`  ${title.padEnd(48)}${(100 * wins).toFixed(1)}%${holds ? '' : '  MISSED'}`);
  if (!holds) process.exitCode = 1;
}

for (const preset of ['classic', 'family'] as const) {
  const rules = PRESETS[preset];
  const handicapsMs = suggestHandicaps([CHILD, ADULT].map((player) => knownReactionMs(player, rules)));
  console.log(`${preset}: of ${MATCHES} matches, a player at ${CHILD.reactionMs} ms wins`);
  report(`against one at ${ADULT.reactionMs} ms`, { seats: [CHILD, ADULT], rules });
  report(
    `against the same, with a handicap of ${handicapsMs[1]} ms`,
    { seats: [CHILD, ADULT], rules, handicapsMs },
    [0.4, 0.6],
  );
  report('against the easy bot', { seats: [CHILD, 'easy'], rules });
  report('against the gentle bot', { seats: [CHILD, 'gentle'], rules }, [0.5, 1]);
}
