"""Playing for the game. The dealer has 6 tricks of its 8, the others 2 of 5 and 3 of 3."""

from random import Random

import pytest

from three58.bots import strong
from three58.bots.positions import Position, examine
from three58.game.rules import Rules

HAND = ("CT", "H7", "S3", "S4", "S9")
DISCARDS = ("C5", "C6", "C8", "D3")
PLAYS = (
    "DA D5 DJ DT D6 H2 SA S7 S5 CA C3 CJ C4 C9 CK HJ H4 HK "
    "S6 ST SJ C7 CQ H3 HA H6 H9 H8 HT C2 HQ D2 H5"
)


@pytest.mark.parametrize(
    ("deal", "points_to_win", "ends"),
    [(12, 0, True), (11, 0, False), (0, 0, False), (0, 1, True), (3, 20, False)],
)
def test_it_gives_up_tricks_for_the_game_only_in_a_deal_that_can_end_it(deal, points_to_win, ends):
    rules, plays = Rules(points_to_win=points_to_win), tuple(PLAYS.split())
    position = Position(
        "play", 0, 0, HAND, rules, "hearts", plays=plays, discards=DISCARDS, deal=deal
    )
    move, options, _ = strong.advise(examine(position)[1], Random(0))

    assert (options[move].tricks < max(options.values()).tricks - 0.05) == ends
