"""Applying the events that are about people and not cards: seats, absences, offers and pauses."""

from dataclasses import replace
from typing import Any, assert_never

from three58.game import events
from three58.game.clock import AGREEING_SECONDS
from three58.game.deal import BREAK
from three58.game.rules import SEATS, put
from three58.game.setup import NOBODY, Player
from three58.game.state import Attendance, FormerPlayer, Game, Offer, Question


def evolve_table(game: Game, event: events.TableEvent, at: int) -> Game:
    return with_clock_set(_changed(game, event, at), at)


def with_clock_set(game: Game, at: int) -> Game:
    """Stop the clock while the game is halted or waits on an offer, and otherwise run it."""
    stands_still = game.deal.number and (game.halted or game.offer_lapses_at)
    return game._replace(clock=game.clock.stop(at) if stands_still else game.clock.start(at))


def with_attendance(game: Game, seat: int, **changes: Any) -> Game:
    record = game.attendance[seat]._replace(**changes)
    return game._replace(attendance=put(game.attendance, seat, record))


def _changed(game: Game, event: events.TableEvent, at: int) -> Game:
    match event:
        case events.SeatSubstituted(seat, player):
            return _substituted(game, seat, player, at)
        case events.SeatTaken(seat, player):
            game = with_attendance(game, seat, gone=None)
            return game._replace(players=put(game.players, seat, player))
        case events.SeatLeft(seat, removed):
            if game.deal.number:
                game = with_attendance(game, seat, away=False, left=True)
            else:
                game = with_attendance(game, seat, gone="removed" if removed else "left")
                game = _with_next_host(game, seat)
            offer = None if game.offer and game.offer.seat == seat else game.offer
            return game._replace(players=put(game.players, seat, NOBODY), offer=offer)
        case events.TurnTimedOut(seat):
            total, running, *_ = game.attendance[seat]
            counts = {"timeouts": total + 1, "timeouts_running": running + 1}
            game = with_attendance(game, seat, last_timeout=game.version + 1, **counts)
            return game._replace(clock=game.clock._replace(banks=put(game.clock.banks, seat, 0)))
        case events.SeatAway(seat):
            return with_attendance(game, seat, away=True)
        case events.SeatBack(seat):
            return with_attendance(game, seat, away=False, timeouts_running=0)
        case events.OfferMade(seat, kind):
            return _offered(game, Offer(kind, seat, (seat,), game.version + 1, at))
        case events.OfferAccepted(seat):
            offer = _accepted(game, seat, at)
            return with_attendance(game, seat, unanswered=())._replace(offer=offer)
        case events.OfferDeclined(seat):
            return with_attendance(game, seat, unanswered=())._replace(offer=None)
        case events.GamePaused():
            return game._replace(offer=None, paused_by_players=True)
        case events.GameResumed():
            return game._replace(paused_by_players=False)
        case events.BreakStarted():
            seconds = game.setup.break_seconds
            until = at + 1000 * seconds if seconds else None
            return game._replace(deal=game.deal._replace(phase=BREAK), break_until=until)
        case events.SeatReady(seat):
            return with_attendance(game, seat, ready=True)
        case events.GameHeld():
            return game._replace(offer=None, held=True)
        case events.GameReleased():
            return game._replace(held=False)
        case events.SeatReacted(seat):
            return game._replace(reactions=put(game.reactions, seat, game.reactions[seat] + 1))
        case events.InviteRenewed(code):
            return game._replace(setup=replace(game.setup, invite_code=code))
        case events.RematchOffered(seat, game_id):
            return with_attendance(game, seat, gone=None)._replace(rematch_id=game_id)
        case events.RematchDeclined(seat):
            return with_attendance(game, seat, gone="declined")
        case _:
            assert_never(event)


def _with_next_host(game: Game, leaver: int) -> Game:
    """When a waiting table's only host leaves, the person in the lowest seat becomes its host."""
    hosts = [seat for seat in SEATS if game.players[seat].host]
    others = [seat for seat in SEATS if seat != leaver and game.players[seat].kind == "human"]
    if hosts != [leaver] or not others:
        return game
    host = replace(game.players[others[0]], host=True)
    return game._replace(players=put(game.players, others[0], host))


def _substituted(game: Game, seat: int, player: Player, at: int) -> Game:
    """The seat keeps its cards, its score and its bank. All that was a person's own starts anew."""
    record, deal, offer = game.attendance[seat], game.deal, game.offer
    leaver = FormerPlayer(game.players[seat].person, game.moves[seat], game.moves_by_bot[seat])
    former = record.former_players + (leaver,) * record.left
    if offer and offer.kind == "take_back":
        offer = None  # its cards came before the substitute, so they now stay played
    elif offer:  # a yes that the leaver gave is not the substitute's
        offer = offer._replace(agreed=tuple(each for each in offer.agreed if each != seat))
    if seat == game.turn:
        game = game._replace(clock=game.clock.next_turn(at, game.setup.turn_seconds or 0))
    return game._replace(
        players=put(game.players, seat, player),
        attendance=put(game.attendance, seat, Attendance(substitute=True, former_players=former)),
        moves=put(game.moves, seat, 0),
        moves_by_bot=put(game.moves_by_bot, seat, 0),
        deal=deal._replace(settled=len(deal.plays)),
        offer=offer,
    )


def _offered(game: Game, offer: Offer) -> Game:
    question = Question(offer.kind, offer.seat, game.last_move)
    game = game._replace(offer=offer)
    for seat in SEATS:
        record = game.attendance[seat]
        if seat == offer.seat:
            offers = record.offers + bool(game.yet_to_agree)
            game = with_attendance(game, seat, offers=offers, unanswered=())
        elif game.players[seat].kind == "human" and question not in record.unanswered[-1:]:
            game = with_attendance(game, seat, unanswered=(*record.unanswered[-1:], question))
    return game


def _accepted(game: Game, seat: int, at: int) -> Offer | None:
    """Add a seat's consent to the open offer.

    If that seat is on turn its clock stops, since it cannot move without ending the offer. Making
    an offer does not stop the clock, because a player could then gain time by asking.
    """
    if (offer := game.offer) is None:
        return None
    if seat == game.turn and game.setup.turn_seconds:
        offer = offer._replace(lapses_at=at + 1000 * AGREEING_SECONDS)
    return offer._replace(agreed=(*offer.agreed, seat))
