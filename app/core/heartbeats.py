"""Which workers and tickers are alive. RQ's own list is wrong after kills and flushes."""

import os
import socket
import threading
import time
from contextlib import suppress
from datetime import datetime

from pydantic import BaseModel
from redis import Redis, RedisError

from app.core import clock
from app.core.queues import redis

EVERY_SECONDS = 3
SILENT_SECONDS = 10
_KEY = "canmou:heartbeats"


class Heartbeat(BaseModel):
    role: str
    """A queue's name, or "ticker"."""
    host: str
    pid: int
    started_at: datetime
    seen_at: datetime

    @property
    def is_fresh(self) -> bool:
        return (clock.real_now() - self.seen_at).total_seconds() < SILENT_SECONDS


def start(role: str) -> None:
    """Beat for as long as this process lives."""
    now = clock.real_now()
    beat = Heartbeat(
        role=role, host=socket.gethostname(), pid=os.getpid(), started_at=now, seen_at=now
    )
    threading.Thread(target=_beat, args=(redis(), beat), daemon=True).start()


def _beat(client: Redis, beat: Heartbeat) -> None:
    while True:
        beat.seen_at = clock.real_now()
        with suppress(RedisError):
            client.hset(_KEY, f"{beat.host}:{beat.pid}:{beat.role}", beat.model_dump_json())
        time.sleep(EVERY_SECONDS)


def recorded() -> dict[bytes | str, Heartbeat]:
    """The last beat of each process, the silent ones too."""
    stored = redis().hgetall(_KEY)
    return {name: Heartbeat.model_validate_json(beat) for name, beat in stored.items()}


def alive() -> list[Heartbeat]:
    """Raises `RedisError` when Redis does not answer."""
    beats = []
    for name, beat in recorded().items():
        if beat.is_fresh:
            beats.append(beat)
        else:
            redis().hdel(_KEY, name)
    return sorted(beats, key=lambda beat: (beat.role, beat.host, beat.pid))
