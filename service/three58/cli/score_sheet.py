"""A verdict laid out for a terminal."""

import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

from three58.api.i18n import say
from three58.game.record import Record
from three58.game.rules import SEATS
from three58.table.views import Json


def report(verdict: Json, record: Record, agreeing: int, language: str) -> Iterator[str]:
    """`agreeing` is how many of the record's proofs were found to agree with their decks."""

    def words(key: str, **facts: object) -> str:
        return say(language, "verdicts", key, facts)

    names = [
        name or say(language, "names", "player", {"number": seat + 1})
        for seat, name in zip_longest(SEATS, record.names)
    ]
    sheet, fault = verdict["score_sheet"], verdict.get("fault")
    rows = [[words("deal"), words("dealer"), words("trump"), *names]]
    for row in sheet:
        scores = (f"{row['tricks'][seat]} ({row['points'][seat]:+})" for seat in SEATS)
        trump = say(
            language, "suits", row.get("trump") or ("misere" if "misere" in row else "no_trump")
        )
        rows.append([str(row["deal"]), names[row["dealer"]], trump, *scores])
    totals = (f"{sum(row['points'][seat] for row in sheet):+}" for seat in SEATS)
    rows.append([words("total"), "", "", *totals])
    yield from _aligned(rows)
    yield ""
    # Judging stops at the first fault, so the proofs after it neither agree nor disagree.
    if checked := agreeing + bool(fault and fault["code"] == "bad_proof"):
        yield words("proofs", held=agreeing, deals=checked)
    if without_proof := sum(not deal.proof for deal in record.deals):
        yield words("no_proofs", count=without_proof, deals=len(record.deals))

    if fault:
        yield f"{words(verdict['verdict'])}. {fault['detail']}"
    elif result := verdict.get("result"):
        winners = ", ".join(names[seat] for seat in result["winners"])
        yield f"{words('legal')}. {words(result['reason'], winners=winners)}"
    else:
        yield f"{words('legal')}. {words('unfinished')}"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    """Lay out the rows, with words aligned to the left and figures to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = zip(row, gaps, strict=True)
        yield "  ".join(cell + gap if i < 3 else gap + cell for i, (cell, gap) in enumerate(cells))


def _width(text: str) -> int:
    """The text's width in a terminal's columns."""
    spacing = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)
