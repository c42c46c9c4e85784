// The score sheet: a row for each finished deal, and the totals.

import { trumpOf } from "../cards.js";
import { html, svg } from "../dom.js";
import { signed, t } from "../i18n.js";
import { button, seatName, suitSign } from "./elements.js";

function points(value) {
  const tone = value > 0 ? "review-up" : value < 0 ? "review-down" : undefined;
  return html("strong", { class: tone }, signed(value));
}

function seatCell(score, seat, text) {
  const tricks = score.tricks[seat];
  const target = score.targets[seat];
  return html(
    "td",
    {},
    points(score.points[seat]),
    html("small", { "aria-hidden": "true" }, `${tricks}/${score.misere ? "≤" : ""}${target}`),
    html("span", { class: "review-spoken" }, text.tricksOfTarget(tricks, target, score.misere)),
  );
}

function dealRow(score, { names, text }, onReplay) {
  // The column is too narrow for the word in some languages.
  const triangle = svg("path", { d: "M3 1l11 7-11 7Z", fill: "currentColor" });
  const icon = svg("svg", { width: 16, height: 16, "aria-hidden": "true" }, triangle);
  const replay = button(icon, () => onReplay(score), {
    title: text.replay,
    id: `review-replay-${score.deal}`,
    "aria-label": `${text.replay}: ${text.dealNumber(score.deal)}`,
  });
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, `${score.deal} `, suitSign(trumpOf(score), text)),
    names.map((_, seat) => seatCell(score, seat, text)),
    html("td", {}, replay),
  );
}

function nameCell(seat, { game, names, text }) {
  const you = seat === game.you?.seat && html("small", { class: "review-you" }, text.you);
  return html("th", { scope: "col", title: names[seat] }, seatName(names, seat), you);
}

function totalCell({ seat, score }, { game, text }) {
  const won = game.result?.winners.includes(seat);
  return html(
    "td",
    {},
    html("span", { class: "review-total" }, points(score)),
    won && html("small", { class: "review-won" }, text.winner),
  );
}

export function scoreSheet(view, onReplay) {
  const { game, names, text } = view;
  const head = html(
    "tr",
    {},
    html("th", { scope: "col" }, text.deal),
    names.map((_, seat) => nameCell(seat, view)),
    html("th", { scope: "col" }, html("span", { class: "review-spoken" }, text.replay)),
  );
  const totals = html(
    "tr",
    {},
    html("th", { scope: "row" }, text.total),
    game.seats.map((seat) => totalCell(seat, view)),
    html("td", {}),
  );
  const table = html(
    "table",
    { class: "review-sheet", "aria-label": text.sheet },
    html("thead", {}, head),
    html("tbody", {}, game.score_sheet.map((score) => dealRow(score, view, onReplay))),
    html("tfoot", {}, totals),
  );
  const note = game.score_sheet.length ? text.sheetKey : text.noDeals;
  const misere = game.score_sheet.some((score) => score.misere) && ` ${text.misereKey}`;
  const key = html("p", { class: "review-note" }, note, misere);
  return html("div", {}, table, outrightWin(view), key);
}

/** Without this, a winner who has the lower total looks like a mistake in the sums. */
function outrightWin({ game: { result, score_sheet }, names }) {
  if (result?.reason !== "twelve_tricks") return undefined;
  const [[winner], { deal, tricks }] = [result.winners, score_sheet.at(-1)];
  const values = { name: names[winner], deal, tricks: tricks[winner] };
  return html("p", { id: "outright-win" }, html("b", {}, t("result.outright", values)));
}
