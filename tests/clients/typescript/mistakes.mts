// Right programs, and beside each the mistakes that must not compile.

import type { Client, Event, EventOf, Game, Problem, Table } from "three58";
import type { Backend, Webhook } from "three58/backend";
import type { Sandbox } from "three58/sandbox";

export function values(game: Game, problem: Problem, table: Table, client: Client) {
  game.phase === "trump";
  // @ts-expect-error
  game.phase === "tump";
  game.result?.reason === "most_points";
  // @ts-expect-error
  game.result?.reason === "most_point";
  // @ts-expect-error
  game.seats[0].kind === "robot";
  // @ts-expect-error
  game.offer?.kind === "takeback";
  problem.code === "must_follow_suit" || problem.code === "unreachable";
  // @ts-expect-error
  problem.code === "must_follow";
  // @ts-expect-error
  table.play("H1");
  // @ts-expect-error: a finished game has no turn
  game.turn satisfies number;
  client.create({ rules: game.rules, hold: game.hold, seats: [{ level: game.seats[0].level }] });
  // @ts-expect-error
  client.create({ hold: "each_game" });
}

export function events(event: Event, table: Table) {
  event.seq satisfies number;
  // @ts-expect-error: only some events have one
  event.card;
  if (event.type === "card_played") table.play((event satisfies EventOf<"card_played">).card);
  if (event.type === "offer_made") table.offer(event.kind);
  if (event.type === "deal_scored") event.points[0] satisfies number;
  // @ts-expect-error
  if (event.type === "trick_won") event.card;
  // @ts-expect-error: only the dealer is shown them
  if (event.type === "cards_discarded") event.cards.length;
  // @ts-expect-error
  event.type === "card_plaied";
}

export function aNewerService(game: Game, event: Event, table: Table) {
  switch (game.phase) {
    case "waiting": case "exchange": case "return": case "trump":
    case "discard": case "play": case "break": case "finished":
      break;
    default:
      console.log(game.phase.toUpperCase());
      // @ts-expect-error: it may have more phases
      game.phase satisfies never;
  }
  if (event.type !== "card_played") console.log(event.type, event.seq, event.game);
}

export async function turns(table: Table) {
  const game = await table.nextTurn();
  if (!game) return (await table.analysis(1)).plays[0].made_by === "clock";
  if (game.phase === "trump") table.nameContract(game.you.legal_contracts[0]);
  for (const contract of table.game.you?.legal_contracts ?? []) table.nameContract(contract);
  // @ts-expect-error
  table.nameContract("no-trump");
  if (game.phase === "return") table.returnCards(game.you.legal_cards.slice(0, game.you.return_due));
  // @ts-expect-error: it may be no suit
  if (game.phase === "trump") table.nameTrump(game.you.legal_contracts[0]);
  // @ts-expect-error
  if (game.phase === "play") game.you.legal_contracts[0];
}

export function backends(webhook: Webhook, backend: Backend, sandbox: Sandbox) {
  backend.getGame(webhook.data.game_id);
  if (webhook.type === "game.finished") webhook.data.seats[webhook.data.winners[0]].player_id;
  if (webhook.type === "deal.scored") webhook.data.points satisfies number[];
  // @ts-expect-error
  if (webhook.type === "turn.started") webhook.data.winners;
  // @ts-expect-error
  webhook.type === "game.ended";
  // @ts-expect-error
  backend.listGames({ player: "u-1" });
  // @ts-expect-error
  backend.listGames({ status: "over" });
  // @ts-expect-error
  sandbox.skipGame("id", "tump");
  // @ts-expect-error
  sandbox.addFault({ operation: "playCards", fault: "lost_reply" });
}
