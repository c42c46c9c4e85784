// One seat's line to one game: its requests, its events, and the newest Game that it has seen.

import * as api from "./api.js";
import { readStream } from "./stream.js";

const STREAM_LATE_MS = 2000;

export class Connection {
  #closing = new AbortController();
  #path;
  #options;
  #after; // the last event that was passed on
  #onEvent;
  #polling = false;
  latest;

  constructor({ id, token }) {
    this.#path = `v1/games/${encodeURIComponent(id)}`;
    this.#options = { token, signal: this.#closing.signal };
  }

  get closed() {
    return this.#closing.signal.aborted;
  }

  close() {
    this.#closing.abort();
  }

  get(path, options) {
    return api.get(this.#path + path, { ...this.#options, ...options });
  }

  post(path, body) {
    return api.post(this.#path + path, body, this.#options);
  }

  /** Naming the version on screen stops a late tap from landing in a later trick. */
  async move(path, body, version) {
    this.accept(await this.post(path, { ...body, expected_version: version }));
  }

  /** Take a Game that came as an answer. The stream now owes the events that led to it. */
  accept(game) {
    this.#keep(game);
    setTimeout(() => this.#after < game.version && this.#poll(), STREAM_LATE_MS);
  }

  /** Follow the game until closed. `onGame` gets a Game to start from, and again after any gap.
      It returns the `seq` after which it wants events. */
  async follow({ onGame, onEvent, onOnline, onGone }) {
    this.#onEvent = onEvent;
    let failures = 0;
    while (!this.closed) {
      try {
        const game = await this.get("", { attempts: 1 });
        if (this.closed) return;
        onOnline(true);
        // Higher if we missed moves. Lower if a failover lost some, and then the service is right.
        if (game.version !== this.#after || game.version < this.latest.version) {
          this.latest = game;
          this.#after = onGame(game);
          this.accept(game);
        }
        await readStream(`${this.#path}/stream?with_game=true`, {
          ...this.#options,
          after: this.#after,
          onEvent: (event) => {
            failures = 0;
            if (event.seq >= this.#after) this.#polling = false; // the stream has caught up
            this.#pass(event);
          },
        });
      } catch (error) {
        if (this.closed) return;
        if (!(error instanceof api.Problem)) throw error;
        if (error.isFinal) return onGone();
        onOnline(false);
      }
      await api.backOff(failures++);
    }
  }

  /** A stream can stall while requests still work. Long polls stand in until it speaks again. */
  async #poll() {
    if (this.#polling) return;
    this.#polling = true;
    while (this.#polling) {
      const after = this.#after;
      const page = await this.get(`/events?after=${after}&wait=10&with_game=true`).catch(() => {});
      // An outage or a failover is for `follow` to mend.
      if (!page || page.version < after || this.closed) this.#polling = false;
      else for (const event of page.events) this.#pass(event);
    }
  }

  /** Each event once and in order, whichever way it came. */
  #pass(event) {
    if (event.seq !== this.#after + 1) return;
    this.#after = event.seq;
    if (event.game) this.#keep(event.game);
    this.#onEvent(event);
  }

  /** Answers can arrive out of order, and a retry's can be old. */
  #keep(game) {
    if (game.version >= this.latest.version) this.latest = game;
  }
}
