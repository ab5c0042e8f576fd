"""Blocks to repair, and what a repair's card proposes."""

from app.agenda.fields import EventFields
from app.tasks import records
from tests.desk import moment


def place(person, task_id, start, end):
    title = records.get(person.actor, task_id).title
    fields = EventFields(title=title, start=moment(start), end=moment(end))
    return records.place(person.actor, task_id, fields).id


def moves(preview):
    return [(each["event_id"], each["start"]) for each in preview["candidates"][0]["changes"]]


def starts(desk):
    return [block["start"] for block in desk.blocks()]
