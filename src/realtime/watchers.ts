import { Injectable } from '@nestjs/common';
import { OnSignal, type Signals } from '../events';
import { Admission, Limits } from '../platform';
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

/** The sockets on this node that watch a tournament. Each change costs one read here, however many they are. */
@Injectable()
export class Watchers {
  private readonly byTournament = new Map<string, Set<Client>>();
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
    const userId = client.session?.caller.user.id;
    const { id } = await this.source.find(idOrCode, userId);
    if (client.writer.open && !client.watching.has(id)) this.add(client, id);
    try {
      // Read again now that the socket is listed, so that no change falls between the two.
      const frame = await this.frameFor(await this.source.find(idOrCode, userId));
      return new Acked({ tournamentId: id }, () => client.writer.write(frame));
    } catch (error) {
      client.watching.get(id)?.();
      throw error;
    }
  }

  /** A tournament's notice always has a reader, its organiser, so every node hears of every change. */
  @OnSignal('user.notified')
  onNotice({ notice }: Signals['user.notified']): Promise<void> | undefined {
    const isWatched =
      notice.event === 'tournament.updated' && this.byTournament.has(notice.data.tournament.id);
    return isWatched ? this.send(notice.data.tournament) : undefined;
  }

  private async send(tournament: Tournament): Promise<void> {
    const frame = await this.frameFor(tournament);
    for (const client of this.byTournament.get(tournament.id) ?? []) client.writer.write(frame);
  }

  private async frameFor(tournament: Tournament): Promise<string> {
    const data = await this.source.scoreboard(tournament);
    return encodeText(JSON.stringify({ event: 'scoreboard.updated', data } satisfies ScoreboardFrame));
  }

  private add(client: Client, id: string): void {
    const releases: (() => void)[] = [];
    const clients = this.byTournament.get(id) ?? new Set();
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
    this.byTournament.set(id, clients.add(client));
    client.watching.set(id, stop);
  }
}
