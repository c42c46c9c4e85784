/** @import { Card, Contract, Game, Schemas } from "./types.js" */

import { isSame, patched } from "./patches.js";

/**
 * @typedef {{ type: "play", card: Card }
 *   | { type: "discard" | "return", cards: Card[] }
 *   | { type: "exchange", gifts: Schemas["Gift"][] }
 *   | { type: "contract", contract: Contract }
 *   | { type: "claim" }} Move
 */

/** @param {Game} game */
const decision = ({ phase, deal, turn, trick, you }) => [phase, deal, turn, trick, you?.hand];

/**
 * Whether two Games ask the same of the player. A reaction or an offer changes nothing here.
 * @param {Game} one
 * @param {Game} other
 */
export const asksTheSame = (one, other) => isSame(decision(one), decision(other));

/**
 * The Game with only what the player's own move makes certain. Who is next, who wins the trick and
 * which cards come back are for the service to say. A move that was not offered shows nothing.
 * @param {Game} game
 * @param {Move} move
 * @returns {Game}
 */
export function preview(game, move) {
  const { you } = game;
  const cards = cardsOf(move);
  if (!you || game.turn !== you.seat || game.paused || !isOffered(game, you, move)) return game;
  return /** @type {Game} */ (
    patched(game, {
      turn: null,
      deadline: null,
      ...(move.type === "play" && { trick: [...game.trick, { seat: you.seat, card: move.card }] }),
      ...(move.type === "contract" && contractFields(move.contract)),
      seats: { [you.seat]: { cards_held: game.seats[you.seat].cards_held - cards.length } },
      you: {
        hand: you.hand.filter((card) => !cards.includes(card)),
        ...(move.type === "discard" && { discards: you.hand.filter((c) => cards.includes(c)) }),
        legal_cards: [],
        gifts_due: [],
        can_claim: false,
        legal_contracts: null,
        return_due: null,
      },
    })
  );
}

/**
 * @param {Game} game
 * @param {Schemas["You"]} you
 * @param {Move} move
 */
function isOffered(game, you, move) {
  if (move.type === "contract") return you.legal_contracts?.includes(move.contract);
  if (move.type === "claim") return you.can_claim;
  return game.phase === move.type && cardsOf(move).every((card) => you.legal_cards.includes(card));
}

/**
 * @param {Move} move
 * @returns {Card[]}
 */
function cardsOf(move) {
  if (move.type === "play") return [move.card];
  if (move.type === "exchange") return move.gifts.flatMap((gift) => gift.cards);
  return "cards" in move ? move.cards : [];
}

/** @param {Contract} name */
function contractFields(name) {
  if (name === "pass") return {};
  return name === "no_trump" || name === "misere" ? { [name]: true } : { trump: name };
}
