// The check that docs/shuffle.md describes, done with the browser's own cryptography.

const CARDS = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => suit + rank));

const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const toHex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const sameCards = (some, others) => [...some].sort().join() === [...others].sort().join();

/** Browsers offer `crypto.subtle` only to pages from HTTPS or localhost. */
export const canCheck = () => Boolean(globalThis.crypto?.subtle);

export async function shuffledDeck(secret, salt) {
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
  let promised;
  let deal;
  for (const event of events) {
    if (event.type === "seat_taken") {
      entropy[event.seat] = event.entropy;
    } else if (event.type === "deal_started") {
      deal = {
        number: event.deal,
        // The one published before this event, whose own is for the deal after.
        commitment: promised,
        salt: deal ? deal.plays.join("") : entropy.join("|"),
        hasEntropy: entropy.some(Boolean),
        ownHand: event.cards,
        plays: [],
      };
    } else if (event.type === "card_played") {
      deal.plays.push(event.card);
    } else if (event.type === "deal_scored") {
      deals.push({ ...deal, secret: event.secret });
    }
    promised = event.next_commitment ?? promised;
  }
  return deals;
}

/** How a deal contradicts what the service said, if it does. */
async function mismatch(deal, recorded, game, promise) {
  if (!deal.secret) return "noSecret";
  if (deal.number === 1 && promise && deal.commitment !== promise) return "brokenPromise";
  const digest = toHex(await crypto.subtle.digest("SHA-256", fromHex(deal.secret)));
  if (digest !== deal.commitment) return "wrongSecret";

  const deck = await shuffledDeck(deal.secret, deal.salt);
  const hands = [0, 1, 2].map((seat) => deck.slice(0, 48).filter((_, index) => index % 3 === seat));
  if (game.you && !sameCards(hands[game.you.seat], deal.ownHand ?? [])) return "wrongHand";
  const handsFit = hands.every((hand, seat) => sameCards(hand, recorded.hands[seat]));
  if (!handsFit || !sameCards(deck.slice(48), recorded.kitty)) return "wrongDeck";
  return undefined;
}

/** Why matching cards prove nothing: the service may have known the salt when it chose the secret. */
function doubt(deal, previous, game, promise) {
  // A record brings its plays with it, and no event tells those from plays made at the table.
  if (previous) return previous.secret ? undefined : "afterScript";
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
    if (game.scripted && !deals.slice(0, index + 1).some(({ secret }) => secret)) return "scripted";
    const fault = await mismatch(deal, record.deals[index], game, promise);
    return fault ?? doubt(deal, deals[index - 1], game, promise) ?? "verified";
  };
  // Led by the sheet, so that a deal left out of the history is an error and not a shorter list.
  return Promise.all(
    game.score_sheet.map(async (_, index) => ({
      ...deals[index],
      outcome: await outcomeOf(deals[index], index),
    })),
  );
}
