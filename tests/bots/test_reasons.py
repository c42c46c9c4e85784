"""Each reason's sentence, held against the real cards, including those that the seat cannot see."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.game.playing import all_rules, random_game
from tests.game.positions import cards
from tests.game.test_redeal import GAMES, moments, redeal
from three58.api.i18n import LANGUAGES, SENTENCES, say
from three58.bots import easy, medium
from three58.bots.positions import Position, examine
from three58.features.advice.reasons import reason_for, reasons
from three58.game.cards import RANK, SUIT, SUITS, of_suit, without
from three58.game.commands import Give, NameContract, PlayCard
from three58.game.contracts import MISERE
from three58.game.evolve import replay
from three58.game.rules import PRESETS, SEATS, Rules
from three58.game.state import Game
from three58.game.tricks import beats, winning_play
from three58.table.views import knowledge


class Truth:
    """A position with every hand open. The reason's facts become attributes."""

    def __init__(self, game, move, facts):
        deal, seat = game.deal, game.turn
        self.known = known = knowledge(game, seat)
        self.move, self.hands, self.hand, self.trump = move, deal.hands, known.hand, known.trump
        self.theirs = [card for other in SEATS if other != seat for card in deal.hands[other]]
        self.to_come = [deal.hands[(seat + n) % 3] for n in range(1, 3 - len(known.trick))]
        self.leads, self.second = not known.trick, len(known.trick) == 1
        self.misere = known.contract == MISERE
        if isinstance(move, PlayCard):
            assert facts["card"] == move.card
            self.mine = of_suit(self.hand, SUIT[move.card])
            self.is_trump = SUIT[move.card] == self.trump
            self.best = known.trick and winning_play(known.trick, self.trump).card
            legal = known.legal_cards
            self.winners = [c for c in legal if self.leads or beats(c, self.best, self.trump)]
            self.losers = without(legal, self.winners)
            self.discards = not self.leads and SUIT[move.card] != SUIT[known.trick[0].card]
        elif isinstance(move, Give):
            self.given = {card: to for to, gift in move.gifts for card in gift}
        elif not isinstance(move, NameContract):
            self.left = without(known.legal_cards, move.cards)
        vars(self).update(facts)

    def above(self, card):
        return [other for other in of_suit(self.theirs, SUIT[card]) if RANK[other] > RANK[card]]

    def holds(self, card):
        later = (other for hand in self.to_come for other in hand)
        return card in self.winners and not any(beats(c, card, self.trump) for c in later)

    def could_hold(self, card):
        """Whether it looks sure even to someone who has only counted the cards played."""
        gone = {*self.hand, *(card for _, card in self.known.plays)}
        rivals = (s + r for s in "CDHS" for r in "23456789TJQKA" if s + r not in gone)
        return not self.to_come or not any(beats(c, card, self.trump) for c in rivals)

    def length(self, suit):
        return len(of_suit(self.hand, suit))

    def is_long(self):
        return len(self.mine) == max(self.length(s) for s in SUITS if s != self.trump) >= 3

    def can_trump(self, suit, hand):
        return suit != self.trump and of_suit(hand, self.trump)

    def fetches(self, card):
        is_free = SUIT[card] == self.trump and self.known.rules.trump_return == "chosen"
        return card in self.given and not is_free

    def honours(self):
        return sum(card[1] in "AKQ" for card in self.hand), len(self.hand)

    def longest_open(self):
        return max(self.length(suit) for suit in SUITS if suit in self.known.legal_contracts)


def outranks(card, other):
    return SUIT[card] == SUIT[other] and RANK[card] > RANK[other]


def are_lowest(some, hand):
    return not any(outranks(card, other) for card in some for other in without(hand, some))


def rank_sum(hand, suit):
    return sum(0.65 ** -RANK[card] for card in of_suit(hand, suit))


# fmt: off
CLAIMS = {
    "draw_trumps.top": lambda t: t.leads and t.is_trump and t.holds(t.card),
    "draw_trumps.length": lambda t: t.leads and t.is_trump and t.held == len(t.mine)
        and len(of_suit(t.theirs, t.trump)) <= t.out < 2 * t.held,
    "draw_trumps.low": lambda t: t.leads and t.is_trump and t.kept in t.hand
        and outranks(t.kept, t.card),
    "sure_winner": lambda t: t.holds(t.card),
    "cash_winner": lambda t: t.trump and t.card in t.winners and not t.above(t.card),
    "force_trump": lambda t: t.leads and t.known.rules.must_trump and t.trump
        and t.suit == SUIT[t.card] != t.trump and not all(of_suit(h, t.suit) for h in t.to_come),
    "empty_suit": lambda t: t.mine == (t.card,) and t.can_trump(SUIT[t.card], t.hand),
    "shorten_suit": lambda t: len(t.mine) == 2 and t.can_trump(SUIT[t.card], t.hand),
    "set_up_winner": lambda t: t.leads and t.kept in without(t.mine, (t.card,))
        and set(t.above(t.kept)) <= {t.higher} and outranks(t.higher, t.card),
    "set_up_winner.sequence": lambda t: t.leads and t.kept in without(t.mine, (t.card,))
        and t.above(t.kept) == t.above(t.card),
    "long_suit": lambda t: t.leads and not t.is_trump and t.is_long(),
    "lead_low": lambda t: t.leads and t.card == t.mine[0]
        and any(SUIT[c] == t.trump or not t.above(c) for c in without(t.hand, (t.card,))),
    "win_cheaply": lambda t: not t.leads and t.holds(t.card)
        and not any(outranks(t.card, c) and t.could_hold(c) for c in t.winners),
    "trump_low": lambda t: t.is_trump and t.suit == SUIT[t.known.trick[0].card]
        and not t.length(t.suit) and t.card == t.winners[0],
    "force_high": lambda t: t.second and t.card in t.winners,
    "force_high.few": lambda t: t.second and t.card in t.winners
        and len(t.above(t.card)) <= t.count,
    "keep_guard": lambda t: t.discards and t.kept in t.hand and SUIT[t.kept] != SUIT[t.card]
        and len(t.above(t.kept)) <= sum(outranks(t.kept, c) for c in t.hand) > 0,
    "keep_winner": lambda t: t.discards and t.kept in without(t.hand, (t.card,))
        and not t.above(t.kept),
    "hold_back": lambda t: t.card in t.losers and t.card == t.mine[0] and t.kept in t.winners,
    "play_low": lambda t: not t.winners and t.card == t.mine[0],
    "play_low.spare": lambda t: not t.winners and t.card == t.mine[0] and t.is_long(),
    "fetch_trump": lambda t: t.fetches(t.card) and SUIT[t.card] == t.trump,
    "fetch_ace": lambda t: t.fetches(t.card) and t.ace == t.card[0] + "A" and t.ace not in t.hand,
    "give_low": lambda t: all(map(t.fetches, t.given)) and are_lowest(t.given, t.hand),
    "longest_suit": lambda t: t.suit == t.move.contract
        and t.count == t.length(t.suit) == t.longest_open(),
    "strongest_suit": lambda t: t.move.contract == t.suit == max(
        {*SUITS} & {*t.known.legal_contracts}, key=lambda s: (t.length(s), rank_sum(t.hand, s))),
    "high_cards": lambda t: t.move.contract == "no_trump" and (t.count, t.size) == t.honours(),
    "weak_hand": lambda t: t.move.contract == "pass" and (t.count, t.size) == t.honours()
        and t.count / t.size < 12 / 52,
    "low_cards": lambda t: t.move.contract == "misere" and t.size == len(t.hand)
        and t.count == sum(card[1] in "234567" for card in t.hand),
    "no_long_suit": lambda t: t.move.contract not in SUITS and t.count == max(map(t.length, SUITS)),
    "empty_suit.discard": lambda t: t.can_trump(t.suit, t.left) and of_suit(t.move.cards, t.suit)
        and not of_suit(t.left, t.suit),
    "shorten_suit.discard": lambda t: t.can_trump(t.suit, t.left) and of_suit(t.move.cards, t.suit)
        and len(of_suit(t.left, t.suit)) <= 1,
    "keep_high": lambda t: t.trump
        and not any(c[1] in "AKQ" or SUIT[c] == t.trump for c in t.move.cards),
    "keep_high.no_trump": lambda t: not (t.trump or any(c[1] in "AKQ" for c in t.move.cards)),
}
MISERE_CLAIMS = {
    "safe_lead": lambda t: t.leads and not any(outranks(t.card, c) for c in t.theirs),
    "safe_lead.likely": lambda t: t.leads and len(t.above(t.card)) <= t.count
        and sum(outranks(t.card, c) for c in t.theirs) <= t.out - t.count < t.count,
    "lead_low.misere": lambda t: t.leads and t.card == t.mine[0],
    "empty_suit.misere": lambda t: t.mine == (t.card,),
    "shed_high.hand": lambda t: t.discards and not any(RANK[c] > RANK[t.card] for c in t.hand),
    "shed_high.suit": lambda t: t.discards and t.card == t.mine[-1],
    "shed_high.winning": lambda t: not (t.leads or t.losers) and t.card == t.mine[-1],
    "duck": lambda t: t.card in t.losers and t.winners,
    "duck.high": lambda t: not t.discards and t.card == t.losers[-1],
    "play_low.misere": lambda t: t.second and not t.losers and t.card == t.mine[0],
    "empty_suit.misere_discard": lambda t: t.length(t.suit) and not of_suit(t.left, t.suit),
    "shed_high.discard": lambda t: are_lowest(t.left, t.hand),
}
# fmt: on


def moves_to_try(known, made, rng):
    if known.phase == "play":
        return map(PlayCard, known.legal_cards)
    if known.phase == "trump":
        return map(NameContract, known.legal_contracts)
    return made, medium.choose(known), easy.choose(known, rng)


@cache
def reasons_given():
    found, rng = [], Random(0)
    polish = replace(PRESETS["polish"], passes=2)
    for seed, rules in enumerate([*all_rules(deals=2)[:12], polish, polish]):
        for game, seat, made, *_ in list(random_game(rules, seed))[1:]:
            known = knowledge(game, seat)
            for move in moves_to_try(known, made, rng):
                found += [(game, move, reason) for reason in reasons(known, move)]
    return found


def test_every_reason_is_true_of_the_real_cards():
    for game, move, (sentence, facts) in reasons_given():
        truth = Truth(game, move, facts)

        assert (MISERE_CLAIMS if truth.misere else CLAIMS)[sentence](truth), (sentence, facts)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_is_reached_and_can_be_put_into_words(language):
    examples = {reason.sentence: reason for *_, reason in reasons_given()}
    of_the_search = ("search", "only_choice", "equal_cards")
    worded = {key for key in SENTENCES[language]["reasons"] if not key.startswith(of_the_search)}

    assert examples.keys() == worded == CLAIMS.keys() | MISERE_CLAIMS.keys()
    for reason in examples.values():
        words = say(language, "reasons", *reason)
        assert words[0].isupper()
        assert not any(str(fact) in words for fact in reason.facts.values() if fact in RANK)


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_redealing_the_hidden_cards_changes_no_reason(rules, seed):
    rng = Random(seed)
    for game, events in moments(rules, seed):
        if (seat := game.turn) is not None:
            twin = replay(Game(), redeal(game, events, seat, rng)[0])
            known, twin_known = knowledge(game, seat), knowledge(twin, seat)

            assert twin != game
            for move in moves_to_try(known, medium.choose(known), rng):
                assert list(reasons(known, move)) == list(reasons(twin_known, move))


def test_a_reason_that_holds_for_both_moves_does_not_explain_a_mistake():
    hand = cards("C2 C3 C9 CJ D2 D3 D9 DJ H2 H3 H4 H5 S2 S3 S4 SA")
    _, known = examine(Position("play", 1, 0, hand, Rules(), "spades"))
    better = PlayCard("C2")

    assert reason_for(known, better).code == "lead_low"
    assert reason_for(known, better, instead_of=PlayCard("DJ")).code == "lead_low"
    for as_low in ("D2", "D3"):
        assert reason_for(known, better, instead_of=PlayCard(as_low)) is None
