"""A person's own data, as a zip of JSON files, their calendar and their pictures."""

import json
import zipfile
from collections.abc import Iterator
from typing import IO, Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from app.accounts.actor import Actor
from app.conversations.models import Message, Picture
from app.core.db import db
from app.feeds import export

_IN_THEIR_SPACE = (
    "conversations",
    "schedule_events",
    "freed_blocks",
    "imported_calendars",
    "calendar_subscriptions",
    "reminders",
    "chases",
    "habits",
    "preferences",
    "knowledge_entries",
    "heartbeat_plans",
    "suggestions",
    "story_entities",
    "story_events",
    "story_relations",
    "story_evidence",
    "story_promises",
)
_THEIRS_ANYWHERE = {
    "messages": "sender_id",
    "tasks": "owner_id",
    "task_history": "user_id",
    "task_comments": "user_id",
    "task_links": "user_id",
    "plans": "owner_id",
    "proposals": "decider_id",
    "drafts": "user_id",
    "project_follow_ups": "report_by",
    "story_corrections": "user_id",
}
"""Besides their own space's rows, those of their projects that name them in this column."""
_ABOUT_THEM = (
    "memberships",
    "day_settings",
    "marked_days",
    "meeting_attendees",
    "avoided_times",
    "morning_digests",
    "supervisor_settings",
    "notification_records",
    "api_tokens",
    "feishu_grants",
)
_VERSIONS = {
    "message_versions": ("message_id", "messages"),
    "knowledge_versions": ("entry_id", "knowledge_entries"),
}
_WITHHELD = ("encrypted_", "password_hash", "digest", "hint", "raw_payload")
"""How the names of columns that hold a secret, or may, begin."""


def write(actor: Actor, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("calendar.ics", export.calendar(actor))
        conditions = _conditions(actor)
        sent = sa.select(Picture.id, Picture.jpeg).join(Message).where(conditions["messages"])
        for picture_id, jpeg in db.session.execute(sent.execution_options(yield_per=20)):
            archive.writestr(f"pictures/{picture_id}.jpg", jpeg, zipfile.ZIP_STORED)
        for name, theirs in conditions.items():
            with archive.open(f"{name}.json", "w", force_zip64=True) as member:
                member.write(b"[")
                for number, row in enumerate(_rows(db.metadata.tables[name], theirs)):
                    text = json.dumps(row, ensure_ascii=False, default=to_jsonable_python)
                    member.write(f"{',' if number else ''}\n{text}".encode(errors="replace"))
                member.write(b"\n]\n")


def _conditions(actor: Actor) -> dict[str, sa.ColumnElement[bool]]:
    tables, me = db.metadata.tables, actor.user_id
    found = {
        "users": tables["users"].c.id == me,
        "projects": tables["projects"].c.id.in_(actor.spaces),
        "meetings": tables["meetings"].c.organiser_id == me,
        **{name: tables[name].c.space_id == me for name in _IN_THEIR_SPACE},
        **{name: tables[name].c.user_id == me for name in _ABOUT_THEM},
    }
    for name, column in _THEIRS_ANYWHERE.items():
        space = tables[name].c.space_id
        found[name] = (space == me) | (space.in_(actor.spaces) & (tables[name].c[column] == me))
    found["message_reactions"] = tables["message_reactions"].c.sender_id == me
    for name, (column, parent) in _VERSIONS.items():
        found[name] = (
            tables[name].c[column].in_(sa.select(tables[parent].c.id).where(found[parent]))
        )
    return found


def _rows(table: sa.Table, theirs: sa.ColumnElement[bool]) -> Iterator[dict[str, Any]]:
    columns = [column for column in table.columns if not column.name.startswith(_WITHHELD)]
    query = sa.select(*columns).where(theirs).order_by(*table.primary_key)
    for row in db.session.execute(query.execution_options(yield_per=1000)).mappings():
        yield dict(row)
