// Short names for the contract's schemas, and the SDK's own types. This file has no code.

/** @typedef {import("../types/contract.js").components["schemas"]} Schemas */
/** @typedef {Schemas["Card"]} Card */
/** @typedef {Schemas["Event"]} Event */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["Seating"]} Seating */
/** @typedef {Schemas["Suit"]} Suit */

/** @typedef {import("./feed.js").State} State */
/** @typedef {import("./http.js").ClientOptions} ClientOptions */
/** @typedef {import("./http.js").RequestOptions} RequestOptions */
/** @typedef {import("./preview.js").Move} Move */
/** @typedef {import("./table.js").MoveOptions} MoveOptions */
/** @typedef {import("./table.js").SeatedGame} SeatedGame */

export {};
