// Reading a game's past from the API.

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

/** One deal's tricks as `{ plays, winner }`. The events say who played and won, so no rule is needed. */
export function tricksOf(events, number) {
  const tricks = [];
  let deal;
  let plays = [];
  for (const event of events) {
    if (event.type === "deal_started") deal = event.deal;
    if (deal !== number) continue;
    if (event.type === "card_played") plays.push({ seat: event.seat, card: event.card });
    if (event.type === "trick_won") {
      tricks.push({ plays, winner: event.seat });
      plays = [];
    }
  }
  return tricks;
}

/** A finished deal: the record has the cards that were hidden, and the events have the tricks. */
export async function readDeal(get, number) {
  const [record, events] = await Promise.all([get("/record"), readEvents(get)]);
  return { ...record.deals[number - 1], tricks: tricksOf(events, number) };
}
