"""`three58 check`: a record's verdict, with no server and no Redis."""

import json
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import click

from service.api import json_input
from service.api.contract import Shape
from service.api.flaws import Invalid
from service.api.schemas import RecordSchema
from service.api.verdicts import verdict_document
from service.api.wording import LANGUAGES, say
from service.game.referee import judge
from service.game.rules import SEATS
from service.game.setup import default_name
from service.game.views import Json

LEGAL, NOT_LEGAL, UNREADABLE = 0, 1, 2


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the Verdict as the API sends it.")
@click.option("--language", type=click.Choice(LANGUAGES), default="en", show_default=True)
def check(file: BinaryIO, as_json: bool, language: str) -> None:
    """Judge the record in FILE, or on standard input if FILE is -.

    The exit status is 0 if it is legal, 1 if it is not, and 2 if it cannot be read.
    """
    try:
        document = json_input.parse(file.read())
        Shape.named("Record").check(document)
    except Invalid as invalid:
        for flaw in invalid.flaws:
            click.echo(f"{file.name}: {_printable(flaw.sentence(language))}", err=True)
        sys.exit(UNREADABLE)

    record = RecordSchema().load(document)
    verdict = verdict_document(judge(record), language)
    if as_json:
        click.echo(json.dumps(verdict, indent=2))
    else:
        names = [*record.names, *map(default_name, SEATS[len(record.names) :])]
        report = "\n".join(_report(verdict, names, language))
        # A terminal that lacks a name's script must not turn a verdict into a crash.
        click.echo(report.encode(sys.stdout.encoding, "replace"))
    sys.exit(NOT_LEGAL if "fault" in verdict else LEGAL)


def _report(verdict: Json, names: Sequence[str], language: str) -> Iterator[str]:
    def words(key: str, **facts: object) -> str:
        return say(language, "verdicts", key, facts)

    sheet = verdict["score_sheet"]
    rows = [[words("deal"), words("dealer"), words("trump"), *names]]
    for row in sheet:
        scores = (f"{row['tricks'][seat]} ({row['points'][seat]:+})" for seat in SEATS)
        trump = say(language, "suits", row["trump"])
        rows.append([str(row["deal"]), names[row["dealer"]], trump, *scores])
    totals = (f"{sum(row['points'][seat] for row in sheet):+}" for seat in SEATS)
    rows.append([words("total"), "", "", *totals])
    yield from _aligned(rows)
    yield ""

    if fault := verdict.get("fault"):
        who = f" ({names[fault['seat']]})" if "seat" in fault else ""
        yield f"{words(verdict['verdict'])}{who}. {fault['detail']}"
    elif result := verdict.get("result"):
        winners = ", ".join(names[seat] for seat in result["winners"])
        yield f"{words('legal')}. {words(result['reason'], winners=winners)}"
    else:
        yield f"{words('legal')}. {words('unfinished')}"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    """Words to the left and figures to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = zip(row, gaps, strict=True)
        yield "  ".join(cell + gap if i < 3 else gap + cell for i, (cell, gap) in enumerate(cells))


def _width(text: str) -> int:
    """In a terminal's columns."""
    spacing = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


def _printable(text: str) -> str:
    """A pointer can quote a field's name from the file."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
