export type Schemas = import("../types/contract.js").components["schemas"];
export type Card = Schemas["Card"];
export type Contract = NonNullable<Schemas["You"]["legal_contracts"]>[number];
export type Event = Schemas["Event"];
export type Game = Schemas["Game"];
export type Phase = Game["phase"];
export type Seating = Schemas["Seating"];
export type Suit = Schemas["Suit"];
export type Webhook = Schemas["Webhook"];
/**
 * The events of one type, as in `EventOf<"card_played">`.
 */
export type EventOf<Type extends Event["type"]> = Extract<Event, {
    type: Type;
}>;
/**
 * The Game on the player's own turn. Its `phase` tells what `you` is sure to have.
 */
export type Turn = SeatedGame & ({
    phase: "trump";
    you: {
        legal_contracts: Contract[];
    };
} | {
    phase: "return";
    you: {
        return_due: number;
    };
} | {
    phase: Exclude<Phase, "trump" | "return">;
});
export type ProblemCode = Schemas["Problem"]["code"] | "unreachable" | "cancelled";
export type State = import("./feed.js").State;
export type ClientOptions = import("./http.js").ClientOptions;
export type RequestOptions = import("./http.js").RequestOptions;
export type Move = import("./preview.js").Move;
export type MoveOptions = import("./table.js").MoveOptions;
export type SeatedGame = import("./table.js").SeatedGame;
