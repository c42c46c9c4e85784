// The strip above the table, for an offer, a pause, a hold, or a player who keeps the others waiting.
// It is drawn from the newest Game, since none of these should wait for playback.

import { button, byId, fill, html } from "../dom.js";
import { about, listOf, nameOf, t } from "../i18n.js";

const READING_MS = 1000;

let question; // the offer on show, and whether it asks this player
let reading; // a timer that runs while the offer is too new to be answered

export function drawBanner(game, lookout, actions) {
  allowTimeToRead(game);
  const [text, ...buttons] = content(game, lookout, actions) ?? [];
  byId("banner").hidden = !text;
  // A screen reader says it again whenever it is written.
  if (byId("banner-text").textContent !== (text ?? "")) fill(byId("banner-text"), text);
  fill(byId("banner-buttons"), game.you && buttons);
  byId("open-offers").hidden = !(game.offers && game.you && game.turn !== undefined);
}

/** Ignore presses just after an offer appears: they were meant for the buttons that it replaced. */
function allowTimeToRead({ id, offer, you }) {
  const next = offer && [id, offer.kind, offer.seat, offer.waiting_for.includes(you?.seat)].join();
  if (next === question) return;
  question = next;
  clearTimeout(reading);
  reading = setTimeout(() => {
    reading = undefined;
    for (const each of byId("banner-buttons").children) each.disabled = false;
  }, READING_MS);
}

function content(game, { stalled, disconnected }, actions) {
  if (game.result) return undefined;
  const halt = game.held ? t("held") : game.paused && t("paused");
  const look = { class: !game.offer && "primary" };
  const resume = game.paused && !game.held && button("resume-game", t("resume"), actions.resume, look);
  if (game.offer) {
    const text = [halt, offerInWords(game, disconnected)].filter(Boolean).join(" ");
    return [text, answers(game, actions), resume];
  }
  if (halt) return [halt, resume];
  if (!stalled) return undefined;
  return [t(game.managed ? "stalled.managed" : "stalled", { name: nameOf(game, game.turn) })];
}

/** What is asked, and who else has yet to agree. */
export function offerInWords(game, disconnected = []) {
  const { kind, seat, waiting_for } = game.offer;
  const awaited = (other) => {
    const absence = game.seats[other].away ? "away" : disconnected.includes(other) && "offline";
    return nameOf(game, other) + (absence ? ` (${t(`seat.${absence}`)})` : "");
  };
  const others = waiting_for.filter((other) => other !== game.you?.seat).map(awaited);
  const key = others.length < waiting_for.length ? "offer.alsoWaiting" : "offer.waiting";
  const asked = about(game, seat, `offer.${kind}.made`);
  return others.length ? `${asked} ${t(key, { names: listOf(others) })}` : asked;
}

function answers({ offer, you, version }, actions) {
  const answer = (id, accept, attributes) =>
    button(`${id}-offer`, t(`offer.${id}`), () => actions.answer(accept, version), {
      ...attributes,
      disabled: reading !== undefined,
    });
  if (offer.seat === you?.seat) return answer("withdraw", false);
  const isAsked = offer.waiting_for.includes(you?.seat);
  return isAsked && [answer("accept", true, { class: "primary" }), answer("decline", false)];
}

/** The buttons of the dialog in which an offer is made. */
export const offerChoices = (onChosen) =>
  html(
    "div",
    { class: "offers" },
    ["take_back", "pause", "end"].map((kind) =>
      button(
        `offer-${kind}`,
        [t(`offer.${kind}`), html("small", {}, t(`offer.${kind}.note`))],
        () => onChosen(kind),
      ),
    ),
  );
