export const TICKET_STATUSES = ['waiting', 'matched', 'cancelled', 'expired'] as const;
export type TicketStatus = (typeof TICKET_STATUSES)[number];

export interface Ticket {
  id: string;
  version: number;
  queue: string;
  status: TicketStatus;
  matchId: string | null;
  expiresAt: string;
}
