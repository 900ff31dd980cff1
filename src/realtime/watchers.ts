import { Injectable } from '@nestjs/common';
import { OnSignal, type Signals } from '../events';
import { Admission, Limits, mayNotSeeCodes, withoutPrivateCodes } from '../platform';
import type { Scoreboard, ScoreboardFrame, Tournament } from '../protocol';
import { Acked } from './command';
import { encodeText } from './socket-writer';
import type { Client } from './subscription';

/** Tournaments are a layer above the sockets, so they hand this down. */
export interface TournamentSource {
  /** Throws `tournament_not_found`. */
  find(idOrCode: string, userId: string | undefined): Promise<Tournament>;
  scoreboard(tournament: Tournament): Promise<Scoreboard>;
}

/** A scoreboard's frame, with or without a private tournament's code. Each is encoded once at most. */
type Frames = (hidesCode: boolean) => string;

function framesOf(data: Scoreboard): Frames {
  const frame: ScoreboardFrame = { event: 'scoreboard.updated', data };
  let [whole, blanked]: (string | undefined)[] = [];
  return (hidesCode) =>
    hidesCode
      ? (blanked ??= encodeText(JSON.stringify(withoutPrivateCodes(frame))))
      : (whole ??= encodeText(JSON.stringify(frame)));
}

/** The sockets on this node that watch a tournament. Each change costs one read here, however many they are. */
@Injectable()
export class Watchers {
  /** Whether the code is hidden is settled by the token that asked, since a socket can sign in again as another user. */
  private readonly byTournament = new Map<string, Map<Client, { hidesCode: boolean }>>();
  private source!: TournamentSource;

  constructor(
    private readonly limits: Limits,
    private readonly admission: Admission,
  ) {}

  readFrom(source: TournamentSource): void {
    this.source = source;
  }

  async watch(client: Client, idOrCode: string): Promise<Acked> {
    this.admission.assertAdmits('reads');
    const caller = client.session?.caller;
    const [userId, hidesCode] = [caller?.user.id, mayNotSeeCodes(caller)];
    const { id } = await this.source.find(idOrCode, userId);
    if (client.writer.open && !client.watching.has(id)) this.add(client, id, hidesCode);
    try {
      // Read again now that the socket is listed, so that no change falls between the two.
      const frames = framesOf(await this.source.scoreboard(await this.source.find(idOrCode, userId)));
      return new Acked({ tournamentId: id }, () => client.writer.write(frames(hidesCode)));
    } catch (error) {
      client.watching.get(id)?.();
      throw error;
    }
  }

  @OnSignal('tournament.announced')
  async send({ tournament }: Signals['tournament.announced']): Promise<void> {
    if (!this.byTournament.has(tournament.id)) return;
    const frames = framesOf(await this.source.scoreboard(tournament));
    for (const [client, { hidesCode }] of this.byTournament.get(tournament.id) ?? [])
      client.writer.write(frames(hidesCode));
  }

  private add(client: Client, id: string, hidesCode: boolean): void {
    const releases: (() => void)[] = [];
    const clients = this.byTournament.get(id) ?? new Map<Client, { hidesCode: boolean }>();
    const stop = (): void => {
      for (const release of releases) release();
      client.watching.delete(id);
      clients.delete(client);
      if (clients.size === 0) this.byTournament.delete(id);
    };
    try {
      releases.push(this.limits.hold('tournamentsOfSocket', client.id));
      releases.push(this.limits.hold('watchersOfTournament', id));
    } catch (error) {
      stop();
      throw error;
    }
    this.byTournament.set(id, clients.set(client, { hidesCode }));
    client.watching.set(id, stop);
  }
}
