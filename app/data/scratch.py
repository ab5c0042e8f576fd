"""Folders for copies of the database and the key, which must not outlive their command."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_REMOVE_AT_END_OF_INPUT = 'trap "" HUP INT TERM; read _; rm -rf -- "$1"'
_RANDOM_PART = "[a-z0-9_]" * 8


@contextmanager
def folder(parent: Path, purpose: str) -> Iterator[Path]:
    """A killed process cleans nothing up, so another waits for the pipe from this one to close."""
    sweep(parent, purpose)
    path = Path(tempfile.mkdtemp(dir=parent, prefix=f".{purpose}-")).absolute()
    cleaner = ["/bin/sh", "-c", _REMOVE_AT_END_OF_INPUT, "canmou-cleaner", str(path)]
    with _locked(path), subprocess.Popen(cleaner, stdin=subprocess.PIPE, start_new_session=True):
        yield path


def sweep(parent: Path, purpose: str) -> None:
    """Remove what a power cut left. A folder that is in use is locked."""
    for left in parent.glob(f".{purpose}-{_RANDOM_PART}"):
        with suppress(OSError), _locked(left):
            shutil.rmtree(left)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    handle = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(handle)
