// What the strong bot makes of a deal.

import { html } from "../dom.js";
import { decisionList } from "./decisions.js";
import { button, seatName } from "./elements.js";
import { CARDS_IN_TRICK } from "./position.js";

const COSTLIEST_SHOWN = 4;

export const gradeOf = (play) => (play.forced ? "forced" : play.verdict);

export function judgement(play, text) {
  const { best_card, tricks_lost, margin, chance_lost } = play;
  // A mistake that risks the game may lose no trick that the search is sure of.
  const sentence = text.judgements[gradeOf(play)](text.card(best_card), tricks_lost > margin && tricks_lost);
  return chance_lost ? `${sentence} ${text.turnsTheGame}` : sentence;
}

function cost({ tricks_lost, margin, chance_lost }, text) {
  if (tricks_lost > margin) return `−${text.decimal(tricks_lost)}`;
  return text.chanceLost(Math.round(100 * chance_lost));
}

function costliestPlays(plays, { names, text }, goTo) {
  const costliest = plays
    .filter(({ verdict }) => verdict === "mistake")
    .sort((a, b) => (b.chance_lost ?? 0) - (a.chance_lost ?? 0) || b.tricks_lost - a.tricks_lost)
    .slice(0, COSTLIEST_SHOWN);
  if (!costliest.length) return html("p", {}, text.noMistakes);
  const items = costliest.map((play) => {
    const trick = text.trickNumber(Math.ceil(play.step / CARDS_IN_TRICK));
    const label = [
      html("span", {}, `${trick} · `, seatName(names, play.seat), ` · ${text.card(play.card)}`),
      html("strong", {}, cost(play, text)),
    ];
    return html("li", {}, button(label, () => goTo(play.step), { id: `review-play-${play.step}` }));
  });
  return html("ol", { class: "review-costly" }, items);
}

/** A player's own plays get a list to themselves, or the others' could crowd them out. */
function playsByHeading(analysis, { game, text }) {
  const plays = analysis.plays
    .map((play, index) => ({ ...play, step: index + 1 }))
    .filter(({ made_by }) => !made_by);
  if (!game.you) return [[text.costliest, plays]];
  return [
    [text.yourCostliest, plays.filter(({ seat }) => seat === game.you.seat)],
    [text.othersCostliest, plays.filter(({ seat }) => seat !== game.you.seat)],
  ];
}

export function analysisSummary(analysis, { misere }, view, goTo) {
  const { names, text } = view;
  const total = (seat, lost) =>
    html("div", {}, html("dt", {}, seatName(names, seat)), html("dd", {}, text.decimal(lost)));
  const totals = (field) =>
    html(
      "dl",
      { class: "review-losses", "data-of": field },
      analysis.seats.map((each) => total(each.seat, each[field])),
    );
  const hasOthers = [...analysis.plays, ...analysis.decisions].some(({ made_by }) => made_by);
  return html(
    "div",
    {},
    html("h4", {}, text.pointsLost),
    totals("points_lost"),
    html("h4", {}, misere ? text.tricksTooMany : text.tricksLost),
    totals("tricks_lost"),
    hasOthers && html("p", { class: "review-note" }, text.notCounted),
    html("h4", {}, text.beforePlay),
    decisionList(analysis.decisions, view),
    playsByHeading(analysis, view).map(([heading, plays]) => [
      html("h4", {}, heading),
      costliestPlays(plays, view, goTo),
    ]),
    html("p", { class: "review-note" }, text.analysisNote),
  );
}
