// What a player's going means for the table: a rematch joined or declined, and a clock stopped.

import { newEntropy, post } from "../api.js";
import { t } from "../i18n.js";
import { seatFrom } from "../saved.js";

const LATE = { table_full: "rematch.late", game_over: "rematch.off", forbidden: "rematch.removed" };

const people = ({ seats }) => seats.filter(({ kind }) => kind === "human");

let sending = Promise.resolve();

/** Send in order, without the table's connection, which is about to close. Nothing is lost if it fails. */
function sendOnLeaving({ id, token }, path, body) {
  const send = () => post(`v1/games/${encodeURIComponent(id)}${path}`, body, { token, attempts: 2 });
  sending = sending.then(send).catch(() => {});
}

/** Resolves once the service has heard what the last table said as it closed. */
export const parted = () => sending;

/** The seat in the rematch. The first table's invitation and link for watching lead to it too. */
export async function joinRematch(connection, { id, firstId = id, code, spectatorToken }) {
  try {
    const seating = await connection.post("/rematch", { entropy: newEntropy() });
    const keptFor = connection.latest.seats.map(({ name }) => name);
    return { ...seatFrom(seating), firstId, code, spectatorToken, keptFor };
  } catch (problem) {
    if (problem.code in LATE) problem.message = t(LATE[problem.code]);
    throw problem;
  }
}

/** Decline, so that nobody waits for this player. `rematch` is the state of their seat in it, if known. */
export function declineRematch(game, seat, rematch) {
  const isAwaited = game.you && game.deal && !game.managed && people(game).length > 1;
  if (!isAwaited || game.seats[game.you.seat].gone) return;
  if (!game.rematch_id || (rematch ?? "kept") === "kept") sendOnLeaving(seat, "/rematch/decline");
}

/** Bots agree to a pause at once, so a game against them need not run on with nobody there. */
export function stopSoloClock(game, seat) {
  const isRunning = game?.you && game.turn_seconds && game.deal && !game.result && !game.paused;
  if (!isRunning || !game.offers || people(game).length !== 1) return;
  // A break cannot be paused, and would run out into the next deal.
  if (game.phase === "break") sendOnLeaving(seat, "/ready");
  sendOnLeaving(seat, "/offers", { kind: "pause" });
}
