"""Judging a record: playing it through `decide`, and checking what only a record can get wrong.

It stops at the first fault. `wrong_return` means that the wrong number or suits came back, or a
card that was not held. `withheld_card` means that the suits were right and the cards were not the
highest. Showing more of the kitty than was due is no fault.
"""

import re
from collections import Counter
from typing import NamedTuple

from three58.game.cards import RANK, SUIT, Card, Cards, in_order, without
from three58.game.contracts import PASS
from three58.game.dealing import next_deal
from three58.game.decide import check_unfinished
from three58.game.events import CardsExchanged, CardsGiven, GameCreated, KittyTaken
from three58.game.evolve import evolve
from three58.game.exchange import cards_owed
from three58.game.phases.exchange import Exchange
from three58.game.phases.phase import check_held
from three58.game.record import Proof, Record, RecordedDeal
from three58.game.refusal import Refusal
from three58.game.script import Step, steps
from three58.game.setup import check_deck
from three58.game.shuffle import commitment, salt_after_passes, shuffle
from three58.game.state import Game

DISQUALIFYING = ("withheld_card", "kitty_card_not_shown")

_NO_SECRET = "00" * 32  # for the deal after the record's last, which nobody sees
_SECRET = re.compile(r"[0-9a-fA-F]{64}")
_FIRST_SALT = re.compile(r"[\w-]{0,64}(\|[\w-]{0,64}){2}", re.ASCII)


class Verdict(NamedTuple):
    game: Game  # as far as the record is legal
    fault: Refusal | None  # its facts hold the deal and, where they apply, seat and card
    proofs: int  # how many decks have a proof that agrees with their cards

    @property
    def name(self) -> str:
        if self.fault is None:
            return "legal"
        return "disqualified" if self.fault.code in DISQUALIFYING else "illegal"


def judge(record: Record) -> Verdict:
    game = evolve(Game(), GameCreated(record.setup(), _NO_SECRET))
    proofs, earlier = 0, None  # the proof of a deck that was passed in this deal
    for deck, deal in enumerate(record.deals, 1):
        number = len(game.score_sheet) + 1
        try:
            check_unfinished(game)
            if game.decks not in (0, deck):  # The previous deck was not played to its end.
                raise Refusal("wrong_phase", game.phase, seat=game.turn)
            check_deck(deal, number)
            if deck == 1:
                game = evolve(game, next_deal(game, _NO_SECRET))
            if deal.proof:
                _check_proof(game, deal.proof, earlier)
                proofs += 1
            earlier = (deal.proof or earlier) if deal.contract == PASS else None
            for step in steps(game, deal, _NO_SECRET):
                _check_returned_and_shown(deal, step)
                game = step.after
            if deal.shown and (deal.contract == PASS or not _has_taken_kitty(game, deck)):
                raise Refusal("wrong_phase", game.phase, seat=game.turn)
        except Refusal as fault:
            fault.facts = {"deal": number, "names": record.names} | fault.facts
            return Verdict(game, fault, proofs)
    return Verdict(game, None, proofs)


def _has_taken_kitty(game: Game, deck: int) -> bool:
    return game.decks > deck or game.deal.kitty_taken


def _check_proof(game: Game, proof: Proof, earlier: Proof | None) -> None:
    """Refuse a proof that does not produce the deck that `game` has just been dealt."""
    deal = game.deal
    if not _SECRET.fullmatch(proof.secret) or commitment(proof.secret) != proof.commitment.lower():
        raise Refusal("bad_proof", "commitment")
    if earlier and proof.commitment.lower() != earlier.commitment.lower():
        raise Refusal("bad_proof", "commitment")
    salt = deal.salt
    if deal.number == 1:  # a record has the players' entropy nowhere but in its salts
        salt = "|".join((earlier or proof).salt.split("|")[:3])
    well_formed = deal.number > 1 or _FIRST_SALT.fullmatch(salt)
    if not well_formed or proof.salt != salt_after_passes(salt, deal.passes):
        raise Refusal("bad_proof", "salt")
    hands, kitty = shuffle(proof.secret, proof.salt)
    unseen = hands[deal.dealer][game.variant.dealer_sees :]
    if [*map(in_order, (*hands, kitty, unseen))] != [*deal.hands, deal.kitty, deal.unseen]:
        raise Refusal("bad_proof", "deck")


def _check_returned_and_shown(deal: RecordedDeal, step: Step) -> None:
    """Check the cards that the record says were returned and shown, since people may cheat."""
    for event in step.events:
        if isinstance(event, CardsGiven | CardsExchanged) and step.before.phase == Exchange.name:
            if (said := deal.returned_for(event.seat, event.to_seat)) is not None:
                _check_return(step.before, event.to_seat, event.cards, said)
        elif isinstance(event, KittyTaken) and deal.shown is not None:
            for card in without(deal.shown, event.cards):
                raise Refusal("card_not_in_hand", "not_in_kitty", seat=event.seat, card=card)
            if hidden := without(event.shown, deal.shown):
                raise Refusal("kitty_card_not_shown", seat=event.seat, card=_highest(hidden))


def _check_return(game: Game, seat: int, given: Cards, said: Cards) -> None:
    held = game.deal.hands[seat] + given
    owed = cards_owed(held, given, game.deal.trump, game.rules)
    try:
        check_held(held, said)
    except Refusal as refusal:
        raise Refusal("wrong_return", "not_held", seat=seat, **refusal.facts) from None
    if len(said) != len(given) or Counter(map(SUIT.get, owed)) - Counter(map(SUIT.get, said)):
        raise Refusal("wrong_return", seat=seat)
    if withheld := without(owed, said):
        raise Refusal("withheld_card", seat=seat, card=_highest(withheld))


def _highest(cards: Cards) -> Card:
    return max(cards, key=lambda card: (RANK[card], card))
