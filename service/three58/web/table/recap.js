// The cards that changed hands before play: the exchange, the kitty, the discard and those shown.

import { cardElement } from "../cards.js";
import { html } from "../dom.js";
import { about, cardName, nameOf, t } from "../i18n.js";

function namedCard(code) {
  const card = cardElement(code);
  card.setAttribute("aria-label", cardName(code));
  return card;
}

export const cardRow = (cards, ...more) =>
  html("div", { class: "card-row" }, cards.map(namedCard), more);

export const captioned = (caption, row) => html("figure", {}, html("figcaption", {}, caption), row);

export const hasRecap = ({ you, shown_cards }) =>
  you.exchanges.length + you.kitty.length + shown_cards.length > 0;

/** A caption about the player's own move, which must not pass a bot's choice off as theirs. */
const captionKey = ({ you }, key, move) => (you.movesByBot.includes(move) ? `${key}.bot` : key);

export function exchangeRecap(game) {
  const { exchanges, seat } = game.you;
  if (!exchanges.length) return [];
  const swaps = exchanges.map(({ from_seat, to_seat, given, returned }) => {
    const [side, other] = from_seat === seat ? ["up", to_seat] : ["down", from_seat];
    const values = { name: nameOf(game, other) };
    const [gave, sentBack] =
      side === "up"
        ? [captionKey(game, "recap.up.given", "cards_exchanged"), "recap.up.returned"]
        : ["recap.down.given", captionKey(game, "recap.down.returned", "cards_returned")];
    return html(
      "div",
      { class: "piles" },
      captioned(t(gave, values), cardRow(given)),
      returned.length > 0 && captioned(t(sentBack), cardRow(returned)),
    );
  });
  const key = exchanges[0].from_seat === seat ? "recap.up" : "recap.down";
  const isSettled = exchanges.every(({ returned }) => returned.length);
  const note = game.rules.trump_return === "chosen" ? `${key}.chosen` : key;
  return [html("p", {}, t(isSettled ? note : "return.others")), swaps];
}

export function kittyRecap(game) {
  const { kitty, discards } = game.you;
  const pile = (key, cards) => cards.length > 0 && captioned(t(key), cardRow(cards));
  const { kitty_shown } = game.rules;
  const putAway = captionKey(game, "recap.discards", "cards_discarded");
  return [
    kitty.length > 0 &&
      html("div", { class: "piles" }, pile("recap.kitty", kitty), pile(putAway, discards)),
    game.shown_cards.length > 0 && [
      html("p", {}, about(game, game.dealer, kitty_shown ? "recap.kittyShown" : "recap.shownWhy")),
      !(kitty_shown && kitty.length) &&
        html("div", { class: "piles" }, pile("recap.shown", game.shown_cards)),
    ],
  ];
}
