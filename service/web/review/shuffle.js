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
        salted: Boolean(deal) || entropy.some(Boolean),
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

async function outcomeOf(deal, recorded, game) {
  if (!deal.secret) return game.scripted ? "scripted" : "noSecret";
  const digest = toHex(await crypto.subtle.digest("SHA-256", fromHex(deal.secret)));
  if (digest !== deal.commitment) return "wrongSecret";

  const deck = await shuffledDeck(deal.secret, deal.salt);
  const hands = [0, 1, 2].map((seat) => deck.slice(0, 48).filter((_, index) => index % 3 === seat));
  if (game.you && !sameCards(hands[game.you.seat], deal.ownHand ?? [])) return "wrongHand";
  const handsFit = hands.every((hand, seat) => sameCards(hand, recorded.hands[seat]));
  if (!handsFit || !sameCards(deck.slice(48), recorded.kitty)) return "wrongDeck";
  return deal.salted ? "verified" : "unsalted";
}

/** Each deal of the record, with its commitment, secret and salt, and the check's `outcome`. */
export function checkDeals(game, record, events) {
  // A deal may have ended between the two requests.
  const deals = finishedDeals(events).slice(0, record.deals.length);
  return Promise.all(
    deals.map(async (deal, index) => ({
      ...deal,
      outcome: await outcomeOf(deal, record.deals[index], game),
    })),
  );
}
