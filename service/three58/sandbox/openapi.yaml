openapi: 3.0.3
info:
  title: 3-5-8 sandbox
  version: 3.0.0
  description: |
    The routes that only `three58 sandbox` serves. They are kept out of the service's contract, so
    that a generated client has no call that fails in production, and so that a contract test
    neither moves the clock nor orders faults for itself.
servers:
  - url: /
security:
  - apiKey: []
paths:
  /v1/sandbox/clock:
    post:
      operationId: advanceClock
      summary: Move the time on
      description: >-
        Answers once all that fell due in that time has been done, in order. With 0 it only waits
        for bots' moves and webhooks that are due. The time can be moved by 100 years in all.
        A break ends when its time is up. A held game stays held, unless it is abandoned.
        A seat with an open stream stays connected meanwhile. Heartbeats, the length of a stream or
        a long poll, and the `webhook-timestamp` header keep to real time.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              x-closed: true
              required: [advance_seconds]
              properties:
                advance_seconds: {type: integer, format: int64, minimum: 0}
            example: {advance_seconds: 3600}
      responses:
        "200":
          description: The service's time, which goes on running.
          content:
            application/json:
              schema:
                type: object
                required: [now]
                properties:
                  now: {type: string, format: date-time}
              example: {now: "2026-03-05T09:00:00.000Z"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sandbox/games/{id}/skip:
    post:
      operationId: skipGame
      summary: Play on to a phase
      description: >-
        The medium bot moves for every seat until the phase next begins. On the way to `return`,
        each giver gives trumps. A break on the way is ended at once, but a hold is never released.
        If the game would end or be held first, the answer is 409 `wrong_phase`, and no move is
        made. A game that is waiting for players, is paused, is held or is over gets the refusal
        that a move would, except that a finished game is already at `finished`. Only a game with
        `break_seconds` or `"hold": "each_deal"` has a `break`, and there is none after its last deal.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              x-closed: true
              required: [until]
              properties:
                until: {type: string, enum: [exchange, return, trump, discard, play, break, finished]}
            example: {until: exchange}
      responses:
        "200":
          description: The game at that point, as an API key sees it.
          content:
            application/json:
              schema: {$ref: "../../openapi.yaml#/components/schemas/Game"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sandbox/faults:
    post:
      operationId: addFault
      summary: Make the next calls of an operation fail
      description: >-
        Faults for one operation are met in the order in which they were added. `rate_limited`,
        `unavailable` and `internal_error` answer 429, 503 and 500, and carry nothing out. With
        `lost_reply` the request is carried out, and the connection closes with no answer. With
        `cut_stream` it is carried out, and the answer breaks off in the middle of its first data.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              x-closed: true
              required: [operation, fault]
              properties:
                operation: {type: string, description: An `operationId` of the service's contract.}
                fault:
                  type: string
                  enum: [rate_limited, unavailable, internal_error, lost_reply, cut_stream]
                count:
                  type: integer
                  minimum: 0
                  default: 1
                  description: How many calls. 0 withdraws the faults that are waiting for them.
                game_id:
                  type: string
                  nullable: true
                  description: Only the calls that have this game in their path.
            example: {operation: playCard, fault: lost_reply, count: 1}
      responses:
        "200":
          description: The fault, as it was sent.
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sandbox/openapi.yaml:
    get:
      operationId: getSandboxContract
      summary: This document
      security: []
      responses:
        "200":
          description: OpenAPI 3.0.
          content:
            application/yaml:
              schema: {type: string}
components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: The `api_key` that the sandbox printed.
  responses:
    Problem:
      description: A refusal.
      content:
        application/problem+json:
          schema: {$ref: "../../openapi.yaml#/components/schemas/Problem"}
