// Trick-taking for three with hidden hands. It does less than 3-5-8: there is no exchange, call of
// trumps or discard, so a deal is 48 plays.
const { INVALID_MOVE } = require('boardgame.io/core');

const NAME = 'tricks';
const TARGETS = [8, 5, 3];
const suitOf = (card) => Math.floor(card / 13);

function legalCards(hand, trick) {
  const following = hand.filter((card) => trick.length && suitOf(card) === suitOf(trick[0].card));
  return following.length ? following : hand;
}

function dealt(number, random) {
  const deck = random.Shuffle(Array.from({ length: 52 }, (_, card) => card));
  const hands = TARGETS.map(() => deck.splice(0, 16));
  return { number, hands, kitty: deck, trump: number % 4, trick: [], tricks: [0, 0, 0] };
}

function winnerOf(trick, trump) {
  const suits = [suitOf(trick[0].card), trump];
  const strength = ({ card }) => 13 * suits.lastIndexOf(suitOf(card)) + (card % 13);
  return trick.reduce((best, play) => (strength(play) > strength(best) ? play : best)).seat;
}

function play({ G, playerID, random, events }, card) {
  const seat = Number(playerID);
  const hand = G.hands[seat];
  if (!legalCards(hand, G.trick).includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push({ seat, card });
  let next = (seat + 1) % 3;
  if (G.trick.length === 3) {
    next = winnerOf(G.trick, G.trump);
    G.tricks[next] += 1;
    G.trick = [];
    if (!hand.length) {
      G.scores = G.scores.map((score, each) => score + G.tricks[each] - TARGETS[each]);
      Object.assign(G, dealt(G.number + 1, random));
    }
  }
  events.endTurn({ next: String(next) });
}

// `settings` is a list of boardgame.io's switches to turn on.
const gameWith = (settings) => ({
  name: NAME,
  ...Object.fromEntries(settings.map((name) => [name, true])),
  setup: ({ random }) => ({ scores: [0, 0, 0], ...dealt(1, random) }),
  playerView: ({ G, playerID }) => ({
    ...G,
    kitty: null,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
  moves: { play: { move: play, client: false } },
});

module.exports = { NAME, gameWith, legalCards };
