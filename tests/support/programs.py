"""`python -m tests.support.programs FOLDER` installs what the tests take from conda-forge."""

import asyncio
import sys

import rattler

PACKAGES = ["docker-compose >=5,<6", "go-nocgo ==1.26.3", "kubernetes-client >=1.30,<2"]


async def install(folder):
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], PACKAGES, virtual_packages=machine)
    await rattler.install(packages, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1]))
