/**
 * The Game with only what the player's own move makes certain. Who is next, who wins the trick and
 * which cards come back are for the service to say. A move that was not offered shows nothing.
 * @param {Game} game
 * @param {Move} move
 * @returns {Game}
 */
export function preview(game: Game, move: Move): Game;
export function asksTheSame(one: Game, other: Game): boolean;
export type Move = {
    type: "play";
    card: Card;
} | {
    type: "discard" | "return";
    cards: Card[];
} | {
    type: "exchange";
    gifts: Schemas["Gift"][];
} | {
    type: "contract";
    contract: Contract;
} | {
    type: "claim";
};
import type { Game } from "./types.js";
import type { Card } from "./types.js";
import type { Schemas } from "./types.js";
import type { Contract } from "./types.js";
