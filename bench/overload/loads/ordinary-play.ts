import type { Player } from '../player';

const THINK_MS = { least: 1_000, most: 2_000 };

/** Gives a function to call after each change: it lays the player's card after a pause, and never slaps. */
export function turnTaker(player: Player): () => void {
  let busy = false;
  const isOnTurn = (): boolean => player.next?.seat === player.seat;

  async function lay(): Promise<void> {
    if (isOnTurn()) await player.command('play', { number: player.next?.number });
    busy = false;
    takeTurn();
  }

  function takeTurn(): void {
    if (busy || !isOnTurn()) return;
    busy = true;
    setTimeout(() => void lay(), THINK_MS.least + Math.random() * (THINK_MS.most - THINK_MS.least));
  }

  return takeTurn;
}
