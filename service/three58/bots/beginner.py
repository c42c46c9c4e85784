"""Someone in their first game, who tries to take tricks but has a novice's habits.

It names the suit of its best card, discards from its longest suits even if they are trumps, and
leads low. It saves its picture cards and aces for the last tricks, yet trumps with its highest
trump, and now and then overlooks that it could win.
"""

from random import Random

from three58.bots import easy
from three58.game.cards import KITTY_SIZE, RANK, SUIT, Card, Cards, of_suit
from three58.game.commands import Discard, Move, NameContract, PlayCard
from three58.game.contracts import MISERE
from three58.game.knowledge import Knowledge
from three58.game.tricks import beats, winning_play

CHANCE_TO_OVERLOOK = 0.2
LAST_TRICKS = 5
LOWEST_SAVED = RANK["SJ"]


def choose(known: Knowledge, rng: Random) -> Move:
    if known.phase in ("exchange", "return"):
        return easy.choose(known, rng)
    cards = sorted(rng.sample(known.hand, len(known.hand)), key=RANK.__getitem__)
    if known.phase == "trump":
        suits = [SUIT[card] for card in cards if SUIT[card] in known.legal_contracts]
        return NameContract(suits[-1]) if suits else easy.choose(known, rng)
    cards = [card for card in cards if card in known.legal_cards]
    if known.phase == "discard":
        return Discard(tuple(cards[-KITTY_SIZE:]) if known.contract == MISERE else _spare(cards))
    if not known.trick or known.contract == MISERE:
        return PlayCard(cards[0])
    return PlayCard(_follow(known, cards, rng))


def _spare(lowest_first: list[Card]) -> Cards:
    """Low cards of whichever suit it has the most of."""
    kept, spared = [*lowest_first], []
    for _ in range(KITTY_SIZE):
        spared.append(max(kept, key=lambda card: len(of_suit(kept, SUIT[card]))))
        kept.remove(spared[-1])
    return tuple(spared)


def _follow(known: Knowledge, lowest_first: list[Card], rng: Random) -> Card:
    best = winning_play(known.trick, known.trump).card
    winners = [card for card in lowest_first if beats(card, best, known.trump)]
    if winners and SUIT[winners[-1]] != SUIT[known.trick[0].card]:
        return winners[-1]
    if len(known.hand) > LAST_TRICKS:
        winners = [card for card in winners if RANK[card] < LOWEST_SAVED]
    if winners and rng.random() >= CHANCE_TO_OVERLOOK:
        return winners[-1] if len(known.trick) == 2 else winners[0]
    return min(lowest_first, key=lambda card: SUIT[card] == known.trump)
