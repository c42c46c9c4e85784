// Every method of a Backend and a Sandbox, against the real thing.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { Backend, Problem, type Webhook } from "three58/backend";
import { startSandbox } from "three58/sandbox";

await assert.rejects(startSandbox({ command: ["./no-such-program"] }), /Cannot run/);
await assert.rejects(startSandbox({ settings: { PORT: "none" } }), /did not start/);

const webhooks: Webhook[] = [];
const receiver = createServer(async (request, response) => {
  webhooks.push((await json(request)) as Webhook);
  response.end();
});
await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
const { port } = receiver.address() as AddressInfo;

process.env.PORT = String(port); // which the sandbox must not take for its own
const sandbox = await startSandbox({
  settings: {
    THREE58_WEBHOOK_URL: `http://127.0.0.1:${port}`,
    THREE58_WEBHOOK_SECRET: "whsec_" + "A".repeat(32),
  },
});
const backend = new Backend(sandbox);
const [player_id, reference] = ["u 1&status=all/ş", "cup #1"];

await sandbox.addFault({ operation: "createGame", fault: "lost_reply" });
const created = await backend.createGame({
  managed: true,
  reference,
  hold: "start",
  rules: { deals: 1 },
  seats: [{ kind: "open" }, { player_id: "u-2" }, { kind: "open" }],
});
const { id } = created.game;
assert.deepEqual((await backend.listGames({ reference })).games.map((game) => game.id), [id]);

const { invite_code } = await backend.renewInvite(id);
assert.equal((await backend.joinGame({ invite_code, player_id })).seat_tokens[0].seat, 0);
assert.equal((await backend.listGames({ player_id })).games[0].id, id);
assert.equal((await backend.fillWithBots(id, { level: "easy" })).seats[2].level, "easy");
assert.equal((await backend.replaceSeatToken(id, 1, { keep_others: true })).seat, 1);
assert.notEqual((await backend.addSpectatorToken(id)).spectator_token, created.spectator_token);
assert.equal((await backend.releaseGame(id)).deal, 1);
assert.equal((await backend.holdGame(id)).held, true);
assert.equal(await backend.removePlayer(id, 1), undefined);
const seated = await backend.seatSubstitute(id, 1, { name: "Deniz", player_id: "u-3" });
assert.equal(seated.game.seats[1].name, "Deniz");
assert.ok((await backend.getPresence(id)).seats.slice(0, 2).every((seat) => !seat.connected));
await backend.releaseGame(id);

const { result } = await sandbox.skipGame(id, "finished");
await sandbox.advanceClock(0); // waits for the webhooks
const ends = webhooks.flatMap((each) => (each.type === "game.finished" ? [each.data.winners] : []));
assert.deepEqual(ends, [result?.winners]);
assert.equal((await backend.getAudit(id, { after: 1 })).events[0].seq, 2);
const record = await backend.getRecord(id);
assert.deepEqual((await backend.judgeRecord(record)).result, result);
const [hand] = record.deals[0].hands;
assert.equal((await backend.judgePosition({ phase: "trump", seat: 0, dealer: 0, hand })).turn, 0);

const first = await backend.listResults({ cursor: undefined });
assert.deepEqual(first.results.map((game) => game.id), [id]);
const aborted = await backend.abortGame((await backend.createGame()).game.id);
const second = await backend.listResults({ cursor: first.next_cursor });
assert.deepEqual(second.results.map((game) => game.id), [aborted.id]);

assert.deepEqual(await backend.erasePlayer(player_id), { games: 1 });
await backend.deleteGame(id);
const isGone = (error: unknown) => error instanceof Problem && error.code === "game_not_found";
await assert.rejects(backend.getGame(id), isGone);

await sandbox.stop();
await sandbox.stop();
await assert.rejects(backend.getGame(id, { attempts: 1 }), { code: "unreachable" });
console.log("done");
