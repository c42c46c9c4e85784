// One seat's line to one game: its requests, its events, and the newest Game that it has seen.

import * as api from "./api.js";
import { readStream } from "./stream.js";

export class Connection {
  #closing = new AbortController();
  #path;
  #options;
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
    this.#keep(await this.post(path, { ...body, expected_version: version }));
  }

  /** Follow the game until closed. `onGame` gets a Game to start from, and again after any gap. */
  async follow({ onGame, onEvent, onOnline, onGone }) {
    let after;
    let failures = 0;
    while (!this.closed) {
      try {
        const game = await this.get("", { attempts: 1 });
        if (this.closed) return;
        onOnline(true);
        // Higher if we missed moves. Lower if a failover lost some, and then the service is right.
        if (game.version !== after || game.version < this.latest.version) {
          this.latest = game;
          onGame(game);
        }
        after = game.version;
        await readStream(`${this.#path}/stream?with_game=true`, {
          ...this.#options,
          after,
          onEvent: (event) => {
            after = event.seq;
            failures = 0;
            if (event.game) this.#keep(event.game);
            onEvent(event);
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

  /** Answers can arrive out of order, and a retry's can be old. */
  #keep(game) {
    if (game.version > this.latest.version) this.latest = game;
  }
}
