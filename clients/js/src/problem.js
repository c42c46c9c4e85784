/** @import { ProblemCode, Schemas } from "./types.js" */

/** @typedef {Partial<Omit<Schemas["Problem"], "code"> & { code: ProblemCode }>} Body */

/** A refusal by the service, or no answer from it. Act on `code`, and show `message`. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Body} [body]
   * @param {number} [retryAfter]
   */
  constructor(status, body = {}, retryAfter) {
    super(body.detail ?? "The service cannot be reached.");
    this.name = "Problem";
    /** The HTTP status, or 0 if there was no answer. */
    this.status = status;
    /**
     * The service's code. It is `unreachable` if the service did not answer, though a proxy may
     * have, and `cancelled` if you closed the table or aborted the request.
     * @type {ProblemCode}
     */
    this.code = body.code ?? "unreachable";
    /**
     * All that the service said, such as `request_id` and `errors`.
     * @type {Body}
     */
    this.body = body;
    /** The seconds that the service asked you to wait. */
    this.retryAfter = retryAfter;
  }

  /** The token has stopped working, or the game is gone. A proxy's error page proves neither. */
  get isFinal() {
    return this.code !== "unreachable" && [401, 403, 404].includes(this.status);
  }
}

export const cancelled = () =>
  new Problem(0, { code: "cancelled", detail: "The request was cancelled." });
