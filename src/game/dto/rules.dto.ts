import { ApiSchema } from '@nestjs/swagger';
import { PRESETS } from '../../catalog';
import { RULE_RANGES } from '../../engine';
import { Field, Int, type Kind, kinds } from '../../platform';
import { CARD_PATTERN, JOKER, type Rules, SLAP_RULES, type SlapRule } from '../../protocol';

function tidyCard(text: string): string {
  return text.trim().toUpperCase().replace(/^10/, 'T');
}

/** The card that `10♥`, `♥10`, `q s` or `joker` stands for. An emoji keyboard adds a variation selector to a suit. */
function intendedCard(text: string): string {
  const rankFirst = text.replace(/[\s\p{Variation_Selector}]/gu, '').replace(/^([♠♤♥♡❤♦♢♣♧])(.+)$/, '$2$1');
  return tidyCard(rankFirst)
    .replace(/^(?:JOKER|🃏)$/u, JOKER)
    .replace(/[♠♤]$/, 'S')
    .replace(/[♥♡❤]$/, 'H')
    .replace(/[♦♢]$/, 'D')
    .replace(/[♣♧]$/, 'C');
}

function whyNotCard(value: unknown): string | undefined {
  if (typeof value !== 'string' || value.length > 20) return undefined;
  const card = intendedCard(value);
  return `it is ${JSON.stringify(value)}${CARD_PATTERN.test(card) ? `, so write ${card}` : ''}`;
}

export const CARD: Kind = {
  ...kinds.text({
    pattern: CARD_PATTERN,
    accepts: 'a card: a rank (2 to 9, T, J, Q, K or A) and a suit (S, H, D or C), or XX for a joker',
  }),
  // A wrong card is left as it came, so that the error quotes what the user wrote.
  tidy: (value) =>
    typeof value === 'string' && CARD_PATTERN.test(tidyCard(value)) ? tidyCard(value) : value,
  explain: whyNotCard,
};

const DESCRIPTIONS: Record<keyof typeof RULE_RANGES, string> = {
  penaltyCards: 'How many cards a wrong slap burns.',
  timeLimitMs: 'After this long, the seat with the most cards wins.',
  paceMs: 'The least time that a card lies uncovered. An earlier play waits.',
  collectMs: 'How long a due pile lies before it is collected.',
  turnMs: 'How long a seat has before its card is laid for it.',
  maxAutoPlays: 'How many cards in a row are laid for a seat before it forfeits.',
};

function Rule(name: keyof typeof RULE_RANGES, optional = false): PropertyDecorator {
  return Int({
    ...RULE_RANGES[name],
    optional,
    description: DESCRIPTIONS[name],
    example: PRESETS.classic[name],
  });
}

@ApiSchema({ name: 'Rules' })
export class RulesDto implements Rules {
  @Field(kinds.list(kinds.openChoice(SLAP_RULES)), { example: PRESETS.classic.slapRules })
  slapRules!: SlapRule[];

  @Rule('penaltyCards') penaltyCards!: number;
  @Rule('timeLimitMs') timeLimitMs!: number;
  @Rule('paceMs') paceMs!: number;
  @Rule('collectMs') collectMs!: number;
  @Rule('turnMs') turnMs!: number;
  @Rule('maxAutoPlays') maxAutoPlays!: number;
}

@ApiSchema({ name: 'RuleChanges', description: 'What is left out stays as it is.' })
export class RuleChangesDto implements Partial<Rules> {
  @Field(kinds.list(kinds.choice(SLAP_RULES)), { optional: true, example: PRESETS.classic.slapRules })
  slapRules?: SlapRule[];

  @Rule('penaltyCards', true) penaltyCards?: number;
  @Rule('timeLimitMs', true) timeLimitMs?: number;
  @Rule('paceMs', true) paceMs?: number;
  @Rule('collectMs', true) collectMs?: number;
  @Rule('turnMs', true) turnMs?: number;
  @Rule('maxAutoPlays', true) maxAutoPlays?: number;
}
