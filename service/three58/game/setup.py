"""What is fixed when a game is made. It is stored, so see `formats.py` before adding to it."""

from dataclasses import dataclass, fields

from three58.game.cards import DECK, HAND_SIZE, KITTY_SIZE, Card, Cards
from three58.game.formats import since, values_since
from three58.game.refusal import Refusal
from three58.game.rules import Rules


@dataclass(frozen=True)
class Player:
    """Whoever sits in a seat: a `human`, a `bot`, or nobody yet (`open`)."""

    kind: str = "human"
    level: str | None = values_since({"beginner": 5}, None)
    entropy: str = ""
    person: int | None = None  # the row in the game's `People` that has their name and id
    host: bool = False  # whether they made the table, and so may remove others while it waits
    # The avatar itself is kept with the name, in a row that an earlier format cannot read.
    has_avatar: bool = since(5, False)


NOBODY = Player("open")


@dataclass(frozen=True)
class Transfer:
    """One gift and its return. `returned` is None until it is chosen, or if a record omits it."""

    from_seat: int
    to_seat: int
    given: Cards
    returned: Cards | None = None


@dataclass(frozen=True)
class ScriptedDeal:
    """Cards fixed in advance, with any moves that were already made with them."""

    hands: tuple[Cards, ...]  # each in the order dealt
    kitty: Cards
    exchanges: tuple[Transfer, ...] = ()
    contract: str | None = None  # a contract's name, or `pass`
    discards: Cards = ()
    plays: Cards = ()

    def returned_for(self, from_seat: int, to_seat: int) -> Cards | None:
        seats = from_seat, to_seat
        return next((e.returned for e in self.exchanges if (e.from_seat, e.to_seat) == seats), None)


@dataclass(frozen=True)
class Setup:
    """Every field that is not in `_NOT_SETTINGS` is a setting, which a NewGame gives by name."""

    rules: Rules = Rules()
    scripted: bool = False
    script: tuple[ScriptedDeal, ...] = ()
    turn_seconds: int | None = None
    hints: bool = False
    invite_code: str | None = None
    away_seconds: int | None = None
    away_after_timeouts: int | None = None
    managed: bool = False
    reference: str | None = None
    bot_seed: int | None = None
    previous_id: str | None = None
    abandon_seconds: int | None = None
    bank_seconds: int | None = None
    offers: bool = False
    turn_webhooks: bool = True
    deal_seed: str | None = None
    break_seconds: int | None = since(5, None)
    hold: str | None = since(5, None)  # `start` or `each_deal`
    bot_delay_ms: int | None = since(5, None)
    reactions: tuple[str, ...] = since(5, ())


_NOT_SETTINGS = ("rules", "scripted", "script", "invite_code", "previous_id")
SETTINGS = tuple(field for field in fields(Setup) if field.name not in _NOT_SETTINGS)


def check_deck(deal: ScriptedDeal, number: int) -> None:
    """Refuse anything but one whole deck: sixteen cards for each seat and four over."""
    seen: set[Card] = set()
    for seat, cards in (*enumerate(deal.hands), (None, deal.kitty)):
        for card in cards:
            if card in seen:
                raise Refusal("invalid_deal", "repeated", deal=number, seat=seat, card=card)
            seen.add(card)
        if len(cards) != (KITTY_SIZE if seat is None else HAND_SIZE):
            raise Refusal("invalid_deal", deal=number, seat=seat)
    if len(seen) != len(DECK):
        raise Refusal("invalid_deal", deal=number)
