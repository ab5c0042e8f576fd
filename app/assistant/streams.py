"""A reply while it is being written. Redis carries it; the stored reply is the truth."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import RedisError
from redis.client import PubSub
from sqlalchemy import select

from app.assistant.models import Run, RunStatus
from app.core.db import db, release
from app.core.queues import redis
from app.core.web import long_requests

POLL_SECONDS = 0.5

_FINISHED = b""


def publish(run_id: str, text_so_far: str) -> None:
    """Each message is the whole text, so one that is missed loses nothing."""
    if text_so_far:
        _send(run_id, text_so_far.encode())


def finish(run_id: str) -> None:
    _send(run_id, _FINISHED)


def follow(run_id: str, seconds: float) -> Iterator[str]:
    """The reply so far, as it grows. Ends when the run does, or time is up, or too many follow.

    It repeats itself at least twice a second, so that a caller notices a reader who has left.
    """
    asked_by = db.session.scalar(select(Run.user_id).where(Run.id == run_id))
    with long_requests.admitted(asked_by or run_id) as may_wait:
        if not may_wait:
            return
        deadline, text = time.monotonic() + seconds, ""
        with _subscribed(run_id) as channel:
            heard = None
            while time.monotonic() < deadline:
                if heard is None and is_finished(run_id):
                    return
                heard = _listen(channel)
                if heard == _FINISHED:
                    return
                text = heard.decode() if heard else text
                yield text


def is_finished(run_id: str) -> bool:
    status = db.session.scalar(select(Run.status).where(Run.id == run_id))
    release()
    return status is not RunStatus.QUEUED


def _channel(run_id: str) -> str:
    return f"canmou:run:{run_id}"


def _send(run_id: str, message: bytes) -> None:
    with suppress(RedisError):
        redis().publish(_channel(run_id), message)


@contextmanager
def _subscribed(run_id: str) -> Iterator[PubSub]:
    with redis().pubsub() as channel:
        with suppress(RedisError):
            channel.subscribe(_channel(run_id))
            channel.get_message(timeout=POLL_SECONDS)  # Its acknowledgement.
        yield channel


def _listen(channel: PubSub) -> bytes | None:
    if channel.subscribed:
        with suppress(RedisError):
            message = channel.get_message(ignore_subscribe_messages=True, timeout=POLL_SECONDS)
            return message["data"] if message else None
    time.sleep(POLL_SECONDS)
    return None
