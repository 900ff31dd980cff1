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
      description: 503, naming the cause, while a store does not answer, Redis or the embedded stores' disk is
        nearly full, or the node is stopping.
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
  /health/playable:
    get:
      description: The probe for a load balancer. It stays 200 while PostgreSQL is away or Redis is full, and is 503
        while Redis does not answer or the node is stopping.
      operationId: getPlayability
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
      summary: Whether running matches can be played on this node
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
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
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
                format: binary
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
  /asyncapi.yaml:
    get:
      operationId: getAsyncApi
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/yaml:
              schema:
                type: string
                format: binary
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
      summary: The WebSocket, in AsyncAPI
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
      summary: The REST API to read and try, and the WebSocket to read
      tags:
        - Specs
      x-access: public
  /v1/auth/guest:
    post:
      operationId: createGuest
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewGuest"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignedIn"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`guests_off`"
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
      summary: Sign in as a new guest
      tags:
        - Accounts
      x-access: public
  /v1/auth/register:
    post:
      description: With a guest's token, that user is registered and keeps its id and its history. The guest's token
        works until the user next logs out.
      operationId: register
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Registration"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignedIn"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`banned`, `insufficient_scope`, `registration_closed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`username_taken`, `already_registered`"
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
      security:
        - {}
        - bearer: []
      summary: Register with a username and a password
      tags:
        - Accounts
      x-access: optional
  /v1/auth/login:
    post:
      description: Under a ban, the 403 has a `token` that serves for an hour to read your sanctions, and to export
        or delete the account.
      operationId: login
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Login"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignedIn"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`banned`"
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
      summary: Sign in with a username and a password
      tags:
        - Accounts
      x-access: public
  /v1/auth/logout:
    post:
      description: The token stops working on every node, for good, and its sockets close. A sign-in also ends the
        token that its user had as a guest. Whoever finds a leaked key can revoke it here, whatever its
        scopes.
      operationId: logout
      parameters: []
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`"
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
      security:
        - bearer: []
      summary: End this sign-in, or revoke this API key
      tags:
        - Accounts
      x-access: read
  /v1/me:
    delete:
      description: Erases the names and revokes every token, for good. Matches stay, played by "Deleted player".
        Refused while you or a bot of yours is in a match.
      operationId: deleteMe
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccountDeletion"
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `managed_account`, `wrong_password`, `fresh_sign_in_required`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`last_leader`, `already_busy`"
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
      security:
        - bearer: []
      summary: Delete your account and your bot accounts
      tags:
        - Accounts
      x-access: account
    patch:
      operationId: updateMe
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProfileChange"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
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
      security:
        - bearer: []
      summary: Change your profile
      tags:
        - Accounts
      x-access: account
    get:
      description: Notices on the socket are hints and can be missed. This is the truth. An app with only the scope
        `identity` may call it too, and always gets a null `activity`.
      operationId: getMe
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Me"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: Read who you are and what you are doing
      tags:
        - Accounts
      x-access: read
  /v1/me/bots/{idOrUsername}:
    delete:
      description: Its matches stay, played by "Deleted player". Refused while it is in a match.
      operationId: deleteBotAccount
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`bot_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`"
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
      security:
        - bearer: []
      summary: Delete a bot account
      tags:
        - Accounts
      x-access: account
    patch:
      operationId: updateBotAccount
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProfileChange"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`bot_not_found`"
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
      security:
        - bearer: []
      summary: Change a bot account's display name
      tags:
        - Accounts
      x-access: account
  /v1/users:
    get:
      description: Give either `search` or `ids`. A search comes in the order of the usernames, so an exact match is
        first. A batch comes in the order given and on one page, whatever `limit` says, without those that do
        not exist.
      operationId: listUsers
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: search
          required: false
          in: query
          description: The start of a username, in any letter case.
          schema:
            maxLength: 100
            type: string
        - name: ids
          required: false
          in: query
          description: "Ids, usernames or `me`: repeated, or separated by commas."
          schema:
            maxItems: 100
            type: array
            items:
              type: string
              maxLength: 100
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`, `unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: Search users by username, or fetch several
      tags:
        - Accounts
      x-access: public
  /v1/users/{idOrUsername}:
    get:
      operationId: getUser
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A user's profile
      tags:
        - Accounts
      x-access: public
  /v1/me/password:
    post:
      description: Ends your other sign-ins and your recovery codes. Unless you send `keepKeys`, it also revokes
        your apps, your API keys and your bots' keys, switches your webhooks off, and unlinks identities that
        were linked after you registered.
      operationId: changePassword
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PasswordChange"
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `wrong_password`, `fresh_sign_in_required`,
            `registration_required`"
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
      security:
        - bearer: []
      summary: Change your password, or set a first one
      tags:
        - Accounts
      x-access: account
  /v1/me/sign-ins:
    get:
      operationId: listSignIns
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignInPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: Your sign-ins, newest first
      tags:
        - Accounts
      x-access: account
  /v1/me/sign-ins/{signInId}:
    delete:
      operationId: revokeSignIn
      parameters:
        - name: signInId
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`sign_in_not_found`"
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
      security:
        - bearer: []
      summary: End one of your sign-ins
      tags:
        - Accounts
      x-access: account
  /v1/me/recovery-codes:
    post:
      description: They replace any that you had.
      operationId: createRecoveryCodes
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewRecoveryCodes"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RecoveryCodes"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `wrong_password`, `fresh_sign_in_required`,
            `registration_required`"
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
      security:
        - bearer: []
      summary: Make ten recovery codes
      tags:
        - Accounts
      x-access: account
    get:
      operationId: getRecoveryStatus
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RecoveryStatus"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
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
      security:
        - bearer: []
      summary: Count your unused recovery codes
      tags:
        - Accounts
      x-access: account
  /v1/auth/recover:
    post:
      description: Ends all your other sign-ins, and revokes your apps, your API keys and your bots' keys. Your
        webhooks are switched off, and identities that were linked after you registered are unlinked.
      operationId: recoverAccount
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Recovery"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignedIn"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`banned`"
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
      summary: Set a new password with a recovery code, and sign in
      tags:
        - Accounts
      x-access: public
  /v1/me/keys:
    post:
      description: A key acts as you within its scopes, until you revoke it. Its token is shown only in this answer.
      operationId: createApiKey
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewApiKey"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreatedApiKey"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `registration_required`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_keys`"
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
      security:
        - bearer: []
      summary: Make an API key
      tags:
        - Accounts
      x-access: account
    get:
      operationId: listApiKeys
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ApiKeyPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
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
      security:
        - bearer: []
      summary: Your API keys, newest first
      tags:
        - Accounts
      x-access: account
  /v1/me/keys/{keyId}:
    delete:
      operationId: revokeApiKey
      parameters:
        - name: keyId
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`key_not_found`"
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
      security:
        - bearer: []
      summary: Revoke an API key
      tags:
        - Accounts
      x-access: account
  /v1/me/bots:
    post:
      description: A user of its own, for a program of yours to play as. Make it a key next. Where registration is
        off, an admin must allow you to make accounts.
      operationId: createBotAccount
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewBotAccount"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `registration_required`, `registration_closed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`username_taken`, `too_many_bots`"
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
      security:
        - bearer: []
      summary: Make a bot account
      tags:
        - Accounts
      x-access: account
    get:
      operationId: listBotAccounts
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BotAccountPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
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
      security:
        - bearer: []
      summary: Your bot accounts, newest first
      tags:
        - Accounts
      x-access: account
  /v1/me/bots/{idOrUsername}/keys:
    post:
      description: Its token is shown only in this answer.
      operationId: createBotKey
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewApiKey"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreatedApiKey"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`bot_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_keys`"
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
      security:
        - bearer: []
      summary: Make an API key for a bot account
      tags:
        - Accounts
      x-access: account
    get:
      operationId: listBotKeys
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ApiKeyPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`bot_not_found`"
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
      security:
        - bearer: []
      summary: A bot account's API keys, newest first
      tags:
        - Accounts
      x-access: account
  /v1/me/bots/{idOrUsername}/keys/{keyId}:
    delete:
      operationId: revokeBotKey
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: keyId
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`bot_not_found`, `key_not_found`"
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
      security:
        - bearer: []
      summary: Revoke a bot account's API key
      tags:
        - Accounts
      x-access: account
  /v1/auth/external:
    post:
      description: A new identity registers a user, even where registration is off. With a guest's token, that guest
        is registered and keeps its history. A known identity signs in to its own user, whatever token is
        sent.
      operationId: signInExternal
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ExternalSignIn"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignedIn"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`banned`, `insufficient_scope`, `not_admitted`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`provider_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`username_taken`, `already_registered`"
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
          description: "`unavailable`, `provider_unavailable`"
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
      security:
        - {}
        - bearer: []
      summary: Sign in with a provider's ID token, or your own backend's JWT
      tags:
        - Accounts
      x-access: optional
  /v1/me/identities:
    get:
      operationId: listIdentities
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IdentityPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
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
      security:
        - bearer: []
      summary: Your identities at providers
      tags:
        - Accounts
      x-access: account
    post:
      description: A guest is registered by it, and keeps its history.
      operationId: linkIdentity
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewIdentity"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Identity"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `bad_id_token`, `not_admitted`,
            `wrong_password`, `fresh_sign_in_required`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`provider_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`identity_taken`, `already_linked`, `already_registered`"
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
          description: "`unavailable`, `provider_unavailable`"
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
      security:
        - bearer: []
      summary: Link an identity, as one more way to sign in
      tags:
        - Accounts
      x-access: account
  /v1/me/identities/{provider}:
    delete:
      operationId: unlinkIdentity
      parameters:
        - name: provider
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`identity_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`last_sign_in_method`"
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
      security:
        - bearer: []
      summary: Unlink an identity
      tags:
        - Accounts
      x-access: account
  /v1/admin/identity-providers:
    get:
      operationId: listIdentityProviders
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IdentityProviderPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: The identity providers
      tags:
        - Admin
      x-access: admin
  /v1/admin/identity-providers/{id}:
    put:
      description: Whoever it vouches for can sign in, on a closed server too. Every node forgets the keys that it
        had fetched.
      operationId: setIdentityProvider
      parameters:
        - name: id
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/IdentityProviderSettings"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IdentityProvider"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`issuer_in_use`, `too_many_providers`"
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
      security:
        - bearer: []
      summary: Add or replace an identity provider
      tags:
        - Admin
      x-access: admin
    delete:
      description: Its users and their sign-ins stay. If it is put back, they can sign in with it again.
      operationId: deleteIdentityProvider
      parameters:
        - name: id
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`provider_not_found`"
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
      security:
        - bearer: []
      summary: Stop taking a provider's tokens
      tags:
        - Admin
      x-access: admin
  /.well-known/oauth-authorization-server:
    get:
      operationId: getOAuthMetadata
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthMetadata"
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
      summary: What an OAuth library needs to know (RFC 8414)
      tags:
        - Apps
      x-access: public
  /oauth/device_authorization:
    post:
      operationId: createDeviceCode
      parameters: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              $ref: "#/components/schemas/DeviceCodeRequest"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DeviceCode"
        "400":
          description: "`invalid_request`, `invalid_scope`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        "429":
          description: "`temporarily_unavailable`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        "503":
          description: "`temporarily_unavailable`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        default:
          description: "`invalid_request`, `server_error`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
      security: []
      summary: Start the device flow (RFC 8628)
      tags:
        - Apps
      x-access: public
  /oauth/token:
    post:
      description: A code works once. Sending it again revokes the token that it gave.
      operationId: createOAuthToken
      parameters: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              $ref: "#/components/schemas/OAuthTokenRequest"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthToken"
        "400":
          description: "`invalid_request`, `invalid_grant`, `unsupported_grant_type`, `authorization_pending`,
            `slow_down`, `access_denied`, `expired_token`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        "429":
          description: "`temporarily_unavailable`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        "503":
          description: "`temporarily_unavailable`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        default:
          description: "`invalid_request`, `server_error`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
      security: []
      summary: Exchange an authorization code or a device code for a token, or renew a token
      tags:
        - Apps
      x-access: public
  /oauth/revoke:
    post:
      description: Its sockets close. An unknown token gets 200 too.
      operationId: revokeOAuthToken
      parameters: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              $ref: "#/components/schemas/OAuthRevocation"
      responses:
        "200":
          description: OK
        "400":
          description: "`invalid_request`, `invalid_grant`, `unsupported_token_type`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        "429":
          description: "`temporarily_unavailable`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        "503":
          description: "`temporarily_unavailable`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
        default:
          description: "`invalid_request`, `server_error`"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OAuthError"
      security: []
      summary: Revoke an app's token (RFC 7009)
      tags:
        - Apps
      x-access: public
  /.well-known/openid-configuration:
    get:
      operationId: getOpenIdMetadata
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OpenIdMetadata"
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
      summary: What an OpenID Connect library needs to know
      tags:
        - Apps
      x-access: public
  /oauth/jwks:
    get:
      operationId: getSigningKeys
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/KeySet"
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
      summary: The public key of apps' ID tokens
      tags:
        - Apps
      x-access: public
  /oauth/userinfo:
    get:
      operationId: getUserInfo
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserInfo"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: Who you are, in OpenID's words
      tags:
        - Apps
      x-access: read
  /oauth/authorize:
    get:
      description: A faulty request gets a page with a link back to the app, never a redirect.
      operationId: getConsentPage
      parameters:
        - description: https, http on loopback, or an app's own scheme with a dot in it.
          required: true
          name: redirect_uri
          in: query
          schema:
            minLength: 1
            maxLength: 1000
            example: https://stats.example/callback
            type: string
        - description: Comes back unchanged.
          required: false
          name: state
          in: query
          schema:
            pattern: ^[ -~\u00a0-\ufffd]{1,1024}$
            type: string
        - description: Only `code`.
          required: true
          name: response_type
          in: query
          schema:
            maxLength: 200
            example: code
            type: string
        - required: false
          name: response_mode
          in: query
          schema:
            type: string
        - description: Any name for your app. Users see it. There is no registration and no secret.
          required: true
          name: client_id
          in: query
          schema:
            pattern: ^[ -~]{1,200}$
            example: Slap Stats
            type: string
        - description: "`identity` (the default), `read` or `play`. Each includes those before it. `openid` adds an ID
            token."
          required: false
          name: scope
          in: query
          schema:
            maxLength: 200
            example: read
            type: string
        - required: true
          name: code_challenge
          in: query
          schema:
            pattern: ^[\w-]{43}$
            example: ExampleExampleExampleExampleExampleExample0
            type: string
        - required: true
          name: code_challenge_method
          in: query
          schema:
            pattern: ^[Ss]256$
            example: S256
            type: string
        - description: Comes back in the ID token.
          required: false
          name: nonce
          in: query
          schema:
            pattern: ^[ -~]{1,255}$
            type: string
      responses:
        "200":
          description: The page
          content:
            text/html:
              schema:
                type: string
        "400":
          description: A page that says what is wrong with the request
          content:
            text/html:
              schema:
                type: string
        "429":
          description: A page that says how long to wait
          content:
            text/html:
              schema:
                type: string
        "503":
          description: A page that says to try again later
          content:
            text/html:
              schema:
                type: string
        default:
          description: A page that says what failed
          content:
            text/html:
              schema:
                type: string
      security: []
      summary: The consent page. Send your user here
      tags:
        - Apps
      x-access: public
    post:
      operationId: answerConsentPage
      parameters:
        - description: https, http on loopback, or an app's own scheme with a dot in it.
          required: true
          name: redirect_uri
          in: query
          schema:
            minLength: 1
            maxLength: 1000
            example: https://stats.example/callback
            type: string
        - description: Comes back unchanged.
          required: false
          name: state
          in: query
          schema:
            pattern: ^[ -~\u00a0-\ufffd]{1,1024}$
            type: string
        - description: Only `code`.
          required: true
          name: response_type
          in: query
          schema:
            maxLength: 200
            example: code
            type: string
        - required: false
          name: response_mode
          in: query
          schema:
            type: string
        - description: Any name for your app. Users see it. There is no registration and no secret.
          required: true
          name: client_id
          in: query
          schema:
            pattern: ^[ -~]{1,200}$
            example: Slap Stats
            type: string
        - description: "`identity` (the default), `read` or `play`. Each includes those before it. `openid` adds an ID
            token."
          required: false
          name: scope
          in: query
          schema:
            maxLength: 200
            example: read
            type: string
        - required: true
          name: code_challenge
          in: query
          schema:
            pattern: ^[\w-]{43}$
            example: ExampleExampleExampleExampleExampleExample0
            type: string
        - required: true
          name: code_challenge_method
          in: query
          schema:
            pattern: ^[Ss]256$
            example: S256
            type: string
        - description: Comes back in the ID token.
          required: false
          name: nonce
          in: query
          schema:
            pattern: ^[ -~]{1,255}$
            type: string
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              $ref: "#/components/schemas/Consent"
      responses:
        "200":
          description: The page
          content:
            text/html:
              schema:
                type: string
        "303":
          description: Back to the app, or on to an identity provider
        "400":
          description: A page that says what is wrong with the request
          content:
            text/html:
              schema:
                type: string
        "403":
          description: A page that says why the user is not signed in
          content:
            text/html:
              schema:
                type: string
        "404":
          description: "The form again: there is no such provider"
          content:
            text/html:
              schema:
                type: string
        "409":
          description: "The form again: the username is taken"
          content:
            text/html:
              schema:
                type: string
        "429":
          description: A page that says how long to wait
          content:
            text/html:
              schema:
                type: string
        "503":
          description: A page that says to try again later
          content:
            text/html:
              schema:
                type: string
        default:
          description: A page that says what failed
          content:
            text/html:
              schema:
                type: string
      security: []
      summary: The consent page's form
      tags:
        - Apps
      x-access: public
  /oauth/device:
    get:
      operationId: getDevicePage
      parameters:
        - description: In any case, with or without the dash.
          required: false
          name: user_code
          in: query
          schema:
            maxLength: 64
            example: WDJB-MJHT
            type: string
      responses:
        "200":
          description: The page
          content:
            text/html:
              schema:
                type: string
        "400":
          description: A page that says what is wrong with the request
          content:
            text/html:
              schema:
                type: string
        "429":
          description: A page that says how long to wait
          content:
            text/html:
              schema:
                type: string
        "503":
          description: A page that says to try again later
          content:
            text/html:
              schema:
                type: string
        default:
          description: A page that says what failed
          content:
            text/html:
              schema:
                type: string
      security: []
      summary: The page on which a user types the code of a device, and then allows it
      tags:
        - Apps
      x-access: public
    post:
      operationId: answerDevicePage
      parameters:
        - description: In any case, with or without the dash.
          required: false
          name: user_code
          in: query
          schema:
            maxLength: 64
            example: WDJB-MJHT
            type: string
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              $ref: "#/components/schemas/Consent"
      responses:
        "200":
          description: The page
          content:
            text/html:
              schema:
                type: string
        "303":
          description: Back to the app, or on to an identity provider
        "400":
          description: A page that says what is wrong with the request
          content:
            text/html:
              schema:
                type: string
        "403":
          description: A page that says why the user is not signed in
          content:
            text/html:
              schema:
                type: string
        "404":
          description: "The form again: there is no such provider"
          content:
            text/html:
              schema:
                type: string
        "409":
          description: "The form again: the username is taken"
          content:
            text/html:
              schema:
                type: string
        "429":
          description: A page that says how long to wait
          content:
            text/html:
              schema:
                type: string
        "503":
          description: A page that says to try again later
          content:
            text/html:
              schema:
                type: string
        default:
          description: A page that says what failed
          content:
            text/html:
              schema:
                type: string
      security: []
      summary: The device page's form
      tags:
        - Apps
      x-access: public
  /oauth/callback/{provider}:
    get:
      description: Register this address with the provider, as the redirect URI.
      operationId: returnFromProvider
      parameters:
        - name: provider
          required: true
          in: path
          schema:
            type: string
        - required: false
          name: state
          in: query
          schema:
            maxLength: 200
            type: string
      responses:
        "200":
          description: The page
          content:
            text/html:
              schema:
                type: string
        "400":
          description: A page that says what is wrong with the request
          content:
            text/html:
              schema:
                type: string
        "403":
          description: A page that says why the user is not signed in
          content:
            text/html:
              schema:
                type: string
        "429":
          description: A page that says how long to wait
          content:
            text/html:
              schema:
                type: string
        "503":
          description: A page that says to try again later
          content:
            text/html:
              schema:
                type: string
        default:
          description: A page that says what failed
          content:
            text/html:
              schema:
                type: string
      security: []
      summary: Where an identity provider sends a browser back to the consent page
      tags:
        - Apps
      x-access: public
  /v1/me/apps:
    get:
      operationId: listApps
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AppPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: The apps that you have allowed, newest first
      tags:
        - Apps
      x-access: account
  /v1/me/apps/{appId}:
    delete:
      description: All its tokens for you stop working, and its sockets close.
      operationId: revokeApp
      parameters:
        - name: appId
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`app_not_found`"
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
      security:
        - bearer: []
      summary: Revoke an app
      tags:
        - Apps
      x-access: account
  /v1/me/data:
    get:
      description: Each app has keys of its own. Your sign-ins and API keys share one more set.
      operationId: listData
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataEntryPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: What this app keeps for you, by key
      tags:
        - Apps
      x-access: read
  /v1/me/data/{key}:
    get:
      operationId: getData
      parameters:
        - name: key
          required: true
          in: path
          description: Letter case counts.
          schema:
            pattern: ^[A-Za-z0-9][\w.:-]{0,63}$
            example: settings
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataEntry"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`data_not_found`"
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
      security:
        - bearer: []
      summary: One value that this app keeps for you
      tags:
        - Apps
      x-access: read
    put:
      description: With `version`, it is refused if another device has written since you read.
      operationId: putData
      parameters:
        - name: key
          required: true
          in: path
          description: Letter case counts.
          schema:
            pattern: ^[A-Za-z0-9][\w.:-]{0,63}$
            example: settings
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DataChange"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataEntry"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`stale_version`, `quota_exceeded`"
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
      security:
        - bearer: []
      summary: Keep a value
      tags:
        - Apps
      x-access: play
    delete:
      operationId: deleteData
      parameters:
        - name: key
          required: true
          in: path
          description: Letter case counts.
          schema:
            pattern: ^[A-Za-z0-9][\w.:-]{0,63}$
            example: settings
            type: string
        - name: version
          required: false
          in: query
          description: The version that you last read, or 0 for a key that you expect not to exist. Without it, any will
            do.
          schema:
            minimum: 0
            type: integer
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`data_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`stale_version`"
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
      security:
        - bearer: []
      summary: Delete a value
      tags:
        - Apps
      x-access: play
  /v1/me/app-data:
    get:
      description: An app's data stays when you revoke the app, so that it is there if you allow it again.
      operationId: listDataUsage
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataUsagePage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: How much each app keeps for you
      tags:
        - Apps
      x-access: account
  /v1/me/app-data/{appId}:
    delete:
      operationId: clearData
      parameters:
        - name: appId
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`data_not_found`"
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
      security:
        - bearer: []
      summary: Delete all that an app keeps for you
      tags:
        - Apps
      x-access: account
  /v1/matches/{matchId}:
    get:
      operationId: getMatch
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Match"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: A match, live or ended
      tags:
        - Matches
      x-access: public
  /v1/matches/{matchId}/events:
    get:
      description: "The same events as the socket sends. They stay readable after the match has ended. If you are
        playing, send your token: spectators are answered later on a busy server."
      operationId: listMatchEvents
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
        - name: after
          required: false
          in: query
          description: The last `seq` that you have.
          schema:
            minimum: 0
            default: 0
            type: integer
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 1000
            default: 500
            type: integer
        - name: waitMs
          required: false
          in: query
          description: How long to wait if there is no event yet.
          schema:
            minimum: 0
            maximum: 60000
            default: 0
            type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: A match's events, long-polled
      tags:
        - Matches
      x-access: public
  /v1/matches/{matchId}/ready:
    post:
      description: The cards are dealt when every seat is ready.
      operationId: ready
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReadyRequest"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_seated`, `match_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Agree to the rules
      tags:
        - Matches
      x-access: play
  /v1/matches/{matchId}/play:
    post:
      description: Answers once the card is laid. A play that comes before `paceMs` has passed waits.
      operationId: play
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlayRequest"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PlayAnswer"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_seated`, `match_ended`, `match_not_started`, `not_your_turn`, `unknown_card`, `pile_taken`,
            `match_paused`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Lay your top card
      tags:
        - Matches
      x-access: play
  /v1/matches/{matchId}/slap:
    post:
      description: A REST slap is timed on arrival, with no allowance for your link. Slap on the socket to get one.
      operationId: slap
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SlapRequest"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SlapAnswer"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_seated`, `match_ended`, `match_not_started`, `unknown_card`, `slaps_disabled`,
            `match_paused`, `locked_out`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Slap a card
      tags:
        - Matches
      x-access: play
  /v1/matches/{matchId}/resign:
    post:
      operationId: resign
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_seated`, `match_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Leave the match
      tags:
        - Matches
      x-access: play
  /v1/presets:
    get:
      description: The list is short, and always one page.
      operationId: listPresets
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PresetPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: List the presets
      tags:
        - Matches
      x-access: public
  /v1/slap-rules:
    get:
      description: The list is short, and always one page. Names and descriptions follow `Accept-Language`, in
        English or Bokmål.
      operationId: listSlapRules
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SlapRulePage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: List the slap rules, each with its name and an example
      tags:
        - Matches
      x-access: public
  /v1/me/following:
    get:
      description: Of those who follow you too, it shows whether they are online or playing.
      operationId: listFollowing
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FollowedPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: List those you follow, newest first
      tags:
        - Social
      x-access: read
  /v1/me/following/{user}:
    put:
      operationId: follow
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Followed"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `blocked`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_follows`"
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
      security:
        - bearer: []
      summary: Follow a user
      tags:
        - Social
      x-access: play
    delete:
      operationId: unfollow
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: Stop following a user
      tags:
        - Social
      x-access: play
  /v1/me/followers:
    get:
      operationId: listFollowers
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ContactPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: List those who follow you, newest first
      tags:
        - Social
      x-access: read
  /v1/me/blocks:
    get:
      operationId: listBlocks
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ContactPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: List those you block, newest first
      tags:
        - Social
      x-access: read
  /v1/me/blocks/{user}:
    put:
      description: Neither of you can then follow or invite the other, or join the other's lobby. Casual queues keep
        you apart, and rated ones do not.
      operationId: block
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Contact"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_blocks`"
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
      security:
        - bearer: []
      summary: Block a user
      tags:
        - Social
      x-access: play
    delete:
      operationId: unblock
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: Lift your block of a user
      tags:
        - Social
      x-access: play
  /v1/admin/seasons:
    post:
      description: Every rated queue gets a fresh board. A match counts in the season in which it was seated.
      operationId: startSeason
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewSeason"
      responses:
        "200":
          description: The running season, which has this name
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Season"
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Season"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: Start a season, and end the one before
      tags:
        - Admin
      x-access: admin
  /v1/users/{idOrUsername}/ratings:
    get:
      operationId: listUserRatings
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: season
          required: false
          in: query
          description: A season's id, or `current`. Without it, the ratings are the lifelong ones.
          schema:
            maxLength: 64
            example: current
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RatingPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`, `season_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A player's rating and rank in each queue played
      tags:
        - Stats
      x-access: public
  /v1/users/{idOrUsername}/ratings/{queue}/history:
    get:
      operationId: listRatingHistory
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: queue
          required: true
          in: path
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RatingStepPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`, `queue_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: The changes to a player's rating in a queue, newest first
      tags:
        - Stats
      x-access: public
  /v1/leaderboards/{queue}:
    get:
      description: Provisional players are listed below settled ones. With a token, `me` is your own entry.
      operationId: getLeaderboard
      parameters:
        - name: queue
          required: true
          in: path
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: season
          required: false
          in: query
          description: A season's id, or `current`. Without it, the ratings are the lifelong ones.
          schema:
            maxLength: 64
            example: current
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Leaderboard"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`queue_not_found`, `season_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: The players of a rated queue, best first
      tags:
        - Stats
      x-access: optional
  /v1/seasons:
    get:
      operationId: listSeasons
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SeasonPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: List the seasons, latest first
      tags:
        - Stats
      x-access: public
  /v1/admin/matches:
    get:
      operationId: listAllMatches
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            default: playing
            type: string
            enum:
              - starting
              - playing
              - ended
        - name: order
          required: false
          in: query
          description: Ended matches come `oldest` first by default, or `newest`. Live ones come `newest` first by
            default, or by the highest mean `rating`, or the most `spectators`.
          schema:
            type: string
            enum:
              - oldest
              - newest
              - rating
              - spectators
        - name: queue
          required: false
          in: query
          description: A name from `GET /v1/queues`.
          schema:
            example: casual
            type: string
        - name: user
          required: false
          in: query
          description: "A player in the match: an id, a username or `me`."
          schema:
            maxLength: 100
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MatchList"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: As `GET /v1/matches`, with the private matches
      tags:
        - Admin
      x-access: admin
  /v1/admin/matches/export:
    get:
      operationId: exportAllMatches
      parameters:
        - name: cursor
          required: false
          in: query
          description: The `cursor` of the last line read, or a cursor of the ended feed.
          schema:
            maxLength: 300
            type: string
        - name: limit
          required: false
          in: query
          description: "The most matches to send. Without it: all."
          schema:
            minimum: 1
            type: integer
        - name: replays
          required: false
          in: query
          description: Adds each match's `replay` to its line.
          schema:
            default: false
            type: boolean
      responses:
        "200":
          description: OK
          content:
            application/x-ndjson:
              schema:
                type: string
                format: binary
              x-oai-itemSchema:
                $ref: "#/components/schemas/ExportLine"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: As `GET /v1/matches/export`, with the private matches
      tags:
        - Admin
      x-access: admin
  /v1/matches:
    get:
      description: "Live matches can be filtered by `queue` and `user`, and have ratings and `spectators`. `ended`
        is a feed in archive order, oldest first, that skips none: read until `hasMore` is false, and go on
        later from the last `nextCursor`. With `order=newest` it runs backwards from the latest match, and
        ends as other lists do. The matches of private lobbies are not listed."
      operationId: listMatches
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            default: playing
            type: string
            enum:
              - starting
              - playing
              - ended
        - name: order
          required: false
          in: query
          description: Ended matches come `oldest` first by default, or `newest`. Live ones come `newest` first by
            default, or by the highest mean `rating`, or the most `spectators`.
          schema:
            type: string
            enum:
              - oldest
              - newest
              - rating
              - spectators
        - name: queue
          required: false
          in: query
          description: A name from `GET /v1/queues`.
          schema:
            example: casual
            type: string
        - name: user
          required: false
          in: query
          description: "A player in the match: an id, a username or `me`."
          schema:
            maxLength: 100
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MatchList"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: Live matches, or the feed of ended ones
      tags:
        - History
      x-access: public
  /v1/matches/export:
    get:
      description: "One `ExportLine` of JSON a line: `{cursor, match}`, and `replay` if asked for. If the connection
        breaks, go on from the `cursor` of the last whole line."
      operationId: exportMatches
      parameters:
        - name: cursor
          required: false
          in: query
          description: The `cursor` of the last line read, or a cursor of the ended feed.
          schema:
            maxLength: 300
            type: string
        - name: limit
          required: false
          in: query
          description: "The most matches to send. Without it: all."
          schema:
            minimum: 1
            type: integer
        - name: replays
          required: false
          in: query
          description: Adds each match's `replay` to its line.
          schema:
            default: false
            type: boolean
      responses:
        "200":
          description: OK
          content:
            application/x-ndjson:
              schema:
                type: string
                format: binary
              x-oai-itemSchema:
                $ref: "#/components/schemas/ExportLine"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: The feed of ended matches as one stream
      tags:
        - History
      x-access: public
  /v1/matches/{matchId}/replay:
    get:
      description: Readable as soon as `match.ended` is sent. Compressed with Brotli or gzip if you accept it.
      operationId: getReplay
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
        - name: If-None-Match
          in: header
          description: The `ETag` of an earlier answer.
          required: false
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Replay"
        "304":
          description: Not changed since the answer with that `ETag`.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_not_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: The whole record of an ended match
      tags:
        - History
      x-access: public
  /v1/matches/{matchId}/analysis:
    get:
      description: "It follows from the replay alone: `analyse` in `rottesmell/engine` gives the same."
      operationId: getAnalysis
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
        - name: If-None-Match
          in: header
          description: The `ETag` of an earlier answer.
          required: false
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Analysis"
        "304":
          description: Not changed since the answer with that `ETag`.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_not_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: What each seat missed, what its wrong slaps cost, and the piles that turned the match
      tags:
        - History
      x-access: public
  /v1/matches/{matchId}/table:
    get:
      operationId: getTable
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
        - name: seq
          required: false
          in: query
          description: "The last event to include. Without it: the end of the match."
          schema:
            minimum: 0
            type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Table"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_not_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: An ended match as it stood at any event
      tags:
        - History
      x-access: public
  /v1/matches/{matchId}/chart.svg:
    get:
      operationId: getMatchChart
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
        - name: If-None-Match
          in: header
          description: The `ETag` of an earlier answer.
          required: false
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
        "304":
          description: Not changed since the answer with that `ETag`.
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_not_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: A chart of each seat's cards over time, with slaps marked
      tags:
        - History
      x-access: public
  /v1/users/{idOrUsername}/matches:
    get:
      description: The matches of private lobbies are included only with that player's own token.
      operationId: listUserMatches
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: queue
          required: false
          in: query
          description: A name from `GET /v1/queues`.
          schema:
            example: casual
            type: string
        - name: from
          required: false
          in: query
          description: Ended at or after this time. A date stands for its start, in UTC.
          schema:
            format: date-time
            type: string
        - name: to
          required: false
          in: query
          description: Ended before this time. A date stands for its end, in UTC.
          schema:
            format: date-time
            type: string
        - name: against
          required: false
          in: query
          description: "`bots` if every opponent was a house bot or a bot account, and otherwise `people`."
          schema:
            type: string
            enum:
              - people
              - bots
        - name: opponent
          required: false
          in: query
          description: "Another player in the match: an id, a username or `me`."
          schema:
            maxLength: 100
            type: string
        - name: result
          required: false
          in: query
          description: "`drawn` is a shared first place."
          schema:
            $ref: "#/components/schemas/ListUserMatchesResultFilter"
        - name: counted
          required: false
          in: query
          description: "Whether the match counts in the player's stats: it was played out, with no fixed deal, and not
            voided."
          schema:
            type: boolean
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MatchPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A player's ended matches, newest first
      tags:
        - History
      x-access: optional
  /v1/stats:
    get:
      description: The figures are up to 2 s old.
      operationId: getSiteTotals
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SiteTotals"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: How many are online and playing, and how many matches have been played
      tags:
        - Stats
      x-access: public
  /v1/lobbies:
    post:
      operationId: createLobby
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewLobby"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`, `too_many_lobbies`"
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
      security:
        - bearer: []
      summary: Open a lobby, with you as its host
      tags:
        - Lobbies
      x-access: play
    get:
      description: A lobby whose members have all gone is left out within a minute, until one returns. With a token,
        so is one that a block or a ban keeps you from.
      operationId: listLobbies
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LobbyPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: List the public lobbies that can be joined, newest first
      tags:
        - Lobbies
      x-access: public
  /v1/lobbies/{idOrCode}:
    get:
      operationId: getLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: Read a lobby
      tags:
        - Lobbies
      x-access: optional
    patch:
      operationId: editLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LobbyChanges"
            examples:
              changes:
                value:
                  preset: quick
                  rules:
                    decks: 2
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_in_progress`, `stale_version`, `too_many_players`, `already_busy`, `too_many_lobbies`"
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
      security:
        - bearer: []
      summary: Change the settings of your lobby
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/join:
    post:
      operationId: joinLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `banned_from_lobby`, `blocked`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`, `lobby_full`, `match_in_progress`"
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
      security:
        - bearer: []
      summary: Take the next seat
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/leave:
    post:
      description: The seats close up, and the lobby closes with its last member. This resigns no match.
      operationId: leaveLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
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
      security:
        - bearer: []
      summary: Leave a lobby
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/bots:
    post:
      operationId: addHouseBot
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewHouseBot"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`lobby_full`, `match_in_progress`"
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
      security:
        - bearer: []
      summary: Give the next seat to a bot that the server plays
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/start:
    post:
      description: The cards are dealt when every seat has sent `ready`, for which they have 120 s.
      operationId: startMatch
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LobbyVersion"
            examples:
              any version:
                value: {}
      responses:
        "200":
          description: The match that is already running
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Match"
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Match"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_enough_players`, `deal_mismatch`, `stale_version`, `already_busy`"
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
          description: "`unavailable`, `maintenance`"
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
      security:
        - bearer: []
      summary: Start the match, or a rematch
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/seats/{seat}:
    patch:
      description: It stays with the player when the seats close up. A match that has started keeps its own.
      operationId: editLobbySeat
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
        - name: seat
          required: true
          in: path
          schema:
            minimum: 0
            example: 1
            type: integer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LobbySeatChanges"
            examples:
              handicap:
                value:
                  handicapMs: 300
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`, `seat_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_in_progress`, `stale_version`"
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
      security:
        - bearer: []
      summary: Give a seat a handicap
      tags:
        - Lobbies
      x-access: play
    delete:
      description: The seats close up, so send `version` to be sure of whom you remove.
      operationId: kickFromLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
        - name: seat
          required: true
          in: path
          schema:
            minimum: 0
            example: 1
            type: integer
        - name: version
          required: false
          in: query
          description: "The `version` that you last saw. If the lobby has changed since: 409 `stale_version`."
          schema:
            minimum: 0
            example: 3
            type: integer
        - name: ban
          required: false
          in: query
          description: Whether to keep the player from coming back.
          schema:
            default: false
            type: boolean
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`, `seat_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_in_progress`, `stale_version`, `too_many_bans`"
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
      security:
        - bearer: []
      summary: Remove a player or a house bot, or ban a player
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/suggested-handicaps:
    get:
      operationId: suggestHandicaps
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HandicapSuggestions"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: The handicaps that would even out a lobby, by its players' stats
      tags:
        - Lobbies
      x-access: optional
  /v1/lobbies/{idOrCode}/bans:
    get:
      operationId: listLobbyBans
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LobbyBanPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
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
      security:
        - bearer: []
      summary: List the users who are banned from your lobby
      tags:
        - Lobbies
      x-access: read
  /v1/lobbies/{idOrCode}/bans/{user}:
    delete:
      operationId: liftLobbyBan
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`, `user_not_found`"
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
      security:
        - bearer: []
      summary: Let a banned user join again
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/host:
    post:
      description: The seats rotate until the new host has seat 0. If you have no seat, you leave the lobby.
      operationId: handOverLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LobbyUser"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`, `user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_seated`"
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
      security:
        - bearer: []
      summary: Make one of the players the host
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/code:
    post:
      description: The old one stops working, for members too. The id stays.
      operationId: changeLobbyCode
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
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
      security:
        - bearer: []
      summary: Give your lobby a new code
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/invitations:
    post:
      description: Any member of a private lobby may invite, and the host of a public one.
      operationId: inviteToLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LobbyUser"
      responses:
        "200":
          description: The invitation that this user already has
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invitation"
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invitation"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`, `not_member`, `invitations_refused`,
            `managed_account`, `banned_from_lobby`, `blocked`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`, `user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_member`, `lobby_full`"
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
      security:
        - bearer: []
      summary: Invite a user, and hold a seat for them for ten minutes
      tags:
        - Lobbies
      x-access: play
  /v1/lobbies/{idOrCode}/invitations/{user}:
    delete:
      operationId: withdrawInvitation
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: The lobby's code, or its id. The id of a private lobby works for its members and invited users
            only.
          schema:
            type: string
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`, `user_not_found`"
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
      security:
        - bearer: []
      summary: Withdraw an invitation, as its sender or the host
      tags:
        - Lobbies
      x-access: play
  /v1/invitations/{invitationId}/accept:
    post:
      operationId: acceptInvitation
      parameters:
        - name: invitationId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `banned_from_lobby`, `blocked`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`invitation_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`, `lobby_full`, `match_in_progress`, `invitation_ended`"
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
      security:
        - bearer: []
      summary: Take the seat that an invitation holds for you
      tags:
        - Lobbies
      x-access: play
  /v1/invitations/{invitationId}/decline:
    post:
      description: If you still sit in the lobby of a rematch, you leave it.
      operationId: declineInvitation
      parameters:
        - name: invitationId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invitation"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`invitation_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`invitation_ended`"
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
      security:
        - bearer: []
      summary: Decline an invitation
      tags:
        - Lobbies
      x-access: play
  /v1/matches/{matchId}/pause:
    post:
      description: For the host of its lobby, and for a player whose only opponents are house bots. It resumes by
        itself once its pauses add up to ten minutes.
      operationId: pauseMatch
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Match"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_ended`, `not_pausable`, `match_not_started`, `pause_limit`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Pause a match
      tags:
        - Lobbies
      x-access: play
  /v1/matches/{matchId}/resume:
    post:
      description: For whoever may pause it. A match that is not paused stays as it is.
      operationId: resumeMatch
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Match"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_ended`, `not_pausable`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Resume a match
      tags:
        - Lobbies
      x-access: play
  /v1/matches/{matchId}/call-off:
    post:
      description: It ends as `not_ready`, and the lobby can be changed and started again.
      operationId: callOffMatch
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Match"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_ended`, `not_pausable`, `already_dealt`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Call off your lobby's match before the deal
      tags:
        - Lobbies
      x-access: play
  /v1/matches/{matchId}/rematch:
    post:
      description: "Everybody who asks gets the same lobby: the match's own while that stands, and otherwise a new
        private one, whose host is the first to ask. The host then starts it."
      operationId: requestRematch
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lobby"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `banned_from_lobby`, `blocked`, `not_invited`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`, `lobby_full`, `match_in_progress`, `match_not_ended`, `not_seated`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Sit down for a rematch, and invite the others
      tags:
        - Lobbies
      x-access: play
  /v1/me/lobbies:
    get:
      description: A lobby stays here during and after its match, when your `activity` no longer names it.
      operationId: listMyLobbies
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LobbyPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: List the lobbies that you host or sit in, newest first
      tags:
        - Lobbies
      x-access: read
  /v1/me/invitations:
    get:
      operationId: listMyInvitations
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/InvitationPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: List the invitations that wait for your answer, newest first
      tags:
        - Lobbies
      x-access: read
  /v1/admin/queues/{queue}:
    put:
      description: A running match keeps its rules. Waiting tickets are cancelled if `rated` changes, or `admits` or
        `seatCount` shrinks.
      operationId: setQueue
      parameters:
        - name: queue
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/QueueSettings"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Queue"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_queues`"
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
      security:
        - bearer: []
      summary: Make or change a queue
      tags:
        - Admin
      x-access: admin
    delete:
      description: Its tickets are cancelled. Its matches, ratings and boards stay, and a `PUT` opens it again.
      operationId: deleteQueue
      parameters:
        - name: queue
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Queue"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`queue_not_found`"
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
      security:
        - bearer: []
      summary: Close a queue
      tags:
        - Admin
      x-access: admin
  /v1/queues:
    get:
      operationId: listQueues
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/QueuePage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: List the queues
      tags:
        - Matchmaking
      x-access: public
  /v1/matchmaking/tickets:
    post:
      description: Then wait for `match.found` on a socket, or poll the ticket. With neither it expires in 30 s.
      operationId: createTicket
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewTicket"
            examples:
              alone:
                value:
                  queue: casual
      responses:
        "200":
          description: The ticket that already waits in this queue
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Ticket"
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Ticket"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admitted`, `rated_ban`, `managed_account`, `not_host`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`, `queue_cooldown`, `player_busy`, `too_many_players`, `host_not_playing`,
            `match_in_progress`"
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
          description: "`unavailable`, `maintenance`"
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
      security:
        - bearer: []
      summary: Join a queue
      tags:
        - Matchmaking
      x-access: play
  /v1/matchmaking/tickets/{ticketId}:
    get:
      description: Only a token that may play keeps it alive.
      operationId: getTicket
      parameters:
        - name: ticketId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Ticket"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`ticket_not_found`"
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
      security:
        - bearer: []
      summary: Read your ticket, and keep it alive
      tags:
        - Matchmaking
      x-access: read
    delete:
      description: "Look at the `status`: a cancel that comes too late shows `matched`. It cancels your whole party."
      operationId: cancelTicket
      parameters:
        - name: ticketId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Ticket"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`ticket_not_found`"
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
      security:
        - bearer: []
      summary: Leave a queue
      tags:
        - Matchmaking
      x-access: play
  /v1/tournaments:
    post:
      description: This does not enter you. To play as well, join it.
      operationId: createTournament
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewTournament"
            examples:
              swiss:
                value:
                  name: Class 7B championship
                  format: swiss
                  rounds: 5
              arena:
                value:
                  name: Club evening
                  format: arena
                  durationMs: 3600000
                  seatCount: 4
              knockout:
                value:
                  name: Spring cup
                  format: knockout
                  bestOf: 3
                  preset: quick
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_leader`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_tournaments`"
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
      security:
        - bearer: []
      summary: Organise a tournament
      tags:
        - Tournaments
      x-access: play
    get:
      description: Cancelled ones are left out, unless `status` asks for them.
      operationId: listTournaments
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            type: string
            enum:
              - open
              - running
              - ended
              - cancelled
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TournamentPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - {}
        - bearer: []
      summary: List the public tournaments, newest first
      tags:
        - Tournaments
      x-access: public
  /v1/me/tournaments:
    get:
      operationId: listMyTournaments
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            type: string
            enum:
              - open
              - running
              - ended
              - cancelled
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TournamentPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: List the tournaments that you organise or have entered, newest first
      tags:
        - Tournaments
      x-access: read
  /v1/tournaments/{idOrCode}:
    get:
      operationId: getTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: Read a tournament
      tags:
        - Tournaments
      x-access: optional
    patch:
      operationId: editTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TournamentChanges"
            examples:
              changes:
                value:
                  name: Class 7B finals
                  breakMs: 30000
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`tournament_started`, `tournament_over`, `players_not_admitted`"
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
      security:
        - bearer: []
      summary: Change your tournament before it starts
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/join:
    post:
      description: Each of your matches is announced by `match.found` and in `GET /v1/me`. Send it `ready` in time.
      operationId: joinTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_admitted`, `removed_from_tournament`,
            `blocked`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`tournament_full`, `tournament_started`, `tournament_over`, `too_many_tournaments`"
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
      security:
        - bearer: []
      summary: Enter a tournament, or come back to one
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/withdraw:
    post:
      description: You keep your points. This resigns no match.
      operationId: withdrawFromTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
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
      security:
        - bearer: []
      summary: Stop being paired
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/start:
    post:
      operationId: startTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_enough_players`, `tournament_over`"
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
      security:
        - bearer: []
      summary: Start your tournament now
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/cancel:
    post:
      description: The standings stay as they are. Matches under way are played out, and score nothing.
      operationId: cancelTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`tournament_over`"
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
      security:
        - bearer: []
      summary: Cancel your tournament
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/players/{user}:
    delete:
      description: After the start they stay in the standings, below everybody else.
      operationId: removeFromTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: user
          required: true
          in: path
          description: An id or a username.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`, `user_not_found`, `player_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`tournament_over`"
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
      security:
        - bearer: []
      summary: Remove a player from your tournament, for good
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/pause:
    post:
      description: No match is opened, nobody forfeits, and an arena's clock stands. Matches under way are played out.
      operationId: pauseTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`tournament_not_started`, `tournament_over`, `log_full`"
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
      security:
        - bearer: []
      summary: Pause your tournament
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/resume:
    post:
      operationId: resumeTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`tournament_not_started`, `tournament_over`"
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
      security:
        - bearer: []
      summary: End the pause of your tournament
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/pairings/{number}/result:
    put:
      description: The standings follow, and the match itself stays as it was. In a knockout it works until the
        winner's next match is dealt, and the pairings made since are annulled and made anew.
      operationId: correctResult
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: number
          required: true
          in: path
          description: The pairing's `number`.
          schema:
            minimum: 1
            maximum: 2147483647
            example: 1
            type: integer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ResultCorrection"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`, `pairing_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_correctable`, `tournament_over`, `log_full`"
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
      security:
        - bearer: []
      summary: Correct a result in your tournament
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/players/{user}/withdraw:
    post:
      description: They are no longer paired. They keep their points, and come back by joining.
      operationId: excuseFromTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: user
          required: true
          in: path
          description: An id or a username.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`, `user_not_found`, `player_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`tournament_over`, `log_full`"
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
      security:
        - bearer: []
      summary: Excuse a player from your tournament
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/code:
    post:
      description: The old code stops working. The players stay, and can still use the id.
      operationId: changeTournamentCode
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tournament"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_organiser`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`log_full`"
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
      security:
        - bearer: []
      summary: Draw a new code for your tournament
      tags:
        - Tournaments
      x-access: play
  /v1/tournaments/{idOrCode}/standings:
    get:
      operationId: listStandings
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: user
          required: false
          in: query
          description: "Only this player's: an id or a username."
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TournamentStandingPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`, `user_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A tournament's players, by rank
      tags:
        - Tournaments
      x-access: optional
  /v1/tournaments/{idOrCode}/pairings:
    get:
      operationId: listPairings
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: user
          required: false
          in: query
          description: "Only this player's: an id or a username."
          schema:
            type: string
        - name: round
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 2147483647
            type: integer
        - name: order
          required: false
          in: query
          description: Which come first.
          schema:
            default: oldest
            type: string
            enum:
              - oldest
              - newest
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PairingPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`, `user_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A tournament's matches and byes
      tags:
        - Tournaments
      x-access: optional
  /v1/tournaments/{idOrCode}/log:
    get:
      operationId: listTournamentLog
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TournamentLogPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: What a tournament's organiser and the moderators have done to it, oldest first
      tags:
        - Tournaments
      x-access: optional
  /v1/tournaments/{idOrCode}/standings.csv:
    get:
      operationId: getStandingsCsv
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: delimiter
          required: false
          in: query
          description: With `semicolon`, numbers have a decimal comma. The default is `comma`, but a link that is opened
            in a browser follows its language.
          schema:
            type: string
            enum:
              - comma
              - semicolon
      responses:
        "200":
          description: OK
          content:
            text/csv:
              schema:
                type: string
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: All the standings, for a spreadsheet
      tags:
        - Tournaments
      x-access: optional
  /v1/tournaments/{idOrCode}/chart.svg:
    get:
      operationId: getTournamentChart
      parameters:
        - name: idOrCode
          required: true
          in: path
          description: Its code, or its id. The id of a private one works for its organiser and players only.
          schema:
            type: string
        - name: layout
          required: false
          in: query
          description: A knockout's rounds one below another, which fits a phone, or side by side as a `tree`.
          schema:
            default: list
            type: string
            enum:
              - list
              - tree
      responses:
        "200":
          description: OK
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A knockout's bracket, or the standings of any other tournament
      tags:
        - Tournaments
      x-access: optional
  /v1/admin/users/{user}/makes-accounts:
    put:
      operationId: allowMakingAccounts
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: Let a user make managed accounts and bots, though registration is off
      tags:
        - Admin
      x-access: admin
    delete:
      operationId: disallowMakingAccounts
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: Stop a user from making more managed accounts
      tags:
        - Admin
      x-access: admin
  /v1/groups:
    post:
      operationId: createGroup
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewGroup"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Group"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `registration_required`, `not_admitted`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_groups`"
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
      security:
        - bearer: []
      summary: Make a group, and lead it
      tags:
        - Groups
      x-access: play
  /v1/me/groups:
    get:
      operationId: listMyGroups
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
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
      security:
        - bearer: []
      summary: List your groups, newest first
      tags:
        - Groups
      x-access: read
  /v1/groups/{group}:
    get:
      operationId: getGroup
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Group"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: Read a group of yours
      tags:
        - Groups
      x-access: read
    patch:
      operationId: editGroup
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/GroupChanges"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Group"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: Change a group, as a leader
      tags:
        - Groups
      x-access: account
    delete:
      description: Other members keep their accounts. If the request is cut short, send it again.
      operationId: deleteGroup
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`, `account_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`"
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
      security:
        - bearer: []
      summary: End a group, and delete its managed accounts
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/code:
    post:
      operationId: changeGroupCode
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Group"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: Draw a new code, as a leader
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/join:
    post:
      operationId: joinGroup
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Group"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `blocked`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`group_full`, `too_many_groups`"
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
      security:
        - bearer: []
      summary: Join a group by its code
      tags:
        - Groups
      x-access: play
  /v1/groups/{group}/leave:
    post:
      operationId: leaveGroup
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`last_leader`"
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
      security:
        - bearer: []
      summary: Leave a group, and its unfinished tournaments
      tags:
        - Groups
      x-access: play
  /v1/groups/{group}/members:
    get:
      operationId: listGroupMembers
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupMemberPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: List a group's members, in the order that they joined
      tags:
        - Groups
      x-access: read
  /v1/groups/{group}/members/{user}:
    patch:
      operationId: editGroupMember
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: user
          required: true
          in: path
          description: An id or a username.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/GroupMemberChanges"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupMember"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`, `user_not_found`, `member_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`last_leader`"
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
      security:
        - bearer: []
      summary: Make a member a leader, or a leader a member
      tags:
        - Groups
      x-access: account
    delete:
      description: The group gets a new code, so that they cannot join again.
      operationId: removeGroupMember
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: user
          required: true
          in: path
          description: An id or a username.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Group"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`, `user_not_found`, `member_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`last_leader`"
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
      security:
        - bearer: []
      summary: Remove a member, as a leader
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/leaderboard:
    get:
      operationId: getGroupLeaderboard
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupStandingPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: Rank the members by their results against each other
      tags:
        - Groups
      x-access: read
  /v1/groups/{group}/tournaments:
    get:
      operationId: listGroupTournaments
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            type: string
            enum:
              - open
              - running
              - ended
              - cancelled
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TournamentPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: List a group's tournaments, newest first
      tags:
        - Groups
      x-access: read
  /v1/groups/{group}/accounts:
    post:
      description: The answer is in the list's order. A name that has an account in the group gets no second one. A
        bad list makes nobody, and the error names the row.
      operationId: createManagedAccounts
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      requestBody:
        required: true
        description: This JSON, or a file with the content type `text/csv`.
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ClassList"
      responses:
        "200":
          description: Every name had an account already
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ManagedAccounts"
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ManagedAccounts"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`, `registration_closed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`group_full`, `username_taken`"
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
      security:
        - bearer: []
      summary: Make managed accounts from a class list, as a leader
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/accounts.html:
    post:
      operationId: createManagedAccountsSheet
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      requestBody:
        required: true
        description: This JSON, or a file with the content type `text/csv`.
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ClassList"
      responses:
        "200":
          description: Every name had an account already
          content:
            text/html:
              schema:
                type: string
        "201":
          description: Created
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
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`, `registration_closed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`group_full`, `username_taken`"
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
      security:
        - bearer: []
      summary: Make managed accounts from a class list, and get a sheet to print
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/passwords:
    post:
      operationId: resetManagedPasswords
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ManagedAccounts"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: Give every managed account a new password, and sign them all out
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/passwords.html:
    post:
      operationId: resetManagedPasswordsSheet
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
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
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`"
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
      security:
        - bearer: []
      summary: Give every managed account a new password, and get a sheet to print
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/accounts/{user}/password:
    post:
      operationId: resetManagedPassword
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: user
          required: true
          in: path
          description: An id or a username.
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ManagedAccount"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`, `account_not_found`"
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
      security:
        - bearer: []
      summary: Give a managed account a new password, and sign it out
      tags:
        - Groups
      x-access: account
  /v1/groups/{group}/accounts/{user}:
    patch:
      operationId: editManagedAccount
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: user
          required: true
          in: path
          description: An id or a username.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ManagedAccountChanges"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`, `account_not_found`"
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
      security:
        - bearer: []
      summary: Correct a managed account's name
      tags:
        - Groups
      x-access: account
    delete:
      operationId: deleteManagedAccount
      parameters:
        - name: group
          required: true
          in: path
          description: Its id or its code. Only the code lets a stranger join, and nothing else is a stranger's to call.
          schema:
            type: string
        - name: user
          required: true
          in: path
          description: An id or a username.
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_leader`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`group_not_found`, `account_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_busy`"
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
      security:
        - bearer: []
      summary: Delete a managed account
      tags:
        - Groups
      x-access: account
  /v1/reports:
    post:
      description: The user is not told.
      operationId: reportUser
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewReport"
            examples:
              cheating:
                value:
                  user: slick
                  reason: cheating
                  text: Slapped before I saw the card.
      responses:
        "200":
          description: The same report, which is still waiting for a moderator
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_reports`"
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
      security:
        - bearer: []
      summary: Report a user to the moderators
      tags:
        - Fair play
      x-access: play
  /v1/me/sanctions:
    get:
      operationId: listMySanctions
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SanctionPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`"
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
      security:
        - bearer: []
      summary: List your own sanctions, newest first
      tags:
        - Fair play
      x-access: account
  /v1/mod/cases:
    get:
      description: Those about you or your bots are left out, and are not found by id either.
      operationId: listCases
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            type: string
            enum:
              - open
              - closed
        - name: user
          required: false
          in: query
          description: "Whom it is about: an id or a username."
          schema:
            maxLength: 64
            type: string
        - name: kind
          required: false
          in: query
          schema:
            type: string
            enum:
              - report
              - inhuman_timing
              - boosting
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CasePage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: List cases, newest first
      tags:
        - Moderation
      x-access: account
  /v1/mod/cases/{id}:
    get:
      operationId: getCase
      parameters:
        - name: id
          required: true
          in: path
          schema:
            minLength: 1
            maxLength: 64
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CaseWithReports"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`case_not_found`"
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
      security:
        - bearer: []
      summary: Read a case, with its reports
      tags:
        - Moderation
      x-access: account
  /v1/mod/cases/{id}/close:
    post:
      description: Closing it again changes nothing.
      operationId: closeCase
      parameters:
        - name: id
          required: true
          in: path
          schema:
            minLength: 1
            maxLength: 64
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CaseClosing"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CaseWithReports"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`case_not_found`"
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
      security:
        - bearer: []
      summary: Close a case
      tags:
        - Moderation
      x-access: account
  /v1/mod/users/{user}/sanctions:
    post:
      description: A ban covers the user's keys and bots, resigns their match, and takes them off the leaderboards.
      operationId: sanctionUser
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewSanction"
            examples:
              ban:
                value:
                  type: ban
                  reason: Stalling in many matches.
                  durationMs: 86400000
              rename:
                value:
                  type: rename
                  reason: The name insults people.
                  keepUsername: true
      responses:
        "200":
          description: The same ban, made in the last minute; or the rename that already took these names
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sanction"
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sanction"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`, `conflict_of_interest`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`is_moderator`, `nothing_to_rename`"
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
      security:
        - bearer: []
      summary: Ban or rename a user
      tags:
        - Moderation
      x-access: account
  /v1/mod/sanctions:
    get:
      operationId: listSanctions
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: user
          required: false
          in: query
          description: "Whose: an id or a username."
          schema:
            maxLength: 64
            type: string
        - name: type
          required: false
          in: query
          schema:
            type: string
            enum:
              - ban
              - rated_ban
              - rename
        - name: active
          required: false
          in: query
          description: True for those in force, false for those that are over.
          schema:
            type: boolean
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SanctionPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: List sanctions, newest first
      tags:
        - Moderation
      x-access: account
  /v1/mod/sanctions/{id}/refund:
    post:
      description: It covers the 30 days before the ban, and cannot be undone. Giving it again changes nothing.
      operationId: refundSanction
      parameters:
        - name: id
          required: true
          in: path
          schema:
            minLength: 1
            maxLength: 64
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sanction"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`, `conflict_of_interest`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`sanction_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_a_ban`"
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
      security:
        - bearer: []
      summary: Refund the victims of a ban that was made without a refund
      tags:
        - Moderation
      x-access: account
  /v1/mod/sanctions/{id}:
    delete:
      description: Lifting a rename gives the names back. Refunded points stay with the victims.
      operationId: liftSanction
      parameters:
        - name: id
          required: true
          in: path
          schema:
            minLength: 1
            maxLength: 64
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sanction"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`, `conflict_of_interest`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`sanction_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`username_taken`"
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
      security:
        - bearer: []
      summary: Lift a sanction
      tags:
        - Moderation
      x-access: account
  /v1/mod/users/{user}:
    get:
      operationId: getAccountStanding
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountStanding"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: Read an account's age, owner, bots and sanctions
      tags:
        - Moderation
      x-access: account
  /v1/mod/lobbies/{idOrCode}/close:
    post:
      description: A match under way goes on.
      operationId: closeAnyLobby
      parameters:
        - name: idOrCode
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ModReason"
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`lobby_not_found`"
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
      security:
        - bearer: []
      summary: Close somebody's lobby
      tags:
        - Moderation
      x-access: account
  /v1/mod/tournaments/{idOrCode}/close:
    post:
      description: One that is over only loses its name. Matches under way go on.
      operationId: closeAnyTournament
      parameters:
        - name: idOrCode
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ModReason"
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`tournament_not_found`"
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
      security:
        - bearer: []
      summary: Cancel somebody's tournament, and take its name away
      tags:
        - Moderation
      x-access: account
  /v1/mod/matches/{matchId}/void:
    post:
      description: It cannot be undone. The replay stays, and later matches are not rated again.
      operationId: voidMatch
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            minLength: 1
            maxLength: 64
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ModReason"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VoidedMatch"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`, `conflict_of_interest`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_not_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Take an ended match out of its players' ratings and stats
      tags:
        - Moderation
      x-access: account
  /v1/mod/log:
    get:
      description: Cases about you or your bots are left out, and so are the notes on your own lobbies, tournaments
        and matches.
      operationId: listModLog
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: user
          required: false
          in: query
          description: "To whom it was done: an id or a username."
          schema:
            maxLength: 64
            type: string
        - name: moderator
          required: false
          in: query
          description: "Who did it: an id or a username."
          schema:
            maxLength: 64
            type: string
        - name: action
          required: false
          in: query
          schema:
            type: string
            enum:
              - ban
              - rated_ban
              - rename
              - refund
              - lift
              - close_case
              - close_lobby
              - close_tournament
              - void_match
              - grant
              - revoke
              - create_service_key
              - revoke_service_key
              - create_user
              - delete_user
              - sign_in_as
              - reset_password
              - allow_accounts
              - disallow_accounts
              - create_webhook
              - change_webhook
              - delete_webhook
              - test_webhook
              - resend_delivery
              - set_provider
              - delete_provider
              - set_queue
              - delete_queue
              - start_season
              - start_maintenance
              - end_maintenance
              - set_announcement
              - delete_announcement
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ModLogPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `not_moderator`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: List who did what, newest first
      tags:
        - Moderation
      x-access: account
  /v1/admin/users:
    post:
      operationId: createUser
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewUser"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreatedUser"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`username_taken`"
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
      security:
        - bearer: []
      summary: Make a registered user, also where registration is off
      tags:
        - Admin
      x-access: admin
    get:
      operationId: searchAllUsers
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: search
          required: false
          in: query
          description: An id, or any part of a username or a display name, in any letter case.
          schema:
            maxLength: 64
            type: string
        - name: kind
          required: false
          in: query
          schema:
            type: string
            enum:
              - guest
              - registered
              - bot
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AdminUserPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: List or find users, guests too, newest first
      tags:
        - Admin
      x-access: admin
  /v1/admin/users/{user}:
    get:
      operationId: inspectUser
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AdminUser"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - bearer: []
      summary: Read when a user was last here, and what they are doing
      tags:
        - Admin
      x-access: admin
    delete:
      description: As `DELETE /v1/me` does, for good.
      operationId: deleteUser
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`is_admin`, `already_busy`, `last_leader`"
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
      security:
        - bearer: []
      summary: Delete a user and their bots
      tags:
        - Admin
      x-access: admin
  /v1/admin/users/{user}/sign-ins:
    post:
      description: The user sees it among their sign-ins. For a banned user the answer is `banned`, as at a login.
      operationId: signInAsUser
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignedIn"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`is_admin`"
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
      security:
        - bearer: []
      summary: Get a sign-in for a user
      tags:
        - Admin
      x-access: admin
  /v1/admin/users/{user}/password:
    post:
      description: Revokes their sign-ins, apps, recovery codes, keys and bots' keys, and switches their webhooks off.
      operationId: resetUserPassword
      parameters:
        - name: user
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrawnPassword"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`is_admin`"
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
      security:
        - bearer: []
      summary: Give a user a new random password
      tags:
        - Admin
      x-access: admin
  /v1/me/export:
    get:
      description: Streamed, and compressed if you accept it. It holds no token or hash.
      operationId: exportMe
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataExport"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`"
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
      security:
        - bearer: []
      summary: Export your own data
      tags:
        - Accounts
      x-access: account
  /v1/admin/webhooks:
    post:
      description: As a user's webhook, for every match and tournament, private ones too, and for `case.opened`.
      operationId: createServerWebhook
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewServerWebhook"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreatedWebhook"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_webhooks`"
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
      security:
        - bearer: []
      summary: Make a webhook for every user's events
      tags:
        - Admin
      x-access: admin
    get:
      operationId: listServerWebhooks
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: The server's webhooks, newest first
      tags:
        - Admin
      x-access: admin
  /v1/admin/webhooks/{webhookId}:
    get:
      operationId: getServerWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: A webhook, with why it fails or is switched off
      tags:
        - Admin
      x-access: admin
    patch:
      description: It is switched off when the admin or service key that made or last changed it is revoked.
      operationId: updateServerWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ServerWebhookChanges"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: Change a webhook, or switch it on or off
      tags:
        - Admin
      x-access: admin
    delete:
      operationId: deleteServerWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: Delete a webhook and its deliveries
      tags:
        - Admin
      x-access: admin
  /v1/admin/webhooks/{webhookId}/test:
    post:
      description: Queues a `webhook.test`, which is sent and retried like any other. The deliveries show how it went.
      operationId: testServerWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDelivery"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`webhook_disabled`"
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
      security:
        - bearer: []
      summary: Send a test message
      tags:
        - Admin
      x-access: admin
  /v1/admin/webhooks/{webhookId}/deliveries:
    get:
      operationId: listServerWebhookDeliveries
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            type: string
            enum:
              - pending
              - delivered
              - failed
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDeliveryPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: A webhook's deliveries, newest first
      tags:
        - Admin
      x-access: admin
  /v1/admin/webhooks/{webhookId}/deliveries/{deliveryId}/resend:
    post:
      description: Its tries start again now, under the same `webhook-id`.
      operationId: resendServerWebhookDelivery
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
        - name: deliveryId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDelivery"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`, `delivery_not_found`, `tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`webhook_disabled`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Send a delivery again
      tags:
        - Admin
      x-access: admin
  /v1/me/webhooks:
    post:
      description: Your URL is sent a `WebhookMessage` for each of these events of your own matches and tournaments,
        signed as the Standard Webhooks specification says. The secret is shown only in this answer.
      operationId: createWebhook
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewWebhook"
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreatedWebhook"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`, `registration_required`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`too_many_webhooks`"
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
      security:
        - bearer: []
      summary: Make a webhook
      tags:
        - Webhooks
      x-access: account
    get:
      operationId: listWebhooks
      parameters:
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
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
      security:
        - bearer: []
      summary: Your webhooks, newest first
      tags:
        - Webhooks
      x-access: account
  /v1/me/webhooks/{webhookId}:
    get:
      operationId: getWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: A webhook, with why it fails or is switched off
      tags:
        - Webhooks
      x-access: account
    patch:
      description: The secret stays the same. Deliveries that wait go to the new URL.
      operationId: updateWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookChanges"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: Change a webhook, or switch it on or off
      tags:
        - Webhooks
      x-access: account
    delete:
      operationId: deleteWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: Delete a webhook and its deliveries
      tags:
        - Webhooks
      x-access: account
  /v1/me/webhooks/{webhookId}/test:
    post:
      description: Queues a `webhook.test`, which is sent and retried like any other. The deliveries show how it went.
      operationId: testWebhook
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDelivery"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`webhook_disabled`"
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
      security:
        - bearer: []
      summary: Send a test message
      tags:
        - Webhooks
      x-access: account
  /v1/me/webhooks/{webhookId}/deliveries:
    get:
      operationId: listWebhookDeliveries
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
        - name: status
          required: false
          in: query
          schema:
            type: string
            enum:
              - pending
              - delivered
              - failed
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDeliveryPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`"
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
      security:
        - bearer: []
      summary: A webhook's deliveries, newest first
      tags:
        - Webhooks
      x-access: account
  /v1/me/webhooks/{webhookId}/deliveries/{deliveryId}/resend:
    post:
      description: Its tries start again now, under the same `webhook-id`.
      operationId: resendWebhookDelivery
      parameters:
        - name: webhookId
          required: true
          in: path
          schema:
            type: string
        - name: deliveryId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDelivery"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `managed_account`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`webhook_not_found`, `delivery_not_found`, `tournament_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`webhook_disabled`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - bearer: []
      summary: Send a delivery again
      tags:
        - Webhooks
      x-access: account
  /v1/server:
    get:
      operationId: getServer
      parameters: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServerInfo"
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
      summary: What this server is and offers, and how to sign in
      tags:
        - Operations
      x-access: public
  /v1/admin/maintenance:
    put:
      description: Running matches go on. Starting a match or joining a queue gets 503 `maintenance`; waiting
        tickets and pairings go on waiting. Sockets get `server.updated`.
      operationId: startMaintenance
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ServerNotice"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServerStatus"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: Stop new matches from starting, and say why
      tags:
        - Admin
      x-access: admin
    delete:
      operationId: endMaintenance
      parameters: []
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: Let matches start again
      tags:
        - Admin
      x-access: admin
  /v1/admin/announcement:
    put:
      description: "`GET /v1/server` shows it to anybody, on a closed server too. Sockets get `server.updated`."
      operationId: setAnnouncement
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ServerNotice"
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServerStatus"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: Tell everybody something, and stop nothing
      tags:
        - Admin
      x-access: admin
    delete:
      operationId: deleteAnnouncement
      parameters: []
      responses:
        "204":
          description: Done
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`, `not_admin`"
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
      security:
        - bearer: []
      summary: Take the announcement down
      tags:
        - Admin
      x-access: admin
  /v1/matches/{matchId}/stats:
    get:
      operationId: getMatchStats
      parameters:
        - name: matchId
          required: true
          in: path
          schema:
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MatchStats"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`match_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`match_not_ended`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: What each seat did in an ended match
      tags:
        - Stats
      x-access: public
  /v1/users/{idOrUsername}/stats:
    get:
      description: A match counts moments after it ends, unless its deal was fixed, it was not played out, or it was
        voided. The filters are the history's. Without that player's own token, the matches of private lobbies
        count only on the UTC days that lie wholly in the period. Pruned matches still count, but a period
        that splits the day or month that they were added up in answers 410.
      operationId: getUserStats
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: queue
          required: false
          in: query
          description: A name from `GET /v1/queues`.
          schema:
            example: casual
            type: string
        - name: from
          required: false
          in: query
          description: Ended at or after this time. A date stands for its start, in UTC.
          schema:
            format: date-time
            type: string
        - name: to
          required: false
          in: query
          description: Ended before this time. A date stands for its end, in UTC.
          schema:
            format: date-time
            type: string
        - name: against
          required: false
          in: query
          description: "`bots` if every opponent was a house bot or a bot account, and otherwise `people`."
          schema:
            type: string
            enum:
              - people
              - bots
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PlayerStats"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: "`match_pruned`"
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
      security:
        - {}
        - bearer: []
      summary: A player's figures, over all matches or those that pass the filters
      tags:
        - Stats
      x-access: public
  /v1/users/{idOrUsername}/opponents:
    get:
      description: The matches of private lobbies count only with that player's own token.
      operationId: listOpponents
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: limit
          required: false
          in: query
          schema:
            minimum: 1
            maximum: 200
            default: 20
            type: integer
        - name: cursor
          required: false
          in: query
          description: The `nextCursor` of the page before.
          schema:
            maxLength: 300
            type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HeadToHeadPage"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A player's record against each opponent, the most played first
      tags:
        - Stats
      x-access: public
  /v1/users/{idOrUsername}/opponents/{opponent}:
    get:
      description: The matches of private lobbies count only with that player's own token.
      operationId: getHeadToHead
      parameters:
        - name: idOrUsername
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
        - name: opponent
          required: true
          in: path
          schema:
            type: string
          description: An id, a username, or `me` with a token.
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HeadToHead"
        "400":
          description: "`invalid_request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`insufficient_scope`, `banned`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`user_not_found`"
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
      security:
        - {}
        - bearer: []
      summary: A player's record against one opponent, given by id or username
      tags:
        - Stats
      x-access: public
info:
  title: Rottesmell
  description: >-
    The REST API of a server for the card game Egyptian Ratscrew. `/asyncapi.yaml` describes its WebSocket.


    - **Signing in.** `POST /v1/auth/guest` gives a token; send it as `Authorization: Bearer <token>`. Each
    operation's `x-access` names the scope that it needs. `GET /v1/server` says how this server lets users in;
    on a closed one, every operation that takes a token needs one.

    - **Naming a user.** Give an id, a username in any letter case, or `me` for the user of your token.

    - **Growth.** Later releases add fields, events and enum values, and never rename or remove one. Ignore
    what you do not know.

    - **Input.** A body is read as JSON whatever its content type, and an empty one is `{}`. An unknown field
    is an error.

    - **Errors** are `application/problem+json` with a stable `code`. After 429 or 503, wait `retryAfterMs`
    and send the request again.

    - **Retries are safe.** Joining, queueing, starting, readying, slapping and playing (with `number`) twice
    have the effect of once.

    - **Lists** are `{items, nextCursor}`, with `?limit=` and `?cursor=`.
  version: 0.3.0
  contact: {}
  license:
    name: MIT
    url: https://opensource.org/license/mit
tags:
  - name: Accounts
    description: Guests, registered users, sign-ins, API keys and bot accounts.
  - name: Apps
    description: OAuth for other people's apps. Routes under `/oauth` take forms, and answer with the RFCs' own errors.
  - name: Lobbies
    description: Tables that players set up themselves.
  - name: Groups
    description: Classes and clubs, and the accounts that their leaders manage.
  - name: Social
    description: Following and blocking.
  - name: Matchmaking
    description: Queues that find a table for you.
  - name: Tournaments
    description: Arenas, Swisses and knockouts that users organise.
  - name: Matches
    description: Playing and watching.
  - name: History
    description: Ended matches and their replays.
  - name: Stats
    description: Figures, ratings and leaderboards.
  - name: Webhooks
    description: Signed calls to your own server when your matches and tournaments end.
  - name: Admin
    description: For admins and service keys. Every change is in the moderators' log.
  - name: Operations
    description: What this server is, its health and its metrics.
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
          example: too_large
          description: "Stable: translate this. So far: `required`, `unknown_field`, `wrong_type`, `bad_format`,
            `unknown_value`, `too_small`, `too_large`, `too_short`, `too_long`, `conflicting`, `offensive`,
            `reserved`, `mixed_alphabets`, `taken_away`, `yourself`, `house_bot`, `not_allowed`."
        detail:
          type: string
          example: must be a whole number, 0 to 5000
        min:
          type: number
          description: "With a `too_…` code: the least value or length, if it is fixed."
          example: 0
        max:
          type: number
          description: "With a `too_…` code: the greatest."
          example: 5000
      required:
        - field
        - code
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
        reason:
          type: string
          description: "With `banned` and `rated_ban`: the moderator's reason."
        expiresAt:
          type: string
          format: date-time
          nullable: true
          description: With `banned` and `rated_ban`. Null means for good.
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
        token:
          type: string
          description: With `banned` from a login. For an hour it serves for sanctions, export and deletion, and nothing
            else.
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
    NewGuest:
      type: object
      properties:
        displayName:
          type: string
          maxLength: 64
          description: Any script, and emoji. Without one you get a name such as "Guest 4821".
          example: Kari
    User:
      type: object
      properties:
        id:
          type: string
          example: usr_5d41402abc4b2a76b9719d911017c5
        kind:
          type: string
          x-extensible-enum:
            - guest
            - registered
            - bot
          example: guest
          description: "So far: `guest`, `registered`, `bot`."
        username:
          type: string
          nullable: true
          example: kari
        displayName:
          type: string
          example: Kari
        avatar:
          type: string
          example: red_fox
          description: A name to map to your own pictures. Left out if the user has chosen none.
        houseBot:
          type: string
          x-extensible-enum:
            - gentle
            - easy
            - medium
            - hard
          example: gentle
          nullable: true
          description: "The level of a bot that the server plays. So far: `gentle`, `easy`, `medium`, `hard`."
      required:
        - id
        - kind
        - username
        - displayName
        - houseBot
    SignedIn:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        token:
          type: string
          description: "Send it as `Authorization: Bearer <token>`. It is shown only here."
          example: rst_ExampleExampleExampleExampleExampleExample0
        expiresAt:
          type: string
          format: date-time
          description: When the token ends if it is not used. Use moves this on.
      required:
        - user
        - token
        - expiresAt
    Registration:
      type: object
      properties:
        username:
          type: string
          minLength: 3
          maxLength: 32
          pattern: ^(?![uU][sS][rR]_)[A-Za-zÀ-ÖØ-öø-ıĴ-ķĹ-ľŁ-ňŊ-žƠơƯưȘ-țẠ-ỹ0-9_.-]+$
          description: Unique, whatever its letter case.
          example: kari
        password:
          type: string
          minLength: 8
          maxLength: 256
          description: Spaces and letter case count.
          example: jack of spades on top
        displayName:
          type: string
          maxLength: 64
          description: By default the name that the guest chose, or else the username.
          example: Kari
      required:
        - username
        - password
    Login:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 256
          description: In any letter case.
          example: kari
        password:
          type: string
          minLength: 1
          maxLength: 1024
          example: jack of spades on top
      required:
        - username
        - password
    AccountDeletion:
      type: object
      properties:
        password:
          type: string
          maxLength: 1024
          description: Needed if you have one. A registered user who has none must use a sign-in of the last ten minutes.
          example: jack of spades on top
    UserPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/User"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    ProfileChange:
      type: object
      properties:
        displayName:
          type: string
          minLength: 1
          maxLength: 64
          description: Any script, and emoji.
          example: Kari N.
        avatar:
          type: string
          pattern: ^[a-z0-9_-]{1,32}$
          nullable: true
          description: A name that clients map to their own pictures. Null removes it.
          example: red_fox
        invitationsFrom:
          type: string
          enum:
            - anyone
            - following
          description: With `following`, only those whom you follow may invite you.
          nullable: true
          x-null-is-unset: true
    PasswordChange:
      type: object
      properties:
        currentPassword:
          type: string
          maxLength: 1024
          description: Needed if you have one. A registered user who has none must use a sign-in of the last ten minutes.
          example: jack of spades on top
        newPassword:
          type: string
          minLength: 8
          maxLength: 256
          description: Spaces and letter case count.
          example: two queens make a double
        keepKeys:
          type: boolean
          description: Spares your keys, your bots' keys, apps, webhooks and identities. Leave it out if somebody else
            may have known the password. A first password spares them by default.
          nullable: true
          x-null-is-unset: true
      required:
        - newPassword
    SignIn:
      type: object
      properties:
        id:
          type: string
          example: sin_7c9e6679742540de944be07fc1f90a
        current:
          type: boolean
          description: Whether this request was made with it.
        userAgent:
          type: string
          nullable: true
          description: The User-Agent header that signed in.
          example: curl/8.5.0
        createdAt:
          type: string
          format: date-time
        lastUsedAt:
          type: string
          format: date-time
          description: Up to ten minutes behind.
        expiresAt:
          type: string
          format: date-time
          description: When it ends if it is not used again.
      required:
        - id
        - current
        - userAgent
        - createdAt
        - lastUsedAt
        - expiresAt
    SignInPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/SignIn"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    NewRecoveryCodes:
      type: object
      properties:
        password:
          type: string
          maxLength: 1024
          description: Needed if you have one. A registered user who has none must use a sign-in of the last ten minutes.
          example: jack of spades on top
    RecoveryCodes:
      type: object
      properties:
        codes:
          type: array
          items:
            type: string
          description: Each works once. They are shown only here.
          example:
            - 7k2m-q9xd-4hzt-b0wn-c5re-y8ga
      required:
        - codes
    RecoveryStatus:
      type: object
      properties:
        unused:
          type: integer
          example: 9
        createdAt:
          type: string
          format: date-time
          nullable: true
          description: When the unused codes were made. Null if there are none.
      required:
        - unused
        - createdAt
    Recovery:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 256
          description: In any letter case.
          example: kari
        code:
          type: string
          minLength: 1
          maxLength: 256
          description: In any case, with or without dashes.
          example: 7k2m-q9xd-4hzt-b0wn-c5re-y8ga
        newPassword:
          type: string
          minLength: 8
          maxLength: 256
          description: Spaces and letter case count.
          example: two queens make a double
      required:
        - username
        - code
        - newPassword
    NewApiKey:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: What the key is for.
          example: My stats site
        scopes:
          type: array
          items:
            type: string
            enum:
              - read
              - play
          minItems: 1
          maxItems: 8
          description: "`play` includes `read`. By default `read` for your own key, and `play` for a bot account."
          example:
            - read
      required:
        - name
    CreatedApiKey:
      type: object
      properties:
        id:
          type: string
          example: key_3f2504e04f8941d39a0c0305e82c33
        name:
          type: string
          example: My stats site
        scopes:
          type: array
          items:
            type: string
            x-extensible-enum:
              - read
              - play
            example: read
          example:
            - read
        createdAt:
          type: string
          format: date-time
        lastUsedAt:
          type: string
          format: date-time
          nullable: true
          description: Up to ten minutes behind. Null for a key that was never used.
        token:
          type: string
          description: "Send it as `Authorization: Bearer <token>`. It is shown only here."
          example: rsk_ExampleExampleExampleExampleExampleExample0
      required:
        - id
        - name
        - scopes
        - createdAt
        - lastUsedAt
        - token
    ApiKey:
      type: object
      properties:
        id:
          type: string
          example: key_3f2504e04f8941d39a0c0305e82c33
        name:
          type: string
          example: My stats site
        scopes:
          type: array
          items:
            type: string
            x-extensible-enum:
              - read
              - play
            example: read
          example:
            - read
        createdAt:
          type: string
          format: date-time
        lastUsedAt:
          type: string
          format: date-time
          nullable: true
          description: Up to ten minutes behind. Null for a key that was never used.
      required:
        - id
        - name
        - scopes
        - createdAt
        - lastUsedAt
    ApiKeyPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ApiKey"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    NewBotAccount:
      type: object
      properties:
        username:
          type: string
          minLength: 3
          maxLength: 32
          pattern: ^(?![uU][sS][rR]_)[A-Za-zÀ-ÖØ-öø-ıĴ-ķĹ-ľŁ-ňŊ-žƠơƯưȘ-țẠ-ỹ0-9_.-]+$
          description: Bots and people share one set of usernames.
          example: slapomatic
        displayName:
          type: string
          maxLength: 64
          description: By default the username.
          example: Slap-o-matic
      required:
        - username
    BotAccountPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/User"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    ExternalSignIn:
      type: object
      properties:
        provider:
          type: string
          pattern: ^[a-z0-9_-]{1,32}$
          description: One of those in `GET /v1/server`.
          example: school
        idToken:
          type: string
          minLength: 1
          maxLength: 8192
          description: A signed JWT with `iss`, `aud`, `exp` and `sub`.
          example: eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiIxIn0.ExampleExample
        username:
          type: string
          minLength: 3
          maxLength: 32
          pattern: ^(?![uU][sS][rR]_)[A-Za-zÀ-ÖØ-öø-ıĴ-ķĹ-ľŁ-ňŊ-žƠơƯưȘ-țẠ-ỹ0-9_.-]+$
          description: For a new user. By default the token's `preferred_username` if that can be had, or else a drawn
            one.
          example: ola
        displayName:
          type: string
          maxLength: 64
          description: For a new user. By default the name that the guest chose, the token's `nickname` or `name`, or
            the username.
          example: Ola
      required:
        - provider
        - idToken
    Identity:
      type: object
      properties:
        provider:
          type: string
          example: school
        issuer:
          type: string
          example: https://id.example
        subject:
          type: string
          description: The tokens' `sub`.
          example: "110169484474386276334"
        createdAt:
          type: string
          format: date-time
      required:
        - provider
        - issuer
        - subject
        - createdAt
    IdentityPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Identity"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    NewIdentity:
      type: object
      properties:
        provider:
          type: string
          pattern: ^[a-z0-9_-]{1,32}$
          description: One of those in `GET /v1/server`.
          example: school
        idToken:
          type: string
          minLength: 1
          maxLength: 8192
          description: A signed JWT with `iss`, `aud`, `exp` and `sub`.
          example: eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiIxIn0.ExampleExample
        password:
          type: string
          maxLength: 1024
          description: A registered user needs it, or a sign-in of the last ten minutes.
          example: jack of spades on top
      required:
        - provider
        - idToken
    IdentityProvider:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: What users see.
          example: School login
        issuer:
          type: string
          pattern: ^[ -~]{1,500}$
          description: Exactly as in the tokens' `iss`.
          example: https://id.example
        audiences:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 255
          minItems: 1
          maxItems: 20
          description: Your apps' client ids at the provider. A token's `aud` must be one of them.
          example:
            - slap-game
        claims:
          type: object
          additionalProperties: true
          description: Admits only tokens that have these claims, or lists that hold them.
          example:
            hd: school.example
        jwks:
          type: object
          additionalProperties: true
          description: The public keys. Without it, they come from the issuer's discovery document.
          example:
            keys:
              - kty: OKP
                crv: Ed25519
                x: 43oAOnUTpJ7pLQXku6iwzGfHDovhcVL2P8KEDph2fSw
        clientId:
          type: string
          minLength: 1
          maxLength: 255
          description: This server's client id at the provider. With it, the consent page offers the provider.
          example: rottesmell
        id:
          type: string
          example: school
        hasClientSecret:
          type: boolean
        updatedAt:
          type: string
          format: date-time
      required:
        - name
        - issuer
        - audiences
        - id
        - hasClientSecret
        - updatedAt
    IdentityProviderPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/IdentityProvider"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    IdentityProviderSettings:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: What users see.
          example: School login
        issuer:
          type: string
          pattern: ^[ -~]{1,500}$
          description: Exactly as in the tokens' `iss`.
          example: https://id.example
        audiences:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 255
          minItems: 1
          maxItems: 20
          description: Your apps' client ids at the provider. A token's `aud` must be one of them.
          example:
            - slap-game
        claims:
          type: object
          additionalProperties: true
          description: Admits only tokens that have these claims, or lists that hold them.
          example:
            hd: school.example
        jwks:
          type: object
          additionalProperties: true
          description: The public keys. Without it, they come from the issuer's discovery document.
          example:
            keys:
              - kty: OKP
                crv: Ed25519
                x: 43oAOnUTpJ7pLQXku6iwzGfHDovhcVL2P8KEDph2fSw
        clientId:
          type: string
          minLength: 1
          maxLength: 255
          description: This server's client id at the provider. With it, the consent page offers the provider.
          example: rottesmell
        clientSecret:
          type: string
          minLength: 1
          maxLength: 2000
          description: It is never shown again.
        sameSubjects:
          type: boolean
          description: Needed to change the issuer once it has users. It says that the new one has the same `sub` for
            each.
          nullable: true
          x-null-is-unset: true
      required:
        - name
        - issuer
        - audiences
    OAuthMetadata:
      type: object
      properties:
        issuer:
          type: string
          example: https://cards.example
        authorization_endpoint:
          type: string
          example: https://cards.example/oauth/authorize
        token_endpoint:
          type: string
          example: https://cards.example/oauth/token
        device_authorization_endpoint:
          type: string
          example: https://cards.example/oauth/device_authorization
        revocation_endpoint:
          type: string
          example: https://cards.example/oauth/revoke
        service_documentation:
          type: string
          example: https://cards.example/docs
        scopes_supported:
          type: array
          items:
            type: string
          example:
            - identity
            - read
            - play
        response_types_supported:
          type: array
          items:
            type: string
          example:
            - code
        response_modes_supported:
          type: array
          items:
            type: string
          example:
            - query
        grant_types_supported:
          type: array
          items:
            type: string
          example:
            - authorization_code
            - urn:ietf:params:oauth:grant-type:device_code
            - refresh_token
        code_challenge_methods_supported:
          type: array
          items:
            type: string
          example:
            - S256
        token_endpoint_auth_methods_supported:
          type: array
          items:
            type: string
          example:
            - none
        revocation_endpoint_auth_methods_supported:
          type: array
          items:
            type: string
          example:
            - none
        authorization_response_iss_parameter_supported:
          type: boolean
      required:
        - issuer
        - authorization_endpoint
        - token_endpoint
        - device_authorization_endpoint
        - revocation_endpoint
        - service_documentation
        - scopes_supported
        - response_types_supported
        - response_modes_supported
        - grant_types_supported
        - code_challenge_methods_supported
        - token_endpoint_auth_methods_supported
        - revocation_endpoint_auth_methods_supported
        - authorization_response_iss_parameter_supported
    DeviceCodeRequest:
      type: object
      properties:
        client_id:
          type: string
          pattern: ^[ -~]{1,200}$
          description: Any name for your app. Users see it. There is no registration and no secret.
          example: Slap Stats
        scope:
          type: string
          maxLength: 200
          description: "`identity` (the default), `read` or `play`. Each includes those before it. `openid` adds an ID
            token."
          example: read
      required:
        - client_id
    DeviceCode:
      type: object
      properties:
        device_code:
          type: string
          description: Poll `/oauth/token` with it.
          example: ExampleExampleExampleExampleExampleExample0
        user_code:
          type: string
          description: Show it to the user.
          example: WDJB-MJHT
        verification_uri:
          type: string
          example: https://cards.example/oauth/device
        verification_uri_complete:
          type: string
          example: https://cards.example/oauth/device?user_code=WDJB-MJHT
        expires_in:
          type: integer
          description: Seconds.
          example: 600
        interval:
          type: integer
          description: Seconds between polls.
          example: 5
      required:
        - device_code
        - user_code
        - verification_uri
        - verification_uri_complete
        - expires_in
        - interval
    OAuthError:
      type: object
      properties:
        error:
          type: string
          example: invalid_grant
        error_description:
          type: string
          example: The code is unknown, expired or used.
      required:
        - error
        - error_description
    OAuthTokenRequest:
      type: object
      properties:
        grant_type:
          type: string
          maxLength: 200
          description: "`authorization_code`, with `code`, `code_verifier` and `redirect_uri`;
            `urn:ietf:params:oauth:grant-type:device_code`, with `device_code`; or `refresh_token`, with
            `refresh_token`."
          example: authorization_code
        client_id:
          type: string
          pattern: ^[ -~]{1,200}$
          description: Any name for your app. Users see it. There is no registration and no secret.
          example: Slap Stats
        code:
          type: string
          maxLength: 200
          example: ExampleExampleExampleExampleExampleExample0
        code_verifier:
          type: string
          maxLength: 200
          description: 43 to 128 characters.
          example: ExampleExampleExampleExampleExampleExample0
        redirect_uri:
          type: string
          minLength: 1
          maxLength: 1000
          description: https, http on loopback, or an app's own scheme with a dot in it.
          example: https://stats.example/callback
        device_code:
          type: string
          maxLength: 200
        refresh_token:
          type: string
          maxLength: 200
      required:
        - grant_type
    OAuthToken:
      type: object
      properties:
        access_token:
          type: string
          description: "Send it as `Authorization: Bearer <token>`."
          example: rsa_ExampleExampleExampleExampleExampleExample0
        token_type:
          type: string
          example: Bearer
        expires_in:
          type: integer
          description: Seconds until it ends if it is not used. Use moves this on.
          example: 2592000
        refresh_token:
          type: string
          description: The same token, for libraries that refresh after `expires_in`.
          example: rsa_ExampleExampleExampleExampleExampleExample0
        scope:
          type: string
          example: read
        id_token:
          type: string
          description: With the scope `openid`.
      required:
        - access_token
        - token_type
        - expires_in
        - refresh_token
        - scope
    OAuthRevocation:
      type: object
      properties:
        token:
          type: string
          example: rsa_ExampleExampleExampleExampleExampleExample0
        client_id:
          type: string
          pattern: ^[ -~]{1,200}$
          description: Any name for your app. Users see it. There is no registration and no secret.
          example: Slap Stats
      required:
        - token
    OpenIdMetadata:
      type: object
      properties:
        issuer:
          type: string
          example: https://cards.example
        authorization_endpoint:
          type: string
          example: https://cards.example/oauth/authorize
        token_endpoint:
          type: string
          example: https://cards.example/oauth/token
        device_authorization_endpoint:
          type: string
          example: https://cards.example/oauth/device_authorization
        revocation_endpoint:
          type: string
          example: https://cards.example/oauth/revoke
        service_documentation:
          type: string
          example: https://cards.example/docs
        scopes_supported:
          type: array
          items:
            type: string
          example:
            - identity
            - read
            - play
        response_types_supported:
          type: array
          items:
            type: string
          example:
            - code
        response_modes_supported:
          type: array
          items:
            type: string
          example:
            - query
        grant_types_supported:
          type: array
          items:
            type: string
          example:
            - authorization_code
            - urn:ietf:params:oauth:grant-type:device_code
            - refresh_token
        code_challenge_methods_supported:
          type: array
          items:
            type: string
          example:
            - S256
        token_endpoint_auth_methods_supported:
          type: array
          items:
            type: string
          example:
            - none
        revocation_endpoint_auth_methods_supported:
          type: array
          items:
            type: string
          example:
            - none
        authorization_response_iss_parameter_supported:
          type: boolean
        jwks_uri:
          type: string
          example: https://cards.example/oauth/jwks
        userinfo_endpoint:
          type: string
          example: https://cards.example/oauth/userinfo
        subject_types_supported:
          type: array
          items:
            type: string
          example:
            - public
        id_token_signing_alg_values_supported:
          type: array
          items:
            type: string
          example:
            - RS256
        claims_supported:
          type: array
          items:
            type: string
          example:
            - sub
            - name
            - preferred_username
      required:
        - issuer
        - authorization_endpoint
        - token_endpoint
        - device_authorization_endpoint
        - revocation_endpoint
        - service_documentation
        - scopes_supported
        - response_types_supported
        - response_modes_supported
        - grant_types_supported
        - code_challenge_methods_supported
        - token_endpoint_auth_methods_supported
        - revocation_endpoint_auth_methods_supported
        - authorization_response_iss_parameter_supported
        - jwks_uri
        - userinfo_endpoint
        - subject_types_supported
        - id_token_signing_alg_values_supported
        - claims_supported
    PublicKey:
      type: object
      properties:
        kty:
          type: string
          example: RSA
        kid:
          type: string
          example: ExampleExampleExampleExampleExampleExample0
        alg:
          type: string
          example: RS256
        use:
          type: string
          example: sig
        n:
          type: string
          example: ExampleExample
        e:
          type: string
          example: AQAB
      required:
        - kty
        - kid
        - alg
        - use
        - n
        - e
    KeySet:
      type: object
      properties:
        keys:
          type: array
          items:
            $ref: "#/components/schemas/PublicKey"
      required:
        - keys
    UserInfo:
      type: object
      properties:
        sub:
          type: string
          description: The user's id.
          example: usr_5d41402abc4b2a76b9719d911017c5
        name:
          type: string
          description: The display name.
          example: Kari
        preferred_username:
          type: string
          example: kari
      required:
        - sub
        - name
        - preferred_username
    Consent:
      type: object
      properties:
        decision:
          type: string
          enum:
            - allow
            - deny
        via:
          type: string
          enum:
            - password
            - register
            - recover
            - provider
          description: How the user signs in. By default with a password.
          nullable: true
          x-null-is-unset: true
        username:
          type: string
          maxLength: 256
          example: kari
        password:
          type: string
          maxLength: 1024
          description: To register or recover, the new one.
          example: jack of spades on top
        recovery_code:
          type: string
          maxLength: 256
        provider:
          type: string
          maxLength: 32
          description: Without `id_token`, the browser is sent to it.
        id_token:
          type: string
          maxLength: 8192
      required:
        - decision
    App:
      type: object
      properties:
        id:
          type: string
          example: app_9b74c9897bac770ffc029102a200c5
        clientId:
          type: string
          description: What the app calls itself. Nobody has checked it.
          example: Slap Stats
        destination:
          type: string
          nullable: true
          description: The host or scheme that you were sent to. Null for an app that showed you a code.
          example: stats.example
        scopes:
          type: array
          items:
            type: string
            x-extensible-enum:
              - identity
              - read
              - play
            example: identity
          description: All that any of its tokens may do.
          example:
            - identity
            - read
        tokenCount:
          type: integer
          description: One for each time that you allowed it.
          example: 1
        createdAt:
          type: string
          format: date-time
          description: When its oldest token was given.
        lastUsedAt:
          type: string
          format: date-time
          description: Up to ten minutes behind.
      required:
        - id
        - clientId
        - destination
        - scopes
        - tokenCount
        - createdAt
        - lastUsedAt
    AppPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/App"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    DataEntry:
      type: object
      properties:
        key:
          type: string
          example: settings
        value:
          oneOf:
            - type: object
              additionalProperties: true
            - type: array
              items: {}
            - type: string
            - type: number
            - type: boolean
          example:
            sound: false
            tutorialStep: 3
        version:
          type: integer
          example: 1
          description: A new key starts at 1, and each change adds 1.
        updatedAt:
          type: string
          format: date-time
      required:
        - key
        - value
        - version
        - updatedAt
    DataEntryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/DataEntry"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    DataChange:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The version that you last read, or 0 for a key that you expect not to exist. Without it, any will
            do.
          nullable: true
          x-null-is-unset: true
        value:
          oneOf:
            - type: object
              additionalProperties: true
            - type: array
              items: {}
            - type: string
            - type: number
            - type: boolean
          example:
            sound: false
            tutorialStep: 3
      required:
        - value
    DataUsage:
      type: object
      properties:
        appId:
          type: string
          example: own
          description: The app's id in `GET /v1/me/apps`, or `own` for what your sign-ins and API keys wrote.
        clientId:
          type: string
          nullable: true
          example: null
        keys:
          type: integer
          example: 2
        bytes:
          type: integer
          example: 412
      required:
        - appId
        - clientId
        - keys
        - bytes
    DataUsagePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/DataUsage"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    Challenge:
      type: object
      properties:
        challenger:
          type: integer
          example: 1
        chancesLeft:
          type: integer
          example: 2
      required:
        - challenger
        - chancesLeft
    Next:
      type: object
      properties:
        seat:
          type: integer
          example: 0
        number:
          type: integer
          example: 8
          description: The number that the card will have.
        deadlineAt:
          type: string
          format: date-time
          description: The card is laid for the seat no sooner than this.
      description: Who lays now.
      required:
        - seat
        - number
        - deadlineAt
    SeatReady:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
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
    SeatReadyEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - seat.ready
        data:
          $ref: "#/components/schemas/SeatReady"
      required:
        - event
        - data
    MatchStarted:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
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
    MatchStartedEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - match.started
        data:
          $ref: "#/components/schemas/MatchStarted"
      required:
        - event
        - data
    CardPlayed:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
        number:
          type: integer
          example: 7
        seat:
          type: integer
        card:
          type: string
          pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          example: QS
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
    CardPlayedEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - card.played
        data:
          $ref: "#/components/schemas/CardPlayed"
      required:
        - event
        - data
    SlapWrong:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
        number:
          type: integer
          example: 7
        seat:
          type: integer
        burned:
          type: integer
          example: 1
          description: How many cards it cost.
        burnedCards:
          type: array
          items:
            type: string
            pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: In replays only.
          example:
            - 4C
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
    SlapWrongEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - slap.wrong
        data:
          $ref: "#/components/schemas/SlapWrong"
      required:
        - event
        - data
    Reaction:
      type: object
      properties:
        seat:
          type: integer
        reactionMs:
          type: number
          example: 342.5
      required:
        - seat
        - reactionMs
    PileWon:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
        seat:
          type: integer
        reason:
          type: string
          x-extensible-enum:
            - slap
            - challenge
            - unanswered
          example: slap
          description: "So far: `slap`, `challenge`, `unanswered`."
        cards:
          type: integer
          example: 7
          description: How many cards the pile held.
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
            example: double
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
    PileWonEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - pile.won
        data:
          $ref: "#/components/schemas/PileWon"
      required:
        - event
        - data
    SeatLeft:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
        seat:
          type: integer
        reason:
          type: string
          x-extensible-enum:
            - wrong_slap
            - resigned
            - forfeited
          example: wrong_slap
          description: "So far: `wrong_slap`, `resigned`, `forfeited`."
        burned:
          type: integer
          description: How many cards it held.
        burnedCards:
          type: array
          items:
            type: string
            pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: In replays only.
          example:
            - 4C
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
    SeatLeftEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - seat.left
        data:
          $ref: "#/components/schemas/SeatLeft"
      required:
        - event
        - data
    MatchPaused:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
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
    MatchPausedEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - match.paused
        data:
          $ref: "#/components/schemas/MatchPaused"
      required:
        - event
        - data
    MatchResumed:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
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
    MatchResumedEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - match.resumed
        data:
          $ref: "#/components/schemas/MatchResumed"
      required:
        - event
        - data
    Standing:
      type: object
      properties:
        seat:
          type: integer
          example: 0
        place:
          type: integer
          example: 1
          description: 1 is the winner. Equal hands share a place.
        cardCount:
          type: integer
          example: 52
      required:
        - seat
        - place
        - cardCount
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
          example: all_cards
          description: "So far: `all_cards`, `last_seat`, `time_limit`, `card_limit`, `not_ready`, `server_error`,
            `log_limit`."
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
          example: hmac-sha256-fisher-yates-v1
        commitment:
          type: string
          description: The SHA-256 of the seed's bytes, in hex.
        entropy:
          type: array
          items:
            type: string
            nullable: true
          description: By seat; null where a seat added none.
          example:
            - lucky
            - null
        dealer:
          type: integer
          nullable: true
          example: 1
        seed:
          type: string
          nullable: true
          description: 32 bytes in hex. Null until the match ends.
      description: What it takes to check the deal.
      required:
        - algorithm
        - commitment
        - entropy
        - dealer
        - seed
    MatchEnded:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
          description: 1, 2, 3 … with no gaps.
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
          description: By seat.
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
          description: "In a match with `timeBankMs`: each seat's bank."
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `idleLimitMs`: each seat's `forfeitsAt`."
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
          description: "In a match with `lockoutMs`: each seat's `lockedUntil`."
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
    MatchEndedEvent:
      type: object
      properties:
        event:
          type: string
          enum:
            - match.ended
        data:
          $ref: "#/components/schemas/MatchEnded"
      required:
        - event
        - data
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
            example: double
          example:
            - double
            - sandwich
        penaltyCards:
          type: integer
          minimum: 0
          maximum: 2
          description: How many cards a wrong slap burns. With 0, it also puts nobody out.
          example: 1
        timeLimitMs:
          type: integer
          minimum: 1000
          maximum: 7200000
          description: After this long, the seat with the most cards wins.
          example: 7200000
        paceMs:
          type: integer
          minimum: 0
          maximum: 5000
          description: The least time that a card lies uncovered. An earlier play waits.
          example: 600
        collectMs:
          type: integer
          minimum: 0
          maximum: 5000
          description: How long a due pile lies before it is collected.
          example: 1200
        turnMs:
          type: integer
          minimum: 50
          maximum: 600000
          description: How long a seat has before its card is laid for it.
          example: 10000
        maxAutoPlays:
          type: integer
          minimum: 1
          maximum: 100000
          description: How many cards in a row are laid for a seat before it forfeits.
          example: 6
        wrapRuns:
          type: boolean
          description: Whether runs of three and four may go round the corner, as in K A 2.
          example: false
        decks:
          type: integer
          minimum: 1
          maximum: 2
          description: How many decks are shuffled together.
          example: 1
        lockoutMs:
          type: integer
          minimum: 0
          maximum: 10000
          description: How long after a wrong slap that seat's slaps are refused.
          example: 0
        cardLimit:
          type: integer
          minimum: 1
          maximum: 20000
          description: The first pile won after this many cards ends the match, and the seat with the most cards wins.
          example: 20000
        timeBankMs:
          type: integer
          minimum: 0
          maximum: 600000
          description: Each seat's time for turns that take over 1500 ms. Quicker turns refill it. With an empty bank,
            its card is laid for it then. 0 for no banks.
          example: 0
        idleLimitMs:
          type: integer
          minimum: 0
          maximum: 600000
          description: A seat that lets a turn run out forfeits this long after that turn began, unless it plays or
            slaps first. 0 for no such limit.
          example: 0
        scaledPenalty:
          type: boolean
          description: Whether a wrong slap burns more than `penaltyCards` on a large pile, and its seat never wins
            those cards back.
          example: false
        reshuffle:
          type: boolean
          description: Whether all hands are shuffled together after each pile. Each keeps its size.
          example: false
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
          example: 0
        user:
          $ref: "#/components/schemas/User"
        cardCount:
          type: integer
          example: 26
        status:
          type: string
          x-extensible-enum:
            - waiting
            - ready
            - playing
            - left
          example: waiting
          description: "So far: `waiting`, `ready`, `playing`, `left`."
        connected:
          type: boolean
          description: Whether the player has a socket subscribed to the match. True for a house bot.
        handicapMs:
          type: integer
          example: 0
          description: Added to the seat's reactions when slaps are ranked.
        timeBankMs:
          type: integer
          nullable: true
          example: 30000
          description: Its time bank after its last card. Null in a match without banks.
        forfeitsAt:
          type: string
          format: date-time
          nullable: true
          description: When the seat forfeits under `idleLimitMs`, unless it plays or slaps first.
        lockedUntil:
          type: string
          format: date-time
          nullable: true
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
    PileCard:
      type: object
      properties:
        number:
          type: integer
          example: 7
          description: Cards are numbered 1, 2, 3 … through the match.
        seat:
          type: integer
          example: 1
        card:
          type: string
          pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          example: QS
      required:
        - number
        - seat
        - card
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
          example: 0
          description: Burned cards, face down under the pile.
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
    RatingChange:
      type: object
      properties:
        seat:
          type: integer
          example: 0
        before:
          type: number
        after:
          type: number
      required:
        - seat
        - before
        - after
    Match:
      type: object
      properties:
        id:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        status:
          type: string
          x-extensible-enum:
            - starting
            - playing
            - ended
          example: starting
          description: "So far: `starting`, `playing`, `ended`."
        seq:
          type: integer
          example: 10
          description: The last event that this snapshot includes.
        rules:
          $ref: "#/components/schemas/Rules"
        queue:
          type: string
          nullable: true
          example: duel
        tournamentId:
          type: string
          nullable: true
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
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
          description: The seat that is about to collect the pile.
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        pause:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Pause"
        createdAt:
          type: string
          format: date-time
        readyBy:
          type: string
          format: date-time
          nullable: true
          description: "Until the deal: when every seat must be ready."
        startedAt:
          type: string
          format: date-time
          nullable: true
        endsAt:
          type: string
          format: date-time
          nullable: true
          description: The time limit. An outage or a pause moves it later.
        endedAt:
          type: string
          format: date-time
          nullable: true
        shuffle:
          $ref: "#/components/schemas/Shuffle"
        result:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Result"
        ratingChanges:
          nullable: true
          description: Set moments after a rated match ends.
          type: array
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
    EventPage:
      type: object
      properties:
        items:
          type: array
          description: "A later release may add other events: skip those that you do not know."
          items:
            $ref: "#/components/schemas/MatchEvent"
        hasMore:
          type: boolean
          description: More events are ready now.
        ended:
          type: boolean
          description: The match has ended. With `hasMore` false, stop polling.
      required:
        - items
        - hasMore
        - ended
    ReadyRequest:
      type: object
      properties:
        entropy:
          type: string
          maxLength: 64
          example: lucky
          description: Mixed into the shuffle.
    Done:
      type: object
      properties: {}
    PlayRequest:
      type: object
      properties:
        number:
          type: integer
          minimum: 1
          example: 1
          description: "`next.number`. With it, a retry lays no second card."
          nullable: true
          x-null-is-unset: true
    PlayAnswer:
      type: object
      properties:
        number:
          type: integer
          example: 1
          description: The card that was laid.
      required:
        - number
    SlapRequest:
      type: object
      properties:
        number:
          type: integer
          minimum: 1
          example: 2
          description: The card that you slap.
        reactionMs:
          type: number
          minimum: 0
          example: 342.5
          description: From the arrival of the card to the slap. REST ignores it.
          nullable: true
          x-null-is-unset: true
      required:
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
          example: won
          description: "Only `wrong` costs cards. So far: `won`, `lost`, `late`, `wrong`."
        reactionMs:
          type: number
          example: 342.5
          description: Your reaction as the server counted it.
        roundTripMs:
          type: number
          example: 24.1
          description: Your round trip as the server counted it; 0 over REST, or if the card did not reach this socket
            live.
      required:
        - outcome
        - reactionMs
        - roundTripMs
    Preset:
      type: object
      properties:
        name:
          type: string
          x-extensible-enum:
            - classic
            - everything
            - quick
            - beggar_my_neighbour
            - family
          example: classic
          description: "So far: `classic`, `everything`, `quick`, `beggar_my_neighbour`, `family`."
        rules:
          $ref: "#/components/schemas/Rules"
      description: A named set of rules.
      required:
        - name
        - rules
    PresetPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Preset"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    SlapRuleInfo:
      type: object
      properties:
        rule:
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
          example: double
          description: "Its value in `slapRules`. So far: `double`, `sandwich`, `marriage`, `tens`, `top_bottom`,
            `four_in_a_row`, `joker`, `big_mac`, `divorce`, `three_in_a_row`, `flush`, `tens_sandwich`."
        name:
          type: string
          example: Double
        description:
          type: string
          example: Two cards of one rank.
        example:
          type: array
          items:
            type: string
            pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: A pile that ends in the combination, bottom first.
          example:
            - 7H
            - 7S
      description: What a rules screen shows of a slap rule.
      required:
        - rule
        - name
        - description
        - example
    SlapRulePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/SlapRuleInfo"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    Followed:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        createdAt:
          type: string
          format: date-time
          description: When the following or the block began.
        mutual:
          type: boolean
          description: Whether they follow you too.
        status:
          type: string
          x-extensible-enum:
            - offline
            - online
            - playing
          example: offline
          nullable: true
          description: "Null unless `mutual`. `playing` is in a match; `online` has a socket open. So far: `offline`,
            `online`, `playing`."
        matchId:
          type: string
          nullable: true
          example: null
          description: The match that they are playing, if it is listed or you are in it too.
      required:
        - user
        - createdAt
        - mutual
        - status
        - matchId
    FollowedPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Followed"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    Contact:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        createdAt:
          type: string
          format: date-time
          description: When the following or the block began.
      required:
        - user
        - createdAt
    ContactPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Contact"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    NewSeason:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
          example: Spring
      required:
        - name
    Season:
      type: object
      properties:
        id:
          type: string
          example: ssn_5d41402abc4b2a76b9719d911017c5
        name:
          type: string
          example: Spring
        startedAt:
          type: string
          format: date-time
        endedAt:
          type: string
          format: date-time
          nullable: true
          description: When the next one started.
      required:
        - id
        - name
        - startedAt
        - endedAt
    Rating:
      type: object
      properties:
        queue:
          type: string
          example: duel
        seasonId:
          type: string
          nullable: true
          example: null
          description: Null for the lifelong rating.
        rank:
          type: integer
          nullable: true
          example: 14
          description: "One more than the number of players listed higher: the settled come before the provisional. Null
            for a user who is not on the board."
        user:
          $ref: "#/components/schemas/User"
        rating:
          type: integer
          example: 1579
          description: A newcomer has 1500.
        deviation:
          type: integer
          example: 242
          description: "How uncertain the rating is: one standard deviation."
        provisional:
          type: boolean
          description: The rating is still too uncertain to mean much.
        matchesPlayed:
          type: integer
          example: 1
      description: A player's rating in one queue.
      required:
        - queue
        - seasonId
        - rank
        - user
        - rating
        - deviation
        - provisional
        - matchesPlayed
    RatingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Rating"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    RatingStep:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        endedAt:
          type: string
          format: date-time
        result:
          type: string
          x-extensible-enum:
            - won
            - drawn
            - lost
          example: won
          description: "So far: `won`, `drawn`, `lost`."
        before:
          type: integer
          example: 1500
        after:
          type: integer
          example: 1579
        undone:
          type: boolean
          description: "The change has since been taken back: the match was voided, or the loss refunded."
      description: What one match did to a rating.
      required:
        - matchId
        - endedAt
        - result
        - before
        - after
        - undone
    RatingStepPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/RatingStep"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    Leaderboard:
      type: object
      properties:
        items:
          description: Settled ratings, best first, and then provisional ones.
          type: array
          items:
            $ref: "#/components/schemas/Rating"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
        me:
          nullable: true
          description: The caller's own entry. Null without a token or a rating.
          type: object
          allOf:
            - $ref: "#/components/schemas/Rating"
      required:
        - items
        - nextCursor
        - me
    SeasonPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Season"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    ListedSeat:
      type: object
      properties:
        seat:
          type: integer
          example: 0
        user:
          $ref: "#/components/schemas/User"
        cardCount:
          type: integer
          example: 26
        status:
          type: string
          x-extensible-enum:
            - waiting
            - ready
            - playing
            - left
          example: waiting
          description: "So far: `waiting`, `ready`, `playing`, `left`."
        connected:
          type: boolean
          description: Whether the player has a socket subscribed to the match. True for a house bot.
        handicapMs:
          type: integer
          example: 0
          description: Added to the seat's reactions when slaps are ranked.
        timeBankMs:
          type: integer
          nullable: true
          example: 30000
          description: Its time bank after its last card. Null in a match without banks.
        forfeitsAt:
          type: string
          format: date-time
          nullable: true
          description: When the seat forfeits under `idleLimitMs`, unless it plays or slaps first.
        lockedUntil:
          type: string
          format: date-time
          nullable: true
          description: "After a wrong slap under `lockoutMs`: when it may slap again."
        rating:
          type: integer
          nullable: true
          example: 1500
          description: "In live matches: the player's rating in a rated match's queue, or else in the queue that they
            play most. Null if they have none."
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
    ListedMatch:
      type: object
      properties:
        id:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        status:
          type: string
          x-extensible-enum:
            - starting
            - playing
            - ended
          example: starting
          description: "So far: `starting`, `playing`, `ended`."
        seq:
          type: integer
          example: 10
          description: The last event that this snapshot includes.
        rules:
          $ref: "#/components/schemas/Rules"
        queue:
          type: string
          nullable: true
          example: duel
        tournamentId:
          type: string
          nullable: true
        rated:
          type: boolean
        fixedDeal:
          type: boolean
          description: The lobby chose the cards. Such a match counts in no rating or stats.
        pile:
          $ref: "#/components/schemas/Pile"
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
          description: The seat that is about to collect the pile.
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        pause:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Pause"
        createdAt:
          type: string
          format: date-time
        readyBy:
          type: string
          format: date-time
          nullable: true
          description: "Until the deal: when every seat must be ready."
        startedAt:
          type: string
          format: date-time
          nullable: true
        endsAt:
          type: string
          format: date-time
          nullable: true
          description: The time limit. An outage or a pause moves it later.
        endedAt:
          type: string
          format: date-time
          nullable: true
        shuffle:
          $ref: "#/components/schemas/Shuffle"
        result:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Result"
        ratingChanges:
          nullable: true
          description: Set moments after a rated match ends.
          type: array
          items:
            $ref: "#/components/schemas/RatingChange"
        voided:
          type: boolean
          description: "True if a moderator has voided it: it counts in no rating or stats."
        seats:
          type: array
          items:
            $ref: "#/components/schemas/ListedSeat"
        spectators:
          type: integer
          example: 3
          description: "In live matches: the sockets that follow it without a seat."
      required:
        - id
        - status
        - seq
        - rules
        - queue
        - tournamentId
        - rated
        - fixedDeal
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
        - seats
    MatchList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ListedMatch"
        nextCursor:
          type: string
          nullable: true
          description: "Pass it as `cursor` for the next page. Never null in the oldest-first feed: keep it, and ask
            again later."
        hasMore:
          type: boolean
          description: Whether there is a next page now.
      required:
        - items
        - nextCursor
        - hasMore
    LinkTiming:
      type: object
      properties:
        elapsedMs:
          type: number
          example: 384.2
          description: From sending the card on this socket to reading the slap.
        claimedMs:
          type: number
          nullable: true
          example: 342.5
          description: The client's own `reactionMs`.
        roundTripMs:
          type: number
          example: 40.3
          description: The connection's median round trip.
        allowanceMs:
          type: number
          example: 46.8
          description: Its 90th percentile round trip, plus any `stallMs`.
      description: What the node that held the seat's socket measured.
      required:
        - elapsedMs
        - claimedMs
        - roundTripMs
        - allowanceMs
    SlapTiming:
      type: object
      properties:
        ownerMs:
          type: number
          example: 384.6
          description: From sending the card to receiving the slap, on the node that ran the match.
        link:
          nullable: true
          description: Null for a REST slap, or a socket that did not get the card live.
          type: object
          allOf:
            - $ref: "#/components/schemas/LinkTiming"
        capMs:
          type: number
          example: 250
          description: The most round trip that the server forgave, plus any `stallMs`.
        hopMs:
          type: number
          example: 0
          description: The time forgiven between two nodes; 0 on one node.
        uncoveredMs:
          type: number
          nullable: true
          example: 600.4
          description: How long the card lay uncovered. Null if it was still on top, or its pile was gone.
        stallMs:
          type: number
          example: 120.4
          description: "Only if a node stalled: the longest that the card and the slap may have waited in it. The other
            figures allow for it already."
      description: Everything that a slap's reaction is counted from.
      required:
        - ownerMs
        - link
        - capMs
        - hopMs
        - uncoveredMs
    ReplaySlap:
      type: object
      properties:
        afterSeq:
          type: integer
          example: 10
          description: The `seq` of the last event before the slap was judged.
        at:
          type: string
          format: date-time
        seat:
          type: integer
          example: 0
        number:
          type: integer
          example: 7
          description: The card slapped.
        timing:
          $ref: "#/components/schemas/SlapTiming"
        reactionMs:
          type: number
          example: 342.5
          description: As the server counted it.
        outcome:
          type: string
          x-extensible-enum:
            - won
            - lost
            - late
            - wrong
          example: won
          description: "So far: `won`, `lost`, `late`, `wrong`."
      required:
        - afterSeq
        - at
        - seat
        - number
        - timing
        - reactionMs
        - outcome
    ReplayResume:
      type: object
      properties:
        afterSeq:
          type: integer
          example: 10
          description: The `seq` of the last event before it.
        afterSlaps:
          type: integer
          example: 3
          description: How many slaps were judged before it.
        at:
          type: string
          format: date-time
      description: The clocks were restarted, after an outage or a move to another node.
      required:
        - afterSeq
        - afterSlaps
        - at
    Replay:
      type: object
      properties:
        formatVersion:
          type: integer
          example: 3
        match:
          $ref: "#/components/schemas/Match"
        deal:
          type: array
          items:
            type: array
            items:
              type: string
              pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: One hand a seat, top card first. Empty if the match ended before the deal.
          example:
            - - 7H
              - QS
            - - 7D
              - 2C
        events:
          type: array
          description: "A later release may add other events: skip those that you do not know."
          items:
            $ref: "#/components/schemas/MatchEvent"
        slaps:
          description: Every slap, in the order that they were judged.
          type: array
          items:
            $ref: "#/components/schemas/ReplaySlap"
        resumes:
          type: array
          items:
            $ref: "#/components/schemas/ReplayResume"
        checksum:
          type: string
          description: A SHA-256, in hex, over the rules, deal, events, slaps and resumes. It shows damage; it is not a
            signature.
      description: A whole match. `rottesmell verify` checks one.
      required:
        - formatVersion
        - match
        - deal
        - events
        - slaps
        - resumes
        - checksum
    ExportLine:
      type: object
      properties:
        cursor:
          type: string
          description: Pass it as `cursor` to go on after this line.
        match:
          $ref: "#/components/schemas/Match"
        replay:
          description: With `replays=true`, unless it has been deleted.
          allOf:
            - $ref: "#/components/schemas/Replay"
      description: One line of the export of ended matches.
      required:
        - cursor
        - match
    RuleMisses:
      type: object
      properties:
        rule:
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
          example: double
          description: "So far: `double`, `sandwich`, `marriage`, `tens`, `top_bottom`, `four_in_a_row`, `joker`,
            `big_mac`, `divorce`, `three_in_a_row`, `flush`, `tens_sandwich`."
        combinations:
          type: integer
          example: 14
        missed:
          type: integer
          example: 3
      required:
        - rule
        - combinations
        - missed
    WrongSlaps:
      type: object
      properties:
        count:
          type: integer
          example: 3
        cardsBurned:
          type: integer
          example: 3
        faceCardsBurned:
          type: integer
          example: 1
          description: The J, Q, K and A among those.
        cardsWonBack:
          type: integer
          example: 1
          description: Burned cards whose pile the seat then won.
        missedWhileLockedOut:
          type: integer
          example: 0
          description: Missed combinations that were laid while the seat was locked out.
        putOut:
          type: boolean
          description: Whether a wrong slap with no cards put the seat out of the match.
      description: What a seat's wrong slaps cost it.
      required:
        - count
        - cardsBurned
        - faceCardsBurned
        - cardsWonBack
        - missedWhileLockedOut
        - putOut
    SeatAnalysis:
      type: object
      properties:
        seat:
          type: integer
          example: 0
        combinations:
          type: integer
          example: 25
          description: The cards that completed a slap rule while the seat was in the match.
        missed:
          type: integer
          example: 7
          description: Those that the seat did not slap. A lost or late slap is no miss.
        missedByRule:
          description: For each slap rule of the match. A card counts under each rule that it completed.
          type: array
          items:
            $ref: "#/components/schemas/RuleMisses"
        takenByOthers:
          type: integer
          example: 5
          description: The misses that another seat won by slapping, perhaps too soon to react.
        missedSeqs:
          type: array
          items:
            type: integer
          example:
            - 31
            - 118
          description: The `seq` at which each missed card was laid. `/table?seq=` shows the pile.
        wrongSlaps:
          $ref: "#/components/schemas/WrongSlaps"
      required:
        - seat
        - combinations
        - missed
        - missedByRule
        - takenByOthers
        - missedSeqs
        - wrongSlaps
    TurningPoint:
      type: object
      properties:
        seq:
          type: integer
          example: 140
          description: Of its `pile.won`.
        seat:
          type: integer
          example: 0
          description: Who won it.
        reason:
          type: string
          x-extensible-enum:
            - slap
            - challenge
            - unanswered
          example: slap
          description: "So far: `slap`, `challenge`, `unanswered`."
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
            example: double
          example:
            - double
          description: Empty unless it was slapped.
        cards:
          type: integer
          example: 19
          description: Dead ones included.
        gain:
          type: integer
          example: 10
          description: How many of them the other seats had put in.
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 33
            - 19
          description: By seat, after it.
        tookLead:
          type: boolean
          description: Whether it gave its winner alone the most cards.
        decisive:
          type: boolean
          description: Whether it gave the match's winner a lead that no later pile took away.
      description: A pile that turned the match.
      required:
        - seq
        - seat
        - reason
        - slapRules
        - cards
        - gain
        - cardCounts
        - tookLead
        - decisive
    Analysis:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seats:
          type: array
          items:
            $ref: "#/components/schemas/SeatAnalysis"
        turningPoints:
          description: The three piles with the largest `gain`, and the decisive one, in the order of play.
          type: array
          items:
            $ref: "#/components/schemas/TurningPoint"
      required:
        - matchId
        - seats
        - turningPoints
    Table:
      type: object
      properties:
        match:
          description: What a spectator saw.
          allOf:
            - $ref: "#/components/schemas/Match"
        lastSeq:
          type: integer
          example: 412
          description: The `seq` of the match's last event.
        hands:
          type: array
          items:
            type: array
            items:
              type: string
              pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: By seat, top card first.
          example:
            - - 7H
              - QS
            - - 2C
        deadCards:
          type: array
          items:
            type: string
            pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          description: The burned cards under the pile, bottom first.
          example:
            - 4C
      description: An ended match as it stood after one of its events.
      required:
        - match
        - lastSeq
        - hands
        - deadCards
    MatchPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Match"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    SiteTotals:
      type: object
      properties:
        online:
          type: integer
          example: 212
          description: Users with a socket that may play. One on two nodes counts twice.
        playing:
          type: integer
          example: 148
          description: Users who are seated in a match, apart from house bots.
        matchesToday:
          type: integer
          example: 3051
          description: The part of `matchesTotal` that has ended since midnight, UTC.
        matchesTotal:
          type: integer
          example: 482907
          description: Matches that have ended, in whatever way. Private ones count.
      required:
        - online
        - playing
        - matchesToday
        - matchesTotal
    RuleChanges:
      type: object
      properties:
        slapRules:
          type: array
          items:
            type: string
            enum:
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
          example:
            - double
            - sandwich
        penaltyCards:
          type: integer
          minimum: 0
          maximum: 2
          description: How many cards a wrong slap burns. With 0, it also puts nobody out.
          example: 1
          nullable: true
          x-null-is-unset: true
        timeLimitMs:
          type: integer
          minimum: 1000
          maximum: 7200000
          description: After this long, the seat with the most cards wins.
          example: 7200000
          nullable: true
          x-null-is-unset: true
        paceMs:
          type: integer
          minimum: 0
          maximum: 5000
          description: The least time that a card lies uncovered. An earlier play waits.
          example: 600
          nullable: true
          x-null-is-unset: true
        collectMs:
          type: integer
          minimum: 0
          maximum: 5000
          description: How long a due pile lies before it is collected.
          example: 1200
          nullable: true
          x-null-is-unset: true
        turnMs:
          type: integer
          minimum: 50
          maximum: 600000
          description: How long a seat has before its card is laid for it.
          example: 10000
          nullable: true
          x-null-is-unset: true
        maxAutoPlays:
          type: integer
          minimum: 1
          maximum: 100000
          description: How many cards in a row are laid for a seat before it forfeits.
          example: 6
          nullable: true
          x-null-is-unset: true
        wrapRuns:
          type: boolean
          description: Whether runs of three and four may go round the corner, as in K A 2.
          example: false
          nullable: true
          x-null-is-unset: true
        decks:
          type: integer
          minimum: 1
          maximum: 2
          description: How many decks are shuffled together.
          example: 1
          nullable: true
          x-null-is-unset: true
        lockoutMs:
          type: integer
          minimum: 0
          maximum: 10000
          description: How long after a wrong slap that seat's slaps are refused.
          example: 0
          nullable: true
          x-null-is-unset: true
        cardLimit:
          type: integer
          minimum: 1
          maximum: 20000
          description: The first pile won after this many cards ends the match, and the seat with the most cards wins.
          example: 20000
          nullable: true
          x-null-is-unset: true
        timeBankMs:
          type: integer
          minimum: 0
          maximum: 600000
          description: Each seat's time for turns that take over 1500 ms. Quicker turns refill it. With an empty bank,
            its card is laid for it then. 0 for no banks.
          example: 0
          nullable: true
          x-null-is-unset: true
        idleLimitMs:
          type: integer
          minimum: 0
          maximum: 600000
          description: A seat that lets a turn run out forfeits this long after that turn began, unless it plays or
            slaps first. 0 for no such limit.
          example: 0
          nullable: true
          x-null-is-unset: true
        scaledPenalty:
          type: boolean
          description: Whether a wrong slap burns more than `penaltyCards` on a large pile, and its seat never wins
            those cards back.
          example: false
          nullable: true
          x-null-is-unset: true
        reshuffle:
          type: boolean
          description: Whether all hands are shuffled together after each pile. Each keeps its size.
          example: false
          nullable: true
          x-null-is-unset: true
      description: What is left out stays as it is.
    NewLobby:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
          nullable: true
          description: Any script, and emoji. A blank or invisible name counts as none.
          example: Friday night
        visibility:
          type: string
          enum:
            - private
            - public
          description: "A new lobby is `private`: joined by its code only, and its matches are unlisted. One that turns
            private gets a new code."
          nullable: true
          x-null-is-unset: true
        maxSeats:
          type: integer
          minimum: 2
          maximum: 12
          description: A new lobby has 12, or one for each hand of `deal`.
          example: 4
          nullable: true
          x-null-is-unset: true
        hostPlays:
          type: boolean
          description: "False leaves you without a seat, and free: to host several tables, or to play elsewhere."
          example: true
          nullable: true
          x-null-is-unset: true
        preset:
          type: string
          enum:
            - classic
            - everything
            - quick
            - beggar_my_neighbour
            - family
          description: Sets every rule. A new lobby plays `classic`.
          nullable: true
          x-null-is-unset: true
        rules:
          description: Overrides `preset`.
          allOf:
            - $ref: "#/components/schemas/RuleChanges"
        deal:
          type: array
          items:
            type: array
            items:
              type: string
              pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
            minItems: 1
            maxItems: 54
          minItems: 2
          maxItems: 12
          nullable: true
          description: "A fixed deal, for testing clients: one hand a seat, top card first. Seat 0 leads. The match
            counts in no stats. Null means a shuffle."
          example: null
    LobbySeat:
      type: object
      properties:
        seat:
          type: integer
          example: 0
        user:
          $ref: "#/components/schemas/User"
        handicapMs:
          type: integer
          description: Added to this seat's reactions when slaps are ranked.
          example: 0
        connected:
          type: boolean
          description: Whether the player has a signed-in socket. A change does not raise `version`.
          example: true
      required:
        - seat
        - user
        - handicapMs
        - connected
    Lobby:
      type: object
      properties:
        id:
          type: string
          example: lob_7d793037a0760186574b0282f2f435
        code:
          type: string
          description: Works in any case, with or without spaces and dashes. A private one is blank without the scope
            `play`.
          example: KTXMBRDW
        version:
          type: integer
          description: Rises with each change. Of two copies, keep the higher.
          example: 3
        name:
          type: string
          nullable: true
          description: Null to an invited user who does not follow the sender, until they accept.
          example: Friday night
        hostId:
          type: string
          description: The first seat that is no house bot, unless `hostPlays` is false.
          example: usr_5d41402abc4b2a76b9719d911017c5
        hostPlays:
          type: boolean
          description: False if the host has no seat.
          example: true
        visibility:
          type: string
          x-extensible-enum:
            - private
            - public
          example: private
          description: "So far: `private`, `public`."
        maxSeats:
          type: integer
          example: 4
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
          example: false
        matchId:
          type: string
          nullable: true
          description: Its latest match, running or ended. A public lobby shows none that it played while private.
          example: null
        expiresAt:
          type: string
          format: date-time
          description: When it closes, unless it changes or plays before then.
        closed:
          type: boolean
          description: True in the last copy of a lobby, after which it is gone.
          example: false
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
    LobbyPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Lobby"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    LobbyChanges:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
          nullable: true
          description: Any script, and emoji. A blank or invisible name counts as none.
          example: Friday night
        visibility:
          type: string
          enum:
            - private
            - public
          description: "A new lobby is `private`: joined by its code only, and its matches are unlisted. One that turns
            private gets a new code."
          nullable: true
          x-null-is-unset: true
        maxSeats:
          type: integer
          minimum: 2
          maximum: 12
          description: A new lobby has 12, or one for each hand of `deal`.
          example: 4
          nullable: true
          x-null-is-unset: true
        hostPlays:
          type: boolean
          description: "False leaves you without a seat, and free: to host several tables, or to play elsewhere."
          example: true
          nullable: true
          x-null-is-unset: true
        preset:
          type: string
          enum:
            - classic
            - everything
            - quick
            - beggar_my_neighbour
            - family
          description: Sets every rule. A new lobby plays `classic`.
          nullable: true
          x-null-is-unset: true
        rules:
          description: Overrides `preset`.
          allOf:
            - $ref: "#/components/schemas/RuleChanges"
        deal:
          type: array
          items:
            type: array
            items:
              type: string
              pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
            minItems: 1
            maxItems: 54
          minItems: 2
          maxItems: 12
          nullable: true
          description: "A fixed deal, for testing clients: one hand a seat, top card first. Seat 0 leads. The match
            counts in no stats. Null means a shuffle."
          example: null
        version:
          type: integer
          minimum: 0
          description: "The `version` that you last saw. If the lobby has changed since: 409 `stale_version`."
          example: 3
          nullable: true
          x-null-is-unset: true
      description: What is left out stays as it is.
    NewHouseBot:
      type: object
      properties:
        level:
          type: string
          enum:
            - gentle
            - easy
            - medium
            - hard
          default: medium
          nullable: true
          x-null-is-unset: true
    LobbyVersion:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: "The `version` that you last saw. If the lobby has changed since: 409 `stale_version`."
          example: 3
          nullable: true
          x-null-is-unset: true
    LobbySeatChanges:
      type: object
      properties:
        handicapMs:
          type: integer
          minimum: 0
          maximum: 2000
          description: Added to the seat's reactions when slaps are ranked, so give it to the quicker player.
          example: 300
        version:
          type: integer
          minimum: 0
          description: "The `version` that you last saw. If the lobby has changed since: 409 `stale_version`."
          example: 3
          nullable: true
          x-null-is-unset: true
      required:
        - handicapMs
    HandicapSuggestion:
      type: object
      properties:
        seat:
          type: integer
          example: 0
        user:
          $ref: "#/components/schemas/User"
        medianReactionMs:
          type: number
          nullable: true
          description: Null for a player with no reactions in their stats.
          example: 412.5
        handicapMs:
          type: integer
          example: 300
      required:
        - seat
        - user
        - medianReactionMs
        - handicapMs
    HandicapSuggestions:
      type: object
      properties:
        version:
          type: integer
          description: The version of the lobby whose seats these are.
          example: 3
        items:
          description: By seat.
          type: array
          items:
            $ref: "#/components/schemas/HandicapSuggestion"
      required:
        - version
        - items
    LobbyBanPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/User"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    LobbyUser:
      type: object
      properties:
        user:
          type: string
          minLength: 1
          maxLength: 64
          description: An id or a username.
          example: ada
      required:
        - user
    Invitation:
      type: object
      properties:
        id:
          type: string
          example: inv_9a0364b9e99bb480dd25e1f0284c85
        version:
          type: integer
          description: Rises with each change. Of two copies, keep the higher.
          example: 1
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
          example: pending
          description: "It holds a seat while it is `pending`. So far: `pending`, `accepted`, `declined`, `cancelled`,
            `expired`."
        rematchOf:
          type: string
          nullable: true
          description: The match whose rematch it asks for.
          example: null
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
    InvitationPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Invitation"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    QueueFill:
      type: object
      properties:
        afterMs:
          type: integer
          minimum: 0
          maximum: 600000
          description: How long a player waits for people first.
          example: 15000
        level:
          type: string
          enum:
            - gentle
            - easy
            - medium
            - hard
          example: medium
      required:
        - afterMs
        - level
    QueueSettings:
      type: object
      properties:
        seatCount:
          type: integer
          minimum: 2
          maximum: 12
          description: The seats of a full table.
          example: 4
        minSeatCount:
          type: integer
          minimum: 2
          maximum: 12
          description: The fewest seats that a match may have. By default `seatCount`.
          example: 2
          nullable: true
          x-null-is-unset: true
        rated:
          type: boolean
          description: A rated queue takes no guests, parties or house bots.
          example: false
        admits:
          type: array
          items:
            type: string
            enum:
              - guest
              - registered
              - bot
          minItems: 1
          maxItems: 3
          example:
            - guest
            - registered
        preset:
          type: string
          enum:
            - classic
            - everything
            - quick
            - beggar_my_neighbour
            - family
          description: A rated queue adds the clocks and the penalty of rated play to it. Without one, a queue plays as
            `duel` first did.
          nullable: true
          x-null-is-unset: true
        rules:
          description: Overrides `preset`. A rated queue refuses rules under which stalling or slapping blind pays.
          example:
            cardLimit: 120
          allOf:
            - $ref: "#/components/schemas/RuleChanges"
        fill:
          description: House bots bring a table up to `minSeatCount`.
          allOf:
            - $ref: "#/components/schemas/QueueFill"
      description: They replace all that the queue had.
      required:
        - seatCount
        - rated
        - admits
    Queue:
      type: object
      properties:
        name:
          type: string
          example: duel
        rules:
          $ref: "#/components/schemas/Rules"
        seatCount:
          type: integer
          description: The seats of a full table.
          example: 2
        minSeatCount:
          type: integer
          description: The fewest seats that a match may have.
          example: 2
        rated:
          type: boolean
          example: true
        admits:
          type: array
          items:
            type: string
            x-extensible-enum:
              - guest
              - registered
              - bot
            example: guest
          example:
            - registered
        botsAfterMs:
          type: integer
          nullable: true
          description: After this wait, house bots fill in.
          example: null
        botLevel:
          type: string
          x-extensible-enum:
            - gentle
            - easy
            - medium
            - hard
          example: null
          nullable: true
          description: "The level of those bots. So far: `gentle`, `easy`, `medium`, `hard`."
        waiting:
          type: integer
          description: How many tickets wait in it now.
          example: 3
      required:
        - name
        - rules
        - seatCount
        - minSeatCount
        - rated
        - admits
        - botsAfterMs
        - botLevel
        - waiting
    QueuePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Queue"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    NewTicket:
      type: object
      properties:
        queue:
          type: string
          description: A name from `GET /v1/queues`.
          example: casual
        lobby:
          type: string
          minLength: 1
          maxLength: 64
          description: The id or code of a lobby that you host. Each of its players gets a ticket, for one table.
      required:
        - queue
    Ticket:
      type: object
      properties:
        id:
          type: string
          example: tkt_9e107d9d372bb6826bd81d3542a419
        version:
          type: integer
          description: Rises when `status` changes. Of two copies, keep the higher.
          example: 1
        queue:
          type: string
          example: duel
        status:
          type: string
          x-extensible-enum:
            - waiting
            - matched
            - cancelled
            - expired
          example: waiting
          description: "So far: `waiting`, `matched`, `cancelled`, `expired`."
        lobbyId:
          type: string
          nullable: true
          description: The lobby whose players wait together.
          example: null
        matchId:
          type: string
          nullable: true
          description: Once matched. Send `ready` to it within 20 s.
          example: null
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
    NewTournament:
      type: object
      properties:
        visibility:
          type: string
          enum:
            - private
            - public
          description: "A new tournament is `private`: found by its code only, and its matches are unlisted."
          nullable: true
          x-null-is-unset: true
        admits:
          type: array
          items:
            type: string
            enum:
              - guest
              - registered
              - bot
          minItems: 1
          description: "Who may enter. A new tournament admits people: `guest` and `registered`."
          example:
            - guest
            - registered
        preset:
          type: string
          enum:
            - classic
            - everything
            - quick
            - beggar_my_neighbour
            - family
          description: Sets every rule, but with the clocks, the penalty and the reshuffling of the rated queues. A new
            tournament has the rules of the rated queues.
          nullable: true
          x-null-is-unset: true
        rules:
          description: Overrides `preset`.
          allOf:
            - $ref: "#/components/schemas/RuleChanges"
        seatCount:
          type: integer
          minimum: 2
          maximum: 6
          description: "The seats of a full table: 2 at first, and in a Swiss."
          example: 2
          nullable: true
          x-null-is-unset: true
        startsAt:
          type: string
          format: date-time
          nullable: true
          description: When it starts by itself. Null for a start by hand.
          example: null
        breakMs:
          type: integer
          minimum: 0
          maximum: 3600000
          description: The least rest between a player's matches. At first 0 in an arena, and else 10 s.
          example: 10000
          nullable: true
          x-null-is-unset: true
        readyMs:
          type: integer
          minimum: 1000
          maximum: 600000
          description: How long a player has to send `ready`. At first 30 s.
          example: 30000
          nullable: true
          x-null-is-unset: true
        durationMs:
          type: integer
          minimum: 1000
          maximum: 43200000
          description: "An arena needs it: for how long it pairs."
          nullable: true
          x-null-is-unset: true
        rounds:
          type: integer
          minimum: 1
          maximum: 20
          description: A Swiss needs it.
          example: 5
          nullable: true
          x-null-is-unset: true
        bestOf:
          type: integer
          minimum: 1
          maximum: 5
          description: "For a knockout: 1, 3 or 5. At first 1."
          nullable: true
          x-null-is-unset: true
        name:
          type: string
          minLength: 1
          maxLength: 60
          description: Any script, and emoji.
          example: Class 7B championship
        format:
          type: string
          enum:
            - arena
            - swiss
            - knockout
          example: swiss
        groupId:
          type: string
          maxLength: 64
          description: A group that you lead. Only its members may see and enter the tournament.
        enterAll:
          type: boolean
          description: Enters all the group's members but its leaders.
          nullable: true
          x-null-is-unset: true
      required:
        - name
        - format
    Tournament:
      type: object
      properties:
        id:
          type: string
          example: trn_6c8349cc7260ae62e3b1396831a839
        code:
          type: string
          description: Works in any case, with or without spaces and dashes. A private one is blank without the scope
            `play`.
          example: HQZMCTRB
        version:
          type: integer
          description: Rises with each change, of standings and pairings too. Of two copies, keep the higher.
          example: 3
        name:
          type: string
          example: Class 7B championship
        organiserId:
          type: string
          example: usr_5d41402abc4b2a76b9719d911017c5
        groupId:
          type: string
          nullable: true
          description: The group that it is for.
          example: null
        format:
          type: string
          x-extensible-enum:
            - arena
            - swiss
            - knockout
          example: swiss
          description: "So far: `arena`, `swiss`, `knockout`."
        visibility:
          type: string
          x-extensible-enum:
            - private
            - public
          example: private
          description: "So far: `private`, `public`."
        status:
          type: string
          x-extensible-enum:
            - open
            - running
            - ended
            - cancelled
          example: open
          description: "So far: `open`, `running`, `ended`, `cancelled`."
        cancelReason:
          type: string
          x-extensible-enum:
            - organiser
            - organiser_gone
            - too_few_players
            - never_started
            - moderator
          example: null
          nullable: true
          description: "So far: `organiser`, `organiser_gone`, `too_few_players`, `never_started`, `moderator`."
        admits:
          type: array
          items:
            type: string
            x-extensible-enum:
              - guest
              - registered
              - bot
            example: guest
          example:
            - guest
            - registered
        rules:
          $ref: "#/components/schemas/Rules"
        seatCount:
          type: integer
          description: The seats of a full table.
          example: 2
        breakMs:
          type: integer
          description: The least rest between a player's matches.
          example: 10000
        readyMs:
          type: integer
          description: How long a player has to send `ready`.
          example: 30000
        durationMs:
          type: integer
          nullable: true
          description: Null unless it is an arena.
          example: null
        rounds:
          type: integer
          nullable: true
          description: Null in an arena, and until a knockout starts. A Swiss with few players lowers it at its start.
          example: 5
        bestOf:
          type: integer
          nullable: true
          description: Null unless it is a knockout.
          example: null
        round:
          type: integer
          description: The latest round to be paired, or 0. In an arena, each batch of pairings is one.
          example: 0
        playerCount:
          type: integer
          description: Those who withdrew after the start are counted.
          example: 30
        createdAt:
          type: string
          format: date-time
        startsAt:
          type: string
          format: date-time
          nullable: true
          description: When it starts by itself.
        startedAt:
          type: string
          format: date-time
          nullable: true
          example: null
        pausedAt:
          type: string
          format: date-time
          nullable: true
          description: Null unless it is paused. Its `status` stays `running`.
          example: null
        endsAt:
          type: string
          format: date-time
          nullable: true
          description: When an arena stops pairing. A pause moves it on when it ends.
          example: null
        endedAt:
          type: string
          format: date-time
          nullable: true
          description: When it ended or was cancelled.
          example: null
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
    TournamentPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Tournament"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    TournamentChanges:
      type: object
      properties:
        visibility:
          type: string
          enum:
            - private
            - public
          description: "A new tournament is `private`: found by its code only, and its matches are unlisted."
          nullable: true
          x-null-is-unset: true
        admits:
          type: array
          items:
            type: string
            enum:
              - guest
              - registered
              - bot
          minItems: 1
          description: "Who may enter. A new tournament admits people: `guest` and `registered`."
          example:
            - guest
            - registered
        preset:
          type: string
          enum:
            - classic
            - everything
            - quick
            - beggar_my_neighbour
            - family
          description: Sets every rule, but with the clocks, the penalty and the reshuffling of the rated queues. A new
            tournament has the rules of the rated queues.
          nullable: true
          x-null-is-unset: true
        rules:
          description: Overrides `preset`.
          allOf:
            - $ref: "#/components/schemas/RuleChanges"
        seatCount:
          type: integer
          minimum: 2
          maximum: 6
          description: "The seats of a full table: 2 at first, and in a Swiss."
          example: 2
          nullable: true
          x-null-is-unset: true
        startsAt:
          type: string
          format: date-time
          nullable: true
          description: When it starts by itself. Null for a start by hand.
          example: null
        breakMs:
          type: integer
          minimum: 0
          maximum: 3600000
          description: The least rest between a player's matches. At first 0 in an arena, and else 10 s.
          example: 10000
          nullable: true
          x-null-is-unset: true
        readyMs:
          type: integer
          minimum: 1000
          maximum: 600000
          description: How long a player has to send `ready`. At first 30 s.
          example: 30000
          nullable: true
          x-null-is-unset: true
        durationMs:
          type: integer
          minimum: 1000
          maximum: 43200000
          description: "An arena needs it: for how long it pairs."
          nullable: true
          x-null-is-unset: true
        rounds:
          type: integer
          minimum: 1
          maximum: 20
          description: A Swiss needs it.
          example: 5
          nullable: true
          x-null-is-unset: true
        bestOf:
          type: integer
          minimum: 1
          maximum: 5
          description: "For a knockout: 1, 3 or 5. At first 1."
          nullable: true
          x-null-is-unset: true
        name:
          type: string
          minLength: 1
          maxLength: 60
          description: Any script, and emoji.
          example: Class 7B championship
      description: What is left out stays as it is.
    ResultCorrection:
      type: object
      properties:
        winnerIds:
          type: array
          items:
            type: string
            maxLength: 64
          maxItems: 6
          description: One for a win, several for a draw, and none if nobody is to score.
          example: []
      required:
        - winnerIds
    TournamentStanding:
      type: object
      properties:
        rank:
          type: integer
          description: Players whom no tie-break parts share one, as in 1, 2, 2, 4.
          example: 1
        user:
          $ref: "#/components/schemas/User"
        seed:
          type: integer
          description: By rating at the start. Before it, and for late entries, by time of entry.
          example: 4
        points:
          type: number
          description: In a knockout, the rounds won.
          example: 3.5
        tiebreak:
          type: number
          description: In a Swiss, the sum of the opponents' points (Buchholz). Else the matches won.
          example: 9
        matchesPlayed:
          type: integer
          description: Byes and forfeits are not counted.
          example: 4
        withdrawn:
          type: boolean
          example: false
        withdrawalReason:
          type: string
          x-extensible-enum:
            - left
            - no_show
            - removed
            - deleted
            - excused
          example: null
          nullable: true
          description: "So far: `left`, `no_show`, `removed`, `deleted`, `excused`."
        disqualified:
          type: boolean
          description: Whether they are `removed` by a moderator, and not by the organiser.
          example: false
        eliminated:
          type: boolean
          description: Whether they are knocked out.
          example: false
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
    TournamentStandingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/TournamentStanding"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    Pairing:
      type: object
      properties:
        number:
          type: integer
          description: 1, 2, 3 … within the tournament.
          example: 16
        round:
          type: integer
          example: 2
        table:
          type: integer
          description: From 1 in each round. The matches of a best of 3 or 5 share one.
          example: 1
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
          example: playing
          description: "So far: `waiting`, `playing`, `done`."
        dueAt:
          type: string
          format: date-time
          description: When its players have had their rest, and are seated.
        matchId:
          type: string
          nullable: true
          description: Null unless its players have been seated.
          example: mat_9b74c9897bac770ffc029102a200c5
        lostMatchIds:
          type: array
          items:
            type: string
          description: Its earlier matches, which ended in `server_error`, or were not dealt because of a pause.
          example: []
        outcome:
          type: string
          x-extensible-enum:
            - won
            - drawn
            - forfeit
            - bye
            - void
          example: null
          nullable: true
          description: "Null until it is done. So far: `won`, `drawn`, `forfeit`, `bye`, `void`."
        winnerIds:
          type: array
          items:
            type: string
          description: Who came first. Several, if it was drawn.
          example: []
        absentIds:
          type: array
          items:
            type: string
          description: Who did not show up.
          example: []
        places:
          type: array
          items:
            type: integer
          description: The place of each of `users`. Empty if nothing was played.
          example: []
        concession:
          type: string
          x-extensible-enum:
            - early
            - late
          example: null
          nullable: true
          description: "Set if all but the winner stayed away or left: `early` up to a minute after the deal, and else
            `late`. So far: `early`, `late`."
        amendment:
          type: string
          x-extensible-enum:
            - corrected
            - voided
            - awarded
            - annulled
          example: null
          nullable: true
          description: "Why the result is not the match's: `corrected` by the organiser, `voided` by a moderator,
            `awarded` as the winner was out of the knockout, or `annulled` as an earlier result changed. So
            far: `corrected`, `voided`, `awarded`, `annulled`."
        points:
          type: array
          items:
            type: number
          description: What each of `users` gained. Empty until it is done.
          example: []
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
    PairingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Pairing"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    TournamentLogEntry:
      type: object
      properties:
        number:
          type: integer
          description: 1, 2, 3 … within the tournament.
          example: 1
        at:
          type: string
          format: date-time
        action:
          type: string
          x-extensible-enum:
            - paused
            - resumed
            - corrected
            - excused
            - returned
            - entered_late
            - removed
            - code_changed
            - cancelled
            - voided
            - awarded
            - disqualified
            - reinstated
          example: paused
          description: "So far: `paused`, `resumed`, `corrected`, `excused`, `returned`, `entered_late`, `removed`,
            `code_changed`, `cancelled`, `voided`, `awarded`, `disqualified`, `reinstated`."
        by:
          type: string
          x-extensible-enum:
            - organiser
            - moderator
            - player
            - server
          example: organiser
          description: "So far: `organiser`, `moderator`, `player`, `server`."
        user:
          nullable: true
          description: The player whom it is about, if any.
          type: object
          allOf:
            - $ref: "#/components/schemas/User"
        pairingNumber:
          type: integer
          nullable: true
          description: The pairing whose result changed, if any.
          example: null
        winnerIds:
          type: array
          items:
            type: string
          description: That pairing's winners after the change.
          example: []
        formerWinnerIds:
          type: array
          items:
            type: string
          description: Its winners before.
          example: []
      required:
        - number
        - at
        - action
        - by
        - user
        - pairingNumber
        - winnerIds
        - formerWinnerIds
    TournamentLogPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/TournamentLogEntry"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    NewGroup:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          example: Class 7B
      required:
        - name
    Group:
      type: object
      properties:
        id:
          type: string
          example: grp_5f1d0c7a9b3e4d6f8a2c1b0e9d7f3a
        code:
          type: string
          description: Whoever has it can join. Blank unless you are a leader.
          example: BCDFGHJK
        name:
          type: string
          example: Class 7B
        leaderIds:
          type: array
          items:
            type: string
        memberCount:
          type: integer
          description: Leaders included.
        meets:
          type: string
          x-extensible-enum:
            - group
            - anyone
          example: group
          description: "Whom its managed accounts may play with. With `anyone`, their names show in the lobbies and
            tournaments that they join. So far: `group`, `anyone`."
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - code
        - name
        - leaderIds
        - memberCount
        - meets
        - createdAt
    GroupPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Group"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    GroupChanges:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          example: Class 8B
        meets:
          type: string
          enum:
            - group
            - anyone
          description: Whom its managed accounts may play with. With `anyone`, their names show in the lobbies and
            tournaments that they join.
          nullable: true
          x-null-is-unset: true
      description: What is left out stays as it is.
    GroupMember:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        role:
          type: string
          x-extensible-enum:
            - leader
            - member
          example: leader
          description: "So far: `leader`, `member`."
        managed:
          type: boolean
          description: Whether the group's leaders made this account.
        joinedAt:
          type: string
          format: date-time
      required:
        - user
        - role
        - managed
        - joinedAt
    GroupMemberPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/GroupMember"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    GroupMemberChanges:
      type: object
      properties:
        role:
          type: string
          enum:
            - leader
            - member
          example: leader
      required:
        - role
    GroupStanding:
      type: object
      properties:
        rank:
          type: integer
          description: Members with the same points and losses share it.
        user:
          $ref: "#/components/schemas/User"
        points:
          type: number
          description: One for a win, and a half for a draw.
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
      description: A match counts once for each other member who played in it.
      required:
        - rank
        - user
        - points
        - wins
        - draws
        - losses
    GroupStandingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/GroupStanding"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    ClassList:
      type: object
      properties:
        names:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          minItems: 1
          maxItems: 500
          example:
            - Kari Nordmann
            - Ola Hansen
      required:
        - names
    ManagedAccount:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        password:
          type: string
          nullable: true
          description: It is shown this once. Null for an account that an earlier list made, which keeps its password.
          example: tiger-moon-cake-47
      required:
        - user
        - password
    ManagedAccounts:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ManagedAccount"
      required:
        - items
    ManagedAccountChanges:
      type: object
      properties:
        displayName:
          type: string
          minLength: 1
          maxLength: 64
          example: Kari Nordmann
      required:
        - displayName
    NewReport:
      type: object
      properties:
        user:
          type: string
          minLength: 1
          maxLength: 64
          description: An id or a username.
          example: slick
        reason:
          type: string
          enum:
            - cheating
            - boosting
            - stalling
            - name
            - other
        matchId:
          type: string
          minLength: 1
          maxLength: 64
          description: A match that the user played in.
        text:
          type: string
          maxLength: 1000
          description: What happened, for the moderator.
      required:
        - user
        - reason
    Report:
      type: object
      properties:
        id:
          type: string
        reason:
          type: string
          x-extensible-enum:
            - cheating
            - boosting
            - stalling
            - name
            - other
          example: cheating
          description: "So far: `cheating`, `boosting`, `stalling`, `name`, `other`."
        matchId:
          type: string
          nullable: true
        text:
          type: string
          nullable: true
        createdAt:
          type: string
          format: date-time
        user:
          description: Who is reported.
          allOf:
            - $ref: "#/components/schemas/User"
      required:
        - id
        - reason
        - matchId
        - text
        - createdAt
        - user
    Sanction:
      type: object
      properties:
        id:
          type: string
        user:
          $ref: "#/components/schemas/User"
        type:
          type: string
          x-extensible-enum:
            - ban
            - rated_ban
            - rename
          example: ban
          description: "So far: `ban`, `rated_ban`, `rename`."
        reason:
          type: string
          description: Emptied by the user's deletion.
        refund:
          type: boolean
          description: Whether the victims got their rating points back.
        active:
          type: boolean
          description: Neither lifted nor expired.
        formerUsername:
          type: string
          nullable: true
          description: What a rename took away.
        formerDisplayName:
          type: string
          nullable: true
          description: What a rename took away.
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
          nullable: true
          description: Null means for good.
        liftedAt:
          type: string
          format: date-time
          nullable: true
      required:
        - id
        - user
        - type
        - reason
        - refund
        - active
        - formerUsername
        - formerDisplayName
        - createdAt
        - expiresAt
        - liftedAt
    SanctionPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Sanction"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    Evidence:
      type: object
      properties:
        summary:
          type: string
          description: What was found, in sentences.
        matchIds:
          type: array
          items:
            type: string
          description: Matches to look at.
        figures:
          type: object
          additionalProperties: true
          description: What the summary rests on. Each kind of case has its own fields.
      required:
        - summary
        - matchIds
        - figures
    Case:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          x-extensible-enum:
            - report
            - inhuman_timing
            - boosting
          example: report
          description: "So far: `report`, `inhuman_timing`, `boosting`."
        createdAt:
          type: string
          format: date-time
        closedAt:
          type: string
          format: date-time
          nullable: true
        user:
          $ref: "#/components/schemas/User"
        status:
          type: string
          x-extensible-enum:
            - open
            - closed
          example: open
          description: "So far: `open`, `closed`."
        evidence:
          $ref: "#/components/schemas/Evidence"
        updatedAt:
          type: string
          format: date-time
          description: When the evidence last changed.
        note:
          type: string
          nullable: true
          description: Left by the moderator who closed it.
      required:
        - id
        - kind
        - createdAt
        - closedAt
        - user
        - status
        - evidence
        - updatedAt
        - note
    CasePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Case"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    CaseReport:
      type: object
      properties:
        id:
          type: string
        reason:
          type: string
          x-extensible-enum:
            - cheating
            - boosting
            - stalling
            - name
            - other
          example: cheating
          description: "So far: `cheating`, `boosting`, `stalling`, `name`, `other`."
        matchId:
          type: string
          nullable: true
        text:
          type: string
          nullable: true
        createdAt:
          type: string
          format: date-time
        user:
          description: Who is reported.
          allOf:
            - $ref: "#/components/schemas/User"
        reporter:
          $ref: "#/components/schemas/User"
      required:
        - id
        - reason
        - matchId
        - text
        - createdAt
        - user
        - reporter
    CaseWithReports:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          x-extensible-enum:
            - report
            - inhuman_timing
            - boosting
          example: report
          description: "So far: `report`, `inhuman_timing`, `boosting`."
        createdAt:
          type: string
          format: date-time
        closedAt:
          type: string
          format: date-time
          nullable: true
        user:
          $ref: "#/components/schemas/User"
        status:
          type: string
          x-extensible-enum:
            - open
            - closed
          example: open
          description: "So far: `open`, `closed`."
        evidence:
          $ref: "#/components/schemas/Evidence"
        updatedAt:
          type: string
          format: date-time
          description: When the evidence last changed.
        note:
          type: string
          nullable: true
          description: Left by the moderator who closed it.
        reports:
          description: The latest 100, newest first.
          type: array
          items:
            $ref: "#/components/schemas/CaseReport"
      required:
        - id
        - kind
        - createdAt
        - closedAt
        - user
        - status
        - evidence
        - updatedAt
        - note
        - reports
    CaseClosing:
      type: object
      properties:
        note:
          type: string
          maxLength: 1000
          description: Only moderators read it.
          example: Banned for 30 days.
    NewSanction:
      type: object
      properties:
        type:
          type: string
          enum:
            - ban
            - rated_ban
            - rename
        reason:
          type: string
          minLength: 1
          maxLength: 500
          description: The user reads it.
          example: Insults other players.
        durationMs:
          type: integer
          minimum: 1
          maximum: 315619200000
          description: For a ban. Without it the ban is for good.
          nullable: true
          x-null-is-unset: true
        refund:
          type: boolean
          description: "For a ban: whether the victims get back the rating points that they lost in the last 30 days. By
            default they do if the user has an open case of cheating: one of `inhuman_timing`, or one with a
            report for `cheating`."
          nullable: true
          x-null-is-unset: true
        keepUsername:
          type: boolean
          description: "For a rename: take only the display name away."
          nullable: true
          x-null-is-unset: true
      required:
        - type
        - reason
    AccountStanding:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        createdAt:
          type: string
          format: date-time
          description: When the user was made.
        moderator:
          type: boolean
        owner:
          nullable: true
          description: A bot's owner.
          type: object
          allOf:
            - $ref: "#/components/schemas/User"
        bots:
          type: array
          items:
            $ref: "#/components/schemas/User"
        cases:
          type: integer
          description: How many cases there are about the user, closed ones too. Always 0 for you and your bots.
        sanctions:
          description: The latest 100, a bot's owner's among them.
          type: array
          items:
            $ref: "#/components/schemas/Sanction"
      required:
        - user
        - createdAt
        - moderator
        - owner
        - bots
        - cases
        - sanctions
    ModReason:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 500
          description: For the log.
          example: Insults other players.
      required:
        - reason
    RatingCorrection:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        queue:
          type: string
        points:
          type: integer
          description: What was added to the rating. Below zero for points taken back.
      required:
        - user
        - queue
        - points
    VoidedMatch:
      type: object
      properties:
        matchId:
          type: string
        corrections:
          description: Empty if the match was not rated, or was void already.
          type: array
          items:
            $ref: "#/components/schemas/RatingCorrection"
      required:
        - matchId
        - corrections
    ModLogEntry:
      type: object
      properties:
        id:
          type: string
        moderator:
          nullable: true
          description: A service key shows as a bot with the key's name. Null for the operator's commands, and for a
            `refund` that came with its ban.
          type: object
          allOf:
            - $ref: "#/components/schemas/User"
        action:
          type: string
          x-extensible-enum:
            - ban
            - rated_ban
            - rename
            - refund
            - lift
            - close_case
            - close_lobby
            - close_tournament
            - void_match
            - grant
            - revoke
            - create_service_key
            - revoke_service_key
            - create_user
            - delete_user
            - sign_in_as
            - reset_password
            - allow_accounts
            - disallow_accounts
            - create_webhook
            - change_webhook
            - delete_webhook
            - test_webhook
            - resend_delivery
            - set_provider
            - delete_provider
            - set_queue
            - delete_queue
            - start_season
            - start_maintenance
            - end_maintenance
            - set_announcement
            - delete_announcement
          example: ban
          description: "So far: `ban`, `rated_ban`, `rename`, `refund`, `lift`, `close_case`, `close_lobby`,
            `close_tournament`, `void_match`, `grant`, `revoke`, `create_service_key`, `revoke_service_key`,
            `create_user`, `delete_user`, `sign_in_as`, `reset_password`, `allow_accounts`,
            `disallow_accounts`, `create_webhook`, `change_webhook`, `delete_webhook`, `test_webhook`,
            `resend_delivery`, `set_provider`, `delete_provider`, `set_queue`, `delete_queue`, `start_season`,
            `start_maintenance`, `end_maintenance`, `set_announcement`, `delete_announcement`."
        user:
          nullable: true
          description: To whom it was done. For a lobby, its host; null for a match.
          type: object
          allOf:
            - $ref: "#/components/schemas/User"
        refId:
          type: string
          nullable: true
          description: The id or name of what else it was done to, such as a case, a match, a queue or a role.
        note:
          type: string
          nullable: true
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - moderator
        - action
        - user
        - refId
        - note
        - createdAt
    ModLogPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ModLogEntry"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    NewUser:
      type: object
      properties:
        displayName:
          type: string
          maxLength: 64
          description: By default the name that the guest chose, or else the username.
          example: Kari
        username:
          type: string
          minLength: 3
          maxLength: 32
          pattern: ^(?![uU][sS][rR]_)[A-Za-zÀ-ÖØ-öø-ıĴ-ķĹ-ľŁ-ňŊ-žƠơƯưȘ-țẠ-ỹ0-9_.-]+$
          description: Unique, whatever its letter case.
          example: nils
        password:
          type: string
          minLength: 8
          maxLength: 256
          description: Without it, one is drawn.
          example: jack of spades on top
      required:
        - username
    CreatedUser:
      type: object
      properties:
        user:
          $ref: "#/components/schemas/User"
        password:
          type: string
          description: If it was drawn. It is shown only here.
      required:
        - user
    AdminUserSummary:
      type: object
      properties:
        id:
          type: string
          example: usr_5d41402abc4b2a76b9719d911017c5
        kind:
          type: string
          x-extensible-enum:
            - guest
            - registered
            - bot
          example: guest
          description: "So far: `guest`, `registered`, `bot`."
        username:
          type: string
          nullable: true
          example: kari
        displayName:
          type: string
          example: Kari
        avatar:
          type: string
          example: red_fox
          description: A name to map to your own pictures. Left out if the user has chosen none.
        houseBot:
          type: string
          x-extensible-enum:
            - gentle
            - easy
            - medium
            - hard
          example: gentle
          nullable: true
          description: "The level of a bot that the server plays. So far: `gentle`, `easy`, `medium`, `hard`."
        createdAt:
          type: string
          format: date-time
        lastSeenAt:
          type: string
          format: date-time
          nullable: true
          description: The last sign-in or use of a token. It may lag by ten minutes, or by an hour on an open socket.
        admin:
          type: boolean
        moderator:
          type: boolean
        banned:
          type: boolean
        ownerId:
          type: string
          nullable: true
          description: The id of a bot's owner.
      required:
        - id
        - kind
        - username
        - displayName
        - houseBot
        - createdAt
        - lastSeenAt
        - admin
        - moderator
        - banned
        - ownerId
    AdminUserPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/AdminUserSummary"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    AdminUser:
      type: object
      properties:
        id:
          type: string
          example: usr_5d41402abc4b2a76b9719d911017c5
        kind:
          type: string
          x-extensible-enum:
            - guest
            - registered
            - bot
          example: guest
          description: "So far: `guest`, `registered`, `bot`."
        username:
          type: string
          nullable: true
          example: kari
        displayName:
          type: string
          example: Kari
        avatar:
          type: string
          example: red_fox
          description: A name to map to your own pictures. Left out if the user has chosen none.
        houseBot:
          type: string
          x-extensible-enum:
            - gentle
            - easy
            - medium
            - hard
          example: gentle
          nullable: true
          description: "The level of a bot that the server plays. So far: `gentle`, `easy`, `medium`, `hard`."
        createdAt:
          type: string
          format: date-time
        lastSeenAt:
          type: string
          format: date-time
          nullable: true
          description: The last sign-in or use of a token. It may lag by ten minutes, or by an hour on an open socket.
        admin:
          type: boolean
        moderator:
          type: boolean
        banned:
          type: boolean
        ownerId:
          type: string
          nullable: true
          description: The id of a bot's owner.
        activity:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Activity"
      required:
        - id
        - kind
        - username
        - displayName
        - houseBot
        - createdAt
        - lastSeenAt
        - admin
        - moderator
        - banned
        - ownerId
        - activity
    DrawnPassword:
      type: object
      properties:
        password:
          type: string
          description: It is shown only here.
      required:
        - password
    ExportedDataEntry:
      type: object
      properties:
        key:
          type: string
          example: settings
        value:
          oneOf:
            - type: object
              additionalProperties: true
            - type: array
              items: {}
            - type: string
            - type: number
            - type: boolean
          example:
            sound: false
            tutorialStep: 3
        version:
          type: integer
          example: 1
          description: A new key starts at 1, and each change adds 1.
        updatedAt:
          type: string
          format: date-time
        appId:
          type: string
          example: own
          description: The app's id in `GET /v1/me/apps`, or `own` for what your sign-ins and API keys wrote.
        clientId:
          type: string
          nullable: true
          example: null
      required:
        - key
        - value
        - version
        - updatedAt
        - appId
        - clientId
    PileCounts:
      type: object
      properties:
        slap:
          type: integer
          example: 9
        challenge:
          type: integer
          example: 14
        unanswered:
          type: integer
          example: 0
      description: Piles won, by how.
      required:
        - slap
        - challenge
        - unanswered
    SlapCounts:
      type: object
      properties:
        won:
          type: integer
          example: 9
        lost:
          type: integer
          example: 2
          description: In time, but another was faster.
        late:
          type: integer
          example: 5
          description: After the card was covered, or the pile was gone.
        wrong:
          type: integer
          example: 1
      required:
        - won
        - lost
        - late
        - wrong
    RuleSlapCounts:
      type: object
      properties:
        won:
          type: integer
          example: 9
        lost:
          type: integer
          example: 2
          description: In time, but another was faster.
        late:
          type: integer
          example: 5
          description: After the card was covered, or the pile was gone.
        rule:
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
          example: double
          description: "So far: `double`, `sandwich`, `marriage`, `tens`, `top_bottom`, `four_in_a_row`, `joker`,
            `big_mac`, `divorce`, `three_in_a_row`, `flush`, `tens_sandwich`."
      required:
        - won
        - lost
        - late
        - rule
    RuleSpotting:
      type: object
      properties:
        rule:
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
          example: double
          description: "So far: `double`, `sandwich`, `marriage`, `tens`, `top_bottom`, `four_in_a_row`, `joker`,
            `big_mac`, `divorce`, `three_in_a_row`, `flush`, `tens_sandwich`."
        combinations:
          type: integer
          example: 20
          description: Laid while the player was in the match.
        spotted:
          type: integer
          example: 16
          description: "Those that the player slapped: won, lost or late."
        share:
          type: number
          example: 0.8
          description: 0 to 1.
      required:
        - rule
        - combinations
        - spotted
        - share
    ReactionQuantiles:
      type: object
      properties:
        p10:
          type: number
          example: 270.4
        p25:
          type: number
          example: 301
        p75:
          type: number
          example: 398.2
        p90:
          type: number
          example: 466.7
      description: The times that 10, 25, 75 and 90% of reactions beat.
      required:
        - p10
        - p25
        - p75
        - p90
    ReactionBar:
      type: object
      properties:
        fromMs:
          type: integer
          example: 300
        toMs:
          type: integer
          nullable: true
          example: 350
          description: Not included. Null in the last bar.
        count:
          type: integer
          example: 4
      required:
        - fromMs
        - toMs
        - count
    PlayerReactionStats:
      type: object
      properties:
        count:
          type: integer
          example: 16
        medianMs:
          type: number
          nullable: true
          example: 342.5
          description: Within 10 ms, if it is under a second.
        quantilesMs:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/ReactionQuantiles"
        bestMs:
          type: number
          nullable: true
          example: 251.3
        shareUnder100Ms:
          type: number
          nullable: true
          example: 0
          description: 0 to 1. No human reacts so fast; such a slap counts as 100 ms.
        histogram:
          type: array
          items:
            $ref: "#/components/schemas/ReactionBar"
        percentile:
          type: number
          nullable: true
          example: 71.5
          description: "0 to 100: the share of people whose median over all their matches is slower than this one. Null
            under 10 reactions."
      description: A player's reactions, and how they compare.
      required:
        - count
        - medianMs
        - quantilesMs
        - bestMs
        - shareUnder100Ms
        - histogram
        - percentile
    PlayerStats:
      type: object
      properties:
        cardsPlayed:
          type: integer
          example: 180
          description: Those laid by the server for the player too.
        cardsWon:
          type: integer
          example: 207
          description: The cards in the piles won.
        cardsBurned:
          type: integer
          example: 1
          description: Lost to wrong slaps.
        comebacks:
          type: integer
          example: 1
          description: Piles won with no cards in hand.
        piles:
          $ref: "#/components/schemas/PileCounts"
        slaps:
          $ref: "#/components/schemas/SlapCounts"
        slapsByRule:
          description: A slap counts under each combination that its card completed.
          type: array
          items:
            $ref: "#/components/schemas/RuleSlapCounts"
        spottedByRule:
          description: For each rule of which a combination has been laid.
          type: array
          items:
            $ref: "#/components/schemas/RuleSpotting"
        reactions:
          $ref: "#/components/schemas/PlayerReactionStats"
        user:
          $ref: "#/components/schemas/User"
        matchesPlayed:
          type: integer
          example: 12
        wins:
          type: integer
          example: 7
          description: First places held alone.
        draws:
          type: integer
          example: 0
          description: Shared first places.
        losses:
          type: integer
          example: 5
        currentStreak:
          type: integer
          example: 2
          description: Wins in a row, up to the last match.
        longestStreak:
          type: integer
          example: 3
        comebackWins:
          type: integer
          example: 1
          description: Wins in a match with a comeback.
      required:
        - cardsPlayed
        - cardsWon
        - cardsBurned
        - comebacks
        - piles
        - slaps
        - slapsByRule
        - spottedByRule
        - reactions
        - user
        - matchesPlayed
        - wins
        - draws
        - losses
        - currentStreak
        - longestStreak
        - comebackWins
    HeadToHead:
      type: object
      properties:
        opponent:
          $ref: "#/components/schemas/User"
        matchesPlayed:
          type: integer
          example: 5
        wins:
          type: integer
          example: 3
          description: The player finished ahead of the opponent.
        draws:
          type: integer
          example: 0
          description: They shared a place.
        losses:
          type: integer
          example: 2
      description: A player's record against one opponent.
      required:
        - opponent
        - matchesPlayed
        - wins
        - draws
        - losses
    TournamentRecord:
      type: object
      properties:
        tournament:
          $ref: "#/components/schemas/Tournament"
        standings:
          description: Yours, and your bots'.
          type: array
          items:
            $ref: "#/components/schemas/TournamentStanding"
      required:
        - tournament
        - standings
    ExportedHandicap:
      type: object
      properties:
        lobbyId:
          type: string
          example: lob_7d793037a0760186574b0282f2f435
        handicapMs:
          type: integer
          example: 300
      required:
        - lobbyId
        - handicapMs
    ExportedInvitation:
      type: object
      properties:
        id:
          type: string
          example: inv_9a0364b9e99bb480dd25e1f0284c85
        lobbyId:
          type: string
          example: lob_7d793037a0760186574b0282f2f435
        fromId:
          type: string
          example: usr_5d41402abc4b2a76b9719d911017c5
        toId:
          type: string
          example: usr_5d41402abc4b2a76b9719d911017c5
        status:
          type: string
          x-extensible-enum:
            - pending
            - accepted
            - declined
            - cancelled
            - expired
          example: pending
          description: "So far: `pending`, `accepted`, `declined`, `cancelled`, `expired`."
        rematchOf:
          type: string
          nullable: true
          example: null
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
      required:
        - id
        - lobbyId
        - fromId
        - toId
        - status
        - rematchOf
        - createdAt
        - expiresAt
    LobbyData:
      type: object
      properties:
        memberOf:
          description: The lobbies that the user hosts or sits in.
          type: array
          items:
            $ref: "#/components/schemas/Lobby"
        bannedFrom:
          type: array
          items:
            type: string
          description: The ids of lobbies.
          example: []
        handicaps:
          type: array
          items:
            $ref: "#/components/schemas/ExportedHandicap"
        invitations:
          description: Sent and received.
          type: array
          items:
            $ref: "#/components/schemas/ExportedInvitation"
      required:
        - memberOf
        - bannedFrom
        - handicaps
        - invitations
    ClosedCase:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          x-extensible-enum:
            - report
            - inhuman_timing
            - boosting
          example: report
          description: "So far: `report`, `inhuman_timing`, `boosting`."
        createdAt:
          type: string
          format: date-time
        closedAt:
          type: string
          format: date-time
          nullable: true
        summary:
          type: string
      required:
        - id
        - kind
        - createdAt
        - closedAt
        - summary
    RecentSlap:
      type: object
      properties:
        matchId:
          type: string
          description: Its replay has the slap's raw timings.
          example: mat_9b74c9897bac770ffc029102a200c5
        at:
          type: string
          format: date-time
        reactionMs:
          type: number
          description: As counted, before the floor.
          example: 341.5
        via:
          type: string
          x-extensible-enum:
            - sign_in
            - api_key
            - app
          example: sign_in
          description: "So far: `sign_in`, `api_key`, `app`."
      required:
        - matchId
        - at
        - reactionMs
        - via
    OwnModLogEntry:
      type: object
      properties:
        id:
          type: string
        action:
          type: string
          x-extensible-enum:
            - ban
            - rated_ban
            - rename
            - refund
            - lift
            - close_case
            - close_lobby
            - close_tournament
            - void_match
            - grant
            - revoke
            - create_service_key
            - revoke_service_key
            - create_user
            - delete_user
            - sign_in_as
            - reset_password
            - allow_accounts
            - disallow_accounts
            - create_webhook
            - change_webhook
            - delete_webhook
            - test_webhook
            - resend_delivery
            - set_provider
            - delete_provider
            - set_queue
            - delete_queue
            - start_season
            - start_maintenance
            - end_maintenance
            - set_announcement
            - delete_announcement
          example: ban
          description: "So far: `ban`, `rated_ban`, `rename`, `refund`, `lift`, `close_case`, `close_lobby`,
            `close_tournament`, `void_match`, `grant`, `revoke`, `create_service_key`, `revoke_service_key`,
            `create_user`, `delete_user`, `sign_in_as`, `reset_password`, `allow_accounts`,
            `disallow_accounts`, `create_webhook`, `change_webhook`, `delete_webhook`, `test_webhook`,
            `resend_delivery`, `set_provider`, `delete_provider`, `set_queue`, `delete_queue`, `start_season`,
            `start_maintenance`, `end_maintenance`, `set_announcement`, `delete_announcement`."
        refId:
          type: string
          nullable: true
          description: The id or name of what else it was done to, such as a case, a match, a queue or a role.
        createdAt:
          type: string
          format: date-time
        asModerator:
          type: boolean
          description: True if you did it, and false if it was done to you.
      required:
        - id
        - action
        - refId
        - createdAt
        - asModerator
    AccountData:
      type: object
      properties:
        profile:
          $ref: "#/components/schemas/User"
        createdAt:
          type: string
          format: date-time
          description: When the user was made.
        invitationsFrom:
          type: string
          x-extensible-enum:
            - anyone
            - following
          example: anyone
          description: "So far: `anyone`, `following`."
        lastSeenAt:
          type: string
          format: date-time
          nullable: true
          description: The last sign-in or use of a token, which admins see.
        keys:
          type: array
          items:
            $ref: "#/components/schemas/ApiKey"
        appData:
          description: What every app keeps for the user.
          type: array
          items:
            $ref: "#/components/schemas/ExportedDataEntry"
        activity:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Activity"
        following:
          type: array
          items:
            $ref: "#/components/schemas/Contact"
        blocks:
          type: array
          items:
            $ref: "#/components/schemas/Contact"
        ratings:
          type: array
          items:
            $ref: "#/components/schemas/Rating"
        seasonRatings:
          type: array
          items:
            $ref: "#/components/schemas/Rating"
        stats:
          $ref: "#/components/schemas/PlayerStats"
        opponents:
          description: Private matches count too. The most played first.
          type: array
          items:
            $ref: "#/components/schemas/HeadToHead"
        matches:
          description: Every archived match, private ones too, newest first.
          type: array
          items:
            $ref: "#/components/schemas/Match"
        groups:
          description: Those that the user is in, without their codes.
          type: array
          items:
            $ref: "#/components/schemas/Group"
        makesAccounts:
          type: boolean
          description: Whether an admin lets the user make managed accounts.
        lobbies:
          $ref: "#/components/schemas/LobbyData"
        tickets:
          description: Those of the last day, newest first.
          type: array
          items:
            $ref: "#/components/schemas/Ticket"
        moderator:
          type: boolean
        admin:
          type: boolean
        sanctions:
          type: array
          items:
            $ref: "#/components/schemas/Sanction"
        reports:
          description: Those that you made.
          type: array
          items:
            $ref: "#/components/schemas/Report"
        cases:
          description: The closed cases about you.
          type: array
          items:
            $ref: "#/components/schemas/ClosedCase"
        recentSlaps:
          description: Your latest valid slaps, which detection keeps. Oldest first.
          type: array
          items:
            $ref: "#/components/schemas/RecentSlap"
        modLog:
          description: The moderators' log about you, and of what you did as one. Newest first.
          type: array
          items:
            $ref: "#/components/schemas/OwnModLogEntry"
      required:
        - profile
        - createdAt
        - invitationsFrom
        - lastSeenAt
        - keys
        - appData
        - activity
        - following
        - blocks
        - ratings
        - seasonRatings
        - stats
        - opponents
        - matches
        - groups
        - makesAccounts
        - lobbies
        - tickets
        - moderator
        - admin
        - sanctions
        - reports
        - cases
        - recentSlaps
        - modLog
    WebhookDisabled:
      type: object
      properties:
        reason:
          type: string
          x-extensible-enum:
            - owner
            - failing
            - gone
            - backlog
            - recovery
            - revoked
          example: owner
          description: "So far: `owner`, `failing`, `gone`, `backlog`, `recovery`, `revoked`."
        detail:
          type: string
          example: The endpoint answered 410 Gone.
        at:
          type: string
          format: date-time
      required:
        - reason
        - detail
        - at
    WebhookFailure:
      type: object
      properties:
        reason:
          type: string
          x-extensible-enum:
            - error_status
            - redirect
            - timeout
            - name_not_found
            - private_address
            - connection_failed
            - tls_failed
            - bad_answer
            - server_error
            - webhook_disabled
            - owner_banned
          example: error_status
          description: "So far: `error_status`, `redirect`, `timeout`, `name_not_found`, `private_address`,
            `connection_failed`, `tls_failed`, `bad_answer`, `server_error`, `webhook_disabled`,
            `owner_banned`."
        detail:
          type: string
          example: The endpoint answered 500.
      required:
        - reason
        - detail
    WebhookDelivery:
      type: object
      properties:
        id:
          type: string
          description: The `webhook-id` of every try.
          example: msg_3f2504e04f8941d39a0c0305e82c33
        type:
          type: string
          x-extensible-enum:
            - match.ended
            - tournament.started
            - tournament.ended
            - tournament.cancelled
            - tournament.starting
            - match.found
            - invitation.received
            - case.opened
            - webhook.test
          example: match.ended
          description: "So far: `match.ended`, `tournament.started`, `tournament.ended`, `tournament.cancelled`,
            `tournament.starting`, `match.found`, `invitation.received`, `case.opened`, `webhook.test`."
        subjectId:
          type: string
          description: The id of the match, tournament, invitation or case; for a test, of the webhook.
        status:
          type: string
          x-extensible-enum:
            - pending
            - delivered
            - failed
          example: pending
          description: "So far: `pending`, `delivered`, `failed`."
        attempts:
          type: integer
          description: Tries so far. Sending it again starts from 0.
        createdAt:
          type: string
          format: date-time
        lastAttemptAt:
          type: string
          format: date-time
          nullable: true
        nextAttemptAt:
          type: string
          format: date-time
          nullable: true
          description: Null unless it is pending.
        responseStatus:
          type: integer
          nullable: true
          description: The HTTP status that the last try got.
          example: 204
        durationMs:
          type: integer
          nullable: true
          description: How long the last try took.
        failure:
          nullable: true
          description: Why it has not arrived.
          type: object
          allOf:
            - $ref: "#/components/schemas/WebhookFailure"
      required:
        - id
        - type
        - subjectId
        - status
        - attempts
        - createdAt
        - lastAttemptAt
        - nextAttemptAt
        - responseStatus
        - durationMs
        - failure
    ExportedWebhook:
      type: object
      properties:
        id:
          type: string
          example: whk_3f2504e04f8941d39a0c0305e82c33
        url:
          type: string
          example: https://results.example/rottesmell
        events:
          type: array
          items:
            type: string
            x-extensible-enum:
              - match.ended
              - tournament.started
              - tournament.ended
              - tournament.cancelled
              - tournament.starting
              - match.found
              - invitation.received
              - case.opened
            example: match.ended
          example:
            - match.ended
        includeBots:
          type: boolean
          description: Whether the events of your bot accounts are sent too.
        enabled:
          type: boolean
        disabled:
          nullable: true
          description: Why it is switched off.
          type: object
          allOf:
            - $ref: "#/components/schemas/WebhookDisabled"
        failingSince:
          type: string
          format: date-time
          nullable: true
          description: Every try since then has failed. Null if the last one did not.
        failure:
          nullable: true
          description: Why the last try failed.
          type: object
          allOf:
            - $ref: "#/components/schemas/WebhookFailure"
        createdAt:
          type: string
          format: date-time
        deliveries:
          description: Those that are still kept, newest first.
          type: array
          items:
            $ref: "#/components/schemas/WebhookDelivery"
      required:
        - id
        - url
        - events
        - includeBots
        - enabled
        - disabled
        - failingSince
        - failure
        - createdAt
        - deliveries
    DataExport:
      type: object
      properties:
        profile:
          $ref: "#/components/schemas/User"
        createdAt:
          type: string
          format: date-time
          description: When the user was made.
        invitationsFrom:
          type: string
          x-extensible-enum:
            - anyone
            - following
          example: anyone
          description: "So far: `anyone`, `following`."
        lastSeenAt:
          type: string
          format: date-time
          nullable: true
          description: The last sign-in or use of a token, which admins see.
        keys:
          type: array
          items:
            $ref: "#/components/schemas/ApiKey"
        signIns:
          type: array
          items:
            $ref: "#/components/schemas/SignIn"
        recoveryCodes:
          $ref: "#/components/schemas/RecoveryStatus"
        identities:
          type: array
          items:
            $ref: "#/components/schemas/Identity"
        apps:
          type: array
          items:
            $ref: "#/components/schemas/App"
        appData:
          description: What every app keeps for the user.
          type: array
          items:
            $ref: "#/components/schemas/ExportedDataEntry"
        activity:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Activity"
        following:
          type: array
          items:
            $ref: "#/components/schemas/Contact"
        blocks:
          type: array
          items:
            $ref: "#/components/schemas/Contact"
        ratings:
          type: array
          items:
            $ref: "#/components/schemas/Rating"
        seasonRatings:
          type: array
          items:
            $ref: "#/components/schemas/Rating"
        stats:
          $ref: "#/components/schemas/PlayerStats"
        opponents:
          description: Private matches count too. The most played first.
          type: array
          items:
            $ref: "#/components/schemas/HeadToHead"
        matches:
          description: Every archived match, private ones too, newest first.
          type: array
          items:
            $ref: "#/components/schemas/Match"
        tournaments:
          description: Those that you or your bots organised or entered, newest first.
          type: array
          items:
            $ref: "#/components/schemas/TournamentRecord"
        groups:
          description: Those that the user is in, without their codes.
          type: array
          items:
            $ref: "#/components/schemas/Group"
        makesAccounts:
          type: boolean
          description: Whether an admin lets the user make managed accounts.
        lobbies:
          $ref: "#/components/schemas/LobbyData"
        tickets:
          description: Those of the last day, newest first.
          type: array
          items:
            $ref: "#/components/schemas/Ticket"
        moderator:
          type: boolean
        admin:
          type: boolean
        sanctions:
          type: array
          items:
            $ref: "#/components/schemas/Sanction"
        reports:
          description: Those that you made.
          type: array
          items:
            $ref: "#/components/schemas/Report"
        cases:
          description: The closed cases about you.
          type: array
          items:
            $ref: "#/components/schemas/ClosedCase"
        recentSlaps:
          description: Your latest valid slaps, which detection keeps. Oldest first.
          type: array
          items:
            $ref: "#/components/schemas/RecentSlap"
        modLog:
          description: The moderators' log about you, and of what you did as one. Newest first.
          type: array
          items:
            $ref: "#/components/schemas/OwnModLogEntry"
        exportedAt:
          type: string
          format: date-time
        bots:
          description: Your bot accounts.
          type: array
          items:
            $ref: "#/components/schemas/AccountData"
        webhooks:
          type: array
          items:
            $ref: "#/components/schemas/ExportedWebhook"
      required:
        - profile
        - createdAt
        - invitationsFrom
        - lastSeenAt
        - keys
        - signIns
        - recoveryCodes
        - identities
        - apps
        - appData
        - activity
        - following
        - blocks
        - ratings
        - seasonRatings
        - stats
        - opponents
        - matches
        - tournaments
        - groups
        - makesAccounts
        - lobbies
        - tickets
        - moderator
        - admin
        - sanctions
        - reports
        - cases
        - recentSlaps
        - modLog
        - exportedAt
        - bots
        - webhooks
    NewServerWebhook:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
          description: An `https` or `http` URL on a public address. Redirects are not followed.
          example: https://results.example/rottesmell
        events:
          type: array
          items:
            type: string
            enum:
              - match.ended
              - tournament.started
              - tournament.ended
              - tournament.cancelled
              - tournament.starting
              - match.found
              - invitation.received
              - case.opened
          minItems: 1
          maxItems: 32
          example:
            - match.ended
            - case.opened
      required:
        - url
        - events
    CreatedWebhook:
      type: object
      properties:
        id:
          type: string
          example: whk_3f2504e04f8941d39a0c0305e82c33
        url:
          type: string
          example: https://results.example/rottesmell
        events:
          type: array
          items:
            type: string
            x-extensible-enum:
              - match.ended
              - tournament.started
              - tournament.ended
              - tournament.cancelled
              - tournament.starting
              - match.found
              - invitation.received
              - case.opened
            example: match.ended
          example:
            - match.ended
        includeBots:
          type: boolean
          description: Whether the events of your bot accounts are sent too.
        enabled:
          type: boolean
        disabled:
          nullable: true
          description: Why it is switched off.
          type: object
          allOf:
            - $ref: "#/components/schemas/WebhookDisabled"
        failingSince:
          type: string
          format: date-time
          nullable: true
          description: Every try since then has failed. Null if the last one did not.
        failure:
          nullable: true
          description: Why the last try failed.
          type: object
          allOf:
            - $ref: "#/components/schemas/WebhookFailure"
        createdAt:
          type: string
          format: date-time
        secret:
          type: string
          description: Give it to a Standard Webhooks library to check signatures. It is shown only here.
          example: whsec_ExampleExampleExampleExampleExampleExample0=
      required:
        - id
        - url
        - events
        - includeBots
        - enabled
        - disabled
        - failingSince
        - failure
        - createdAt
        - secret
    Webhook:
      type: object
      properties:
        id:
          type: string
          example: whk_3f2504e04f8941d39a0c0305e82c33
        url:
          type: string
          example: https://results.example/rottesmell
        events:
          type: array
          items:
            type: string
            x-extensible-enum:
              - match.ended
              - tournament.started
              - tournament.ended
              - tournament.cancelled
              - tournament.starting
              - match.found
              - invitation.received
              - case.opened
            example: match.ended
          example:
            - match.ended
        includeBots:
          type: boolean
          description: Whether the events of your bot accounts are sent too.
        enabled:
          type: boolean
        disabled:
          nullable: true
          description: Why it is switched off.
          type: object
          allOf:
            - $ref: "#/components/schemas/WebhookDisabled"
        failingSince:
          type: string
          format: date-time
          nullable: true
          description: Every try since then has failed. Null if the last one did not.
        failure:
          nullable: true
          description: Why the last try failed.
          type: object
          allOf:
            - $ref: "#/components/schemas/WebhookFailure"
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - url
        - events
        - includeBots
        - enabled
        - disabled
        - failingSince
        - failure
        - createdAt
    WebhookPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Webhook"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    ServerWebhookChanges:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
          description: An `https` or `http` URL on a public address. Redirects are not followed.
          example: https://results.example/rottesmell
        enabled:
          type: boolean
          description: Switching off fails the deliveries that wait.
          nullable: true
          x-null-is-unset: true
        events:
          type: array
          items:
            type: string
            enum:
              - match.ended
              - tournament.started
              - tournament.ended
              - tournament.cancelled
              - tournament.starting
              - match.found
              - invitation.received
              - case.opened
          minItems: 1
          maxItems: 32
          example:
            - match.ended
    WebhookDeliveryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/WebhookDelivery"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    InvitationBrief:
      type: object
      properties:
        id:
          type: string
          example: inv_9a0364b9e99bb480dd25e1f0284c85
        lobbyId:
          type: string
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
          example: pending
          description: "So far: `pending`, `accepted`, `declined`, `cancelled`, `expired`."
        rematchOf:
          type: string
          nullable: true
          example: null
        expiresAt:
          type: string
          format: date-time
      description: Without the lobby's code or name. Only `id` is left once the lobby has gone.
      required:
        - id
    OpenedCase:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          x-extensible-enum:
            - report
            - inhuman_timing
            - boosting
          example: report
          description: "Left out, as `user` is, if the case has been erased. So far: `report`, `inhuman_timing`,
            `boosting`."
        user:
          description: Whom it is about.
          allOf:
            - $ref: "#/components/schemas/User"
      description: The evidence and the reports are at `GET /v1/mod/cases/{id}`.
      required:
        - id
    WebhookMessageData:
      type: object
      properties:
        match:
          description: In the `match.` events, as it is at this try.
          allOf:
            - $ref: "#/components/schemas/Match"
        tournament:
          description: In the `tournament.` events, as it is at this try.
          allOf:
            - $ref: "#/components/schemas/Tournament"
        invitation:
          description: In `invitation.received`.
          allOf:
            - $ref: "#/components/schemas/InvitationBrief"
        case:
          description: In `case.opened`.
          allOf:
            - $ref: "#/components/schemas/OpenedCase"
        webhookId:
          type: string
          description: In `webhook.test`.
          example: whk_3f2504e04f8941d39a0c0305e82c33
    WebhookMessage:
      type: object
      properties:
        type:
          type: string
          x-extensible-enum:
            - match.ended
            - tournament.started
            - tournament.ended
            - tournament.cancelled
            - tournament.starting
            - match.found
            - invitation.received
            - case.opened
            - webhook.test
          example: match.ended
          description: "So far: `match.ended`, `tournament.started`, `tournament.ended`, `tournament.cancelled`,
            `tournament.starting`, `match.found`, `invitation.received`, `case.opened`, `webhook.test`."
        timestamp:
          type: string
          format: date-time
          description: When the event happened.
        data:
          $ref: "#/components/schemas/WebhookMessageData"
      description: The body that a webhook's endpoint is sent.
      required:
        - type
        - timestamp
        - data
    NewWebhook:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
          description: An `https` or `http` URL on a public address. Redirects are not followed.
          example: https://results.example/rottesmell
        events:
          type: array
          items:
            type: string
            enum:
              - match.ended
              - tournament.started
              - tournament.ended
              - tournament.cancelled
              - tournament.starting
              - match.found
              - invitation.received
          minItems: 1
          maxItems: 32
          example:
            - match.ended
        includeBots:
          type: boolean
          description: Whether the events of your bot accounts are sent too. By default they are not.
          nullable: true
          x-null-is-unset: true
      required:
        - url
        - events
    WebhookChanges:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
          description: An `https` or `http` URL on a public address. Redirects are not followed.
          example: https://results.example/rottesmell
        events:
          type: array
          items:
            type: string
            enum:
              - match.ended
              - tournament.started
              - tournament.ended
              - tournament.cancelled
              - tournament.starting
              - match.found
              - invitation.received
          minItems: 1
          maxItems: 32
          example:
            - match.ended
        includeBots:
          type: boolean
          description: Whether the events of your bot accounts are sent too.
          nullable: true
          x-null-is-unset: true
        enabled:
          type: boolean
          description: Switching off fails the deliveries that wait.
          nullable: true
          x-null-is-unset: true
    SignInProvider:
      type: object
      properties:
        id:
          type: string
          example: feide
        name:
          type: string
          example: Feide
      required:
        - id
        - name
    SignInOptions:
      type: object
      properties:
        guests:
          type: boolean
          description: Whether `POST /v1/auth/guest` makes a guest.
        registration:
          type: boolean
          description: Whether `POST /v1/auth/register` makes an account.
        providers:
          description: The identity providers that a user may sign in with.
          type: array
          items:
            $ref: "#/components/schemas/SignInProvider"
      required:
        - guests
        - registration
        - providers
    ServerInfo:
      type: object
      properties:
        announcement:
          type: string
          nullable: true
          description: Plain text to show to users.
          example: Back at 18:00.
        maintenance:
          type: boolean
          description: While it is true, no match starts. Running ones go on.
        version:
          type: string
          example: 0.3.0
        name:
          type: string
          example: Rottesmell
        access:
          type: string
          x-extensible-enum:
            - open
            - closed
          example: open
          description: "A `closed` server shows nothing without a token. So far: `open`, `closed`."
        signIn:
          $ref: "#/components/schemas/SignInOptions"
        features:
          type: array
          items:
            type: string
          description: The parts of the API that this server has.
          example:
            - lobbies
            - tournaments
      description: What a server is and offers.
      required:
        - announcement
        - maintenance
        - version
        - name
        - access
        - signIn
        - features
    ServerNotice:
      type: object
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 500
          example: Back at 18:00.
      required:
        - text
    ServerStatus:
      type: object
      properties:
        announcement:
          type: string
          nullable: true
          description: Plain text to show to users.
          example: Back at 18:00.
        maintenance:
          type: boolean
          description: While it is true, no match starts. Running ones go on.
      description: An admin has changed the announcement or the maintenance.
      required:
        - announcement
        - maintenance
    Me:
      type: object
      properties:
        id:
          type: string
          example: usr_5d41402abc4b2a76b9719d911017c5
        kind:
          type: string
          x-extensible-enum:
            - guest
            - registered
            - bot
          example: guest
          description: "So far: `guest`, `registered`, `bot`."
        username:
          type: string
          nullable: true
          example: kari
        displayName:
          type: string
          example: Kari
        avatar:
          type: string
          example: red_fox
          description: A name to map to your own pictures. Left out if the user has chosen none.
        houseBot:
          type: string
          x-extensible-enum:
            - gentle
            - easy
            - medium
            - hard
          example: gentle
          nullable: true
          description: "The level of a bot that the server plays. So far: `gentle`, `easy`, `medium`, `hard`."
        activity:
          nullable: true
          description: The one thing that you are doing; null when free.
          type: object
          allOf:
            - $ref: "#/components/schemas/Activity"
        invitationsFrom:
          type: string
          x-extensible-enum:
            - anyone
            - following
          example: anyone
          description: "Who may invite you. So far: `anyone`, `following`."
        managedBy:
          type: string
          description: "Only a managed account has it: the id of its group."
      required:
        - id
        - kind
        - username
        - displayName
        - houseBot
        - activity
    ReactionStats:
      type: object
      properties:
        count:
          type: integer
          example: 16
        medianMs:
          type: number
          nullable: true
          example: 342.5
          description: Within 10 ms, if it is under a second.
        quantilesMs:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/ReactionQuantiles"
        bestMs:
          type: number
          nullable: true
          example: 251.3
        shareUnder100Ms:
          type: number
          nullable: true
          example: 0
          description: 0 to 1. No human reacts so fast; such a slap counts as 100 ms.
        histogram:
          type: array
          items:
            $ref: "#/components/schemas/ReactionBar"
      description: Over the slaps on cards that completed a combination.
      required:
        - count
        - medianMs
        - quantilesMs
        - bestMs
        - shareUnder100Ms
        - histogram
    SeatStats:
      type: object
      properties:
        cardsPlayed:
          type: integer
          example: 180
          description: Those laid by the server for the player too.
        cardsWon:
          type: integer
          example: 207
          description: The cards in the piles won.
        cardsBurned:
          type: integer
          example: 1
          description: Lost to wrong slaps.
        comebacks:
          type: integer
          example: 1
          description: Piles won with no cards in hand.
        piles:
          $ref: "#/components/schemas/PileCounts"
        slaps:
          $ref: "#/components/schemas/SlapCounts"
        slapsByRule:
          description: A slap counts under each combination that its card completed.
          type: array
          items:
            $ref: "#/components/schemas/RuleSlapCounts"
        spottedByRule:
          description: For each rule of which a combination has been laid.
          type: array
          items:
            $ref: "#/components/schemas/RuleSpotting"
        reactions:
          $ref: "#/components/schemas/ReactionStats"
        seat:
          type: integer
          example: 0
        user:
          $ref: "#/components/schemas/User"
        place:
          type: integer
          nullable: true
          example: 1
          description: Null if the match was not played out.
        result:
          type: string
          x-extensible-enum:
            - won
            - drawn
            - lost
          example: won
          nullable: true
          description: "So far: `won`, `drawn`, `lost`."
      required:
        - cardsPlayed
        - cardsWon
        - cardsBurned
        - comebacks
        - piles
        - slaps
        - slapsByRule
        - spottedByRule
        - reactions
        - seat
        - user
        - place
        - result
    MatchStats:
      type: object
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        counted:
          type: boolean
          description: Whether the match counts in its players' stats.
        durationMs:
          type: integer
          example: 254000
          description: From the deal to the end.
        cardsPlayed:
          type: integer
          example: 350
        seats:
          type: array
          items:
            $ref: "#/components/schemas/SeatStats"
      required:
        - matchId
        - counted
        - durationMs
        - cardsPlayed
        - seats
    HeadToHeadPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/HeadToHead"
        nextCursor:
          type: string
          nullable: true
          description: Pass it as `cursor` for the next page.
      required:
        - items
        - nextCursor
    MatchEventData:
      type: object
      description: The fields of every kind of event, for languages with no unions. Each kind says which it has.
      required:
        - matchId
        - seq
      properties:
        matchId:
          type: string
          example: mat_9b74c9897bac770ffc029102a200c5
        seq:
          type: integer
          example: 10
        at:
          type: string
          format: date-time
        cardCounts:
          type: array
          items:
            type: integer
          example:
            - 23
            - 22
        challenge:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Challenge"
        dueTo:
          type: integer
          nullable: true
        next:
          nullable: true
          type: object
          allOf:
            - $ref: "#/components/schemas/Next"
        timeBanksMs:
          type: array
          items:
            type: integer
          example:
            - 30000
            - 27400
        forfeitsAt:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
        lockedUntil:
          type: array
          items:
            type: string
            format: date-time
            nullable: true
          example:
            - null
            - null
        seat:
          type: integer
          nullable: true
        dealer:
          type: integer
          nullable: true
        endsAt:
          type: string
          format: date-time
          nullable: true
        number:
          type: integer
          nullable: true
        card:
          type: string
          pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          example: QS
        auto:
          type: boolean
          nullable: true
        burned:
          type: integer
          nullable: true
        burnedCards:
          type: array
          items:
            type: string
            pattern: ^(?:[2-9TJQKA][SHDC]|XX)$
          example:
            - 4C
        reason:
          type: string
          example: wrong_slap
        cards:
          type: integer
          example: 7
          nullable: true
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
            example: double
        slaps:
          type: array
          items:
            $ref: "#/components/schemas/Reaction"
        resumesAt:
          type: string
          format: date-time
          nullable: true
        result:
          $ref: "#/components/schemas/Result"
        shuffle:
          $ref: "#/components/schemas/Shuffle"
    MatchEvent:
      type: object
      required:
        - event
        - data
      properties:
        event:
          type: string
          example: card.played
        data:
          $ref: "#/components/schemas/MatchEventData"
      anyOf:
        - $ref: "#/components/schemas/SeatReadyEvent"
        - $ref: "#/components/schemas/MatchStartedEvent"
        - $ref: "#/components/schemas/CardPlayedEvent"
        - $ref: "#/components/schemas/SlapWrongEvent"
        - $ref: "#/components/schemas/PileWonEvent"
        - $ref: "#/components/schemas/SeatLeftEvent"
        - $ref: "#/components/schemas/MatchPausedEvent"
        - $ref: "#/components/schemas/MatchResumedEvent"
        - $ref: "#/components/schemas/MatchEndedEvent"
        - $ref: "#/components/schemas/UnknownEvent"
    UnknownEvent:
      type: object
      description: An event that a later release has added. Skip it, but keep its `seq`.
      required:
        - event
        - data
      properties:
        event:
          type: string
          example: card.wobbled
        data:
          type: object
          required:
            - matchId
            - seq
          properties:
            matchId:
              type: string
            seq:
              type: integer
          additionalProperties: true
    ListUserMatchesResultFilter:
      type: string
      enum:
        - won
        - drawn
        - lost
