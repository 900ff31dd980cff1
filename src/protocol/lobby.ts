import type { Rules } from './rules';
import type { User } from './users';

export const VISIBILITIES = ['private', 'public'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

export interface LobbySeat {
  seat: number;
  user: User;
}

export interface Lobby {
  id: string;
  code: string;
  version: number;
  name: string | null;
  hostId: string;
  visibility: Visibility;
  maxSeats: number;
  seats: LobbySeat[];
  rules: Rules;
  fixedDeal: boolean;
  matchId: string | null;
  expiresAt: string;
}
