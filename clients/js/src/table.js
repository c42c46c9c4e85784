/** @import { Card, Contract, Game, Schemas, Seating, Suit, Turn } from "./types.js" */
/** @import { News, State } from "./feed.js" */
/** @import { Http, Request, RequestOptions } from "./http.js" */
/** @import { Move } from "./preview.js" */

import { Feed } from "./feed.js";
import { Moves } from "./moves.js";
import { OffersShown } from "./offers.js";
import { preview } from "./preview.js";
import { newEntropy } from "./random.js";
import { childOf } from "./waiting.js";

/**
 * `expectedVersion` is that of the Game on which the player chose. The default is the newest
 * Game's, so give it if your screen can be behind, as it is while it animates.
 * @typedef {RequestOptions & { expectedVersion?: number }} MoveOptions
 */

/** @typedef {Game & { you: Schemas["You"] }} SeatedGame */

/** @typedef {News & { preview: Game }} Heard */

const CONTRACT_PATHS = { no_trump: "/no-trump", misere: "/misere", pass: "/pass" };

// A request with a seat's token tells the service that the player is there. So a table that only
// watches uses its API key wherever the service takes one, and does not sit down just to part.
const OPEN_TO_A_KEY =
  /^(GET (?!\/(hint|rematch))|POST \/(bots|invite|spectator-token|seats|hold|release|abort))/;
const PARTING = /^\/(leave|rematch)/;

/** @param {string} id */
export const pathOf = (id) => `/v1/games/${encodeURIComponent(id)}`;

/**
 * A request with a stored key must be the same each time, so it gets no random entropy.
 * @param {RequestOptions} [options]
 */
export const entropyFor = (options) => (options?.idempotencyKey ? undefined : newEntropy());

/** One seat at one game, or a spectator's view of it. It follows the game until it is closed. */
export class Table {
  #http;
  #feed;
  #apiKey; // only until the table sits down
  #offers = new OffersShown();
  #moves = new Moves(() => this.#showPreview());
  /** @type {{ game: Game, pending?: Move, preview: Game }} */
  #shown;
  #closing = new AbortController();
  #leaving = false;
  /** @type {State} */
  #state = "connecting";
  /** @type {{ [K in keyof Heard]: Set<(value: Heard[K]) => void> }} */
  #listeners = {
    game: new Set(),
    preview: new Set(),
    event: new Set(),
    reset: new Set(),
    state: new Set(),
  };

  /**
   * A Client makes tables.
   * @param {Http} http
   * @param {{ token: string, game: Game, seating?: Seating, apiKey?: string }} seat
   */
  constructor(http, { token, game, seating, apiKey }) {
    this.#http = http;
    this.#apiKey = apiKey;
    this.#offers.note(game);
    /**
     * Store `id` and `token`, to resume with.
     * @readonly
     */
    this.id = game.id;
    /** @readonly */
    this.token = token;
    /**
     * The answer that made this table, with any other tokens. A resumed one has none.
     * @readonly
     * @type {Seating | undefined}
     */
    this.seating = seating;
    const followed = { path: pathOf(game.id), token: apiKey || token, game };
    this.#shown = { game, preview: game };
    this.#feed = new Feed(http, followed, (kind, value) => {
      if (kind === "reset") this.#offers.reset();
      if (kind === "game") this.#noteGame();
      this.#tell(kind, /** @type {Heard[typeof kind]} */ (value));
    });
    this.#comeBackIfCutOff();
  }

  /**
   * The newest Game.
   * @returns {Game}
   */
  get game() {
    return this.#feed.game;
  }

  /**
   * `game` with the `pending` move made, as far as that is certain. Draw this to show taps at once.
   * @returns {Game}
   */
  get preview() {
    return this.#shown.preview;
  }

  /**
   * The player's move that has no answer yet, and that `game` does not show.
   * @returns {Move | undefined}
   */
  get pending() {
    return this.#shown.pending;
  }

  get state() {
    return this.#state;
  }

  /**
   * Listen until the function that this returns is called. A listener for `game`, `preview` or `state`
   * is also called at once, with the present value.
   * @template {keyof Heard} K
   * @param {K} kind
   * @param {(value: Heard[K]) => void} listener
   * @returns {() => void}
   */
  on(kind, listener) {
    this.#listeners[kind].add(listener);
    /** @type {Partial<Heard>} */
    const present = { game: this.game, preview: this.preview, state: this.state };
    if (present[kind]) listener(/** @type {Heard[K]} */ (present[kind]));
    return () => void this.#listeners[kind].delete(listener);
  }

  /**
   * Follow the game as the seat's player, who then counts as connected. A table that an API key
   * opened has only watched until now. `nextTurn` and any move sit down by themselves.
   * @param {RequestOptions} [options]
   * @returns {Promise<Game>}
   */
  sitDown(options) {
    this.#sit();
    return this.request("GET", "", options);
  }

  /**
   * The Game once this seat can move, or undefined once it is finished or the table is closed.
   * @returns {Promise<Turn | undefined>}
   */
  nextTurn() {
    this.#sit();
    return new Promise((resolve, reject) => {
      const { preview: games, state: states } = this.#listeners;
      const look = () => {
        const { game, state } = this;
        const { you, turn, paused } = game;
        if (state === "closed" || game.phase === "finished") resolve(undefined);
        else if (state === "gone") reject(this.#feed.whyGone);
        else if (!you || turn !== you.seat || paused || this.pending) return;
        else resolve(/** @type {Turn} */ ({ ...game, you }));
        games.delete(look);
        states.delete(look);
      };
      games.add(look);
      states.add(look);
      look();
    });
  }

  /** The service's time, in milliseconds since 1970. A device's own can be minutes out. */
  serviceTime() {
    return this.#http.serviceTime();
  }

  /** The seconds until the Game's `deadline`, if it has one. */
  secondsLeft() {
    return this.#secondsUntil(this.game.deadline);
  }

  /** The seconds until a break ends. A held table has none, since it waits for the operator. */
  breakSecondsLeft() {
    return this.game.held ? undefined : this.#secondsUntil(this.game.break_until);
  }

  /** Trust no open connection, and send again what is unanswered. Call it when an app wakes. */
  reconnect() {
    this.#feed.reconnect();
  }

  /**
   * Go on with the event after `seq`, to hear earlier ones again or to skip some.
   * @param {number} seq
   */
  seek(seq) {
    this.#feed.seek(Math.min(seq, this.game.version));
  }

  /** Stop following, and cancel any requests. The seat is kept. */
  close() {
    this.#feed.stop();
    this.#closing.abort();
    this.#tell("state", "closed");
  }

  /**
   * @param {Card} card
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  play(card, options) {
    return this.#move({ type: "play", card }, "/plays", { card }, options);
  }

  /**
   * @param {Card[]} cards
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  discard(cards, options) {
    return this.#move({ type: "discard", cards }, "/discards", { cards }, options);
  }

  /**
   * @param {Schemas["Gift"][]} gifts
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  exchange(gifts, options) {
    return this.#move({ type: "exchange", gifts }, "/exchanges", { gifts }, options);
  }

  /**
   * @param {Card[]} cards
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  returnCards(cards, options) {
    return this.#move({ type: "return", cards }, "/returns", { cards }, options);
  }

  /**
   * @param {Contract} contract Any of `you.legal_contracts`.
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  nameContract(contract, options) {
    /** @type {string | undefined} */
    const path = Reflect.get(CONTRACT_PATHS, contract);
    const body = path ? {} : { suit: contract };
    return this.#move({ type: "contract", contract }, path ?? "/trump", body, options);
  }

  /**
   * @param {Suit} suit
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  nameTrump(suit, options) {
    return this.nameContract(suit, options);
  }

  /**
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  nameNoTrump(options) {
    return this.nameContract("no_trump", options);
  }

  /**
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  nameMisere(options) {
    return this.nameContract("misere", options);
  }

  /**
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  passDeal(options) {
    return this.nameContract("pass", options);
  }

  /**
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  claim(options) {
    return this.#move({ type: "claim" }, "/claim", {}, options);
  }

  /**
   * @param {Schemas["OfferKind"]} kind
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  offer(kind, options) {
    return this.#offerOrAnswer("/offers", { kind }, options);
  }

  /**
   * Give the version at which you showed the offer as `expectedVersion`. Without it, the answer is
   * for the first offer that has asked this player since they last acted, and never for a later one.
   * @param {boolean} accept
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  answerOffer(accept, options) {
    const expectedVersion = options?.expectedVersion ?? this.#offers.firstVersion;
    return this.#offerOrAnswer("/offers/answer", { accept }, { ...options, expectedVersion });
  }

  /**
   * End a pause.
   * @param {RequestOptions} [options]
   * @returns {Promise<Game>}
   */
  resumePlay(options) {
    return this.request("POST", "/resume", options);
  }

  /**
   * Say that this player is ready for the break to end. Outside a break, it changes nothing.
   * @param {RequestOptions} [options]
   * @returns {Promise<Game>}
   */
  ready(options) {
    return this.request("POST", "/ready", options);
  }

  /**
   * Send one of the Game's `reactions`. Everyone hears it as the event `seat_reacted`.
   * @param {string} reaction
   * @param {RequestOptions} [options]
   * @returns {Promise<Game>}
   */
  react(reaction, options) {
    return this.request("POST", "/reactions", { ...options, body: { reaction } });
  }

  /**
   * Take back a seat that is away.
   * @param {RequestOptions} [options]
   * @returns {Promise<Game>}
   */
  comeBack(options) {
    return this.request("POST", "/back", options);
  }

  /**
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Hint"]>}
   */
  hint(options) {
    return this.request("GET", "/hint", options);
  }

  /**
   * @param {number} deal A finished one, counted from 1.
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Analysis"]>}
   */
  analysis(deal, options) {
    return this.request("GET", `/deals/${deal}/analysis`, options);
  }

  /**
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Record"]>}
   */
  record(options) {
    return this.request("GET", "/record", options);
  }

  /**
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Presence"]>}
   */
  presence(options) {
    return this.request("GET", "/presence", options);
  }

  /**
   * @param {Schemas["BotLevel"]} [level]
   * @param {RequestOptions} [options]
   * @returns {Promise<Game>}
   */
  fillWithBots(level, options) {
    return this.request("POST", "/bots", { ...options, body: { level } });
  }

  /**
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Invite"]>}
   */
  renewInvite(options) {
    return this.request("POST", "/invite", options);
  }

  /**
   * For the host of a table that is waiting.
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["SpectatorToken"]>}
   */
  addSpectatorToken(options) {
    return this.request("POST", "/spectator-token", options);
  }

  /**
   * @param {number} seat
   * @param {RequestOptions} [options]
   * @returns {Promise<void>}
   */
  removePlayer(seat, options) {
    return this.request("POST", `/seats/${seat}/leave`, options);
  }

  /**
   * Give up the seat for good, and close the table.
   * @param {RequestOptions} [options]
   */
  async leave(options) {
    this.#leaving = true;
    try {
      await this.request("POST", "/leave", options);
      this.close();
    } finally {
      this.#leaving = false;
      if (this.#feed.whyGone) this.#tell("state", "gone");
    }
  }

  /**
   * The table of the rematch. This one stays open.
   * @param {RequestOptions} [options]
   */
  async rematch(options) {
    const body = { entropy: entropyFor(options) };
    /** @type {Seating} */
    const seating = await this.request("POST", "/rematch", { ...options, body });
    return seated(this.#http, seating, this.#apiKey);
  }

  /**
   * @param {RequestOptions} [options]
   * @returns {Promise<Game>}
   */
  declineRematch(options) {
    return this.request("POST", "/rematch/decline", options);
  }

  /**
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["RematchSeat"]>}
   */
  rematchSeat(options) {
    return this.request("GET", "/rematch", options);
  }

  /**
   * Any route below this game's path, such as `/events`. An answer that is this Game is kept.
   * @template [T=unknown]
   * @param {"GET" | "POST"} method
   * @param {string} path
   * @param {RequestOptions & { body?: object }} [options]
   * @returns {Promise<T>}
   */
  request(method, path, options) {
    return this.#request(method, path, options);
  }

  /**
   * @template T
   * @param {"GET" | "POST"} method
   * @param {string} path
   * @param {Request & { minimal?: boolean }} [options]
   * @returns {Promise<T>}
   */
  async #request(method, path, options) {
    const isOpenToKey = OPEN_TO_A_KEY.test(`${method} ${path}`);
    if (!isOpenToKey && !PARTING.test(path)) this.#sit();
    const request = childOf(this.#closing.signal, options?.signal);
    try {
      /** @type {T} */
      const answer = await this.#http.request(method, pathOf(this.id) + path, {
        ...options,
        token: (isOpenToKey && this.#apiKey) || this.token,
        signal: request.signal,
      });
      const game = /** @type {Game | undefined} */ (answer);
      if (game?.id === this.id && game.phase) this.#feed.keep(game);
      return answer;
    } finally {
      request.abort();
    }
  }

  /** @param {string} [time] */
  #secondsUntil(time) {
    return time ? Math.max(Date.parse(time) - this.serviceTime(), 0) / 1000 : undefined;
  }

  #sit() {
    if (!this.#apiKey) return;
    this.#apiKey = undefined;
    this.#feed.followAsSeat(this.token);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  async #offerOrAnswer(path, body, { expectedVersion = this.game.version, ...options } = {}) {
    /** @type {Game} */
    const game = await this.request("POST", path, {
      ...options,
      body: { ...body, expected_version: expectedVersion },
    });
    this.#offers.actedAt(game.version);
    return game;
  }

  /**
   * A move can wait for any length of time, since its version stops it landing in a later trick.
   * @param {Move} move
   * @param {string} path
   * @param {object} body
   * @param {MoveOptions} [options]
   * @returns {Promise<Game>}
   */
  #move(move, path, body, { expectedVersion = this.game.version, ...options } = {}) {
    this.#sit();
    this.#feed.noteUse();
    const moving = childOf(this.#closing.signal, options.signal);
    const { signal } = moving;
    const request = { ...options, signal, body: { ...body, expected_version: expectedVersion } };
    return this.#moves
      .add(move, this.game, signal, () => this.#sendMove(path, request))
      .finally(() => moving.abort());
  }

  /**
   * While the feed is prompt it brings the move's Game, so the answer need only say its version.
   * @param {string} path
   * @param {Request & { signal: AbortSignal }} request
   * @returns {Promise<Game>}
   */
  async #sendMove(path, { attempts = Infinity, onRetry, ...request }) {
    let wasCutOff = false;
    /** @type {Partial<Game> | undefined} */
    const answer = await this.#request("POST", path, {
      ...request,
      attempts,
      minimal: this.#feed.isPrompt,
      onRetry(problem) {
        wasCutOff ||= !problem.status;
        onRetry?.(problem);
      },
    });
    const { signal } = request;
    /** @type {Partial<Game>} A gateway can hide the header that has the version. */
    const { version = 0, id } = answer ?? (await this.request("GET", "", { signal }));
    this.#offers.actedAt(version);
    if (wasCutOff) void this.#feed.reconnectUnlessHeard(version);
    return id && answer ? /** @type {Game} */ (answer) : this.#feed.reach(version, signal);
  }

  #noteGame() {
    this.#offers.note(this.game);
    this.#moves.note(this.game);
    this.#comeBackIfCutOff(this.#shown.game);
    this.#showPreview();
  }

  #showPreview() {
    const [{ game }, { pending }] = [this, this.#moves];
    if (game === this.#shown.game && pending === this.#shown.pending) return;
    this.#shown = { game, pending, preview: pending ? preview(game, pending) : game };
    this.#tell("preview", this.preview);
  }

  /**
   * A player who lets the clock run out while the table hears it has walked off, and stays away.
   * @param {Game} [before]
   */
  #comeBackIfCutOff(before) {
    const [was, now] = [before, this.game].map((game) => game?.you && game.seats[game.you.seat]);
    if (!now?.away || was?.away || this.game.result) return;
    if (this.#feed.isHearing && now.timeouts !== was?.timeouts) return;
    this.comeBack({ attempts: Infinity }).catch(() => {}); // the Game shows if it was refused
  }

  /**
   * @template {keyof Heard} K
   * @param {K} kind
   * @param {Heard[K]} value
   */
  #tell(kind, value) {
    if (this.#state === "closed") return;
    if (kind === "state") {
      // Our own leave ends the token too, and that can be seen before its answer comes.
      if (value === this.#state || (value === "gone" && this.#leaving)) return;
      if (value === "connecting" && this.#state === "offline") return;
      this.#state = /** @type {State} */ (value);
    }
    for (const listener of [...this.#listeners[kind]]) {
      try {
        listener(value);
      } catch (error) {
        // It is reported as uncaught, and neither the other listeners nor the table suffer.
        setTimeout(() => {
          throw error;
        });
      }
    }
  }
}

/**
 * The table of the first seat in an answer. Given an API key, it watches with that.
 * @param {Http} http
 * @param {Seating} seating
 * @param {string} [apiKey]
 */
export const seated = (http, seating, apiKey) =>
  new Table(http, { token: seating.seat_tokens[0].token, game: seating.game, seating, apiKey });
