"""`make client`. TypeScript and Go are generated in `test_playing.py`."""

import shutil

import pytest

from tests.clients.building import ROOT, generate, make_client


@pytest.mark.full
@pytest.mark.parametrize(
    ("target", "moves"),
    [("kotlin", "MovesApi.kt"), ("swift", "MovesAPI.swift"), ("dart", "moves_api.dart")],
)
def test_it_generates_with_no_warning(target, moves, tmp_path):
    (source,) = generate(target, tmp_path).rglob(moves)
    assert "playCard(" in source.read_text()


@pytest.mark.full
def test_a_warning_would_be_seen(tmp_path):
    for name in ("Makefile", "openapi.yaml"):
        shutil.copy(ROOT / name, tmp_path)
    settings = shutil.copytree(ROOT / "docs/generator", tmp_path / "docs/generator")
    (settings / "typescript.yaml").write_text("generatorName: typescript-fetch\n")
    done = make_client(tmp_path / "clients", "TARGET=typescript", cwd=tmp_path)
    assert "Record (model name matches existing language type)" in done.stdout + done.stderr


@pytest.mark.parametrize("target", ["", "cobol", "go dart"])
def test_a_wrong_target_is_told_the_languages(target, tmp_path):
    done = make_client(tmp_path, f"TARGET={target}")
    assert done.returncode != 0
    assert "one of: typescript go kotlin swift dart" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_missing_java_is_named(tmp_path):
    done = make_client(tmp_path, "TARGET=go", PATH=tmp_path)
    assert done.returncode != 0
    assert done.stderr.startswith("Java 11 or later is needed")
