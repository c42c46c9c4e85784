"""Every write is a command: who may send it, and what follows from it. The handler runs them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from service.game.events import Event
from service.game.refusal import Refusal
from service.game.views import Viewer
from service.store.codec import Grant
from service.tables.access import Access, seat_of
from service.tables.table import Table


class Sender(NamedTuple):
    viewer: Viewer
    secret: str  # from which to derive any token that the command issues

    @property
    def seat(self) -> int:
        return seat_of(self.viewer)

    def check_host(self, table: Table) -> None:
        """At a managed table, only the operator has a say in who sits."""
        if table.game.setup.managed and not self.viewer.operator:
            raise Refusal("forbidden", "managed")


class Change(NamedTuple):
    """With no event and no new token, nothing is stored."""

    events: Sequence[Event] = ()
    grants: tuple[Grant, ...] = ()


class Command(ABC):
    access: ClassVar[Access]
    # The refusal when there is no such game. None for a command that can make one.
    if_missing: ClassVar[str | None] = "game_not_found"
    # Whether it revokes its own sender's token, so that a retry must do without.
    ends_token: ClassVar[bool] = False

    @property
    def operator_field(self) -> str | None:
        """A field that is set here, and that takes an API key."""
        return None

    @abstractmethod
    def decide(self, table: Table, sender: Sender) -> Change:
        """Refuses by raising. It writes nothing, since it may run several times."""
