"""Calendars that follow an address. A refresh that fails leaves their events as they are."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Annotated

from cryptography.fernet import InvalidToken
from pydantic import BaseModel, Field, StringConstraints
from sqlalchemy import func, select

from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.agenda.ics import parser
from app.agenda.imports import service as imports
from app.agenda.models import Event, ImportedCalendar
from app.core import audit, clock, outbound, outbox
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Forbidden, TooLarge
from app.core.i18n import _
from app.core.ids import new_id
from app.core.outbound import CallFailed, Fault
from app.core.queues import Queue
from app.core.secrets import decrypt, encrypt
from app.core.shapes import Blank, Instant, Name, Shape
from app.feeds import export
from app.feeds.models import Subscription

SECONDS = 20
REDIRECTS = 5
MAX_VALIDATOR = 500

DUE = outbox.JobTopic("subscription.due", Queue.DELIVERY)
EVERY = timedelta(hours=1)
EMPTY_FOR = timedelta(days=1)
"""An empty answer is a fault of the server, until it has lasted this long."""
MOST = 20


@dataclass(frozen=True)
class Fetched:
    reading: parser.ParsedCalendar
    etag: str | None
    last_modified: str | None


class NewSubscription(Shape):
    url: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
    name: Annotated[Name | None, Blank] = None
    timetable: bool = Field(default=False, description="Days off apply to its events")


class Subscribed(BaseModel):
    id: str
    name: str
    url: str = Field(description="Masked")
    events: int
    unread: int = Field(description="Events of the source that could not be read")
    refreshed_at: Instant = Field(description="The last refresh that succeeded")
    tried_at: Instant
    problem: str | None = Field(description="Why the last refresh failed; the events were kept")


def listed(actor: Actor) -> list[Subscribed]:
    return [_shown(each) for each in _own(actor)]


def failing(actor: Actor) -> list[Subscribed]:
    return [_shown(each) for each in _own(actor) if each.problem]


def subscribe(actor: Actor, wanted: NewSubscription) -> Subscribed:
    """The address is read at once, and one that gives no calendar is not saved."""
    try:
        url = _address(wanted.url)
        _check_can_add(actor, url)
        fetched = _fetch(actor, url)
        assert fetched  # The request had no condition.
        with transaction():
            lock_calendar(actor.user_id)
            _check_can_add(actor, url)
            name = wanted.name or fetched.reading.name or outbound.origin(url).host
            subscription = _add(actor, name, url, timetable=wanted.timetable)
            _store(actor, subscription, fetched)
            _set_timer(subscription)
            audit.record(actor.workspace_id, actor.user_id, "calendar.subscribed", subscription.id)
    except BadInput as refusal:
        raise BadInput(refusal.message, reason=refusal.reason, field="url") from None
    return _shown(subscription)


def refresh(actor: Actor, subscription_id: str) -> Subscribed:
    subscription, began = load(actor, Subscription, subscription_id), clock.now()
    fetched, problem = None, None
    try:
        fetched = _fetch_again(actor, subscription)
    except BadInput as refusal:
        problem = refusal.message
    with transaction():
        lock_calendar(actor.user_id)
        subscription = load(actor, Subscription, subscription_id)
        # A slow answer must not undo one that was asked for later.
        if subscription.tried_at <= began:
            subscription.tried_at, subscription.problem = began, problem
            if problem is None:
                subscription.refreshed_at = began
            if fetched:
                _store(actor, subscription, fetched)
    return _shown(subscription)


def unsubscribe(actor: Actor, subscription_id: str) -> None:
    """Its events go with it."""
    with transaction():
        lock_calendar(actor.user_id)
        imports.remove(actor, load(actor, Subscription, subscription_id).id)
        outbox.cancel(_timer(subscription_id))
        audit.record(actor.workspace_id, actor.user_id, "calendar.unsubscribed", subscription_id)


def refresh_on_timer(subscription_id: str) -> None:
    with transaction():
        subscription = db.session.get(Subscription, subscription_id)
        if subscription is None:
            return
        user_id = subscription.space_id
        _set_timer(subscription)  # First, so that no failure ends the refreshing.
    with acting_for(user_id) as actor, suppress(Forbidden):  # Unsubscribed meanwhile.
        refresh(actor, subscription_id)


def _own(actor: Actor) -> list[Subscription]:
    mine = select(Subscription).filter_by(space_id=actor.space())
    return list(db.session.scalars(mine.order_by(Subscription.id)))


def _check_can_add(actor: Actor, url: str) -> None:
    others = _own(actor)
    if any(_url(each) == url for each in others):
        raise BadInput(_("You already subscribe to this address."), reason="already_subscribed")
    if export.is_own(actor, url):
        raise BadInput(_("This is your own published calendar."), reason="own_feed")
    if len(others) >= MOST:
        message = _("You can have %(most)d subscriptions. Remove one first.", most=MOST)
        raise BadInput(message, reason="too_many_subscriptions")


def _add(actor: Actor, name: str, url: str, *, timetable: bool) -> Subscription:
    where = {"id": new_id("cal"), "workspace_id": actor.workspace_id, "space_id": actor.space()}
    insert(ImportedCalendar(**where, name=name, subscribed=True, timetable=timetable))
    origin = outbound.origin(url)
    masked = f"{origin.scheme}://{origin.host}/****"
    subscription = Subscription(**where, encrypted_url=encrypt(url), masked_url=masked)
    insert(subscription)
    return subscription


def _fetch_again(actor: Actor, subscription: Subscription) -> Fetched | None:
    url, had_events = _url(subscription), _count(subscription) > 0
    if url is None:
        raise BadInput(_("The secret key has changed. Unsubscribe, and subscribe again."))
    fetched = _fetch(actor, url, subscription.etag, subscription.last_modified)
    if fetched and had_events and not (fetched.reading.entries or fetched.reading.cancelled_uids):
        message = _("The calendar came back with no event that can be read.")
        has_lasted = clock.now() - subscription.refreshed_at >= EMPTY_FOR
        if fetched.reading.unread_uids or not (has_lasted and subscription.problem == message):
            raise BadInput(message)
    return fetched


def _store(actor: Actor, subscription: Subscription, fetched: Fetched) -> None:
    imports.sync_subscription(actor, subscription.id, fetched.reading)
    subscription.etag, subscription.last_modified = fetched.etag, fetched.last_modified
    subscription.unread = len(fetched.reading.unread_uids)


def _set_timer(subscription: Subscription) -> None:
    outbox.send(
        DUE,
        subscription.workspace_id,
        at=clock.now() + EVERY,
        owner=subscription.space_id,
        timer=_timer(subscription.id),
        subscription_id=subscription.id,
    )


def _timer(subscription_id: str) -> str:
    return f"subscription:{subscription_id}"


def _url(subscription: Subscription) -> str | None:
    try:
        return decrypt(subscription.encrypted_url)
    except InvalidToken:
        return None


def _count(subscription: Subscription) -> int:
    counted = select(func.count()).where(Event.calendar_id == subscription.id)
    return db.session.scalars(counted).one()


def _shown(subscription: Subscription) -> Subscribed:
    return Subscribed(
        id=subscription.id,
        name=db.session.get_one(ImportedCalendar, subscription.id).name,
        url=subscription.masked_url,
        events=_count(subscription),
        unread=subscription.unread,
        refreshed_at=subscription.refreshed_at,
        tried_at=subscription.tried_at,
        problem=subscription.problem,
    )


def _address(typed: str) -> str:
    """The address to dial. `webcal` is taken as HTTPS, so that no secret goes out in the clear."""
    url = re.sub("(?i)^webcals?://", "https://", typed)
    try:
        outbound.origin(url)
    except CallFailed as failure:
        raise _refusal(failure.fault) from None
    if not url.isprintable() or "\\" in url:
        raise _refusal(Fault.BAD_URL)
    return url


def _fetch(
    actor: Actor, url: str, etag: str | None = None, last_modified: str | None = None
) -> Fetched | None:
    """None if it has not changed since those validators. Raises `BadInput`.

    No message names the address, which may be a secret.
    """
    conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    headers = {name: value for name, value in conditions.items() if value}
    try:
        with outbound.call(
            "GET",
            url,
            trusted=actor.is_operator,
            seconds=SECONDS,
            max_bytes=parser.MAX_BYTES,
            headers={"Accept": "text/calendar, */*", "User-Agent": "Canmou", **headers},
            redirects=REDIRECTS,
        ) as reply:
            if reply.status == HTTPStatus.NOT_MODIFIED and headers:
                return None
            if reply.status != HTTPStatus.OK:
                raise BadInput(_refused_with(reply.status), reason="source_refused")
            data = reply.read()
        reading = parser.read(data, actor.zone)
    except CallFailed as failure:
        raise _refusal(failure.fault) from None
    except TooLarge as refusal:
        raise BadInput(refusal.message, reason=Fault.TOO_LARGE) from None
    return Fetched(reading, _validator(reply, "ETag"), _validator(reply, "Last-Modified"))


def _validator(reply: outbound.HttpReply, name: str) -> str | None:
    """An ETag or Last-Modified value, if it can be sent back.

    A bad one would fail every request.
    """
    value = reply.headers.get(name, "").strip()
    usable = value.isascii() and value.isprintable() and 0 < len(value) <= MAX_VALIDATOR
    return value if usable else None


def _refused_with(status: int) -> str:
    if status in (401, 403, 404, 410):
        return _(
            "The server answered %(status)d: the address may be wrong, private or revoked.",
            status=status,
        )
    return _("The server answered %(status)d instead of a calendar.", status=status)


def _refusal(fault: Fault) -> BadInput:
    messages = {
        Fault.BAD_URL: _(
            "Paste the calendar's whole address, starting with https:// or webcal://."
        ),
        Fault.NOT_ALLOWED: _(
            "This address is on a private network. The operator can allow it in "
            "CANMOU_ALLOWED_OUTBOUND."
        ),
        Fault.UNREACHABLE: _("The calendar's server cannot be reached."),
        Fault.BAD_TLS: _("The calendar's server has no valid HTTPS certificate."),
        Fault.TIMED_OUT: _("The calendar's server took too long to answer."),
        Fault.TOO_LARGE: _("The calendar is larger than 10 MB."),
    }
    return BadInput(messages[fault], reason=fault)
