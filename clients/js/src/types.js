// Short names for the contract's schemas, and the SDK's own types. This file has no code.

/** @typedef {import("../types/contract.js").components["schemas"]} Schemas */
/** @typedef {Schemas["Card"]} Card */
/** @typedef {NonNullable<Schemas["You"]["legal_contracts"]>[number]} Contract */
/** @typedef {Schemas["Event"]} Event */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Game["phase"]} Phase */
/** @typedef {Schemas["Seating"]} Seating */
/** @typedef {Schemas["Suit"]} Suit */
/** @typedef {Schemas["Webhook"]} Webhook */

/**
 * The events of one type, as in `EventOf<"card_played">`.
 * @template {Event["type"]} Type
 * @typedef {Extract<Event, { type: Type }>} EventOf
 */

/**
 * The Game on the player's own turn. Its `phase` tells what `you` is sure to have.
 * @typedef {SeatedGame & (
 *   | { phase: "trump", you: { legal_contracts: Contract[] } }
 *   | { phase: "return", you: { return_due: number } }
 *   | { phase: Exclude<Phase, "trump" | "return"> }
 * )} Turn
 */

/** @typedef {Schemas["Problem"]["code"] | "unreachable" | "cancelled"} ProblemCode */

/** @typedef {import("./feed.js").State} State */
/** @typedef {import("./http.js").ClientOptions} ClientOptions */
/** @typedef {import("./http.js").RequestOptions} RequestOptions */
/** @typedef {import("./preview.js").Move} Move */
/** @typedef {import("./table.js").MoveOptions} MoveOptions */
/** @typedef {import("./table.js").SeatedGame} SeatedGame */

export {};
