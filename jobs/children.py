"""Child processes that are restarted when they exit and never outlive their parent."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NoReturn, Self

log = logging.getLogger(__name__)

# Forked children share the loaded app's memory, but macOS's system libraries do not survive a fork.
PROCESSES = (
    multiprocessing.get_context("spawn")
    if sys.platform == "darwin"
    else multiprocessing.get_context("fork")
)

GRACE_SECONDS = 7.0
FIRST_DELAY_SECONDS = 0.1
LONGEST_DELAY_SECONDS = 5.0
STEADY_SECONDS = 10.0

# A terminal sends these to every process at once. Only the parent may act on them, so that it
# chooses the order of stopping. A blocked signal, unlike an ignored one, stays blocked in
# programs that install their own handlers, as RQ and Redis do.
TERMINAL_SIGNALS = {signal.SIGINT, signal.SIGHUP}


@dataclass
class Child:
    name: str
    work: Callable[[], None]
    listens: bool = False
    stops_last: bool = False
    process: BaseProcess | None = None
    started_at: float = 0.0
    restart_at: float = 0.0
    delay: float = FIRST_DELAY_SECONDS


class Stopped(Exception):
    """A signal asked the parent to stop."""


class Children:
    """SIGTERM or SIGINT ends the `with` block, and leaving it stops every child."""

    def __init__(self, listener: socket.socket | None = None) -> None:
        self._children: list[Child] = []
        self._listener = listener
        self._told_to_stop, self._tell_to_stop = PROCESSES.Pipe(duplex=False)
        # Nothing is ever sent: children read end-of-file when the parent dies, even by SIGKILL.
        self._lifeline, self._parent_end = PROCESSES.Pipe(duplex=False)

    def __enter__(self) -> Self:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._ask_to_stop)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        _stop([child for child in self._children if not child.stops_last])
        _stop([child for child in self._children if child.stops_last])
        return kind is Stopped

    def add(self, child: Child) -> None:
        self._children.append(child)
        self._start(child)

    def supervise(self) -> NoReturn:
        while True:
            self._restart_exited()
            exits = [child.process.sentinel for child in self._children if child.process]
            is_one_down = len(exits) < len(self._children)
            wait([self._told_to_stop, *exits], FIRST_DELAY_SECONDS if is_one_down else None)

    def supervise_until(self, condition: Callable[[], bool], *, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                return False
            self._restart_exited()
            time.sleep(0.02)
        return True

    def _ask_to_stop(self, *_: object) -> None:
        self._tell_to_stop.send_bytes(b"")

    def _restart_exited(self) -> None:
        if self._told_to_stop.poll():
            raise Stopped
        now = time.monotonic()
        for child in self._children:
            if child.process is None:
                if now >= child.restart_at:
                    self._start(child)
            elif (status := child.process.exitcode) is not None:
                if now - child.started_at > STEADY_SECONDS:
                    child.delay = FIRST_DELAY_SECONDS
                log.warning("%s exited with status %d; restarting it", child.name, status)
                child.process.close()
                child.process, child.restart_at = None, now + child.delay
                child.delay = min(child.delay * 2, LONGEST_DELAY_SECONDS)

    def _start(self, child: Child) -> None:
        foreign: list[Connection | socket.socket] = [self._parent_end]
        if self._listener and not child.listens:
            foreign.append(self._listener)
        process = PROCESSES.Process(
            name=child.name, target=_run_child, args=(child.work, self._lifeline, foreign)
        )
        # Until the child has dropped the parent's handler, a SIGTERM would be lost on it.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM, *TERMINAL_SIGNALS})
        try:
            process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        child.process, child.started_at = process, time.monotonic()
        log.info("Started %s (pid %s)", child.name, process.pid)


def _stop(children: list[Child]) -> None:
    processes = [child.process for child in children if child.process]
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
        process.join()


def _run_child(
    work: Callable[[], None], lifeline: Connection, foreign: Sequence[Connection | socket.socket]
) -> None:
    for handle in foreign:
        handle.close()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, args=(lifeline,), daemon=True).start()
    signal.pthread_sigmask(signal.SIG_SETMASK, TERMINAL_SIGNALS)
    try:
        work()
    except Exception:
        log.exception("crashed")
        sys.exit(1)


def _follow_parent(lifeline: Connection) -> None:
    lifeline.poll(None)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.kill(os.getpid(), signal.SIGKILL)
