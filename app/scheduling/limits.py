"""The buffer and the daily limit. They bind a time that Canmou chose, and not a person's own."""

from collections.abc import Collection, Iterable
from typing import Literal

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.core import dates
from app.core.db import db
from app.core.errors import Conflict
from app.core.i18n import _
from app.proposals.models import Proposal
from app.scheduling.shapes import Change
from app.tasks.models import Task

Limit = Literal["buffer", "daily_limit"]


def check(
    actor: Actor, arriving: Iterable[Change], proposal: Proposal, leaving: Collection[str] = ()
) -> None:
    """Refuse a time that the proposal offered, if it has come to break a limit."""
    offers = [proposal.args, *(proposal.alternatives or {}).values()]
    offered = [Change.model_validate(each) for offer in offers for each in offer["changes"]]
    if broken := _first_broken(actor, [each for each in arriving if each in offered], leaving):
        change, limit = broken
        if limit == "buffer":
            message = _("“%(title)s” at %(when)s no longer leaves your buffer.")
        else:
            message = _("“%(title)s” at %(when)s would now go over your daily limit.")
        title = db.session.get_one(Task, change.task_id).title
        raise Conflict(message % {"title": title, "when": dates.when(change.start)}, reason=limit)


def caution(actor: Actor, arriving: Iterable[Change], leaving: Collection[str] = ()) -> str | None:
    """What to tell someone whose own times break a limit."""
    broken = _first_broken(actor, arriving, leaving)
    if broken is None:
        return None
    change, limit = broken
    if limit == "buffer":
        message = _("%(when)s leaves less than your buffer. You can still confirm it.")
    else:
        message = _("%(when)s goes over your daily limit. You can still confirm it.")
    return message % {"when": dates.when(change.start)}


def _first_broken(
    actor: Actor, arriving: Iterable[Change], leaving: Collection[str]
) -> tuple[Change, Limit] | None:
    profile, changes = profile_of(actor), sorted(arriving, key=lambda change: change.span)
    if not changes or not (profile.buffer or profile.daily_limit):
        return None
    window = Span(changes[0].span.start, changes[-1].span.end)
    busy, most = occurrences.around(actor, window, ignoring=leaving), profile.daily_limit
    for change in changes:
        if busy.overlaps(change.span.widened(profile.buffer)):
            return change, "buffer"
        busy = busy.plus(change.span)
        if most and profile.load(busy.work)[profile.day_of(change.span)] > most:
            return change, "daily_limit"
    return None
