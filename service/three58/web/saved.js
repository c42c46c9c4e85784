// What the browser remembers. Each tab has its own seat, so two tabs can be two players; every
// seat is also kept for the whole browser, so that closing a tab does not lose a game.

const PREFIX = "three58.";

function read(storage, name) {
  try {
    return JSON.parse(window[storage].getItem(PREFIX + name)) ?? undefined;
  } catch {
    return undefined;
  }
}

function write(storage, name, value) {
  try {
    window[storage].setItem(PREFIX + name, JSON.stringify(value ?? null));
  } catch {
    // Storage can be turned off. The game then works until the next reload.
  }
}

export const preference = (name) => read("localStorage", name);
export const setPreference = (name, value) => write("localStorage", name, value);

/**
 * A seat is a game's `id` and a `token`. It may also have the invite `code` that it was taken by,
 * the creator's `spectatorToken`, and once its game is over `finishedAt`. A rematch has the `firstId`
 * of its series, and the names that seats are `keptFor`. One that a backend gave out is `linked`.
 */
export const seatFrom = ({ game, seat_tokens }) => ({ id: game.id, token: seat_tokens[0].token });

export const tabSeat = () => read("sessionStorage", "seat");
export const setTabSeat = (seat) => write("sessionStorage", "seat", seat);

/** The recap that is waiting in this tab, so that a reload does not skip it. */
export const keepUnread = ({ token }, recap) => write("sessionStorage", "recap", { token, ...recap });

export function takeUnread({ token }) {
  const recap = read("sessionStorage", "recap");
  if (recap?.token !== token) return undefined;
  write("sessionStorage", "recap", undefined);
  return recap;
}

/** How many of a game's deals this tab has shown the result of. */
export const resultsSeen = (seat) => read("sessionStorage", `results.${markOf(seat)}`);
export const setResultsSeen = (seat, count) => write("sessionStorage", `results.${markOf(seat)}`, count);

/** The joins that were sent and have had no answer. Each has its `code`, its `key` and its `body`. */
export const unansweredJoins = () => read("localStorage", "joins") ?? [];
export const keepJoin = (join) => write("localStorage", "joins", [...unansweredJoins(), join]);
export const forgetJoin = ({ key }) =>
  write("localStorage", "joins", unansweredJoins().filter((join) => join.key !== key));

/** The newest comes first. */
export function savedSeats() {
  const seats = read("localStorage", "seats") ?? [];
  const single = read("localStorage", "seat"); // earlier releases kept only this one seat
  return single ? [...without(single, seats), single] : seats;
}

/** What an entry in the browser's history holds of a seat: enough to find it, and not to use it. */
export const markOf = ({ token }) => token.slice(-6);
export const markedSeat = (mark) => savedSeats().find((seat) => markOf(seat) === mark);

/** A seat that is already saved keeps its place, so that the list stays as the player knows it. */
export function saveSeat(seat) {
  keep(isSaved(seat) ? savedSeats() : [seat, ...savedSeats()]);
}

/** Add to what is known of a seat, here and wherever it is stored. */
export function amendSeat(seat, fields) {
  Object.assign(seat, fields);
  keep(savedSeats().map((each) => (each.token === seat.token ? { ...each, ...fields } : each)));
  if (tabSeat()?.token === seat.token) setTabSeat(seat);
}

export const isSaved = (seat) => savedSeats().some(({ token }) => token === seat.token);

/** A finished game is kept for its sheet and replays, unless no card was ever dealt. */
export function markFinished(seat, game) {
  if (!game.deal) return forgetSeat(seat);
  return amendSeat(seat, { finishedAt: Date.parse(game.finished_at) });
}

export const forgetSeat = (seat) => keep(without(seat, savedSeats()));

const without = (seat, seats) => seats.filter(({ token }) => token !== seat.token);

function keep(seats) {
  write("localStorage", "seats", seats);
  write("localStorage", "seat", undefined);
}
