// Building elements. Strings always become text nodes, so a player's name can never be markup.

import { cardElement } from "../cards.js";

const present = (value) => value !== undefined && value !== null && value !== false;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (present(value)) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(present));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", class: "review-button", onclick, ...attributes }, label);
}

/** A name in its seat's colour. <bdi> keeps a right-to-left name from reordering its neighbours. */
export function seatName(names, seat) {
  return html("bdi", { class: `review-name review-seat-${seat}` }, names[seat]);
}

const SUIT_SIGNS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };

export function suitSign(suit, text) {
  const attributes = { class: `review-suit review-${suit}`, role: "img", "aria-label": text.suits[suit] };
  // U+FE0E asks phones for the plain sign, not the emoji.
  return html("span", attributes, `${SUIT_SIGNS[suit]}\uFE0E`);
}

export function card(code, text, { best = false } = {}) {
  const attributes = {
    class: best ? "review-card review-best" : "review-card",
    role: "img",
    "aria-label": best ? `${text.card(code)} (${text.bestCard})` : text.card(code),
    "data-code": code,
  };
  return html("span", attributes, cardElement(code));
}

// Black and red alternate, so that suits stay apart in a tight fan.
const place = ([suit, rank]) => "CDSH".indexOf(suit) * 13 + "23456789TJQKA".indexOf(rank);

export function cardRow(codes, text, bestCode) {
  const sorted = [...codes].sort((a, b) => place(a) - place(b));
  const cards = sorted.map((code) => card(code, text, { best: code === bestCode }));
  return html("span", { class: "review-cards" }, cards);
}

export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}
