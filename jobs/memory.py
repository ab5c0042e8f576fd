"""Keeping the children small, and as much as possible of their memory shared."""

import ctypes
import gc
import platform

from sqlalchemy.orm import configure_mappers

from app.core import dates
from app.core.i18n import chinese

GC_ALLOCATIONS = 20_000
_M_ARENA_MAX = -8


def prepare_to_fork() -> None:
    # Loaded now, these are held once and not by every child.
    configure_mappers()
    chinese()
    dates.load_locales()
    # What is loaded by now lives for ever. Left alone, the collector would keep walking it,
    # which costs time and unshares the children's memory.
    gc.freeze()
    gc.set_threshold(GC_ALLOCATIONS)
    # glibc gives threads heaps of their own, each as large as its busiest moment. Python's
    # threads take turns anyway.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
