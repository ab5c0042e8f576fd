"""The buffer and the daily limit. They bind a time that Canmou chose, and not a person's own."""

from collections.abc import Collection, Iterable

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import Obstacle, Occupancy
from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.core import dates
from app.core.errors import Conflict
from app.core.i18n import _
from app.proposals.models import Proposal
from app.scheduling.shapes import Change
from app.scheduling.targets import title_of
from app.tasks.schedule.placer import over_limit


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
        title = title_of(change.subject_id)
        raise Conflict(message % {"title": title, "when": dates.when(change.start)}, reason=limit)


def caution(actor: Actor, arriving: Iterable[Change], leaving: Collection[str] = ()) -> str | None:
    """What to tell someone whose own times break a limit."""
    broken = _first_broken(actor, arriving, leaving)
    return over_limit(broken[1], broken[0].span) if broken else None


def _first_broken(
    actor: Actor, arriving: Iterable[Change], leaving: Collection[str]
) -> tuple[Change, Obstacle] | None:
    profile, changes = profile_of(actor), sorted(arriving, key=lambda change: change.span)
    if not changes or not (profile.buffer or profile.daily_limit):
        return None
    window = Span(changes[0].span.start, changes[-1].span.end)
    taken = Occupancy(profile, occurrences.around(actor, window, ignoring=leaving))
    for change in changes:
        sections = profile.sections_in(change.span) if change.task_id else 0
        if obstacle := taken.obstacle(change.span, sections):
            return change, obstacle
        taken.add(change.span, sections)
    return None
