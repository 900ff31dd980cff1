# Generated from the code by `npm run specs`.
asyncapi: 3.0.0
info:
  title: Rottesmell
  version: 0.3.0
  description: >-
    The WebSocket of a server for the card game Egyptian Ratscrew. `/openapi.yaml` describes its REST API.
    Operations are named from the server's side: it receives commands, and sends events.


    - **Frames** are JSON text: `{event, data, id?}`. A command with an `id` gets exactly one `ack` or `error`
    with that `id`, not always in order. Without an `id`, only errors are answered.

    - **Compact frames.** A socket that offers the subprotocol `rottesmell.compact.v1` gets the same frames in
    MessagePack, with what has not changed left out. `docs/clients/compact.md` describes them.

    - **Signing in.** Send `Authorization: Bearer <token>` with the handshake, or an `auth` frame. A socket
    without a token may only watch.

    - **Growth.** Later releases add fields, events and enum values, and never rename or remove one. Ignore
    what you do not know. An unknown field in a command is an error.

    - **Resuming.** Match events carry `seq`: 1, 2, 3 … After a reconnect, `subscribe` with `after` set to the
    last one that you have.

    - **Limits.** A frame may have 4096 bytes, and a socket may send 100 a second. After `rate_limited` or
    `unavailable`, wait `retryAfterMs` and send the command again.


    | Close code | Meaning |

    | --- | --- |

    | 1009 | You sent a frame of over 4096 bytes. |

    | 1012 | The node is shutting down. Reconnect and resume. |

    | 1013 | Too many frames or sockets, a slow reader, no answer to pings, or an outage. Back off, reconnect
    and resume. |

    | 4401 | The token is bad, expired or revoked. Do not reconnect with it. |
  license:
    name: MIT
    url: https://opensource.org/license/mit
defaultContentType: application/json
servers:
  local:
    host: localhost:3000
    protocol: ws
    description: What `npm start` serves.
channels:
  socket:
    address: /v1/ws
    messages:
      auth:
        $ref: "#/components/messages/auth"
      auth.ack:
        $ref: "#/components/messages/auth.ack"
      emote:
        $ref: "#/components/messages/emote"
      emote.ack:
        $ref: "#/components/messages/emote.ack"
      ping:
        $ref: "#/components/messages/ping"
      ping.ack:
        $ref: "#/components/messages/ping.ack"
      play:
        $ref: "#/components/messages/play"
      play.ack:
        $ref: "#/components/messages/play.ack"
      ready:
        $ref: "#/components/messages/ready"
      ready.ack:
        $ref: "#/components/messages/ready.ack"
      resign:
        $ref: "#/components/messages/resign"
      resign.ack:
        $ref: "#/components/messages/resign.ack"
      slap:
        $ref: "#/components/messages/slap"
      slap.ack:
        $ref: "#/components/messages/slap.ack"
      subscribe:
        $ref: "#/components/messages/subscribe"
      subscribe.ack:
        $ref: "#/components/messages/subscribe.ack"
      unsubscribe:
        $ref: "#/components/messages/unsubscribe"
      unsubscribe.ack:
        $ref: "#/components/messages/unsubscribe.ack"
      unwatch:
        $ref: "#/components/messages/unwatch"
      unwatch.ack:
        $ref: "#/components/messages/unwatch.ack"
      watch:
        $ref: "#/components/messages/watch"
      watch.ack:
        $ref: "#/components/messages/watch.ack"
      error:
        $ref: "#/components/messages/error"
      seat.ready:
        $ref: "#/components/messages/seat.ready"
      match.started:
        $ref: "#/components/messages/match.started"
      card.played:
        $ref: "#/components/messages/card.played"
      slap.wrong:
        $ref: "#/components/messages/slap.wrong"
      pile.won:
        $ref: "#/components/messages/pile.won"
      seat.left:
        $ref: "#/components/messages/seat.left"
      match.paused:
        $ref: "#/components/messages/match.paused"
      match.resumed:
        $ref: "#/components/messages/match.resumed"
      match.ended:
        $ref: "#/components/messages/match.ended"
      activity.updated:
        $ref: "#/components/messages/activity.updated"
      friend.updated:
        $ref: "#/components/messages/friend.updated"
      invitation.updated:
        $ref: "#/components/messages/invitation.updated"
      lobby.presence:
        $ref: "#/components/messages/lobby.presence"
      lobby.updated:
        $ref: "#/components/messages/lobby.updated"
      match.found:
        $ref: "#/components/messages/match.found"
      match.rated:
        $ref: "#/components/messages/match.rated"
      server.updated:
        $ref: "#/components/messages/server.updated"
      ticket.updated:
        $ref: "#/components/messages/ticket.updated"
      tournament.updated:
        $ref: "#/components/messages/tournament.updated"
      emote.sent:
        $ref: "#/components/messages/emote.sent"
      presence.updated:
        $ref: "#/components/messages/presence.updated"
      scoreboard.updated:
        $ref: "#/components/messages/scoreboard.updated"
    x-subprotocols:
      - rottesmell.compact.v1
    x-close-codes:
      - code: 1009
        description: You sent a frame of over 4096 bytes.
      - code: 1012
        description: The node is shutting down. Reconnect and resume.
      - code: 1013
        description: Too many frames or sockets, a slow reader, no answer to pings, or an outage. Back off, reconnect
          and resume.
      - code: 4401
        description: The token is bad, expired or revoked. Do not reconnect with it.
operations:
  auth:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Signs the socket in, for clients that cannot set the Authorization header.
    description: "Error codes: `unauthorized`, `banned`, `insufficient_scope`, `invalid_request`, `rate_limited`,
      `unavailable`, `internal_error`."
    messages:
      - $ref: "#/channels/socket/messages/auth"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/auth.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: public
    x-error-codes:
      - unauthorized
      - banned
      - insufficient_scope
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  emote:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Shows an emote from your seat to the match's subscribers.
    description: "Error codes: `match_not_found`, `match_pruned`, `not_seated`, `match_ended`, `unauthorized`,
      `insufficient_scope`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    security:
      - $ref: "#/components/securitySchemes/bearer"
    messages:
      - $ref: "#/channels/socket/messages/emote"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/emote.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: play
    x-error-codes:
      - match_not_found
      - match_pruned
      - not_seated
      - match_ended
      - unauthorized
      - insufficient_scope
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  ping:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Shows that the socket lives, for browsers, which cannot see protocol pings.
    description: "Error codes: `unauthorized`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    messages:
      - $ref: "#/channels/socket/messages/ping"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/ping.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: public
    x-error-codes:
      - unauthorized
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  play:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: "Lays your top card. The ack comes once it is laid: an early play waits for the pace."
    description: "Error codes: `match_not_found`, `match_pruned`, `not_seated`, `match_ended`,
      `match_not_started`, `not_your_turn`, `unknown_card`, `pile_taken`, `match_paused`, `unauthorized`,
      `insufficient_scope`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    security:
      - $ref: "#/components/securitySchemes/bearer"
    messages:
      - $ref: "#/channels/socket/messages/play"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/play.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: play
    x-error-codes:
      - match_not_found
      - match_pruned
      - not_seated
      - match_ended
      - match_not_started
      - not_your_turn
      - unknown_card
      - pile_taken
      - match_paused
      - unauthorized
      - insufficient_scope
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  ready:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Agrees to the rules. The cards are dealt when every seat is ready.
    description: "Error codes: `match_not_found`, `match_pruned`, `not_seated`, `match_ended`, `unauthorized`,
      `insufficient_scope`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    security:
      - $ref: "#/components/securitySchemes/bearer"
    messages:
      - $ref: "#/channels/socket/messages/ready"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/ready.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: play
    x-error-codes:
      - match_not_found
      - match_pruned
      - not_seated
      - match_ended
      - unauthorized
      - insufficient_scope
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  resign:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Leaves the match.
    description: "Error codes: `match_not_found`, `match_pruned`, `not_seated`, `match_ended`, `unauthorized`,
      `insufficient_scope`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    security:
      - $ref: "#/components/securitySchemes/bearer"
    messages:
      - $ref: "#/channels/socket/messages/resign"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/resign.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: play
    x-error-codes:
      - match_not_found
      - match_pruned
      - not_seated
      - match_ended
      - unauthorized
      - insufficient_scope
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  slap:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Slaps a card. Send it on the socket that got the card, so that your link is allowed for.
    description: "Error codes: `match_not_found`, `match_pruned`, `not_seated`, `match_ended`,
      `match_not_started`, `unknown_card`, `slaps_disabled`, `match_paused`, `locked_out`, `unauthorized`,
      `insufficient_scope`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    security:
      - $ref: "#/components/securitySchemes/bearer"
    messages:
      - $ref: "#/channels/socket/messages/slap"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/slap.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: play
    x-error-codes:
      - match_not_found
      - match_pruned
      - not_seated
      - match_ended
      - match_not_started
      - unknown_card
      - slaps_disabled
      - match_paused
      - locked_out
      - unauthorized
      - insufficient_scope
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  subscribe:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Answers with a snapshot, and then sends every event past `after`.
    description: "Error codes: `match_not_found`, `match_pruned`, `unauthorized`, `invalid_request`,
      `rate_limited`, `unavailable`, `internal_error`."
    messages:
      - $ref: "#/channels/socket/messages/subscribe"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/subscribe.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: public
    x-error-codes:
      - match_not_found
      - match_pruned
      - unauthorized
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  unsubscribe:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Stops a match's events. A subscription also ends by itself, after `match.ended`.
    description: "Error codes: `unauthorized`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    messages:
      - $ref: "#/channels/socket/messages/unsubscribe"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/unsubscribe.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: public
    x-error-codes:
      - unauthorized
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  unwatch:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Stops a tournament's scoreboards.
    description: "Error codes: `unauthorized`, `invalid_request`, `rate_limited`, `unavailable`, `internal_error`."
    messages:
      - $ref: "#/channels/socket/messages/unwatch"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/unwatch.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: public
    x-error-codes:
      - unauthorized
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  watch:
    action: receive
    channel:
      $ref: "#/channels/socket"
    summary: Sends a tournament's `scoreboard.updated` now, and after each change.
    description: "Error codes: `tournament_not_found`, `unauthorized`, `invalid_request`, `rate_limited`,
      `unavailable`, `internal_error`."
    messages:
      - $ref: "#/channels/socket/messages/watch"
    reply:
      channel:
        $ref: "#/channels/socket"
      messages:
        - $ref: "#/channels/socket/messages/watch.ack"
        - $ref: "#/channels/socket/messages/error"
    x-access: public
    x-error-codes:
      - tournament_not_found
      - unauthorized
      - invalid_request
      - rate_limited
      - unavailable
      - internal_error
  matchEvents:
    action: send
    channel:
      $ref: "#/channels/socket"
    summary: A match's events, to its subscribers, in order and with no gap.
    messages:
      - $ref: "#/channels/socket/messages/seat.ready"
      - $ref: "#/channels/socket/messages/match.started"
      - $ref: "#/channels/socket/messages/card.played"
      - $ref: "#/channels/socket/messages/slap.wrong"
      - $ref: "#/channels/socket/messages/pile.won"
      - $ref: "#/channels/socket/messages/seat.left"
      - $ref: "#/channels/socket/messages/match.paused"
      - $ref: "#/channels/socket/messages/match.resumed"
      - $ref: "#/channels/socket/messages/match.ended"
  notices:
    action: send
    channel:
      $ref: "#/channels/socket"
    summary: "Hints to a user's signed-in sockets. They can be missed: `GET /v1/me` is the truth."
    messages:
      - $ref: "#/channels/socket/messages/activity.updated"
      - $ref: "#/channels/socket/messages/friend.updated"
      - $ref: "#/channels/socket/messages/invitation.updated"
      - $ref: "#/channels/socket/messages/lobby.presence"
      - $ref: "#/channels/socket/messages/lobby.updated"
      - $ref: "#/channels/socket/messages/match.found"
      - $ref: "#/channels/socket/messages/match.rated"
      - $ref: "#/channels/socket/messages/server.updated"
      - $ref: "#/channels/socket/messages/ticket.updated"
      - $ref: "#/channels/socket/messages/tournament.updated"
  emotes:
    action: send
    channel:
      $ref: "#/channels/socket"
    summary: Players' emotes, to a match's subscribers. They can be missed.
    messages:
      - $ref: "#/channels/socket/messages/emote.sent"
  presence:
    action: send
    channel:
      $ref: "#/channels/socket"
    summary: Who is connected, to a match's subscribers.
    messages:
      - $ref: "#/channels/socket/messages/presence.updated"
  scoreboards:
    action: send
    channel:
      $ref: "#/channels/socket"
    summary: Standings and pairings, to those who watch a tournament.
    messages:
      - $ref: "#/channels/socket/messages/scoreboard.updated"
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: In the handshake, or in an `auth` frame.
  messages:
    auth:
      name: auth
      summary: Signs the socket in, for clients that cannot set the Authorization header.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/AuthFrame"
      examples:
        - payload:
            event: auth
            data:
              token: …
            id: 1
    auth.ack:
      name: ack
      summary: The answer to `auth`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/AuthAckFrame"
      examples:
        - payload:
            event: ack
            data:
              user:
                id: usr_5d41402abc4b2a76b9719d911017c5
                kind: guest
                username: kari
                displayName: Kari
                houseBot: gentle
            id: 1
    emote:
      name: emote
      summary: Shows an emote from your seat to the match's subscribers.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/EmoteFrame"
      examples:
        - payload:
            event: emote
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              emote: well_played
            id: 1
    emote.ack:
      name: ack
      summary: The answer to `emote`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/EmoteAckFrame"
      examples:
        - payload:
            event: ack
            data: {}
            id: 1
    ping:
      name: ping
      summary: Shows that the socket lives, for browsers, which cannot see protocol pings.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/PingFrame"
      examples:
        - payload:
            event: ping
            data: {}
            id: 1
    ping.ack:
      name: ack
      summary: The answer to `ping`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/PingAckFrame"
      examples:
        - payload:
            event: ack
            data:
              serverTime: 2026-01-31T18:00:00.000Z
            id: 1
    play:
      name: play
      summary: "Lays your top card. The ack comes once it is laid: an early play waits for the pace."
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/PlayFrame"
      examples:
        - payload:
            event: play
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
            id: 1
    play.ack:
      name: ack
      summary: The answer to `play`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/PlayAckFrame"
      examples:
        - payload:
            event: ack
            data:
              number: 1
            id: 1
    ready:
      name: ready
      summary: Agrees to the rules. The cards are dealt when every seat is ready.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/ReadyFrame"
      examples:
        - payload:
            event: ready
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
            id: 1
    ready.ack:
      name: ack
      summary: The answer to `ready`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/ReadyAckFrame"
      examples:
        - payload:
            event: ack
            data: {}
            id: 1
    resign:
      name: resign
      summary: Leaves the match.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/ResignFrame"
      examples:
        - payload:
            event: resign
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
            id: 1
    resign.ack:
      name: ack
      summary: The answer to `resign`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/ResignAckFrame"
      examples:
        - payload:
            event: ack
            data: {}
            id: 1
    slap:
      name: slap
      summary: Slaps a card. Send it on the socket that got the card, so that your link is allowed for.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/SlapFrame"
      examples:
        - payload:
            event: slap
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              number: 2
            id: 1
    slap.ack:
      name: ack
      summary: The answer to `slap`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/SlapAckFrame"
      examples:
        - payload:
            event: ack
            data:
              outcome: won
              reactionMs: 342.5
              roundTripMs: 24.1
            id: 1
    subscribe:
      name: subscribe
      summary: Answers with a snapshot, and then sends every event past `after`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/SubscribeFrame"
      examples:
        - payload:
            event: subscribe
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
            id: 1
    subscribe.ack:
      name: ack
      summary: The answer to `subscribe`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/SubscribeAckFrame"
      examples:
        - payload:
            event: ack
            data:
              match:
                id: mat_9b74c9897bac770ffc029102a200c5
                status: starting
                seq: 10
                rules:
                  slapRules:
                    - double
                    - sandwich
                  penaltyCards: 1
                  timeLimitMs: 7200000
                  paceMs: 600
                  collectMs: 1200
                  turnMs: 10000
                  maxAutoPlays: 6
                  wrapRuns: false
                  decks: 1
                  lockoutMs: 0
                  cardLimit: 20000
                  timeBankMs: 0
                  idleLimitMs: 0
                  scaledPenalty: false
                  reshuffle: false
                queue: duel
                tournamentId: null
                rated: false
                fixedDeal: false
                seats:
                  - seat: 0
                    user:
                      id: usr_5d41402abc4b2a76b9719d911017c5
                      kind: guest
                      username: kari
                      displayName: Kari
                      houseBot: gentle
                    cardCount: 26
                    status: waiting
                    connected: false
                    handicapMs: 0
                    timeBankMs: 30000
                    forfeitsAt: null
                    lockedUntil: null
                pile:
                  cards:
                    - number: 7
                      seat: 1
                      card: QS
                  deadCount: 0
                challenge: null
                dueTo: null
                next: null
                pause: null
                createdAt: 2026-01-31T18:00:00.000Z
                readyBy: null
                startedAt: null
                endsAt: null
                endedAt: null
                shuffle:
                  algorithm: hmac-sha256-fisher-yates-v1
                  commitment: …
                  entropy:
                    - lucky
                    - null
                  dealer: 1
                  seed: null
                result: null
                ratingChanges: null
            id: 1
    unsubscribe:
      name: unsubscribe
      summary: Stops a match's events. A subscription also ends by itself, after `match.ended`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/UnsubscribeFrame"
      examples:
        - payload:
            event: unsubscribe
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
            id: 1
    unsubscribe.ack:
      name: ack
      summary: The answer to `unsubscribe`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/UnsubscribeAckFrame"
      examples:
        - payload:
            event: ack
            data: {}
            id: 1
    unwatch:
      name: unwatch
      summary: Stops a tournament's scoreboards.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/UnwatchFrame"
      examples:
        - payload:
            event: unwatch
            data:
              tournamentId: trn_6c8349cc7260ae62e3b1396831a839
            id: 1
    unwatch.ack:
      name: ack
      summary: The answer to `unwatch`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/UnwatchAckFrame"
      examples:
        - payload:
            event: ack
            data: {}
            id: 1
    watch:
      name: watch
      summary: Sends a tournament's `scoreboard.updated` now, and after each change.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/WatchFrame"
      examples:
        - payload:
            event: watch
            data:
              idOrCode: HQZMCTRB
            id: 1
    watch.ack:
      name: ack
      summary: The answer to `watch`.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/WatchAckFrame"
      examples:
        - payload:
            event: ack
            data:
              tournamentId: trn_6c8349cc7260ae62e3b1396831a839
            id: 1
    error:
      name: error
      summary: A refusal. It has the `id` of its command, if that could be read.
      correlationId:
        location: $message.payload#/id
      payload:
        $ref: "#/components/schemas/ErrorFrame"
      examples:
        - payload:
            event: error
            data:
              code: not_your_turn
              detail: Seat 1 is to lay.
            id: 1
    seat.ready:
      name: seat.ready
      summary: A seat has agreed to the rules.
      payload:
        $ref: "#/components/schemas/SeatReadyFrame"
      examples:
        - payload:
            event: seat.ready
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              seat: 0
    match.started:
      name: match.started
      summary: The cards are dealt.
      payload:
        $ref: "#/components/schemas/MatchStartedFrame"
      examples:
        - payload:
            event: match.started
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              dealer: 0
              endsAt: 2026-01-31T18:00:00.000Z
    card.played:
      name: card.played
      summary: A card is laid. Nothing here tells whether it can be slapped.
      payload:
        $ref: "#/components/schemas/CardPlayedFrame"
      examples:
        - payload:
            event: card.played
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              number: 7
              seat: 0
              card: QS
              auto: false
    slap.wrong:
      name: slap.wrong
      summary: A seat slapped a card that completed no combination.
      payload:
        $ref: "#/components/schemas/SlapWrongFrame"
      examples:
        - payload:
            event: slap.wrong
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              number: 7
              seat: 0
              burned: 1
    pile.won:
      name: pile.won
      summary: A seat takes the pile, dead cards too, and leads.
      payload:
        $ref: "#/components/schemas/PileWonFrame"
      examples:
        - payload:
            event: pile.won
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              seat: 0
              reason: slap
              cards: 7
    seat.left:
      name: seat.left
      summary: A seat is out of the match, and its hand is burned.
      payload:
        $ref: "#/components/schemas/SeatLeftFrame"
      examples:
        - payload:
            event: seat.left
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              seat: 0
              reason: wrong_slap
              burned: 0
    match.paused:
      name: match.paused
      summary: The host has paused the match, or its one player among house bots has paused or lost their socket.
        Every clock stands still, and `next` is null.
      payload:
        $ref: "#/components/schemas/MatchPausedFrame"
      examples:
        - payload:
            event: match.paused
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              resumesAt: 2026-01-31T18:00:00.000Z
    match.resumed:
      name: match.resumed
      summary: The pause is over. A slap on a card from before it is late.
      payload:
        $ref: "#/components/schemas/MatchResumedFrame"
      examples:
        - payload:
            event: match.resumed
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              endsAt: 2026-01-31T18:00:00.000Z
    match.ended:
      name: match.ended
      summary: The last event. It reveals the seed.
      payload:
        $ref: "#/components/schemas/MatchEndedFrame"
      examples:
        - payload:
            event: match.ended
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seq: 10
              at: 2026-01-31T18:00:00.000Z
              cardCounts:
                - 23
                - 22
              challenge: null
              dueTo: null
              next: null
              result:
                reason: all_cards
                standings:
                  - seat: 0
                    place: 1
                    cardCount: 52
              shuffle:
                algorithm: hmac-sha256-fisher-yates-v1
                commitment: …
                entropy:
                  - lucky
                  - null
                dealer: 1
                seed: null
    activity.updated:
      name: activity.updated
      summary: "What you are doing: on signing in, and at each change."
      payload:
        $ref: "#/components/schemas/ActivityUpdatedFrame"
      examples:
        - payload:
            event: activity.updated
            data:
              activity: null
    friend.updated:
      name: friend.updated
      summary: The status of a user who follows you, and whom you follow. The same one may come twice.
      payload:
        $ref: "#/components/schemas/FriendUpdatedFrame"
      examples:
        - payload:
            event: friend.updated
            data:
              user:
                id: usr_5d41402abc4b2a76b9719d911017c5
                kind: guest
                username: kari
                displayName: Kari
                houseBot: gentle
              status: offline
              matchId: null
    invitation.updated:
      name: invitation.updated
      summary: An invitation to you or from you is new or has ended. Keep the higher `version`.
      payload:
        $ref: "#/components/schemas/InvitationUpdatedFrame"
      examples:
        - payload:
            event: invitation.updated
            data:
              invitation:
                id: inv_9a0364b9e99bb480dd25e1f0284c85
                version: 1
                lobby:
                  id: lob_7d793037a0760186574b0282f2f435
                  code: KTXMBRDW
                  version: 3
                  name: Friday night
                  hostId: usr_5d41402abc4b2a76b9719d911017c5
                  hostPlays: true
                  visibility: private
                  maxSeats: 4
                  seats:
                    - seat: 0
                      user:
                        id: usr_5d41402abc4b2a76b9719d911017c5
                        kind: guest
                        username: kari
                        displayName: Kari
                        houseBot: gentle
                      handicapMs: 0
                      connected: true
                  invited:
                    - id: usr_5d41402abc4b2a76b9719d911017c5
                      kind: guest
                      username: kari
                      displayName: Kari
                      houseBot: gentle
                  rules:
                    slapRules:
                      - double
                      - sandwich
                    penaltyCards: 1
                    timeLimitMs: 7200000
                    paceMs: 600
                    collectMs: 1200
                    turnMs: 10000
                    maxAutoPlays: 6
                    wrapRuns: false
                    decks: 1
                    lockoutMs: 0
                    cardLimit: 20000
                    timeBankMs: 0
                    idleLimitMs: 0
                    scaledPenalty: false
                    reshuffle: false
                  fixedDeal: false
                  matchId: null
                  expiresAt: 2026-01-31T18:00:00.000Z
                  closed: false
                from:
                  id: usr_5d41402abc4b2a76b9719d911017c5
                  kind: guest
                  username: kari
                  displayName: Kari
                  houseBot: gentle
                to:
                  id: usr_5d41402abc4b2a76b9719d911017c5
                  kind: guest
                  username: kari
                  displayName: Kari
                  houseBot: gentle
                status: pending
                rematchOf: null
                createdAt: 2026-01-31T18:00:00.000Z
                expiresAt: 2026-01-31T18:00:00.000Z
    lobby.presence:
      name: lobby.presence
      summary: A player in your lobby has connected or disconnected, between matches. Its `version` stays.
      payload:
        $ref: "#/components/schemas/LobbyPresenceFrame"
      examples:
        - payload:
            event: lobby.presence
            data:
              lobbyId: lob_7d793037a0760186574b0282f2f435
              connectedIds:
                - usr_5d41402abc4b2a76b9719d911017c5
    lobby.updated:
      name: lobby.updated
      summary: Your lobby has changed. Keep the higher `version`.
      payload:
        $ref: "#/components/schemas/LobbyUpdatedFrame"
      examples:
        - payload:
            event: lobby.updated
            data:
              lobby:
                id: lob_7d793037a0760186574b0282f2f435
                code: KTXMBRDW
                version: 3
                name: Friday night
                hostId: usr_5d41402abc4b2a76b9719d911017c5
                hostPlays: true
                visibility: private
                maxSeats: 4
                seats:
                  - seat: 0
                    user:
                      id: usr_5d41402abc4b2a76b9719d911017c5
                      kind: guest
                      username: kari
                      displayName: Kari
                      houseBot: gentle
                    handicapMs: 0
                    connected: true
                invited:
                  - id: usr_5d41402abc4b2a76b9719d911017c5
                    kind: guest
                    username: kari
                    displayName: Kari
                    houseBot: gentle
                rules:
                  slapRules:
                    - double
                    - sandwich
                  penaltyCards: 1
                  timeLimitMs: 7200000
                  paceMs: 600
                  collectMs: 1200
                  turnMs: 10000
                  maxAutoPlays: 6
                  wrapRuns: false
                  decks: 1
                  lockoutMs: 0
                  cardLimit: 20000
                  timeBankMs: 0
                  idleLimitMs: 0
                  scaledPenalty: false
                  reshuffle: false
                fixedDeal: false
                matchId: null
                expiresAt: 2026-01-31T18:00:00.000Z
                closed: false
    match.found:
      name: match.found
      summary: A queue, a lobby or a tournament has seated you. Subscribe, and get ready.
      payload:
        $ref: "#/components/schemas/MatchFoundFrame"
      examples:
        - payload:
            event: match.found
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
    match.rated:
      name: match.rated
      summary: The ratings of a match that you played have been changed.
      payload:
        $ref: "#/components/schemas/MatchRatedFrame"
      examples:
        - payload:
            event: match.rated
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              ratingChanges:
                - seat: 0
                  before: 0
                  after: 0
    server.updated:
      name: server.updated
      summary: An admin has changed the announcement or the maintenance.
      payload:
        $ref: "#/components/schemas/ServerUpdatedFrame"
      examples:
        - payload:
            event: server.updated
            data:
              announcement: Back at 18:00.
              maintenance: false
    ticket.updated:
      name: ticket.updated
      summary: Your ticket has changed. Keep the higher `version`.
      payload:
        $ref: "#/components/schemas/TicketUpdatedFrame"
      examples:
        - payload:
            event: ticket.updated
            data:
              ticket:
                id: tkt_9e107d9d372bb6826bd81d3542a419
                version: 1
                queue: duel
                status: waiting
                lobbyId: null
                matchId: null
                waitingSince: 2026-01-31T18:00:00.000Z
                expiresAt: 2026-01-31T18:00:00.000Z
    tournament.updated:
      name: tournament.updated
      summary: A tournament that you organise or have entered has changed. Keep the higher `version`.
      payload:
        $ref: "#/components/schemas/TournamentUpdatedFrame"
      examples:
        - payload:
            event: tournament.updated
            data:
              tournament:
                id: trn_6c8349cc7260ae62e3b1396831a839
                code: HQZMCTRB
                version: 3
                name: Class 7B championship
                organiserId: usr_5d41402abc4b2a76b9719d911017c5
                groupId: null
                format: swiss
                visibility: private
                status: open
                cancelReason: null
                admits:
                  - guest
                  - registered
                rules:
                  slapRules:
                    - double
                    - sandwich
                  penaltyCards: 1
                  timeLimitMs: 7200000
                  paceMs: 600
                  collectMs: 1200
                  turnMs: 10000
                  maxAutoPlays: 6
                  wrapRuns: false
                  decks: 1
                  lockoutMs: 0
                  cardLimit: 20000
                  timeBankMs: 0
                  idleLimitMs: 0
                  scaledPenalty: false
                  reshuffle: false
                seatCount: 2
                breakMs: 10000
                readyMs: 30000
                durationMs: null
                rounds: 5
                bestOf: null
                round: 0
                playerCount: 30
                createdAt: 2026-01-31T18:00:00.000Z
                startsAt: null
                startedAt: null
                pausedAt: null
                endsAt: null
                endedAt: null
    emote.sent:
      name: emote.sent
      summary: A player has sent an emote. It has no `seq`, and is in no log.
      payload:
        $ref: "#/components/schemas/EmoteSentFrame"
      examples:
        - payload:
            event: emote.sent
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              seat: 0
              emote: well_played
    presence.updated:
      name: presence.updated
      summary: A player's connection has come or gone. It has no `seq`.
      payload:
        $ref: "#/components/schemas/PresenceUpdatedFrame"
      examples:
        - payload:
            event: presence.updated
            data:
              matchId: mat_9b74c9897bac770ffc029102a200c5
              connected:
                - true
                - false
    scoreboard.updated:
      name: scoreboard.updated
      summary: A tournament that you watch, as it stands. It has no `seq`.
      payload:
        $ref: "#/components/schemas/ScoreboardUpdatedFrame"
      examples:
        - payload:
            event: scoreboard.updated
            data:
              tournament:
                id: trn_6c8349cc7260ae62e3b1396831a839
                code: HQZMCTRB
                version: 3
                name: Class 7B championship
                organiserId: usr_5d41402abc4b2a76b9719d911017c5
                groupId: null
                format: swiss
                visibility: private
                status: open
                cancelReason: null
                admits:
                  - guest
                  - registered
                rules:
                  slapRules:
                    - double
                    - sandwich
                  penaltyCards: 1
                  timeLimitMs: 7200000
                  paceMs: 600
                  collectMs: 1200
                  turnMs: 10000
                  maxAutoPlays: 6
                  wrapRuns: false
                  decks: 1
                  lockoutMs: 0
                  cardLimit: 20000
                  timeBankMs: 0
                  idleLimitMs: 0
                  scaledPenalty: false
                  reshuffle: false
                seatCount: 2
                breakMs: 10000
                readyMs: 30000
                durationMs: null
                rounds: 5
                bestOf: null
                round: 0
                playerCount: 30
                createdAt: 2026-01-31T18:00:00.000Z
                startsAt: null
                startedAt: null
                pausedAt: null
                endsAt: null
                endedAt: null
              standings:
                - rank: 1
                  user:
                    id: usr_5d41402abc4b2a76b9719d911017c5
                    kind: guest
                    username: kari
                    displayName: Kari
                    houseBot: gentle
                  seed: 4
                  points: 3.5
                  tiebreak: 9
                  matchesPlayed: 4
                  withdrawn: false
                  withdrawalReason: null
                  disqualified: false
                  eliminated: false
              pairings:
                - number: 16
                  round: 2
                  table: 1
                  users:
                    - id: usr_5d41402abc4b2a76b9719d911017c5
                      kind: guest
                      username: kari
                      displayName: Kari
                      houseBot: gentle
                  status: playing
                  dueAt: 2026-01-31T18:00:00.000Z
                  matchId: mat_9b74c9897bac770ffc029102a200c5
                  lostMatchIds: []
                  outcome: null
                  winnerIds: []
                  absentIds: []
                  places: []
                  concession: null
                  amendment: null
                  points: []
  schemas:
    FrameId:
      description: Chosen by the client, and sent back in the answer.
      anyOf:
        - type: number
        - type: string
          maxLength: 64
    AuthData:
      type: object
      properties:
        token:
          type: string
          minLength: 1
          maxLength: 300
          description: A sign-in token or an API key.
      required:
        - token
    AuthAnswer:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
      required:
        - user
    EmoteData:
      type: object
      properties:
        matchId:
          type: string
          minLength: 1
          maxLength: 100
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        emote:
          type: string
          enum:
            - hello
            - good_luck
            - well_played
            - wow
            - oops
            - laugh
            - thanks
            - good_game
          examples:
            - well_played
          title: EmoteDataEmote
      required:
        - matchId
        - emote
    Done:
      type: object
      properties: {}
    NoFields:
      type: object
      properties: {}
    PingAnswer:
      type: object
      properties:
        serverTime:
          type: string
          format: date-time
      required:
        - serverTime
    PlayData:
      type: object
      properties:
        matchId:
          type: string
          minLength: 1
          maxLength: 100
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        number:
          type: integer
          minimum: 1
          description: "`next.number`. With it, a retry lays no second card."
          examples:
            - 1
      required:
        - matchId
    PlayAnswer:
      type: object
      properties:
        number:
          type: integer
          description: The card that was laid.
          examples:
            - 1
      required:
        - number
    ReadyData:
      type: object
      properties:
        matchId:
          type: string
          minLength: 1
          maxLength: 100
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        entropy:
          type: string
          maxLength: 64
          description: Mixed into the shuffle.
          examples:
            - lucky
      required:
        - matchId
    MatchData:
      type: object
      properties:
        matchId:
          type: string
          minLength: 1
          maxLength: 100
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
      required:
        - matchId
    SlapData:
      type: object
      properties:
        matchId:
          type: string
          minLength: 1
          maxLength: 100
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        number:
          type: integer
          minimum: 1
          description: The card that you slap.
          examples:
            - 2
        reactionMs:
          type: number
          minimum: 0
          description: From the arrival of the card to the slap. REST ignores it.
          examples:
            - 342.5
      required:
        - matchId
        - number
    SlapAnswer:
      type: object
      properties:
        outcome:
          type: string
          x-extensible-enum:
            - won
            - lost
            - late
            - wrong
          description: "Only `wrong` costs cards. So far: `won`, `lost`, `late`, `wrong`."
          examples:
            - won
        reactionMs:
          type: number
          description: Your reaction as the server counted it.
          examples:
            - 342.5
        roundTripMs:
          type: number
          description: Your round trip as the server counted it; 0 over REST, or if the card did not reach this socket
            live.
          examples:
            - 24.1
      required:
        - outcome
        - reactionMs
        - roundTripMs
    SubscribeData:
      type: object
      properties:
        matchId:
          type: string
          minLength: 1
          maxLength: 100
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        after:
          type: integer
          minimum: 0
          description: The last `seq` that you have. By default, that of the snapshot.
      required:
        - matchId
    SubscribeAnswer:
      type: object
      properties:
        match:
          $ref: "#/components/schemas/Match"
      required:
        - match
    TournamentData:
      type: object
      properties:
        tournamentId:
          type: string
          minLength: 1
          maxLength: 100
          examples:
            - trn_6c8349cc7260ae62e3b1396831a839
      required:
        - tournamentId
    WatchData:
      type: object
      properties:
        idOrCode:
          type: string
          minLength: 1
          maxLength: 100
          description: A tournament's code, or its id.
          examples:
            - HQZMCTRB
      required:
        - idOrCode
    ErrorData:
      type: object
      properties:
        code:
          type: string
          description: "Stable: act on this."
          examples:
            - not_your_turn
        detail:
          type: string
          description: For people. The wording may change.
          examples:
            - Seat 1 is to lay.
        errors:
          description: With `invalid_request`.
          type: array
          items:
            $ref: "#/components/schemas/FieldError"
        retryAfterMs:
          type: integer
          description: With `rate_limited`, `unavailable` and other refusals that pass.
        reason:
          type: string
          description: "With `banned` and `rated_ban`: the moderator's reason."
        expiresAt:
          type:
            - string
            - "null"
          format: date-time
          description: With `banned` and `rated_ban`. Null means for good.
      required:
        - code
        - detail
    SeatReady:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        seat:
          type: integer
      description: A seat has agreed to the rules.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - seat
    MatchStarted:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        dealer:
          type: integer
        endsAt:
          type: string
          format: date-time
          description: The time limit. An outage or a pause moves it later.
      description: The cards are dealt.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - dealer
        - endsAt
    CardPlayed:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        number:
          type: integer
          examples:
            - 7
        seat:
          type: integer
        card:
          type: string
          pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          examples:
            - QS
        auto:
          type: boolean
          description: The server laid it, as the seat took too long.
      description: A card is laid. Nothing here tells whether it can be slapped.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - number
        - seat
        - card
        - auto
    SlapWrong:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        number:
          type: integer
          examples:
            - 7
        seat:
          type: integer
        burned:
          type: integer
          description: How many cards it cost.
          examples:
            - 1
        burnedCards:
          type: array
          items:
            type: string
            pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: In replays only.
          examples:
            - - 4C
      description: A seat slapped a card that completed no combination.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - number
        - seat
        - burned
    PileWon:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        seat:
          type: integer
        reason:
          type: string
          x-extensible-enum:
            - slap
            - challenge
            - unanswered
          description: "So far: `slap`, `challenge`, `unanswered`."
          examples:
            - slap
        cards:
          type: integer
          description: How many cards the pile held.
          examples:
            - 7
        number:
          type: integer
          description: "For a slap: the card slapped."
        slapRules:
          type: array
          items:
            type: string
            x-extensible-enum:
              - double
              - sandwich
              - marriage
              - tens
              - top_bottom
              - four_in_a_row
              - joker
              - big_mac
              - divorce
              - three_in_a_row
              - flush
              - tens_sandwich
            examples:
              - double
          description: "For a slap: what it completed."
        slaps:
          description: "For a slap: those received on that card, fastest first once handicaps are added. Each shows its
            true reaction."
          type: array
          items:
            $ref: "#/components/schemas/Reaction"
      description: A seat takes the pile, dead cards too, and leads.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - seat
        - reason
        - cards
    SeatLeft:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        seat:
          type: integer
        reason:
          type: string
          x-extensible-enum:
            - wrong_slap
            - resigned
            - forfeited
          description: "So far: `wrong_slap`, `resigned`, `forfeited`."
          examples:
            - wrong_slap
        burned:
          type: integer
          description: How many cards it held.
        burnedCards:
          type: array
          items:
            type: string
            pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: In replays only.
          examples:
            - - 4C
      description: A seat is out of the match, and its hand is burned.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - seat
        - reason
        - burned
    MatchPaused:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        resumesAt:
          type: string
          format: date-time
          description: When the match resumes by itself.
      description: The host has paused the match, or its one player among house bots has paused or lost their
        socket. Every clock stands still, and `next` is null.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - resumesAt
    MatchResumed:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        endsAt:
          type: string
          format: date-time
          description: The time limit, moved later by the pause.
      description: The pause is over. A slap on a card from before it is late.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - endsAt
    MatchEnded:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          description: 1, 2, 3 … with no gaps.
          examples:
            - 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          description: By seat.
          examples:
            - - 23
              - 22
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        timeBanksMs:
          type: array
          items:
            type: integer
          description: "In a match with `timeBankMs`: each seat's bank."
          examples:
            - - 30000
              - 27400
        forfeitsAt:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
          examples:
            - - null
              - null
        lockedUntil:
          type: array
          items:
            type:
              - string
              - "null"
            format: date-time
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
          examples:
            - - null
              - null
        result:
          $ref: "#/components/schemas/Result"
        shuffle:
          $ref: "#/components/schemas/Shuffle"
      description: The last event. It reveals the seed.
      required:
        - matchId
        - seq
        - at
        - cardCounts
        - challenge
        - dueTo
        - next
        - result
        - shuffle
    ActivityUpdated:
      type: object
      properties:
        activity:
          anyOf:
            - $ref: "#/components/schemas/Activity"
            - type: "null"
      description: "What you are doing: on signing in, and at each change."
      required:
        - activity
    FriendUpdated:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        status:
          type: string
          x-extensible-enum:
            - offline
            - online
            - playing
          description: "So far: `offline`, `online`, `playing`."
          examples:
            - offline
        matchId:
          type:
            - string
            - "null"
          description: The match that they are playing, if it is listed or you are in it too.
          examples:
            - null
      description: The status of a user who follows you, and whom you follow. The same one may come twice.
      required:
        - user
        - status
        - matchId
    InvitationUpdated:
      type: object
      properties:
        invitation:
          $ref: "#/components/schemas/Invitation"
      description: An invitation to you or from you is new or has ended. Keep the higher `version`.
      required:
        - invitation
    LobbyPresence:
      type: object
      properties:
        lobbyId:
          type: string
          examples:
            - lob_7d793037a0760186574b0282f2f435
        connectedIds:
          type: array
          items:
            type: string
          description: The users in the seats that are `connected`.
          examples:
            - - usr_5d41402abc4b2a76b9719d911017c5
      description: A player in your lobby has connected or disconnected, between matches. Its `version` stays.
      required:
        - lobbyId
        - connectedIds
    LobbyUpdated:
      type: object
      properties:
        lobby:
          $ref: "#/components/schemas/Lobby"
      description: Your lobby has changed. Keep the higher `version`.
      required:
        - lobby
    MatchFound:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
      description: A queue, a lobby or a tournament has seated you. Subscribe, and get ready.
      required:
        - matchId
    MatchRated:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        ratingChanges:
          type: array
          items:
            $ref: "#/components/schemas/RatingChange"
      description: The ratings of a match that you played have been changed.
      required:
        - matchId
        - ratingChanges
    ServerStatus:
      type: object
      properties:
        announcement:
          type:
            - string
            - "null"
          description: Plain text to show to users.
          examples:
            - Back at 18:00.
        maintenance:
          type: boolean
          description: While it is true, no match starts. Running ones go on.
      description: An admin has changed the announcement or the maintenance.
      required:
        - announcement
        - maintenance
    TicketUpdated:
      type: object
      properties:
        ticket:
          $ref: "#/components/schemas/Ticket"
      description: Your ticket has changed. Keep the higher `version`.
      required:
        - ticket
    TournamentUpdated:
      type: object
      properties:
        tournament:
          $ref: "#/components/schemas/Tournament"
      description: A tournament that you organise or have entered has changed. Keep the higher `version`.
      required:
        - tournament
    EmoteSent:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        seat:
          type: integer
          minimum: 0
        emote:
          type: string
          x-extensible-enum:
            - hello
            - good_luck
            - well_played
            - wow
            - oops
            - laugh
            - thanks
            - good_game
          description: "So far: `hello`, `good_luck`, `well_played`, `wow`, `oops`, `laugh`, `thanks`, `good_game`."
          examples:
            - well_played
      description: A player has sent an emote. It has no `seq`, and is in no log.
      required:
        - matchId
        - seat
        - emote
    PresenceUpdated:
      type: object
      properties:
        matchId:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        connected:
          type: array
          items:
            type: boolean
          description: By seat.
          examples:
            - - true
              - false
      description: A player's connection has come or gone. It has no `seq`.
      required:
        - matchId
        - connected
    Scoreboard:
      type: object
      properties:
        tournament:
          $ref: "#/components/schemas/Tournament"
        standings:
          description: The top 32.
          type: array
          items:
            $ref: "#/components/schemas/TournamentStanding"
        pairings:
          description: The latest 32, newest first.
          type: array
          items:
            $ref: "#/components/schemas/Pairing"
      description: A tournament that you watch, as it stands. It has no `seq`.
      required:
        - tournament
        - standings
        - pairings
    User:
      type: object
      properties:
        id:
          type: string
          examples:
            - usr_5d41402abc4b2a76b9719d911017c5
        kind:
          type: string
          x-extensible-enum:
            - guest
            - registered
            - bot
          description: "So far: `guest`, `registered`, `bot`."
          examples:
            - guest
        username:
          type:
            - string
            - "null"
          examples:
            - kari
        displayName:
          type: string
          examples:
            - Kari
        avatar:
          type: string
          description: A name to map to your own pictures. Left out if the user has chosen none.
          examples:
            - red_fox
        houseBot:
          type:
            - string
            - "null"
          x-extensible-enum:
            - gentle
            - easy
            - medium
            - hard
          description: "The level of a bot that the server plays. So far: `gentle`, `easy`, `medium`, `hard`."
          examples:
            - gentle
      required:
        - id
        - kind
        - username
        - displayName
        - houseBot
    Match:
      type: object
      properties:
        id:
          type: string
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        status:
          type: string
          x-extensible-enum:
            - starting
            - playing
            - ended
          description: "So far: `starting`, `playing`, `ended`."
          examples:
            - starting
        seq:
          type: integer
          description: The last event that this snapshot includes.
          examples:
            - 10
        rules:
          $ref: "#/components/schemas/Rules"
        queue:
          type:
            - string
            - "null"
          examples:
            - duel
        tournamentId:
          type:
            - string
            - "null"
        rated:
          type: boolean
        fixedDeal:
          type: boolean
          description: The lobby chose the cards. Such a match counts in no rating or stats.
        seats:
          type: array
          items:
            $ref: "#/components/schemas/Seat"
        pile:
          $ref: "#/components/schemas/Pile"
        challenge:
          anyOf:
            - $ref: "#/components/schemas/Challenge"
            - type: "null"
        dueTo:
          type:
            - integer
            - "null"
          description: The seat that is about to collect the pile.
        next:
          anyOf:
            - $ref: "#/components/schemas/Next"
            - type: "null"
        pause:
          anyOf:
            - $ref: "#/components/schemas/Pause"
            - type: "null"
        createdAt:
          type: string
          format: date-time
        readyBy:
          type:
            - string
            - "null"
          format: date-time
          description: "Until the deal: when every seat must be ready."
        startedAt:
          type:
            - string
            - "null"
          format: date-time
        endsAt:
          type:
            - string
            - "null"
          format: date-time
          description: The time limit. An outage or a pause moves it later.
        endedAt:
          type:
            - string
            - "null"
          format: date-time
        shuffle:
          $ref: "#/components/schemas/Shuffle"
        result:
          anyOf:
            - $ref: "#/components/schemas/Result"
            - type: "null"
        ratingChanges:
          description: Set moments after a rated match ends.
          type:
            - array
            - "null"
          items:
            $ref: "#/components/schemas/RatingChange"
        voided:
          type: boolean
          description: "True if a moderator has voided it: it counts in no rating or stats."
      required:
        - id
        - status
        - seq
        - rules
        - queue
        - tournamentId
        - rated
        - fixedDeal
        - seats
        - pile
        - challenge
        - dueTo
        - next
        - pause
        - createdAt
        - readyBy
        - startedAt
        - endsAt
        - endedAt
        - shuffle
        - result
        - ratingChanges
    FieldError:
      type: object
      properties:
        field:
          type: string
          examples:
            - rules.paceMs
        code:
          type: string
          x-extensible-enum:
            - required
            - unknown_field
            - wrong_type
            - bad_format
            - unknown_value
            - too_small
            - too_large
            - too_short
            - too_long
            - conflicting
            - offensive
            - reserved
            - mixed_alphabets
            - taken_away
            - yourself
            - house_bot
            - not_allowed
          description: "Stable: translate this. So far: `required`, `unknown_field`, `wrong_type`, `bad_format`,
            `unknown_value`, `too_small`, `too_large`, `too_short`, `too_long`, `conflicting`, `offensive`,
            `reserved`, `mixed_alphabets`, `taken_away`, `yourself`, `house_bot`, `not_allowed`."
          examples:
            - too_large
        detail:
          type: string
          examples:
            - must be a whole number, 0 to 5000
        min:
          type: number
          description: "With a `too_…` code: the least value or length, if it is fixed."
          examples:
            - 0
        max:
          type: number
          description: "With a `too_…` code: the greatest."
          examples:
            - 5000
      required:
        - field
        - code
        - detail
    Challenge:
      type: object
      properties:
        challenger:
          type: integer
          examples:
            - 1
        chancesLeft:
          type: integer
          examples:
            - 2
      required:
        - challenger
        - chancesLeft
    Next:
      type: object
      properties:
        seat:
          type: integer
          examples:
            - 0
        number:
          type: integer
          description: The number that the card will have.
          examples:
            - 8
        deadlineAt:
          type: string
          format: date-time
          description: The card is laid for the seat no sooner than this.
      description: Who lays now.
      required:
        - seat
        - number
        - deadlineAt
    Reaction:
      type: object
      properties:
        seat:
          type: integer
        reactionMs:
          type: number
          examples:
            - 342.5
      required:
        - seat
        - reactionMs
    Result:
      type: object
      properties:
        reason:
          type: string
          x-extensible-enum:
            - all_cards
            - last_seat
            - time_limit
            - card_limit
            - not_ready
            - server_error
            - log_limit
          description: "So far: `all_cards`, `last_seat`, `time_limit`, `card_limit`, `not_ready`, `server_error`,
            `log_limit`."
          examples:
            - all_cards
        standings:
          description: By place, then seat. Empty after `not_ready` and `server_error`.
          type: array
          items:
            $ref: "#/components/schemas/Standing"
      required:
        - reason
        - standings
    Shuffle:
      type: object
      properties:
        algorithm:
          type: string
          examples:
            - hmac-sha256-fisher-yates-v1
        commitment:
          type: string
          description: The SHA-256 of the seed's bytes, in hex.
        entropy:
          type: array
          items:
            type:
              - string
              - "null"
          description: By seat; null where a seat added none.
          examples:
            - - lucky
              - null
        dealer:
          type:
            - integer
            - "null"
          examples:
            - 1
        seed:
          type:
            - string
            - "null"
          description: 32 bytes in hex. Null until the match ends.
      description: What it takes to check the deal.
      required:
        - algorithm
        - commitment
        - entropy
        - dealer
        - seed
    Activity:
      type: object
      properties:
        type:
          type: string
          x-extensible-enum:
            - lobby
            - ticket
            - match
          description: "So far: `lobby`, `ticket`, `match`."
          examples:
            - lobby
        id:
          type: string
          description: The id of the lobby, ticket or match.
      required:
        - type
        - id
    Invitation:
      type: object
      properties:
        id:
          type: string
          examples:
            - inv_9a0364b9e99bb480dd25e1f0284c85
        version:
          type: integer
          description: Rises with each change. Of two copies, keep the higher.
          examples:
            - 1
        lobby:
          $ref: "#/components/schemas/Lobby"
        from:
          $ref: "#/components/schemas/User"
        to:
          $ref: "#/components/schemas/User"
        status:
          type: string
          x-extensible-enum:
            - pending
            - accepted
            - declined
            - cancelled
            - expired
          description: "It holds a seat while it is `pending`. So far: `pending`, `accepted`, `declined`, `cancelled`,
            `expired`."
          examples:
            - pending
        rematchOf:
          type:
            - string
            - "null"
          description: The match whose rematch it asks for.
          examples:
            - null
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
      required:
        - id
        - version
        - lobby
        - from
        - to
        - status
        - rematchOf
        - createdAt
        - expiresAt
    Lobby:
      type: object
      properties:
        id:
          type: string
          examples:
            - lob_7d793037a0760186574b0282f2f435
        code:
          type: string
          description: Works in any case, with or without spaces and dashes. A private one is blank without the scope
            `play`.
          examples:
            - KTXMBRDW
        version:
          type: integer
          description: Rises with each change. Of two copies, keep the higher.
          examples:
            - 3
        name:
          type:
            - string
            - "null"
          description: Null to an invited user who does not follow the sender, until they accept.
          examples:
            - Friday night
        hostId:
          type: string
          description: The first seat that is no house bot, unless `hostPlays` is false.
          examples:
            - usr_5d41402abc4b2a76b9719d911017c5
        hostPlays:
          type: boolean
          description: False if the host has no seat.
          examples:
            - true
        visibility:
          type: string
          x-extensible-enum:
            - private
            - public
          description: "So far: `private`, `public`."
          examples:
            - private
        maxSeats:
          type: integer
          examples:
            - 4
        seats:
          description: In playing order. Empty once the lobby has closed.
          type: array
          items:
            $ref: "#/components/schemas/LobbySeat"
        invited:
          description: Those for whom an invitation holds a seat.
          type: array
          items:
            $ref: "#/components/schemas/User"
        rules:
          $ref: "#/components/schemas/Rules"
        fixedDeal:
          type: boolean
          description: Whether the host has chosen the cards.
          examples:
            - false
        matchId:
          type:
            - string
            - "null"
          description: Its latest match, running or ended. A public lobby shows none that it played while private.
          examples:
            - null
        expiresAt:
          type: string
          format: date-time
          description: When it closes, unless it changes or plays before then.
        closed:
          type: boolean
          description: True in the last copy of a lobby, after which it is gone.
          examples:
            - false
      required:
        - id
        - code
        - version
        - name
        - hostId
        - hostPlays
        - visibility
        - maxSeats
        - seats
        - invited
        - rules
        - fixedDeal
        - matchId
        - expiresAt
        - closed
    RatingChange:
      type: object
      properties:
        seat:
          type: integer
          examples:
            - 0
        before:
          type: number
        after:
          type: number
      required:
        - seat
        - before
        - after
    Ticket:
      type: object
      properties:
        id:
          type: string
          examples:
            - tkt_9e107d9d372bb6826bd81d3542a419
        version:
          type: integer
          description: Rises when `status` changes. Of two copies, keep the higher.
          examples:
            - 1
        queue:
          type: string
          examples:
            - duel
        status:
          type: string
          x-extensible-enum:
            - waiting
            - matched
            - cancelled
            - expired
          description: "So far: `waiting`, `matched`, `cancelled`, `expired`."
          examples:
            - waiting
        lobbyId:
          type:
            - string
            - "null"
          description: The lobby whose players wait together.
          examples:
            - null
        matchId:
          type:
            - string
            - "null"
          description: Once matched. Send `ready` to it within 20 s.
          examples:
            - null
        waitingSince:
          type: string
          format: date-time
          description: When the wait counts from. It includes the wait for a match that others missed.
        expiresAt:
          type: string
          format: date-time
          description: Moves on while you read the ticket or have a socket open.
      required:
        - id
        - version
        - queue
        - status
        - lobbyId
        - matchId
        - waitingSince
        - expiresAt
    Tournament:
      type: object
      properties:
        id:
          type: string
          examples:
            - trn_6c8349cc7260ae62e3b1396831a839
        code:
          type: string
          description: Works in any case, with or without spaces and dashes. A private one is blank without the scope
            `play`.
          examples:
            - HQZMCTRB
        version:
          type: integer
          description: Rises with each change, of standings and pairings too. Of two copies, keep the higher.
          examples:
            - 3
        name:
          type: string
          examples:
            - Class 7B championship
        organiserId:
          type: string
          examples:
            - usr_5d41402abc4b2a76b9719d911017c5
        groupId:
          type:
            - string
            - "null"
          description: The group that it is for.
          examples:
            - null
        format:
          type: string
          x-extensible-enum:
            - arena
            - swiss
            - knockout
          description: "So far: `arena`, `swiss`, `knockout`."
          examples:
            - swiss
        visibility:
          type: string
          x-extensible-enum:
            - private
            - public
          description: "So far: `private`, `public`."
          examples:
            - private
        status:
          type: string
          x-extensible-enum:
            - open
            - running
            - ended
            - cancelled
          description: "So far: `open`, `running`, `ended`, `cancelled`."
          examples:
            - open
        cancelReason:
          type:
            - string
            - "null"
          x-extensible-enum:
            - organiser
            - organiser_gone
            - too_few_players
            - never_started
            - moderator
          description: "So far: `organiser`, `organiser_gone`, `too_few_players`, `never_started`, `moderator`."
          examples:
            - null
        admits:
          type: array
          items:
            type: string
            x-extensible-enum:
              - guest
              - registered
              - bot
            examples:
              - guest
          examples:
            - - guest
              - registered
        rules:
          $ref: "#/components/schemas/Rules"
        seatCount:
          type: integer
          description: The seats of a full table.
          examples:
            - 2
        breakMs:
          type: integer
          description: The least rest between a player's matches.
          examples:
            - 10000
        readyMs:
          type: integer
          description: How long a player has to send `ready`.
          examples:
            - 30000
        durationMs:
          type:
            - integer
            - "null"
          description: Null unless it is an arena.
          examples:
            - null
        rounds:
          type:
            - integer
            - "null"
          description: Null in an arena, and until a knockout starts. A Swiss with few players lowers it at its start.
          examples:
            - 5
        bestOf:
          type:
            - integer
            - "null"
          description: Null unless it is a knockout.
          examples:
            - null
        round:
          type: integer
          description: The latest round to be paired, or 0. In an arena, each batch of pairings is one.
          examples:
            - 0
        playerCount:
          type: integer
          description: Those who withdrew after the start are counted.
          examples:
            - 30
        createdAt:
          type: string
          format: date-time
        startsAt:
          type:
            - string
            - "null"
          format: date-time
          description: When it starts by itself.
        startedAt:
          type:
            - string
            - "null"
          format: date-time
          examples:
            - null
        pausedAt:
          type:
            - string
            - "null"
          format: date-time
          description: Null unless it is paused. Its `status` stays `running`.
          examples:
            - null
        endsAt:
          type:
            - string
            - "null"
          format: date-time
          description: When an arena stops pairing. A pause moves it on when it ends.
          examples:
            - null
        endedAt:
          type:
            - string
            - "null"
          format: date-time
          description: When it ended or was cancelled.
          examples:
            - null
      required:
        - id
        - code
        - version
        - name
        - organiserId
        - groupId
        - format
        - visibility
        - status
        - cancelReason
        - admits
        - rules
        - seatCount
        - breakMs
        - readyMs
        - durationMs
        - rounds
        - bestOf
        - round
        - playerCount
        - createdAt
        - startsAt
        - startedAt
        - pausedAt
        - endsAt
        - endedAt
    TournamentStanding:
      type: object
      properties:
        rank:
          type: integer
          description: Players whom no tie-break parts share one, as in 1, 2, 2, 4.
          examples:
            - 1
        user:
          $ref: "#/components/schemas/User"
        seed:
          type: integer
          description: By rating at the start. Before it, and for late entries, by time of entry.
          examples:
            - 4
        points:
          type: number
          description: In a knockout, the rounds won.
          examples:
            - 3.5
        tiebreak:
          type: number
          description: In a Swiss, the sum of the opponents' points (Buchholz). Else the matches won.
          examples:
            - 9
        matchesPlayed:
          type: integer
          description: Byes and forfeits are not counted.
          examples:
            - 4
        withdrawn:
          type: boolean
          examples:
            - false
        withdrawalReason:
          type:
            - string
            - "null"
          x-extensible-enum:
            - left
            - no_show
            - removed
            - deleted
            - excused
          description: "So far: `left`, `no_show`, `removed`, `deleted`, `excused`."
          examples:
            - null
        disqualified:
          type: boolean
          description: Whether they are `removed` by a moderator, and not by the organiser.
          examples:
            - false
        eliminated:
          type: boolean
          description: Whether they are knocked out.
          examples:
            - false
      required:
        - rank
        - user
        - seed
        - points
        - tiebreak
        - matchesPlayed
        - withdrawn
        - withdrawalReason
        - disqualified
        - eliminated
    Pairing:
      type: object
      properties:
        number:
          type: integer
          description: 1, 2, 3 … within the tournament.
          examples:
            - 16
        round:
          type: integer
          examples:
            - 2
        table:
          type: integer
          description: From 1 in each round. The matches of a best of 3 or 5 share one.
          examples:
            - 1
        users:
          description: By seat.
          type: array
          items:
            $ref: "#/components/schemas/User"
        status:
          type: string
          x-extensible-enum:
            - waiting
            - playing
            - done
          description: "So far: `waiting`, `playing`, `done`."
          examples:
            - playing
        dueAt:
          type: string
          format: date-time
          description: When its players have had their rest, and are seated.
        matchId:
          type:
            - string
            - "null"
          description: Null unless its players have been seated.
          examples:
            - mat_9b74c9897bac770ffc029102a200c5
        lostMatchIds:
          type: array
          items:
            type: string
          description: Its earlier matches, which ended in `server_error`, or were not dealt because of a pause.
          examples:
            - []
        outcome:
          type:
            - string
            - "null"
          x-extensible-enum:
            - won
            - drawn
            - forfeit
            - bye
            - void
          description: "Null until it is done. So far: `won`, `drawn`, `forfeit`, `bye`, `void`."
          examples:
            - null
        winnerIds:
          type: array
          items:
            type: string
          description: Who came first. Several, if it was drawn.
          examples:
            - []
        absentIds:
          type: array
          items:
            type: string
          description: Who did not show up.
          examples:
            - []
        places:
          type: array
          items:
            type: integer
          description: The place of each of `users`. Empty if nothing was played.
          examples:
            - []
        concession:
          type:
            - string
            - "null"
          x-extensible-enum:
            - early
            - late
          description: "Set if all but the winner stayed away or left: `early` up to a minute after the deal, and else
            `late`. So far: `early`, `late`."
          examples:
            - null
        amendment:
          type:
            - string
            - "null"
          x-extensible-enum:
            - corrected
            - voided
            - awarded
            - annulled
          description: "Why the result is not the match's: `corrected` by the organiser, `voided` by a moderator,
            `awarded` as the winner was out of the knockout, or `annulled` as an earlier result changed. So
            far: `corrected`, `voided`, `awarded`, `annulled`."
          examples:
            - null
        points:
          type: array
          items:
            type: number
          description: What each of `users` gained. Empty until it is done.
          examples:
            - []
      description: One match of a tournament. One user and no match is a bye.
      required:
        - number
        - round
        - table
        - users
        - status
        - dueAt
        - matchId
        - lostMatchIds
        - outcome
        - winnerIds
        - absentIds
        - places
        - concession
        - amendment
        - points
    Rules:
      type: object
      properties:
        slapRules:
          type: array
          items:
            type: string
            x-extensible-enum:
              - double
              - sandwich
              - marriage
              - tens
              - top_bottom
              - four_in_a_row
              - joker
              - big_mac
              - divorce
              - three_in_a_row
              - flush
              - tens_sandwich
            examples:
              - double
          examples:
            - - double
              - sandwich
        penaltyCards:
          type: integer
          minimum: 0
          maximum: 2
          description: How many cards a wrong slap burns. With 0, it also puts nobody out.
          examples:
            - 1
        timeLimitMs:
          type: integer
          minimum: 1000
          maximum: 7200000
          description: After this long, the seat with the most cards wins.
          examples:
            - 7200000
        paceMs:
          type: integer
          minimum: 0
          maximum: 5000
          description: The least time that a card lies uncovered. An earlier play waits.
          examples:
            - 600
        collectMs:
          type: integer
          minimum: 0
          maximum: 5000
          description: How long a due pile lies before it is collected.
          examples:
            - 1200
        turnMs:
          type: integer
          minimum: 50
          maximum: 600000
          description: How long a seat has before its card is laid for it.
          examples:
            - 10000
        maxAutoPlays:
          type: integer
          minimum: 1
          maximum: 100000
          description: How many cards in a row are laid for a seat before it forfeits.
          examples:
            - 6
        wrapRuns:
          type: boolean
          description: Whether runs of three and four may go round the corner, as in K A 2.
          examples:
            - false
        decks:
          type: integer
          minimum: 1
          maximum: 2
          description: How many decks are shuffled together.
          examples:
            - 1
        lockoutMs:
          type: integer
          minimum: 0
          maximum: 10000
          description: How long after a wrong slap that seat's slaps are refused.
          examples:
            - 0
        cardLimit:
          type: integer
          minimum: 1
          maximum: 20000
          description: The first pile won after this many cards ends the match, and the seat with the most cards wins.
          examples:
            - 20000
        timeBankMs:
          type: integer
          minimum: 0
          maximum: 600000
          description: Each seat's time for turns that take over 1500 ms. Quicker turns refill it. With an empty bank,
            its card is laid for it then. 0 for no banks.
          examples:
            - 0
        idleLimitMs:
          type: integer
          minimum: 0
          maximum: 600000
          description: A seat that lets a turn run out forfeits this long after that turn began, unless it plays or
            slaps first. 0 for no such limit.
          examples:
            - 0
        scaledPenalty:
          type: boolean
          description: Whether a wrong slap burns more than `penaltyCards` on a large pile, and its seat never wins
            those cards back.
          examples:
            - false
        reshuffle:
          type: boolean
          description: Whether all hands are shuffled together after each pile. Each keeps its size.
          examples:
            - false
      required:
        - slapRules
        - penaltyCards
        - timeLimitMs
        - paceMs
        - collectMs
        - turnMs
        - maxAutoPlays
        - wrapRuns
        - decks
        - lockoutMs
        - cardLimit
        - timeBankMs
        - idleLimitMs
        - scaledPenalty
        - reshuffle
    Seat:
      type: object
      properties:
        seat:
          type: integer
          examples:
            - 0
        user:
          $ref: "#/components/schemas/User"
        cardCount:
          type: integer
          examples:
            - 26
        status:
          type: string
          x-extensible-enum:
            - waiting
            - ready
            - playing
            - left
          description: "So far: `waiting`, `ready`, `playing`, `left`."
          examples:
            - waiting
        connected:
          type: boolean
          description: Whether the player has a socket subscribed to the match. True for a house bot.
        handicapMs:
          type: integer
          description: Added to the seat's reactions when slaps are ranked.
          examples:
            - 0
        timeBankMs:
          type:
            - integer
            - "null"
          description: Its time bank after its last card. Null in a match without banks.
          examples:
            - 30000
        forfeitsAt:
          type:
            - string
            - "null"
          format: date-time
          description: When the seat forfeits under `idleLimitMs`, unless it plays or slaps first.
        lockedUntil:
          type:
            - string
            - "null"
          format: date-time
          description: "After a wrong slap under `lockoutMs`: when it may slap again."
      required:
        - seat
        - user
        - cardCount
        - status
        - connected
        - handicapMs
        - timeBankMs
        - forfeitsAt
        - lockedUntil
    Pile:
      type: object
      properties:
        cards:
          description: The live cards, bottom first.
          type: array
          items:
            $ref: "#/components/schemas/PileCard"
        deadCount:
          type: integer
          description: Burned cards, face down under the pile.
          examples:
            - 0
      required:
        - cards
        - deadCount
    Pause:
      type: object
      properties:
        since:
          type: string
          format: date-time
        resumesAt:
          type: string
          format: date-time
          description: When the match resumes by itself.
      description: The match is paused. Its other times move later when it resumes.
      required:
        - since
        - resumesAt
    Standing:
      type: object
      properties:
        seat:
          type: integer
          examples:
            - 0
        place:
          type: integer
          description: 1 is the winner. Equal hands share a place.
          examples:
            - 1
        cardCount:
          type: integer
          examples:
            - 52
      required:
        - seat
        - place
        - cardCount
    LobbySeat:
      type: object
      properties:
        seat:
          type: integer
          examples:
            - 0
        user:
          $ref: "#/components/schemas/User"
        handicapMs:
          type: integer
          description: Added to this seat's reactions when slaps are ranked.
          examples:
            - 0
        connected:
          type: boolean
          description: Whether the player has a signed-in socket. A change does not raise `version`.
          examples:
            - true
      required:
        - seat
        - user
        - handicapMs
        - connected
    PileCard:
      type: object
      properties:
        number:
          type: integer
          description: Cards are numbered 1, 2, 3 … through the match.
          examples:
            - 7
        seat:
          type: integer
          examples:
            - 1
        card:
          type: string
          pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          examples:
            - QS
      required:
        - number
        - seat
        - card
    AuthFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: auth
        data:
          $ref: "#/components/schemas/AuthData"
        id:
          $ref: "#/components/schemas/FrameId"
    AuthAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/AuthAnswer"
        id:
          $ref: "#/components/schemas/FrameId"
    EmoteFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: emote
        data:
          $ref: "#/components/schemas/EmoteData"
        id:
          $ref: "#/components/schemas/FrameId"
    EmoteAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/Done"
        id:
          $ref: "#/components/schemas/FrameId"
    PingFrame:
      type: object
      required:
        - event
      properties:
        event:
          type: string
          const: ping
        data:
          $ref: "#/components/schemas/NoFields"
        id:
          $ref: "#/components/schemas/FrameId"
    PingAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/PingAnswer"
        id:
          $ref: "#/components/schemas/FrameId"
    PlayFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: play
        data:
          $ref: "#/components/schemas/PlayData"
        id:
          $ref: "#/components/schemas/FrameId"
    PlayAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/PlayAnswer"
        id:
          $ref: "#/components/schemas/FrameId"
    ReadyFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: ready
        data:
          $ref: "#/components/schemas/ReadyData"
        id:
          $ref: "#/components/schemas/FrameId"
    ReadyAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/Done"
        id:
          $ref: "#/components/schemas/FrameId"
    ResignFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: resign
        data:
          $ref: "#/components/schemas/MatchData"
        id:
          $ref: "#/components/schemas/FrameId"
    ResignAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/Done"
        id:
          $ref: "#/components/schemas/FrameId"
    SlapFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: slap
        data:
          $ref: "#/components/schemas/SlapData"
        id:
          $ref: "#/components/schemas/FrameId"
    SlapAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/SlapAnswer"
        id:
          $ref: "#/components/schemas/FrameId"
    SubscribeFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: subscribe
        data:
          $ref: "#/components/schemas/SubscribeData"
        id:
          $ref: "#/components/schemas/FrameId"
    SubscribeAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/SubscribeAnswer"
        id:
          $ref: "#/components/schemas/FrameId"
    UnsubscribeFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: unsubscribe
        data:
          $ref: "#/components/schemas/SubscribeData"
        id:
          $ref: "#/components/schemas/FrameId"
    UnsubscribeAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/Done"
        id:
          $ref: "#/components/schemas/FrameId"
    UnwatchFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: unwatch
        data:
          $ref: "#/components/schemas/TournamentData"
        id:
          $ref: "#/components/schemas/FrameId"
    UnwatchAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/Done"
        id:
          $ref: "#/components/schemas/FrameId"
    WatchFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: watch
        data:
          $ref: "#/components/schemas/WatchData"
        id:
          $ref: "#/components/schemas/FrameId"
    WatchAckFrame:
      type: object
      required:
        - event
        - data
        - id
      properties:
        event:
          type: string
          const: ack
        data:
          $ref: "#/components/schemas/TournamentData"
        id:
          $ref: "#/components/schemas/FrameId"
    ErrorFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: error
        data:
          $ref: "#/components/schemas/ErrorData"
        id:
          $ref: "#/components/schemas/FrameId"
    SeatReadyFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: seat.ready
        data:
          $ref: "#/components/schemas/SeatReady"
    MatchStartedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: match.started
        data:
          $ref: "#/components/schemas/MatchStarted"
    CardPlayedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: card.played
        data:
          $ref: "#/components/schemas/CardPlayed"
    SlapWrongFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: slap.wrong
        data:
          $ref: "#/components/schemas/SlapWrong"
    PileWonFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: pile.won
        data:
          $ref: "#/components/schemas/PileWon"
    SeatLeftFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: seat.left
        data:
          $ref: "#/components/schemas/SeatLeft"
    MatchPausedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: match.paused
        data:
          $ref: "#/components/schemas/MatchPaused"
    MatchResumedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: match.resumed
        data:
          $ref: "#/components/schemas/MatchResumed"
    MatchEndedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: match.ended
        data:
          $ref: "#/components/schemas/MatchEnded"
    ActivityUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: activity.updated
        data:
          $ref: "#/components/schemas/ActivityUpdated"
    FriendUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: friend.updated
        data:
          $ref: "#/components/schemas/FriendUpdated"
    InvitationUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: invitation.updated
        data:
          $ref: "#/components/schemas/InvitationUpdated"
    LobbyPresenceFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: lobby.presence
        data:
          $ref: "#/components/schemas/LobbyPresence"
    LobbyUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: lobby.updated
        data:
          $ref: "#/components/schemas/LobbyUpdated"
    MatchFoundFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: match.found
        data:
          $ref: "#/components/schemas/MatchFound"
    MatchRatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: match.rated
        data:
          $ref: "#/components/schemas/MatchRated"
    ServerUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: server.updated
        data:
          $ref: "#/components/schemas/ServerStatus"
    TicketUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: ticket.updated
        data:
          $ref: "#/components/schemas/TicketUpdated"
    TournamentUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: tournament.updated
        data:
          $ref: "#/components/schemas/TournamentUpdated"
    EmoteSentFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: emote.sent
        data:
          $ref: "#/components/schemas/EmoteSent"
    PresenceUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: presence.updated
        data:
          $ref: "#/components/schemas/PresenceUpdated"
    ScoreboardUpdatedFrame:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          const: scoreboard.updated
        data:
          $ref: "#/components/schemas/Scoreboard"
