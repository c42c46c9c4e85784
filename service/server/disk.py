"""Can a folder take more? A full disk otherwise shows only as a crash with no log."""

import os
import tempfile
from pathlib import Path

PROBE_BYTES = 256 * 1024


def trouble(folder: Path) -> str | None:
    """By writing, since free space tells nothing of quotas, inodes or a read-only mount."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(PROBE_BYTES))
    except OSError as error:
        return f"cannot write in {folder} ({error.strerror}): free space there, or name another"
    return None
