// What opens over the table: the scores, how to play, the deal's recap and confirmations.

import { DIALOG, enterLayer } from "../back.js";
import { button, byId, fill, html } from "../dom.js";
import { SWITCHES, VARIANTS } from "../home/setup.js";
import { contractNames, hasText, language, nameOf, t } from "../i18n.js";
import { watchLink } from "../links.js";
import { keepPromise } from "../review/promises.js";
import { leaveReplay, renderReview } from "../review/review.js";
import { copyButton, linkField } from "../share.js";
import { offerChoices } from "./banner.js";
import { SETTLE_MS } from "./presses.js";
import { exchangeRecap, kittyRecap } from "./recap.js";

const HELP = ["goal", "opening", "tricks", "exchange", "winning", "claim"];

export function openScores(connection) {
  if (!connection.latest) return;
  leaveReplay(byId("review"));
  byId("scores").showModal();
  enterLayer(DIALOG);
  refreshScores(connection);
  byId("review").scrollTop = 0;
}

/** Call on every change, with the dialog open or not: a rematch is checked against what is seen here. */
export function refreshScores(connection) {
  const game = connection.latest;
  keepPromise(game);
  if (!byId("scores").open) return;
  const get = (path, options) => connection.get(path, options);
  renderReview(byId("review"), { game, language: language(), get });
}

export function openHelp(game, seat) {
  // Away from a table, the help is the usual game's.
  const rules = game?.rules;
  const targets = t(`rule.targets.${rules?.targets ?? "eight_five_three"}`);
  const topics = [
    ...HELP,
    rules?.misere && "misere",
    game?.break_seconds && "break",
    game?.bank_seconds && "bank",
    game?.offers && "offers",
    "keys",
  ];
  const explained = (topic) =>
    html("p", {}, html("b", {}, t(`help.${topic}`)), " ", t(`help.${topic}.note`, { targets }));
  openSheet(
    t("help.title"),
    topics.filter(Boolean).map(explained),
    rules?.each_contract_once && [html("h3", {}, t("help.left")), contractsLeft(game)],
    rules && [html("h3", {}, t("help.table")), html("ul", {}, tableRules(rules))],
    seat?.spectatorToken && [html("h3", {}, t("watch.title")), watching(seat)],
  );
}

const contractsLeft = (game) =>
  game.seats.map(({ seat, contracts_left }) =>
    html("p", {}, html("b", {}, nameOf(game, seat)), ": ", contractNames(contracts_left)),
  );

export function openOffers(makeOffer) {
  const onChosen = (kind) => {
    closeDialogs();
    makeOffer(kind);
  };
  openSheet(t("offer.title"), html("p", {}, t("offer.note")), offerChoices(onChosen));
}

export const openWatching = (seat) => openSheet(t("watch.title"), watching(seat));

const watching = (seat) => [
  html("p", {}, t("watch.note")),
  linkField("watch-link", t("watch.title"), watchLink(seat)),
  html("div", { class: "buttons" }, copyButton("copy-watch-link", "watch-link")),
];

/** Options that are off are listed too, since a guest may be used to playing with them. */
function tableRules(rules) {
  const keys = [
    ...Object.keys(VARIANTS).map((name) => `rule.${name}.${rules[name]}`),
    ...SWITCHES.map((name) => (rules[name] ? `option.${name}.note` : `rule.${name}.off`)),
    `rule.points_to_win.${rules.points_to_win ? "on" : "off"}`,
    `rule.passes.${rules.passes ? "on" : "off"}`,
    "rule.deals",
  ];
  const values = { count: rules.deals, points: rules.points_to_win, passes: rules.passes };
  // A later release may add values.
  return keys.filter(hasText).map((key) => html("li", {}, t(key, values)));
}

export const openRecap = (game) =>
  openSheet(t("recap.title"), exchangeRecap(game), kittyRecap(game));

export const confirmLeaving = (leave) =>
  confirm("confirm-leave", [t("leave.title"), t("leave.note"), t("leave.confirm")], leave);

export function confirmRemoval(game, seat, remove) {
  const values = { name: nameOf(game, seat) };
  const note = game.invite_code ? "remove.note" : "remove.noteInRematch";
  const words = ["remove.title", note, "remove.confirm"].map((key) => t(key, values));
  confirm("confirm-remove", words, () => {
    closeDialogs();
    remove();
  });
}

function confirm(id, [title, note, label], action) {
  // It can open under the finger, where the second half of a double tap would answer it.
  const yes = button(id, label, action, { class: "primary", disabled: true });
  setTimeout(() => (yes.disabled = false), SETTLE_MS);
  openSheet(title, html("p", {}, note), html("div", { class: "buttons" }, yes));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Close what is open above a layer of back.js. Says whether there was anything. */
export function closeAbove(layer) {
  if (!document.querySelector("dialog[open]")) return false;
  if (layer === DIALOG) return byId("scores").open && leaveReplay(byId("review"));
  closeDialogs();
  return true;
}

export function openSheet(title, ...content) {
  fill(byId("sheet-body"), html("h2", { id: "sheet-title" }, title), content);
  byId("sheet").showModal();
  enterLayer(DIALOG);
}

for (const close of document.querySelectorAll("dialog .close")) close.onclick = closeDialogs;
