"""Colleagues' busy time, as Feishu shows it to the person who asks."""

import json
import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from redis import RedisError

from app.accounts.actor import Actor
from app.agenda.spans import Span
from app.core import clock
from app.core.db import in_transaction
from app.core.queues import redis
from app.feishu import quota
from app.feishu.client import FeishuError, unexpected_reply
from app.feishu.identity import grants, people
from app.feishu.identity.grants import UserClient

MOST_PEOPLE, LONGEST = 10, timedelta(weeks=2)
FRESH, KEPT = timedelta(minutes=2), timedelta(days=1)

logger = logging.getLogger(__name__)


def of(
    actor: Actor, sharing: Collection[str], others: Collection[str], window: Span
) -> dict[str, list[Span]]:
    """By user id. A `sharing` person who has connected is skipped: their calendar is synced here.

    No call can be made in a transaction, so a card is checked against what its search found.
    """
    client = grants.client_for(actor.user_id)
    if client is None:
        return {}
    open_ids, connected = people.open_ids(actor.workspace_id), grants.connected(actor.workspace_id)
    wanted = [id_ for id_ in (*others, *sorted(set(sharing) - connected)) if id_ in open_ids]
    age = KEPT if in_transaction() else FRESH
    found = {id_: busy for id_ in wanted if (busy := _cached(actor, id_, window, age)) is not None}
    missing = {open_ids[id_]: id_ for id_ in wanted if id_ not in found}
    if missing and not (in_transaction() or _is_failing(actor)):
        # One call covers two weeks, so ask for them all: the card's other times are then cached.
        wide = Span(window.start, max(window.end, window.start + LONGEST - 2 * KEPT)).widened(KEPT)
        try:
            for open_id, busy in fetch(client, [*missing], wide).items():
                _cache(actor, missing[open_id], wide, busy)
                found[missing[open_id]] = busy
        except FeishuError as error:
            logger.warning("Feishu gave no busy time: code %s", error.code)
            with suppress(RedisError):
                redis().set(_key(actor, "failed"), 1, ex=FRESH)
    return found


def fetch(client: UserClient, open_ids: list[str], window: Span) -> dict[str, list[Span]]:
    """Someone who is missing from an answer is left out, and not taken to be free."""
    found: dict[str, list[Span]] = {open_id: [] for open_id in open_ids}
    start = window.start
    while start < window.end:
        end, asked = min(start + LONGEST, window.end), [*found]
        for first in range(0, len(asked), MOST_PEOPLE):
            some = asked[first : first + MOST_PEOPLE]
            answer = _batch(client, some, Span(start, end))
            for open_id in some:
                if open_id in answer:
                    found[open_id] += answer[open_id]
                else:
                    del found[open_id]
        start = end
    return found


def _batch(client: UserClient, open_ids: list[str], window: Span) -> dict[str, list[Span]]:
    body = {
        "user_ids": open_ids,
        "time_min": window.start.isoformat(timespec="seconds"),
        "time_max": window.end.isoformat(timespec="seconds"),
        "need_rsvp_status": True,
    }
    answer = client.call("POST", "/calendar/v4/freebusy/batch", json=body)
    try:
        return {
            each["user_id"]: [
                _span(item["start_time"], item["end_time"])
                for item in each.get("freebusy_items") or ()
                if item.get("rsvp_status") != "decline"
            ]
            for each in answer.get("freebusy_lists") or ()
        }
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise unexpected_reply() from None


def _span(start: str, end: str) -> Span:
    return Span(*(datetime.fromisoformat(each).astimezone(UTC) for each in (start, end)))


def _is_failing(actor: Actor) -> bool:
    """One request looks several times, and must not wait for a timeout at each."""
    with suppress(RedisError):
        if redis().exists(_key(actor, "failed")):
            return True
    return quota.usage(actor.workspace_id).spent


def _key(actor: Actor, user_id: str) -> str:
    return f"feishu-busy:{actor.user_id}:{user_id}"


def _cache(actor: Actor, user_id: str, window: Span, busy: list[Span]) -> None:
    spans = [[each.start.isoformat(), each.end.isoformat()] for each in (window, *busy)]
    with suppress(RedisError):
        redis().set(
            _key(actor, user_id), json.dumps([clock.real_now().timestamp(), spans]), ex=KEPT
        )


def _cached(actor: Actor, user_id: str, window: Span, age: timedelta) -> list[Span] | None:
    with suppress(RedisError):
        if kept := redis().get(_key(actor, user_id)):
            at, spans = json.loads(kept)
            covered, *busy = (_span(*each) for each in spans)
            is_fresh = clock.real_now().timestamp() - at <= age.total_seconds()
            if is_fresh and covered.start <= window.start and window.end <= covered.end:
                return busy
    return None
