"""Editing the notes that stand beside a conversation."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import StringConstraints

from app.accounts.access import current_actor
from app.accounts.actor import load, lock_calendar
from app.assistant import drafts, topics, turns
from app.assistant.models import Topic
from app.assistant.topics import Matter
from app.assistant.workspace import LONGEST_NOTE, MOST_NOTES, Note, Workspace, aspect_names
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db, transaction
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.shapes import Shape, Title, parse
from app.core.web.pages import Form, dialog, done
from app.language.answer import Aspect
from app.proposals.cards import CHANGED

SPARE_ROWS = 2
_FIELDS = ("aspect", "text", "owner")

views = Blueprint("notes", __name__, url_prefix="/assistant/topics/<topic_id>/notes")


class Titled(Shape):
    title: Title


class Row(Shape):
    aspect: Aspect
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NOTE)]
    owner: Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)] = ""


@views.get("")
def edit(topic_id: str) -> ResponseReturnValue:
    topic, space = _need(topic_id)
    values = {f"{n.key}.{name}": getattr(n, name) for n in space.notes for name in _FIELDS}
    values |= {f"{key}.aspect": Aspect.SCOPE for key in _spare_keys()}
    return _dialog(topic, space, Form({"title": space.title, **values}))


@views.post("")
def save(topic_id: str) -> ResponseReturnValue:
    try:
        with transaction():
            lock_calendar(current_actor().user_id)
            topic, _space = _need(topic_id)
            db.session.refresh(topic, with_for_update=True)
            if turns.queued_in(db.session.get_one(Conversation, topic.conversation_id)):
                # That turn has read the notes, and would write them back as they were.
                raise BadInput(_("Canmou is still answering. Save again in a moment."))
            _change(topic, request.form)
    except BadInput as refusal:
        return _dialog(*_need(topic_id), Form.refused(refusal))
    return done(url_for("assistant.conversation", conversation_id=topic.conversation_id), CHANGED)


def _need(topic_id: str) -> tuple[Topic, Workspace]:
    topic = load(current_actor(), Topic, topic_id)
    space = Matter.of(topic).state.workspace
    if space is None:
        raise Forbidden
    return topic, space


def _change(topic: Topic, posted: Mapping[str, str]) -> None:
    matter = Matter.of(topic)
    space = matter.state.workspace
    assert space is not None
    before = {note.key: note for note in space.notes}
    space.title = parse(Titled, posted).title
    space.notes = list(_edited(space.notes, posted))[:MOST_NOTES]
    if (draft := matter.draft) and not drafts.is_launched(draft):
        kept = [note for note in space.notes if note == before.get(note.key)]
        drafts.drop_lines(draft, before.keys() - {note.key for note in kept})
        drafts.add_lines(draft, [note for note in space.notes if note not in kept])
    topics.store(topic, matter.state)
    log.advance(topic.conversation_id)  # So that open pages draw the notes again.


def _edited(notes: list[Note], posted: Mapping[str, str]) -> Iterator[Note]:
    """An emptied note goes. One that was taken while the form was open stays."""
    for note in notes:
        row = _row(note.key, posted)
        if row is None or row.text:
            yield note.model_copy(update=dict(row or {}))
    for key in _spare_keys():
        if (row := _row(key, posted)) and row.text:
            yield Note(**dict(row), message_id="")


def _row(key: str, posted: Mapping[str, str]) -> Row | None:
    typed = {name: posted[f"{key}.{name}"] for name in _FIELDS if f"{key}.{name}" in posted}
    try:
        return parse(Row, typed) if typed else None
    except BadInput as refusal:
        raise BadInput(refusal.plain, field=f"{key}.text") from None


def _spare_keys() -> list[str]:
    return [f"new{number}" for number in range(SPARE_ROWS)]


def _dialog(topic: Topic, space: Workspace, form: Form) -> ResponseReturnValue:
    return dialog(
        "assistant/_notes_form.html",
        form.status,
        topic=topic,
        form=form,
        keys=[*(note.key for note in space.notes), *_spare_keys()],
        aspects=aspect_names().items(),
    )
