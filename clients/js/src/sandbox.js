// A throwaway service for a test. This is the one module that needs Node.

/** @import { operations } from "../types/contract.js" */
/** @import { Socket } from "node:net" */
/** @import { Game, Phase } from "./types.js" */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { Http } from "./http.js";

// Moving the clock answers only once everything that fell due has been done.
const SLOWEST_ANSWER_MS = 600_000;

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
export async function startSandbox({ command = ["three58"], settings = {} } = {}) {
  const [program, ...args] = command;
  // A PORT in the environment is most likely that of the program under test.
  const env = { ...process.env, PORT: "", ...settings };
  const child = spawn(program, [...args, "sandbox"], { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(child, "spawn").catch((cause) => {
    throw new Error(`Cannot run ${program}. Install the service, or give its command.`, { cause });
  });
  const exited = once(child, "exit");

  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!line) throw new Error("three58 sandbox did not start: its standard error says why.");
  const { url, api_key: apiKey } = JSON.parse(line);
  child.unref();
  /** @type {Socket} */ (child.stdout).unref();

  const http = new Http({ url, silenceMs: SLOWEST_ANSWER_MS });
  /**
   * It is tried only once, since the sandbox would carry it out again.
   * @template T
   * @param {string} path
   * @param {object} body
   * @returns {Promise<T>}
   */
  const control = (path, body) =>
    http.request("POST", `/v1/sandbox/${path}`, { token: apiKey, body, attempts: 1 });

  return {
    url,
    apiKey,
    advanceClock: (seconds) => control("clock", { advance_seconds: seconds }),
    skipGame: (id, until) => control(`games/${encodeURIComponent(id)}/skip`, { until }),
    addFault: (fault) => control("faults", fault),
    async stop() {
      child.ref();
      child.kill();
      await exited;
    },
  };
}
