/**
 * @typedef {object} ClientOptions
 * @property {string} url Where the service is, without `/v1`.
 * @property {string} [apiKey] For a backend or a test. Never put one in an app.
 * @property {string | (() => string)} [language] For the messages of errors: `en`, `tr`, `pl` or `bg`.
 * @property {boolean} [streaming] False follows by long poll even where a stream would work.
 * @property {number} [maxStreams] How many tables, in all tabs, may each hold a connection open.
 *   The others ask once a second. The default is 4, and in Node there is no limit.
 * @property {number} [silenceMs] How long a connection may say nothing. The default is 25,000.
 * @property {typeof fetch} [fetch] In place of the global one.
 */
/**
 * @typedef {object} RequestOptions
 * @property {number} [attempts] How often to try. A move has no limit. For other requests the
 *   default is 8, which takes about 25 seconds.
 * @property {string} [idempotencyKey] From `client.newKey()`, so that you can store it first.
 * @property {AbortSignal} [signal]
 * @property {(problem: Problem) => void} [onRetry] Told each time that it must be sent again.
 */
/** @typedef {RequestOptions & { token?: string, body?: object }} Request */
export class Http {
    /** @param {ClientOptions} options */
    constructor(options: ClientOptions);
    url: string;
    maxStreams: number;
    silenceMs: number;
    /** Learnt from ordinary answers, since React Native would wait for the end of a stream. */
    get canStream(): boolean;
    serviceTime(): number;
    /** Stop relying on any open connection, since all may have died while the device slept. */
    wake(): void;
    /**
     * @template T
     * @param {string} method
     * @param {string} path
     * @param {Request & { minimal?: boolean }} [request] A `minimal` answer has only `version`.
     * @returns {Promise<T>}
     */
    request<T>(method: string, path: string, { token, body, idempotencyKey, minimal, ...options }?: Request & {
        minimal?: boolean;
    }): Promise<T>;
    /**
     * One long poll, whose silence is no reason to send it again.
     * @template T
     * @param {string} path
     * @param {{ token: string, signal: AbortSignal }} request
     * @returns {Promise<T>}
     */
    poll<T>(path: string, { token, signal }: {
        token: string;
        signal: AbortSignal;
    }): Promise<T>;
    /**
     * Read server-sent events with fetch, since EventSource cannot send a token. `onData` is called
     * for every chunk, so a heartbeat gives it an empty list.
     * @template T
     * @param {string} path
     * @param {{ token: string, signal: AbortSignal }} request
     * @param {(data: T[]) => void} onData
     */
    stream<T>(path: string, { token, signal }: {
        token: string;
        signal: AbortSignal;
    }, onData: (data: T[]) => void): Promise<any>;
    /**
     * An idempotency key that nobody can guess.
     * @param {RequestOptions} [options]
     * @returns {Promise<string>}
     */
    secretKey(options?: RequestOptions): Promise<string>;
    #private;
}
export type ClientOptions = {
    /**
     * Where the service is, without `/v1`.
     */
    url: string;
    /**
     * For a backend or a test. Never put one in an app.
     */
    apiKey?: string | undefined;
    /**
     * For the messages of errors: `en`, `tr`, `pl` or `bg`.
     */
    language?: string | (() => string) | undefined;
    /**
     * False follows by long poll even where a stream would work.
     */
    streaming?: boolean | undefined;
    /**
     * How many tables, in all tabs, may each hold a connection open.
     * The others ask once a second. The default is 4, and in Node there is no limit.
     */
    maxStreams?: number | undefined;
    /**
     * How long a connection may say nothing. The default is 25,000.
     */
    silenceMs?: number | undefined;
    /**
     * In place of the global one.
     */
    fetch?: typeof fetch | undefined;
};
export type RequestOptions = {
    /**
     * How often to try. A move has no limit. For other requests the
     * default is 8, which takes about 25 seconds.
     */
    attempts?: number | undefined;
    /**
     * From `client.newKey()`, so that you can store it first.
     */
    idempotencyKey?: string | undefined;
    signal?: AbortSignal | undefined;
    /**
     * Told each time that it must be sent again.
     */
    onRetry?: ((problem: Problem) => void) | undefined;
};
export type Request = RequestOptions & {
    token?: string;
    body?: object;
};
import { Problem } from "./problem.js";
