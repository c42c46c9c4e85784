/** @import { Game, Schemas, Seating } from "./types.js" */
/** @import { ClientOptions, Request, RequestOptions } from "./http.js" */

import { Http } from "./http.js";
import { entropyFor, pathOf, seated, Table } from "./table.js";

/** The way to a service's tables. */
export class Client {
  #http;
  #apiKey;

  /** @param {ClientOptions} options */
  constructor(options) {
    this.#http = new Http(options);
    this.#apiKey = options.apiKey;
  }

  /**
   * Make a game and sit in its first human seat. With no human seat, watch it. With an API key, the
   * table only watches until you play at it: see `Table.sitDown`.
   * @param {Schemas["NewGame"]} [game]
   * @param {RequestOptions} [options]
   */
  async create(game = {}, options) {
    /** @type {Seating} */
    const seating = await this.request("POST", "/v1/games", { ...options, body: game });
    if (this.#apiKey && seating.seat_tokens.length) return seated(this.#http, seating, this.#apiKey);
    const token = seating.seat_tokens[0]?.token ?? seating.spectator_token;
    // The answer has only the public view.
    return this.#open(seating.game.id, token, options, seating);
  }

  /**
   * Take an open seat by invite code. Random `entropy` for the shuffle is added, unless you give an
   * `idempotencyKey`. With an API key, the table only watches until you play at it.
   * @param {Schemas["Join"]} join
   * @param {RequestOptions} [options]
   */
  async join(join, options) {
    const body = { entropy: entropyFor(options), ...join };
    /** @type {Seating} */
    const seating = await this.request("POST", "/v1/joins", { ...options, body });
    return seated(this.#http, seating, this.#apiKey);
  }

  /**
   * Open a table with a seat's or a spectator's token, which you stored or your backend gave you.
   * @param {{ id: string, token: string }} seat
   * @param {RequestOptions} [options]
   */
  resume({ id, token }, options) {
    return this.#open(id, token, options);
  }

  /**
   * An `idempotencyKey` for a create or a join. Store it with the request, and after a restart the
   * same request gives the same seat. It is a secret, as that seat's token is.
   * @param {RequestOptions} [options]
   */
  newKey(options) {
    return this.#http.secretKey(options);
  }

  /**
   * See where an invite code leads, and take no seat.
   * @param {string} code
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["InvitedTable"]>}
   */
  lookUpInvite(code, options) {
    return this.request("POST", "/v1/invites/lookup", { ...options, body: { invite_code: code } });
  }

  /**
   * Any route, with the same keys and retries. It sends the API key unless given a `token`.
   * @template [T=unknown]
   * @param {"GET" | "POST" | "DELETE"} method
   * @param {string} path
   * @param {Request} [options]
   * @returns {Promise<T>}
   */
  request(method, path, options) {
    return this.#http.request(method, path, { token: this.#apiKey, ...options });
  }

  /** The service's time, in milliseconds since 1970. A device's own can be minutes out. */
  serviceTime() {
    return this.#http.serviceTime();
  }

  /**
   * @param {string} id
   * @param {string} token
   * @param {RequestOptions} [options]
   * @param {Seating} [seating]
   */
  async #open(id, token, options, seating) {
    /** @type {Game} */
    const game = await this.request("GET", pathOf(id), { ...options, token });
    return new Table(this.#http, { token, game, seating });
  }
}
