"""When the morning digest goes out: once on a day, and never stale."""

from datetime import date, time, timedelta

from pydantic import BaseModel, field_validator

from app.accounts.actor import Actor, acting_for, take_turn
from app.agenda.spans import at
from app.conversations import copies
from app.core import clock, dates, outbox
from app.core.db import db, transaction
from app.core.i18n import _
from app.core.shapes import Shape
from app.feeds import digest_text
from app.feeds.models import Digest
from app.notifications import notices
from app.today import brief

DUE = outbox.Topic("digest.due")
FRESH_FOR = timedelta(hours=3)
LOOK_EVERY = timedelta(hours=1)
"""The timer sleeps no longer than this, so that it follows a change of time zone."""
DAY = timedelta(days=1)


class Choice(BaseModel):
    enabled: bool = False
    at: time = time(8)


class Change(Shape):
    """What is left out stays as it is."""

    enabled: bool | None = None
    at: time | None = None

    @field_validator("at")
    @classmethod
    def _on_own_clock(cls, value: time | None) -> time | None:
        if value and value.tzinfo:
            raise ValueError(_("Give a time of day without a zone, such as 08:00."))
        return value and value.replace(second=0, microsecond=0)


def choice(actor: Actor) -> Choice:
    saved = db.session.get(Digest, actor.user_id)
    return Choice(enabled=saved.enabled, at=saved.at) if saved else Choice()


def choose(actor: Actor, change: Change) -> Choice:
    with transaction():
        take_turn(actor.user_id)
        chosen = choice(actor).model_copy(update=change.model_dump(exclude_none=True))
        saved = Digest(
            user_id=actor.user_id,
            workspace_id=actor.workspace_id,
            settled_until=clock.now(),
            **dict(chosen),
        )
        _arm(actor, db.session.merge(saved))
    return chosen


def wake(user_id: str) -> None:
    with transaction():
        take_turn(user_id)
        saved = db.session.get(Digest, user_id)
        if saved is None or not saved.enabled:
            return
        with acting_for(user_id) as actor:
            now, today = clock.now(), dates.today()
            if saved.settled_until < at(today, saved.at, actor.zone) <= now:
                _send(actor, today, saved.at)
            saved.settled_until = now
            _arm(actor, saved)


def _send(actor: Actor, day: date, wall: time) -> None:
    stale_at = min(at(day, wall, actor.zone) + FRESH_FOR, at(day + DAY, time.min, actor.zone))
    subject_id = f"digest:{actor.user_id}:{day}"
    if clock.now() >= stale_at or notices.about(subject_id):
        return
    today = brief.of(actor, day)
    if summary := digest_text.write(today):
        notice = notices.Notice(
            event="digest.morning",
            title=_("Your day, %(day)s", day=dates.day(day)),
            summary=summary,
            action_text=_("Open Today"),
            action_path="/today",
            expires_at=stale_at,
        )
        sent = notices.notify(actor, subject_id, notice)
        copies.track(sent, made_from=digest_text.sources(today))


def _arm(actor: Actor, saved: Digest) -> None:
    timer = f"digest:{actor.user_id}"
    if not saved.enabled:
        outbox.cancel(timer)
        return
    today = saved.settled_until.astimezone(actor.zone).date()
    times = (at(day, saved.at, actor.zone) for day in (today, today + DAY))
    coming = [moment for moment in times if moment > saved.settled_until]
    wake_at = min([*coming, saved.settled_until + LOOK_EVERY])
    outbox.send(DUE, actor.workspace_id, at=wake_at, timer=timer, user_id=actor.user_id)
