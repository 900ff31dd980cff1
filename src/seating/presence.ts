import { Injectable } from '@nestjs/common';

type Listener = (userIds: readonly string[]) => Promise<void>;

/** Passes on who has a socket open, from the gateway to whoever keeps something alive for them. */
@Injectable()
export class Presence {
  private readonly listeners: Listener[] = [];

  onTouch(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Call it about every 10 s with the users who have a socket on this node. It uses PostgreSQL. */
  async touch(userIds: readonly string[]): Promise<void> {
    if (userIds.length > 0) await Promise.all(this.listeners.map((listener) => listener(userIds)));
  }
}
