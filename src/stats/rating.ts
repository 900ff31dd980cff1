import { rate, rating } from 'openskill';

/** An estimate of skill and its uncertainty, on openskill's scale. */
export interface Skill {
  mu: number;
  sigma: number;
}

export const NEW_SKILL: Readonly<Skill> = rating();
export const NEW_RATING = 1500;

/** Chosen so that a gap means about what it does in Elo: 200 points ahead wins three duels in four. */
const POINTS_PER_MU = 30;

/** Takes about 9 duels, or 14 matches of four. */
const SETTLED_SIGMA = 6.4;

/** The number that players see, and that the matcher compares. */
export function ratingOf({ mu }: Pick<Skill, 'mu'>): number {
  return Math.round(NEW_RATING + (mu - NEW_SKILL.mu) * POINTS_PER_MU);
}

export function deviationOf({ sigma }: Pick<Skill, 'sigma'>): number {
  return Math.round(sigma * POINTS_PER_MU);
}

export function isProvisional({ sigma }: Pick<Skill, 'sigma'>): boolean {
  return sigma > SETTLED_SIGMA;
}

/** The skills after one match, in the order given. Place 1 is the winner, and equal places are a draw. */
export function rateMatch(players: readonly { skill: Skill; place: number }[]): Skill[] {
  const teams = players.map(({ skill: { mu, sigma } }) => [{ mu, sigma }]);
  return rate(teams, { rank: players.map(({ place }) => place) }).flat();
}
