"""What the scheduler says. These sentences are stored and sent, so none says "today"."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.core import dates
from app.core.i18n import _
from app.scheduling.models import Finding
from app.scheduling.targets import Target
from app.tasks.models import Priority


def why_now(target: Target, *, short_of_time: bool) -> str:
    task = target.task
    if target.makeup_for:
        return _("Its block was not enough, so it needs another.")
    if task.deadline_at is None:
        return _("It is important and urgent, and not on your calendar yet.")
    deadline = dates.when(task.deadline_at)
    if short_of_time and task.priority == Priority.IMPORTANT:
        return _("It is due %(deadline)s, with little free time before then.", deadline=deadline)
    return _("It is due %(deadline)s, and not on your calendar yet.", deadline=deadline)


def no_room(
    target: Target, now: datetime, section: timedelta, *, deadline_is_the_limit: bool
) -> str:
    task = target.task
    values = {"title": task.title, "length": dates.length(task.next_sitting * section)}
    if task.deadline_at is None or not deadline_is_the_limit:
        return _("“%(title)s” needs %(length)s, and the next 24 hours have no room.", **values)
    values["deadline"] = dates.when(task.deadline_at)
    if task.deadline_at <= now:
        return _("“%(title)s” was due %(deadline)s. Give it a new deadline?", **values)
    return _("“%(title)s” needs %(length)s, and there is no room before %(deadline)s.", **values)


def kept_free(no_room: str, preferences: list[str]) -> str:
    return _(
        "%(no_room)s There would be, but you asked me to keep that time free: “%(preferences)s”.",
        no_room=no_room,
        preferences=_("”, “").join(preferences),
    )


def room_later(no_room: str, slot: Span) -> str:
    return _(
        "%(no_room)s The first free time is %(slot)s, and I will offer it a day ahead.",
        no_room=no_room,
        slot=dates.span(slot.start, slot.end),
    )


def which_block(blocks: Sequence[Occurrence], *, again: bool = False) -> str:
    if len(blocks) == 1:
        question = _("Is this the block that you did not finish?")
    elif again:
        question = _("I still cannot tell which. Give me its number, its name or its time.")
    else:
        question = _("Which block did you not finish?")
    listed = [
        f"{number}. {block.title} · {dates.span(block.start, block.end)}"
        for number, block in enumerate(blocks, 1)
    ]
    way_out = [_("Say “never mind” to leave this.")] if again else []
    return "\n\n".join([question, "\n".join(listed), *way_out])


def no_block() -> str:
    return _(
        "No task's block from the last seven days is waiting to be finished. "
        "Tell me what is left to do and by when, and I will make it a task."
    )


def not_a_block(event: Occurrence) -> str:
    return _(
        "“%(title)s” is an event with no task, so it has no make-up block. "
        "I can add a task for what is left, or another event at a time you name.",
        title=event.title,
    )


def marked_finished(title: str) -> str:
    return _(
        "“%(title)s” is marked finished. Reopen it under Tasks and tell me again, "
        "and I will look for a make-up block.",
        title=title,
    )


def closed(finding: Finding) -> str:
    return {
        Finding.FINISHED: _("This task has been finished, so it needs no time."),
        Finding.DELETED: _("This task has been deleted or is no longer yours."),
        Finding.PLACED: _("This task is already on your calendar."),
        Finding.NOT_URGENT: _("This task is not both important and urgent at present."),
        Finding.CHANGED: _("The task's deadline or length has changed since this was suggested."),
        Finding.NOTHING_TO_REPAIR: _("This has been sorted out, so nothing needs to move."),
        Finding.PLANS_CHANGED: _("Your plans have changed since this was suggested."),
    }[finding]
