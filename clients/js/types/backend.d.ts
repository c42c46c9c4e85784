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
    /** @param {ClientOptions & { apiKey: string }} options */
    constructor(options: ClientOptions & {
        apiKey: string;
    });
    /**
     * @param {Schemas["NewGame"]} [game]
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Seating"]>}
     */
    createGame(game?: Schemas["NewGame"], options?: RequestOptions): Promise<Schemas["Seating"]>;
    /**
     * Seat a player by the invite code. Give the answer's token to their app.
     * @param {Schemas["Join"]} join
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Seating"]>}
     */
    joinGame(join: Schemas["Join"], options?: RequestOptions): Promise<Schemas["Seating"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Game"]>}
     */
    getGame(id: string, options?: RequestOptions): Promise<Schemas["Game"]>;
    /**
     * @param {Query<"listGames">} query
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["GamePage"]>}
     */
    listGames(query: Query<"listGames">, options?: RequestOptions): Promise<Schemas["GamePage"]>;
    /**
     * The next finished games. Store `next_cursor` with what you did, and send it next time.
     * @param {Query<"listResults">} [query]
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["ResultPage"]>}
     */
    listResults(query?: Query<"listResults">, options?: RequestOptions): Promise<Schemas["ResultPage"]>;
    /**
     * @param {string} id
     * @param {Schemas["BotChoice"]} [bots]
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Game"]>}
     */
    fillWithBots(id: string, bots?: Schemas["BotChoice"], options?: RequestOptions): Promise<Schemas["Game"]>;
    /**
     * @param {string} id
     * @param {number} seat
     * @param {Schemas["TokenRequest"]} [body]
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["SeatToken"]>}
     */
    replaceSeatToken(id: string, seat: number, body?: Schemas["TokenRequest"], options?: RequestOptions): Promise<Schemas["SeatToken"]>;
    /**
     * @param {string} id
     * @param {number} seat
     * @param {RequestOptions} [options]
     * @returns {Promise<void>}
     */
    removePlayer(id: string, seat: number, options?: RequestOptions): Promise<void>;
    /**
     * @param {string} id
     * @param {number} seat
     * @param {Schemas["Substitute"]} body
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Seating"]>}
     */
    seatSubstitute(id: string, seat: number, body: Schemas["Substitute"], options?: RequestOptions): Promise<Schemas["Seating"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Invite"]>}
     */
    renewInvite(id: string, options?: RequestOptions): Promise<Schemas["Invite"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["SpectatorToken"]>}
     */
    addSpectatorToken(id: string, options?: RequestOptions): Promise<Schemas["SpectatorToken"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Game"]>}
     */
    holdGame(id: string, options?: RequestOptions): Promise<Schemas["Game"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Game"]>}
     */
    releaseGame(id: string, options?: RequestOptions): Promise<Schemas["Game"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Game"]>}
     */
    abortGame(id: string, options?: RequestOptions): Promise<Schemas["Game"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<void>}
     */
    deleteGame(id: string, options?: RequestOptions): Promise<void>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Presence"]>}
     */
    getPresence(id: string, options?: RequestOptions): Promise<Schemas["Presence"]>;
    /**
     * @param {string} id
     * @param {Query<"getAudit">} [query]
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["EventPage"]>}
     */
    getAudit(id: string, query?: Query<"getAudit">, options?: RequestOptions): Promise<Schemas["EventPage"]>;
    /**
     * @param {string} id
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Record"]>}
     */
    getRecord(id: string, options?: RequestOptions): Promise<Schemas["Record"]>;
    /**
     * @param {Schemas["Record"]} record
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Verdict"]>}
     */
    judgeRecord(record: Schemas["Record"], options?: RequestOptions): Promise<Schemas["Verdict"]>;
    /**
     * @param {Schemas["Position"]} position
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["PositionReport"]>}
     */
    judgePosition(position: Schemas["Position"], options?: RequestOptions): Promise<Schemas["PositionReport"]>;
    /**
     * @param {string} playerId
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Erasure"]>}
     */
    erasePlayer(playerId: string, options?: RequestOptions): Promise<Schemas["Erasure"]>;
    /**
     * Any other route.
     * @template [T=unknown]
     * @param {"GET" | "POST" | "DELETE"} method
     * @param {string} path
     * @param {RequestOptions & { body?: object }} [options]
     * @returns {Promise<T>}
     */
    request<T = unknown>(method: "GET" | "POST" | "DELETE", path: string, options?: RequestOptions & {
        body?: object;
    }): Promise<T>;
    #private;
}
export type Query<Operation extends keyof operations> = NonNullable<operations[Operation]["parameters"]["query"]>;
import type { Schemas } from "./types.js";
import type { RequestOptions } from "./http.js";
import type { ClientOptions } from "./http.js";
import type { operations } from "../types/contract.js";
