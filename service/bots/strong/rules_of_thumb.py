"""Medium's habits on bitboards: a dealer's opening in playouts, and the flat sampler's play."""

from service.bots.opening import SHORT_SUIT, WORTH_OF_A_RUFF
from service.bots.strong.bitboards import (
    Options,
    Position,
    above,
    first_lead,
    left_of,
    legal_cards,
    lowest_cards,
    lowest_ranked,
    unseen,
    whole_suit,
    winners,
)
from service.bots.strong.compiling import highest, inner, lowest, size
from service.game.cards import KITTY_SIZE

_WORTH = tuple(0.65 ** (12 - rank) for rank in range(13))


@inner
def usual_trump(hand: int) -> int:
    best, best_strength = 0, 0
    for suit in range(4):
        cards, strength = hand & whole_suit(suit), 0
        while cards:
            strength += 22 + (lowest(cards) & 15)
            cards &= cards - 1
        if strength > best_strength:
            best, best_strength = suit, strength
    return best


@inner
def _gain_of_discarding(cards: int, count: int) -> float:
    """From laying away the lowest `count` of one side suit."""
    gain = WORTH_OF_A_RUFF * max(0, SHORT_SUIT - size(cards) + count)
    for _ in range(count):
        if not cards:
            return -100.0
        gain -= _WORTH[lowest(cards) & 15]
        cards &= cards - 1
    return gain


@inner
def usual_discards(hand: int, trump: int) -> int:
    side = hand & ~whole_suit(trump)
    if size(side) <= KITTY_SIZE:
        return side | lowest_cards(hand & ~side, KITTY_SIZE - size(side))
    a = hand & whole_suit(trump + 1 & 3)
    b = hand & whole_suit(trump + 2 & 3)
    c = hand & whole_suit(trump + 3 & 3)
    best, best_gain = 0, -50.0
    for of_a in range(KITTY_SIZE + 1):
        for of_b in range(KITTY_SIZE + 1 - of_a):
            of_c = KITTY_SIZE - of_a - of_b
            gain = _gain_of_discarding(a, of_a) + _gain_of_discarding(b, of_b)
            gain += _gain_of_discarding(c, of_c)
            if gain > best_gain:
                best = lowest_cards(a, of_a) | lowest_cards(b, of_b) | lowest_cards(c, of_c)
                best_gain = gain
    return best


@inner
def opened(
    dealer: int, leader: int, third: int, kitty: int, trump: int, discards: int, options: Options
) -> Position:
    """The first lead, after the usual choice for a `trump` of -1 and for `discards` of none."""
    if trump < 0:
        trump = usual_trump(dealer)
    if not discards:
        discards = usual_discards(dealer | kitty if options.kitty_first else dealer, trump)
    return first_lead((dealer | kitty) & ~discards, leader, third, discards, trump)


@inner
def _should_pass(position: Position, card: int, led: int, role: int) -> bool:
    """Whether `role`, playing later in this trick, is unlikely to beat the card."""
    hidden, voids = unseen(position), position.voids >> 4 * role
    has_trumps = hidden & whole_suit(position.trump) != 0 and not voids >> position.trump & 1
    is_void = voids >> led & 1 != 0 or size(hidden & whole_suit(led)) < 2
    has_higher = hidden & above(card) != 0 and not voids >> (card >> 4) & 1
    if led == position.trump:
        return not has_higher
    if card >> 4 == position.trump:
        return not (is_void and has_higher)
    return not has_higher and not (is_void and has_trumps)


@inner
def _usual_lead(position: Position) -> int:
    hidden, left = unseen(position), left_of(position.role)
    trumps = position.hand & whole_suit(position.trump)
    trumps_out = hidden & whole_suit(position.trump)
    if trumps == position.hand:
        return highest(trumps) if trumps > trumps_out else lowest(trumps)
    if trumps > trumps_out and 0 < size(trumps_out) < 2 * size(trumps):
        return highest(trumps)
    winner, most_out, loser, least = -1, -1, -1, 1000
    for suit in range(4):
        cards = position.hand & ~trumps & whole_suit(suit)
        if cards:
            top, out = highest(cards), size(hidden & whole_suit(suit))
            is_safe = _should_pass(position, top, suit, left)
            if is_safe and out > most_out and _should_pass(position, top, suit, left_of(left)):
                winner, most_out = top, out
            cost = 16 * size(cards) + (lowest(cards) & 15)
            if cost < least:
                loser, least = lowest(cards), cost
    return winner if winner >= 0 else loser


@inner
def usual_card(position: Position, options: Options) -> int:
    if position.in_trick == 0:
        return _usual_lead(position)
    legal = legal_cards(position, options)
    winning, left = legal & winners(position), left_of(position.role)
    while winning:
        card = lowest(winning)
        if position.in_trick == 2 or _should_pass(position, card, position.led, left):
            return card
        winning &= winning - 1
    side = legal & ~whole_suit(position.trump)
    return lowest_ranked(side if side else legal)
