"""Where a card, a topic or a work item came from, read from the last run that shaped it."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, Field
from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute

from app.accounts.actor import Actor
from app.assistant.models import Mode, Run, Topic
from app.assistant.traces import Agent, Step
from app.console import runs
from app.conversations import sources
from app.core.db import db
from app.tasks import records


class Origin(BaseModel):
    """Empty when no run that the reader may see lies behind it."""

    run_id: str | None = None
    topic_id: str | None = None
    conversation_mode: Mode | None = None
    readiness_score: float | None = None
    active_agent: Agent | None = None
    context_layers_hit: list[str] = []
    trigger_reason: runs.Trigger | None = None
    source_thread_key: str | None = None
    topic_title: str | None = None
    run_conversation_id: str | None = None
    run_message_id: str | None = None


class Maker(StrEnum):
    MOUNTED_AI = "mounted_ai"
    MIRRORED_MESSAGE = "mirrored_message"
    DIRECT = "direct"


class WorkItem(Origin):
    id: str
    title: str
    project_id: str | None
    plan_id: str | None
    owner_id: str | None
    deadline_at: datetime | None
    completed_at: datetime | None
    source_message_ids: list[str]
    agent_trace_summary: list[Step]
    context_slice_summary: dict[str, int] = Field(description="How much each layer held")
    replacement_origin: Maker = Field(
        description="A run, a message that had no run, or neither: a form or the API"
    )


def by(
    actor: Actor, key: InstrumentedAttribute[str | None], ids: Collection[str]
) -> dict[str, Origin]:
    """For each of `ids` that a run has as its `key`, the origin that the last such run gives."""
    # Appending nothing keeps SQLite from reading every run of these spaces by their index.
    readable = Run.space_id.concat("").in_(actor.spaces)
    last = select(func.max(Run.id), key).where(key.in_(ids), readable)
    keys = {run_id: found for run_id, found in db.session.execute(last.group_by(key)) if found}
    found = runs.outlines(actor, Run.id.in_(keys), limit=len(keys))
    return {keys[run.id]: origin for run, origin in zip(found, _origins(found), strict=True)}


def work_item(actor: Actor, task_id: str) -> WorkItem:
    task = records.get(actor, task_id)
    said = list(sources.readable(actor, task.source_message_ids))
    last = runs.outlines(actor, Run.message_id.in_(said), limit=1)
    without_a_run = Maker.MIRRORED_MESSAGE if task.source_message_ids else Maker.DIRECT
    return WorkItem(
        **dict(next(iter(_origins(last)), Origin())),
        id=task.id,
        title=task.title,
        project_id=task.project_id,
        plan_id=task.plan_id,
        owner_id=task.owner_id,
        deadline_at=task.deadline_at,
        completed_at=task.completed_at,
        source_message_ids=said,
        agent_trace_summary=last[0].agent_trace if last else [],
        context_slice_summary=runs.replay(actor, last[0].id).context_sizes if last else {},
        replacement_origin=Maker.MOUNTED_AI if last else without_a_run,
    )


def _origins(found: list[runs.RunOutline]) -> list[Origin]:
    theirs = select(Topic.id, Topic.readiness, Topic.title)
    rows = db.session.execute(theirs.where(Topic.id.in_([run.topic_id for run in found]))).all()
    readiness, titles = {row.id: row.readiness for row in rows}, {row.id: row.title for row in rows}
    return [
        Origin(
            run_id=run.id,
            topic_id=run.topic_id,
            conversation_mode=run.mode,
            readiness_score=readiness.get(run.topic_id or ""),
            active_agent=run.active_agent,
            context_layers_hit=run.context_layers_hit,
            trigger_reason=run.trigger_reason,
            source_thread_key=run.source_thread_key,
            topic_title=titles.get(run.topic_id) or None,
            run_conversation_id=run.conversation_id,
            run_message_id=run.message_id,
        )
        for run in found
    ]
