"""Routes for hints, analyses and positions. The worker searches, and these word its reasons."""

import secrets
from functools import partial
from random import Random

import msgspec
from flask import Response

from three58 import bots
from three58.api.costs import Cost
from three58.api.i18n import say
from three58.api.limits import PER_ADDRESS
from three58.api.problems import language_of
from three58.api.queues import has_hung_up
from three58.api.responses import answer, answer_in
from three58.api.routing import Call, Routes
from three58.api.validation.schemas import PositionSchema
from three58.bots.positions import examine
from three58.engine.access import Access
from three58.features.advice import asking
from three58.features.advice.asking import Asker
from three58.features.advice.reasons import Reason
from three58.game.knowledge import Knowledge
from three58.json_output import encode
from three58.table.views import Json, move_view, plays_view, without_nulls

routes = Routes()
_position = PositionSchema()

SEARCH = 9  # what a search by the worker adds to the cost of a request


@routes("getHint", Access.SEAT, cost=Cost(worker_work=SEARCH))
def get_hint(call: Call) -> Response:
    language = language_of(call.request)
    hint = asking.hint(call.services, call.loaded, call.caller, _asker(call))
    return answer_in(language, _worded(msgspec.json.decode(hint), language))


@routes("getAnalysis", Access.VIEWER, cost=Cost(worker_work=SEARCH))
def get_analysis(call: Call) -> Response:
    deal, language = call.parameters["n"], language_of(call.request)
    found = asking.analysis(call.services, call.loaded, call.caller, _asker(call), deal)
    analysis = msgspec.json.decode(found)
    for part in ("decisions", "plays"):
        analysis[part] = [_worded(row, language) for row in analysis[part]]
    return answer_in(language, analysis)


@routes("judgePosition", Access.KEY_IF_ANY, read_only=True)
def judge_position(call: Call) -> Response:
    position, level, seed = _position.load(call.body)
    turn, known = examine(position)
    report = without_nulls(
        turn=turn,
        trick=plays_view(known.trick),
        tricks=known.tricks,
        legal_cards=known.legal_cards,
        legal_contracts=known.legal_contracts or None,
        return_due=known.return_due or None,
        move=_move(call, known, level, seed) if level and turn == known.seat else None,
    )
    # Only strong's move has a reason, and choosing a language would add a quarter to the others.
    return answer_in(language_of(call.request), report) if level == "strong" else answer(report)


def _move(call: Call, known: Knowledge, level: str, seed: int | None) -> object:
    seed = secrets.randbits(63) if seed is None else seed
    if level != "strong":
        return move_view(bots.choose(level, known, Random(seed)))
    if not call.caller.operator:  # only now is it known that the position needs a search
        call.limits.admit_address("judgePosition", call.request, SEARCH, PER_ADDRESS)
    hint = asking.position(call.services, encode((known, seed)), _asker(call))
    return _worded(msgspec.json.decode(hint), language_of(call.request))


def _worded(advice: Json, language: str) -> Json:
    """Put the worker's `why` into words. It has none, so that one cached answer serves everyone."""
    if why := advice.pop("why", None):
        reason = Reason(*why)
        advice["reason"] = {"code": reason.code, "detail": say(language, "reasons", *reason)}
    return advice


def _asker(call: Call) -> Asker:
    address = call.limits.address(call.request)
    place = call.queues.search(str(call.request.endpoint), address, call.loaded.id)
    return Asker(address, place, partial(has_hung_up, call.request))
