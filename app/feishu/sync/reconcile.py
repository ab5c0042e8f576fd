"""Three-way reconciling of a thing with its copy in Feishu, field by field.

Each side is compared with what it was when they last agreed, so our own write comes back as no
change. Every function here but `write` runs in the caller's transaction, under the person's lock.
"""

import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from hashlib import sha256
from typing import Any

from sqlalchemy import inspect, select

from app.accounts.actor import lock_calendar
from app.core import clock
from app.core.db import Json, db, transaction
from app.feishu import quota
from app.feishu.client import NO_CODE, NOT_CONSENTED, QUOTA_SPENT, SCOPE_MISSING, FeishuError
from app.feishu.models import SyncLink

State = Mapping[str, Any]
"""The fields of a thing that both sides have, by name. Empty if it does not exist."""

FRESH = timedelta(minutes=1)
_STOP_ALL = frozenset({NO_CODE, QUOTA_SPENT, NOT_CONSENTED, *SCOPE_MISSING})


class Resolution(Enum):
    OURS_KEPT = auto()
    THEIRS_KEPT = auto()
    PUT_BACK = auto()
    """Feishu's change cannot be made here."""


@dataclass(frozen=True)
class RemoteWrite:
    is_new: bool
    """Feishu does not have it."""
    state: State
    fields: frozenset[str]
    """Those that have changed."""
    key: str
    """For idempotency: the same until it is written, unless its content changes."""


@dataclass(frozen=True)
class WriteResult:
    remote_id: str
    state: State
    """As Feishu answered, or else as it was sent."""


def digests(state: State) -> Json:
    return {name: _digest(value)[:16] for name, value in state.items()}


def renew_key(link: SyncLink) -> None:
    link.salt = secrets.token_hex(8)


def note_change(link: SyncLink, ours: State, at: datetime) -> None:
    if (seen := digests(ours)) != link.seen:
        link.seen, link.changed_at, link.problem = seen, at, None


def adopt(link: SyncLink, theirs: State) -> SyncLink | None:
    """Feishu has a thing that bears this link's mark, and whose id never arrived or was lost.

    If the link knows its thing already, this is someone's copy of it, and there is no link.
    """
    if link.agreed:
        return None
    if link.sending is None:
        link.agreed = link.remote = digests(theirs)
    return link


def holds(link: SyncLink, **fields: object) -> bool:
    """Whether Feishu had these values when it was last heard from."""
    return digests(fields).items() <= link.remote.items()


def needs_reading(link: SyncLink) -> bool:
    """Reading first finds a clash whose event was lost. It is skipped to save quota."""
    if link.sending is not None or not link.agreed:
        return link.sending is not None
    return clock.real_now() - link.changed_at > FRESH or not quota.is_short(link.workspace_id)


def settle(
    link: SyncLink,
    ours: State,
    theirs: State,
    their_time: datetime | None,
    *,
    deletion_wins: bool = False,
) -> tuple[State, Resolution | None]:
    """Merge the two sides into our new state. If that differs from `theirs`, the link is pending.

    Feishu dates no change, but its events do. A change with no `their_time` counts as the older.
    """
    here, there = digests(ours), digests(theirs)
    _recognise_write(link, there)
    we, they = _changed(link.agreed, here), _changed(link.remote, there)
    clashing = we & they & _changed(here, there)
    theirs_wins = their_time is not None and their_time > link.changed_at
    if ours and theirs:
        taken = they if theirs_wins else they - we
        state: State = {name: (theirs if name in taken else ours)[name] for name in ours}
        link.agreed = link.agreed | {name: there[name] for name in they}
    else:
        theirs_wins = not theirs if deletion_wins else theirs_wins
        state = theirs if they and (theirs_wins or not we) else ours
        link.agreed = there if they else link.agreed
    if they and not theirs:
        renew_key(link)
    link.remote = there
    if not clashing:
        return state, None
    return state, Resolution.THEIRS_KEPT if theirs_wins else Resolution.OURS_KEPT


def write(
    link: SyncLink,
    ours: State,
    send: Callable[[RemoteWrite], WriteResult],
    then: Callable[[], None] | None = None,
) -> None:
    """Send our side, unless it has changed again. `then` is committed with its success.

    The write is recorded first, so that after a crash its echo is still known for ours.
    """
    here, user_id = digests(ours), link.user_id
    with transaction():
        lock_calendar(user_id)
        if not is_stored(link) or link.seen != here or link.agreed == here:
            return
        link.sending, fields = here, _changed(link.agreed, here)
        wanted = RemoteWrite(not link.agreed, ours, fields, _digest([link.salt, here]))
    written, problem = None, None
    try:
        written = send(wanted)
    except FeishuError as error:
        if stops_all(error):
            raise
        problem = str(error)
    with transaction():
        lock_calendar(user_id)
        if not is_stored(link):
            return
        link.sending, link.problem = None, problem
        if written:
            # The answer's other fields may hold changes that have not been read yet.
            echo = {name: each for name, each in digests(written.state).items() if name in fields}
            link.remote_id, link.agreed = written.remote_id, here
            link.remote = link.remote | echo if ours else {}
            renew_key(link)
            if then:
                then()


def stops_all(error: FeishuError) -> bool:
    """Whether the error would fail every other write too, and not just this one."""
    return error.retry or error.code in _STOP_ALL


def is_stored(link: SyncLink) -> bool:
    """Another job may have dropped it since it was loaded."""
    [link_id] = inspect(link).identity or [None]
    return db.session.scalar(select(SyncLink).filter_by(id=link_id)) is not None


def _recognise_write(link: SyncLink, there: Json) -> None:
    sent = link.sending
    if sent is None or (sent and not there):
        return
    if not there or (sent and not link.agreed):
        link.agreed = link.remote = sent
        renew_key(link)
    else:
        landed = {name: each for name, each in sent.items() if there[name] == each}
        link.agreed, link.remote = link.agreed | landed, link.remote | landed
    link.sending = None


def _changed(before: Json, after: Json) -> frozenset[str]:
    return frozenset(name for name in before | after if before.get(name) != after.get(name))


def _digest(value: object) -> str:
    return sha256(json.dumps(value, default=str, sort_keys=True).encode()).hexdigest()
