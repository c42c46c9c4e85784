"""A club player: counts cards and follows rules of thumb, the same way every time."""

from service.bots.card_play import best_card
from service.bots.opening import best_discards, best_gifts, best_trump
from service.game.commands import Discard, Give, Move, NameTrump, PlayCard
from service.game.knowledge import Knowledge


def choose(known: Knowledge) -> Move:
    match known.phase:
        case "exchange":
            return Give(best_gifts(known))
        case "trump":
            return NameTrump(best_trump(known.hand))
        case "discard":
            return Discard(best_discards(known))
    return PlayCard(best_card(known))
