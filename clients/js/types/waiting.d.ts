/**
 * A controller that also aborts when any parent does. Abort it when done, to let go of them.
 * @param {(AbortSignal | undefined)[]} parents
 */
export function childOf(...parents: (AbortSignal | undefined)[]): AbortController;
/**
 * Wait for this long, or until any of the signals aborts.
 * @param {number} ms
 * @param {(AbortSignal | undefined)[]} signals
 */
export function sleep(ms: number, ...signals: (AbortSignal | undefined)[]): Promise<void>;
/**
 * As long as the service asked, or else longer after each failure. It is uneven, so that clients do
 * not all return at once.
 * @param {number} failures
 * @param {number} [retryAfter]
 */
export function backOffMs(failures: number, retryAfter?: number): number;
export function abortOf(signal: AbortSignal): Promise<unknown>;
