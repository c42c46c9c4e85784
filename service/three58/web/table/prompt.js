// The line above the hand: whose turn it is, and what to do.

import { trumpOf } from "../cards.js";
import { button, byId, fill, html } from "../dom.js";
import { about, cardName, hasText, listOf, nameOf, t } from "../i18n.js";
import { clockElement } from "./clock.js";
import { settle } from "./presses.js";

let lastShown; // the interlude or the break that was on screen

export function drawPrompt(view, actions) {
  const { game, choice, interlude } = view;
  const shown = interlude ?? (game.phase === "break" && game.deal);
  // When Continue or Ready goes, a move takes its place under the finger and the focus.
  if (lastShown && lastShown !== shown) settle();
  lastShown = shown;
  if (shown && !interlude) return drawBreak(view, actions);
  const text = sentence(view);
  const confirm = { class: "primary", disabled: !choice?.isComplete };
  const onward = { class: "primary", "aria-describedby": "panel" };
  fill(
    byId("prompt"),
    text && html("p", { id: "prompt-text" }, text),
    interlude && button("continue", t("continue"), interlude.done, onward),
    choice &&
      game.hints &&
      !choice.hint?.card && // its reason needs the room
      button("hint", t(choice.thinking ? "hint.thinking" : "hint.ask"), actions.hint),
    choice && mayClaim(game) && button("claim", t("claim"), actions.claim, { class: "primary" }),
    choice?.piles.length > 0 && button("confirm", confirmation(choice), actions.confirm, confirm),
  );
}

/** No claim is offered for a last card, which is just as quick to play. */
const mayClaim = ({ you }) => you.can_claim && you.hand.length > 1;

const confirmation = ({ optional, cards, phase }) =>
  t(optional && !cards.length ? "confirm.nothing" : `confirm.${phase}`);

/** A held table has no countdown, since it waits for the operator. */
function drawBreak({ game, saidReady }, actions) {
  const { seats, you, held, break_until } = game;
  const mayAnswer = break_until && you.seat !== undefined && !seats[you.seat].ready && !saidReady;
  const awaited = seats
    .filter(({ seat, kind, away, ready }) => kind === "human" && !away && !ready && seat !== you.seat)
    .map(({ seat }) => nameOf(game, seat));
  const waiting = !mayAnswer && awaited.length > 0 && `${t("break.waiting", { names: listOf(awaited) })} `;
  const text = held ? t("break.held") : [waiting, t("break.next"), " ", clockElement(break_until)];
  const look = { class: "primary", "aria-describedby": "panel" };
  fill(
    byId("prompt"),
    html("p", { id: "prompt-text" }, text),
    mayAnswer && button("ready", t("break.ready"), actions.ready, look),
  );
}

function sentence({ game, choice, interlude, winner }) {
  if (choice) return choice.hint ? hintSentence(choice) : t(instruction(game));
  if (winner !== undefined) return about(game, winner, "event.trick_won");
  if (interlude || game.paused) return undefined;
  if (game.turn === undefined || game.turn === game.you.seat) return undefined;
  return t(turnKey("wait", game), { name: nameOf(game, game.turn) });
}

function instruction(game) {
  const { phase, trick, rules, you } = game;
  if (phase === "trump" && rules.misere) return "turn.contract";
  if (phase !== "play" || trick.length) return turnKey("turn", game);
  if (mayClaim(game)) return "turn.claim";
  return you.legal_cards.length < you.hand.length ? "turn.leadLit" : "turn.lead";
}

/** A later release may add phases. */
const turnKey = (kind, { phase }) =>
  hasText(`${kind}.${phase}`) ? `${kind}.${phase}` : `${kind}.play`;

function hintSentence({ hint, cards }) {
  const { card, reason } = hint;
  const suit = trumpOf(hint);
  if (!card && !suit) return t(cards.length ? "hint.cards" : "hint.nothing");
  const advice = t("hint.move", { move: card ? cardName(card) : t(`suit.${suit}`) });
  // A card is the one move that has no panel to give the reason.
  return [advice, card && reason && html("span", { class: "reason" }, ` ${reason.detail}`)];
}
