// What happened in a deal before the first lead.

import { SUITS } from "../cards.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { pile } from "./elements.js";
import { openHand } from "./position.js";

const note = (sentence) => html("p", { class: "review-note" }, sentence);
const piles = (...children) => html("div", { class: "review-piles" }, children);

export function preparation(deal, score, view) {
  const { game, names, text } = view;
  const { choose_on, exchange_time, kitty_shown } = game.rules;
  const dealer = names[score.dealer];
  const onSix = choose_on === "first_six";
  const firstSix = ({ hands }) => hands[score.dealer].slice(0, 6);
  const passes = deal.passedDecks.map((deck) => [
    exchange_time !== "after_contract" && exchanges(deck, view),
    piles(pile(text.passedOn(dealer), onSix ? firstSix(deck) : deck.hands[score.dealer], text)),
  ]);
  return html(
    "section",
    { class: "review-preparation" },
    html("h3", {}, text.beforePlay),
    passes.map((each) => html("div", { class: "review-passed" }, each)),
    onSix && piles(pile(text.choseOn(dealer), firstSix(deal), text)),
    deal.exchanges?.length ? exchanges(deal, view) : note(text.noExchange),
    piles(
      pile(text.discarded(dealer), deal.discards, text),
      pile(kitty_shown ? text.kittyShown : text.kitty, deal.kitty, text),
      !kitty_shown && deal.shown?.length > 0 && pile(text.shown, deal.shown, text),
    ),
    [...new Set(deal.byBot.map((move) => madeFor(move, names)))].map(note),
    html(
      "details",
      {},
      html("summary", {}, text.asDealt),
      deal.hands.map((cards, seat) => openHand({ seat, cards }, view)),
    ),
  );
}

function madeFor({ type, seat, madeBy }, names) {
  const move = t(`byBot.${type.endsWith("_named") ? "named" : type}`);
  return t(`byBot.${madeBy}`, { name: names[seat], move });
}

function exchanges(deck, { game, names, text }) {
  return (deck.exchanges ?? []).map(({ from_seat, to_seat, given, returned }) => {
    const [giver, receiver] = [names[from_seat], names[to_seat]];
    if (!given.length) return note(text.gaveNothing(giver, receiver));
    const hasTrump = given.some(([letter]) => SUITS[letter] === deck.trump);
    const answer = hasTrump && game.rules.trump_return === "chosen" ? text.choseReturn : text.returned;
    return piles(pile(text.gave(giver, receiver), given, text), pile(answer(receiver), returned, text));
  });
}
