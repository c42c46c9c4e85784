// The SDK's table, for a screen that is shown before the service has answered.

import { client, reword, sleep } from "./api.js";

const BETWEEN_OPENINGS_MS = 2000;
const OVERDUE_MS = 3000;

export class Connection {
  #closing = new AbortController();
  #seat;
  #opened;
  #table;
  #cutOff = new Set(); // whichever of the feed and the requests are not getting through
  #onOnline;

  constructor(seat) {
    this.#seat = seat;
  }

  /** The newest Game, once there is one. */
  get latest() {
    return this.#table?.game;
  }

  get closed() {
    return this.#closing.signal.aborted;
  }

  close() {
    this.#closing.abort();
    this.#table?.close();
  }

  get(path, options) {
    return this.#opened.then((table) => table.request("GET", path, options)).catch(reword);
  }

  post(path, body) {
    return this.#timed(this.#opened.then((table) => table.request("POST", path, { body })));
  }

  /** Make a move with one of the SDK's calls, which waits for as long as there is no signal.
      `preview` is the Game with that move made. `version` is the one on screen. */
  move(call, args, version) {
    const answer = this.#timed(this.#table[call](...args, { expectedVersion: version }));
    return { answer, preview: this.#table.preview };
  }

  /** A dead link can pass for a quiet one for a long time, while the player thinks that their card
      is played. An overdue answer gives it away. */
  async #timed(answer) {
    const overdue = setTimeout(() => this.#note(answer, true), OVERDUE_MS);
    try {
      return await answer.catch(reword);
    } finally {
      clearTimeout(overdue);
      this.#note(answer, false);
    }
  }

  #note(part, isCutOff) {
    if (isCutOff) this.#cutOff.add(part);
    else this.#cutOff.delete(part);
    if (!this.closed) this.#onOnline(!this.#cutOff.size);
  }

  /** Follow the game until closed. `onGame` gets a Game to start from, and another if the service
      loses moves. It returns the `seq` after which it wants events. `onGone` gets the refusal. */
  async follow({ onGame, onEvent, onChange, onOnline, onGone }) {
    this.#onOnline = onOnline;
    this.#opened = this.#open(() => this.#note("feed", true));
    const table = await this.#opened.catch((problem) => void (this.closed || onGone(problem)));
    if (this.closed || !table) return table?.close();
    this.#table = table;
    const start = (game) => table.seek(onGame(game));
    start(table.game);
    // A phone that has slept may have lost its connections without being told.
    const wake = () => document.hidden || table.reconnect();
    document.addEventListener("visibilitychange", wake, { signal: this.#closing.signal });
    table.on("reset", start);
    table.on("event", onEvent);
    table.on("game", onChange);
    table.on("state", (state) => {
      // The state does not say why, so the service is asked.
      if (state === "gone") this.get("").catch((problem) => this.closed || onGone(problem));
      else if (state === "live" || state === "offline") this.#note("feed", state === "offline");
    });
  }

  /** Keep trying to open the table until it opens, or the service itself refuses. */
  async #open(onRetry) {
    for (;;) {
      try {
        return await client.resume(this.#seat, { signal: this.#closing.signal, onRetry });
      } catch (problem) {
        if (problem.isFinal || this.closed) throw problem;
        onRetry();
        await sleep(BETWEEN_OPENINGS_MS);
      }
    }
  }
}
