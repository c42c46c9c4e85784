// The check that docs/shuffle.md describes, done with the browser's own cryptography.

const CARDS = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => suit + rank));
const CARDS_BEFORE_LAST_TRICK = 45;
const CONTRACT_EVENTS = ["trump_named", "no_trump_named", "misere_named"];

const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const toHex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const sameCards = (some, others) => [...some].sort().join() === [...others].sort().join();

/** Browsers offer `crypto.subtle` only to pages from HTTPS or localhost. */
export const canCheck = () => Boolean(globalThis.crypto?.subtle);

async function shuffledDeck(secret, salt) {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", fromHex(secret), algorithm, false, ["sign"]);
  const weigh = async (card) => {
    const message = new TextEncoder().encode(`${salt}:${card}`);
    return { card, weight: toHex(await crypto.subtle.sign("HMAC", key, message)) };
  };
  const weighed = await Promise.all(CARDS.map(weigh));
  return weighed.sort((a, b) => (a.weight < b.weight ? -1 : 1)).map(({ card }) => card);
}

/** What the events say about each finished deal. Nothing here is taken from the record's proof. */
function finishedDeals(events) {
  const deals = [];
  const entropy = ["", "", ""];
  const present = [false, false, false]; // whether a person makes the seat's moves
  let promised;
  let deal;
  for (const [index, event] of events.entries()) {
    if (event.type === "seat_taken") {
      entropy[event.seat] = event.entropy;
      present[event.seat] = event.kind === "human";
    } else if (event.type === "seat_away" || event.type === "seat_back") {
      present[event.seat] = event.type === "seat_back";
    } else if (event.type === "deal_started") {
      if (event.deal !== deal?.number) {
        deal = {
          number: event.deal,
          dealer: event.dealer,
          // This is the commitment published earlier. The event's own is for the next deal.
          commitment: promised,
          salt: deal ? deal.plays.join("") : entropy.join("|"),
          hasEntropy: entropy.some(Boolean),
          decks: [],
          plays: [],
          inPerson: [], // for each of those, whether a person chose it
        };
      }
      const passes = deal.decks.length;
      deal.decks.push({ salt: passes ? `${deal.salt}|${passes}` : deal.salt, seen: event.cards });
    } else if (CONTRACT_EVENTS.includes(event.type)) {
      deal.decks.at(-1).seenLater = event.cards ?? [];
    } else if (event.type === "card_played") {
      const ownMove = present[event.seat] && events[index - 1].type !== "turn_timed_out";
      deal.inPerson.push(ownMove && !event.claimed);
      deal.plays.push(event.card);
    } else if (event.type === "cards_taken_back") {
      deal.inPerson.splice(-event.count);
      deal.plays.splice(-event.count);
    } else if (event.type === "deal_scored") {
      deals.push({ ...deal, salt: deal.decks.at(-1).salt, secret: event.secret });
    }
    promised = event.next_commitment ?? promised;
  }
  return deals;
}

/** How one deck of a deal differs from what its secret and salt give, if it does. */
async function deckMismatch(deal, { salt, seen = [], seenLater }, recorded, game) {
  const deck = await shuffledDeck(deal.secret, salt);
  const hands = [0, 1, 2].map((seat) => deck.slice(0, 48).filter((_, index) => index % 3 === seat));
  const seenAtFirst = (seat) => (seat === deal.dealer && game.rules.choose_on === "first_six" ? 6 : 16);
  if (game.you) {
    const [hand, count] = [hands[game.you.seat], seenAtFirst(game.you.seat)];
    if (!sameCards(hand.slice(0, count), seen)) return "wrongHand";
    if (seenLater && !sameCards(hand.slice(count), seenLater)) return "wrongHand";
  }
  const fits = (hand, seat) =>
    [seenAtFirst(seat), undefined].every((end) => sameCards(hand.slice(0, end), recorded.hands[seat].slice(0, end)));
  return hands.every(fits) && sameCards(deck.slice(48), recorded.kitty) ? undefined : "wrongDeck";
}

/** How a deal contradicts what the service said, if it does. `recorded` has each of its decks. */
async function mismatch(deal, recorded, game, promise, mayBeScripted) {
  if (!deal.secret) return "noSecret";
  if (deal.number === 1 && promise && deal.commitment !== promise) return "brokenPromise";
  const digest = toHex(await crypto.subtle.digest("SHA-256", fromHex(deal.secret)));
  if (digest !== deal.commitment) return "wrongSecret";

  // A script may run out on a pass. Only the record says which of the passed decks came from it.
  const isShuffled = (_, index) => !mayBeScripted || index === deal.decks.length - 1 || recorded[index].proof;
  for (let index = deal.decks.findIndex(isShuffled); index < deal.decks.length; index++) {
    const fault = await deckMismatch(deal, deal.decks[index], recorded[index], game);
    if (fault) return fault;
  }
  return undefined;
}

/** Why matching cards prove nothing: the service may have known the salt when it chose the secret. */
function doubt(deal, previous, game, promise) {
  if (previous) {
    // A record brings its plays with it, and no event tells those from plays made at the table.
    if (!previous.secret) return "afterScript";
    return previous.inPerson.slice(0, CARDS_BEFORE_LAST_TRICK).includes(true) ? undefined : "unattended";
  }
  if (!deal.hasEntropy) return "unsalted";
  return game.previous_id && !promise ? "promiseUnseen" : undefined;
}

/**
 * Each deal on the game's sheet, with its commitment, secret and salt, and the check's `outcome`.
 * For a rematch, `promise` is the commitment that the old game ended with, if it is known.
 */
export async function checkDeals(game, record, events, promise) {
  const deals = finishedDeals(events);
  const outcomeOf = async (deal, index) => {
    // A script fixes only the first deals, so it excuses no secret missing after a shuffle.
    const mayBeScripted = game.scripted && !deals.slice(0, index).some(({ secret }) => secret);
    if (mayBeScripted && !deal.secret) return "scripted";
    const earlierDecks = deals.slice(0, index).flatMap(({ decks }) => decks).length;
    const recorded = record.deals.slice(earlierDecks, earlierDecks + deal.decks.length);
    const fault = await mismatch(deal, recorded, game, promise, mayBeScripted);
    return fault ?? doubt(deal, deals[index - 1], game, promise) ?? "verified";
  };
  // Go by the sheet, so that a deal missing from the history is an error and not a shorter list.
  return Promise.all(
    game.score_sheet.map(async (_, index) => ({
      ...deals[index],
      outcome: await outcomeOf(deals[index], index),
    })),
  );
}
