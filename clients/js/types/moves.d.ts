/** @typedef {{ move: Move, chosenIn: Game, isCurrent: boolean, done?: Promise<Game> }} Entry */
/** Moves are sent one at a time, so that of two taps in a tunnel it is the first that counts. */
export class Moves {
    /** @param {() => void} onChange Told when a move is added or settled. */
    constructor(onChange: () => void);
    /** The first move that the Game has not gone on from. */
    get pending(): Move | undefined;
    /**
     * A move never becomes current again, though a take-back may restore its position.
     * @param {Game} game
     */
    note(game: Game): void;
    /**
     * @param {Move} move
     * @param {Game} chosenIn
     * @param {AbortSignal} signal If it aborts, `send` is called at once and must fail.
     * @param {() => Promise<Game>} send
     */
    add(move: Move, chosenIn: Game, signal: AbortSignal, send: () => Promise<Game>): Promise<{
        id: string;
        version: number;
        phase: "waiting" | "exchange" | "return" | "trump" | "discard" | "play" | "break" | "finished" | "(newer)";
        rules: import("../types/contract.js").components["schemas"]["Rules"];
        scripted: boolean;
        hints: boolean;
        turn_seconds?: import("../types/contract.js").components["schemas"]["TurnSeconds"];
        invite_code?: string;
        deal?: number;
        dealer?: import("../types/contract.js").components["schemas"]["SeatNumber"];
        trump?: import("../types/contract.js").components["schemas"]["Suit"];
        turn?: import("../types/contract.js").components["schemas"]["SeatNumber"];
        deadline?: string;
        seats: import("../types/contract.js").components["schemas"]["Seat"][];
        trick: import("../types/contract.js").components["schemas"]["Play"][];
        last_trick?: import("../types/contract.js").components["schemas"]["LastTrick"];
        shown_cards: import("../types/contract.js").components["schemas"]["Card"][];
        score_sheet: import("../types/contract.js").components["schemas"]["DealScore"][];
        next_commitment: string;
        result?: import("../types/contract.js").components["schemas"]["GameResult"];
        rematch_id?: string;
        you?: import("../types/contract.js").components["schemas"]["You"];
        away_seconds?: number;
        away_after_timeouts?: number;
        managed?: boolean;
        reference?: string;
        bot_seed?: number;
        previous_id?: string;
        finished_at?: string;
        no_trump?: boolean;
        abandon_seconds?: number;
        misere?: boolean;
        created_at?: string;
        updated_at?: string;
        bank_seconds?: number;
        offers?: boolean;
        offer?: import("../types/contract.js").components["schemas"]["Offer"];
        paused?: boolean;
        turn_webhooks?: boolean;
        break_seconds?: number;
        break_until?: string;
        hold?: "start" | "each_deal";
        held?: boolean;
        bot_delay_ms?: number;
        reactions?: string[];
    }>;
    #private;
}
export type Entry = {
    move: Move;
    chosenIn: Game;
    isCurrent: boolean;
    done?: Promise<Game>;
};
import type { Move } from "./preview.js";
import type { Game } from "./types.js";
