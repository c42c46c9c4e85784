"""A reason, as the worker hands it to the API, which puts it into the caller's language."""

from typing import NamedTuple


class Reason(NamedTuple):
    sentence: (
        str  # its key under [reasons] in `api/sentences/`: the code, and any variant after a dot
    )
    facts: dict[str, str | int | float]

    @property
    def code(self) -> str:
        return self.sentence.partition(".")[0]


def because(sentence: str, **facts: str | int | float) -> Reason:
    return Reason(sentence, facts)
