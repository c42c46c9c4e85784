"""Someone in their first game, who tries to take tricks but has a novice's habits.

It names the suit of its best card, discards its lowest cards even if they are trumps, and leads
low. It saves its honours for late in the deal, and often overlooks that it could win a trick.
"""

from random import Random

from three58.bots import easy
from three58.game.cards import KITTY_SIZE, RANK, SUIT, Card
from three58.game.commands import Discard, Move, NameContract, PlayCard
from three58.game.contracts import MISERE
from three58.game.knowledge import Knowledge
from three58.game.tricks import beats, winning_play

CHANCE_TO_OVERLOOK = 0.35
LATE = 8  # With this many cards left, it starts to risk its honours.
LOWEST_HONOUR = RANK["SQ"]


def choose(known: Knowledge, rng: Random) -> Move:
    if known.phase in ("exchange", "return"):
        return easy.choose(known, rng)
    cards = sorted(rng.sample(known.hand, len(known.hand)), key=RANK.__getitem__)
    if known.phase == "trump":
        suits = [SUIT[card] for card in cards if SUIT[card] in known.legal_contracts]
        return NameContract(suits[-1]) if suits else easy.choose(known, rng)
    cards = [card for card in cards if card in known.legal_cards]
    if known.phase == "discard":
        return Discard(
            tuple(cards[-KITTY_SIZE:] if known.contract == MISERE else cards[:KITTY_SIZE])
        )
    if not known.trick or known.contract == MISERE:
        return PlayCard(cards[0])
    winners = _winners_to_spend(known, cards)
    if winners and rng.random() >= CHANCE_TO_OVERLOOK:
        return PlayCard(winners[-1] if len(known.trick) == 2 else winners[0])
    return PlayCard(min(cards, key=lambda card: SUIT[card] == known.trump))


def _winners_to_spend(known: Knowledge, cards: list[Card]) -> list[Card]:
    best = winning_play(known.trick, known.trump).card
    is_saving = len(known.trick) == 1 and len(known.hand) > LATE
    winners = [card for card in cards if beats(card, best, known.trump)]
    return [card for card in winners if not is_saving or RANK[card] < LOWEST_HONOUR]
