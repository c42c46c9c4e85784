"""The options, their presets, and the arithmetic of seats and targets."""

from dataclasses import dataclass
from typing import Literal

SEATS = (0, 1, 2)
TRICKS_TO_WIN_OUTRIGHT = 12


@dataclass(frozen=True)
class Rules:
    """The defaults are the Turkish game."""

    first_dealer: Literal["two_of_diamonds", "first_seat"] = "two_of_diamonds"
    must_trump: bool = True
    must_overtake: bool = False
    kitty_first: bool = False
    exchange_order: Literal["previous_target", "new_target"] = "previous_target"
    amnesty: bool = False
    twelve_wins: bool = True
    deals: int = 12


PRESETS = {
    "turkish": Rules(),
    "turkish_overtake": Rules(
        must_overtake=True, exchange_order="new_target", amnesty=True, deals=9
    ),
    "sergeant_major": Rules(must_trump=False, exchange_order="new_target", deals=99),
}


def left_of(seat: int) -> int:
    return (seat + 1) % 3


def target(seat: int, dealer: int) -> int:
    return (8, 5, 3)[(seat - dealer) % 3]
