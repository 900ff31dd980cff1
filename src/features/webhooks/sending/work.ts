import type { Transaction, WebhookRow, WorkQueue } from '../../../infra';

/** Two kinds of work, so that slow endpoints wait only for each other. The subject of both is a webhook's id. */
export const SEND = { quick: 'send webhook', slow: 'send slow webhook' } as const;

export type Speed = keyof typeof SEND;

export function speedOf({ slow }: Pick<WebhookRow, 'slow'>): Speed {
  return slow ? 'slow' : 'quick';
}

export type Addressee = Pick<WebhookRow, 'id' | 'userId' | 'slow' | 'serverWide'>;

/** Call it in the transaction that makes a delivery due. A user's webhook takes that user's turn, or else `owner`'s. */
export async function planSending(
  work: WorkQueue,
  tx: Transaction,
  webhooks: readonly Addressee[],
  owner?: string,
): Promise<void> {
  for (const [speed, name] of Object.entries(SEND)) {
    const some = webhooks.filter((webhook) => speedOf(webhook) === speed);
    await work.addAll(
      tx,
      name,
      some.map(({ id, userId, serverWide }) => ({ subject: id, owner: serverWide ? id : (owner ?? userId) })),
      { inBulk: owner !== undefined },
    );
  }
}
