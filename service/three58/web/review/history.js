// Reading a game's past from the API.

import { CARDS_IN_TRICK } from "./position.js";

/** Every event so far. A long game takes several pages. */
export async function readEvents(get) {
  const events = [];
  let page = { next_after: 0 };
  do {
    page = await get(`/events?after=${page.next_after}&limit=1000`);
    events.push(...page.events);
  } while (page.next_after < page.version);
  return events;
}

/**
 * One deal's tricks as `{ plays, winner }`, without the cards that were taken back. The events say
 * who played and won, so no rule is needed. A play's `madeBy` is as in an analysis.
 */
export function tricksOf(events, number) {
  const [plays, winners, absent] = [[], [], new Set()];
  let deal;
  let retried = false;
  for (const [index, event] of events.entries()) {
    const { type, seat, card } = event;
    if (type === "deal_started") deal = event.deal;
    // A seat that is left before the first deal goes to a newcomer, and not to a bot.
    if (type === "seat_away" || (type === "seat_left" && deal)) absent.add(seat);
    if (type === "seat_back") absent.delete(seat);
    if (deal !== number) continue;
    if (type === "card_played") {
      plays.push({ seat, card, retried, madeBy: madeBy(event, events[index - 1], absent) });
      retried = false;
    } else if (type === "trick_won") {
      winners[plays.length / CARDS_IN_TRICK - 1] = seat;
    } else if (type === "cards_taken_back") {
      plays.splice(-event.count);
      retried = true;
    }
  }
  return winners.map((winner, index) => ({
    plays: plays.slice(index * CARDS_IN_TRICK, (index + 1) * CARDS_IN_TRICK),
    winner,
  }));
}

function madeBy({ seat, claimed }, previous, absent) {
  if (claimed) return "claim";
  if (previous.type === "turn_timed_out") return "clock";
  return absent.has(seat) ? "stand_in" : undefined;
}

/** The deck that a deal was played with, and those that its dealer passed on before it. */
function decksOf(record, number) {
  const played = record.deals.flatMap((deck, index) => (deck.passed ? [] : [index]));
  const [previous = -1, own] = [played[number - 2], played[number - 1]];
  return { ...record.deals[own], passedDecks: record.deals.slice(previous + 1, own) };
}

/** Reads finished deals. They never change, so the service is asked again only for a newer one. */
export class History {
  #current;
  #answers = new Map();
  #dealsRead = 0;

  /** `current()` gives the latest view. */
  constructor(current) {
    this.#current = current;
  }

  /** The record has the cards that were hidden, and the events have the tricks. */
  async deal(number) {
    const { game, get } = this.#current();
    if (number > this.#dealsRead) {
      for (const name of ["record", "events"]) this.#answers.delete(name);
      this.#dealsRead = game.score_sheet.length;
    }
    const [record, events] = await Promise.all([
      this.#once("record", () => get("/record")),
      this.#once("events", () => readEvents(get)),
    ]);
    return { ...decksOf(record, number), tricks: tricksOf(events, number) };
  }

  analysis(number, language) {
    const path = `/deals/${number}/analysis`;
    // Each attempt can wait ten seconds for a worker that is not there.
    return this.#once(`${language} ${path}`, () => this.#current().get(path, { attempts: 2 }));
  }

  /** A failure is not kept, so that trying again works. */
  #once(name, read) {
    if (!this.#answers.has(name)) {
      const answer = read();
      this.#answers.set(name, answer);
      answer.catch(() => this.#answers.delete(name));
    }
    return this.#answers.get(name);
  }
}
