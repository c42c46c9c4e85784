"""Between deals: scoring one, ending the game, dealing the next."""

from service.game.cards import DECK, Cards, in_order, of_suit
from service.game.events import DealScored, DealStarted, Event, GameFinished
from service.game.evolve import evolve
from service.game.exchange import GiftDue, gifts_due
from service.game.rules import SEATS, TRICKS_TO_WIN_OUTRIGHT, Rules, next_dealer, target
from service.game.shuffle import shuffle
from service.game.state import Game


def next_deal(game: Game, fresh_secret: str) -> DealStarted:
    """Deal with the secret that is already committed to, and commit to `fresh_secret`."""
    number, script = game.deal.number + 1, game.setup.script
    if number <= len(script):
        scripted = script[number - 1]
        hands, kitty = tuple(map(in_order, scripted.hands)), in_order(scripted.kitty)
        salt, next_secret = None, game.next_secret  # unused, so it waits for the next shuffle
    else:
        salt, next_secret = _salt(game), fresh_secret
        hands, kitty = shuffle(game.next_secret, salt)

    due: tuple[GiftDue, ...] = ()
    if number == 1:
        dealer = _first_dealer(game.rules, hands)
    else:
        dealer = next_dealer(game.deal.dealer, game.rules)
        due = gifts_due(game.rules, number, game.deal.dealer, game.score_sheet[-1]["points"])
    return DealStarted(number, dealer, hands, kitty, due, salt, next_secret)


def _salt(game: Game) -> str:
    if game.deal.number:
        return "".join(play.card for play in game.deal.plays)
    return "|".join(player.entropy for player in game.players)


def close_deal(game: Game, fresh_secret: str) -> list[Event]:
    """Score a deal whose last trick is in, then finish the game or deal again."""
    deal = game.deal
    points = tuple(deal.tricks[seat] - target(seat, deal.dealer, game.rules) for seat in SEATS)
    scored = DealScored(deal.number, deal.tricks, points, deal.secret)
    game = evolve(game, scored)
    if game.rules.twelve_wins and max(deal.tricks) >= TRICKS_TO_WIN_OUTRIGHT:
        return [scored, GameFinished("twelve_tricks", _highest(deal.tricks))]
    if 0 < game.rules.points_to_win <= max(game.scores):
        return [scored, GameFinished("points_reached", _highest(game.scores))]
    if deal.number == game.rules.deals:
        return [scored, GameFinished("most_points", _highest(game.scores))]
    return [scored, next_deal(game, fresh_secret)]


def _first_dealer(rules: Rules, hands: tuple[Cards, ...]) -> int:
    if rules.first_dealer == "first_seat":
        return 0
    suit = rules.first_dealer.removeprefix("two_of_")
    return next(seat for card in of_suit(DECK, suit) for seat in SEATS if card in hands[seat])


def _highest(per_seat: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in SEATS if per_seat[seat] == max(per_seat))
