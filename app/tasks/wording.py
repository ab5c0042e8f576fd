"""A task in words, for cards and replies."""

from datetime import datetime

from app.accounts.actor import Actor
from app.agenda.wording import listed
from app.core import dates
from app.core.i18n import _, ngettext
from app.proposals.offers import Fact
from app.tasks import urgency
from app.tasks.fields import TaskState
from app.tasks.models import MAX_SECTIONS, Priority, Task


def facts(
    state: TaskState, before: TaskState | None = None, *, is_urgent: bool | None = None
) -> list[Fact]:
    """A deadline makes an important task urgent in time, so `is_urgent` is None if unknown."""
    old, new = _words(before or state), _words(state)
    if state.priority == Priority.IMPORTANT and state.deadline_at and is_urgent is not False:
        new[_("Quadrant")] = _("Important and urgent") if is_urgent else _("Important")
        if before is None or before.priority == state.priority:
            old[_("Quadrant")] = new[_("Quadrant")]
    renamed = [Fact(_("Title"), state.title, before.title)] if before else []
    return [fact for fact in renamed if fact.value != fact.before] + [
        Fact(label, new[label] or _("Not set"), old[label] or _("Not set"))
        for label in new
        if new[label] or old[label]
    ]


def gist(state: TaskState) -> str:
    """Its times and its size. A mere reminder has no size worth saying."""
    parts = []
    if state.deadline_at:
        parts.append(_("Due %(when)s", when=dates.when(state.deadline_at)))
    if state.deadline_at or not state.remind_at:
        parts.append(_sections(state))
    if state.remind_at:
        when = dates.when(state.remind_at)
        parts.append(
            _("a reminder on %(when)s", when=when)
            if parts
            else _("I will remind you on %(when)s", when=when)
        )
    return listed(parts)


def changes(state: TaskState, before: TaskState) -> str:
    return listed(
        [
            f"{fact.label} → {fact.value}"
            for fact in facts(state, before, is_urgent=False)
            if fact.value != fact.before
        ]
        or [gist(state)]
    )


def cut_short(title: str, sections: object) -> str:
    """What to say when more sections were asked for than a task holds."""
    if not isinstance(sections, int | float) or sections <= MAX_SECTIONS:
        return ""
    return _(
        "“%(title)s” would take %(asked)d sections, but one task holds at most %(most)d. "
        "To get time for all of it, split it into the steps of a plan.",
        title=title,
        asked=sections,
        most=MAX_SECTIONS,
    )


def when_canmou_looks(actor: Actor, state: TaskState, task_id: str = "") -> tuple[str, bool]:
    """In a sentence, and whether that is now."""
    draft = Task(id=task_id, **{name: getattr(state, name) for name in TaskState.model_fields})
    if not draft.is_important:
        return _("Canmou will not look for time for it, as it is not marked important."), False
    outlook = urgency.outlook(actor, draft)
    if outlook.is_urgent(draft):
        return _("Canmou will look for time for it right away."), True
    if moment := outlook.urgent_at(draft):
        return _("Canmou will look for time for it on %(when)s.", when=dates.when(moment)), False
    return _("Canmou will not look for time for it until it has a deadline."), False


def _words(state: TaskState) -> dict[str, str | None]:
    quadrants = {
        Priority.IMPORTANT_URGENT: _("Important and urgent"),
        Priority.IMPORTANT: _("Important, not urgent"),
        Priority.URGENT: _("Urgent, not important"),
        Priority.NEITHER: _("Neither urgent nor important"),
    }
    return {
        _("Deadline"): _when(state.deadline_at),
        _("Reminder"): _when(state.remind_at),
        _("Quadrant"): quadrants[state.priority],
        _("Time needed"): _sections(state),
    }


def _when(moment: datetime | None) -> str | None:
    return dates.when(moment) if moment else None


def _sections(state: TaskState) -> str:
    return ngettext("%(num)d section", "%(num)d sections", state.estimated_sections)
