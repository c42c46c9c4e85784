// Takes back a seat that is away, and says what a bot did with it meanwhile.

import { byId, html } from "../dom.js";
import { t } from "../i18n.js";
import { toast } from "../notices.js";
import { annotated, CARD_MOVES, CONTRACT_MOVES, isMove, readEvents } from "../review/history.js";
import { openSheet } from "./dialogs.js";
import { ignorePress } from "./presses.js";
import { captioned, cardRow } from "./recap.js";

const SIGNS_OF_LIFE = ["pointerdown", "keydown", "visibilitychange"];

const isAway = (game) => Boolean(game.you && !game.result && game.seats[game.you.seat].away);

export function drawAway(game) {
  const goesOn = game.seats.some(({ kind, away }) => kind === "human" && !away);
  byId("away").textContent = t(goesOn ? "away.banner" : "away.stopped");
  byId("away").hidden = !isAway(game);
}

export class Absence {
  #connection;
  #screen;
  #events; // those since the table was opened, and the earlier ones once they have been read
  #needsEarlier;
  #unread = []; // the `seq` of each of the bot's moves that the player has yet to look at
  #returning = false;

  /** `screen` has redraw() and report(problem). */
  constructor(connection, game, screen) {
    this.#connection = connection;
    this.#screen = screen;
    this.#events = [{ seq: 0, type: "deal_started", deal: game.deal }];
    const { away, moves_by_bot } = connection.latest.seats[game.you?.seat] ?? {};
    this.#needsEarlier = Boolean(away || moves_by_bot);
    for (const type of SIGNS_OF_LIFE) document.addEventListener(type, this.#comeBack);
    this.#comeBack();
    this.#tellOfLatest();
  }

  close() {
    for (const type of SIGNS_OF_LIFE) document.removeEventListener(type, this.#comeBack);
  }

  add(event) {
    if (event.seq > this.#events.at(-1).seq) this.#events.push({ ...event, game: undefined });
    // The SDK can bring the player back too, so the event is what counts.
    if (event.type === "seat_back" && event.seat === this.#seat) this.#tellOfAbsence();
    if (event.type === "game_finished") this.#tellOfLatest();
  }

  /** The kinds of move that a bot made for the player in a deal. */
  movesByBot(deal) {
    return this.#ownEvents.filter((each) => each.deal === deal && each.madeBy).map(({ type }) => type);
  }

  /** A function that opens the list of the bot's moves, until the player has seen it. */
  get open() {
    const moves = this.#ownEvents.filter(({ seq }) => this.#unread.includes(seq));
    if (!moves.length) return undefined;
    return () => {
      this.#unread = [];
      this.#screen.redraw();
      openMoves(moves, this.#connection.latest);
    };
  }

  get #seat() {
    return this.#connection.latest.you?.seat;
  }

  /** The player's own events, without the cards that were taken back or that a claim played. */
  get #ownEvents() {
    let own = [];
    for (const event of annotated(this.#events)) {
      if (event.type === "cards_taken_back") {
        own = own.filter(({ deal, card }) => deal !== event.deal || !event.cards.includes(card));
      } else if (event.seat === this.#seat && !event.claimed) own.push(event);
    }
    return own;
  }

  /** Take the seat back on arrival or when the player acts, but never just because a tab is open. */
  #comeBack = async (sign) => {
    if (document.hidden || !isAway(this.#connection.latest)) return;
    if (sign && sign.type !== "visibilitychange") ignorePress(sign);
    if (this.#returning) return;
    this.#returning = true;
    await this.#connection.post("/back").catch(this.#screen.report);
    this.#returning = false;
  };

  async #tellOfAbsence() {
    if (!(await this.#offer("lastAbsence"))) return;
    // The list waits behind a button if it would hide a clock, or an offer that needs an answer.
    const { turn_seconds, offer } = this.#connection.latest;
    if (!turn_seconds && !offer) this.open?.();
  }

  /** Tell of a bot's moves for a player who is not marked as away, or whose game is over. */
  async #tellOfLatest() {
    const isNews = await this.#offer(isAway(this.#connection.latest) ? undefined : "latest");
    if (isNews && !this.#connection.latest.result) toast(t("away.missed"));
  }

  /** Put one of the two lists of `runsOfBot` behind the button, and say whether it has any move. */
  async #offer(list) {
    await this.#readEarlier().catch(this.#screen.report);
    const moves = runsOfBot(this.#ownEvents)[list] ?? [];
    this.#unread.push(...moves.map(({ seq }) => seq));
    this.#screen.redraw();
    return moves.length > 0 && !this.#connection.closed;
  }

  async #readEarlier() {
    if (!this.#needsEarlier) return;
    const earlier = await readEvents((path) => this.#connection.get(path));
    this.#events = [...earlier, ...this.#events.filter(({ seq }) => seq > earlier.length)];
    this.#needsEarlier = false;
  }
}

/** The bot's moves in the last absence that ended, with the timeouts before it, and the `latest` since. */
function runsOfBot(ownEvents) {
  let [latest, lastAbsence] = [[], []];
  for (const event of ownEvents) {
    if (event.type === "seat_back") [lastAbsence, latest] = [latest, []];
    else if (event.madeBy) latest.push(event);
    else if (isMove(event)) latest = [];
  }
  return { lastAbsence, latest };
}

function openMoves(moves, { result }) {
  const deals = [...new Set(moves.map(({ deal }) => deal))].reverse();
  openSheet(
    t("away.title"),
    html("p", {}, t(result ? "away.noteAtEnd" : "away.note")),
    deals.map((deal) => [
      html("h3", {}, t("away.deal", { deal })),
      listMoves(moves.filter((move) => move.deal === deal)),
    ]),
  );
}

function listMoves(moves) {
  const named = moves.filter(({ type }) => CONTRACT_MOVES.includes(type));
  const pile = (type) => {
    const cards = moves.filter((move) => move.type === type).flatMap((m) => m.cards ?? m.card);
    return cards.length > 0 && captioned(t(`away.${type}`), cardRow(cards));
  };
  return [
    named.map(({ type, suit }) => html("p", {}, t(`away.${type}`, { suit: t(`suit.${suit}`) }))),
    html("div", { class: "piles" }, CARD_MOVES.map(pile)),
  ];
}
