// A table's moves that the service has not answered yet.

/** @import { Game } from "./types.js" */
/** @import { Move } from "./preview.js" */

import { asksTheSame } from "./preview.js";
import { abortOf } from "./waiting.js";

/** @typedef {{ move: Move, chosenIn: Game, isCurrent: boolean, done?: Promise<Game> }} Entry */

/** Moves are sent one at a time, so that of two taps in a tunnel it is the first that counts. */
export class Moves {
  /** @type {Set<Entry>} */
  #queue = new Set();
  #onChange;

  /** @param {() => void} onChange Told when a move is added or settled. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The first move that the Game has not gone on from. */
  get pending() {
    return [...this.#queue].find((entry) => entry.isCurrent)?.move;
  }

  /**
   * A move never becomes current again, though a take-back may restore its position.
   * @param {Game} game
   */
  note(game) {
    for (const entry of this.#queue) entry.isCurrent &&= asksTheSame(entry.chosenIn, game);
  }

  /**
   * @param {Move} move
   * @param {Game} chosenIn
   * @param {AbortSignal} signal If it aborts, `send` is called at once and must fail.
   * @param {() => Promise<Game>} send
   */
  add(move, chosenIn, signal, send) {
    const earlier = Promise.allSettled([...this.#queue].map((entry) => entry.done));
    /** @type {Entry} */
    const entry = { move, chosenIn, isCurrent: true };
    const done = Promise.race([earlier, abortOf(signal)])
      .then(send)
      .finally(() => {
        this.#queue.delete(entry);
        this.#onChange();
      });
    this.#queue.add(Object.assign(entry, { done }));
    this.#onChange();
    return done;
  }
}
