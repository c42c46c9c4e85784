// What the strong bot makes of the moves before play: gifts, returns, passes, contract and discard.

import { trumpOf } from "../cards.js";
import { html } from "../dom.js";
import { cardRow, pile, seatName } from "./elements.js";

function gradeOf({ phase, verdict, forced, made_by, passed }) {
  if (made_by) return "others";
  if (passed && phase !== "trump") return "undone";
  return forced ? "forced" : verdict;
}

function moveShown(move, { names, text }) {
  let content;
  if (trumpOf(move)) content = html("b", {}, text.suits[trumpOf(move)]);
  else if (move.cards) content = pile(undefined, move.cards, text);
  else {
    const gifts = move.gifts.filter(({ cards }) => cards.length);
    content = gifts.map(({ to_seat, cards }) => pile(text.giftFor(names[to_seat]), cards, text));
    if (!gifts.length) content = html("b", {}, text.noGift);
  }
  return html("div", { class: "review-piles" }, content);
}

function verdictOn(decision, text) {
  const { made_by, points_lost, margin, chance_lost } = decision;
  if (made_by) return text.notTheirs[made_by];
  const sentence = text.verdicts[gradeOf(decision)](points_lost > margin && points_lost);
  return chance_lost ? `${text.turnsTheGame} ${sentence}` : sentence;
}

function judged(decision, view) {
  const { names, text } = view;
  const { seat, phase, hand, move, best_move, reason } = decision;
  const grade = gradeOf(decision);
  return html(
    "li",
    { "data-phase": phase, "data-grade": grade },
    html("p", {}, seatName(names, seat), ` · ${text.phases[phase] ?? phase}`),
    html("div", { class: "review-hand" }, html("small", {}, text.chosenFrom), cardRow(hand, text)),
    html("small", {}, text.chosen),
    moveShown(move, view),
    html("p", { class: "review-verdict-on-move" }, verdictOn(decision, text)),
    ["mistake", "fine"].includes(grade) && moveShown(best_move, view),
    grade === "mistake" && html("p", { class: "review-reason" }, reason.detail),
  );
}

/** A list for each deck, since the cards of one that was passed have nothing to do with the play. */
export function decisionList(decisions, view) {
  const decks = [...new Set(decisions.map(({ deck }) => deck))];
  return decks.map((deck) => {
    const made = decisions.filter((each) => each.deck === deck);
    const { passed } = made[0];
    return html(
      "div",
      { class: passed && "review-passed-deck" },
      decks.length > 1 && html("h5", {}, passed ? view.text.passedDeck : view.text.playedDeck),
      html("ol", { class: "review-decisions" }, made.map((each) => judged(each, view))),
    );
  });
}
