// What lies on the table for all to see: the seats, trump, the trick and the clock.

import { cardBack, cardElement, suitIcon, trumpOf } from "../cards.js";
import { button, byId, fill, html } from "../dom.js";
import { about, cardName, nameOf, progress, signed, t } from "../i18n.js";
import { clockElement, duration } from "./clock.js";
import { openRecap } from "./dialogs.js";
import { reactionButton } from "./reactions.js";
import { hasRecap } from "./recap.js";
import { PLACES, placeOf } from "./shown.js";

export function clearFelt() {
  const parts = ["status", "trick", "last-trick", "prompt", "hand"];
  for (const id of [...parts, ...PLACES.map((place) => `seat-${place}`)]) fill(byId(id));
  byId("panel").hidden = true;
  Object.assign(byId("table").dataset, { phase: "", onTurn: false });
}

export function drawFelt(view, actions) {
  const { game } = view;
  drawStatus(view);
  for (const seat of game.seats) drawSeat(game, seat, actions);
  drawTrick(view);
  drawLastTrick(game);
}

function drawStatus({ game, seat, openAbsence }) {
  const { deal } = game;
  const trump = trumpOf(game);
  fill(
    byId("status"),
    seat.watching && html("span", { class: "chip" }, t("watch.watching")),
    deal && html("span", { class: "chip" }, progress(game)),
    trump && html("span", { class: "chip trump" }, suitIcon(trump), contractInWords(game)),
    hasRecap(game) &&
      button("open-recap", t("recap.open"), () => openRecap(game), { class: "chip" }),
    openAbsence && button("open-absence", t("away.title"), openAbsence, { class: "chip primary" }),
  );
}

function contractInWords(game) {
  if (game.trump) return t("table.trump", { suit: t(`suit.${game.trump}`) });
  const target = game.misere && game.seats[game.you.seat]?.target;
  return target ? t("table.misere", { target }) : t(`suit.${trumpOf(game)}`);
}

function drawSeat(game, seat, actions) {
  const place = placeOf(game, seat.seat);
  const name = nameOf(game, seat.seat);
  const onTurn = game.turn === seat.seat;
  const clock = onTurn && game.deadline && clockElement(game.deadline, seat.bank_seconds);
  const hasBank = seat.kind === "human" && seat.bank_seconds !== undefined && !game.result;
  const roles = [
    seat.absence && t(`seat.${seat.absence}`),
    seat.ready && t("seat.ready"),
    seat.seat === game.you.seat && t("seat.you"),
    seat.kind === "bot" && t("seat.bot"),
    game.dealer === seat.seat && t("seat.dealer"),
    game.deal && t("seat.score", { score: signed(seat.score) }),
    hasBank && !clock && t("seat.bank", { time: duration(seat.bank_seconds) }),
  ];
  const plate = html(
    "div",
    { class: `plate ${seat.kind}`, "data-absence": seat.absence },
    html("span", { class: "avatar", "aria-hidden": "true" }, seat.name ? [...name][0] : "?"),
    html(
      "div",
      { class: "who" },
      html("bdi", {}, name),
      html("small", {}, roles.filter(Boolean).join(" · ")),
    ),
    seat.target && html("div", { class: "standing" }, clock, tally(seat, game.misere)),
  );
  const backs =
    place !== "you" &&
    html("div", { class: "backs" }, Array.from({ length: seat.cards_held }, cardBack));
  const say = place === "you" && reactionButton(game, actions.react);
  const element = fill(byId(`seat-${place}`), backs, plate, say);
  element.classList.toggle("on-turn", onTurn);
  element.setAttribute("aria-label", name);
}

/** A dot for each trick of the target, lit once it is taken, and more for any beyond. A misère's
    target is a limit, so it is given in words. */
function tally({ tricks, target }, misere) {
  const dot = (_, index) =>
    html("i", { class: index >= target ? "extra" : index < tricks && "taken" });
  const label = t(misere ? "seat.tricksInMisere" : "seat.tricks", { tricks, target });
  return html(
    "div",
    { class: "tally", role: "img", "aria-label": label },
    !misere && html("span", { class: "dots" }, Array.from({ length: Math.max(tricks, target) }, dot)),
    html(
      "span",
      {},
      html("b", { class: misere && tricks > target && "over" }, tricks),
      ` / ${misere ? t("seat.most", { target }) : target}`,
    ),
  );
}

/** Only its place shows who played a card, so a screen reader is told. */
function playedCard(game, { seat, card }) {
  const element = cardElement(card);
  element.setAttribute("aria-label", about(game, seat, "event.card_played", { card: cardName(card) }));
  return element;
}

/** Cards already down are left alone, so that only a new one flies in. */
function drawTrick({ game, winner, sweeping, lingering }) {
  const trick = byId("trick");
  const plays = lingering ? game.last_trick.plays : game.trick;
  for (const element of [...trick.children]) {
    if (!plays.some(({ card }) => card === element.dataset.card)) element.remove();
  }
  for (const play of plays) {
    const { seat, card } = play;
    const element =
      trick.querySelector(`[data-card="${card}"]`) ??
      trick.appendChild(
        html("div", { class: `from-${placeOf(game, seat)}`, "data-card": card }, playedCard(game, play)),
      );
    element.classList.toggle("winner", seat === winner);
  }
  trick.className = sweeping ? `to-${placeOf(game, winner)}` : "";
}

function drawLastTrick(game) {
  const last = game.last_trick;
  const isCurrent = game.phase === "play" && last?.deal === game.deal;
  fill(
    byId("last-trick"),
    isCurrent && [
      html("small", {}, about(game, last.winner, "table.lastTrick")),
      html("div", { class: "card-row" }, last.plays.map((play) => playedCard(game, play))),
    ],
  );
}
