"""What holds after every move of a random game, under every pair of options."""

from dataclasses import fields, replace
from itertools import combinations, product

import pytest

from service.game.cards import DECK
from service.game.commands import PlayCard
from service.game.decide import decide
from service.game.evolve import replay
from service.game.refusal import Refusal
from service.game.rules import Rules
from service.game.state import Game
from tests.game.playing import OPTIONS, all_rules, random_game
from tests.game.positions import SECRET

WHOLE_DECK = sorted(DECK)


def winning_card(trick, trump):
    """This and `oracle` restate the rules, and share no code with the service."""
    contenders = [c for c in trick if c[0] == trump] or [c for c in trick if c[0] == trick[0][0]]
    return max(contenders, key=lambda card: "23456789TJQKA".index(card[1]))


def oracle(hand, trick, trump, rules):
    if not trick:
        return list(hand)
    left = [card for card in hand if card[0] == trick[0][0]]
    if not left and rules.must_trump:
        left = [card for card in hand if card[0] == trump]
    left = left or list(hand)
    if not rules.must_overtake:
        return left
    leading = [card for card in left if winning_card([*trick, card], trump) == card]
    return [c for c in left if c in leading or all(c[0] != other[0] for other in leading)]


def accepted(game, seat, card):
    try:
        decide(game, seat, PlayCard(card), SECRET)
    except Refusal:
        return False
    return True


def check_play(step):
    game, seat, deal = step.before, step.seat, step.before.deal
    hand, trump = deal.hands[seat], (deal.trump or "-")[0].upper()
    trick = [play.card for play in deal.trick]
    not_held = (deal.discards[0], *deal.hands[seat - 1][:1], *trick[:1])

    legal = oracle(hand, trick, trump, game.rules)

    assert list(game.legal_cards(seat)) == legal
    assert [card for card in hand + not_held if accepted(game, seat, card)] == legal
    assert game.legal_cards((seat + 1) % 3) == game.legal_cards((seat + 2) % 3) == ()
    if len(trick) == 2:
        trick.append(step.move.card)
        winner = (seat + 1 + trick.index(winning_card(trick, trump))) % 3
        assert step.after.last_trick.winner == winner


def check_cards(game):
    deal = game.deal
    kitty = () if deal.kitty_taken else deal.kitty
    played = tuple([play.card for play in deal.plays])
    assert sorted(sum(deal.hands, kitty + deal.discards + played)) == WHOLE_DECK
    if game.phase in ("exchange", "trump"):
        assert [len(hand) for hand in deal.hands] == [16, 16, 16]


def check_scores(game, events):
    winners = [event.seat for event in events if event.type == "trick_won"]
    assert len(winners) == 16 * len(game.score_sheet)
    for index, row in enumerate(game.score_sheet):
        assert row["tricks"] == tuple(map(winners[16 * index :][:16].count, range(3)))
        assert sum(row["points"]) == 0
    assert game.scores == tuple(sum(r["points"][s] for r in game.score_sheet) for s in range(3))


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(all_rules())), ids=range(40))
def test_a_random_game_keeps_the_invariants(seed, rules):
    if seed % 9 == 0:  # Some go on past the first amnesty.
        rules = replace(rules, deals=5)
    events = []

    for step in random_game(rules, seed):
        events += step.events
        check_cards(step.after)
        if isinstance(step.move, PlayCard):
            check_play(step)

    game = step.after
    check_scores(game, events)
    assert game.result.winners
    assert game.version == len(events)
    assert replay(Game(), events) == game


def test_the_rules_tried_cover_every_pair_of_options():
    assert {*OPTIONS, "deals"} == {field.name for field in fields(Rules)}
    for one, other in combinations(OPTIONS, 2):
        tried = {(getattr(rules, one), getattr(rules, other)) for rules in all_rules()}
        assert tried == set(product(OPTIONS[one], OPTIONS[other]))


def test_a_seed_fixes_the_game():
    first, again, other = (list(random_game(Rules(deals=1), seed)) for seed in (1, 1, 2))

    assert first == again != other
