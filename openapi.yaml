# Generated from the code by `npm run specs`.
openapi: 3.0.3
paths:
  /health/live:
    get:
      operationId: getLiveness
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: "`rate_limited`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: "`body_too_large`, `internal_error`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      security: []
      summary: Whether the process runs
      tags:
        - Operations
      x-access: public
  /health/ready:
    get:
      operationId: getReadiness
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: "`rate_limited`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: "`body_too_large`, `internal_error`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      security: []
      summary: Whether both stores answer
      tags:
        - Operations
      x-access: public
  /metrics:
    get:
      operationId: getMetrics
      parameters: []
      responses:
        "200":
          description: OK
          content:
            text/plain:
              schema:
                type: string
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: "`rate_limited`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: "`body_too_large`, `internal_error`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      security: []
      summary: Prometheus metrics
      tags:
        - Operations
      x-access: public
  /openapi.yaml:
    get:
      operationId: getOpenApi
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/yaml:
              schema:
                type: string
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: "`rate_limited`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: "`body_too_large`, `internal_error`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      security: []
      summary: This document
      tags:
        - Specs
      x-access: public
  /docs:
    get:
      operationId: getDocs
      parameters: []
      responses:
        "200":
          description: OK
          content:
            text/html:
              schema:
                type: string
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: "`rate_limited`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`unavailable`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: "`body_too_large`, `internal_error`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      security: []
      summary: This document, to read and try
      tags:
        - Specs
      x-access: public
info:
  title: Rottesmell
  description: >-
    The REST API of a server for the card game Egyptian Ratscrew. `/asyncapi.yaml` describes its WebSocket.


    - **Signing in.** `POST /v1/auth/guest` gives a token; send it as `Authorization: Bearer <token>`. Each
    operation's `x-access` names the scope that it needs.

    - **Growth.** Later releases add fields, events and enum values, and never rename or remove one. Ignore
    what you do not know.

    - **Input.** A body is read as JSON whatever its content type, and an empty one is `{}`. An unknown field
    is an error.

    - **Errors** are `application/problem+json` with a stable `code`. After 429 or 503, wait `retryAfterMs`
    and send the request again.

    - **Retries are safe.** Joining, queueing, starting, readying, slapping and playing (with `number`) twice
    have the effect of once.

    - **Lists** are `{items, nextCursor}`, with `?limit=` and `?cursor=`.
  version: 0.1.0
  contact: {}
  license:
    name: MIT
    url: https://opensource.org/license/mit
tags:
  - name: Accounts
    description: Guests, registered users, sign-ins, API keys and bot accounts.
  - name: Lobbies
    description: Tables that players set up themselves.
  - name: Matchmaking
    description: Queues that find a table for you.
  - name: Matches
    description: Playing and watching.
  - name: History
    description: Ended matches and their replays.
  - name: Stats
    description: Figures, ratings and leaderboards.
  - name: Operations
    description: Health and metrics.
  - name: Specs
    description: The descriptions of this API.
servers:
  - url: /
    description: The server that this document came from
components:
  securitySchemes:
    bearer:
      scheme: bearer
      bearerFormat: opaque
      type: http
  schemas:
    FieldError:
      type: object
      properties:
        field:
          type: string
          example: rules.paceMs
        detail:
          type: string
          example: must be a whole number, 0 to 5000
      required:
        - field
        - detail
    Activity:
      type: object
      properties:
        type:
          type: string
          x-extensible-enum:
            - lobby
            - ticket
            - match
          example: lobby
          description: "So far: `lobby`, `ticket`, `match`."
        id:
          type: string
          description: The id of the lobby, ticket or match.
      required:
        - type
        - id
    Problem:
      type: object
      properties:
        code:
          type: string
          description: "Stable: act on this."
          example: not_your_turn
        detail:
          type: string
          description: For people. The wording may change.
          example: Seat 1 is to lay.
        errors:
          description: With `invalid_request`.
          type: array
          items:
            $ref: "#/components/schemas/FieldError"
        retryAfterMs:
          type: integer
          description: With `rate_limited`, `unavailable` and other refusals that pass.
        type:
          type: string
          example: about:blank
        title:
          type: string
          example: Conflict
        status:
          type: integer
          example: 409
        activity:
          description: "With `already_busy`: what the user is doing."
          allOf:
            - $ref: "#/components/schemas/Activity"
      description: An error, as RFC 9457 lays out.
      required:
        - code
        - detail
        - type
        - title
        - status
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
            - ok
      required:
        - status
