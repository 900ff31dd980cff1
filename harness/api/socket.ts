import { once } from 'node:events';
import { Unpackr } from 'msgpackr';
import type { CommandName, Commands } from '../../src/client';
import {
  type CompactFrame,
  type ErrorData,
  eventName,
  type MatchEvent,
  type MatchEventName,
} from '../../src/core/wire';
import { FrameContract } from './frames';
import { type Caller, closedWith, type Frame, SocketClient, type SocketOptions } from './socket-client';

const open = new Set<Socket>();

/** Frames arrive outside any test's call stack, so a breach of asyncapi.yaml is kept, and thrown by a hook. */
const breaches: unknown[] = [];
function throwBreach() {
  const found = breaches.splice(0);
  if (found.length > 0) throw found[0];
}
if (typeof afterEach === 'function') {
  afterEach(throwBreach);
  afterAll(throwBreach);
} else process.on('exit', throwBreach);

/** A compact socket's command as JSON, as far as the contract reads it. */
function commandIn(message: unknown) {
  try {
    const [code, id] = new Unpackr({ mapsAsObjects: false }).unpack(message as Buffer) as CompactFrame;
    return JSON.stringify({ event: eventName(code), id: id ?? undefined });
  } catch {
    return String(message);
  }
}

/** The socket of a test. It keeps every frame that it gets, and checks it against asyncapi.yaml. */
export class Socket extends SocketClient {
  readonly frames: Frame[] = [];

  private constructor(who: Caller, options: SocketOptions) {
    super(who, options);
    open.add(this);
    void this.closed.then(() => open.delete(this));
    const { ws } = this;
    const contract = new FrameContract();
    const send = ws.send.bind(ws) as (...args: unknown[]) => void;
    ws.send = (...args: unknown[]) => {
      contract.sent(options.compact ? commandIn(args[0]) : String(args[0]));
      send(...args);
    };
    this.on((frame) => {
      try {
        contract.received(frame);
      } catch (breach) {
        breaches.push(breach);
      }
      this.frames.push(frame);
    });
  }

  /** `who` is an `Api` or a `Player`. Its token, if it has one, goes in the header. */
  static async open(who: Caller, options: SocketOptions = {}) {
    const socket = new Socket(who, options);
    await once(socket.ws, 'open');
    return socket;
  }

  static closeAll() {
    for (const socket of open) socket.drop();
  }

  /** The match events so far. */
  get events() {
    return this.frames.filter((frame) => 'seq' in frame.data) as unknown as MatchEvent[];
  }

  /** The first frame, past or future, that matches. */
  frame(matches: (frame: Frame) => boolean, from = 0) {
    return new Promise<Frame>((resolve, reject) => {
      const past = this.frames.slice(from).find(matches);
      if (past) return resolve(past);
      const stop = this.on((frame) => {
        if (!matches(frame)) return;
        stop();
        resolve(frame);
      });
      void this.closed.then((code) => reject(closedWith(code)));
    });
  }

  /** The data of the first event or notice of this name that has these fields. */
  async seen<Name extends string>(event: Name, fields: Record<string, unknown> = {}) {
    const has = (data: Frame['data']) =>
      Object.entries(fields).every(([key, value]) => JSON.stringify(data[key]) === JSON.stringify(value));
    const { data } = await this.frame((frame) => frame.event === event && has(frame.data));
    return data as Name extends MatchEventName ? MatchEvent<Name>['data'] : Frame['data'];
  }

  /** The data of a command's ack. */
  send<Name extends CommandName>(event: Name, data: Commands[Name]['data']) {
    return this.acked<Commands[Name]['ack']>(event, data);
  }

  /** The data of a command's error. */
  async refused(event: string, data?: unknown) {
    const answer = await this.request(event, data);
    if (answer.event !== 'error') throw new Error(`${event} was accepted: ${JSON.stringify(answer.data)}`);
    return answer.data as unknown as ErrorData;
  }
}
