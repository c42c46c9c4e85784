"""`make client`, and the compilers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import environment

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
GO = {"CGO_ENABLED": 0, "GOPROXY": "off", "GOTOOLCHAIN": "local", "GOFLAGS": "-buildvcs=false"}


def program(name):
    path = os.pathsep.join([str(Path(sys.prefix, "programs", "bin")), os.environ["PATH"]])
    advice = "docs/development.md says where it comes from"
    return shutil.which(name, path=path) or pytest.fail(f"{name} is missing: {advice}", False)


def attempt(name, *arguments, cwd=ROOT, **settings):
    return subprocess.run(
        [program(name), *map(str, arguments)],
        cwd=cwd,
        env=environment(NO_PROXY="127.0.0.1", **settings),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def run(name, *arguments, **options):
    done = attempt(name, *arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_client(folder, *arguments, **options):
    """With the generator of the environment that runs the tests, so that make installs nothing."""
    ours = f"BIN={BIN}", f"CLIENTS={folder}", "MAKE=true"
    return attempt("make", "-s", "client", *ours, *arguments, MAKEFLAGS="", **options)


def generate(target, folder):
    """The client's folder. Any word from the generator, such as a warning, is a failure."""
    done = make_client(folder, f"TARGET={target}")
    lines = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, len(lines)) == (0, 1), "\n".join(lines)
    assert lines[0].startswith(f"The client is in {folder / target};")
    return folder / target
