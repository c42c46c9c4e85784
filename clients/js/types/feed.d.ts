export class Feed {
    /**
     * @param {Http} http
     * @param {{ path: string, token: string, game: Game }} seat
     * @param {<K extends keyof News>(kind: K, value: News[K]) => void} tell
     */
    constructor(http: Http, { path, token, game }: {
        path: string;
        token: string;
        game: Game;
    }, tell: <K extends keyof News>(kind: K, value: News[K]) => void);
    /** @type {Problem | undefined} */
    whyGone: Problem | undefined;
    /** @type {Game} */
    game: Game;
    get stopped(): boolean;
    /** Whether events are arriving as they happen, as far as we can tell. */
    get isHearing(): boolean;
    /** Whether a move's Game will come at once, so that its answer need not bring it. */
    get isPrompt(): boolean;
    stop(): void;
    /** Start again, and trust no connection that is open. */
    reconnect: () => void;
    /** Read the Game, and follow on a new line. */
    restart(): void;
    /** The player is at this table, so it should be among those that have a stream. */
    noteUse(): void;
    /**
     * Go on with a seat's token in place of an API key.
     * @param {string} token
     */
    followAsSeat(token: string): void;
    /**
     * The Game of a version that the service has acknowledged, once it comes. If the service loses
     * that version, or the token ends, it is the newest Game instead.
     * @param {number} version
     * @param {AbortSignal} signal
     */
    reach(version: number, signal: AbortSignal): Promise<{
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
    /**
     * A move that had to be sent again shows that our line may be dead too.
     * @param {number} version The move's.
     */
    reconnectUnlessHeard(version: number): Promise<void>;
    /** @param {number} seq */
    seek(seq: number): void;
    /**
     * Answers can arrive out of order, and a retry's can be old.
     * @param {Game} game
     */
    keep(game: Game): void;
    #private;
}
/**
 * `offline` mends itself. `gone` is for good: the token was revoked, or the game was deleted.
 */
export type State = "connecting" | "live" | "offline" | "gone" | "closed";
export type News = {
    /**
     * The newest Game, whenever it changes.
     */
    game: Game;
    /**
     * Each event once, in order.
     */
    event: Event;
    /**
     * The service lost its last moves. Forget the events, and redraw from this.
     */
    reset: Game;
    state: State;
};
import { Problem } from "./problem.js";
import type { Game } from "./types.js";
import type { Http } from "./http.js";
import type { Event } from "./types.js";
