/**
 * @typedef {object} SandboxOptions
 * @property {string[]} [command] How to run `three58`, such as `[".venv/bin/three58"]`.
 * @property {Record<string, string | number>} [settings] Such as `THREE58_WEBHOOK_URL`.
 */
/**
 * @typedef {object} Fault
 * @property {keyof operations} operation
 * @property {"rate_limited" | "unavailable" | "internal_error" | "lost_reply" | "cut_stream"} fault
 * @property {number} [count] How many calls fail. The default is 1.
 * @property {string} [game_id] Only the calls about this game fail.
 */
/**
 * Pass it to `new Backend` or `new Client`, since it has their `url` and `apiKey`.
 * @typedef {object} Sandbox
 * @property {string} url
 * @property {string} apiKey
 * @property {(seconds: number) => Promise<{ now: string }>} advanceClock
 * @property {(id: string, until: Exclude<Phase, "waiting" | "(newer)">) => Promise<Game>} skipGame
 * @property {(fault: Fault) => Promise<unknown>} addFault
 * @property {() => Promise<void>} stop
 */
/**
 * Run `three58 sandbox` on a free port. If you do not stop it, it stops when your program ends.
 * @param {SandboxOptions} [options]
 * @returns {Promise<Sandbox>}
 */
export function startSandbox({ command, settings }?: SandboxOptions): Promise<Sandbox>;
export type SandboxOptions = {
    /**
     * How to run `three58`, such as `[".venv/bin/three58"]`.
     */
    command?: string[] | undefined;
    /**
     * Such as `THREE58_WEBHOOK_URL`.
     */
    settings?: Record<string, string | number> | undefined;
};
export type Fault = {
    operation: keyof operations;
    fault: "rate_limited" | "unavailable" | "internal_error" | "lost_reply" | "cut_stream";
    /**
     * How many calls fail. The default is 1.
     */
    count?: number | undefined;
    /**
     * Only the calls about this game fail.
     */
    game_id?: string | undefined;
};
/**
 * Pass it to `new Backend` or `new Client`, since it has their `url` and `apiKey`.
 */
export type Sandbox = {
    url: string;
    apiKey: string;
    advanceClock: (seconds: number) => Promise<{
        now: string;
    }>;
    skipGame: (id: string, until: Exclude<Phase, "waiting" | "(newer)">) => Promise<Game>;
    addFault: (fault: Fault) => Promise<unknown>;
    stop: () => Promise<void>;
};
import type { operations } from "../types/contract.js";
import type { Phase } from "./types.js";
import type { Game } from "./types.js";
