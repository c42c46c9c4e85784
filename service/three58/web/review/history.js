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

export const CONTRACT_MOVES = ["trump_named", "no_trump_named", "misere_named", "deal_passed"];
export const CARD_MOVES = ["cards_exchanged", "cards_returned", "cards_discarded", "card_played"];

/**
 * The events, each with its `deal`. A move that its player did not make has `madeBy`, as in an
 * analysis. Every gift is a `cards_exchanged`, and a return that was chosen is a `cards_returned`.
 */
export function annotated(events) {
  const [absent, unanswered, all] = [new Set(), new Set(), []];
  let deal;
  for (const original of events) {
    const { type, seat, to_seat, returned } = original;
    if (type === "deal_started") deal = original.deal;
    if (["seat_away", "seat_left"].includes(type)) absent.add(seat);
    if (type === "seat_back" || (type === "seat_taken" && (!deal || original.substitute))) {
      absent.delete(seat);
    }
    const event = { ...original, deal };
    const gift = `${seat} to ${to_seat}`;
    if (type === "cards_given") {
      unanswered.add(gift);
      event.type = "cards_exchanged";
    } else if (type === "cards_exchanged" && unanswered.delete(gift)) {
      Object.assign(event, { type: "cards_returned", seat: to_seat, to_seat: seat, cards: returned });
    }
    if (isMove(event)) event.madeBy = madeBy(event, all.at(-1), absent);
    all.push(event);
  }
  return all;
}

export const isMove = ({ type }) => CONTRACT_MOVES.includes(type) || CARD_MOVES.includes(type);

function madeBy({ type, seat, claimed }, previous, absent) {
  if (claimed) return "claim";
  if (previous?.type === "turn_timed_out") return "clock";
  // A gift to two seats is one move in two events.
  const isSameMove = type === "cards_exchanged" && previous?.type === type && previous.seat === seat;
  if (isSameMove) return previous.madeBy;
  return absent.has(seat) ? "stand_in" : undefined;
}

/**
 * One deal's tricks as `{ plays, winner }`, without the cards that were taken back. The events say
 * who played and won, so no rule is needed. A play's `madeBy` is as in an analysis.
 */
function tricksOf(events, number) {
  const [plays, winners] = [[], []];
  let retried = false;
  for (const { type, deal, seat, card, count, madeBy } of annotated(events)) {
    if (deal !== number) continue;
    if (type === "card_played") {
      plays.push({ seat, card, retried, madeBy });
      retried = false;
    } else if (type === "trick_won") {
      winners[plays.length / CARDS_IN_TRICK - 1] = seat;
    } else if (type === "cards_taken_back") {
      plays.splice(-count);
      retried = true;
    }
  }
  return winners.map((winner, index) => ({
    plays: plays.slice(index * CARDS_IN_TRICK, (index + 1) * CARDS_IN_TRICK),
    winner,
  }));
}

/** The moves before a deal's first trick that a bot made for a person. */
const openingByBot = (events, number) =>
  annotated(events).filter(({ deal, type, madeBy }) => deal === number && madeBy && type !== "card_played");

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
    const byBot = openingByBot(events, number);
    return { ...decksOf(record, number), tricks: tricksOf(events, number), byBot };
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
