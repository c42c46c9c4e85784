"""Why a move is advised: a fact about what its seat knows, or else just the search's figures.

Each module here yields every reason that holds for a move, the most telling first.
"""

from collections.abc import Iterator

from three58.bots.counting import Count
from three58.features.advice.equivalence import effect
from three58.features.advice.reasons import misere, opening, play
from three58.features.advice.reasons.reason import Reason, because
from three58.game.commands import Discard, Give, Move, NameContract, PlayCard, ReturnCards
from three58.game.contracts import MISERE
from three58.game.knowledge import Knowledge

__all__ = ["Reason", "because", "reason_for", "reasons"]


def reason_for(known: Knowledge, move: Move, instead_of: Move | None = None) -> Reason | None:
    """The most telling reason. One that also holds for `instead_of` would explain nothing."""
    others = [instead_of] if instead_of else []
    if isinstance(instead_of, PlayCard):
        plays = map(PlayCard, known.legal_cards)
        others = [each for each in plays if effect(known, each) == effect(known, instead_of)]
    shared = {reason.sentence for other in others for reason in reasons(known, other)}
    return next((each for each in reasons(known, move) if each.sentence not in shared), None)


def reasons(known: Knowledge, move: Move) -> Iterator[Reason]:
    match move:
        case Give(gifts):
            return opening.for_gifts(known, gifts)
        case NameContract(name):
            return opening.for_contract(known, name)
        case Discard(cards) | ReturnCards(cards):
            return opening.for_parting_with(known, cards)
    if known.contract == MISERE:
        for_card = misere.for_following if known.trick else misere.for_leading
    else:
        for_card = play.for_following if known.trick else play.for_leading
    return for_card(known, Count(known), move.card)
