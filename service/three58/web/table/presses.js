// Keeps a tap or a key from doing more than was meant by it.

import { byId } from "../dom.js";

export const SETTLE_MS = 600; // longer than a double tap

const table = byId("table");
let settling;

/** Ignore presses for a moment. Call it when something new may have come under the finger. */
export function settle() {
  table.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => table.classList.remove("settling"), SETTLE_MS);
}

/** Let the press that is beginning do nothing at the table, however long it is held. */
export function ignorePress({ type }) {
  settle();
  addEventListener(type === "keydown" ? "keyup" : "pointerup", settle, { once: true });
}

// The style sheet blocks the pointer meanwhile. These listeners block keys, and a key that is held down.
const ignoreWhileSettling = (event) => table.matches(".settling") && event.stopPropagation();
table.addEventListener("click", ignoreWhileSettling, { capture: true });
table.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
