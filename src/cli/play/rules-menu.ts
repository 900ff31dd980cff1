import type { LobbySettings, Preset, Rules, SlapRuleInfo } from '../../client';
import { FAR_CARDS, slapRuleLine } from './house-rules';
import { around, counted, duration, keys, type Line, spaced, styled, title } from './text';

/** One line of the menu. `change` gives what to send for a step to the left (-1) or the right (1). */
export interface MenuItem {
  show(rules: Rules): Line;
  change(rules: Rules, step: number): LobbySettings;
}

type NumberRule = { [Name in keyof Rules]: Rules[Name] extends number ? Name : never }[keyof Rules];

const orNone = (ms: number): string => (ms === 0 ? 'none' : duration(ms));
const seconds = (...values: number[]): number[] => values.map((value) => value * 1000);

function setting(label: string, value: string): Line {
  return [`    ${label.padEnd(27)}`, styled('bold', value)];
}

function cycle<Value>(values: readonly Value[], index: number): Value | undefined {
  return values.at(index % values.length);
}

/** A value that is not among `values`, as a flag can set, steps to the nearest one on that side. */
function numberItem(
  name: NumberRule,
  label: string,
  values: number[],
  show: (value: number) => string,
): MenuItem {
  return {
    show: (rules) => setting(label, show(rules[name])),
    change({ [name]: now }, step) {
      const next = step > 0 ? values.find((value) => value > now) : values.findLast((value) => value < now);
      return { rules: { [name]: next ?? (step > 0 ? values[0] : values.at(-1)) } };
    },
  };
}

const SETTINGS: MenuItem[] = [
  {
    show: ({ wrapRuns }) => setting('Runs go round: K A 2', wrapRuns ? 'yes' : 'no'),
    change: ({ wrapRuns }) => ({ rules: { wrapRuns: !wrapRuns } }),
  },
  numberItem('decks', 'Decks', [1, 2], String),
  numberItem('penaltyCards', 'A wrong slap burns', [0, 1, 2], (count) => counted(count, 'card')),
  numberItem('lockoutMs', 'Lockout after a wrong slap', seconds(0, 1, 2, 3, 5, 10), orNone),
  numberItem('paceMs', 'A card lies for at least', seconds(0, 0.5, 1, 1.5, 2, 3, 5), duration),
  numberItem('collectMs', 'A due pile lies for', seconds(0, 0.6, 1.2, 2.5, 5), duration),
  numberItem('turnMs', 'A turn may take', seconds(3, 5, 10, 30, 60, 600), duration),
  numberItem('timeBankMs', 'Time bank', seconds(0, 15, 30, 60, 120), orNone),
  numberItem('idleLimitMs', 'Forfeit when idle for', seconds(0, 30, 60, 120), orNone),
  numberItem('timeLimitMs', 'Time limit', seconds(60, 180, 300, 600, 900, 1800, 3600), duration),
  numberItem('cardLimit', 'Card limit', [100, 200, 400, 20_000], (count) =>
    count > FAR_CARDS ? 'none' : `${count}`,
  ),
];

function isPreset({ rules: preset }: Preset, rules: Rules): boolean {
  return (Object.keys(preset) as (keyof Rules)[]).every(
    (name) => String(preset[name]) === String(rules[name]),
  );
}

function presetItem(presets: readonly Preset[]): MenuItem {
  const indexOf = (rules: Rules): number => presets.findIndex((preset) => isPreset(preset, rules));
  return {
    show: (rules) => setting('Preset', spaced(presets[indexOf(rules)]?.name ?? 'your own')),
    change(rules, step) {
      const index = indexOf(rules);
      return { preset: cycle(presets, index < 0 ? 0 : index + step)?.name };
    },
  };
}

function slapItem(info: SlapRuleInfo): MenuItem {
  const { rule } = info;
  return {
    show: ({ slapRules }) => [slapRules.includes(rule) ? '[x] ' : '[ ] ', ...slapRuleLine(info).slice(0, 2)],
    change: ({ slapRules }) => ({
      rules: {
        slapRules: slapRules.includes(rule) ? slapRules.filter((one) => one !== rule) : [...slapRules, rule],
      },
    }),
  };
}

/** The presets and the slap rules are the server's, so those of a later release are offered too. */
export function menuOf(presets: readonly Preset[], slapRules: readonly SlapRuleInfo[]): MenuItem[] {
  return [presetItem(presets), ...slapRules.map(slapItem), ...SETTINGS];
}

export function menuScreen(
  items: MenuItem[],
  chosen: number,
  rules: Rules,
  problem: string,
  rows: number,
): Line[] {
  const lines = items.map((item, index): Line => [
    index === chosen ? styled('yellow', '▸ ') : '  ',
    ...item.show(rules),
  ]);
  return [
    title(`house rules   ${chosen + 1} of ${items.length}`),
    [],
    ...around(lines, chosen, rows - 4),
    [styled('red', problem)],
    keys(['↑ ↓', 'choose'], ['← → or Space', 'change'], ['Enter', 'back'], ['Q', 'quit']),
  ];
}
