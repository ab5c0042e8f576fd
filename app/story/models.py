"""The story store is append-only, apart from erasing recalled words and undoing a correction.

Rows are written in numbered batches. A space's latest publication says up to which batch its
rows can be seen, so publishing any number of them writes one row.
"""

from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, InWorkspace, Model, belongs_to, refers_to
from app.core.models import Serial

INDEXED = "entity"
BY_RULES = "rules"
BY_A_PERSON = "person"


class SourceKind(StrEnum):
    MESSAGE = "message"
    TASK = "task"
    KNOWLEDGE = "knowledge"
    OUTSIDE = "outside"
    """What a tool gave an answer. Its speaker is the server, and its `source_ref` the tool."""


class EntityKind(StrEnum):
    SUBJECT = "subject"
    """Something that people talk about. The statements about one make a story."""
    DECISION = "decision"
    OPTION = "option"
    OPEN_ITEM = "open_item"
    TASK = "task"


class ChangeKind(StrEnum):
    PROPOSED = "proposed"
    EXTENDED = "extended"
    VERIFIED = "verified"
    REVISED = "revised"


class EventKind(StrEnum):
    DECISION = "decision"
    OPTION = "option"
    OPEN_ITEM = "open_item"
    RESTATED = "restated"
    DONE = "done"
    TASK = "task"
    """A task was added or changed. Finishing one is `DONE`."""
    WITHDRAWN = "withdrawn"
    """Its source was edited, and says it no longer. The evidence is what the source used to say."""


STATEMENTS = (EventKind.DECISION, EventKind.OPTION, EventKind.OPEN_ITEM)


class RelationKind(StrEnum):
    ABOUT = "about"
    MENTIONS = "mentions"
    REPLACES = "replaces"
    MAY_REPLACE = "may_replace"
    """Both stand. Confirming it makes it `REPLACES`."""
    CONTRADICTS = "contradicts"
    RESOLVES = "resolves"
    ALTERNATIVE = "alternative"
    DEPENDS_ON = "depends_on"
    RELATED = "related"


class CorrectionAction(StrEnum):
    CONFIRM = "confirm"
    RETYPE = "retype"
    REMOVE = "remove"
    REWORD = "reword"
    MERGE = "merge"
    RELATE = "relate"
    """It added the relation that is its target."""
    DISMISS = "dismiss"
    CLOSE = "close"
    MARK = "mark"
    """It added the decision that is its target, from a message."""


class Batch(InSpace, Model):
    __tablename__ = "story_batches"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    review_id: Mapped[str] = mapped_column(index=True)
    """The review that saved it. Facts outlive their review's record."""
    made_by: Mapped[str]
    """A model's name, `BY_RULES` or `BY_A_PERSON`."""
    saved_at: Mapped[datetime] = mapped_column(default=clock.now)


class StoryPublication(InSpace, Model):
    __tablename__ = "story_publications"

    space_id: Mapped[str] = belongs_to("spaces.id", primary_key=True)
    last_batch: Mapped[int] = mapped_column(Serial, primary_key=True)
    recorded_at: Mapped[datetime] = mapped_column(default=clock.now)


class InBatch(InSpace):
    batch_id: Mapped[int] = belongs_to("story_batches.id")


class Checkpoint(InWorkspace, Model):
    """A batch has read this version of a source, up to a code point."""

    __tablename__ = "story_readings"

    source_id: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    batch_id: Mapped[int] = belongs_to("story_batches.id", primary_key=True, index=True)
    conversation_id: Mapped[str | None] = mapped_column(index=True)
    read_to: Mapped[int]
    is_whole: Mapped[bool]


class Entity(InSpace, Model):
    """One stable node. It can be seen once a change to it can."""

    __tablename__ = "story_entities"
    __table_args__ = (sa.UniqueConstraint("space_id", "key"), sa.Index(None, "space_id", "due_at"))

    id: Mapped[Id]
    kind: Mapped[EntityKind]
    key: Mapped[str | None]
    """What finds it again: a subject's folded name, or a task's id."""
    text: Mapped[str]
    due_at: Mapped[datetime | None]


class StoryEvent(InBatch, Model):
    __tablename__ = "story_events"
    __table_args__ = (
        sa.Index("ix_story_events_in_time", "space_id", "occurred_at", "id"),
        sa.Index("ix_story_events_by_kind", "space_id", "kind", "occurred_at", "id"),
        sa.Index("ix_story_events_by_entity", "entity_id", "kind", "occurred_at"),
    )

    id: Mapped[Id]
    kind: Mapped[EventKind]
    text: Mapped[str]
    speaker: Mapped[str]
    occurred_at: Mapped[datetime]
    entity_id: Mapped[str] = belongs_to("story_entities.id", index=False)
    """What it stated, restated or finished."""
    subject_id: Mapped[str | None] = refers_to("story_entities.id")
    """Its story."""


class EntityChange(InBatch, Model):
    """What an event did to an entity."""

    __tablename__ = "story_changes"
    __table_args__ = (sa.Index("ix_story_changes_in_time", "entity_id", "occurred_at", "event_id"),)

    event_id: Mapped[str] = belongs_to("story_events.id", primary_key=True)
    entity_id: Mapped[str] = belongs_to("story_entities.id", primary_key=True)
    kind: Mapped[ChangeKind]
    occurred_at: Mapped[datetime]


class Relation(InBatch, Model):
    """Reads "source `kind` target", on the evidence of its event."""

    __tablename__ = "story_relations"

    id: Mapped[Id]
    kind: Mapped[RelationKind]
    source_id: Mapped[str] = belongs_to("story_entities.id")
    target_id: Mapped[str] = belongs_to("story_entities.id")
    event_id: Mapped[str] = belongs_to("story_events.id")
    occurred_at: Mapped[datetime]


class Evidence(InSpace, Model):
    """It has no foreign key to its source, which it outlives."""

    __tablename__ = "story_evidence"
    __table_args__ = (sa.Index("ix_story_evidence_recalled", "space_id", "recalled_at"),)

    id: Mapped[Id]
    event_id: Mapped[str] = belongs_to("story_events.id")
    rank: Mapped[int]
    """0 for the statement itself."""
    source_kind: Mapped[SourceKind]
    source_id: Mapped[str] = mapped_column(index=True)
    source_ref: Mapped[str]
    """The source system's own id for it."""
    conversation_id: Mapped[str | None] = mapped_column(index=True)
    version: Mapped[int]
    start: Mapped[int]
    end: Mapped[int]
    quote: Mapped[str]
    speaker: Mapped[str]
    said_at: Mapped[datetime]
    recalled_at: Mapped[datetime | None]


class PromiseRow(InBatch, Model):
    """A dated request, as a span of one version of a message, and the message that agreed."""

    __tablename__ = "story_promises"

    id: Mapped[Id]
    request_id: Mapped[str] = belongs_to("messages.id")
    version: Mapped[int]
    start: Mapped[int]
    end: Mapped[int]
    answer_id: Mapped[str] = belongs_to("messages.id")
    who: Mapped[str]
    offered_at: Mapped[datetime | None]
    """When the person who agreed was offered a task for it."""
    due_at: Mapped[datetime]
    occurred_at: Mapped[datetime]


class Correction(InSpace, Model):
    __tablename__ = "story_corrections"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    action: Mapped[CorrectionAction]
    target_id: Mapped[str] = mapped_column(index=True)
    """An entity or a relation."""
    value: Mapped[str | None]
    """The new or confirmed type, the new words, or the entity that it is merged into."""
    user_id: Mapped[str | None] = refers_to("users.id")
    recorded_at: Mapped[datetime] = mapped_column(default=clock.now)
    undone_at: Mapped[datetime | None]
    undone_by: Mapped[str | None] = refers_to("users.id")


class Tie(InWorkspace, Model):
    """A person's choice to tie a work item to a decision, or to untie it."""

    __tablename__ = "story_ties"

    task_id: Mapped[str] = belongs_to("tasks.id", primary_key=True)
    decision_id: Mapped[str] = belongs_to("story_entities.id", primary_key=True, index=True)
    is_tied: Mapped[bool]
