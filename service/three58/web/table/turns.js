// The middle of the table while the player chooses a contract, or cards to part with.

import { MISERE, NO_TRUMP, PASS, SUITS, suitIcon, trumpOf } from "../cards.js";
import { button, html } from "../dom.js";
import { nameOf, t } from "../i18n.js";
import { captioned, cardRow } from "./recap.js";

const heading = (key) => html("h2", {}, t(key));
const paragraph = (...sentences) => html("p", {}, sentences.filter(Boolean).join(" "));
/** A hint's reason takes the place of the general advice, since a phone has no room for both. */
const guidance = ({ hint }, ...sentences) => paragraph(...(hint?.reason ? [hint.reason.detail] : sentences));
const piles = (...figures) => html("div", { class: "piles" }, figures);

export const TURNS = { trump: contract, exchange: gifts, return: chosenReturn, discard };

function contract({ game: { rules, seats, you }, choice }, actions) {
  const { target, passes_left } = seats[you.seat];
  const others = [rules.no_trump && NO_TRUMP, rules.misere && MISERE, rules.passes && PASS];
  // Contracts that are used up stay in their places, greyed out.
  const option = (name) =>
    button(
      `trump-${name}`,
      [suitIcon(name), name === PASS ? t("trump.pass", { passes_left }) : t(`suit.${name}`)],
      () => actions.nameContract(name),
      {
        class: choice.hint && trumpOf(choice.hint) === name && "hinted",
        disabled: !you.legal_contracts.includes(name),
      },
    );
  const advice = rules.misere ? "trump.yoursOrMisere" : rules.no_trump && "trump.yoursOrNone";
  return [
    heading(rules.misere ? "trump.contract" : "trump.title"),
    guidance(
      choice,
      t(advice || "trump.yours", { target }),
      rules.choose_on === "first_six" && t("trump.firstSix"),
      rules.each_contract_once && t("trump.once"),
    ),
    html("div", { class: "suits" }, [...Object.values(SUITS), ...others.filter(Boolean)].map(option)),
  ];
}

function gifts({ game, choice }, actions) {
  const gift = (pile, index) => {
    const values = { name: nameOf(game, pile.to_seat), count: pile.count };
    const figure = pileOf(t(choice.optional ? "exchange.upTo" : "exchange.pile", values), pile);
    if (!choice.optional || choice.piles.length === 1) return figure;
    // The first pile need not fill up, so the player says which one the next card is for.
    return button(`pile-${pile.to_seat}`, figure, () => actions.turnTo(index), {
      class: "pile",
      "aria-pressed": String(pile === choice.openPile),
    });
  };
  return [
    heading("exchange.title"),
    guidance(
      choice,
      t(choice.optional ? "exchange.yoursOptional" : "exchange.yours"),
      game.rules.trump_return === "chosen" && t("exchange.chosen"),
    ),
    piles(choice.piles.map(gift)),
  ];
}

function chosenReturn({ game, choice }) {
  const { exchanges, hand, legal_cards, seat } = game.you;
  const gift = exchanges.find(({ to_seat, returned }) => to_seat === seat && !returned.length);
  const setAside = hand.filter((card) => !legal_cards.includes(card));
  return [
    heading("exchange.title"),
    guidance(choice, t("return.yours")),
    piles(
      captioned(t("recap.down.given", { name: nameOf(game, gift.from_seat) }), cardRow(gift.given)),
      setAside.length > 0 && captioned(t("return.setAside"), cardRow(setAside)),
      pileOf(t("return.pile"), choice.piles[0]),
    ),
  ];
}

function discard({ game, choice }) {
  return [
    heading("discard.title"),
    guidance(choice, t(game.you.kitty.length ? "discard.afterKitty" : "discard.beforeKitty")),
    piles(pileOf(t("discard.pile"), choice.piles[0])),
  ];
}

/** The cards chosen so far, and an empty place for each one still to choose. */
function pileOf(caption, { cards, count }) {
  const gap = () => html("span", { class: "card gap" });
  return captioned(caption, cardRow(cards, Array.from({ length: count - cards.length }, gap)));
}
