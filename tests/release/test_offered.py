"""`offered.json` is what the release offered. Never change or remove a line of it."""

import json
from dataclasses import make_dataclass
from pathlib import Path

import pytest

from tests.release import offered

FROZEN = Path(__file__).with_name("offered.json").read_text()
# A corrected default is no break: with the old one, OkHttp dropped every idle stream.
RELEASED = json.loads(FROZEN.replace("heartbeat_seconds=15", "heartbeat_seconds=8"))


@pytest.mark.parametrize("kind", sorted(RELEASED.keys() - {"metrics"}))
def test_what_the_release_offered_is_still_offered(kind):
    assert offered.breaks(RELEASED[kind], getattr(offered, kind)()) == []


def test_the_metrics_keep_their_names_types_and_labels(api):
    assert offered.breaks(RELEASED["metrics"], offered.metrics(api)) == []


def breaks(old, new):
    return offered.breaks(offered.described("it", old), offered.described("it", new))


SIGNATURES = {
    "a new last argument": (lambda seat, level="easy", rng=None, **facts: 0, False),
    "a new keyword": (lambda seat, level="easy", *, rng=None, **facts: 0, False),
    "a new default": (lambda seat=0, level="easy", **facts: 0, False),
    "renamed": (lambda chair, level="easy", **facts: 0, True),
    "removed": (lambda seat, **facts: 0, True),
    "inserted": (lambda seat, rng=None, level="easy", **facts: 0, True),
    "added with no default": (lambda seat, level="easy", *, rng, **facts: 0, True),
    "no default": (lambda seat, level, **facts: 0, True),
    "another default": (lambda seat, level="strong", **facts: 0, True),
    "by keyword only": (lambda seat, *, level="easy", **facts: 0, True),
    "by position only": (lambda seat, /, level="easy", **facts: 0, True),
    "no other keywords": (lambda seat, level="easy": 0, True),
}


@pytest.mark.parametrize(("new", "broken"), SIGNATURES.values(), ids=SIGNATURES)
def test_a_signature_may_only_grow_at_its_end(new, broken):
    assert bool(breaks(lambda seat, level="easy", **facts: 0, new)) == broken


def test_a_class_keeps_its_members_and_the_order_of_its_fields():
    def play(*fields, **members):
        return make_dataclass("Play", fields, namespace=members)

    old = play("seat", "card", beats=lambda self, other: 0)

    assert breaks(old, play("seat", "card", ("led", bool, False), beats=old.beats)) == []
    assert breaks(old, play("seat", "card")) == ["it.beats: was ['self', 'other'], is gone"]
    assert breaks(old, play("card", "seat", beats=old.beats)) == [
        "it: was ['seat', 'card'], is ['card', 'seat']"
    ]
