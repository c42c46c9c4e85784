// What players say to each other. The service passes on codes, and the page supplies the words.

import { button, byId, html, svg } from "../dom.js";
import { hasText, nameOf, t } from "../i18n.js";
import { announce } from "../news.js";
import { toast } from "../notices.js";
import { closeDialogs, openSheet } from "./dialogs.js";
import { placeOf } from "./shown.js";

const BUBBLE_MS = 4000;
const bubbles = new Map(); // the timer of each seat's element

/** A backend may give its game codes that the page has no words for. */
const wordsFor = (code) =>
  hasText(`reaction.${code}`) ? t(`reaction.${code}`) : code.replaceAll("_", " ");

export function reactionButton({ reactions, you }, react) {
  if (!reactions || you.seat === undefined) return undefined;
  const choice = (code) =>
    button(`react-${code}`, wordsFor(code), () => {
      closeDialogs();
      react(code);
    });
  const open = () => openSheet(t("react.title"), html("div", { class: "buttons" }, reactions.map(choice)));
  const icon = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: "M4 5h16v11h-9l-4 4v-4H4Z" }));
  return button("open-reactions", icon, open, { "aria-label": t("react.title") });
}

/** Show it in a bubble on the speaker's plate, or as a notice where the plate is out of sight. */
export function showReaction(game, seat, code) {
  const element = byId(`seat-${placeOf(game, seat)}`);
  const sentence = `${nameOf(game, seat)}: ${wordsFor(code)}`;
  if (!element.offsetParent || document.querySelector("dialog[open]")) return toast(sentence);
  announce(sentence);
  element.dataset.said = wordsFor(code);
  clearTimeout(bubbles.get(element));
  bubbles.set(element, setTimeout(() => delete element.dataset.said, BUBBLE_MS));
}
