"""The morning digest: what it says, and when it goes out."""

from datetime import date, time, timedelta

from pydantic import BaseModel

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.agenda.day import DAY
from app.agenda.fields import ClockTime
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span, at
from app.conversations import provenance
from app.core import clock, dates, outbox
from app.core.db import db, transaction
from app.core.i18n import _
from app.core.shapes import Shape
from app.core.text import clip_line
from app.feeds.models import Digest
from app.notifications import notices
from app.today import brief
from app.today.brief import Brief, Flag

# These limits keep a digest within the size of a notice.
MOST_EVENTS, MOST_OTHERS, MOST_BLOCKS, LONGEST_LINE, LONGEST_TITLE = 10, 4, 2, 90, 36

DUE = outbox.JobTopic("digest.due")
FRESH_FOR = timedelta(hours=3)
CHECK_EVERY = timedelta(hours=1)
"""The timer sleeps no longer than this, so that it follows a change of time zone."""


class DigestSettings(BaseModel):
    enabled: bool = False
    at: time = time(8)


class DigestChange(Shape):
    """What is left out stays as it is."""

    enabled: bool | None = None
    at: ClockTime | None = None


def settings_of(actor: Actor) -> DigestSettings:
    saved = db.session.get(Digest, actor.user_id)
    return DigestSettings(enabled=saved.enabled, at=saved.at) if saved else DigestSettings()


def save_settings(actor: Actor, change: DigestChange) -> DigestSettings:
    with transaction():
        lock_calendar(actor.user_id)
        chosen = settings_of(actor).model_copy(update=change.model_dump(exclude_none=True))
        saved = Digest(
            user_id=actor.user_id,
            workspace_id=actor.workspace_id,
            settled_until=clock.now(),
            **dict(chosen),
        )
        _set_timer(actor, db.session.merge(saved))
    return chosen


def send_if_due(user_id: str) -> None:
    with transaction():
        lock_calendar(user_id)
        saved = db.session.get(Digest, user_id)
        if saved is None or not saved.enabled:
            return
        with acting_for(user_id) as actor:
            now, today = clock.now(), dates.today()
            if saved.settled_until < at(today, saved.at, actor.zone) <= now:
                _send(actor, today, saved.at)
            saved.settled_until = now
            _set_timer(actor, saved)


def _send(actor: Actor, day: date, wall: time) -> None:
    stale_at = min(at(day, wall, actor.zone) + FRESH_FOR, at(day + DAY, time.min, actor.zone))
    subject_id = f"digest:{actor.user_id}:{day}"
    if clock.now() >= stale_at or notices.about(subject_id):
        return
    today = brief.of(actor, day)
    if summary := write(today):
        notice = notices.Notice(
            event="digest.morning",
            title=_("Your day, %(day)s", day=dates.day(day)),
            summary=summary,
            action_text=_("Open Today"),
            action_path="/today",
            expires_at=stale_at,
        )
        sent = notices.notify(actor, subject_id, notice)
        provenance.track(sent, made_from=sources(today))


def _set_timer(actor: Actor, saved: Digest) -> None:
    timer = f"digest:{actor.user_id}"
    if not saved.enabled:
        outbox.cancel(timer)
        return
    today = saved.settled_until.astimezone(actor.zone).date()
    times = (at(day, saved.at, actor.zone) for day in (today, today + DAY))
    coming = [moment for moment in times if moment > saved.settled_until]
    wake_at = min([*coming, saved.settled_until + CHECK_EVERY])
    outbox.send(DUE, actor.workspace_id, at=wake_at, timer=timer, user_id=actor.user_id)


def write(brief: Brief) -> str:
    """Empty if there is nothing to say."""
    events = [_event(each, brief.whole_day) for each in brief.events]
    flags = [_line(flag.task.title, flag.why) for flag in _flags(brief)]
    blocks = [_line(each.title, dates.span(each.start, each.end)) for each in brief.unanswered]
    waiting = [f"{_cut(each.about)} · {each.headline}" for each in brief.waiting]
    sections = [
        _section(_("Today"), events, MOST_EVENTS),
        _section(_("Due or at risk"), flags, MOST_OTHERS),
        _section(_("Did you finish these?"), blocks, MOST_BLOCKS),
        _section(_("Waiting for your decision"), waiting, MOST_OTHERS),
    ]
    return "\n\n".join(filter(None, sections))


def sources(brief: Brief) -> list[str]:
    """The ids of the cards, conversations and tasks whose titles a digest has."""
    ids: list[str | None] = [flag.task.id for flag in _flags(brief)[:MOST_OTHERS]]
    ids += [each.task_id for each in (*brief.events, *brief.unanswered[:MOST_BLOCKS])]
    for each in brief.waiting[:MOST_OTHERS]:
        ids += [each.card.card_ref, each.card.conversation_id, each.task_id]
    return [id_ for id_ in ids if id_]


def _flags(brief: Brief) -> list[Flag]:
    """What can still be saved comes before what is overdue."""
    return [*brief.at_risk, *brief.due, *brief.overdue]


def _line(title: str, remark: str) -> str:
    return _("%(heading)s: %(title)s", heading=_cut(title), title=remark)


def _section(heading: str, lines: list[str], most: int) -> str:
    shown = [f"· {clip_line(line, LONGEST_LINE)}" for line in lines[:most]]
    if len(lines) > most:
        shown.append(_("… and %(count)d more", count=len(lines) - most))
    return "\n".join([heading, *shown]) if shown else ""


def _cut(title: str) -> str:
    return clip_line(title, LONGEST_TITLE)


def _event(event: Occurrence, day: Span) -> str:
    if event.span.contains(day):
        when = _("All day")
    elif event.start < day.start:
        when = _("Until %(hour)s", hour=dates.hour(event.end))
    else:
        when = f"{dates.hour(event.start)}–{dates.hour(min(event.end, day.end))}"
    return f"{when} {' · '.join(filter(None, (event.title, event.location)))}"
