"""From a grounded order to a command's arguments. Each builder may raise `Incomplete`."""

from collections.abc import Callable
from datetime import datetime, timedelta

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.profile import profile_of
from app.assistant import moments
from app.assistant.orders import Detail, Incomplete, Order
from app.core import dates
from app.core.db import Json
from app.core.i18n import _, reader
from app.language.languages import sentences
from app.language.reading import Reading, Verb
from app.tasks import records
from app.tasks.models import MAX_SECTIONS, Priority

USUAL_EVENT = timedelta(hours=1)
NUDGE = timedelta(minutes=10)
"""The length of the event that carries a recurring reminder."""


def build(actor: Actor, order: Order) -> Json:
    said, order.overlong = order.said, {}
    if said.unread_time:
        why = _("I could not read the time “%(words)s”.", words=said.unread_time)
        reminds = said.wants_reminder and not said.remind
        raise Incomplete(Detail.REMINDER_TIME if reminds else Detail.TIME, why)
    return _BUILDERS[order.verb](actor, order)


def what_was_cut(order: Order) -> str:
    """After `build`: which lengths were more than a task holds, and what to do instead."""
    if not order.overlong:
        return ""
    text = _("“%(title)s” would take %(asked)d sections, but one task holds at most %(most)d.")
    lines = [
        text % {"title": title, "asked": asked, "most": MAX_SECTIONS}
        for title, asked in order.overlong.items()
    ]
    if order.verb is Verb.CREATE_PLAN:
        advice = _("To get time for all of it, press Edit and split it into more items.")
    else:
        advice = _(
            "To get time for all of it, split it up in a plan. "
            "Say “create a plan %(title)s: part one, part two, part three”.",
            title=next(iter(order.overlong)),
        )
    return sentences([*lines, advice], reader())


def _create_task(actor: Actor, order: Order) -> Json:
    said, title = order.said, _title(order)
    if said.remind and said.remind.rule:
        raise Incomplete(Detail.REMINDER_TIME, _("A reminder comes once, and cannot repeat."))
    deadline = moments.deadline(said.when) if said.when else None
    # A mere reminder is an errand: Canmou should not go looking for working time for it.
    errand = said.wants_reminder and not (said.duration or said.sections or deadline)
    return {
        "title": title,
        "deadline_at": deadline,
        "remind_at": _reminder(said, deadline),
        "priority": said.priority or (Priority.URGENT if errand else Priority.IMPORTANT),
        "estimated_sections": _held(order, title, _sections(actor, said)) or 1,
    }


def _update_task(actor: Actor, order: Order) -> Json:
    said, task = order.said, records.get(actor, _target(order))
    deadline, remind_at = task.deadline_at, task.remind_at
    if remind_at and not deadline and not (said.when and said.when.is_deadline):
        if said.when:
            remind_at = moments.reminder(said.when, remind_at)
        remind_at += said.shift or timedelta(0)
    elif said.when:
        deadline = moments.deadline(said.when, deadline)
    elif said.shift and deadline:
        deadline += said.shift
    args = {
        "title": said.title or task.title,
        "deadline_at": deadline,
        "remind_at": _reminder(said, deadline) or (None if said.drops_reminder else remind_at),
        "priority": said.priority or task.priority,
        "estimated_sections": _held(order, task.title, _sections(actor, said))
        or task.estimated_sections,
    }
    if all(value == getattr(task, name) for name, value in args.items()):
        raise Incomplete(Detail.CHANGE, what_was_cut(order))
    return {"task_id": task.id, **args}


def _assign_task(_actor: Actor, order: Order) -> Json:
    return {"task_id": _target(order), "owner_id": order.owner and order.owner.id}


def _set_task_status(_actor: Actor, order: Order) -> Json:
    return {"task_id": _target(order), "status": order.said.new_status}


def _place_task(actor: Actor, order: Order) -> Json:
    said, task = order.said, records.get(actor, _target(order))
    sections = min(_sections(actor, said) or task.estimated_sections, MAX_SECTIONS)
    if said.when and said.when.clock:
        length = said.duration or said.when.length or sections * profile_of(actor).section
        start = moments.start(actor, said.when, length)
        return {"task_id": task.id, "start": start, "end": start + length}
    slot = moments.free_slot(actor, said.when, sections, task.deadline_at)
    shift = said.shift or timedelta(0)
    return {"task_id": task.id, "start": slot.start + shift, "end": slot.end + shift}


def _create_plan(actor: Actor, order: Order) -> Json:
    said = order.said
    items = [
        {
            "title": item.title,
            "deadline_at": (when := item.when or said.when) and moments.deadline(when),
            "estimated_sections": item.duration
            and _held(order, item.title, moments.sections_for(actor, item.duration)),
        }
        for item in said.items
    ]
    deadline = said.when and not said.when.rule and moments.deadline(said.when)
    return {"plan_title": _title(order), "items": items, "deadline_at": deadline or None}


def _create_event(actor: Actor, order: Order) -> Json:
    said, title = order.said, _title(order)
    if said.when is None:
        raise Incomplete(Detail.TIME)
    length = _length(actor, said) or (
        NUDGE if said.wants_reminder and said.when.rule else USUAL_EVENT
    )
    start = moments.start(actor, said.when, length)
    return {
        "title": title,
        "start": start,
        "end": start + length,
        "repeat": said.when.rule,
        "remind_at": _reminder(said, start),
    }


def _move_event(actor: Actor, order: Order) -> Json:
    said, event = order.said, occurrences.find(actor, _target(order))
    length = _length(actor, said) or event.span.length
    if said.when:
        start = moments.start(actor, said.when, length, near=event.start)
    elif said.shift or length != event.span.length:
        start = event.start + (said.shift or timedelta(0))
    else:
        raise Incomplete(Detail.TIME)
    return {"event_id": event.id, "start": start, "end": start + length}


def _swap_events(_actor: Actor, order: Order) -> Json:
    return {"first_id": _target(order), "second_id": order.other and order.other.id}


def _delete_event(_actor: Actor, order: Order) -> Json:
    return {"event_id": _target(order), "whole_series": order.said.whole_series}


def _remember(_actor: Actor, order: Order) -> Json:
    avoid = order.said.avoid
    return {"text": _title(order), "avoid": avoid and avoid.model_dump()}


def _title(order: Order) -> str:
    if not order.said.title:
        raise Incomplete(Detail.TITLE)
    return order.said.title


def _target(order: Order) -> str:
    if order.target is None:
        raise Incomplete(Detail.TARGET)
    return order.target.id


def _sections(actor: Actor, said: Reading) -> int | None:
    return said.sections or (moments.sections_for(actor, said.duration) if said.duration else None)


def _held(order: Order, title: str, sections: int | None) -> int | None:
    if sections and sections > MAX_SECTIONS:
        order.overlong[title] = sections
        return MAX_SECTIONS
    return sections


def _length(actor: Actor, said: Reading) -> timedelta | None:
    if said.sections and not said.duration:
        return said.sections * profile_of(actor).section
    return said.duration or (said.when.length if said.when else None)


def _reminder(said: Reading, occasion: datetime | None) -> datetime | None:
    if said.remind:
        return moments.reminder(said.remind, None if said.remind.day else _same_day(occasion))
    if said.remind_before and occasion:
        return occasion - said.remind_before
    if not said.wants_reminder:
        return None
    if occasion and said.when and not said.when.is_deadline:
        return occasion if said.when.clock else moments.reminder(said.when)
    raise Incomplete(Detail.REMINDER_TIME)


def _same_day(occasion: datetime | None) -> datetime | None:
    """A reminder with no day of its own is for the day of what it is about."""
    return occasion if occasion and dates.local(occasion).date() != dates.today() else None


_BUILDERS: dict[Verb, Callable[[Actor, Order], Json]] = {
    Verb.CREATE_TASK: _create_task,
    Verb.UPDATE_TASK: _update_task,
    Verb.COMPLETE_TASK: lambda _actor, order: {"task_id": _target(order)},
    Verb.DELETE_TASK: lambda _actor, order: {"task_id": _target(order)},
    Verb.ASSIGN_TASK: _assign_task,
    Verb.SET_TASK_STATUS: _set_task_status,
    Verb.PLACE_TASK: _place_task,
    Verb.UNPLACE_TASK: lambda _actor, order: {"task_id": _target(order)},
    Verb.CREATE_PLAN: _create_plan,
    Verb.CREATE_PROJECT: lambda _actor, order: {"title": _title(order)},
    Verb.CREATE_EVENT: _create_event,
    Verb.MOVE_EVENT: _move_event,
    Verb.SWAP_EVENTS: _swap_events,
    Verb.DELETE_EVENT: _delete_event,
    Verb.REMEMBER_PREFERENCE: _remember,
    Verb.FORGET_PREFERENCE: lambda _actor, order: {"preference_id": _target(order)},
}
