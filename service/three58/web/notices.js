// Passing notices. They have a strip of their own, so they cover nothing, and none cuts another short.

import { byId, html } from "./dom.js";

const NOTICE_MS = 4000;
const SHOWN_AT_ONCE = 2;

const strip = byId("toast");
const usualPlace = strip.nextElementSibling;
const shown = new Map(); // each notice's element and timer, by its text
const waiting = new Set();

/** A notice that is already on show gets its whole time again. */
export function toast(text) {
  if (!shown.has(text) && shown.size >= SHOWN_AT_ONCE) return void waiting.add(text);
  const { element = strip.appendChild(html("p", {}, text)), timer } = shown.get(text) ?? {};
  clearTimeout(timer);
  shown.set(text, { element, timer: setTimeout(() => takeDown(text), NOTICE_MS) });
}

export function clearNotices() {
  waiting.clear();
  for (const text of shown.keys()) takeDown(text);
}

function takeDown(text) {
  const { element, timer } = shown.get(text);
  clearTimeout(timer);
  element.remove();
  shown.delete(text);
  const [next] = waiting;
  if (waiting.delete(next)) toast(next);
}

// An open dialog would hide the strip, so the strip moves into it.
const dialogWatcher = new MutationObserver(() => {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.prepend(strip);
  else usualPlace.before(strip);
});
dialogWatcher.observe(document.body, { subtree: true, attributeFilter: ["open"] });
