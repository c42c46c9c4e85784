"""What a request counts as against a rate limit: about its work, measured in moves."""

from collections.abc import Mapping
from typing import Any

from service.game.state import Game

ADVICE = 10
PAST_VERSION = 4
BODY_BYTES = 32 * 1024  # for each one more
EVENTS = 100  # sent for each one more
EVENTS_WITH_GAME = 20
# A game's watchers all have one token, and hundreds of them may have one address.
WATCHERS = 100
_WATCHING = ("getGame", "listEvents", "streamEvents", "getPresence")


def cost(
    operation: str, parameters: Mapping[str, Any], body_bytes: int, game: Game, watching: bool
) -> float:
    work = _work(operation, parameters, game) + body_bytes // BODY_BYTES
    return work / WATCHERS if watching and operation in _WATCHING else work


def _work(operation: str, parameters: Mapping[str, Any], game: Game) -> int:
    match operation:
        case "getHint" | "getAnalysis":
            return ADVICE
        case "getRecord":
            return max(ADVICE, len(game.score_sheet))
        case "getGame" if "version" in parameters:
            return PAST_VERSION
        case "listEvents" | "streamEvents":
            behind: int = game.version - parameters.get("Last-Event-ID", parameters["after"])
            sent: int = max(0, min(behind, parameters.get("limit", behind)))
            return 1 + sent // (EVENTS_WITH_GAME if parameters["with_game"] else EVENTS)
    return 1
