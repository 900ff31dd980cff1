import type { InvitationStatus } from '../../core/wire';
import {
  type InvitationRow,
  type LobbyRow,
  newId,
  type Prisma,
  Problem,
  recordFacts,
  sql,
  update,
} from '../../infra';
import { assertMayMeet } from '../accounts';
import type { SeatingChange } from '../seating';
import { type InvitationDto, InvitationUpdatedDto } from './dto/invitation.dto';
import { type LobbyDto, LobbyUpdatedDto } from './dto/lobby.dto';
import { awaitedIn, freeSeatsIn, IDLE_MS, LISTED_MS, membersOf, playersAmong, without } from './lobby-row';
import type { View, Views } from './views';

export const INVITATION_MS = 10 * 60_000;

export type LobbyChanges = Partial<Omit<LobbyRow, 'invitedIds' | 'hostId'>>;

export interface LockContext {
  change: SeatingChange;
  views: Views;
  /** Whose request this is; null for upkeep. */
  callerId: string | null;
}

export function notHost(): Problem {
  return Problem.forbidden('Only the host may do this.', 'not_host');
}

/** A lobby inside a transaction that holds its lock. */
export class LockedLobby {
  readonly change: SeatingChange;
  /** The invitations that were made or ended since the last `save`. */
  private readonly unsaved: InvitationRow[] = [];
  private lastView: { users: string; view: Promise<View> } | undefined;

  constructor(
    private readonly context: LockContext,
    public row: LobbyRow,
    /** The id of its match, while that runs. */
    readonly runningMatchId: string | null,
  ) {
    this.change = context.change;
  }

  get hostId(): string {
    return this.row.hostId;
  }

  isSeated(userId: string): boolean {
    return this.row.userIds.includes(userId);
  }

  isMember(userId: string): boolean {
    return membersOf(this.row).includes(userId);
  }

  /** Throws `seat_not_found`. */
  userIdAt(seat: number): string {
    const userId = this.row.userIds[seat];
    if (userId === undefined) throw Problem.notFound('seat');
    return userId;
  }

  /** As the caller may see it. */
  async view(): Promise<LobbyDto> {
    const { callerId, views } = this.context;
    if (callerId !== null && !this.isMember(callerId))
      return views.lobbyFor(this.change.tx, this.row, callerId);
    return (await this.viewOf(this.row)).lobby(this.row);
  }

  async viewInvitation(row: InvitationRow): Promise<InvitationDto> {
    const { callerId, views } = this.context;
    return (await views.of(this.change.tx, [this.row], [row])).invitation(
      row,
      this.row,
      callerId ?? row.toId,
    );
  }

  assertHost(userId: string): void {
    if (this.hostId !== userId) throw notHost();
  }

  /** For a change to the seats or the settings: by the host, between matches, to the lobby that the host saw. */
  assertEditable(userId: string, version?: number): void {
    this.assertHost(userId);
    this.assertNoMatch();
    this.assertVersion(version);
  }

  assertVersion(version: number | undefined): void {
    if (version === undefined || version === this.row.version) return;
    const detail = `The lobby has changed: it is at version ${this.row.version}, not ${version}.`;
    throw Problem.conflict('stale_version', detail);
  }

  assertNoMatch(): void {
    if (this.runningMatchId === null) return;
    throw Problem.conflict('match_in_progress', 'This lobby is playing. Try again when its match has ended.');
  }

  assertNotBanned(userId: string): void {
    if (!this.row.bannedIds.includes(userId)) return;
    const who = userId === this.context.callerId ? 'you' : 'that user';
    throw Problem.forbidden(`The host has banned ${who} from this lobby.`, 'banned_from_lobby');
  }

  /** A held seat is room only for the user whom it is held for. */
  assertRoom(userId = ''): void {
    const { userIds, maxSeats } = this.row;
    const awaited = awaitedIn(this.row);
    if (awaited.includes(userId) ? userIds.length < maxSeats : freeSeatsIn(this.row) > 0) return;
    const held = userIds.length < maxSeats ? ' or held for invited players' : '';
    throw Problem.conflict('lobby_full', `All ${maxSeats} seats are taken${held}.`);
  }

  /** `save` must follow. To all but the invited user, a withheld invitation looks like one that is ignored. */
  async invite(
    fields: Pick<InvitationRow, 'fromId' | 'toId' | 'rematchOf' | 'withheld'>,
  ): Promise<InvitationRow> {
    const expiresAt = new Date(Date.now() + INVITATION_MS);
    const data = { id: newId('inv'), lobbyId: this.row.id, ...fields, expiresAt };
    const invitation = await this.change.tx.invitation.create({ data });
    if (!fields.withheld) await recordFacts(this.change.tx, 'invitation.sent', [{ invitationId: data.id }]);
    this.unsaved.push(invitation);
    this.row = { ...this.row, invitedIds: [...this.row.invitedIds, fields.toId] };
    return invitation;
  }

  /** Tells the invited user of an invitation that was withheld. */
  async deliver({ id, toId }: InvitationRow): Promise<void> {
    const { tx } = this.change;
    const row = await tx.invitation.update({ where: { id }, data: { withheld: false } });
    await recordFacts(tx, 'invitation.sent', [{ invitationId: id }]);
    const invitation = (await this.context.views.of(tx, [this.row], [row])).invitation(row, this.row, toId);
    this.change.notify([toId], InvitationUpdatedDto, { invitation });
  }

  /** Ends the pending invitations that match, and says whether there were any. If so, `save` must follow. */
  async endInvitations(which: Prisma.InvitationWhereInput, status: InvitationStatus): Promise<boolean> {
    if (this.row.invitedIds.length === 0) return false;
    const ended = await this.change.tx.invitation.updateManyAndReturn({
      where: { ...which, lobbyId: this.row.id, status: 'pending' },
      data: { status },
    });
    this.unsaved.push(...ended);
    const endedIds = ended.map(({ toId }) => toId);
    this.row = { ...this.row, invitedIds: without(this.row.invitedIds, endedIds) };
    return ended.length > 0;
  }

  /** Stores a change and notifies the members, those whom it removes included. With no member left the lobby goes. */
  async save(changes: LobbyChanges = {}): Promise<LobbyDto> {
    const before = this.row;
    const { callerId } = this.context;
    const { tx } = this.change;
    const { userIds = before.userIds, hostPlays = before.hostPlays } = changes;
    const memberIds = membersOf({ userIds, hostPlays, hostId: before.hostId });
    const [hostId] = memberIds;
    const [id, version, now] = [before.id, before.version + 1, new Date()];
    if (hostId === undefined) {
      await this.endInvitations({}, 'cancelled');
      await tx.lobby.delete({ where: { id } });
      const gone = { hostPlays: true, userIds: [], invitedIds: [] };
      this.row = { ...before, ...gone, version, expiresAt: now };
    } else {
      await this.assertMayMeet(memberIds, changes);
      const expiresAt = new Date(now.getTime() + IDLE_MS);
      const isByMember = callerId !== null && memberIds.includes(callerId);
      const listedUntil = isByMember ? new Date(now.getTime() + LISTED_MS) : undefined;
      const offers = await this.endRematchOffers(without(membersOf(before), memberIds));
      const { invitedIds } = this.row;
      const isRenamed = changes.name !== undefined && changes.name !== before.name;
      const namedById = isRenamed ? changes.name && callerId : undefined;
      const data = { ...offers, ...changes, namedById, hostId, invitedIds, version, expiresAt, listedUntil };
      const given = Object.entries(data).filter(([, value]) => value !== undefined);
      this.row = { ...before, ...Object.fromEntries(given) };
      tx.queryWithCommit(sql`${update('Lobby', data)} WHERE id = ${id}`);
    }
    return this.announce(membersOf(before));
  }

  /** Sends the lobby to its members and to `otherIds`, and each changed invitation to its two users. */
  async announce(otherIds: readonly string[] = []): Promise<LobbyDto> {
    const { row, change } = this;
    const invitations = this.unsaved.splice(0);
    const view = await (invitations.length > 0
      ? this.context.views.of(change.tx, [row], invitations)
      : this.viewOf(row));
    const lobby = view.lobby(row);
    change.notify([...new Set([...otherIds, ...membersOf(row)])], LobbyUpdatedDto, { lobby });
    for (const changed of invitations) {
      const { fromId, toId, withheld } = changed;
      // A sender who has left may not learn of a new code.
      const tellsSender = this.isMember(fromId) || otherIds.includes(fromId);
      for (const userId of [...(tellsSender ? [fromId] : []), ...(withheld ? [] : [toId])]) {
        const data = { invitation: view.invitation(changed, row, userId) };
        change.notify([userId], InvitationUpdatedDto, data);
      }
    }
    return lobby;
  }

  /** The seats close up behind them. */
  async remove(userIds: readonly string[], changes: LobbyChanges = {}): Promise<LobbyDto> {
    const playerIds = playersAmong(userIds);
    await this.change.lock(playerIds);
    await this.change.free(playerIds, this.row.id);
    await this.endInvitations({ toId: { in: playerIds } }, 'cancelled');
    return this.save({
      userIds: without(this.row.userIds, userIds),
      ...(playerIds.includes(this.hostId) && { hostPlays: true }),
      ...changes,
    });
  }

  close(): Promise<LobbyDto> {
    return this.remove([this.hostId, ...this.row.userIds]);
  }

  /** Every seat and invitation passes here. A change that lets nobody new in is never refused. */
  private async assertMayMeet(memberIds: string[], changes: LobbyChanges): Promise<void> {
    const { row } = this;
    const { userIds = row.userIds, visibility = row.visibility } = changes;
    const admitsMore =
      playersAmong(without(memberIds, membersOf(row))).length > 0 ||
      this.unsaved.some(({ status }) => status === 'pending') ||
      (visibility === 'public' && row.visibility !== 'public');
    if (!admitsMore) return;
    const playerIds = playersAmong([...memberIds, ...row.invitedIds]);
    // `announce` needs this view anyway, and most lobbies have no managed account to ask about.
    const { unmanagedIds } = await this.viewOf({ ...row, userIds, visibility });
    if (playerIds.every((id) => unmanagedIds.has(id))) return;
    await assertMayMeet(this.change.tx, playerIds, { open: visibility === 'public' });
  }

  /** An offer goes with the player who made it. In the match's own lobby, the next to ask then makes a new one. */
  private async endRematchOffers(leaverIds: string[]): Promise<LobbyChanges> {
    if (leaverIds.length === 0) return {};
    const ended = await this.endInvitations(
      { fromId: { in: leaverIds }, rematchOf: { not: null } },
      'cancelled',
    );
    return ended && this.row.rematchOf === this.row.matchId ? { rematchOf: null } : {};
  }

  /** The users are looked up once, unless they change. */
  private viewOf(row: LobbyRow): Promise<View> {
    const users = [row.userIds, row.invitedIds, row.visibility].join(';');
    if (this.lastView?.users !== users)
      this.lastView = { users, view: this.context.views.of(this.change.tx, [row]) };
    return this.lastView.view;
  }
}
