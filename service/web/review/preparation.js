// What happened in a deal before the first lead.

import { html } from "../dom.js";
import { cardRow } from "./elements.js";
import { openHand } from "./position.js";

export function preparation(deal, score, view) {
  const { names, text } = view;
  const pile = (label, codes) =>
    html("div", { class: "review-pile" }, html("p", {}, label), cardRow(codes, text));
  const exchanges = (deal.exchanges ?? []).map(({ from_seat, to_seat, given, returned }) =>
    html(
      "div",
      { class: "review-piles" },
      pile(text.gave(names[from_seat], names[to_seat]), given),
      pile(text.returned(names[to_seat]), returned),
    ),
  );
  return html(
    "section",
    { class: "review-preparation" },
    html("h3", {}, text.beforePlay),
    exchanges.length ? exchanges : html("p", { class: "review-note" }, text.noExchange),
    html(
      "div",
      { class: "review-piles" },
      pile(text.discarded(names[score.dealer]), deal.discards),
      pile(text.kitty, deal.kitty),
      deal.shown?.length > 0 && pile(text.shown, deal.shown),
    ),
    html(
      "details",
      {},
      html("summary", {}, text.asDealt),
      deal.hands.map((cards, seat) => openHand({ seat, cards }, view)),
    ),
  );
}
