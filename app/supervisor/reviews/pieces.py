"""Messages, entries and tasks as the lines that a review reads."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from app.accounts.models import User
from app.conversations.models import Message
from app.core.db import db
from app.core.i18n import _, reader
from app.knowledge import insights
from app.knowledge.models import Entry
from app.language import keeping
from app.language.decisions.shapes import Line
from app.story.models import SourceKind
from app.story.quoting import Piece
from app.tasks.models import Status, Task

LONGEST = 1500

_PAUSES = [re.compile(end) for end in (r"\n", r"[。！？；]|[.!?;]\s", r"[，、,\s]")]


class Cutter:
    """For one batch. "Tomorrow" is read in its writer's zone, or else in the reviewer's."""

    def __init__(self, agreed_by: Mapping[str, tuple[str, ...]] | None = None) -> None:
        self._writer, self._agreed_by = cache(_writer), agreed_by or {}

    def message(self, message: Message, quoted: Message | None = None) -> list[Piece]:
        name, zone = self._writer(message.sender_id)
        speaker, at = message.sender_name or name, message.sent_at.astimezone(zone)
        source = (SourceKind.MESSAGE, message.id, message.source_message_id, message.version)
        reply_to = _key(quoted.id, 0) if quoted else None
        agreed_by = self._agreed_by.get(message.id, ())
        return [
            Piece(
                Line(_key(message.id, start), speaker, at, text, reply_to, agreed_by),
                *source,
                start,
                message.conversation_id,
            )
            for start, text in _said(message.text)
            if text.strip()
        ]

    def entry(self, entry: Entry) -> list[Piece]:
        name, zone = self._writer(entry.edited_by)
        speaker, at = name or entry.title, entry.edited_at.astimezone(zone)
        source = (SourceKind.KNOWLEDGE, entry.id, entry.id, entry.version)
        echoes = insights.echoes(entry)
        return [
            Piece(Line(_key(entry.id, start), speaker, at, text.rstrip()), *source, start)
            for start, text in split(entry.body, by_line=True)
            if text.strip() and insights.digest(text) not in echoes
        ]

    def task(self, task: Task, noticed_at: datetime) -> Piece:
        """A task does not say when it was edited, so that is dated by when it was noticed."""
        name, zone = self._writer(task.owner_id)
        facts = [task.title, _("Deleted") if task.deleted_at else _status(task.status)]
        if task.deadline_at:
            due = f"{task.deadline_at.astimezone(zone):%Y-%m-%d %H:%M}"
            facts.append(_("due %(when)s", when=due))
        changed_at = task.created_at if task.version == 1 else noticed_at
        at = task.deleted_at or task.completed_at or changed_at
        line = Line(_key(task.id, 0), name, at, " · ".join(facts))
        return Piece(line, SourceKind.TASK, task.id, task.id, task.version)


def _said(text: str) -> list[tuple[int, str]]:
    """In "入库：周五不发布", only the words to be kept are a statement."""
    wish = keeping.wish(text)
    words = (wish.words or "") if wish else text
    return [(text.rindex(words) + start, part) for start, part in split(words)]


def _key(source_id: str, start: int) -> str:
    return f"{source_id}:{start}"


def _writer(user_id: str | None) -> tuple[str, ZoneInfo]:
    user = db.session.get(User, user_id) if user_id else None
    return (user.display_name, ZoneInfo(user.timezone)) if user else ("", reader().zone)


def _status(status: Status) -> str:
    return {
        Status.TO_DO: _("To do"),
        Status.IN_PROGRESS: _("In progress"),
        Status.BLOCKED: _("Blocked"),
        Status.DONE: _("Done"),
    }[status]


def split(text: str, *, by_line: bool = False) -> Iterator[tuple[int, str]]:
    """Each part, and the code point at which it starts."""
    start = 0
    while start < len(text):
        part = text[start : start + LONGEST]
        if by_line and "\n" in part:
            part = part[: part.index("\n") + 1]
        elif start + LONGEST < len(text):
            ends = (m.end() for pause in _PAUSES for m in reversed(list(pause.finditer(part))))
            part = part[: next((end for end in ends if end > LONGEST // 3), LONGEST)]
        yield start, part
        start += len(part)
