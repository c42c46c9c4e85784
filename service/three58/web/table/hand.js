// The player's own cards. The service says which of them may be chosen, in `legal_cards`.

import { cardElement, fanned } from "../cards.js";
import { byId, html } from "../dom.js";
import { cardName, t } from "../i18n.js";

const ONE_ROW_ON_A_PHONE = 8;

const hand = byId("hand");
let usingKeyboard = false;

export function drawHand({ game, choice }, { pick, explain }) {
  const cards = fanned(game.you.hand);
  const legal = choice ? game.you.legal_cards : [];
  const received = receivedCards(game);

  // Buttons stay from one drawing to the next, and so keep their focus and their animations.
  for (const slot of [...hand.children]) if (!cards.includes(slot.dataset.card)) slot.remove();
  cards.forEach((card, index) => {
    const slot =
      byId(`card-${card}`) ??
      html("button", { id: `card-${card}`, "data-card": card }, cardElement(card));
    if (hand.children[index] !== slot) hand.insertBefore(slot, hand.children[index] ?? null);
    const marks = {
      legal: legal.includes(card),
      barred: legal.length > 0 && !legal.includes(card),
      hinted: choice?.hint?.card === card,
      received: received.includes(card),
    };
    for (const [name, on] of Object.entries(marks)) slot.classList.toggle(name, on);
    const label = [
      cardName(card),
      marks.received && t("hand.received"),
      marks.hinted && t("hint.ask"),
    ];
    slot.setAttribute("aria-label", label.filter(Boolean).join(", "));
    slot.setAttribute("aria-disabled", !marks.legal);
    if (choice?.piles.length) slot.setAttribute("aria-pressed", choice.has(card));
    else slot.removeAttribute("aria-pressed");
    slot.onclick = () => (marks.legal ? pick(card) : marks.barred && explain(card));
  });

  setTabStop();

  const count = Math.max(cards.length, 1);
  hand.style.setProperty("--cards", count);
  hand.style.setProperty(
    "--cards-in-row",
    count > ONE_ROW_ON_A_PHONE ? Math.ceil(count / 2) : count,
  );
}

const likeliestCard = () => hand.querySelector(".hinted") ?? hand.querySelector(".legal");

/** The hand is one stop for Tab; the arrow keys move within it. */
function setTabStop() {
  const stop = hand.querySelector(":focus") ?? likeliestCard() ?? hand.firstChild;
  for (const slot of hand.children) slot.tabIndex = slot === stop ? 0 : -1;
}

/** The cards that the player received, which stay marked until the first trick is over. */
function receivedCards({ you, seats }) {
  if (seats.some(({ tricks }) => tricks > 0)) return [];
  const swapped = you.exchanges.flatMap((swap) =>
    swap.from_seat === you.seat ? swap.returned : swap.given,
  );
  return [...swapped, ...you.kitty];
}

/** On the player's turn, move the keyboard's focus to the first choice, unless it is in use elsewhere. */
export function focusHand() {
  const focused = document.activeElement;
  const isFree = focused === document.body || hand.contains(focused) || focused.closest("[hidden]");
  if (!usingKeyboard || !isFree) return;
  (likeliestCard() ?? document.querySelector(".suits :enabled, #ready"))?.focus();
}

function moveFocus(event, buttons) {
  const at = buttons.indexOf(document.activeElement);
  const to = { ArrowLeft: Math.max(at, 0) - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons.at(to % buttons.length).focus();
}

hand.onkeydown = (event) => {
  const legal = [...hand.querySelectorAll(".legal")];
  // Shift reaches the other cards too, for reading the whole hand aloud.
  moveFocus(event, legal.length && !event.shiftKey ? legal : [...hand.children]);
};
byId("panel").addEventListener("keydown", (event) => {
  const suits = event.target.closest(".suits");
  if (suits) moveFocus(event, [...suits.querySelectorAll(":enabled")]);
});
hand.addEventListener("focusin", setTabStop);
addEventListener("keydown", () => (usingKeyboard = true));
addEventListener("pointerdown", () => (usingKeyboard = false));
