// The middle of the table whenever no trick is being played there.

import { SUITS, cardBack, suitIcon } from "../cards.js";
import { button, byId, fill, html } from "../dom.js";
import { about, contractNames, hasText, listOf, nameOf, signed, t } from "../i18n.js";
import { inviteLink, watchLink } from "../links.js";
import { copyButton, linkField } from "../share.js";
import { cardRow, exchangeRecap, kittyRecap } from "./recap.js";
import { TURNS } from "./turns.js";

const THIS_DEVICE = ["localhost", "127.0.0.1", "[::1]"];

const heading = (text) => html("h2", {}, text);
const paragraph = (text) => text && html("p", {}, text);
const buttons = (...children) => html("div", { class: "buttons" }, children);

export function drawPanel(view, actions) {
  const { game, choice, interlude } = view;
  let content;
  if (interlude) content = INTERLUDES[interlude.kind](game, interlude.deal);
  else if (choice) content = TURNS[game.phase]?.(view, actions);
  else content = WAITS[game.phase]?.(view, actions);
  const panel = fill(byId("panel"), content);
  panel.hidden = !content;
  panel.dataset.kind = interlude?.kind ?? game.phase;
}

const INTERLUDES = {
  exchange: (game) => [heading(t("exchange.title")), exchangeRecap(game)],
  kitty: (game) => [heading(t("kitty.title")), kittyRecap(game)],
  score: dealResult,
};

// What those who are not on turn see.
const WAITS = {
  waiting: invitation,
  exchange,
  return: exchange,
  trump: opening,
  discard: opening,
  break: ({ game }) => dealResult(game, game.deal),
  finished: result,
};

function dealResult(game, deal) {
  const sheet = game.score_sheet.slice(0, deal);
  const { tricks, targets, points, misere } = sheet.at(-1);
  const total = (seat) => sheet.reduce((sum, row) => sum + row.points[seat], 0);
  return [
    heading(t("score.title", { deal })),
    scoreTable(game, {
      "score.tricks": ({ seat }) => tricks[seat],
      [misere ? "score.most" : "score.target"]: ({ seat }) => targets[seat],
      "score.points": ({ seat }) => gain(points[seat]),
      "score.total": ({ seat }) => html("b", {}, signed(total(seat))),
    }),
  ];
}

function exchange({ game, news }) {
  return [
    heading(t("exchange.title")),
    paragraph(t(game.phase === "return" ? "return.others" : "exchange.others")),
    paragraph(news),
    game.score_sheet.length > 0 &&
      scoreTable(game, {
        "exchange.last": ({ seat }) => gain(game.score_sheet.at(-1).points[seat]),
      }),
  ];
}

function opening({ game, news }) {
  const shown = game.rules.kitty_shown ? game.shown_cards : [];
  const kitty = cardRow(shown, Array.from({ length: 4 - shown.length }, cardBack));
  const left = game.phase === "trump" && game.seats[game.dealer].contracts_left;
  return [
    heading(t("kitty.title")),
    html("div", { class: "piles" }, kitty),
    paragraph(about(game, game.dealer, "kitty.others")),
    paragraph(left && t("trump.left", { contracts: contractNames(left) })),
    paragraph(news),
  ];
}

function invitation({ game, seat }, actions) {
  if (game.seats.every(({ kind }) => kind !== "open")) {
    return [heading(t("waiting.full")), paragraph(t("waiting.held"))];
  }
  if (seat.watching) return heading(t("waiting.title"));
  if (game.managed) return [heading(t("waiting.title")), paragraph(t("waiting.managed"))];
  const { host } = game.seats[game.you.seat];
  const hasNewCode = game.seats.some(({ gone }) => gone === "removed");
  const code = game.invite_code;
  const isAwaited = game.seats.some(({ kind, gone }) => kind === "open" && !gone);
  const rematchNote = isAwaited ? "waiting.rematch" : "waiting.nobody";
  const guests = game.seats.filter((each) => each.kind === "human" && each.seat !== game.you.seat);
  const removal = (guest) => {
    const label = t("waiting.remove", { name: nameOf(game, guest.seat) });
    return button(`remove-${guest.seat}`, label, () => actions.remove(guest.seat), { class: "remove" });
  };
  return [
    heading(t("waiting.title")),
    paragraph(code ? t(hasNewCode ? "waiting.newLink" : "waiting.share") : game.previous_id && t(rematchNote)),
    code && [
      html("p", { id: "invite-code" }, code.toUpperCase().replace(/^(\w{4})(\w{4})$/, "$1-$2")),
      linkField("invite-link", t("waiting.link"), inviteLink(code)),
      THIS_DEVICE.includes(location.hostname) && html("small", {}, t("waiting.local")),
    ],
    buttons(
      code && copyButton("copy-link", "invite-link", { class: "primary" }),
      button("fill-with-bots", t("waiting.bots"), actions.fillWithBots),
      (seat.spectatorToken || host) && button("open-watching", t("watch.open"), actions.shareWatching),
      host && guests.map(removal),
    ),
  ];
}

function result({ game, seat, rematch, openAbsence }, actions) {
  const mayAsk = !seat.watching && !game.managed && !["taken", "off", "removed"].includes(rematch);
  const mayWatch = ["offered", "begun"].includes(rematch);
  const watch = () => location.assign(watchLink({ ...seat, id: game.rematch_id }));
  const askLabel = t(rematch === "seated" ? "rematch.go" : "result.rematch");
  const { winners, reason } = game.result;
  let title = t("result.none");
  if (winners.length === 1) title = about(game, winners[0], "result.winner");
  if (winners.length > 1)
    title = t("result.shared", { names: listOf(winners.map((seat) => nameOf(game, seat))) });
  return [
    html("div", { class: "flourish" }, Object.values(SUITS).map(suitIcon)),
    heading(title),
    hasText(`result.${reason}`) &&
      paragraph(t(`result.${reason}`, { points: game.rules.points_to_win })),
    scoreTable(game, { "score.total": ({ score }) => gain(score) }),
    paragraph(hasText(`rematch.${rematch}`) && t(`rematch.${rematch}`)),
    paragraph(openAbsence && t("away.missed")),
    buttons(
      mayAsk && button("rematch", askLabel, actions.rematch, { class: "primary" }),
      mayWatch && button("watch-rematch", t("rematch.watch"), watch, { class: "primary" }),
      button("review-game", t("result.review"), actions.scores),
      button("go-home", t("result.home"), actions.leave),
    ),
  ];
}

const gain = (points) =>
  html("b", { class: points > 0 ? "up" : points < 0 && "down" }, signed(points));

/** `columns` maps the key of each heading to what a seat has under it. */
function scoreTable(game, columns) {
  const row = (seat) =>
    html(
      "tr",
      { class: seat.seat === game.you.seat && "own" },
      html("th", { scope: "row" }, nameOf(game, seat.seat)),
      Object.values(columns).map((cell) => html("td", {}, cell(seat))),
    );
  const headings = Object.keys(columns).map((key) => html("th", { scope: "col" }, t(key)));
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("td", {}), headings)),
    html("tbody", {}, game.seats.map(row)),
  );
}
