"""A club player: counts cards and follows rules of thumb, the same way every time."""

from service.bots.card_play import best_card
from service.bots.opening import best_call, best_discards, best_gifts
from service.game.commands import Discard, Give, Move, PlayCard
from service.game.knowledge import Knowledge


def choose(known: Knowledge) -> Move:
    match known.phase:
        case "exchange":
            return Give(best_gifts(known))
        case "trump":
            return best_call(known)
        case "discard":
            return Discard(best_discards(known))
    return PlayCard(best_card(known))
