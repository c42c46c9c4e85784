/** @import { operations } from "../types/contract.js" */
/** @import { ClientOptions, RequestOptions } from "./http.js" */
/** @import { Schemas } from "./types.js" */

import { Http } from "./http.js";
import { pathOf } from "./table.js";

export { Problem } from "./problem.js";
export * from "./types.js";

/**
 * @template {keyof operations} Operation
 * @typedef {NonNullable<operations[Operation]["parameters"]["query"]>} Query
 */

/**
 * What a server does with its API key. Each method has the name of its operation in the contract,
 * and is retried as a Client's requests are. It never follows a game, so no seat seems connected.
 */
export class Backend {
  #http;
  #apiKey;

  /** @param {ClientOptions & { apiKey: string }} options */
  constructor(options) {
    if (!options?.apiKey) throw new TypeError("A Backend needs an apiKey.");
    this.#http = new Http(options);
    this.#apiKey = options.apiKey;
  }

  /**
   * @param {Schemas["NewGame"]} [game]
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Seating"]>}
   */
  createGame(game = {}, options) {
    return this.request("POST", "/v1/games", { ...options, body: game });
  }

  /**
   * Seat a player by the invite code. Give the answer's token to their app.
   * @param {Schemas["Join"]} join
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Seating"]>}
   */
  joinGame(join, options) {
    return this.request("POST", "/v1/joins", { ...options, body: join });
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Game"]>}
   */
  getGame(id, options) {
    return this.request("GET", pathOf(id), options);
  }

  /**
   * @param {Query<"listGames">} query
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["GamePage"]>}
   */
  listGames(query, options) {
    return this.request("GET", withQuery("/v1/games", query), options);
  }

  /**
   * The next finished games. Store `next_cursor` with what you did, and send it next time.
   * @param {Query<"listResults">} [query]
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["ResultPage"]>}
   */
  listResults(query = {}, options) {
    return this.request("GET", withQuery("/v1/results", query), options);
  }

  /**
   * @param {string} id
   * @param {Schemas["BotChoice"]} [bots]
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Game"]>}
   */
  fillWithBots(id, bots = {}, options) {
    return this.request("POST", `${pathOf(id)}/bots`, { ...options, body: bots });
  }

  /**
   * @param {string} id
   * @param {number} seat
   * @param {Schemas["TokenRequest"]} [body]
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["SeatToken"]>}
   */
  replaceSeatToken(id, seat, body = {}, options) {
    return this.request("POST", `${pathOf(id)}/seats/${seat}/token`, { ...options, body });
  }

  /**
   * @param {string} id
   * @param {number} seat
   * @param {RequestOptions} [options]
   * @returns {Promise<void>}
   */
  removePlayer(id, seat, options) {
    return this.request("POST", `${pathOf(id)}/seats/${seat}/leave`, options);
  }

  /**
   * @param {string} id
   * @param {number} seat
   * @param {Schemas["Substitute"]} body
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Seating"]>}
   */
  seatSubstitute(id, seat, body, options) {
    return this.request("POST", `${pathOf(id)}/seats/${seat}/player`, { ...options, body });
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Invite"]>}
   */
  renewInvite(id, options) {
    return this.request("POST", `${pathOf(id)}/invite`, options);
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["SpectatorToken"]>}
   */
  addSpectatorToken(id, options) {
    return this.request("POST", `${pathOf(id)}/spectator-token`, options);
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Game"]>}
   */
  holdGame(id, options) {
    return this.request("POST", `${pathOf(id)}/hold`, options);
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Game"]>}
   */
  releaseGame(id, options) {
    return this.request("POST", `${pathOf(id)}/release`, options);
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Game"]>}
   */
  abortGame(id, options) {
    return this.request("POST", `${pathOf(id)}/abort`, options);
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<void>}
   */
  deleteGame(id, options) {
    return this.request("DELETE", pathOf(id), options);
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Presence"]>}
   */
  getPresence(id, options) {
    return this.request("GET", `${pathOf(id)}/presence`, options);
  }

  /**
   * @param {string} id
   * @param {Query<"getAudit">} [query]
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["EventPage"]>}
   */
  getAudit(id, query = {}, options) {
    return this.request("GET", withQuery(`${pathOf(id)}/audit`, query), options);
  }

  /**
   * @param {string} id
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Record"]>}
   */
  getRecord(id, options) {
    return this.request("GET", `${pathOf(id)}/record`, options);
  }

  /**
   * @param {Schemas["Record"]} record
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Verdict"]>}
   */
  judgeRecord(record, options) {
    return this.request("POST", "/v1/verdicts", { ...options, body: record });
  }

  /**
   * @param {Schemas["Position"]} position
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["PositionReport"]>}
   */
  judgePosition(position, options) {
    return this.request("POST", "/v1/positions", { ...options, body: position });
  }

  /**
   * @param {string} playerId
   * @param {RequestOptions} [options]
   * @returns {Promise<Schemas["Erasure"]>}
   */
  erasePlayer(playerId, options) {
    return this.request("POST", "/v1/erasures", { ...options, body: { player_id: playerId } });
  }

  /**
   * Any other route.
   * @template [T=unknown]
   * @param {"GET" | "POST" | "DELETE"} method
   * @param {string} path
   * @param {RequestOptions & { body?: object }} [options]
   * @returns {Promise<T>}
   */
  request(method, path, options) {
    return this.#http.request(method, path, { ...options, token: this.#apiKey });
  }
}

/**
 * A parameter with no value, such as a cursor that has yet to be stored, is left out.
 * @param {string} path
 * @param {object} query
 */
function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return `${path}?${new URLSearchParams(given)}`;
}
