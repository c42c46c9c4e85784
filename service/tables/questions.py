"""Asking the worker for a hint or an analysis, and waiting for its answer."""

import contextlib
from collections.abc import Callable
from typing import NamedTuple

from service.clock import now
from service.game.decide import check_turn
from service.game.refusal import Refusal
from service.store.agenda import ANALYSES, HINTS, Agenda
from service.store.connection import Unavailable
from service.store.log import Log
from service.tables.feeds import Feeds
from service.tables.moves import explained
from service.tables.table import Table
from service.tables.tokens import Caller

WAIT_SECONDS = 10


class Question(NamedTuple):
    kind: str
    game_id: str
    subject: str  # for a hint, the mark of the position; for an analysis, the deal's number

    @property
    def note(self) -> str:
        """Each analysis is kept, but only the latest hint."""
        return "hint" if self.kind == HINTS else f"analysis:{self.subject}"


class Questions:
    def __init__(self, log: Log, agenda: Agenda, feeds: Feeds) -> None:
        self._log = log
        self._agenda = agenda
        self._feeds = feeds

    def hint(self, table: Table, caller: Caller) -> bytes:
        def question(table: Table) -> Question:
            game, seat = table.game, table.seat(caller)
            if not game.setup.hints:
                raise Refusal("forbidden", "no_hints")
            try:
                check_turn(game, seat)
            except Refusal as refusal:
                raise explained(refusal, game, seat) from None
            return Question(HINTS, table.id, table.head.mark)

        return self._ask(table, question)

    def analysis(self, table: Table, caller: Caller, deal: int) -> bytes:
        def question(table: Table) -> Question:
            table.viewer(caller)
            if deal > len(table.game.score_sheet):
                raise Refusal("deal_not_finished", deal=deal)
            return Question(ANALYSES, table.id, str(deal))

        return self._ask(table, question)

    def answer_to(self, question: Question) -> bytes | None:
        kept = self._log.note(question.game_id, question.note) or b""
        subject, _, answer = kept.partition(b" ")
        return answer if subject.decode() == question.subject else None

    def answer(self, question: Question, answer: bytes) -> None:
        kept = b"%s %s" % (question.subject.encode(), answer)
        self._log.add_note(question.game_id, question.note, kept)

    def _ask(self, table: Table, question_for: Callable[[Table], Question]) -> bytes:
        """The question is put afresh at each wake-up, since the game or the token may change."""
        if answer := self.answer_to(question_for(table)):
            return answer
        with contextlib.closing(self._feeds.follow(table.id, WAIT_SECONDS)) as follower:
            while follower.active:
                question = question_for(follower.table())
                if answer := self.answer_to(question):
                    return answer
                self._agenda.schedule(question.kind, f"{table.id}:{question.subject}", now())
                follower.wait(WAIT_SECONDS)
        raise Unavailable("no worker answered in time")
