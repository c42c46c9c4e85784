// When a request is sent again. Every copy has the same key, so nothing is done twice.

/** @import { RequestOptions } from "./http.js" */

import { Problem } from "./problem.js";
import { backOffMs, childOf, sleep } from "./waiting.js";

const WORTH_RETRYING = [0, 408, 429, 502, 503, 504];
const LONGEST_RETRY_AFTER = 60;
const RESEND_MS = 2000;
const DOUBT_MS = 700;
const REOPENING_MS = 50;
const IDLE_CONNECTIONS = 5; // a browser's six, less the one that the unanswered request has

/**
 * @template T
 * @typedef {(signal: AbortSignal) => Promise<T>} Send
 */

export class Retries {
  #probe;
  #isProbing = false;
  #inDoubt = false; // from a wake until the next answer
  /** @type {Set<AbortController>} */
  #sleepers = new Set(); // each has its own signal, since Node warns of many listeners to one

  /** @param {Send<unknown>} probe Makes the cheapest request that there is. */
  constructor(probe) {
    this.#probe = probe;
  }

  /** Any connection may have died in silence, so stop waiting on them. */
  wake() {
    this.#inDoubt = true;
    for (const sleeper of this.#sleepers) sleeper.abort();
  }

  /**
   * A request with no limit on its attempts is sent at least every two seconds while there is no
   * signal, so that it arrives soon after the signal does.
   * @template T
   * @param {Send<T>} send
   * @param {RequestOptions} options
   * @returns {Promise<T>}
   */
  async run(send, { attempts = 8, signal, onRetry }) {
    const isUrgent = attempts === Infinity;
    for (let attempt = 1; ; attempt++) {
      const began = Date.now();
      try {
        const answer = await this.#attempt(send, isUrgent, { signal, onRetry });
        this.#inDoubt = false;
        return answer;
      } catch (error) {
        const problem = /** @type {Problem} */ (error);
        const { status, retryAfter } = problem;
        if (status) this.#inDoubt = false;
        const mayPass = WORTH_RETRYING.includes(status) && (retryAfter ?? 0) <= LONGEST_RETRY_AFTER;
        if (!mayPass || attempt >= attempts || signal?.aborted) throw problem;
        onRetry?.(problem);
        const most = isUrgent && !status ? began + RESEND_MS - Date.now() : Infinity;
        const ms = Math.min(backOffMs(attempt - 1, retryAfter), most);
        await (retryAfter ? sleep(ms, signal) : this.#doze(ms, signal));
      }
    }
  }

  /**
   * Silence may mean a dead connection or only a slow one. So the first copy is left to run, while
   * a spare is sent beside it and replaced from time to time. The first answer to either counts.
   * @template T
   * @param {Send<T>} send
   * @param {boolean} isUrgent
   * @param {RequestOptions} options
   * @returns {Promise<T>}
   */
  #attempt(send, isUrgent, { signal, onRetry }) {
    const all = childOf(signal);
    /** @type {Promise<T>} */
    const answer = new Promise((resolve, reject) => {
      send(all.signal).then(resolve, reject);
      /** @type {AbortController | undefined} */
      let spare;
      const sendSpare = async () => {
        // Node opens a new connection in place of an aborted one. The spare waits to take it now,
        // or the next would get a connection that was opened while there was no signal.
        spare?.abort();
        if (spare) await sleep(REOPENING_MS, all.signal);
        if (all.signal.aborted) return;
        spare = childOf(all.signal);
        send(spare.signal).then(resolve, (problem) => problem.status && reject(problem));
        onRetry?.(new Problem(0));
      };
      this.#whileSilent(sendSpare, isUrgent, all.signal).catch(reject);
    });
    return answer.finally(() => all.abort());
  }

  /**
   * @param {() => Promise<void>} sendSpare
   * @param {boolean} isUrgent
   * @param {AbortSignal} answered
   */
  async #whileSilent(sendSpare, isUrgent, answered) {
    for (let isNew = true; ; isNew = false) {
      const woken = (isNew && this.#inDoubt) || (await this.#doze(RESEND_MS, answered));
      if (woken) await sleep(DOUBT_MS, answered);
      if (answered.aborted) return;
      if (woken) this.#closeDeadConnections();
      if (woken || isUrgent || this.#inDoubt) await sendSpare();
    }
  }

  /**
   * Sleep until the time is up or `wake` is called, and say whether it was.
   * @param {number} ms
   * @param {AbortSignal} [signal]
   */
  async #doze(ms, signal) {
    const sleeper = new AbortController();
    this.#sleepers.add(sleeper);
    await sleep(ms, signal, sleeper.signal);
    this.#sleepers.delete(sleeper);
    return sleeper.signal.aborted;
  }

  /** Fetch gives no control of its idle connections, but it closes one whose request is aborted. */
  #closeDeadConnections() {
    if (this.#isProbing) return;
    this.#isProbing = true;
    const probes = new AbortController();
    for (let n = 0; n < IDLE_CONNECTIONS; n++) this.#probe(probes.signal).catch(() => {});
    setTimeout(() => {
      probes.abort();
      this.#isProbing = false;
    }, DOUBT_MS);
  }
}
