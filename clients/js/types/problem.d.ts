/** @import { ProblemCode, Schemas } from "./types.js" */
/** @typedef {Partial<Omit<Schemas["Problem"], "code"> & { code: ProblemCode }>} Body */
/** A refusal by the service, or no answer from it. Act on `code`, and show `message`. */
export class Problem extends Error {
    /**
     * @param {number} status
     * @param {Body} [body]
     * @param {number} [retryAfter]
     */
    constructor(status: number, body?: Body, retryAfter?: number);
    /** The HTTP status, or 0 if there was no answer. */
    status: number;
    /**
     * The service's code. It is `unreachable` if the service did not answer, though a proxy may
     * have, and `cancelled` if you closed the table or aborted the request.
     * @type {ProblemCode}
     */
    code: ProblemCode;
    /**
     * All that the service said, such as `request_id` and `errors`.
     * @type {Body}
     */
    body: Body;
    /** The seconds that the service asked you to wait. */
    retryAfter: number | undefined;
    /** The token has stopped working, or the game is gone. A proxy's error page proves neither. */
    get isFinal(): boolean;
}
export function cancelled(): Problem;
export type Body = Partial<Omit<Schemas["Problem"], "code"> & {
    code: ProblemCode;
}>;
import type { ProblemCode } from "./types.js";
import type { Schemas } from "./types.js";
