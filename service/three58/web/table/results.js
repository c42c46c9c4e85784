// Keeps count of the deals whose result the player has seen.
//
// A break shows a deal's result. But a game may have no break, and a player may be out of signal
// for the whole of one, so any result that they have not seen is shown to them afterwards.

import { resultsSeen, setResultsSeen } from "../saved.js";

export const READING_MS = 3500;

/** How many deals are over, leaving out one whose break is showing it now. */
const dealsPast = ({ score_sheet, phase }) => score_sheet.length - (phase === "break" ? 1 : 0);

export class Results {
  #seat;
  #seen;
  #break; // the `deal` whose break is on screen, and `since` when

  /** A game that is over when it is opened goes straight to its final result. */
  constructor(seat, game) {
    this.#seat = seat;
    this.markSeen(Math.min(dealsPast(game), (game.result ? null : resultsSeen(seat)) ?? Infinity));
  }

  /** The number of the first deal whose result has yet to be shown, if there is one. */
  firstUnseen(game) {
    return this.#seen < dealsPast(game) ? this.#seen + 1 : undefined;
  }

  markSeen(deal) {
    this.#seen = deal;
    setResultsSeen(this.#seat, deal);
  }

  /** Call with each Game that is drawn. A break counts if it was in view for long enough to read. */
  noteDrawn({ phase, deal }) {
    if (phase === "break") {
      this.#break ??= { deal, since: Date.now() };
    } else if (this.#break) {
      const wasRead = !document.hidden && Date.now() - this.#break.since >= READING_MS;
      if (wasRead && this.#break.deal === this.#seen + 1) this.markSeen(this.#break.deal);
      this.#break = undefined;
    }
  }
}
