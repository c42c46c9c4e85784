openapi: 3.0.3
info:
  title: 3-5-8
  version: 3.0.0
  description: |
    A rules service for 3-5-8 (Sergeant Major), the three-player trick-taking game. A client needs
    no rules of its own: each Game says whose turn it is and which cards may be chosen.

    - **Access.** Send `Authorization: Bearer TOKEN`. A seat token acts and sees as one seat of one
      game, a spectator token sees what is public in it, and an API key sees what is public in any.
      A read key may read whatever an API key may, and gets 403 `forbidden` for any change.
    - **Retries.** Give each POST an `Idempotency-Key`, and send it again until it is answered.
      Keep the Game with the highest `version` that you have seen.
    - **Growth.** Answers may gain fields, phases, event types and error codes: ignore those that
      you do not know. A body's unknown fields are refused, except in a Record, outside its `rules`.
      The operator's routes, which take only an API key, refuse an unknown query parameter. They
      are marked `x-closed`. Other routes ignore one.
    - **Values.** Nothing in an answer is `null`, outside a `patch`. In a request, `null` in an
      optional field means left out, and `5.0` means 5. Times are whole seconds in UTC. A set of
      cards is sorted by suit, then rank.
    - **Errors.** Each is a Problem with a stable `code`, in English, Turkish, Polish or Bulgarian by
      `Accept-Language`. A model wrote the translations, and no native speaker has read them.
      Access is checked first, then this contract, then the game.
servers:
  - url: /
security:
  - bearer: []
tags:
  - {name: Games, description: Making and reading games.}
  - {name: Seats, description: Sitting down and getting up.}
  - {name: Moves, description: What a seat can do on its turn.}
  - {name: Offers, description: What the players can agree on.}
  - {name: Events, description: "A game's history, filtered for the viewer."}
  - {name: Records, description: "Games written down, and the referee."}
  - {name: Advice, description: What the strong bot would do.}
  - {name: Service, description: The service itself.}

paths:
  /v1/games:
    post:
      operationId: createGame
      tags: [Games]
      summary: Create a game
      description: >-
        Needs an API key where the operator has set any. The first deal is dealt as soon as no seat
        is open. The caller gets the token of every human seat.
      security: [{}, {bearer: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        x-max-bytes: 1048576
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewGame"}
            example:
              seats: [{name: Ayşe}, {name: Bora}, {name: Cem}]
              rules: {preset: turkish, deals: 3}
      responses:
        "201":
          description: The new game as the public sees it, and its tokens.
          headers:
            Location: {$ref: "#/components/headers/Location"}
            Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Seating"}
              examples: {created: {$ref: "#/components/examples/Created"}}
          links:
            GetGame: {operationId: getGame, parameters: {id: "$response.body#/game/id"}}
            ListEvents: {operationId: listEvents, parameters: {id: "$response.body#/game/id"}}
            ExchangeCards: {operationId: exchangeCards, parameters: {id: "$response.body#/game/id"}}
            NameTrump: {operationId: nameTrump, parameters: {id: "$response.body#/game/id"}}
            DiscardCards: {operationId: discardCards, parameters: {id: "$response.body#/game/id"}}
            PlayCard: {operationId: playCard, parameters: {id: "$response.body#/game/id"}}
            FillWithBots: {operationId: fillWithBots, parameters: {id: "$response.body#/game/id"}}
            LeaveGame: {operationId: leaveGame, parameters: {id: "$response.body#/game/id"}}
            ReplaceSeatToken:
              operationId: replaceSeatToken
              parameters: {id: "$response.body#/game/id", seat: "$response.body#/seat_tokens/0/seat"}
            GetRecord: {operationId: getRecord, parameters: {id: "$response.body#/game/id"}}
            DeleteGame: {operationId: deleteGame, parameters: {id: "$response.body#/game/id"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listGames
      x-closed: true
      tags: [Games]
      summary: List games
      description: >-
        Needs an API key. The games in which one player has a seat, or those with one `reference`,
        newest first. With neither, `status` must be `waiting`, for the tables that can be joined,
        or `playing`, `stalled` or `held`, and the game that came to that state last is first.
      parameters:
        - name: player_id
          in: query
          schema: {type: string, minLength: 1, maxLength: 200}
        - name: cursor
          in: query
          description: The `next_cursor` of the page before. Empty is the first page.
          schema: {type: string, pattern: "^([1-3][0-9]{15}|[1-9][0-9]{38,39})?$", x-flaw: cursor}
        - name: limit
          in: query
          description: The most games to send.
          schema: {type: integer, minimum: 1, maximum: 100, default: 20}
        - name: status
          in: query
          schema: {$ref: "#/components/schemas/GameStatus"}
        - name: reference
          in: query
          description: It must match exactly, and cannot be given together with `player_id`.
          schema: {type: string, minLength: 1, maxLength: 200}
      responses:
        "200":
          description: A page of games, as the operator sees them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GamePage"}
              examples: {games: {$ref: "#/components/examples/Games"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}:
    get:
      operationId: getGame
      tags: [Games]
      summary: Read a game
      description: The game as this token sees it.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - name: version
          in: query
          description: >-
            Read the game as it stood after the last whole move at or before this version, or at
            its creation.
          schema: {$ref: "#/components/schemas/Version"}
        - name: If-None-Match
          in: header
          description: An ETag from an earlier answer.
          schema: {type: string}
      responses:
        "200":
          description: The game.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Game"}
              examples: {inPlay: {$ref: "#/components/examples/InPlay"}}
          links:
            EventsSince:
              operationId: listEvents
              parameters: {id: "$response.body#/id", after: "$response.body#/version"}
        "304":
          description: Nothing has changed for this viewer.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: deleteGame
      x-closed: true
      tags: [Games]
      summary: Delete a game
      description: Needs an API key. Removes the game and everything that leads to it.
      parameters:
        - $ref: "#/components/parameters/GameId"
      responses:
        "204": {description: The game is gone.}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/joins:
    post:
      operationId: joinGame
      tags: [Seats]
      summary: Join by invite code
      description: >-
        Takes the lowest open seat. Needs no token, except an API key to set `player_id`.
        A managed table needs both.
      security: [{}, {bearer: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Join"}
            example: {invite_code: k7mw-3dqa, name: Bora, entropy: x9Tq41bLw0}
      responses:
        "201": {$ref: "#/components/responses/Seated"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/invites/lookup:
    post:
      operationId: lookUpInvite
      tags: [Seats]
      summary: See where an invite code leads
      description: >-
        Takes no seat. The code goes in the body to keep it out of logs, and a wrong one counts
        against the limit as it does in a join.
      security: [{}, {bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/InviteLookup"}
            example: {invite_code: k7mw-3dqa}
      responses:
        "200":
          description: The table.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/InvitedTable"}
              examples: {invitedTable: {$ref: "#/components/examples/InvitedTable"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/bots:
    post:
      operationId: fillWithBots
      tags: [Seats]
      summary: Fill the open seats with bots
      description: >-
        For a seat or an API key; a managed table takes only the API key. The game then starts. In a
        rematch, this also fills the seats kept for players who have not asked.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BotChoice"}
            example: {level: easy}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/leave:
    post:
      operationId: leaveGame
      tags: [Seats]
      summary: Leave for good
      description: >-
        A waiting game's seat opens again; later, a medium bot takes over. The token stops working
        and its streams end. When the last human leaves, the game ends as `abandoned`, but a waiting
        table stays open if it is managed, or if an API key made it with no human seat.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "204":
          description: The seat is given up.
          headers:
            Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/rematch:
    get:
      operationId: getRematchSeat
      tags: [Seats]
      summary: See whether the rematch still has your seat
      description: For a seat of the old game, which gets no event when the rematch changes.
      parameters:
        - $ref: "#/components/parameters/GameId"
      responses:
        "200":
          description: The state of the seat.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RematchSeat"}
              examples: {rematchSeat: {$ref: "#/components/examples/RematchSeat"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: askForRematch
      tags: [Seats]
      summary: Sit down in the rematch
      description: >-
        A finished game has one rematch, with the same rules, settings and bots and nothing
        scripted. Each human's seat is kept from strangers until that player asks too, or someone
        seated fills it with a bot. Asking again with the same seat token gives the same new token.
        The spectator token works in it too. A managed table has none.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rematch"}
            example: {entropy: x9Tq41bLw0}
      responses:
        "201": {$ref: "#/components/responses/Seated"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/rematch/decline:
    post:
      operationId: declineRematch
      tags: [Seats]
      summary: Decline the rematch
      description: >-
        The seat then has `gone: declined`, here and in the rematch. Asking for the rematch undoes it.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/seats/{seat}/token:
    post:
      operationId: replaceSeatToken
      x-closed: true
      tags: [Seats]
      summary: Replace a seat's token, or add one
      description: >-
        Needs an API key. For a lost phone, all the seat's tokens and their streams end at once, here and
        in each rematch that they led to. The new token gets the seat there by asking for the rematch. With
        `keep_others`, for a second device, they go on working. A seat can have ten.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/SeatInPath"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TokenRequest"}
            example: {keep_others: true}
      responses:
        "201":
          description: The new token.
          headers:
            Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SeatToken"}
              examples: {seatToken: {$ref: "#/components/examples/SeatToken"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/seats/{seat}/leave:
    post:
      operationId: removePlayer
      x-closed: true
      tags: [Seats]
      summary: Remove a player
      description: >-
        For an API key, or for the `host` of an unmanaged table that is waiting. It is as if that
        player had left, and an unmanaged table that is waiting also gets a new invite code.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/SeatInPath"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "204":
          description: The seat is given up.
          headers:
            Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/seats/{seat}/player:
    post:
      operationId: seatSubstitute
      x-closed: true
      tags: [Seats]
      summary: Seat a substitute
      description: >-
        Needs an API key. A person takes over from a bot, or from the bot that replaced a leaver, in a game
        that has begun or is held. They get the seat's cards, score and bank, and see all that the seat has
        seen. Someone who has had another seat in the game is refused. No earlier card can be taken back.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/SeatInPath"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Substitute"}
            example: {name: Deniz, player_id: u-2077}
      responses:
        "201": {$ref: "#/components/responses/Seated"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/invite:
    post:
      operationId: renewInvite
      tags: [Seats]
      summary: Replace the invite code
      description: >-
        For a seat or an API key, while a seat is open. The old code stops working. A managed table
        takes only the API key, and a rematch has no code.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "201":
          description: The new code, which lasts 24 hours.
          headers:
            Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invite"}
              examples: {invite: {$ref: "#/components/examples/Invite"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/spectator-token:
    post:
      operationId: addSpectatorToken
      tags: [Seats]
      summary: Add a spectator token
      description: >-
        For an API key, or for the `host` of an unmanaged table that is waiting, who may not be the one who
        made it. Earlier tokens go on working. A game can have five.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "201":
          description: The new token.
          headers:
            Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SpectatorToken"}
              examples: {token: {$ref: "#/components/examples/SpectatorToken"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/back:
    post:
      operationId: comeBack
      tags: [Seats]
      summary: Take back a seat that is away
      description: Any accepted move does the same. For a seat that is not away, nothing changes.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/ready:
    post:
      operationId: sayReady
      tags: [Seats]
      summary: Be ready for the next deal
      description: >-
        A break ends early once every person who is not away has sent this. It brings back a seat that is
        away. Outside a break, nothing changes.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/reactions:
    post:
      operationId: sendReaction
      tags: [Seats]
      summary: Send a reaction
      description: >-
        It becomes the event `seat_reacted`. It is no move, so it ends no offer and makes no
        `expected_version` stale. A seat can send ten in a deal, also before and after the game.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewReaction"}
            example: {reaction: well_played}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/presence:
    get:
      operationId: getPresence
      tags: [Seats]
      summary: See who is connected
      description: >-
        A human is connected while a stream or a long poll of theirs is open, and for 20 seconds
        after any request. A bot always is, and an open seat never. A change is not an event.
      parameters:
        - $ref: "#/components/parameters/GameId"
      responses:
        "200":
          description: The three seats.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Presence"}
              examples: {presence: {$ref: "#/components/examples/Presence"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/abort:
    post:
      operationId: abortGame
      x-closed: true
      tags: [Games]
      summary: End a game now
      description: Needs an API key. The reason is `aborted`, with no winners.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: The finished game, as the operator sees it.
          headers:
            Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Game"}
              examples: {aborted: {$ref: "#/components/examples/Aborted"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/hold:
    post:
      operationId: holdGame
      x-closed: true
      tags: [Games]
      summary: Hold a game
      description: >-
        Needs an API key. No deal begins until the game is released. In the middle of a deal, a hold is a
        pause that no player can end, and it ends any offer. If the game is held already, nothing changes.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/release:
    post:
      operationId: releaseGame
      x-closed: true
      tags: [Games]
      summary: Release a held game
      description: >-
        Needs an API key. A deal that was waiting is dealt, once every seat is taken and any break is
        over. If the game is not held, nothing changes.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/results:
    get:
      operationId: listResults
      x-closed: true
      tags: [Games]
      summary: Read the finished games
      description: >-
        Needs an API key. Start with no cursor, and keep each `next_cursor`: every finished game
        then comes exactly once, abandoned and aborted ones too. An empty page means that you have
        caught up, but for any games in `unreadable`. A game that has been deleted is left out.
      parameters:
        - name: cursor
          in: query
          description: The `next_cursor` of the page before. Empty is the first page.
          schema: {type: string, pattern: "^([A-Za-z0-9_-]{683,2200})?$", x-flaw: cursor}
        - name: limit
          in: query
          description: The most games to send.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
      responses:
        "200":
          description: A page of games, as the operator sees them, roughly in the order of their ends.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResultPage"}
              examples: {results: {$ref: "#/components/examples/Results"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/erasures:
    post:
      operationId: erasePlayer
      x-closed: true
      tags: [Games]
      summary: Erase a person
      description: >-
        Needs an API key. The person leaves their unfinished games, and their name and id are removed
        from all that is stored. The other players keep the games. After a 503, send it again, and it
        carries on. A request that has worked for 20 seconds gets one, so that no proxy cuts it off.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ErasureRequest"}
            example: {player_id: u-1042}
      responses:
        "200":
          description: Nothing of the person is left.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Erasure"}
              examples: {erasure: {$ref: "#/components/examples/Erasure"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/exchanges:
    post:
      operationId: exchangeCards
      tags: [Moves]
      summary: Give cards in the exchange
      description: >-
        Make every gift in `you.gifts_due` at once. The service makes the returns.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExchangeMove"}
            example: {gifts: [{to_seat: 0, cards: [C2, HQ]}]}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/trump:
    post:
      operationId: nameTrump
      tags: [Moves]
      summary: Name trump
      description: >-
        The dealer names one of the four suits.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TrumpMove"}
            example: {suit: hearts}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/no-trump:
    post:
      operationId: nameNoTrump
      tags: [Moves]
      summary: Name no trump
      description: >-
        In place of a suit, when `you.legal_contracts` has `no_trump`.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NoTrumpMove"}
            example: {}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/misere:
    post:
      operationId: nameMisere
      tags: [Moves]
      summary: Name misère
      description: >-
        In place of a suit, when `you.legal_contracts` has `misere`. Tricks then count against a seat.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NoTrumpMove"}
            example: {}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/pass:
    post:
      operationId: passDeal
      tags: [Moves]
      summary: Pass for a new deal
      description: >-
        When `you.legal_contracts` has `pass`. The cards are dealt again, with the same deal number and
        roles.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NoTrumpMove"}
            example: {}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/returns:
    post:
      operationId: returnCards
      tags: [Moves]
      summary: Return cards for the trumps in a gift
      description: >-
        In the phase `return`, choose `you.return_due` cards from `you.legal_cards`. The highest cards
        that are owed for the gift's other suits go back with them.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReturnMove"}
            example: {cards: [C2]}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/discards:
    post:
      operationId: discardCards
      tags: [Moves]
      summary: Discard four cards
      description: >-
        The dealer lays four cards face down. The service hands over the kitty.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DiscardMove"}
            example: {cards: [C2, C3, D4, S5]}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/plays:
    post:
      operationId: playCard
      tags: [Moves]
      summary: Play a card
      description: >-
        Play one of `you.legal_cards`. The last card of a deal also scores it and deals the next.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlayMove"}
            example: {card: HA, expected_version: 8}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/claim:
    post:
      operationId: claimTricks
      tags: [Moves]
      summary: Claim the remaining tricks
      description: >-
        When `you.can_claim`. The service plays the deal out as ordinary events.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NoTrumpMove"}
            example: {}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "204": {$ref: "#/components/responses/MovedBriefly"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/offers:
    post:
      operationId: makeOffer
      tags: [Offers]
      summary: Offer a take-back, a pause or an end
      description: >-
        In a game made with `offers`. A take-back or an end needs the yes of every seated person, even
        one who is away. A pause needs that of everyone who is not away. Bots agree at once. One refusal
        or any move ends the offer, so a bot waits ten seconds before it moves. One offer is open at a
        time, and in a deal a seat can make five that ask a person. None can be made during a break.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewOffer"}
            example: {kind: pause}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/offers/answer:
    post:
      operationId: answerOffer
      tags: [Offers]
      summary: Accept or refuse the open offer
      description: >-
        Whoever made it withdraws it by refusing it. When the seat on turn accepts, its `deadline` is
        put off by the time until the offer closes. After a minute, the offer is withdrawn for its maker.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OfferAnswer"}
            example: {accept: true}
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/resume:
    post:
      operationId: resumeGame
      tags: [Offers]
      summary: Resume a paused game
      description: >-
        For any player. If the game is not paused, nothing changes.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/events:
    get:
      operationId: listEvents
      tags: [Events]
      summary: Read a page of events
      description: >-
        A page ends at about 256 kB, so it may be shorter than `limit`. More remain while
        `next_after` is below `version`.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/After"
        - name: limit
          in: query
          description: The most events to send.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 200}
        - name: wait
          in: query
          description: >-
            If `after` is the game's version, wait this many seconds for an event. A long wait sends
            white space ahead of the page, so that no HTTP library times out.
          schema: {type: integer, minimum: 0, maximum: 30, default: 0}
        - $ref: "#/components/parameters/WithGame"
        - $ref: "#/components/parameters/Patches"
        - $ref: "#/components/parameters/Digest"
      responses:
        "200":
          description: The events after `after`, in order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventPage"}
              examples: {firstTrick: {$ref: "#/components/examples/Events"}}
          links:
            NextPage:
              operationId: listEvents
              parameters: {id: $request.path.id, after: "$response.body#/next_after"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/audit:
    get:
      operationId: getAudit
      x-closed: true
      tags: [Events]
      summary: See who did what
      description: >-
        Needs an API key. These are the game's events, each with `by`. They have every card of the
        deals that are over, an abandoned one too, and no hidden card of a deal in play. A
        `token_replaced` or `token_added` has the `seq` of the event before it, and does not count
        towards `limit`. A page ends at about 256 kB, and more remain while `next_after` is below
        `version`.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/After"
        - name: limit
          in: query
          description: The most events to send.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 200}
      responses:
        "200":
          description: The events after `after`, in order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventPage"}
              examples: {audit: {$ref: "#/components/examples/Audit"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/stream:
    get:
      operationId: streamEvents
      tags: [Events]
      summary: Follow the events as they happen
      description: >-
        Server-sent events: each `id` is a `seq` and each `data` one Event, and comment lines are
        heartbeats. When it ends, connect again from the last `id`, to any server. It ends at once if
        the game has no such `seq`. A server with no room for another stream answers 503.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/After"
        - name: seconds
          in: query
          description: The longest that the stream stays open.
          schema: {type: integer, minimum: 1, maximum: 86400, default: 900}
        - name: Last-Event-ID
          in: header
          description: Overrides `after`.
          schema: {$ref: "#/components/schemas/Version"}
        - $ref: "#/components/parameters/WithGame"
        - $ref: "#/components/parameters/Patches"
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              # No type: some tools take this for the whole body, and others for each event.
              schema: {description: Server-sent events. Each `data` is one Event as JSON.}
              example: |
                id: 9
                data: {"seq":9,"type":"card_played","at":"2026-12-25T09:34:53Z","seat":2,"card":"ST"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/record:
    get:
      operationId: getRecord
      tags: [Records]
      summary: Export the finished deals
      description: Every card and move of them, with their proofs, and nothing of the deal in play.
      parameters:
        - $ref: "#/components/parameters/GameId"
      responses:
        "200":
          description: The record, which is the same for every viewer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Record"}
              examples: {oneDeal: {$ref: "#/components/examples/OneDeal"}}
          links:
            JudgeRecord: {operationId: judgeRecord, requestBody: $response.body}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/verdicts:
    post:
      operationId: judgeRecord
      tags: [Records]
      summary: Judge a record
      description: Needs an API key where the operator has set any. Stores nothing.
      security: [{}, {bearer: []}]
      requestBody:
        required: true
        x-max-bytes: 1048576
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Record"}
            examples: {oneDeal: {$ref: "#/components/examples/OneDeal"}}
      responses:
        "200":
          description: The verdict, legal or not.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Verdict"}
              examples: {revoked: {$ref: "#/components/examples/Revoked"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/positions:
    post:
      operationId: judgePosition
      tags: [Advice]
      summary: Ask about a position, with no game
      description: >-
        For a service that keeps its own state. It takes what one seat knows, and stores no game.
        Needs an API key where the operator has set any. With no answer to a `strong` search from a
        worker in 8 seconds, it is 503.
      security: [{}, {bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Position"}
            example:
              phase: play
              seat: 2
              dealer: 0
              trump: spades
              hand: [C2, C5, C7, C9, D3, D7, D8, DT, DJ, DQ, H3, H5, HA, S5, SQ, SA]
              plays: [H4]
              level: medium
      responses:
        "200":
          description: What is legal and, with a `level`, what that bot would do.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PositionReport"}
              examples: {positionReport: {$ref: "#/components/examples/PositionReport"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/hint:
    get:
      operationId: getHint
      tags: [Advice]
      summary: Ask what to do now
      description: >-
        The strong bot's move from this seat's knowledge alone. For the seat on turn, in a game
        made with `hints`. With no answer from a worker in 8 seconds, it is 503.
      parameters:
        - $ref: "#/components/parameters/GameId"
      responses:
        "200":
          description: The move, its `reason` and, for a play, a contract or a return, how each choice rates.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hint"}
              examples: {hint: {$ref: "#/components/examples/Hint"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/deals/{n}/analysis:
    get:
      operationId: getAnalysis
      tags: [Advice]
      summary: Review a finished deal
      description: >-
        Each decision is judged on what its seat knew then. It is computed once and kept. With no
        answer from a worker in 8 seconds, it is 503.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - name: "n"
          in: path
          required: true
          description: The deal's number.
          schema: {type: integer, minimum: 1, maximum: 99}
      responses:
        "200":
          description: The decisions before the play, the 48 plays, and each seat's totals.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Analysis"}
              examples: {analysis: {$ref: "#/components/examples/Analysis"}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/presets:
    get:
      operationId: listPresets
      tags: [Games]
      summary: List the presets
      security: []
      responses:
        "200":
          description: Each preset with all its options.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PresetList"}
              examples: {presets: {$ref: "#/components/examples/Presets"}}

  /v1/service:
    get:
      operationId: getServiceInfo
      tags: [Service]
      summary: What this deployment allows
      security: []
      responses:
        "200":
          description: What a client may want to know before it offers anything.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServiceInfo"}
              examples: {serviceInfo: {$ref: "#/components/examples/ServiceInfo"}}

  /v1/idempotency-keys:
    post:
      operationId: makeIdempotencyKey
      tags: [Service]
      summary: Get a key that nobody can guess
      description: >-
        For a client that has no secure source of random numbers. Whoever guessed the key of a create
        or a join could fetch its tokens. Nothing is stored.
      security: []
      responses:
        "200":
          description: A new random UUID.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RandomKey"}
              examples: {randomKey: {$ref: "#/components/examples/RandomKey"}}

  /healthz:
    get:
      operationId: getHealth
      tags: [Service]
      summary: Is the process alive?
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}

  /readyz:
    get:
      operationId: getReadiness
      tags: [Service]
      summary: Can it store a move?
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /metrics:
    get:
      operationId: getMetrics
      tags: [Service]
      summary: Prometheus metrics
      description: Needs a read key or an API key where the operator has set either.
      security: [{}, {bearer: []}]
      responses:
        "200":
          description: In Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
              example: |
                # HELP three58_redis_up Whether every bucket answered.
                # TYPE three58_redis_up gauge
                three58_redis_up 1.0
        "401": {$ref: "#/components/responses/Unauthorized"}

  /openapi.yaml:
    get:
      operationId: getContract
      tags: [Service]
      summary: This contract
      security: []
      responses:
        "200":
          description: The file that requests are validated against.
          content:
            application/yaml: {}

  /docs:
    get:
      operationId: getDocs
      tags: [Service]
      summary: A browser for this contract
      security: []
      responses:
        "200": {$ref: "#/components/responses/Page"}

  /:
    get:
      operationId: getWebTable
      tags: [Service]
      summary: A card table in the browser
      security: []
      responses:
        "200": {$ref: "#/components/responses/Page"}

# OpenAPI 3.0 has no `webhooks`, so this is the extension that Redoc reads.
x-webhooks:
  webhook:
    post:
      operationId: receiveWebhook
      tags: [Events]
      summary: Receive a webhook
      description: Your backend serves this, at `THREE58_WEBHOOK_URL`.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Webhook"}
      responses:
        "204": {description: Any 2xx within 15 seconds will do. Otherwise it is sent again later.}

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A seat token, a spectator token, an API key or a read key.

  parameters:
    GameId:
      name: id
      in: path
      required: true
      description: The game's `id`.
      schema: {type: string}
    SeatInPath:
      name: seat
      in: path
      required: true
      schema: {$ref: "#/components/schemas/SeatNumber"}
    After:
      name: after
      in: query
      description: The `seq` of the last event that you have.
      schema: {type: integer, minimum: 0, maximum: 2147483647, default: 0}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        New for each new request, quoted or bare. The same request with the same key gets the first
        answer again and changes nothing. On a create or a join with no API key it is a secret,
        since it fetches the answer's tokens again, so it must be a random UUID there. A create or a
        join refuses a key of all zeros.
      schema: {type: string, pattern: "^[!-~]{1,128}$", x-flaw: key}
    WithGame:
      name: with_game
      in: query
      description: The last event of each whole move then has `game`, so a client never has to read.
      schema: {type: boolean, default: false}
    Patches:
      name: patches
      in: query
      description: >-
        With `with_game`, only the first Game of a stream or a page is whole. Later moves have
        `patch` in place of `game`.
      schema: {type: boolean, default: false}
    Digest:
      name: digest
      in: query
      description: >-
        With `patches`, the last `digest` that a page gave you. If it fits the Game at `after`, this
        page's first Game is a patch too.
      schema: {type: string, maxLength: 64}
    Prefer:
      name: Prefer
      in: header
      description: >-
        With `return=minimal`, an accepted move is answered with 204 and no Game. It is for a client
        that follows the events with `with_game`.
      schema: {type: string}

  headers:
    ETag:
      description: Differs from viewer to viewer.
      required: true
      schema: {type: string}
    Location:
      description: The game's path, with a proxy's path prefix if the service has been told of one.
      required: true
      schema: {type: string}
    IdempotentReplayed:
      description: "`true` when this is the first answer again."
      schema: {type: string}
    RetryAfter:
      description: Seconds to wait before trying again.
      required: true
      schema: {type: integer}

  responses:
    Moved:
      description: The game just after the move, as the seat sees it.
      headers:
        Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Game"}
          examples: {inPlay: {$ref: "#/components/examples/InPlay"}}
      links:
        GetGame: {operationId: getGame, parameters: {id: "$response.body#/id"}}
    MovedBriefly:
      description: "The move was accepted, and the request had `Prefer: return=minimal`."
      headers:
        Game-Version:
          description: The game's version just after the move.
          required: true
          schema: {type: integer}
        Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
    Seated:
      description: The caller's own token, and the game as that seat sees it.
      headers:
        Location: {$ref: "#/components/headers/Location"}
        Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Seating"}
          examples: {joined: {$ref: "#/components/examples/Joined"}}
      links:
        GetGame: {operationId: getGame, parameters: {id: "$response.body#/game/id"}}
    Healthy:
      description: Yes.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Health"}
          example: {status: ok}
    Page:
      description: A web page that loads nothing from elsewhere.
      content:
        text/html:
          schema: {type: string}
    InvalidRequest:
      description: "`invalid_request`: against this contract. `errors` names each field and cause."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {nearMiss: {$ref: "#/components/examples/NearMiss"}}
    Unauthorized:
      description: "`unauthorized`: no token, not one of this game, or no API key where one is needed."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {unauthorized: {$ref: "#/components/examples/Unauthorized"}}
    Forbidden:
      description: "`forbidden`: the token is good, but may not do this."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {forbidden: {$ref: "#/components/examples/Forbidden"}}
    NotFound:
      description: "`game_not_found`, `invite_not_found` or `not_found`."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {notFound: {$ref: "#/components/examples/NotFound"}}
    Refused:
      description: >-
        The game refuses. For a move, the first that applies of `stale_version`, `game_over`,
        `paused`, `wrong_phase`, `not_your_turn`, `no_trump_not_allowed`, `contract_not_allowed`,
        `wrong_exchange`, `wrong_return`, `card_not_in_hand`, `trump_not_broken`,
        `must_follow_suit`, `must_trump` and `must_overtake`, with `version` and `legal_cards`. Elsewhere, also
        `table_full`, `already_seated`, `seat_not_human`, `cannot_claim`, `offer_open`, `no_offer`,
        `nothing_to_take_back`, `too_many_offers`, `reaction_not_allowed`, `too_many_reactions`,
        `too_many_tokens`, `too_many_changes` and `deal_not_finished`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {revoke: {$ref: "#/components/examples/Revoke"}}
    BodyTooLarge:
      description: "`body_too_large`: over 1 MiB for a new game or a record, or 16 KiB elsewhere."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {bodyTooLarge: {$ref: "#/components/examples/BodyTooLarge"}}
    UnsupportedMediaType:
      description: "`unsupported_media_type`: a body must be `application/json`, and not compressed."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {unsupportedMediaType: {$ref: "#/components/examples/UnsupportedMediaType"}}
    Unprocessable:
      description: >-
        What a schema cannot say: `idempotency_key_reused`, `invalid_deal` (not one whole deck),
        `invalid_position` (it cannot have arisen),
        `invalid_game` (options that do not go together, two contracts in one recorded deal, three
        bots, a field that the seat's kind does not take, `record` beside
        `rules` or `scripted_deals`, or at a managed table one person twice or a join with no
        `player_id`) or `invalid_record` (not legal; see `fault`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {unprocessable: {$ref: "#/components/examples/Unprocessable"}}
    RateLimited:
      description: "`rate_limited`: nothing was done. Wait, and send the same request again."
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {rateLimited: {$ref: "#/components/examples/RateLimited"}}
    InternalError:
      description: "`internal_error`: the operator can find the cause by `request_id`."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {internalError: {$ref: "#/components/examples/InternalError"}}
    Unavailable:
      description: >-
        `unavailable`. A write may or may not have been stored: send it again with the same
        `Idempotency-Key`.
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples: {unavailable: {$ref: "#/components/examples/Unavailable"}}

  schemas:
    Card:
      type: string
      description: The suit (C, D, H, S), then the rank (2 to 9, T, J, Q, K, A).
      enum: [
        C2, C3, C4, C5, C6, C7, C8, C9, CT, CJ, CQ, CK, CA,
        D2, D3, D4, D5, D6, D7, D8, D9, DT, DJ, DQ, DK, DA,
        H2, H3, H4, H5, H6, H7, H8, H9, HT, HJ, HQ, HK, HA,
        S2, S3, S4, S5, S6, S7, S8, S9, ST, SJ, SQ, SK, SA]
    Suit:
      type: string
      enum: [clubs, diamonds, hearts, spades]
    SeatNumber:
      type: integer
      description: Seats run clockwise.
      minimum: 0
      maximum: 2
    Version:
      type: integer
      description: The `seq` of an event.
      minimum: 0
      maximum: 2147483647
    ExpectedVersion:
      nullable: true
      type: integer
      description: >-
        The version on which the move was chosen. It is refused as `stale_version` if any move was
        made after that, or if the game has no such version.
      minimum: 0
      maximum: 2147483647
    PlayerName:
      type: string
      description: >-
        In any script. One with nothing visible in it counts as left out. Seat 0 without one is
        "Player 1", and so on.
      maxLength: 40
      pattern: '^([^\x00-\x1F\x7F-\x9F]*|[\x09-\x0D ]*)$'
      x-flaw: control
    Avatar:
      type: string
      description: >-
        The app's own text for a picture, such as its id. Every viewer sees it, and it is kept and
        erased with the name. Empty counts as left out.
      maxLength: 200
      pattern: '^([^\x00-\x1F\x7F-\x9F]*|[\x09-\x0D ]*)$'
      x-flaw: control
    Reaction:
      type: string
      description: A code, for which the app supplies the words or the picture.
      pattern: "^[A-Za-z0-9_.-]{1,32}$"
    PlayerId:
      type: string
      description: >-
        The operator's own id for a person. Setting it takes an API key, and only API keys and
        webhooks see it. Empty counts as left out.
      maxLength: 200
    Entropy:
      type: string
      description: Random text of the player's own, which goes into the first deal's shuffle.
      pattern: "^[A-Za-z0-9_-]{0,64}$"
    TurnSeconds:
      type: integer
      description: >-
        The clock on each human move. When it runs out, the medium bot makes that one move. Left
        out or 0, there is no clock.
      minimum: 0
      maximum: 604800

    # Requests

    NewGame:
      type: object
      description: >-
        With no fields, a Turkish game for three people. With a legal `record`, in place of `rules`
        and `scripted_deals`, the game carries on from where that stops.
      additionalProperties: false
      properties:
        seats:
          type: array
          nullable: true
          description: None, for three people, or three that are not all bots.
          not: {minItems: 1, maxItems: 2}
          maxItems: 3
          items: {$ref: "#/components/schemas/NewSeat"}
        rules: {type: object, nullable: true, allOf: [$ref: "#/components/schemas/RuleChoices"]}
        scripted_deals:
          type: array
          nullable: true
          description: Fixes the first deals, for tests and puzzles. Later ones are shuffled. A pass uses up one.
          maxItems: 126
          items: {$ref: "#/components/schemas/ScriptedDeal"}
        record: {type: object, nullable: true, allOf: [$ref: "#/components/schemas/Record"]}
        turn_seconds: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/TurnSeconds"]}
        hints: {type: boolean, nullable: true, description: Lets the seats ask for hints. Off if left out.}
        away_seconds:
          type: integer
          nullable: true
          description: >-
            A human goes away once they have been on turn this long and are not connected. The
            medium bot then moves for them until they come back. Left out or 0, never.
          minimum: 0
          maximum: 604800
        away_after_timeouts:
          type: integer
          nullable: true
          description: A human goes away when their clock has run out this many times running.
          minimum: 0
          maximum: 99
        abandon_seconds:
          type: integer
          nullable: true
          description: >-
            The game ends as `abandoned` when nothing has happened in it for this long and no clock
            is running. Left out or 0, it is 90 days.
          minimum: 0
          maximum: 315360000
        managed:
          type: boolean
          nullable: true
          description: >-
            Needs an API key. Only the operator then seats anyone, and one person holds one seat.
            Players see no invite code, and cannot add bots, invite or ask for a rematch.
        reference:
          type: string
          nullable: true
          description: Needs an API key. The operator's own label, which a rematch inherits.
          maxLength: 200
        bot_seed:
          type: integer
          nullable: true
          format: int64
          description: >-
            The same cards and moves then get the same moves from every bot. A strong bot waits for
            its search however long that takes. JavaScript rounds a seed of more than 53 bits.
          minimum: -9223372036854775808
          maximum: 9223372036854775807
        bank_seconds:
          type: integer
          nullable: true
          description: Each seat's reserve for the whole game, which is spent once `turn_seconds` is up.
          minimum: 0
          maximum: 31536000
        offers:
          type: boolean
          nullable: true
          description: Lets the seats offer a take-back, a pause or an end. Off if left out.
        turn_webhooks:
          type: boolean
          nullable: true
          description: False leaves out the webhook `turn.started` for this game.
        deal_seed:
          type: string
          nullable: true
          description: >-
            Games with the same seed get the same decks, and are `scripted`. Whoever knows it can work
            out every hand, so make it random and keep it secret. No answer has it, and a rematch does
            not inherit it. A pass, an exchange or an early win still makes the games differ, so
            docs/backend.md has the rules for a duplicate tournament.
          maxLength: 200
        break_seconds:
          type: integer
          nullable: true
          description: >-
            After each deal but the last, the phase is `break` for this long, and no clock runs. Left
            out or 0, the next deal begins at once.
          minimum: 0
          maximum: 300
        hold:
          type: string
          nullable: true
          description: >-
            Needs an API key. With `start` the first deal waits until the operator releases the game,
            and with `each_deal` every deal does. A rematch does not inherit it.
          pattern: "^(start|each_deal|)$"
          x-flaw: enum
        bot_delay_ms:
          type: integer
          nullable: true
          description: >-
            The mean pause before a bot moves, from 200. Each pause is drawn at random within 40% of
            it. Left out or 0, every pause is the server's `THREE58_BOT_DELAY_MS`.
          minimum: 0
          maximum: 10000
          not: {minimum: 1, maximum: 199}
        reactions:
          type: array
          nullable: true
          description: What the players may send to each other. With none, they cannot react.
          maxItems: 50
          items: {$ref: "#/components/schemas/Reaction"}
    NewReaction:
      type: object
      additionalProperties: false
      required: [reaction]
      properties:
        reaction: {$ref: "#/components/schemas/Reaction"}
    Substitute:
      type: object
      description: A managed table needs `player_id`.
      additionalProperties: false
      properties:
        name: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/PlayerName"]}
        player_id: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/PlayerId"]}
        avatar: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Avatar"]}
    NewOffer:
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind: {$ref: "#/components/schemas/OfferKind"}
        expected_version: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/ExpectedVersion"]}
    OfferKind:
      type: string
      description: >-
        `take_back` undoes the asker's last card of this deal and all played since, but never a card that
        came with the game's record. `end` finishes the game as `agreed`, with no winners.
      enum: [take_back, pause, end]
    OfferAnswer:
      type: object
      additionalProperties: false
      required: [accept]
      properties:
        accept: {type: boolean}
        expected_version:
          type: integer
          nullable: true
          description: >-
            The version that showed the offer. If a later offer is open, the answer gets `stale_version`.
            So does an answer without it, if the seat has left another offer unanswered since its last move.
          minimum: 0
          maximum: 2147483647
    TokenRequest:
      type: object
      additionalProperties: false
      properties:
        keep_others: {type: boolean, nullable: true}
    GameStatus:
      type: string
      description: >-
        `on_turn` is the part of `playing` in which the player is to move. `left` is the games that
        went on without the player, and `all` includes those. `stalled` is the part of `playing`
        that is paused or has every human away. `held` is the games that the operator is holding. Neither
        can be given together with `player_id`.
      enum: [waiting, playing, on_turn, finished, left, stalled, all, held]
    ErasureRequest:
      type: object
      additionalProperties: false
      required: [player_id]
      properties:
        player_id: {type: string, minLength: 1, maxLength: 200}
    NewSeat:
      type: object
      additionalProperties: false
      properties:
        kind: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/SeatKind"]}
        name: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/PlayerName"]}
        level: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/BotLevel"]}
        player_id: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/PlayerId"]}
        avatar: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Avatar"]}
    SeatKind:
      type: string
      description: >-
        `human` if left out. An `open` seat is taken by invite code and has no other field. Only a
        `bot` has a level, and only a `human` a player_id.
      enum: [human, open, bot]
    BotLevel:
      type: string
      description: "For a seat, `medium` if left out."
      enum: [beginner, easy, medium, strong]
    Join:
      type: object
      additionalProperties: false
      required: [invite_code]
      properties:
        invite_code:
          type: string
          description: In any letter case, with any spaces or hyphens.
          minLength: 1
          maxLength: 64
        name: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/PlayerName"]}
        entropy: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Entropy"]}
        player_id: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/PlayerId"]}
        avatar: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Avatar"]}
    InviteLookup:
      type: object
      additionalProperties: false
      required: [invite_code]
      properties:
        invite_code: {type: string, minLength: 1, maxLength: 64}
    BotChoice:
      type: object
      additionalProperties: false
      properties:
        level: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/BotLevel"]}
    Rematch:
      type: object
      additionalProperties: false
      properties:
        entropy: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Entropy"]}
    RuleChoices:
      type: object
      description: A preset, and any options that override it. Rules describes each.
      additionalProperties: false
      properties:
        preset: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/PresetName"]}
        first_dealer: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/FirstDealer"]}
        must_trump: {type: boolean, nullable: true}
        must_overtake: {type: boolean, nullable: true}
        kitty_first: {type: boolean, nullable: true}
        exchange_order: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/ExchangeOrder"]}
        amnesty: {type: boolean, nullable: true}
        twelve_wins: {type: boolean, nullable: true}
        deals: {type: integer, nullable: true, minimum: 1, maximum: 99}
        targets: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Targets"]}
        first_lead: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/FirstLead"]}
        rotation: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Rotation"]}
        no_trump: {type: boolean, nullable: true}
        points_to_win: {type: integer, nullable: true, minimum: 0, maximum: 99}
        misere: {type: boolean, nullable: true}
        each_contract_once: {type: boolean, nullable: true}
        choose_on: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/ChooseOn"]}
        passes: {type: integer, nullable: true, minimum: 0, maximum: 9}
        exchange: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/ExchangeDuty"]}
        exchange_time: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/ExchangeTime"]}
        trump_return: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/TrumpReturn"]}
        kitty_shown: {type: boolean, nullable: true}
        overtake_trumps: {type: boolean, nullable: true}
        must_undertrump: {type: boolean, nullable: true}
        trump_lead: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/TrumpLead"]}
    ChooseOn:
      type: string
      enum: [whole_hand, first_six]
    ExchangeDuty:
      type: string
      enum: [compulsory, optional, none]
    ExchangeTime:
      type: string
      enum: [before_contract, after_contract]
    TrumpReturn:
      type: string
      enum: [highest, chosen]
    TrumpLead:
      type: string
      enum: [free, once_broken, honours_or_broken]
    Targets:
      type: string
      enum: [eight_five_three, nine_five_two]
    FirstLead:
      type: string
      enum: [left_of_dealer, dealer]
    Rotation:
      type: string
      enum: [left, right]
    PresetName:
      type: string
      description: "`turkish` if left out."
      enum: [turkish, turkish_overtake, sergeant_major, turkish_no_trump, turkish_batak, nine_five_two,
        polish, bulgarian]
    FirstDealer:
      type: string
      enum: [two_of_diamonds, first_seat, two_of_clubs]
    ExchangeOrder:
      type: string
      enum: [previous_target, new_target]
    DealCount:
      type: integer
      description: The game ends after this many deals.
      minimum: 1
      maximum: 99
    ScriptedDeal:
      type: object
      description: One whole deck.
      additionalProperties: false
      required: [hands, kitty]
      properties:
        hands:
          type: array
          description: In seat order. Under `first_six`, the dealer chooses on the first six of its own.
          minItems: 3
          maxItems: 3
          items:
            type: array
            minItems: 16
            maxItems: 16
            # Not uniqueItems: generators make that a set, and cannot send a list of sets.
            items: {$ref: "#/components/schemas/Card"}
        kitty:
          type: array
          minItems: 4
          maxItems: 4
          uniqueItems: true
          items: {$ref: "#/components/schemas/Card"}
    ExchangeMove:
      type: object
      additionalProperties: false
      required: [gifts]
      properties:
        gifts:
          type: array
          description: "Under `exchange: optional`, a gift may be left out, and none declines."
          maxItems: 2
          items: {$ref: "#/components/schemas/Gift"}
        expected_version: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/ExpectedVersion"]}
    Gift:
      type: object
      additionalProperties: false
      required: [to_seat, cards]
      properties:
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        cards:
          type: array
          maxItems: 16
          uniqueItems: true
          items: {$ref: "#/components/schemas/Card"}
    ReturnMove:
      type: object
      additionalProperties: false
      required: [cards]
      properties:
        cards:
          type: array
          maxItems: 16
          uniqueItems: true
          items: {$ref: "#/components/schemas/Card"}
        expected_version: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/ExpectedVersion"]}
    TrumpMove:
      type: object
      additionalProperties: false
      required: [suit]
      properties:
        suit: {$ref: "#/components/schemas/Suit"}
        expected_version: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/ExpectedVersion"]}
    NoTrumpMove:
      type: object
      additionalProperties: false
      properties:
        expected_version: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/ExpectedVersion"]}
    DiscardMove:
      type: object
      additionalProperties: false
      required: [cards]
      properties:
        cards:
          type: array
          minItems: 4
          maxItems: 4
          uniqueItems: true
          items: {$ref: "#/components/schemas/Card"}
        expected_version: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/ExpectedVersion"]}
    PlayMove:
      type: object
      additionalProperties: false
      required: [card]
      properties:
        card: {$ref: "#/components/schemas/Card"}
        expected_version: {type: integer, nullable: true, allOf: [$ref: "#/components/schemas/ExpectedVersion"]}
    Position:
      type: object
      description: What one seat knows of a deal. Fields mean what they do in that seat's Game.
      additionalProperties: false
      required: [phase, seat, dealer, hand]
      properties:
        rules: {type: object, nullable: true, allOf: [$ref: "#/components/schemas/RuleChoices"]}
        phase: {$ref: "#/components/schemas/PositionPhase"}
        seat: {$ref: "#/components/schemas/SeatNumber"}
        dealer: {$ref: "#/components/schemas/SeatNumber"}
        trump: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Suit"]}
        no_trump: {type: boolean, nullable: true}
        misere: {type: boolean, nullable: true}
        hand:
          type: array
          description: The cards held now. Under `first_six`, a dealer that is choosing has six.
          maxItems: 52
          items: {$ref: "#/components/schemas/Card"}
        plays:
          type: array
          nullable: true
          description: This deal's cards, in the order played.
          maxItems: 52
          items: {$ref: "#/components/schemas/Card"}
        gifts_due:
          type: array
          nullable: true
          maxItems: 2
          items: {$ref: "#/components/schemas/PositionGift"}
        exchanges:
          type: array
          nullable: true
          description: >-
            In the order made. A gift that has yet to be answered has an empty `returned`, and its
            receiver is taken to be on turn.
          maxItems: 2
          items: {$ref: "#/components/schemas/PositionExchange"}
        kitty:
          type: array
          nullable: true
          maxItems: 52
          items: {$ref: "#/components/schemas/Card"}
        discards:
          type: array
          nullable: true
          maxItems: 52
          items: {$ref: "#/components/schemas/Card"}
        shown_cards:
          type: array
          nullable: true
          maxItems: 52
          items: {$ref: "#/components/schemas/Card"}
        deal:
          type: integer
          nullable: true
          description: With `scores`, lets `strong` play for the game in a deal that can end it.
          minimum: 1
          maximum: 99
        scores:
          type: array
          nullable: true
          description: None, or the three totals before this deal.
          not: {minItems: 1, maxItems: 2}
          maxItems: 3
          items: {type: integer, minimum: -2000, maximum: 2000}
        level: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/BotLevel"]}
        seed:
          type: integer
          nullable: true
          format: int64
          description: One seed gives one move. Left out, every level but `medium` may vary.
          minimum: -9223372036854775808
          maximum: 9223372036854775807
        contracts_left:
          type: array
          nullable: true
          description: This seat's, under `each_contract_once`. Left out or empty, it has them all.
          maxItems: 6
          items: {$ref: "#/components/schemas/ContractName"}
        passes_left:
          type: integer
          nullable: true
          description: This seat's. Left out, it has used none.
          minimum: 0
          maximum: 9
    PositionPhase:
      type: string
      enum: [exchange, trump, discard, play, return]
    ContractName:
      type: string
      enum: [clubs, diamonds, hearts, spades, no_trump, misere]
    PositionGift:
      type: object
      additionalProperties: false
      required: [to_seat, count]
      properties:
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        count: {type: integer, minimum: 1, maximum: 16}
    PositionExchange:
      type: object
      additionalProperties: false
      required: [from_seat, to_seat, given, returned]
      properties:
        from_seat: {$ref: "#/components/schemas/SeatNumber"}
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        given:
          type: array
          maxItems: 16
          items: {$ref: "#/components/schemas/Card"}
        returned:
          type: array
          maxItems: 16
          items: {$ref: "#/components/schemas/Card"}

    # Records, in requests and answers alike. A wrong card is for the referee, so few limits apply.

    Record:
      type: object
      required: [format, deals]
      properties:
        format: {type: string, description: "`3-5-8/1`.", pattern: "^3-5-8/1$", x-flaw: enum}
        rules: {type: object, nullable: true, allOf: [$ref: "#/components/schemas/RecordRules"]}
        names:
          type: array
          nullable: true
          description: In seat order.
          maxItems: 3
          items: {$ref: "#/components/schemas/PlayerName"}
        deals:
          type: array
          description: One for each deck, passed ones included. The last may stop after any move.
          maxItems: 126
          items: {$ref: "#/components/schemas/RecordedDeal"}
    RecordRules:
      type: object
      description: >-
        As RuleChoices, and an unknown one is refused. An exported record has every option and no
        preset.
      x-closed: true # in requests only, since an exported record may gain rules
      properties:
        preset: {type: string, nullable: true, pattern: "^(turkish|turkish_overtake|sergeant_major|turkish_no_trump|turkish_batak|nine_five_two|polish|bulgarian)$", x-flaw: enum}
        first_dealer: {type: string, nullable: true, pattern: "^(two_of_diamonds|first_seat|two_of_clubs)$", x-flaw: enum}
        must_trump: {type: boolean, nullable: true}
        must_overtake: {type: boolean, nullable: true}
        kitty_first: {type: boolean, nullable: true}
        exchange_order: {type: string, nullable: true, pattern: "^(previous_target|new_target)$", x-flaw: enum}
        amnesty: {type: boolean, nullable: true}
        twelve_wins: {type: boolean, nullable: true}
        deals: {type: integer, nullable: true, minimum: 1, maximum: 99}
        targets: {type: string, nullable: true, pattern: "^(eight_five_three|nine_five_two)$", x-flaw: enum}
        first_lead: {type: string, nullable: true, pattern: "^(left_of_dealer|dealer)$", x-flaw: enum}
        rotation: {type: string, nullable: true, pattern: "^(left|right)$", x-flaw: enum}
        no_trump: {type: boolean, nullable: true}
        points_to_win: {type: integer, nullable: true, minimum: 0, maximum: 99}
        misere: {type: boolean, nullable: true}
        each_contract_once: {type: boolean, nullable: true}
        choose_on: {type: string, nullable: true, pattern: "^(whole_hand|first_six)$", x-flaw: enum}
        passes: {type: integer, nullable: true, minimum: 0, maximum: 9}
        exchange: {type: string, nullable: true, pattern: "^(compulsory|optional|none)$", x-flaw: enum}
        exchange_time: {type: string, nullable: true, pattern: "^(before_contract|after_contract)$", x-flaw: enum}
        trump_return: {type: string, nullable: true, pattern: "^(highest|chosen)$", x-flaw: enum}
        kitty_shown: {type: boolean, nullable: true}
        overtake_trumps: {type: boolean, nullable: true}
        must_undertrump: {type: boolean, nullable: true}
        trump_lead: {type: string, nullable: true, pattern: "^(free|once_broken|honours_or_broken)$", x-flaw: enum}
    RecordedDeal:
      type: object
      required: [hands, kitty]
      properties:
        hands:
          type: array
          description: As dealt, in seat order. Under `first_six`, the dealer chose on its first six.
          minItems: 3
          maxItems: 3
          items:
            type: array
            maxItems: 52
            items: {$ref: "#/components/schemas/Card"}
        kitty:
          type: array
          maxItems: 52
          items: {$ref: "#/components/schemas/Card"}
        exchanges:
          type: array
          nullable: true
          description: In the order given. A gift that was declined is empty, or left out.
          maxItems: 6
          items: {$ref: "#/components/schemas/RecordedExchange"}
        trump: {type: string, nullable: true, allOf: [$ref: "#/components/schemas/Suit"]}
        discards:
          type: array
          nullable: true
          maxItems: 20
          items: {$ref: "#/components/schemas/Card"}
        shown:
          type: array
          nullable: true
          description: The kitty cards shown. Left out, that was done correctly; empty, none was.
          maxItems: 20
          items: {$ref: "#/components/schemas/Card"}
        plays:
          type: array
          nullable: true
          description: In the order played.
          maxItems: 48
          items: {$ref: "#/components/schemas/Card"}
        proof: {type: object, nullable: true, allOf: [$ref: "#/components/schemas/Proof"]}
        no_trump: {type: boolean, nullable: true, description: In place of `trump`.}
        misere: {type: boolean, nullable: true, description: In place of `trump`.}
        passed:
          type: boolean
          nullable: true
          description: In place of `trump`. The next deck is for the same deal.
    RecordedExchange:
      type: object
      required: [from_seat, to_seat, given]
      properties:
        from_seat: {$ref: "#/components/schemas/SeatNumber"}
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        given:
          type: array
          maxItems: 16
          items: {$ref: "#/components/schemas/Card"}
        returned:
          type: array
          nullable: true
          description: >-
            Left out, the highest cards were returned, or the receiver has yet to choose. Empty,
            nothing was returned.
          maxItems: 32
          items: {$ref: "#/components/schemas/Card"}
    Proof:
      type: object
      description: What shuffled the deal. A scripted deal has none.
      required: [commitment, secret, salt]
      properties:
        commitment: {type: string, description: "The SHA-256 of the secret's bytes, in hex."}
        secret: {type: string, description: 32 bytes in hex.}
        salt: {type: string}

    # Answers
    #
    # A string that may gain values is no enum, or a generated client would refuse a newer service's.
    # Two extensions say what is sent today, and the JavaScript SDK's types are made from them:
    #   x-values    The values. A name with a capital stands for those of that schema, or of its field.
    #   x-variants  The fields that come with each `type`. `a?` may be absent, `a=B` is a B, and a name
    #               with a capital stands for that schema's fields. A field that no type lists comes with all.

    Seating:
      type: object
      required: [game, seat_tokens]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        seat_tokens:
          type: array
          items: {$ref: "#/components/schemas/SeatToken"}
        spectator_token: {type: string, description: On creation only.}
        invite_code: {type: string, description: "On creation, if a seat is open. Lasts 24 hours."}
    SeatToken:
      type: object
      required: [seat, token]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        token: {type: string}
    SpectatorToken:
      type: object
      required: [spectator_token]
      properties:
        spectator_token: {type: string}
    GamePage:
      type: object
      required: [games]
      properties:
        games:
          type: array
          items: {$ref: "#/components/schemas/Game"}
        next_cursor: {type: string, description: Absent on the last page.}
        unreadable:
          type: array
          description: >-
            The ids of games that were left out of this page because they cannot be read now. Absent
            if there are none.
          items: {type: string}
    ResultPage:
      type: object
      required: [results, next_cursor]
      properties:
        results:
          type: array
          items: {$ref: "#/components/schemas/Game"}
        next_cursor: {type: string, description: Always sent. Store it with what you did for this page.}
        unreadable:
          type: array
          description: >-
            The ids of finished games that cannot be read now, or of the first 1,000 of them. Each
            comes on a later page, once it can be read. Absent if there are none.
          items: {type: string}
    Invite:
      type: object
      required: [invite_code]
      properties:
        invite_code: {type: string}
    InvitedTable:
      type: object
      required: [game_id, phase, managed]
      properties:
        game_id: {type: string}
        phase: {type: string, x-values: [Game.phase], description: "As in a Game. Only a `waiting` table has a seat."}
        managed: {type: boolean, description: Only the operator can seat anyone.}
    RematchSeat:
      type: object
      required: [state]
      properties:
        state:
          type: string
          x-values: [none, kept, seated, taken, off]
          description: >-
            `none` until someone asks for a rematch, then `kept` for you, `seated` once you have
            asked, `taken` by a bot, or `off` if it has ended or is gone.
        removed: {type: boolean, description: "With `off`, it goes on, but you were removed from it. Absent unless true."}
    ServiceInfo:
      type: object
      required: [create_needs_api_key]
      properties:
        create_needs_api_key: {type: boolean}
    RandomKey:
      type: object
      required: [key]
      properties:
        key: {type: string}
    Erasure:
      type: object
      required: [games]
      properties:
        games: {type: integer, description: How many this request changed.}
    Presence:
      type: object
      required: [seats]
      properties:
        seats:
          type: array
          items: {$ref: "#/components/schemas/SeatPresence"}
    SeatPresence:
      type: object
      required: [seat, connected]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        connected: {type: boolean}
    Game:
      type: object
      description: Enough to draw the screen and offer the next move.
      required:
        [id, version, phase, rules, scripted, hints, seats, trick, shown_cards, score_sheet,
         next_commitment]
      properties:
        id: {type: string}
        version: {type: integer, description: The `seq` of the last event.}
        phase:
          type: string
          x-values: [waiting, exchange, return, trump, discard, play, break, finished]
          description: "`waiting`, `exchange`, `return`, `trump`, `discard`, `play`, `break` or `finished`."
        rules: {$ref: "#/components/schemas/Rules"}
        scripted: {type: boolean, description: Whoever made the game chose some of its cards.}
        hints: {type: boolean, description: Seats may ask for hints.}
        turn_seconds: {$ref: "#/components/schemas/TurnSeconds"}
        invite_code:
          type: string
          description: >-
            While the game is waiting and the code works: for those seated or, at a managed table,
            for API keys.
        deal: {type: integer, description: Counted from 1. Absent before the first.}
        dealer: {$ref: "#/components/schemas/SeatNumber"}
        trump: {$ref: "#/components/schemas/Suit"}
        turn: {$ref: "#/components/schemas/SeatNumber"}
        deadline:
          type: string
          format: date-time
          description: >-
            When the human on turn runs out of time, the bank included. An outage can put it off with
            no event.
        seats:
          type: array
          items: {$ref: "#/components/schemas/Seat"}
        trick:
          type: array
          description: The trick in play, in the order played.
          items: {$ref: "#/components/schemas/Play"}
        last_trick: {$ref: "#/components/schemas/LastTrick"}
        shown_cards:
          type: array
          description: The kitty cards that were shown in this deal.
          items: {$ref: "#/components/schemas/Card"}
        score_sheet:
          type: array
          items: {$ref: "#/components/schemas/DealScore"}
        next_commitment:
          type: string
          description: The SHA-256, in hex, of the secret that will shuffle the next deal.
        result: {$ref: "#/components/schemas/GameResult"}
        rematch_id: {type: string, description: Once someone has asked for the rematch.}
        you: {$ref: "#/components/schemas/You"}
        away_seconds: {type: integer}
        away_after_timeouts: {type: integer}
        managed: {type: boolean, description: Absent unless true.}
        reference: {type: string, description: For API keys only.}
        bot_seed: {type: integer, format: int64, description: For API keys only.}
        previous_id: {type: string, description: The game whose rematch this is.}
        finished_at: {type: string, format: date-time}
        no_trump: {type: boolean, description: In place of `trump`. Absent unless true.}
        abandon_seconds: {type: integer}
        misere: {type: boolean, description: In place of `trump`. Absent unless true.}
        created_at: {type: string, format: date-time, description: The time of the first event.}
        updated_at: {type: string, format: date-time, description: The time of the last event.}
        bank_seconds: {type: integer, description: What each seat's bank began with.}
        offers: {type: boolean, description: Seats may make offers. Absent unless true.}
        offer: {$ref: "#/components/schemas/Offer"}
        paused: {type: boolean, description: "Nothing moves until a player resumes or, if it is `held`, the operator releases it. Absent unless true."}
        turn_webhooks: {type: boolean, description: For API keys only. Absent unless false.}
        break_seconds: {type: integer}
        break_until:
          type: string
          format: date-time
          description: >-
            During a break, when its time is up. The Game shows the finished deal meanwhile, with no
            `turn`. If the game is `held`, the break also waits for the operator.
        hold: {type: string, x-values: [NewGame.hold], description: "`start` or `each_deal`."}
        held: {type: boolean, description: Nothing is dealt or played until the operator releases it. Absent unless true.}
        bot_delay_ms: {type: integer}
        reactions:
          type: array
          description: Those that the players may send.
          items: {type: string}
    Offer:
      type: object
      required: [kind, seat, waiting_for]
      properties:
        kind: {type: string, x-values: [OfferKind], description: "`take_back`, `pause` or `end`."}
        seat: {$ref: "#/components/schemas/SeatNumber"}
        waiting_for:
          type: array
          description: The seats that have yet to agree. Except for a pause, they include those that are away.
          items: {$ref: "#/components/schemas/SeatNumber"}
    Rules:
      type: object
      required:
        [first_dealer, must_trump, must_overtake, kitty_first, exchange_order, amnesty,
         twelve_wins, deals]
      properties:
        first_dealer:
          type: string
          x-values: [FirstDealer]
          description: "`two_of_diamonds` or `two_of_clubs` (whoever holds that suit's lowest), or `first_seat`."
        must_trump: {type: boolean, description: A seat that cannot follow suit must trump.}
        must_overtake: {type: boolean, description: A seat must beat the trick so far if the suit that it plays can.}
        kitty_first: {type: boolean, description: The dealer takes the kitty before discarding.}
        exchange_order:
          type: string
          x-values: [ExchangeOrder]
          description: >-
            Of two seats that are up, the one with the higher `previous_target` or `new_target`
            gives first.
        amnesty: {type: boolean, description: "Deals 4, 7, 10 and so on have no exchange."}
        twelve_wins: {type: boolean, description: Twelve tricks in one deal win the game.}
        deals: {$ref: "#/components/schemas/DealCount"}
        targets:
          type: string
          x-values: [Targets]
          description: "`eight_five_three` or `nine_five_two`: the dealer's, the next seat's, and the third."
        first_lead: {type: string, x-values: [FirstLead], description: "`left_of_dealer` or `dealer`."}
        rotation: {type: string, x-values: [Rotation], description: "Where the dealer's role passes: `left` or `right`."}
        no_trump: {type: boolean, description: The dealer may name no trump.}
        points_to_win: {type: integer, description: "A total that ends the game after a deal, or 0."}
        misere: {type: boolean, description: The dealer may name misère.}
        each_contract_once:
          type: boolean
          description: A seat cannot name a contract again until it has named all the others.
        choose_on:
          type: string
          x-values: [ChooseOn]
          description: "`whole_hand` or `first_six`: what the dealer sees until it has named the contract."
        passes: {type: integer, description: How often in a game each seat may pass for a new deal.}
        exchange:
          type: string
          x-values: [ExchangeDuty]
          description: "`compulsory`, `optional` (a gift may be smaller, or left out) or `none`."
        exchange_time:
          type: string
          x-values: [ExchangeTime]
          description: "`before_contract`, or `after_contract` and then only if the contract is a suit."
        trump_return:
          type: string
          x-values: [TrumpReturn]
          description: "`highest`, or `chosen` if the receiver picks the card that goes back for a trump."
        kitty_shown: {type: boolean, description: Everyone sees the kitty once it is taken.}
        overtake_trumps:
          type: boolean
          description: A seat that plays a trump must play one that is winning the trick, if it can.
        must_undertrump:
          type: boolean
          description: With false, `must_trump` binds only a seat whose trump would be winning the trick.
        trump_lead:
          type: string
          x-values: [TrumpLead]
          description: >-
            `free`, or until a trump has been played, `once_broken` (no trump may be led) or
            `honours_or_broken` (only the ace, king or queen).
    Seat:
      type: object
      required: [seat, kind, tricks, cards_held, score]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        kind: {type: string, x-values: [SeatKind], description: "`human`, `bot` or `open`."}
        name: {type: string, description: Absent while the seat is open.}
        level: {type: string, x-values: [BotLevel], description: A bot's.}
        player_id: {type: string, description: For API keys only.}
        target: {type: integer, description: "The tricks that it needs in this deal, or in misère the most that it can take without loss."}
        tricks: {type: integer, description: Taken in this deal.}
        cards_held: {type: integer}
        score: {type: integer, description: The total over finished deals.}
        timeouts: {type: integer, description: How often its clock has run out in this game.}
        moves:
          type: integer
          description: >-
            For a person's seat, also after they have left, the moves in this game that were not taken
            back. A gift to two seats is one move.
        moves_by_bot:
          type: integer
          description: >-
            How many of `moves` a bot made, because the clock ran out or the person was away or had left.
            Cards that a claim played out, and moves that came with a record, are not a bot's.
        away: {type: boolean, description: The medium bot moves for its player for now. Absent unless true.}
        left: {type: boolean, description: A bot has it for good. Absent unless true.}
        left_player_id: {type: string, description: "Of the player who left, for API keys only."}
        contracts_left:
          type: array
          description: Under `each_contract_once`, those that it has yet to name.
          items: {type: string, x-values: [ContractName]}
        passes_left: {type: integer, description: Where the rules have `passes`.}
        bank_seconds: {type: integer, description: What was left of its bank at the last event.}
        take_backs: {type: integer, description: "In a game with `offers`, how many it was granted."}
        host: {type: boolean, description: "While the table waits, its player made it, or took over when the host left. Absent unless true."}
        gone:
          type: string
          x-values: [left, removed, declined]
          description: >-
            At a waiting table, an open seat's last player `left`, was `removed`, or `declined` this
            rematch. A seat that nobody can come to, such as an erased player's, also shows `declined`. In a
            finished game, the player has `declined` the rematch.
        avatar: {type: string}
        ready: {type: boolean, description: Its player is ready for the break to end. Absent unless true.}
        substitute:
          type: boolean
          description: >-
            A person took it over after the game began. Its `moves`, `moves_by_bot`, `timeouts` and
            `take_backs` count from then, and its `score` is the whole game's. Absent unless true.
        former_players:
          type: array
          description: With `substitute`, the people who had left it before, the earliest first.
          items: {$ref: "#/components/schemas/FormerPlayer"}
    FormerPlayer:
      type: object
      required: [name, moves, moves_by_bot]
      properties:
        name: {type: string}
        player_id: {type: string, description: For API keys only.}
        moves: {type: integer, description: As for a Seat. They run until the next person sat down.}
        moves_by_bot: {type: integer}
    Play:
      type: object
      required: [seat, card]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        card: {$ref: "#/components/schemas/Card"}
    LastTrick:
      type: object
      description: Stays until another trick is complete, into the next deal too.
      required: [deal, winner, plays]
      properties:
        deal: {type: integer}
        winner: {$ref: "#/components/schemas/SeatNumber"}
        plays:
          type: array
          items: {$ref: "#/components/schemas/Play"}
    DealScore:
      type: object
      description: It has `trump`, unless the rules allow `no_trump` or `misere` and it has that.
      required: [deal, dealer, tricks, points]
      properties:
        deal: {type: integer}
        dealer: {$ref: "#/components/schemas/SeatNumber"}
        trump: {$ref: "#/components/schemas/Suit"}
        tricks: {type: array, description: In seat order., items: {type: integer}}
        points: {type: array, description: "Tricks less target, or in misère target less tricks.", items: {type: integer}}
        no_trump: {type: boolean, description: Absent unless true.}
        misere: {type: boolean, description: Absent unless true.}
        targets: {type: array, description: In seat order. On every row., items: {type: integer}}
    GameResult:
      type: object
      required: [reason, winners]
      properties:
        reason: {type: string, x-values: [twelve_tricks, points_reached, most_points, agreed, abandoned, aborted], description: "`twelve_tricks`, `points_reached`, `most_points`, `agreed`, `abandoned` or `aborted`."}
        winners:
          type: array
          items: {$ref: "#/components/schemas/SeatNumber"}
    You:
      type: object
      description: What only this seat sees. Sent for a seat token only.
      required: [seat, hand, legal_cards, gifts_due, exchanges, kitty, discards]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        hand:
          type: array
          description: Under `first_six`, only six of the dealer's until it has named the contract.
          items: {$ref: "#/components/schemas/Card"}
        legal_cards:
          type: array
          description: >-
            What may be chosen now: the cards to play or return, or the whole hand for a gift or a discard.
            Empty when naming trump and out of turn.
          items: {$ref: "#/components/schemas/Card"}
        gifts_due:
          type: array
          description: What to give, on this seat's turn to exchange.
          items: {$ref: "#/components/schemas/GiftDue"}
        exchanges:
          type: array
          description: Those of this deal that the seat took part in. `returned` is empty until it is chosen.
          items: {$ref: "#/components/schemas/Exchange"}
        kitty:
          type: array
          description: For the dealer, once taken.
          items: {$ref: "#/components/schemas/Card"}
        discards:
          type: array
          description: For the dealer, once made.
          items: {$ref: "#/components/schemas/Card"}
        legal_contracts:
          type: array
          description: >-
            On the dealer's turn in the phase `trump`: some of `clubs`, `diamonds`, `hearts`,
            `spades`, `no_trump`, `misere` and `pass`, in that order.
          items: {type: string, x-values: [ContractName, pass]}
        return_due: {type: integer, description: "How many cards to choose, on this seat's turn in the phase `return`."}
        can_claim: {type: boolean, description: "On what this seat knows, it is sure of every remaining trick. Never true in misère, where tricks cost points."}
    GiftDue:
      type: object
      required: [to_seat, count]
      properties:
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        count: {type: integer, description: "Under `exchange: optional`, the most that may be given."}
    Exchange:
      type: object
      required: [from_seat, to_seat, given, returned]
      properties:
        from_seat: {$ref: "#/components/schemas/SeatNumber"}
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        given:
          type: array
          items: {$ref: "#/components/schemas/Card"}
        returned:
          type: array
          items: {$ref: "#/components/schemas/Card"}
    EventPage:
      type: object
      required: [events, next_after, version]
      properties:
        events:
          type: array
          items: {$ref: "#/components/schemas/Event"}
        next_after: {type: integer, description: Send this as `after` for the next page.}
        version: {type: integer, description: The game's version now.}
        digest: {type: string, description: "With `patches`, stands for the last Game that you were sent."}
    Event:
      type: object
      description: |
        Every viewer gets every event. A field in italics goes only to the seats concerned.
        With `with_game`, the last event of each whole move has `game`, as the viewer then saw it.

        | type | fields |
        | --- | --- |
        | `game_created` | rules, next_commitment |
        | `seat_taken` | seat, kind, name, avatar, entropy, level (a bot's), player_id (for API keys), substitute |
        | `seat_left` | seat, removed (if someone removed them) |
        | `seat_away`, `seat_back` | seat |
        | `seat_ready` | seat |
        | `seat_reacted` | seat, reaction |
        | `invite_renewed`, `break_started`, `game_held`, `game_released` | none |
        | `deal_started` | deal, dealer, next_commitment, _cards_ (the viewer's own hand) |
        | `deal_passed` | seat; a `deal_started` with the same deal follows |
        | `cards_given` | seat, to_seat, count, _cards_; the receiver is to choose the return |
        | `cards_exchanged` | seat (the giver), to_seat, count (0 if declined), _cards_, _returned_ |
        | `trump_named` | seat, suit, _cards_ (under `first_six`, the dealer's other ten) |
        | `no_trump_named`, `misere_named` | seat, _cards_ (as for `trump_named`) |
        | `cards_discarded` | seat, _cards_ |
        | `kitty_taken` | seat, shown, _cards_ |
        | `card_played` | seat, card, claimed (if the service played it after a claim) |
        | `cards_taken_back` | seat, count, cards (in the order played); tricks that they completed are undone |
        | `offer_made` | seat, kind |
        | `offer_accepted`, `offer_declined`, `game_paused`, `game_resumed` | seat |
        | `trick_won` | seat |
        | `turn_timed_out` | seat; the move made for it follows |
        | `deal_scored` | deal, tricks, points, secret (unless the deal was scripted) |
        | `game_finished` | reason, winners |
        | `rematch_offered` | seat, game_id |
        | `rematch_declined` | seat |
      x-variants:
        game_created: rules next_commitment
        seat_taken: seat kind=SeatKind name avatar? entropy? level? player_id? substitute?
        seat_left: seat removed?
        seat_away: seat
        seat_back: seat
        seat_ready: seat
        seat_reacted: seat reaction
        invite_renewed: ""
        break_started: ""
        game_held: ""
        game_released: ""
        deal_started: deal dealer next_commitment cards? hands? kitty?
        deal_passed: seat
        cards_given: seat to_seat count cards?
        cards_exchanged: seat to_seat count cards? returned?
        trump_named: seat suit cards?
        no_trump_named: seat cards?
        misere_named: seat cards?
        cards_discarded: seat cards?
        kitty_taken: seat shown cards?
        card_played: seat card claimed?
        cards_taken_back: seat count cards
        offer_made: seat kind=OfferKind
        offer_accepted: seat
        offer_declined: seat
        game_paused: seat
        game_resumed: seat
        trick_won: seat
        turn_timed_out: seat
        deal_scored: deal tricks points secret?
        game_finished: reason winners
        rematch_offered: seat game_id
        rematch_declined: seat
      required: [seq, type, at]
      properties:
        seq: {type: integer, description: "Counted from 1, with no gaps."}
        type: {type: string}
        at: {type: string, format: date-time}
        seat: {$ref: "#/components/schemas/SeatNumber"}
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        rules: {$ref: "#/components/schemas/Rules"}
        next_commitment: {type: string}
        kind: {type: string}
        name: {type: string}
        entropy: {type: string}
        level: {type: string, x-values: [BotLevel]}
        player_id: {type: string}
        game_id: {type: string}
        deal: {type: integer}
        dealer: {$ref: "#/components/schemas/SeatNumber"}
        count: {type: integer}
        suit: {$ref: "#/components/schemas/Suit"}
        card: {$ref: "#/components/schemas/Card"}
        cards:
          type: array
          items: {$ref: "#/components/schemas/Card"}
        returned:
          type: array
          items: {$ref: "#/components/schemas/Card"}
        shown:
          type: array
          items: {$ref: "#/components/schemas/Card"}
        tricks: {type: array, items: {type: integer}}
        points: {type: array, items: {type: integer}}
        secret: {type: string}
        reason: {type: string, x-values: [GameResult.reason]}
        winners:
          type: array
          items: {$ref: "#/components/schemas/SeatNumber"}
        game: {$ref: "#/components/schemas/Game"}
        patch: {$ref: "#/components/schemas/Patch"}
        removed: {type: boolean}
        claimed: {type: boolean}
        avatar: {type: string}
        substitute: {type: boolean}
        reaction: {type: string}
        token_id:
          type: string
          description: >-
            In the audit, the token with which a player made a move, or which was issued: the first 8
            characters of its SHA-256 in URL-safe base64. It is absent where release 2.0 stored the
            move of a seat that had several tokens.
        by:
          type: string
          x-values: [player, bot, clock, operator, service]
          description: >-
            In the audit: `player`, `bot`, `clock`, `operator` or `service`. It is absent where a game
            stored before release 2.0 cannot tell a player from the operator.
        hands:
          type: array
          description: In the audit's `deal_started`, once the deal is over.
          items:
            type: array
            items: {$ref: "#/components/schemas/Card"}
        kitty:
          type: array
          description: With `hands`.
          items: {$ref: "#/components/schemas/Card"}
    Webhook:
      type: object
      description: It is signed as Standard Webhooks specifies, and never holds a card.
      x-variants-in: data
      x-variants:
        game.started: seats
        turn.started: seat player_id? deal phase deadline?
        deal.scored: DealScore
        game.finished: reason winners seats
        game.held: phase deal?
        seat.taken: Seat
        seat.left: seat player_id?
        seat.away: seat player_id?
        turn.timed_out: seat player_id?
        rematch.offered: seat player_id? rematch_id
      required: [type, timestamp, data]
      properties:
        type: {type: string}
        timestamp: {type: string, format: date-time}
        data: {$ref: "#/components/schemas/WebhookData"}
    WebhookData:
      type: object
      description: >-
        The webhook's type decides which of these it has. `deal.scored` also has the fields of a
        DealScore, and `seat.taken` those of a Seat.
      required: [game_id, version, scripted]
      properties:
        game_id: {type: string}
        version: {type: integer, description: "The game's. Sort by it, since webhooks can come out of order."}
        scripted: {type: boolean}
        reference: {type: string}
        seat: {$ref: "#/components/schemas/SeatNumber"}
        player_id: {type: string}
        deal: {type: integer}
        phase: {type: string, x-values: [Game.phase]}
        deadline: {type: string, format: date-time}
        seats:
          type: array
          items: {$ref: "#/components/schemas/Seat"}
        reason: {type: string, x-values: [GameResult.reason]}
        winners:
          type: array
          items: {$ref: "#/components/schemas/SeatNumber"}
        rematch_id: {type: string}
    Patch:
      type: object
      description: >-
        With `patches`, what turns the last Game that you were sent into this move's. It is a JSON
        Merge Patch (RFC 7396), in which `null` deletes a field, with one addition: an object that
        is applied to a list patches its items by index, and may add items at its end.
    Verdict:
      type: object
      required: [verdict, score_sheet]
      properties:
        verdict: {type: string, x-values: [legal, illegal, disqualified], description: "`legal`, `illegal` or `disqualified`."}
        score_sheet:
          type: array
          description: The deals scored before any fault.
          items: {$ref: "#/components/schemas/DealScore"}
        result: {$ref: "#/components/schemas/GameResult"}
        fault: {$ref: "#/components/schemas/Fault"}
    PositionReport:
      type: object
      required: [trick, tricks, legal_cards]
      properties:
        turn: {$ref: "#/components/schemas/SeatNumber"}
        trick:
          type: array
          items: {$ref: "#/components/schemas/Play"}
        tricks: {type: array, description: "Taken so far, in seat order.", items: {type: integer}}
        legal_cards:
          type: array
          description: >-
            As in a Game. `turn` is absent after the last trick, in an exchange in which this
            seat has no gifts due, and in a return in which it has no part.
          items: {$ref: "#/components/schemas/Card"}
        move: {$ref: "#/components/schemas/Hint"}
        legal_contracts:
          type: array
          description: As in a Game, on the dealer's turn in the phase `trump`.
          items: {type: string, x-values: [ContractName, pass]}
        return_due: {type: integer, description: "As in a Game, on this seat's turn in the phase `return`."}
    Fault:
      type: object
      description: The first thing wrong with a record.
      required: [deal, code, detail]
      properties:
        deal: {type: integer}
        seat: {$ref: "#/components/schemas/SeatNumber"}
        code:
          type: string
          x-values: [Problem.code, bad_proof, withheld_card, kitty_card_not_shown]
          description: >-
            Illegal: the code of a refused move, `invalid_deal`, `bad_proof` or `wrong_return`.
            Disqualified: `withheld_card` or `kitty_card_not_shown`.
        card: {$ref: "#/components/schemas/Card"}
        detail: {type: string, description: "In English or a model-written translation, by `Accept-Language`."}
    Hint:
      type: object
      description: Has one of `gifts`, `suit`, `no_trump`, `misere`, `pass`, `cards` and `card`, by the phase.
      properties:
        gifts:
          type: array
          items: {$ref: "#/components/schemas/HintedGift"}
        suit: {$ref: "#/components/schemas/Suit"}
        cards:
          type: array
          items: {$ref: "#/components/schemas/Card"}
        card: {$ref: "#/components/schemas/Card"}
        options:
          type: array
          description: Every legal card or contract, or the returns that were tried, with the most points first.
          items: {$ref: "#/components/schemas/HintOption"}
        no_trump: {type: boolean}
        misere: {type: boolean}
        pass: {type: boolean}
        reason: {$ref: "#/components/schemas/Reason"}
    Reason:
      type: object
      description: >-
        Why the strong bot advises a move: a hint's, or the better move after a `mistake`. It is a
        checked fact about what that seat knows. With the code `search`, only the search's figures
        speak for the move.
      required: [code, detail]
      properties:
        code:
          type: string
          description: Such as `draw_trumps`, `win_cheaply` or `duck`. More may be added.
          x-values: [only_choice, equal_cards, draw_trumps, sure_winner, cash_winner, force_trump,
            empty_suit, shorten_suit, set_up_winner, long_suit, lead_low, win_cheaply, trump_low,
            force_high, keep_guard, keep_winner, hold_back, play_low, safe_lead, shed_high, duck,
            fetch_trump, fetch_ace, give_low, longest_suit, strongest_suit, high_cards, low_cards,
            weak_hand, no_long_suit, keep_high, search]
        detail: {type: string, description: "One sentence, in English or a model-written translation, by `Accept-Language`."}
    HintedGift:
      type: object
      required: [to_seat, cards]
      properties:
        to_seat: {$ref: "#/components/schemas/SeatNumber"}
        cards:
          type: array
          items: {$ref: "#/components/schemas/Card"}
    HintOption:
      type: object
      description: Has one of `card`, `suit`, `no_trump`, `misere`, `pass` and `cards`.
      required: [expected_tricks, expected_points]
      properties:
        card: {$ref: "#/components/schemas/Card"}
        suit: {$ref: "#/components/schemas/Suit"}
        expected_tricks:
          type: number
          format: double
          description: The seat's total for the deal, counting those already taken. In misère, fewer is better.
        no_trump: {type: boolean}
        misere: {type: boolean}
        pass: {type: boolean}
        cards:
          type: array
          items: {$ref: "#/components/schemas/Card"}
        expected_points: {type: number, format: double, description: The seat's points for the deal.}
    Analysis:
      type: object
      required: [deal, plays, seats, decisions]
      properties:
        deal: {type: integer}
        plays:
          type: array
          items: {$ref: "#/components/schemas/AnalysedPlay"}
        seats:
          type: array
          items: {$ref: "#/components/schemas/AnalysedSeat"}
        decisions:
          type: array
          description: The gifts, returns, passes, contract and discard, in the order made.
          items: {$ref: "#/components/schemas/AnalysedDecision"}
    AnalysedPlay:
      type: object
      required: [seat, card, best_card, tricks_lost, verdict, margin]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        card: {$ref: "#/components/schemas/Card"}
        best_card: {$ref: "#/components/schemas/Card"}
        tricks_lost:
          type: number
          format: double
          description: Expected, against `best_card`. In misère, the tricks too many.
        forced: {type: boolean, description: No other card was legal. Absent unless true.}
        made_by: {type: string, x-values: [clock, stand_in, claim, record], description: "`clock`, `stand_in` or `claim`, if the card was played for a person, or `record` if it came with the game's record."}
        verdict:
          type: string
          x-values: [best, fine, mistake]
          description: >-
            `best`, `fine` or `mistake`. A mistake has a loss above its `margin`, or a
            `chance_lost`, in a second search on fresh layouts.
        margin: {type: number, format: double, description: "The search's own error, in tricks."}
        chance_lost:
          type: number
          format: double
          description: >-
            The chance of winning the game that the card gave up, from 0 to 1. Absent unless this
            deal may end the game, and the figure is beyond the search's error.
        reason: {$ref: "#/components/schemas/Reason"}
    AnalysedDecision:
      type: object
      required: [seat, phase, deck, move, best_move, points_lost, hand, verdict, margin]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        phase: {type: string, x-values: [exchange, return, trump, discard], description: "`exchange`, `return`, `trump` or `discard`."}
        deck: {type: integer, description: "1, and one more after each pass in this deal."}
        move: {$ref: "#/components/schemas/Hint"}
        best_move: {$ref: "#/components/schemas/Hint"}
        points_lost: {type: number, format: double, description: "Expected, against `best_move`."}
        forced: {type: boolean, description: No other contract was legal. Absent unless true.}
        made_by: {type: string, x-values: [clock, stand_in, record], description: "`clock` or `stand_in`, if the move was made for a person, or `record` if it came with the game's record."}
        hand:
          type: array
          description: The seat's cards just before the move. Under `first_six`, a contract has only those six.
          items: {$ref: "#/components/schemas/Card"}
        passed:
          type: boolean
          description: >-
            Its deck was passed. The pass itself is judged, but a gift or return that it undid is
            `fine` and costs nothing. Absent unless true.
        verdict: {type: string, x-values: [best, fine, mistake], description: As for a play.}
        margin: {type: number, format: double, description: "The search's own error, in points."}
        chance_lost: {type: number, format: double, description: As for a play.}
        reason: {$ref: "#/components/schemas/Reason"}
    AnalysedSeat:
      type: object
      description: A move that has `made_by` counts in neither total.
      required: [seat, tricks_lost, points_lost]
      properties:
        seat: {$ref: "#/components/schemas/SeatNumber"}
        tricks_lost: {type: number, format: double, description: In `plays`.}
        points_lost: {type: number, format: double, description: In `plays` and `decisions` together.}
    PresetList:
      type: object
      required: [presets]
      properties:
        presets:
          type: array
          items: {$ref: "#/components/schemas/Preset"}
    Preset:
      type: object
      required: [name, rules]
      properties:
        name: {type: string, x-values: [PresetName]}
        rules: {$ref: "#/components/schemas/Rules"}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string}
    Problem:
      type: object
      description: RFC 9457.
      required: [type, status, code, title, detail, request_id]
      properties:
        type: {type: string}
        status: {type: integer}
        code:
          type: string
          x-values: [invalid_request, unauthorized, forbidden, game_not_found, invite_not_found,
            not_found, method_not_allowed, stale_version, game_over, wrong_phase, not_your_turn,
            no_trump_not_allowed, wrong_exchange, contract_not_allowed, wrong_return,
            trump_not_broken, card_not_in_hand, must_follow_suit, must_trump, must_overtake,
            cannot_claim, paused, offer_open, no_offer, too_many_offers, nothing_to_take_back,
            reaction_not_allowed, too_many_reactions, too_many_tokens, table_full, already_seated,
            too_many_changes, deal_not_finished, seat_not_human, body_too_large,
            unsupported_media_type, idempotency_key_reused, invalid_deal, invalid_game,
            invalid_record, invalid_position, rate_limited, unavailable, internal_error]
          description: Stable. Act on this and never on the sentences.
        title: {type: string}
        detail: {type: string}
        request_id: {type: string, description: Every answer has it as `X-Request-Id` too.}
        errors:
          type: array
          description: With `invalid_request`, up to 20.
          items: {$ref: "#/components/schemas/FieldError"}
        fault: {$ref: "#/components/schemas/Fault"}
        version: {type: integer, description: With a refused move.}
        legal_cards:
          type: array
          description: With a refused move.
          items: {$ref: "#/components/schemas/Card"}
        token_ended:
          type: string
          x-values: [left, removed, replaced]
          description: >-
            With `unauthorized`, for a seat's token that once worked: `left` (also after an
            erasure), `removed` or `replaced`.
    FieldError:
      type: object
      required: [pointer, location, detail]
      properties:
        pointer:
          type: string
          description: A JSON Pointer into the body, or a slash and a parameter's name.
        location: {type: string, x-values: [body, query, path, header], description: "`body`, `query`, `path` or `header`."}
        detail: {type: string}

  examples:
    Created:
      summary: A new game
      value:
        {game: {id: 3192bf8608648a9f5db739, version: 5, phase: trump, rules: {first_dealer: two_of_diamonds,
              must_trump: true, must_overtake: false, kitty_first: false, exchange_order: previous_target,
              amnesty: false, twelve_wins: true, deals: 1, targets: eight_five_three, first_lead: left_of_dealer,
              rotation: left, no_trump: false, points_to_win: 0, misere: false, each_contract_once: false,
              choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract, trump_return: highest,
              kitty_shown: false, overtake_trumps: false, must_undertrump: true, trump_lead: free}, scripted: false,
            hints: true, deal: 1, dealer: 2, turn: 2, seats: [{seat: 0, kind: human, name: Ayşe, target: 5,
                tricks: 0, cards_held: 16, score: 0, timeouts: 0, moves: 0, moves_by_bot: 0}, {seat: 1, kind: human, name: Bora, target: 3,
                tricks: 0, cards_held: 16, score: 0, timeouts: 0, moves: 0, moves_by_bot: 0}, {seat: 2, kind: human, name: Cem, target: 8,
                tricks: 0, cards_held: 16, score: 0, timeouts: 0, moves: 0, moves_by_bot: 0}], trick: [], shown_cards: [], score_sheet: [],
            next_commitment: eb1328061623c7eb703633dc1017ffc9e9776b1cf4e6e88fd62f39c0e5969ffa, created_at: '2026-12-30T03:05:31Z',
            updated_at: '2026-12-30T03:05:31Z'}, seat_tokens: [{seat: 0, token: 57d3d5c1e988579b9dfd116d8f66b446b20f4d8e},
            {seat: 1, token: a78fa1e118648fccb21f528ad3e109ea87e5e038}, {seat: 2, token: 665ff6e3b8b721ef1f8728fd4a8f6c7a57891916}],
          spectator_token: 18b8f4a9c2609d0aceac6438e36c93f15c9ca7fa}
    InPlay:
      summary: A seat's turn in the second trick
      value:
        {id: 3192bf8608648a9f5db739, version: 13, phase: play, rules: {first_dealer: two_of_diamonds, must_trump: true,
            must_overtake: false, kitty_first: false, exchange_order: previous_target, amnesty: false, twelve_wins: true,
            deals: 1, targets: eight_five_three, first_lead: left_of_dealer, rotation: left, no_trump: false,
            points_to_win: 0, misere: false, each_contract_once: false, choose_on: whole_hand, passes: 0,
            exchange: compulsory, exchange_time: before_contract, trump_return: highest, kitty_shown: false,
            overtake_trumps: false, must_undertrump: true, trump_lead: free}, scripted: false, hints: true,
          deal: 1, dealer: 2, trump: spades, turn: 2, seats: [{seat: 0, kind: human, name: Ayşe, target: 5,
              tricks: 0, cards_held: 15, score: 0, timeouts: 0, moves: 1, moves_by_bot: 0}, {seat: 1, kind: human, name: Bora, target: 3,
              tricks: 1, cards_held: 14, score: 0, timeouts: 0, moves: 2, moves_by_bot: 0}, {seat: 2, kind: human, name: Cem, target: 8,
              tricks: 0, cards_held: 15, score: 0, timeouts: 0, moves: 3, moves_by_bot: 0}], trick: [{seat: 1, card: S4}], last_trick: {
            deal: 1, winner: 1, plays: [{seat: 0, card: S2}, {seat: 1, card: SK}, {seat: 2, card: SQ}]}, shown_cards: [],
          score_sheet: [], next_commitment: eb1328061623c7eb703633dc1017ffc9e9776b1cf4e6e88fd62f39c0e5969ffa,
          created_at: '2026-12-30T03:05:31Z', updated_at: '2026-12-30T03:05:32Z', you: {seat: 2, hand: [C6,
              C8, CT, CQ, CA, D3, D8, DT, DQ, DA, H2, H3, H7, H9, HA], legal_cards: [C6, C8, CT, CQ, CA, D3,
              D8, DT, DQ, DA, H2, H3, H7, H9, HA], gifts_due: [], exchanges: [], kitty: [C8, CA, DT, H2],
            discards: [C4, D2, DK, HT], can_claim: false}}
    Events:
      summary: The first trick
      value:
        {events: [{seq: 9, type: card_played, at: '2026-12-30T03:05:32Z', seat: 0, card: S2}, {seq: 10, type: card_played,
              at: '2026-12-30T03:05:32Z', seat: 1, card: SK}, {seq: 11, type: card_played, at: '2026-12-30T03:05:32Z',
              seat: 2, card: SQ}, {seq: 12, type: trick_won, at: '2026-12-30T03:05:32Z', seat: 1}], next_after: 12,
          version: 13}
    NearMiss:
      summary: A card spelled another way
      value:
        type: urn:three58:problem:invalid_request
        status: 400
        code: invalid_request
        title: Invalid request
        detail: '/card: This is not a card. Write the suit (C, D, H, S), then the rank (2 to 9,
          T, J, Q, K, A). Did you mean HT?'
        request_id: 3d599d77b91a0ddf
        errors:
        - {pointer: /card, location: body, detail: 'This is not a card. Write the suit (C, D, H,
            S), then the rank (2 to 9, T, J, Q, K, A). Did you mean HT?'}
    Revoke:
      summary: A card of the wrong suit
      value:
        type: urn:three58:problem:must_follow_suit
        status: 409
        code: must_follow_suit
        title: Must follow suit
        detail: The king of clubs cannot be played while the hand holds spades, the suit led.
        request_id: c2dea20d3a7b7187
        version: 13
        legal_cards: [S6, S8]
    OneDeal:
      summary: A game after its first deal
      value:
        {format: 3-5-8/1, rules: {first_dealer: two_of_diamonds, must_trump: true, must_overtake: false, kitty_first: false,
            exchange_order: previous_target, amnesty: false, twelve_wins: true, deals: 1, targets: eight_five_three,
            first_lead: left_of_dealer, rotation: left, no_trump: false, points_to_win: 0, misere: false,
            each_contract_once: false, choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract,
            trump_return: highest, kitty_shown: false, overtake_trumps: false, must_undertrump: true, trump_lead: free},
          names: [Ayşe, Bora, Cem], deals: [{hands: [[C2, C7, D5, D7, H5, HJ, HQ, HK, S2, S6, S7, S8, S9,
                  ST, SJ, SA], [C3, C5, C9, CJ, CK, D4, D6, D9, DJ, H4, H6, H8, S3, S4, S5, SK], [C4, C6,
                  CT, CQ, D2, D3, D8, DQ, DK, DA, H3, H7, H9, HT, HA, SQ]], kitty: [C8, CA, DT, H2], exchanges: [],
              discards: [C4, D2, DK, HT], plays: [S2, SK, SQ, S4, H3, S6, SA, S3, HA, ST, S5, D3, D5, D4,
                DA, C6, C7, C9, D9, D8, D7, CJ, CA, C2, H7, H5, H8, C5, CQ, SJ, HJ, H4, H9, S9, C3, CT, HQ,
                H6, H2, S7, DJ, DT, HK, CK, C8, S8, D6, DQ], shown: [], proof: {commitment: 3f74aed04521206b490530bd2479731e9dbbacc2ddf2ffdf08c0edd6c53e80ba,
                secret: d5295b83e970fe36bf309b2e2733f727c37ef01404536b3020fc0648d166b717, salt: '||'}, trump: spades}]}
    Revoked:
      summary: A seat did not follow suit
      value:
        verdict: illegal
        score_sheet: []
        fault: {deal: 1, seat: 2, code: must_follow_suit, card: C2, detail: 'Deal 1, Player 3: The two
            of clubs cannot be played while the hand holds hearts, the suit led.'}
    Audit:
      summary: Trump and the discard, while the deal is in play
      value:
        {events: [{seq: 6, type: trump_named, at: '2026-12-30T03:05:31Z', seat: 2, suit: spades, by: player},
            {seq: 7, type: cards_discarded, at: '2026-12-30T03:05:31Z', seat: 2, by: player}], next_after: 7,
          version: 13}
    Presence:
      summary: Three players who are there
      value:
        {seats: [{seat: 0, connected: true}, {seat: 1, connected: true}, {seat: 2, connected: true}]}
    Hint:
      summary: Three tricks from the end
      value:
        {card: S7, options: [{card: S7, expected_tricks: 10.0, expected_points: 5.0}, {card: HK, expected_tricks: 10.0,
              expected_points: 5.0}, {card: S8, expected_tricks: 10.0, expected_points: 5.0}],
          reason: {code: sure_winner, detail: "The seven of spades is sure to take the trick, since nobody has a card that beats it."}}
    Analysis:
      summary: A deal, cut short here after its first trick
      value:
        deal: 1
        decisions:
          - {seat: 2, phase: trump, deck: 1, move: {suit: spades}, best_move: {suit: diamonds},
            hand: [C4, C6, CQ, CA, D2, D3, D8, DT, DK, DA, H3, H7, H9, HT, HA, SQ],
            verdict: mistake, points_lost: 4.49, margin: 0.16,
            reason: {code: longest_suit, detail: "No suit that can be named is longer in this hand than diamonds, with 6."}}
          - {seat: 2, phase: discard, deck: 1, move: {cards: [H3, H7, H9, HT]}, best_move: {cards: [H3, H7, H9, HT]},
            hand: [C4, C6, CQ, CA, D2, D3, D8, DT, DK, DA, H3, H7, H9, HT, HA, SQ],
            verdict: best, points_lost: 0.0, margin: 0.0}
        plays:
          - {seat: 0, card: S2, best_card: S6, verdict: fine, tricks_lost: 0.06, margin: 0.11}
          - {seat: 1, card: SK, best_card: S3, verdict: mistake, tricks_lost: 0.98, margin: 0.13,
            reason: {code: search, detail: "Only the search speaks for this move, and expects it to earn about 0.98 points more."}}
          - {seat: 2, forced: true, card: SQ, best_card: SQ, verdict: best, tricks_lost: 0.0, margin: 0.0}
        seats: [{seat: 0, tricks_lost: 0.06, points_lost: 0.06}, {seat: 1, tricks_lost: 0.98, points_lost: 0.98},
          {seat: 2, tricks_lost: 0.0, points_lost: 4.49}]
    Results:
      summary: One finished game
      value:
        {results: [{id: 3192bf8608648a9f5db739, version: 74, phase: finished, rules: {first_dealer: two_of_diamonds,
                must_trump: true, must_overtake: false, kitty_first: false, exchange_order: previous_target,
                amnesty: false, twelve_wins: true, deals: 1, targets: eight_five_three, first_lead: left_of_dealer,
                rotation: left, no_trump: false, points_to_win: 0, misere: false, each_contract_once: false,
                choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract, trump_return: highest,
                kitty_shown: false, overtake_trumps: false, must_undertrump: true, trump_lead: free}, scripted: false,
              hints: true, deal: 1, dealer: 2, trump: spades, seats: [{seat: 0, kind: human, name: Ayşe, target: 5,
                  tricks: 10, cards_held: 0, score: 5, timeouts: 0, moves: 16, moves_by_bot: 0}, {seat: 1, kind: human, name: Bora, target: 3,
                  tricks: 4, cards_held: 0, score: 1, timeouts: 0, moves: 16, moves_by_bot: 0}, {seat: 2, kind: human, name: Cem, target: 8,
                  tricks: 2, cards_held: 0, score: -6, timeouts: 0, moves: 18, moves_by_bot: 0}], trick: [], last_trick: {deal: 1, winner: 0,
                plays: [{seat: 0, card: S8}, {seat: 1, card: D6}, {seat: 2, card: DQ}]}, shown_cards: [],
              score_sheet: [{deal: 1, dealer: 2, trump: spades, tricks: [10, 4, 2], points: [5, 1, -6], targets: [
                    5, 3, 8]}], next_commitment: eb1328061623c7eb703633dc1017ffc9e9776b1cf4e6e88fd62f39c0e5969ffa,
              result: {reason: most_points, winners: [0]}, finished_at: '2026-12-30T03:11:00Z', created_at: '2026-12-30T03:05:31Z',
              updated_at: '2026-12-30T03:11:00Z'}], next_cursor: vwAAAAAAAAAeAAAAAAAAALkAAAAAAAAAxAAAAAAAAAA8AAAAAAAAAA4AAAAAAAAAPQAAAAAAAAAeAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAFmPRQZofBQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA}
    RematchSeat:
      summary: Another player has asked
      value:
        {state: kept}
    Games:
      summary: A player's only game
      value:
        {games: [{id: 05e9dce1e6d8ca0119cd57, version: 2, phase: waiting, rules: {first_dealer: two_of_diamonds,
                must_trump: true, must_overtake: false, kitty_first: false, exchange_order: previous_target,
                amnesty: false, twelve_wins: true, deals: 12, targets: eight_five_three, first_lead: left_of_dealer,
                rotation: left, no_trump: false, points_to_win: 0, misere: false, each_contract_once: false,
                choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract, trump_return: highest,
                kitty_shown: false, overtake_trumps: false, must_undertrump: true, trump_lead: free}, scripted: false,
              hints: false, seats: [{seat: 0, kind: human, name: Ayşe, player_id: u-1042, tricks: 0, cards_held: 0,
                  score: 0, timeouts: 0, moves: 0, moves_by_bot: 0, host: true}, {seat: 1, kind: open, tricks: 0, cards_held: 0, score: 0,
                  timeouts: 0}, {seat: 2, kind: open, tricks: 0, cards_held: 0, score: 0, timeouts: 0}], trick: [],
              shown_cards: [], score_sheet: [], next_commitment: d14bb0f3eff40ecf25f5fbb4238316090ade4e1361af8e55b8d989a2b0669183,
              created_at: '2026-12-30T03:11:10Z', updated_at: '2026-12-30T03:11:10Z'}]}
    InvitedTable:
      summary: A table with open seats
      value:
        {game_id: 05e9dce1e6d8ca0119cd57, phase: waiting, managed: false}
    Joined:
      summary: The second player of three
      value:
        {game: {id: 05e9dce1e6d8ca0119cd57, version: 3, phase: waiting, rules: {first_dealer: two_of_diamonds,
              must_trump: true, must_overtake: false, kitty_first: false, exchange_order: previous_target,
              amnesty: false, twelve_wins: true, deals: 12, targets: eight_five_three, first_lead: left_of_dealer,
              rotation: left, no_trump: false, points_to_win: 0, misere: false, each_contract_once: false,
              choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract, trump_return: highest,
              kitty_shown: false, overtake_trumps: false, must_undertrump: true, trump_lead: free}, scripted: false,
            hints: false, invite_code: X6WMNV3Q, seats: [{seat: 0, kind: human, name: Ayşe, tricks: 0, cards_held: 0,
                score: 0, timeouts: 0, moves: 0, moves_by_bot: 0, host: true}, {seat: 1, kind: human, name: Bora, tricks: 0, cards_held: 0,
                score: 0, timeouts: 0, moves: 0, moves_by_bot: 0}, {seat: 2, kind: open, tricks: 0, cards_held: 0, score: 0, timeouts: 0}],
            trick: [], shown_cards: [], score_sheet: [], next_commitment: d14bb0f3eff40ecf25f5fbb4238316090ade4e1361af8e55b8d989a2b0669183,
            created_at: '2026-12-30T03:11:10Z', updated_at: '2026-12-30T03:11:10Z', you: {seat: 1, hand: [],
              legal_cards: [], gifts_due: [], exchanges: [], kitty: [], discards: [], can_claim: false}},
          seat_tokens: [{seat: 1, token: 4b5edc25f046503c01f3e3d59c38cde2e5daf028}]}
    Invite:
      summary: A new code
      value:
        {invite_code: N4MJ6YCK}
    SeatToken:
      summary: A new token
      value:
        {seat: 0, token: b9ac837262539e1eeed7a717ee6693d250d39ff4}
    SpectatorToken:
      summary: A new token
      value:
        {spectator_token: 4f0c7d1e9a2b83c65d17e0f4a9b2c8d3e6f1a705}
    Aborted:
      summary: A table that never started
      value:
        {id: 05e9dce1e6d8ca0119cd57, version: 5, phase: finished, rules: {first_dealer: two_of_diamonds, must_trump: true,
            must_overtake: false, kitty_first: false, exchange_order: previous_target, amnesty: false, twelve_wins: true,
            deals: 12, targets: eight_five_three, first_lead: left_of_dealer, rotation: left, no_trump: false,
            points_to_win: 0, misere: false, each_contract_once: false, choose_on: whole_hand, passes: 0,
            exchange: compulsory, exchange_time: before_contract, trump_return: highest, kitty_shown: false,
            overtake_trumps: false, must_undertrump: true, trump_lead: free}, scripted: false, hints: false,
          seats: [{seat: 0, kind: human, name: Ayşe, player_id: u-1042, tricks: 0, cards_held: 0, score: 0,
              timeouts: 0, moves: 0, moves_by_bot: 0, host: true}, {seat: 1, kind: human, name: Bora, tricks: 0, cards_held: 0, score: 0,
              timeouts: 0, moves: 0, moves_by_bot: 0}, {seat: 2, kind: open, tricks: 0, cards_held: 0, score: 0, timeouts: 0}], trick: [],
          shown_cards: [], score_sheet: [], next_commitment: d14bb0f3eff40ecf25f5fbb4238316090ade4e1361af8e55b8d989a2b0669183,
          result: {reason: aborted, winners: []}, finished_at: '2026-12-30T03:11:10Z', created_at: '2026-12-30T03:11:10Z',
          updated_at: '2026-12-30T03:11:10Z'}
    Erasure:
      summary: A person who was in one game
      value:
        {games: 1}
    Presets:
      summary: Every preset
      value:
        {presets: [{name: turkish, rules: {first_dealer: two_of_diamonds, must_trump: true, must_overtake: false,
                kitty_first: false, exchange_order: previous_target, amnesty: false, twelve_wins: true, deals: 12,
                targets: eight_five_three, first_lead: left_of_dealer, rotation: left, no_trump: false, points_to_win: 0,
                misere: false, each_contract_once: false, choose_on: whole_hand, passes: 0, exchange: compulsory,
                exchange_time: before_contract, trump_return: highest, kitty_shown: false, overtake_trumps: false,
                must_undertrump: true, trump_lead: free}}, {name: turkish_overtake, rules: {first_dealer: two_of_diamonds,
                must_trump: true, must_overtake: true, kitty_first: false, exchange_order: new_target, amnesty: true,
                twelve_wins: true, deals: 9, targets: eight_five_three, first_lead: left_of_dealer, rotation: left,
                no_trump: false, points_to_win: 0, misere: false, each_contract_once: false, choose_on: whole_hand,
                passes: 0, exchange: compulsory, exchange_time: before_contract, trump_return: highest, kitty_shown: false,
                overtake_trumps: false, must_undertrump: true, trump_lead: free}}, {name: sergeant_major,
              rules: {first_dealer: two_of_diamonds, must_trump: false, must_overtake: false, kitty_first: false,
                exchange_order: new_target, amnesty: false, twelve_wins: true, deals: 99, targets: eight_five_three,
                first_lead: left_of_dealer, rotation: left, no_trump: false, points_to_win: 0, misere: false,
                each_contract_once: false, choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract,
                trump_return: highest, kitty_shown: false, overtake_trumps: false, must_undertrump: true,
                trump_lead: free}}, {name: turkish_no_trump, rules: {first_dealer: two_of_diamonds, must_trump: false,
                must_overtake: true, kitty_first: false, exchange_order: previous_target, amnesty: true, twelve_wins: true,
                deals: 12, targets: eight_five_three, first_lead: dealer, rotation: right, no_trump: true,
                points_to_win: 0, misere: false, each_contract_once: false, choose_on: whole_hand, passes: 0,
                exchange: compulsory, exchange_time: before_contract, trump_return: highest, kitty_shown: false,
                overtake_trumps: false, must_undertrump: true, trump_lead: free}}, {name: turkish_batak, rules: {
                first_dealer: two_of_clubs, must_trump: true, must_overtake: true, kitty_first: false, exchange_order: previous_target,
                amnesty: false, twelve_wins: true, deals: 12, targets: eight_five_three, first_lead: dealer,
                rotation: left, no_trump: false, points_to_win: 0, misere: false, each_contract_once: false,
                choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract, trump_return: highest,
                kitty_shown: false, overtake_trumps: false, must_undertrump: true, trump_lead: free}}, {name: nine_five_two,
              rules: {first_dealer: two_of_diamonds, must_trump: false, must_overtake: false, kitty_first: true,
                exchange_order: new_target, amnesty: false, twelve_wins: false, deals: 99, targets: nine_five_two,
                first_lead: left_of_dealer, rotation: left, no_trump: false, points_to_win: 12, misere: false,
                each_contract_once: false, choose_on: whole_hand, passes: 0, exchange: compulsory, exchange_time: before_contract,
                trump_return: highest, kitty_shown: false, overtake_trumps: false, must_undertrump: true,
                trump_lead: free}}, {name: polish, rules: {first_dealer: first_seat, must_trump: false, must_overtake: false,
                kitty_first: true, exchange_order: new_target, amnesty: false, twelve_wins: false, deals: 18,
                targets: eight_five_three, first_lead: dealer, rotation: left, no_trump: true, points_to_win: 0,
                misere: true, each_contract_once: true, choose_on: first_six, passes: 0, exchange: optional,
                exchange_time: after_contract, trump_return: chosen, kitty_shown: true, overtake_trumps: false,
                must_undertrump: true, trump_lead: free}}, {name: bulgarian, rules: {first_dealer: first_seat,
                must_trump: true, must_overtake: false, kitty_first: true, exchange_order: new_target, amnesty: false,
                twelve_wins: false, deals: 99, targets: eight_five_three, first_lead: dealer, rotation: left,
                no_trump: true, points_to_win: 21, misere: false, each_contract_once: false, choose_on: whole_hand,
                passes: 1, exchange: compulsory, exchange_time: after_contract, trump_return: highest, kitty_shown: false,
                overtake_trumps: true, must_undertrump: false, trump_lead: free}}]}
    ServiceInfo:
      summary: A service with API keys
      value:
        {create_needs_api_key: true}
    RandomKey:
      summary: A key for one request
      value:
        {key: 3d1c8f52-7b0e-4a96-b5d4-e08a2c6f9173}
    PositionReport:
      summary: The answer to this operation's example
      value:
        {turn: 2, trick: [{seat: 1, card: H4}], tricks: [0, 0, 0], legal_cards: [H3, H5, HA], move: {card: HA}}
    Unauthorized:
      summary: A token of another game
      value:
        {type: 'urn:three58:problem:unauthorized', status: 401, code: unauthorized, title: Unauthorized, detail: 'Send
            a token of this game as Authorization: Bearer TOKEN.', request_id: eaec87c6819f5cb5}
    Forbidden:
      summary: A spectator tries to leave
      value:
        {type: 'urn:three58:problem:forbidden', status: 403, code: forbidden, title: Forbidden, detail: Only
            a seat's token can do this., request_id: a46189fa872bae1e}
    NotFound:
      summary: No such game
      value:
        {type: 'urn:three58:problem:game_not_found', status: 404, code: game_not_found, title: Game not found,
          detail: There is no such game. It may have expired or been deleted., request_id: 796c5c93edc100a9}
    BodyTooLarge:
      summary: A move of 20 kB
      value:
        {type: 'urn:three58:problem:body_too_large', status: 413, code: body_too_large, title: Body too large,
          detail: 'The body is over 16 KiB, which is all that this address takes.', request_id: 142169d90df46709}
    UnsupportedMediaType:
      summary: A form in place of JSON
      value:
        {type: 'urn:three58:problem:unsupported_media_type', status: 415, code: unsupported_media_type, title: Unsupported
            media type, detail: 'Send the body with Content-Type: application/json.', request_id: 09eb3c9f2d9f3dff}
    Unprocessable:
      summary: Options that do not go together
      value:
        {type: 'urn:three58:problem:invalid_game', status: 422, code: invalid_game, title: Invalid game, detail: 'choose_on:
            first_six needs exchange_time: after_contract, or the exchange would show the dealer its cards.',
          request_id: 42ec6f4d728423bd}
    RateLimited:
      summary: Too many requests
      value:
        {type: 'urn:three58:problem:rate_limited', status: 429, code: rate_limited, title: Too many requests,
          detail: Try again in 1 s., request_id: 765705c1a2517706}
    InternalError:
      summary: A failure of the service
      value:
        {type: 'urn:three58:problem:internal_error', status: 500, code: internal_error, title: Internal error,
          detail: The service failed. Its operator can find the cause by the request id., request_id: dd272769419ad19b}
    Unavailable:
      summary: An outage
      value:
        {type: 'urn:three58:problem:unavailable', status: 503, code: unavailable, title: Unavailable, detail: 'The
            service cannot do this just now. Send the same request again, with the same Idempotency-Key.',
          request_id: ca27450dd2bf1995}
