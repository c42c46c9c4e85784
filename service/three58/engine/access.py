"""Who may do what. Routes and commands each declare an `Access`, and `authorise` enforces it."""

import enum

from three58.engine.loaded import LoadedGame
from three58.engine.tokens import SPECTATOR, digest, token_id
from three58.game.refusal import Refusal
from three58.table.views import OPERATOR, PUBLIC, Viewer


class Access(enum.Enum):
    ANYONE = enum.auto()
    KEY_IF_ANY = enum.auto()  # an API key, where the operator has set some
    MONITOR = enum.auto()  # a read key or an API key, where the operator has set either
    OPERATOR = enum.auto()
    VIEWER = enum.auto()  # any token of the game, or an API key
    SEAT = enum.auto()
    SEAT_OR_OPERATOR = enum.auto()
    SEAT_OR_LEAVER = enum.auto()  # also a token that has left, so that it can retry its leave
    INTERNAL = enum.auto()  # only the service itself, never a client


BY_TOKEN = (Access.VIEWER, Access.SEAT, Access.SEAT_OR_OPERATOR, Access.SEAT_OR_LEAVER)


class Caller:
    def __init__(
        self, token: str = "", operator: bool = False, needs_key: bool = True, reader: bool = False
    ) -> None:
        self.token = token
        self.operator = operator
        self.reader = reader  # an operator with a read key; routing refuses their writes
        self.needs_key = needs_key and not operator  # for KEY_IF_ANY and MONITOR
        self.digest = digest(token)  # computed once, since a stream checks it at every event


SERVICE = Caller()


def authorise(access: Access, caller: Caller, loaded: LoadedGame) -> Viewer:
    """Return the viewer that the caller is in this game, or refuse them."""
    viewer = viewer_of(caller, loaded)
    if access in BY_TOKEN:
        if viewer is None:
            if access is Access.SEAT_OR_LEAVER and caller.digest in loaded.leavers:
                return PUBLIC
            raise Refusal("unauthorized", token_ended=_why_ended(caller, loaded))
        if access is not Access.VIEWER and not (
            access is Access.SEAT_OR_OPERATOR and viewer.operator
        ):
            seat_of(viewer)
    elif access is Access.INTERNAL:
        if caller is not SERVICE:
            raise Refusal("forbidden")
    elif (access is Access.OPERATOR and not caller.operator) or (
        access in (Access.KEY_IF_ANY, Access.MONITOR) and caller.needs_key
    ):
        raise Refusal("unauthorized" if viewer is None else "forbidden", "api_key")
    return PUBLIC if viewer is None else viewer


def _why_ended(caller: Caller, loaded: LoadedGame) -> str | None:
    """Why a seat's token no longer works, or None if it never did."""
    if caller.digest in loaded.leavers:
        return loaded.leavers[caller.digest]
    if any(grant.digest == caller.digest for grant in loaded.grants):
        return "left"  # Its player has been erased, which counts as leaving.
    was_issued = any(each.id == token_id(caller.digest) for each in loaded.issued)
    return "replaced" if was_issued else None


def seat_of(viewer: Viewer) -> int:
    if viewer.seat is None:
        raise Refusal("forbidden")
    return viewer.seat


def viewer_of(caller: Caller, loaded: LoadedGame) -> Viewer | None:
    if caller.operator:
        return OPERATOR
    for grant in loaded.grants:
        if grant.digest == caller.digest:
            if grant.holder == SPECTATOR:
                return PUBLIC
            erased = loaded.people.is_erased(loaded.game.players[grant.holder].person)
            return None if erased else Viewer(grant.holder)
    return None
