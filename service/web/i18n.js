// The page's language, and its words.

import { SUITS, rankOf } from "./cards.js";
import { preference, setPreference } from "./saved.js";
import en from "./text/en.js";
import tr from "./text/tr.js";

const TEXTS = { en, tr };
let current = preference("language") ?? navigator.language.slice(0, 2);
if (!(current in TEXTS)) current = "en";

export const language = () => current;

export function switchLanguage() {
  current = current === "en" ? "tr" : "en";
  setPreference("language", current);
}

/** The text for `key`, with each {name} filled in. A `count` of 1 prefers the key's ".one" form. */
export function t(key, values = {}) {
  const texts = TEXTS[current];
  const text = (values.count === 1 && texts[`${key}.one`]) || (texts[key] ?? key);
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const hasText = (key) => key in en;

/** A sentence about a seat: the key's ".you" form for the viewer's own, else with its {name}. */
export const about = (game, seat, key, values) =>
  t(seat === game.you?.seat ? `${key}.you` : key, { name: nameOf(game, seat), ...values });

export const nameOf = (game, seat) => shownName(game.seats[seat]);

/** The service calls a nameless player "Player 1" and so on, in English only. */
export function shownName({ seat, name }) {
  const number = seat + 1;
  return name === `Player ${number}` ? t("seat.nameless", { number }) : (name ?? t("seat.open"));
}

const MOST_DEALS = 99; // the contract's limit, which a game to a total of points is not meant to reach

/** Which deal this is, and what ends the game. */
export function progress({ deal, rules: { deals, points_to_win: points } }) {
  if (!points) return t("table.deal", { deal, deals });
  return t(deals < MOST_DEALS ? "table.dealOrGoal" : "table.goal", { deal, deals, points });
}

export const listOf = (words) => new Intl.ListFormat(current).format(words);

export function cardName(code) {
  const rank = hasText(`rank.${code[1]}`) ? t(`rank.${code[1]}`) : rankOf(code);
  return t("card", { rank, suit: t(`suit.${SUITS[code[0]]}`) });
}

export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

export function translatePage() {
  document.documentElement.lang = current;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.dataset.text);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t(element.dataset.label));
  }
}
