// The move that the player is putting together, on one turn.

const DISCARDS = 4; // the size of a DiscardMove in the contract

/** A game's version also grows with offers and absences, which begin no new turn. */
const turnOf = ({ deal, phase, turn, seats, you }) =>
  JSON.stringify([deal, phase, turn, seats[turn]?.passes_left, you?.hand, you?.exchanges]);

const hasRoom = ({ cards, count }) => cards.length < count;

export class Choice {
  #turn;
  #preferred = 0;
  sent = false; // in a break, this is Ready
  preview; // the Game with the move made, from when it is sent until playback reaches it
  announced = false;
  thinking = false;
  hint;

  constructor(game) {
    const { phase, rules, you } = game;
    this.#turn = turnOf(game);
    this.phase = phase;
    this.optional = phase === "exchange" && rules.exchange === "optional";
    // One pile for each gift, or one for the discard or the return.
    const count = phase === "discard" ? DISCARDS : you?.return_due;
    const due = count ? [{ count }] : (you?.gifts_due ?? []);
    this.piles = due.map((pile) => ({ ...pile, cards: [] }));
  }

  isFor(game) {
    return this.#turn === turnOf(game);
  }

  /** The pile that the next card goes on, unless all are full. */
  get openPile() {
    return [this.piles[this.#preferred], ...this.piles].find((pile) => pile && hasRoom(pile));
  }

  get isComplete() {
    return this.optional || !this.openPile;
  }

  get cards() {
    return this.piles.flatMap(({ cards }) => cards);
  }

  has(card) {
    return this.cards.includes(card);
  }

  turnTo(index) {
    this.#preferred = index;
  }

  /** Put a card on the open pile, or take it back. */
  toggle(card) {
    this.hint = undefined;
    const holder = this.piles.find(({ cards }) => cards.includes(card));
    if (holder) holder.cards = holder.cards.filter((other) => other !== card);
    else this.openPile?.cards.push(card);
  }

  takeHint(hint) {
    this.hint = hint;
    for (const pile of this.piles) {
      const gift = hint.gifts?.find(({ to_seat }) => to_seat === pile.to_seat);
      pile.cards = [...(gift?.cards ?? hint.cards ?? [])];
    }
  }

  /** The SDK's call that makes this move, and its argument. */
  request() {
    if (this.phase === "discard") return ["discard", this.cards];
    if (this.phase === "return") return ["returnCards", this.cards];
    const gifts = this.piles.map(({ to_seat, cards }) => ({ to_seat, cards }));
    return ["exchange", gifts.filter(({ cards }) => cards.length)];
  }
}
