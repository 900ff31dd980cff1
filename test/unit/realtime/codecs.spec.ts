import type { Socket } from 'node:net';
import fc from 'fast-check';
import type { WebSocket } from 'ws';
import { CompactCodec, JSON_CODEC } from '../../../src/client/codec';
import { COMPACT_PROTOCOL, type Match, type MatchEvent, withCodes } from '../../../src/core/wire';
import type { StallMeter } from '../../../src/infra';
import { Feed, type Reader } from '../../../src/live/feeds/feed';
import type { Feeds } from '../../../src/live/feeds/feeds';
import { Frame, FrameRun } from '../../../src/live/feeds/frame';
import { messagePack } from '../../../src/live/feeds/message-pack';
import { readCompactEnvelope } from '../../../src/live/sockets/compact-envelope';
import { Connection } from '../../../src/live/sockets/connection';
import { MatchNumbers } from '../../../src/live/sockets/match-numbers';
import { assertPlainMessagePack } from '../../../src/live/sockets/plain-message-pack';
import { type Client, Subscription } from '../../../src/live/sockets/subscription';
import { sampleEvent } from '../../support/sample-match';
import { matchScript, playScript } from '../../support/random-matches';

const SEED = 27;

/** A connection whose frames are decoded as the SDK does it. */
function connect(compact: boolean) {
  const ws = { protocol: compact ? COMPACT_PROTOCOL : '', readyState: 1 } as WebSocket;
  const client: Client = new Connection(ws, {} as Socket, '', {} as Client['node']);
  const codec = compact ? new CompactCodec() : JSON_CODEC;
  const [frames, payloads] = [[] as unknown[], [] as Buffer[]];
  client.writer.write = (bytes) => {
    const payload = Buffer.from(bytes, 'latin1').subarray(bytes.charCodeAt(1) < 126 ? 2 : 4);
    if (compact) assertPlainMessagePack(payload, 20);
    payloads.push(payload);
    frames.push(codec.decode(compact ? payload : payload.toString()));
  };
  return { client, frames, payloads };
}

/** A match's feed, with these events in its log. */
function feedOf(events: MatchEvent[]) {
  const readLog = (_: string, after: number, until: number) =>
    Promise.resolve(events.slice(after, until).map((event) => Frame.of(event)));
  const feed = new Feed(events[0]!.data.matchId, readLog, {} as StallMeter);
  const feeds = {
    join: (_: string, reader: Reader) => ((feed.readers = [...feed.readers, reader]), feed),
    leave: (_: Feed, reader: Reader) => (feed.readers = feed.readers.filter((other) => other !== reader)),
  } as unknown as Feeds;
  const subscribe = (client: Client, after: number) => {
    client.subscriptions.get(feed.matchId)?.close();
    const subscription = new Subscription(client, feeds, feed.matchId);
    client.subscriptions.set(feed.matchId, subscription);
    subscription.start({ status: 'playing', seats: [] } as unknown as Match, after);
  };
  return { feed, subscribe, events, run: new FrameRun(), sent: 0 };
}

const MISHAPS = ['takeover', 'lost', 'twice', 'resubscribe', 'relayed', 'relayed', ...Array(12).fill('none')];

it('gives the same events in both codecs, for matches that share a socket and whatever befalls their frames', async () => {
  const turns = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...MISHAPS)), { minLength: 40, maxLength: 40 });
  const property = fc.asyncProperty(
    fc.array(matchScript, { minLength: 1, maxLength: 3 }),
    turns,
    async (scripts, plan) => {
      const sockets = [connect(false), connect(true)];
      const matches = scripts.map((script, index) => {
        const named = (event: MatchEvent) => ({ ...event, data: { ...event.data, matchId: `mat_${index}` } });
        return feedOf(playScript(script).shown.map(named) as MatchEvent[]);
      });
      for (const { client } of sockets) for (const { subscribe } of matches) subscribe(client, 0);

      for (let turn = 0, running = matches; running.length > 0; turn++) {
        const [pick, mishap] = plan[turn % plan.length]!;
        const match = running[pick % running.length]!;
        if (mishap === 'takeover') match.run = new FrameRun();
        if (mishap === 'resubscribe')
          for (const { client } of sockets)
            match.subscribe(client, Math.max(0, match.feed.head - (pick % 3)));
        const made = match.run.next(match.events[match.sent++]!);
        const frame = mishap === 'relayed' ? Frame.fromRelay(made.relayed()) : made;
        if (mishap !== 'lost' || frame.last)
          match.feed.deliver(mishap === 'twice' ? [frame, frame] : [frame]);
        await new Promise(setImmediate);
        running = matches.filter(({ sent, events }) => sent < events.length);
      }

      const [json, compact] = sockets;
      expect(json!.frames.length).toBeGreaterThanOrEqual(matches.flatMap(({ events }) => events).length);
      expect(compact!.frames).toEqual(json!.frames);
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 40 });
});

it('gives the same answers and notices in both codecs, and reads the same commands', () => {
  const key = fc.oneof(fc.constantFrom('seat', 'at', 'next', '3', '__proto__', 'toJSON'), fc.string());
  const value = fc.oneof(
    fc.jsonValue({ stringUnit: 'grapheme' }),
    fc.date(),
    fc.double(),
    fc.constant(undefined),
  );
  const data = fc.array(fc.tuple(key, value)).map(Object.fromEntries);
  const property = fc.property(data, fc.oneof(fc.maxSafeInteger(), fc.string()), (given, id) => {
    const sockets = [connect(false), connect(true)];
    for (const { client } of sockets) {
      client.send({ event: 'ack', id, data: given });
      client.send({ event: 'a.later.notice', data: given });
    }
    const command = Buffer.from(new CompactCodec().encode({ event: 'emote', id, data: given }));
    const { fault, ...read } = readCompactEnvelope(command, new MatchNumbers(new Map()));
    // As text, since Jest cannot compare a field named `__proto__`.
    expect(JSON.stringify(sockets[1]!.frames)).toBe(JSON.stringify(sockets[0]!.frames));
    expect([fault, JSON.stringify(read)]).toEqual([
      null,
      JSON.stringify({ event: 'emote', data: given, id }),
    ]);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

describe('a compact subscription', () => {
  const laid = (seq: number, fields: object = {}) =>
    sampleEvent(seq, 'card.played', {
      number: seq,
      seat: 0,
      card: '7H',
      auto: false,
      ...fields,
    });

  function follow(...frames: Frame[]) {
    const socket = connect(true);
    const { feed, subscribe } = feedOf([laid(1)]);
    subscribe(socket.client, 0);
    feed.deliver(frames);
    return socket;
  }

  it('leaves out what has not changed', () => {
    const run = new FrameRun();
    const { payloads } = follow(...[1, 2, 3].map((seq) => run.next(laid(seq))));
    // [card.played, match 1, {at: 0, number: 3, seat: 0, card: "7H", auto: false}], in some order.
    expect(payloads[2]).toHaveLength(16);
  });

  it('carries events and fields that a later release adds', () => {
    const next = { seat: 1, number: 3, deadlineAt: '2026-01-01T00:00:09.000Z', hurry: true };
    const later = { event: 'dealer.sneezed', data: { ...laid(3).data, loud: [1] } } as unknown as MatchEvent;
    const events = [laid(1), laid(2), later, laid(4, { next, mood: { seat: 1 } }), laid(5)];
    const run = new FrameRun();
    expect(follow(...events.map((event) => run.next(event))).frames).toEqual(events);
  });

  it("does not build on an event that Redis lost, when the next owner's has the same seq", () => {
    const [first, second] = [new FrameRun(), new FrameRun()];
    const [lost, other, after] = [laid(1), laid(1, { cardCounts: [9, 9] }), laid(2, { cardCounts: [9, 9] })];
    const relayed = [other, after].map((event) => Frame.fromRelay(second.next(event).relayed()));
    expect(follow(first.next(lost), ...relayed).frames).toEqual([lost, after]);
  });

  it('is named in commands by its latest number, and by its id from a subscribe until the next event', () => {
    const { matchId } = laid(1).data;
    const codec = new CompactCodec();
    const arrive = (number: number, event: MatchEvent) =>
      codec.decode(messagePack.pack([event.event, number, withCodes(event.data)]));
    const named = () => messagePack.unpack(codec.encode({ event: 'play', data: { matchId } }))[2].get(0);
    arrive(1, laid(1));
    expect(named()).toBe(1);
    codec.encode({ event: 'subscribe', data: { matchId } });
    expect(named()).toBe(matchId);
    arrive(20, laid(2));
    expect(named()).toBe(20);
    codec.encode({ event: 'unsubscribe', id: 9, data: { matchId } });
    codec.decode(messagePack.pack(['ack', 9, new Map()]));
    expect(named()).toBe(matchId);
  });

  it('never gives a number to a second match, and keeps few besides those that are followed', () => {
    const followed = new Map([['mat_kept', true]]);
    const numbers = new MatchNumbers(followed);
    const ids = ['mat_kept', ...Array.from({ length: 500 }, (_, index) => `mat_${index}`)];
    const given = ids.map((id) => numbers.assign(id));
    expect(new Set(given).size).toBe(ids.length);
    expect(given.flatMap((number) => numbers.matchIdOf(number) ?? [])).toEqual([
      'mat_kept',
      ...ids.slice(-16),
    ]);
    expect(numbers.assign('mat_kept')).toBe(given[0]);
  });
});

it('reads any bytes as a command or as a fault, and throws nothing', () => {
  const bytes = fc.uint8Array({ maxLength: 40 }).map((rest) => Buffer.from([0x93, 2, 1, ...rest]));
  const property = fc.property(bytes, (frame) => {
    const { event, fault } = readCompactEnvelope(frame, new MatchNumbers(new Map()));
    expect(fault?.code ?? event).toMatch(/^(invalid_request|play)$/);
  });
  fc.assert(property, { seed: SEED, numRuns: 3_000 });
});
