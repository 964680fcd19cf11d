"""Ending a process together with all that it started."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP  # So that Ctrl-C reaches us, and not the child.
else:
    OWN_GROUP = 0  # `start_new_session` does that here.


def descendants(pid: int) -> Iterator[int]:
    """Where the system lists them: this finds those that have left the child's process group."""
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, listing.read_text(encoding="ascii").split()):
                yield child
                yield from descendants(child)


def kill(leader: int, family: Sequence[int] = ()) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True, check=False)
        return
    for target in (-leader, *family):
        with suppress(OSError):
            os.kill(target, signal.SIGKILL)
