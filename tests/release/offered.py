"""What this tree offers besides its contract, in the form of `offered.json`.

Each name has a list of parameters, which is empty if it takes none.
"""

import ast
import importlib
import inspect
import pkgutil
import re
from dataclasses import fields
from pathlib import Path
from typing import is_typeddict
from unittest import mock

import click
from prometheus_client.parser import text_string_to_metric_families

from service.cli import main
from service.settings import Settings
from tests.support.processes import API_KEY

ROOT = Path(__file__).parents[2]
PACKAGES = ("service.game", "service.bots")
MODULES = ("service.settings", "service.server.web", "service.server.gunicorn_settings")
FUNCTIONS = ("service.app.create_app", "service.cli.main")
BY_MACHINE = ("web_workers",)


def breaks(old, new):
    return [
        f"{name}: was {old[name]}, is {new.get(name, 'gone')}"
        for name in old
        if name not in new or not _serves(old[name], new[name])
    ]


def _serves(old, new):
    """Whether every call that fitted the old parameters means the same to the new."""
    was, now = ([each for each in side if not each.startswith("*")] for side in (old, new))
    return (
        len(now) >= len(was)
        and all(a in (b, b.partition("=")[0]) for a, b in zip(was, now, strict=False))
        and all("=" in added for added in now[len(was) :])
        and set(old) - set(was) <= set(new)
    )


def python():
    modules = [*PACKAGES, *MODULES]
    for package in map(importlib.import_module, PACKAGES):
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        modules += [each.name for each in found]
    offered = {name: [] for name in modules}
    for name in FUNCTIONS:
        offered |= described(name, pkgutil.resolve_name(name))
    for module in map(importlib.import_module, modules):
        for name in _public(_own_names(module)):
            offered |= described(f"{module.__name__}.{name}", getattr(module, name))
    return offered


def _own_names(module):
    """What it defines or lists in `__all__`, and not what it merely imports."""
    yield from getattr(module, "__all__", ())
    for statement in ast.parse(Path(module.__file__).read_bytes()).body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Assign([target, *_]) | ast.AnnAssign(target):
                yield from (node.id for node in ast.walk(target) if isinstance(node, ast.Name))


def _public(names):
    return [name for name in names if not name.startswith("_")]


def described(name, value):
    """A value, and its members if it is a class."""
    if not inspect.isclass(value) or value.__module__ == "builtins":
        function = getattr(value, "py_func", value)  # numba keeps the function there
        return {name: _parameters(function) if inspect.isroutine(function) else []}
    constructed = {"__init__", "__new__"} & vars(value).keys()
    offered = {name: _parameters(value) if constructed else []}
    if is_typeddict(value):
        return offered | {f"{name}.{key}": [] for key in value.__annotations__}
    given = {parameter.partition("=")[0] for parameter in offered[name]}
    for member in _public(vars(value).keys() - given):
        offered |= described(f"{name}.{member}", getattr(value, member))
    return offered


def _parameters(function):
    return list(map(_parameter, inspect.signature(function).parameters.values()))


def _parameter(parameter):
    name, default = parameter.name, parameter.default
    mark = {
        parameter.POSITIONAL_ONLY: "positional ",
        parameter.KEYWORD_ONLY: "keyword ",
        parameter.VAR_POSITIONAL: "*",
        parameter.VAR_KEYWORD: "**",
    }.get(parameter.kind, "")
    if default is parameter.empty:
        return mark + name
    # Any other default has a text that changes when its class gains a field.
    plain = isinstance(default, str | bytes | int | float | None) and name not in BY_MACHINE
    return f"{mark}{name}={repr(default) if plain else '...'}"


def commands():
    with mock.patch.object(click.Command, "main", autospec=True) as run:
        main()
    return dict(_command(run.call_args.kwargs["prog_name"], run.call_args.args[0]))


def _command(name, command):
    placed = [each for each in command.params if each.required or isinstance(each, click.Argument)]
    yield name, [each.name + ("" if each.required else "=...") for each in placed]
    for parameter in command.params:
        for spelling in parameter.opts:
            flag = getattr(parameter, "is_flag", False)
            yield f"{name} {spelling}", [] if flag else ["value"]
            for choice in getattr(parameter.type, "choices", ()):
                yield f"{name} {spelling} {choice}", []
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", subcommand)


def settings():
    return {f"{each.metadata['name']} sets {each.name}": [] for each in fields(Settings)}


def webhooks():
    return {kind: [] for kind in Settings().webhook_events}


def make_targets():
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    return {target: [] for target in re.findall(r"^([a-z-]+):", makefile, re.MULTILINE)}


def deploy_files():
    files = filter(Path.is_file, ROOT.glob("deploy/**/[!.]*"))
    return {path.relative_to(ROOT).as_posix(): [] for path in files}


def metrics(api):
    """A metric with labels appears only once it has counted something."""
    table = api.create()
    table.send(*table.next_move())
    api.get(table.path)
    offered = {}
    for family in text_string_to_metric_families(api.get("/metrics", API_KEY).text):
        for sample in family.samples:
            name = f"{family.type} {sample.name}"
            offered[name] = sorted(sample.labels)
            if "kind" in sample.labels:
                offered[f"{name} of {sample.labels['kind']}"] = []
    return offered
