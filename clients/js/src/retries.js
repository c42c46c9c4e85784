// When a request is sent again. Every copy has the same key, so nothing is done twice.

/** @import { RequestOptions } from "./http.js" */

import { Problem } from "./problem.js";
import { backOffMs, childOf, sleep } from "./waiting.js";

const WORTH_RETRYING = [0, 408, 429, 502, 503, 504];
const LONGEST_RETRY_AFTER = 60;
const RESEND_MS = 2000;
const DOUBT_MS = 700;
const IDLE_CONNECTIONS = 5; // a browser's six, less the one that the unanswered request has

/**
 * @template T
 * @typedef {(signal: AbortSignal) => Promise<T>} Send
 */

export class Retries {
  #probe;
  #isProbing = false;
  #inDoubt = false; // from a wake until the next answer
  #waking = new AbortController();

  /** @param {Send<unknown>} probe Makes the cheapest request that there is. */
  constructor(probe) {
    this.#probe = probe;
  }

  /** Any connection may have died in silence, so stop waiting on them. */
  wake() {
    const waking = this.#waking;
    this.#waking = new AbortController();
    this.#inDoubt = true;
    waking.abort();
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
        await sleep(ms, signal, retryAfter ? undefined : this.#waking.signal);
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
      const sendSpare = () => {
        spare?.abort();
        spare = childOf(all.signal);
        send(spare.signal).then(resolve, (problem) => problem.status && reject(problem));
        onRetry?.(new Problem(0));
      };
      this.#whileSilent(sendSpare, isUrgent, all.signal).catch(reject);
    });
    return answer.finally(() => all.abort());
  }

  /**
   * @param {() => void} sendSpare
   * @param {boolean} isUrgent
   * @param {AbortSignal} answered
   */
  async #whileSilent(sendSpare, isUrgent, answered) {
    for (let woken = this.#inDoubt; !answered.aborted; ) {
      const { signal: waking } = this.#waking;
      // A wake that follows another must not put the spare off, so this wait is not cut short.
      await (woken ? sleep(DOUBT_MS, answered) : sleep(RESEND_MS, answered, waking));
      if (answered.aborted) return;
      if (woken) this.#closeDeadConnections();
      if (woken || (!waking.aborted && (isUrgent || this.#inDoubt))) sendSpare();
      woken = !woken && waking.aborted;
    }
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
