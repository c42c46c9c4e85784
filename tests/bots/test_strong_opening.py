"""The strong player's choices before the first trick, in the Polish and Bulgarian games."""

from random import Random

import pytest

from three58.bots import strong
from three58.game.cards import RANK, SUIT, in_order, without
from three58.game.commands import Give, NameContract
from three58.game.contracts import CONTRACTS
from three58.game.exchange import GiftDue
from three58.game.rules import PRESETS
from three58.game.setup import Transfer

POLISH, BULGARIAN = PRESETS["polish"], PRESETS["bulgarian"]


def dealer_with(hand, rules=POLISH, **fields):
    return strong.naming(in_order(hand.split()), rules)._replace(**fields)


def call(known):
    return strong.choose(known, Random(0)).contract


@pytest.mark.parametrize(
    ("six", "contract"),
    [("H5 H9 HJ HK HA S3", "hearts"), ("C2 C3 D2 D4 H3 S2", "misere")],
)
def test_it_names_the_contract_that_suits_its_six_cards(six, contract):
    assert call(dealer_with(six)) == contract


def test_points_in_misere_are_the_target_less_the_tricks():
    options = strong.advise(dealer_with("C2 C3 D2 D4 H3 S2"), Random(0)).options
    misere, clubs = options[NameContract("misere")], options[NameContract("clubs")]

    assert (misere.points, clubs.points) == (3 - misere.tricks, clubs.tricks - 8)


def test_it_spends_a_contract_that_it_must_name_anyway_on_the_hand_that_suits_it():
    known = dealer_with("H6 H7 H8 C5 D6 S9", legal_contracts=("hearts", "misere"))
    move, options, _ = strong.advise(known, Random(0))

    assert move == NameContract("hearts")
    assert options[move].points < options[NameContract("misere")].points


@pytest.mark.parametrize(
    ("hand", "deal", "passes"),
    [
        ("C2 C3 C5 C8 D2 D4 D6 D9 H3 H4 H7 HT S2 S5 S6 SJ", 1, True),
        ("C2 C3 C5 CA D2 D4 DK H3 H4 HA S2 S5 S6 S9 SQ SA", 97, False),
        ("C2 C3 C5 CK D2 D4 D6 DK H3 H4 HA S2 S5 S6 S9 SQ", 1, False),
        ("C2 C3 C5 CK D2 D4 D6 DK H3 H4 HA S2 S5 S6 S9 SQ", 97, True),
    ],
)
def test_it_keeps_its_pass_for_a_bad_hand_unless_no_other_will_come(hand, deal, passes):
    known = dealer_with(hand, BULGARIAN, deal=deal, passes_left=1)
    known = known._replace(legal_contracts=(*known.legal_contracts, "pass"))

    assert (call(known) == "pass") == passes


def test_it_discards_high_in_misere():
    hand = "C2 C3 C5 C7 C9 DK DA H2 H3 H4 H6 H8 HT S2 S4 S5 S7 S8 SK SA"
    known = dealer_with(hand, phase="discard", contract=CONTRACTS["misere"])

    assert {"DK", "DA"} < {*strong.choose(known, Random(0)).cards}


def giving(hand):
    due = (GiftDue(0, 1, 2),)
    fields = {"contract": CONTRACTS["spades"], "gifts_due": due, "schedule": due}
    return strong.choose(dealer_with(hand, phase="exchange", **fields), Random(0))


def test_it_gives_low_side_cards_and_nothing_where_it_could_only_lose():
    (gift,) = giving("C2 C3 C8 D2 D4 DK H3 H9 HQ S2 S5 S6 S9 SJ SQ SA").gifts

    assert [(SUIT[card] != "spades", RANK[card] < 5) for card in gift.cards] == [(True, True)] * 2
    assert giving("CQ CK CA DQ DK DA HQ HK HA S2 S3 S4 S5 S6 S7 S8") == Give(())


def test_it_keeps_a_trump_that_it_is_given_and_returns_a_low_side_card():
    known = dealer_with(
        "C2 C7 C9 CK CA D3 D4 DJ DK DA H4 HQ HK HA S2 S9 SQ SK",
        phase="return",
        contract=CONTRACTS["spades"],
        schedule=(GiftDue(1, 0, 2),),
        exchanges=(Transfer(1, 0, ("C2", "S2")),),
        return_due=1,
    )
    known = known._replace(legal_cards=without(known.hand, ("CA",)))

    assert strong.choose(known, Random(0)).cards in [("C2",), ("D3",), ("H4",)]
