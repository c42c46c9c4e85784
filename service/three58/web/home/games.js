// The home screen's lists of the games in which this browser has a seat.

import { getGame, whyGone } from "../api.js";
import { button, byId, fill, html, keepingFocus } from "../dom.js";
import { about, language, listOf, nameOf, progress, signed, t } from "../i18n.js";
import { forgetSeat, markFinished, savedSeats } from "../saved.js";
import { parted } from "../table/parting.js";

const FINISHED_KEPT = 10;
const games = new Map(); // by token

/** Read the games once, not on a timer: a request counts as being connected, so friends would wait.
    If an unfinished game has to leave the list, this returns a `notice` that says why. */
export async function readGames() {
  let loss;
  const read = async (seat) => {
    try {
      const game = await getGame(seat, { attempts: 2 });
      games.set(seat.token, game);
      if (game.result) markFinished(seat, game);
    } catch (problem) {
      if (!problem.isFinal) return;
      forgetSeat(seat);
      if (!seat.finishedAt) loss = { notice: whyGone(problem, seat), managed: seat.linked };
    }
  };
  games.clear();
  await parted(); // Going home may have paused a game.
  await Promise.all(savedSeats().map(read));
  const finished = savedSeats().filter(({ finishedAt }) => finishedAt);
  finished.sort((a, b) => b.finishedAt - a.finishedAt).slice(FINISHED_KEPT).forEach(forgetSeat);
  return loss;
}

export function drawGames(onChosen) {
  const seats = savedSeats();
  const row = (seat) =>
    button(`resume-${seats.indexOf(seat)}`, summary(games.get(seat.token)), () => onChosen(seat), {
      class: "saved-game",
      "data-game": seat.id,
    });
  const list = (id, title, rows) =>
    fill(byId(id), rows.length > 0 && html("h2", {}, t(title)), rows.map(row));
  keepingFocus(() => {
    list("resume", "games.title", seats.filter(({ finishedAt }) => !finishedAt));
    list("finished", "games.finished", seats.filter(({ finishedAt }) => finishedAt));
  });
}

function summary(game) {
  if (!game) return [html("span", {}, t("games.unread")), html("small", {}, "…")];
  const names = game.seats.filter(({ name }) => name).map(({ seat }) => nameOf(game, seat));
  const score = game.deal && t("games.score", { score: signed(game.seats[game.you.seat].score) });
  const facts = [!game.result && game.deal && progress(game), score].filter(Boolean);
  return [
    html("span", {}, listOf(names)),
    html("small", {}, state(game), facts.map((fact) => ` · ${fact}`)),
    html("small", {}, t("games.begun", { time: begun(game) })),
  ];
}

function state(game) {
  const { result, phase, held, paused, seats, turn, you } = game;
  const names = listOf(result?.winners.map((seat) => nameOf(game, seat)) ?? []);
  if (result?.winners.length > 1) return t("result.shared", { names });
  if (result?.winners.length === 1) return about(game, result.winners[0], "games.won");
  if (result) return t("result.none");
  if (held) return t("games.held");
  if (paused) return t("games.paused");
  if (phase === "break") return t("games.break");
  if (turn === undefined) return t("waiting.title");
  if (seats[you.seat].away) return html("mark", {}, t("games.away"));
  const sentence = about(game, turn, "games.turn");
  return turn === you.seat ? html("mark", {}, sentence) : sentence;
}

/** When the game began, with seconds if the minute would not tell two games apart. */
function begun(game) {
  const written = ({ created_at }, timeStyle) =>
    new Date(created_at).toLocaleString(language(), { dateStyle: "medium", timeStyle });
  const alike = [...games.values()].filter((each) => written(each, "short") === written(game, "short"));
  return written(game, alike.length > 1 ? "medium" : "short");
}
