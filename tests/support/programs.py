"""`python -m tests.support.programs FOLDER` installs what the tests take from conda-forge."""

import sys
from pathlib import Path

from service.server import conda

PACKAGES = ["docker-compose >=5,<6", "go-nocgo ==1.26.3", "kubernetes-client >=1.30,<2"]

if __name__ == "__main__":
    conda.install(Path(sys.argv[1]), *PACKAGES)
