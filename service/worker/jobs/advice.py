"""Answering for hints and analyses, from what a seat knew and nothing else."""

from collections.abc import Iterable, Iterator
from random import Random

import msgspec

from service.bootstrap import Services
from service.game.cards import Card
from service.game.commands import PlayCard
from service.game.events import CardPlayed, Event
from service.game.evolve import evolve
from service.game.knowledge import Knowledge
from service.game.rules import SEATS
from service.game.state import Game
from service.game.views import Json, knowledge, move_view
from service.store.jobs import HINTS, Job
from service.tables.advice import AdviceRequest
from service.worker.search_pool import Priority, SearchPool

SEED = 358  # fixed, so that the same knowledge always gets the same advice


def answer(services: Services, searches: SearchPool, job: Job) -> None:
    """With no search ready, the job is dropped: whoever still waits for it asks again."""
    request = AdviceRequest(job.kind, *job.name.split(":"))
    table = services.queries.search(job.game_id)[0]
    if job.kind == HINTS:
        wanted = table.head.last_hash == request.subject
    else:
        wanted = int(request.subject) <= len(table.game.score_sheet)

    if wanted and searches.ready.is_set() and not services.advice.answer_to(request):
        if job.kind == HINTS:
            body = hint(searches, knowledge(table.game, table.game.deal.turn))
        else:
            body = analysis(searches, services.history.events(table), int(request.subject))
        services.advice.answer(request, table, msgspec.json.encode(body))
    services.jobs.reschedule(job)


def answer_position(services: Services, searches: SearchPool, job: Job) -> None:
    if searches.ready.is_set() and (question := services.searches.question(job.name)):
        known, seed = msgspec.json.decode(question, type=tuple[Knowledge, int])
        services.searches.answer(job.name, msgspec.json.encode(hint(searches, known, seed)))
    services.jobs.reschedule(job)


def hint(searches: SearchPool, known: Knowledge, seed: int = SEED) -> Json:
    move, expected = searches.advise(Priority.HINT, known, Random(seed)).result()
    body = move_view(move)
    choice = "card" if isinstance(move, PlayCard) else "suit"
    options = [
        ({"no_trump": True} if option == "no_trump" else {choice: option})
        | {"expected_tricks": round(expected[option], 2)}
        for option in sorted(expected, key=lambda option: -expected[option])
    ]
    return body | {"options": options} if options else body


def analysis(searches: SearchPool, history: Iterable[Event], deal: int) -> Json:
    plays = [_judged(searches, known, card) for known, card in _plays(history, deal)]
    lost = [sum(play["tricks_lost"] for play in plays if play["seat"] == seat) for seat in SEATS]
    seats = [{"seat": seat, "tricks_lost": round(lost[seat], 2)} for seat in SEATS]
    return {"deal": deal, "plays": plays, "seats": seats}


def _plays(history: Iterable[Event], deal: int) -> Iterator[tuple[Knowledge, Card]]:
    game = Game()
    for event in history:
        if game.deal.number > deal:
            return
        if game.deal.number == deal and isinstance(event, CardPlayed):
            yield knowledge(game, event.seat), event.card
        game = evolve(game, event)


def _judged(searches: SearchPool, known: Knowledge, card: Card) -> Json:
    play = {"seat": known.seat, "card": card}
    if len(known.legal_cards) == 1:
        return play | {"best_card": card, "tricks_lost": 0.0, "forced": True}
    move, expected = searches.advise(Priority.ANALYSIS, known, Random(SEED)).result()
    assert isinstance(move, PlayCard)
    # The hint's card, which may take no more tricks than another when it plays for the game.
    lost = max(0.0, expected[move.card] - expected[card])
    return play | {"best_card": move.card, "tricks_lost": round(lost, 2)}
