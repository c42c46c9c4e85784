"""Routes that export and judge records."""

from collections.abc import Mapping
from typing import Any

from flask import Response

from three58 import sync
from three58.api.costs import Cost
from three58.api.problems import language_of
from three58.api.responses import answer, answer_in
from three58.api.routing import Call, Routes
from three58.api.validation.schemas import RecordSchema
from three58.api.verdicts import verdict_document
from three58.effort import FEW_DEALS
from three58.engine.access import Access
from three58.engine.loaded import LoadedGame
from three58.game.referee import judge
from three58.table.views import record_view

routes = Routes()
_record = RecordSchema()

LEAST_EXPORT_WORK = 10
JUDGED_DEALS = 8  # this many count as one move


def _export_work(loaded: LoadedGame, parameters: Mapping[str, Any]) -> int:
    return max(LEAST_EXPORT_WORK, len(loaded.game.score_sheet))


@routes("getRecord", Access.VIEWER, cost=Cost(_export_work))
def get_record(call: Call) -> Response:
    loaded = call.loaded
    return answer(record_view(loaded.game, loaded.people, call.services.history.events(loaded)))


def _judging_work(body: Mapping[str, Any]) -> int:
    return len(body["deals"]) // JUDGED_DEALS


@routes("judgeRecord", Access.KEY_IF_ANY, read_only=True, cost=Cost(body_work=_judging_work))
def judge_record(call: Call) -> Response:
    language = language_of(call.request)
    heavy = len(call.body["deals"]) > FEW_DEALS
    verdict = sync.compute(lambda: judge(_record.load(call.body)), heavy=heavy)
    return answer_in(language, verdict_document(verdict, language))
