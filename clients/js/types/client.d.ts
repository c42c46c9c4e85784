/** The way to a service's tables. */
export class Client {
    /** @param {ClientOptions} options */
    constructor(options: ClientOptions);
    /**
     * Make a game and sit in its first human seat. With no human seat, watch it. With an API key, the
     * table only watches until you play at it: see `Table.sitDown`.
     * @param {Schemas["NewGame"]} [game]
     * @param {RequestOptions} [options]
     */
    create(game?: Schemas["NewGame"], options?: RequestOptions): Promise<Table>;
    /**
     * Take an open seat by invite code. Random `entropy` for the shuffle is added, unless you give an
     * `idempotencyKey`. With an API key, the table only watches until you play at it.
     * @param {Schemas["Join"]} join
     * @param {RequestOptions} [options]
     */
    join(join: Schemas["Join"], options?: RequestOptions): Promise<Table>;
    /**
     * Open a table with a seat's or a spectator's token, which you stored or your backend gave you.
     * @param {{ id: string, token: string }} seat
     * @param {RequestOptions} [options]
     */
    resume({ id, token }: {
        id: string;
        token: string;
    }, options?: RequestOptions): Promise<Table>;
    /**
     * An `idempotencyKey` for a create or a join. Store it with the request, and after a restart the
     * same request gives the same seat. It is a secret, as that seat's token is.
     * @param {RequestOptions} [options]
     */
    newKey(options?: RequestOptions): Promise<string>;
    /**
     * See where an invite code leads, and take no seat.
     * @param {string} code
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["InvitedTable"]>}
     */
    lookUpInvite(code: string, options?: RequestOptions): Promise<Schemas["InvitedTable"]>;
    /**
     * Any route, with the same keys and retries. It sends the API key unless given a `token`.
     * @template [T=unknown]
     * @param {"GET" | "POST" | "DELETE"} method
     * @param {string} path
     * @param {Request} [options]
     * @returns {Promise<T>}
     */
    request<T = unknown>(method: "GET" | "POST" | "DELETE", path: string, options?: Request): Promise<T>;
    /** The service's time, in milliseconds since 1970. A device's own can be minutes out. */
    serviceTime(): number;
    #private;
}
import type { Schemas } from "./types.js";
import type { RequestOptions } from "./http.js";
import { Table } from "./table.js";
import type { Request } from "./http.js";
import type { ClientOptions } from "./http.js";
