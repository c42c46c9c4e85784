// Works the JavaScript SDK for the scenarios. remote.py describes the lines that it reads.

import { createInterface } from "node:readline";
import { Client, Problem, Table } from "../../../clients/js/src/index.js";

const MOVES = /^(exchange|returnCards|name|passDeal|discard|play|claim)/;
const tables = new Map();
const afterMove = new Map();
const cancellers = new Map();
const say = (message) => console.log(JSON.stringify(message));

function connect({ url, api_key, streaming, silence_ms, max_streams }) {
  const limits = { silenceMs: silence_ms, maxStreams: max_streams };
  return new Client({ url, apiKey: api_key, streaming, ...limits });
}

function failure(error) {
  if (!(error instanceof Problem)) throw error;
  return { error: { status: error.status, code: error.code } };
}

function tap(table, call, args) {
  const [target, canceller] = [tables.get(table), new AbortController()];
  cancellers.set(table, canceller);
  target[call](...args, { signal: canceller.signal })
    .then(({ version }) => ({ version }), failure)
    .then((settled) => say({ table, settled }));
  return { preview: target.preview, pending: Boolean(target.pending) };
}

/** The README's loop, in which the test makes the moves. */
async function hearTurns(table) {
  for (let turn; (turn = await tables.get(table).nextTurn()); ) {
    say({ table, turn });
    await new Promise((resolve) => afterMove.set(table, resolve));
  }
}

async function obey({ table, call, args, client, wait = true, as = table, ...given }) {
  if (call === "hearTurns") return void hearTurns(table);
  if (call === "cancel") return cancellers.get(table).abort();
  if (!wait) return tap(table, call, args);
  const target = client ? connect(client) : tables.get(table);
  let result;
  try {
    const { expected_version: expectedVersion, idempotency_key: idempotencyKey } = given;
    result = await target[call](...args, { expectedVersion, idempotencyKey });
  } finally {
    if (MOVES.test(call)) afterMove.get(table)?.();
  }
  if (!(result instanceof Table)) return result ?? null;
  tables.set(as, result);
  for (const kind of ["game", "preview", "event", "reset", "state"]) {
    result.on(kind, (value) => say({ table: as, [kind]: value }));
  }
  return { token: result.token, game: result.game };
}

for await (const line of createInterface(process.stdin)) {
  try {
    say({ result: await obey(JSON.parse(line)) });
  } catch (error) {
    say(failure(error));
  }
}
