// Shows events at a pace that people can follow. The service does not wait for them to be seen: the
// card that ends a trick also clears it. So events queue here. Once the player's own clock is
// running, whatever is queued is shown at once, except for the end of a deal.

import { serviceTime, sleep } from "../api.js";
import { isOwnClockRunning } from "./clock.js";
import { READING_MS } from "./results.js";

const PAUSES_MS = { card_played: 300, trick_won: 1100, sweep: 300, news: 1200 };
const CLAIMED_PAUSES_MS = { card_played: 80, trick_won: 250, sweep: 150 };
// A tab in the background can fall this many events behind, and then skips the pauses.
const FAR_BEHIND = 16;
// The events that leave nothing on the table to stop and look at.
const NO_NEWS = ["seat_ready", "seat_reacted", "break_started", undefined];

/** Whether the newest Game is so soon after a recap's that the recap is still worth showing. */
export const isRecent = ({ game }, { version }) =>
  game.version <= version && version - game.version < FAR_BEHIND;

/** Whether the player has given cards, and the exchange has yet to settle what comes back for them. */
const awaitsReturn = ({ you }) =>
  you?.exchanges.some(({ from_seat, returned }) => from_seat === you.seat && !returned.length);

export class Playback {
  #queue = [];
  #running = false;
  #stopped = false;
  #toRecap = new Set(); // recaps to show once the current move's events have all been shown
  #claimed = false; // whether the cards being shown were played out after a claim
  #deadline; // the player's own, while their clock is running
  #endPause;

  /** `screen` has draw(game, extras), tell(event, game), unseenResult(game), interlude(kind, game,
      deal), giveWay(), which ends an interlude, and mention() for a recap that there is no time for. */
  constructor(game, screen) {
    Object.assign(this, { game, screen });
  }

  /** Draw the first Game, and then any recap that a reload interrupted. */
  start(recap) {
    if (recap) this.#toRecap.add(recap);
    return this.add({ game: this.game });
  }

  stop() {
    this.#stopped = true;
  }

  get isKeepingUp() {
    return !this.#stopped && this.#queue.length < FAR_BEHIND;
  }

  async add(event) {
    this.#queue.push(event);
    this.#deadline = event.game && isOwnClockRunning(event.game) ? event.game.deadline : undefined;
    if (this.#deadline) this.screen.giveWay();
    if (this.#mustHurry) this.#endPause?.();
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.#queue.length && !this.#stopped) await this.#show(this.#queue.shift());
    } finally {
      this.#running = false;
    }
  }

  /** A deal's last trick is never hurried. Where no break follows it, the next clock allows for it. */
  get #mustHurry() {
    return Boolean(this.#deadline) && this.game.seats.some(({ cards_held }) => cards_held > 0);
  }

  async #show(event) {
    if (event.claimed && !this.#claimed) {
      this.screen.tell({ type: "tricks_claimed", seat: event.seat }, this.game);
    }
    if (event.type !== "trick_won") this.#claimed = Boolean(event.claimed);
    this.screen.tell(event, this.game);
    if (event.type === "trick_won" && this.#mustHurry && !this.#queue.length) return this.#linger(event);
    if (event.type === "card_played") await this.#landCard(event);
    else if (event.type === "trick_won") await this.#collectTrick(event);
    else return this.#showOther(event);
    if (!this.#queue.length && this.#catchUp(event)) await this.#showResults();
  }

  /** The player may lead at once, while the trick that they won stays a moment. */
  #linger({ game, seat }) {
    this.#draw(game, { winner: seat, lingering: true });
    sleep(PAUSES_MS.trick_won).then(() => this.game === game && this.#draw(game));
  }

  async #landCard({ seat, card }) {
    const game = structuredClone(this.game);
    game.trick.push({ seat, card });
    game.seats[seat].cards_held--;
    if (game.you) game.you.hand = game.you.hand.filter((held) => held !== card);
    // Only a Game from the service says who may move next, and with what.
    if (game.you) game.you.legal_cards = [];
    delete game.turn;
    delete game.deadline;
    this.#draw(game);
    await this.#pause("card_played");
  }

  async #collectTrick({ seat: winner }) {
    const game = structuredClone(this.game);
    game.seats[winner].tricks++;
    this.#draw(game, { winner });
    await this.#pause("trick_won");
    this.#draw(game, { winner, sweeping: true });
    await this.#pause("sweep");
    this.#draw({ ...game, trick: [], last_trick: { deal: game.deal, winner, plays: game.trick } });
  }

  /** Anything else, types that we do not know included, is drawn from the Game that it led to. */
  async #showOther(event) {
    // One move can be two gifts, and only the first may be ours.
    if (event.type === "cards_exchanged" && event.cards?.length) this.#toRecap.add("exchange");
    if (event.type === "kitty_taken" && (event.cards || event.shown.length)) {
      this.#toRecap.add("kitty");
    }
    if (!this.#catchUp(event)) return;
    await this.#showResults();
    const kinds = awaitsReturn(this.game) ? [] : [...this.#toRecap];
    for (const kind of kinds) await this.#recap(kind);
    const isNews = !NO_NEWS.includes(event.type) && this.game.phase !== "waiting" && !this.game.offer;
    if (isNews && !kinds.length && this.#queue.length) await this.#pause("news");
  }

  /** Only the last event of a move comes with its Game. */
  #catchUp({ game }) {
    if (game) this.#draw(game);
    return game;
  }

  #draw(game, extras) {
    this.game = game;
    if (!this.#stopped) this.screen.draw(game, extras);
  }

  /** A result waits until after the player's move if reading it would leave too little time for that. */
  async #showResults() {
    const hasTime = () => !this.#deadline || Date.parse(this.#deadline) - serviceTime() > 2 * READING_MS;
    for (let deal; !this.#stopped && hasTime() && (deal = this.screen.unseenResult(this.game)); ) {
      const read = this.screen.interlude("score", this.game, deal);
      if (this.#deadline) this.screen.giveWay();
      await read;
    }
  }

  async #recap(kind) {
    this.#toRecap.delete(kind);
    if (!this.isKeepingUp) return;
    if (this.#deadline) this.screen.mention();
    else await this.screen.interlude(kind, this.game);
  }

  async #pause(name) {
    if (!this.isKeepingUp || this.#mustHurry) return;
    await new Promise((resolve) => {
      this.#endPause = resolve;
      sleep((this.#claimed ? CLAIMED_PAUSES_MS : PAUSES_MS)[name]).then(resolve);
    });
  }
}
