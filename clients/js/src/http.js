// Requests to the service, sent again until they are answered.

import { cancelled, Problem } from "./problem.js";
import { hasCrypto, newKey } from "./random.js";
import { Retries } from "./retries.js";
import { childOf } from "./waiting.js";

// Whoever guessed the key of one of these could fetch its seat's token.
const NEED_SECRET_KEYS = ["/v1/games", "/v1/joins"];
// Node alone puts no limit on its connections to a host.
const MAX_STREAMS = Reflect.get(globalThis, "process")?.versions?.node ? Infinity : 4;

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
  #options;
  #clockError = 0;
  #answersStream = false;
  #retries = new Retries((signal) =>
    this.#send("/healthz", { method: "HEAD" }, signal, async () => {}),
  );

  /** @param {ClientOptions} options */
  constructor(options) {
    if (typeof options?.url !== "string") throw new TypeError("A Client needs the service's url.");
    this.#options = options;
    this.url = options.url.replace(/\/$/, "");
    this.maxStreams = options.maxStreams ?? MAX_STREAMS;
    this.silenceMs = options.silenceMs ?? 25_000;
  }

  /** Learnt from ordinary answers, since React Native would wait for the end of a stream. */
  get canStream() {
    return this.#answersStream && this.#options.streaming !== false;
  }

  serviceTime() {
    return Date.now() + this.#clockError;
  }

  /** Stop relying on any open connection, since all may have died while the device slept. */
  wake() {
    this.#retries.wake();
  }

  /**
   * @template T
   * @param {string} method
   * @param {string} path
   * @param {Request & { minimal?: boolean }} [request] A `minimal` answer has only `version`.
   * @returns {Promise<T>}
   */
  async request(method, path, { token, body, idempotencyKey, minimal, ...options } = {}) {
    const headers = this.#headers(token);
    if (body) headers["Content-Type"] = "application/json";
    if (method === "POST") {
      idempotencyKey ??= NEED_SECRET_KEYS.includes(path) ? await this.secretKey(options) : newKey();
      headers["Idempotency-Key"] = idempotencyKey;
    }
    const init = { method, headers, body: body && JSON.stringify(body) };
    // Only the first copy asks for less. Whatever lost that one may have stopped the stream too.
    const first = minimal ? [{ ...init, headers: { ...headers, Prefer: "return=minimal" } }] : [];
    return this.#retries.run(
      (signal) => this.#send(path, first.pop() ?? init, signal, answerOf),
      options,
    );
  }

  /**
   * One long poll, whose silence is no reason to send it again.
   * @template T
   * @param {string} path
   * @param {{ token: string, signal: AbortSignal }} request
   * @returns {Promise<T>}
   */
  poll(path, { token, signal }) {
    return this.#send(path, { headers: this.#headers(token) }, signal, answerOf);
  }

  /**
   * Read server-sent events with fetch, since EventSource cannot send a token. `onData` is called
   * for every chunk, so a heartbeat gives it an empty list.
   * @template T
   * @param {string} path
   * @param {{ token: string, signal: AbortSignal }} request
   * @param {(data: T[]) => void} onData
   */
  stream(path, { token, signal }, onData) {
    return this.#send(path, { headers: this.#headers(token) }, signal, async (response, alive) => {
      const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
      const decoder = new TextDecoder();
      let unfinished = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        alive();
        const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
        unfinished = lines.pop() ?? ""; // a chunk can stop in the middle of a line
        // A sandbox says so when its clock jumps.
        for (const line of lines.filter((each) => each.startsWith(": time "))) {
          this.#clockError = Math.max(this.#clockError, Number(line.slice(7)) - Date.now());
        }
        const data = lines.filter((line) => line.startsWith("data:"));
        onData(data.map((line) => JSON.parse(line.slice(5))));
      }
    });
  }

  /**
   * An idempotency key that nobody can guess.
   * @param {RequestOptions} [options]
   * @returns {Promise<string>}
   */
  async secretKey(options) {
    if (hasCrypto()) return newKey();
    /** @type {{ key: string }} */
    const { key } = await this.request("POST", "/v1/idempotency-keys", options);
    return key;
  }

  /** @param {string} [token] */
  #headers(token) {
    const { language } = this.#options;
    /** @type {Record<string, string>} */
    const headers = {};
    if (language) headers["Accept-Language"] = typeof language === "string" ? language : language();
    if (token) headers.Authorization = `Bearer ${token}`;
    return headers;
  }

  /**
   * One attempt, which fails only with a Problem.
   * @template T
   * @param {string} path
   * @param {RequestInit} init
   * @param {AbortSignal | undefined} signal
   * @param {(response: Response, alive: () => void) => Promise<T>} read
   */
  async #send(path, init, signal, read) {
    const { fetch = globalThis.fetch } = this.#options;
    const connection = childOf(signal);
    const watch = () => setTimeout(() => connection.abort(), this.silenceMs);
    let watchdog = watch();
    try {
      const sentAt = Date.now();
      const response = await fetch(this.url + path, {
        ...init,
        signal: connection.signal,
        // No POST is ever cached, and `no-store` would make Chromium repeat the preflight of each.
        cache: init.method === "POST" ? undefined : "no-store",
      });
      this.#checkClock(Date.parse(response.headers.get("Date") ?? ""), sentAt);
      if (!response.ok) throw await refusal(response);
      // Expo's fetch begins to drain a `body` as soon as that property is read.
      if ("body" in response && globalThis.TextDecoder) this.#answersStream = true;
      return await read(response, () => {
        clearTimeout(watchdog);
        watchdog = watch();
      });
    } catch (error) {
      if (signal?.aborted) throw cancelled();
      throw error instanceof Problem ? error : Object.assign(new Problem(0), { cause: error });
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }

  /**
   * An answer was dated at some time after its request was sent, and in whole seconds. That only
   * bounds the error, so the estimate moves no further than it must.
   * @param {number} date
   * @param {number} sentAt
   */
  #checkClock(date, sentAt) {
    if (Number.isNaN(date)) return;
    const [least, most] = [date - Date.now(), date + 1000 - sentAt];
    this.#clockError = Math.min(Math.max(this.#clockError, least), most);
  }
}

/** @param {Response} response */
async function answerOf(response) {
  if (response.status !== 204) return response.json();
  const version = response.headers.get("Game-Version");
  return version ? { version: Number(version) } : undefined;
}

/** @param {Response} response */
async function refusal(response) {
  const { status, headers } = response;
  // Anything else is a proxy's error page.
  const ours = headers.get("Content-Type")?.includes("problem+json");
  const retryAfter = Number(headers.get("Retry-After")) || undefined;
  return new Problem(status, ours ? await response.json() : undefined, retryAfter);
}
