// What the browser remembers. Each tab has its own seat, so two tabs can be two players; the
// latest seat is also kept for the whole browser, so that closing a tab does not lose the game.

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

export const tabSeat = () => read("sessionStorage", "seat");
export const latestSeat = () => read("localStorage", "seat");

export function saveSeat(seat) {
  write("sessionStorage", "seat", seat);
  write("localStorage", "seat", seat);
}

export function forgetSeat(seat) {
  write("sessionStorage", "seat", undefined);
  if (latestSeat()?.token === seat.token) write("localStorage", "seat", undefined);
}
