"""A seat's move."""

from service.game.commands import Move
from service.game.decide import decide
from service.game.refusal import Refusal
from service.game.state import Game
from service.tables.table import Table
from service.tables.tokens import Caller, Receipt, fresh_secret
from service.tables.writer import Change, Writer, Written


def make_move(
    writer: Writer,
    game_id: str,
    caller: Caller,
    receipt: Receipt,
    move: Move,
    expected_version: int | None,
) -> Written:
    def judge(table: Table) -> Change:
        game, seat = table.game, table.seat(caller)
        try:
            return Change(decide(game, seat, move, fresh_secret(), expected_version))
        except Refusal as refusal:
            raise explained(refusal, game, seat) from None

    return writer.write(game_id, receipt, judge, may_replay=lambda table: table.seat(caller))


def explained(refusal: Refusal, game: Game, seat: int) -> Refusal:
    """With what the seat needs in order to try again."""
    refusal.facts.update(version=game.version, legal_cards=game.legal_cards(seat))
    return refusal
