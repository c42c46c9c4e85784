/**
 * @template T
 * @typedef {(signal: AbortSignal) => Promise<T>} Send
 */
export class Retries {
    /** @param {Send<unknown>} probe Makes the cheapest request that there is. */
    constructor(probe: Send<unknown>);
    /** Any connection may have died in silence, so stop waiting on them. */
    wake(): void;
    /**
     * A request with no limit on its attempts is sent at least every two seconds while there is no
     * signal, so that it arrives soon after the signal does.
     * @template T
     * @param {Send<T>} send
     * @param {RequestOptions} options
     * @returns {Promise<T>}
     */
    run<T>(send: Send<T>, { attempts, signal, onRetry }: RequestOptions): Promise<T>;
    #private;
}
export type Send<T> = (signal: AbortSignal) => Promise<T>;
import type { RequestOptions } from "./http.js";
