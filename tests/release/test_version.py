import re
import tomllib

import pytest

from tests.manual.pages import read

VERSION = tomllib.loads(read("pyproject.toml"))["project"]["version"]
BEFORE_THE_VERSION = {
    "openapi.yaml": "\n  version: ",
    "service/three58/sandbox/openapi.yaml": "\n  version: ",
    "clients/js/package.json": '"version": "',
    "clients/js/README.md": "three58-",
    "clients/dart/pubspec.yaml": "\nversion: ",
    "deploy/kustomization.yaml": "newTag: ",
}


@pytest.mark.parametrize(("path", "before"), BEFORE_THE_VERSION.items())
def test_every_part_has_the_packages_version(path, before):
    assert set(re.findall(before + r"(\d+\.\d+\.\d+)", read(path))) == {VERSION}
