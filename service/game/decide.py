"""Judging a move: the events that follow from it, or the first reason to refuse it."""

from service.game.cards import KITTY_SIZE, SUIT, Card, Cards, in_order
from service.game.commands import Discard, Gift, Give, Move, NameNoTrump, NameTrump, PlayCard
from service.game.dealing import close_deal
from service.game.events import (
    CardPlayed,
    CardsDiscarded,
    CardsExchanged,
    Event,
    KittyTaken,
    NoTrumpNamed,
    TrickWon,
    TrumpNamed,
)
from service.game.evolve import replay
from service.game.exchange import cards_to_return, cards_to_show
from service.game.refusal import Refusal
from service.game.state import Deal, Game
from service.game.tricks import Play, duties, winning_play

_PHASE = {
    Give: "exchange",
    NameTrump: "trump",
    NameNoTrump: "trump",
    Discard: "discard",
    PlayCard: "play",
}


def decide(
    game: Game, seat: int, move: Move, fresh_secret: str, expected_version: int | None = None
) -> list[Event]:
    """`fresh_secret` is used only if this move deals again, for the deal after that one."""
    if expected_version is not None and not game.last_move <= expected_version <= game.version:
        raise Refusal("stale_version", expected=expected_version)
    check_turn(game, seat, _PHASE[type(move)])

    deal, kitty_first = game.deal, game.rules.kitty_first
    match move:
        case PlayCard(card):
            return _play(game, seat, card, fresh_secret)
        case Give(gifts):
            return _exchange(game, seat, gifts)
        case NameTrump(suit):
            return [TrumpNamed(seat, suit), *([_take_kitty(deal)] if kitty_first else [])]
        case NameNoTrump():
            if not game.rules.no_trump:
                raise Refusal("no_trump_not_allowed")
            return [NoTrumpNamed(seat), *([_take_kitty(deal)] if kitty_first else [])]
        case Discard(cards):
            if len(cards) != KITTY_SIZE:
                raise Refusal("wrong_phase", "discard")
            check_held(deal.hands[seat], cards)
            discarded = CardsDiscarded(seat, in_order(cards))
            return [discarded] if kitty_first else [discarded, _take_kitty(deal)]


def check_turn(game: Game, seat: int, phase: str | None = None) -> None:
    """Refuse unless `seat` is to move: in `phase`, if one is named."""
    if game.result:
        raise Refusal("game_over")
    if game.turn is None or phase not in (None, game.phase):
        raise Refusal("wrong_phase", game.phase)
    if seat != game.turn:
        raise Refusal("not_your_turn", turn=game.turn)


def check_held(hand: Cards, cards: Cards) -> None:
    """A card that is named twice is not in the hand the second time."""
    for position, card in enumerate(cards):
        if card not in hand or card in cards[:position]:
            raise Refusal("card_not_in_hand", card=card)


def _play(game: Game, seat: int, card: Card, fresh_secret: str) -> list[Event]:
    deal = game.deal
    hand = deal.hands[seat]
    check_held(hand, (card,))
    for duty, allowed in duties(hand, deal.trick, deal.trump, game.rules).items():
        if card not in allowed:
            raise Refusal(duty, card=card, suit=SUIT[deal.trick[0].card])

    events: list[Event] = [CardPlayed(seat, card)]
    if len(deal.trick) == 2:
        events.append(TrickWon(winning_play((*deal.trick, Play(seat, card)), deal.trump).seat))
        if len(hand) == 1:
            events += close_deal(replay(game, events), fresh_secret)
    return events


def _exchange(game: Game, seat: int, gifts: tuple[Gift, ...]) -> list[Event]:
    hands = game.deal.hands
    gifts = tuple(sorted(gifts))
    due = [(gift.to_seat, gift.size) for gift in game.gifts_due(seat)]
    if [(to_seat, len(cards)) for to_seat, cards in gifts] != due:
        reason = "detail" if len(due) == 1 else "two_gifts"
        raise Refusal("wrong_exchange", reason, due=due)
    check_held(hands[seat], tuple(card for gift in gifts for card in gift.cards))
    return [
        CardsExchanged(seat, to_seat, in_order(cards), cards_to_return(hands[to_seat], cards))
        for to_seat, cards in gifts
    ]


def _take_kitty(deal: Deal) -> KittyTaken:
    returned = tuple(
        card
        for exchange in deal.exchanges
        if exchange.to_seat == deal.dealer
        for card in exchange.returned
    )
    return KittyTaken(deal.dealer, deal.kitty, cards_to_show(deal.kitty, returned))
