import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Notice } from '../../protocol';
import { Chores } from '../chores';
import { newId } from '../ids';
import { Redis } from './redis';

interface Topics {
  /** For the sockets of these users. */
  notice: { userIds: readonly string[]; notice: Notice };
  /** These sign-ins and API keys have stopped working. */
  revoked: { credentialIds: readonly string[] };
  /** A node has taken these matches over. */
  adopted: { nodeId: string; matchIds: readonly string[] };
  /** A node has given up its lease, and its matches want new owners. */
  retired: { nodeId: string };
}

type Envelope = {
  [Topic in keyof Topics]: [from: string, topic: Topic, message: Topics[Topic]];
}[keyof Topics];

/** Hints for every node, this one included. They can be lost, so nothing may depend on one alone. */
@Injectable()
export class Broadcast implements OnModuleInit {
  private readonly sender = newId('snd');
  private readonly listeners = new Map<keyof Topics, ((message: never) => void)[]>();

  constructor(
    private readonly redis: Redis,
    private readonly chores: Chores,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.redis.subscribe(this.redis.key('broadcast'), (text) => {
      const [from, topic, message] = JSON.parse(text) as Envelope;
      if (from !== this.sender) this.deliver(topic, message);
    });
  }

  on<Topic extends keyof Topics>(topic: Topic, listener: (message: Topics[Topic]) => void): void {
    this.listeners.set(topic, [...(this.listeners.get(topic) ?? []), listener]);
  }

  send<Topic extends keyof Topics>(topic: Topic, message: Topics[Topic]): void {
    this.deliver(topic, message);
    const text = JSON.stringify([this.sender, topic, message]);
    this.chores.background('broadcast', this.redis.call('PUBLISH', this.redis.key('broadcast'), text));
  }

  /** Tells these users' sockets, on whichever node. Call it after the change is committed. */
  notify(userIds: readonly string[], notice: Notice): void {
    if (userIds.length > 0) this.send('notice', { userIds, notice });
  }

  private deliver(topic: keyof Topics, message: Topics[keyof Topics]): void {
    for (const listener of this.listeners.get(topic) ?? []) listener(message as never);
  }
}
