// Events in words, for screen readers and for passing notices.

import { byId, html } from "./dom.js";
import { about, cardName, nameOf, shownName, t } from "./i18n.js";

const ANNOUNCEMENTS_KEPT = 8;

/** Nothing for an event that needs no words, or that we do not know. */
export function describe(event, game) {
  const withdrawn = event.type === "offer_declined" && event.seat === game.offer?.seat;
  const key = withdrawn ? "event.offer_withdrawn" : `event.${event.type}`;
  switch (event.type) {
    case "card_played":
      return about(game, event.seat, key, { card: cardName(event.card) });
    case "trump_named":
      return about(game, event.seat, key, { suit: t(`suit.${event.suit}`) });
    case "no_trump_named":
    case "misere_named":
    case "deal_passed":
    case "tricks_claimed":
    case "offer_declined":
    case "game_resumed":
    case "trick_won":
    case "turn_timed_out":
    case "seat_away":
    case "seat_back":
    case "seat_ready":
      return about(game, event.seat, key);
    case "cards_taken_back":
      return about(game, event.seat, key, { card: cardName(event.cards[0]) });
    case "cards_given":
    case "cards_exchanged":
      return t(event.count ? key : "event.gift_declined", {
        name: nameOf(game, event.seat),
        other: nameOf(game, event.to_seat),
        count: event.count,
      });
    case "seat_left":
      return t(event.removed ? "event.seat_removed" : key, { name: nameOf(game, event.seat) });
    case "seat_taken":
    case "rematch_declined":
    case "rematch_offered":
      return t(key, { name: event.name ? shownName(event) : nameOf(game, event.seat) });
    case "deal_started":
    case "game_finished":
      return t(key, event);
    default:
      return undefined;
  }
}

export function announce(text) {
  const log = byId("announcements");
  log.append(html("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}
