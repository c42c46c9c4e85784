export function pathOf(id: string): string;
export function entropyFor(options?: RequestOptions): string | undefined;
/** One seat at one game, or a spectator's view of it. It follows the game until it is closed. */
export class Table {
    /**
     * A Client makes tables.
     * @param {Http} http
     * @param {{ token: string, game: Game, seating?: Seating, apiKey?: string }} seat
     */
    constructor(http: Http, { token, game, seating, apiKey }: {
        token: string;
        game: Game;
        seating?: Seating;
        apiKey?: string;
    });
    /**
     * Store `id` and `token`, to resume with.
     * @readonly
     */
    readonly id: string;
    /** @readonly */
    readonly token: string;
    /**
     * The answer that made this table, with any other tokens. A resumed one has none.
     * @readonly
     * @type {Seating | undefined}
     */
    readonly seating: Seating | undefined;
    /**
     * The newest Game.
     * @returns {Game}
     */
    get game(): Game;
    /**
     * `game` with the `pending` move made, as far as that is certain. Draw this to show taps at once.
     * @returns {Game}
     */
    get preview(): Game;
    /**
     * The player's move that has no answer yet, and that `game` does not show.
     * @returns {Move | undefined}
     */
    get pending(): Move | undefined;
    get state(): State;
    /**
     * Listen until the function that this returns is called. A listener for `game`, `preview` or `state`
     * is also called at once, with the present value.
     * @template {keyof Heard} K
     * @param {K} kind
     * @param {(value: Heard[K]) => void} listener
     * @returns {() => void}
     */
    on<K extends keyof Heard>(kind: K, listener: (value: Heard[K]) => void): () => void;
    /**
     * Follow the game as the seat's player, who then counts as connected. A table that an API key
     * opened has only watched until now. `nextTurn` and any move sit down by themselves.
     * @param {RequestOptions} [options]
     * @returns {Promise<Game>}
     */
    sitDown(options?: RequestOptions): Promise<Game>;
    /**
     * The Game once this seat can move, or undefined once it is finished or the table is closed.
     * @returns {Promise<Turn | undefined>}
     */
    nextTurn(): Promise<Turn | undefined>;
    /** The service's time, in milliseconds since 1970. A device's own can be minutes out. */
    serviceTime(): number;
    /** The seconds until the Game's `deadline`, if it has one. */
    secondsLeft(): number | undefined;
    /** The seconds until a break ends. A held table has none, since it waits for the operator. */
    breakSecondsLeft(): number | undefined;
    /** Trust no open connection, and send again what is unanswered. Call it when an app wakes. */
    reconnect(): void;
    /**
     * Go on with the event after `seq`, to hear earlier ones again or to skip some.
     * @param {number} seq
     */
    seek(seq: number): void;
    /** Stop following, and cancel any requests. The seat is kept. */
    close(): void;
    /**
     * @param {Card} card
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    play(card: Card, options?: MoveOptions): Promise<Game>;
    /**
     * @param {Card[]} cards
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    discard(cards: Card[], options?: MoveOptions): Promise<Game>;
    /**
     * @param {Schemas["Gift"][]} gifts
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    exchange(gifts: Schemas["Gift"][], options?: MoveOptions): Promise<Game>;
    /**
     * @param {Card[]} cards
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    returnCards(cards: Card[], options?: MoveOptions): Promise<Game>;
    /**
     * @param {Contract} contract Any of `you.legal_contracts`.
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    nameContract(contract: Contract, options?: MoveOptions): Promise<Game>;
    /**
     * @param {Suit} suit
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    nameTrump(suit: Suit, options?: MoveOptions): Promise<Game>;
    /**
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    nameNoTrump(options?: MoveOptions): Promise<Game>;
    /**
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    nameMisere(options?: MoveOptions): Promise<Game>;
    /**
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    passDeal(options?: MoveOptions): Promise<Game>;
    /**
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    claim(options?: MoveOptions): Promise<Game>;
    /**
     * @param {Schemas["OfferKind"]} kind
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    offer(kind: Schemas["OfferKind"], options?: MoveOptions): Promise<Game>;
    /**
     * Give the version at which you showed the offer as `expectedVersion`. Without it, the answer is
     * for the first offer that has asked this player since they last acted, and never for a later one.
     * @param {boolean} accept
     * @param {MoveOptions} [options]
     * @returns {Promise<Game>}
     */
    answerOffer(accept: boolean, options?: MoveOptions): Promise<Game>;
    /**
     * End a pause.
     * @param {RequestOptions} [options]
     * @returns {Promise<Game>}
     */
    resumePlay(options?: RequestOptions): Promise<Game>;
    /**
     * Say that this player is ready for the break to end. Outside a break, it changes nothing.
     * @param {RequestOptions} [options]
     * @returns {Promise<Game>}
     */
    ready(options?: RequestOptions): Promise<Game>;
    /**
     * Send one of the Game's `reactions`. Everyone hears it as the event `seat_reacted`.
     * @param {string} reaction
     * @param {RequestOptions} [options]
     * @returns {Promise<Game>}
     */
    react(reaction: string, options?: RequestOptions): Promise<Game>;
    /**
     * Take back a seat that is away.
     * @param {RequestOptions} [options]
     * @returns {Promise<Game>}
     */
    comeBack(options?: RequestOptions): Promise<Game>;
    /**
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Hint"]>}
     */
    hint(options?: RequestOptions): Promise<Schemas["Hint"]>;
    /**
     * @param {number} deal A finished one, counted from 1.
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Analysis"]>}
     */
    analysis(deal: number, options?: RequestOptions): Promise<Schemas["Analysis"]>;
    /**
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Record"]>}
     */
    record(options?: RequestOptions): Promise<Schemas["Record"]>;
    /**
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Presence"]>}
     */
    presence(options?: RequestOptions): Promise<Schemas["Presence"]>;
    /**
     * @param {Schemas["BotLevel"]} [level]
     * @param {RequestOptions} [options]
     * @returns {Promise<Game>}
     */
    fillWithBots(level?: Schemas["BotLevel"], options?: RequestOptions): Promise<Game>;
    /**
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["Invite"]>}
     */
    renewInvite(options?: RequestOptions): Promise<Schemas["Invite"]>;
    /**
     * For the host of a table that is waiting.
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["SpectatorToken"]>}
     */
    addSpectatorToken(options?: RequestOptions): Promise<Schemas["SpectatorToken"]>;
    /**
     * @param {number} seat
     * @param {RequestOptions} [options]
     * @returns {Promise<void>}
     */
    removePlayer(seat: number, options?: RequestOptions): Promise<void>;
    /**
     * Give up the seat for good, and close the table.
     * @param {RequestOptions} [options]
     */
    leave(options?: RequestOptions): Promise<void>;
    /**
     * The table of the rematch. This one stays open.
     * @param {RequestOptions} [options]
     */
    rematch(options?: RequestOptions): Promise<Table>;
    /**
     * @param {RequestOptions} [options]
     * @returns {Promise<Game>}
     */
    declineRematch(options?: RequestOptions): Promise<Game>;
    /**
     * @param {RequestOptions} [options]
     * @returns {Promise<Schemas["RematchSeat"]>}
     */
    rematchSeat(options?: RequestOptions): Promise<Schemas["RematchSeat"]>;
    /**
     * Any route below this game's path, such as `/events`. An answer that is this Game is kept.
     * @template [T=unknown]
     * @param {"GET" | "POST"} method
     * @param {string} path
     * @param {RequestOptions & { body?: object }} [options]
     * @returns {Promise<T>}
     */
    request<T = unknown>(method: "GET" | "POST", path: string, options?: RequestOptions & {
        body?: object;
    }): Promise<T>;
    #private;
}
export function seated(http: Http, seating: Seating, apiKey?: string): Table;
/**
 * `expectedVersion` is that of the Game on which the player chose. The default is the newest
 * Game's, so give it if your screen can be behind, as it is while it animates.
 */
export type MoveOptions = RequestOptions & {
    expectedVersion?: number;
};
export type SeatedGame = Game & {
    you: Schemas["You"];
};
export type Heard = News & {
    preview: Game;
};
import type { RequestOptions } from "./http.js";
import type { Seating } from "./types.js";
import type { Game } from "./types.js";
import type { Move } from "./preview.js";
import type { State } from "./feed.js";
import type { Turn } from "./types.js";
import type { Card } from "./types.js";
import type { Schemas } from "./types.js";
import type { Contract } from "./types.js";
import type { Suit } from "./types.js";
import type { Http } from "./http.js";
import type { News } from "./feed.js";
