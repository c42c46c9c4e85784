// What the strong bot makes of a deal's plays.

import { html } from "../dom.js";
import { button, seatName } from "./elements.js";
import { CARDS_IN_TRICK } from "./position.js";

// The figures are sampled, so a few hundredths of a trick say nothing about a play.
const NOISE = 0.1;
const COSTLIEST_SHOWN = 5;

export const isCostly = (play) => play.tricks_lost >= NOISE;

export function judgement(play, text) {
  if (play.forced) return text.wasForced;
  if (play.card === play.best_card) return text.wasBest;
  if (!isCostly(play)) return text.asGood(text.card(play.best_card));
  return text.wasBetter(text.card(play.best_card), play.tricks_lost);
}

function costliestPlays(analysis, { names, text }, goTo) {
  const costliest = analysis.plays
    .map((play, index) => ({ ...play, step: index + 1 }))
    .filter(isCostly)
    .sort((a, b) => b.tricks_lost - a.tricks_lost)
    .slice(0, COSTLIEST_SHOWN);
  if (!costliest.length) return html("p", {}, text.nothingCostly);
  const items = costliest.map((play) => {
    const trick = text.trickNumber(Math.ceil(play.step / CARDS_IN_TRICK));
    const label = [
      html("span", {}, `${trick} · `, seatName(names, play.seat), ` · ${text.card(play.card)}`),
      html("strong", {}, `−${text.decimal(play.tricks_lost)}`),
    ];
    return html("li", {}, button(label, () => goTo(play.step), { id: `review-play-${play.step}` }));
  });
  return html("div", {}, html("h4", {}, text.costliest), html("ol", { class: "review-costly" }, items));
}

export function analysisSummary(analysis, view, goTo) {
  const { names, text } = view;
  const totals = analysis.seats.map(({ seat, tricks_lost }) =>
    html("div", {}, html("dt", {}, seatName(names, seat)), html("dd", {}, text.decimal(tricks_lost))),
  );
  return html(
    "div",
    {},
    html("h4", {}, text.tricksLost),
    html("dl", { class: "review-losses" }, totals),
    costliestPlays(analysis, view, goTo),
    html("p", { class: "review-note" }, text.analysisNote),
  );
}
