"""A conversation's query task, and the short-lived snapshots of what it found."""

from datetime import timedelta

from sqlalchemy import delete, select, update

from app.accounts.actor import Actor, load
from app.conversations import provenance
from app.conversations.models import Conversation
from app.core import clock, outbox
from app.core.db import Json, db, insert, transaction
from app.core.errors import Expired, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.queues import Queue
from app.query.catalog import CallScope, ResultItem, ToolResult
from app.query.models import QueryTask, ResultSnapshot

LASTS = timedelta(minutes=30)
SWEPT_AFTER = 2 * LASTS
"""An expired snapshot is kept until then, so that reading it says "expired", not "unknown"."""
SWEEP = outbox.JobTopic("query.sweep", Queue.REVIEW)


def active_task(conversation_id: str) -> QueryTask | None:
    return db.session.scalar(select(QueryTask).where(QueryTask.active_in == conversation_id))


def end_task(conversation_id: str) -> None:
    with transaction():
        ended = update(QueryTask).where(QueryTask.active_in == conversation_id)
        db.session.execute(ended.values(active_in=None, conditions={}))


def take(
    scope: CallScope, tool: str, conditions: Json, result: ToolResult, call_id: str
) -> ResultSnapshot:
    """Make `result` the conversation's active one. Another tool begins another task."""
    conversation = load(scope.actor, Conversation, scope.conversation_id or "")
    db.session.refresh(conversation, with_for_update={"key_share": True})
    task = _task_for(conversation, tool)
    provenance.shown([task.id])  # A follow-up keeps the conditions of the question before it.
    task.version += 1
    task.conditions, task.active_result_ref = conditions, new_id("res")
    subject = conditions.get("subject")
    snapshot = ResultSnapshot(
        result_ref=task.active_result_ref,
        result_version=task.version,
        result_type=tool,
        workspace_id=conversation.workspace_id,
        space_id=conversation.space_id,
        project_id=scope.project_id,
        conversation_id=conversation.id,
        task_id=task.id,
        subject=None if subject is None else str(subject),
        result_json={
            "items": [item.model_dump(mode="json", exclude_defaults=True) for item in result.items],
            "has_more": result.has_more,
        },
        source_tool_call_id=call_id,
        trace_id=trace_id(),
        expires_at=clock.now() + LASTS,
    )
    insert(snapshot)
    provenance.track(snapshot, snapshot.result_json, result.source_ids)
    provenance.untrack(task.id)
    provenance.track(task, conditions)
    swept_at = clock.now() + SWEPT_AFTER
    outbox.send(SWEEP, snapshot.workspace_id, at=swept_at, result_ref=snapshot.result_ref)
    return snapshot


def read(
    actor: Actor, result_ref: str, conversation_id: str, subject: str | None
) -> ResultSnapshot:
    """Anything that it is not bound to gets the same refusal as an id that does not exist."""
    snapshot = load(actor, ResultSnapshot, result_ref)
    if (snapshot.conversation_id, snapshot.subject) != (conversation_id, subject):
        raise Forbidden
    if snapshot.expires_at <= clock.now():
        raise Expired(_("This result has expired. Ask again."))
    return snapshot


def active_result(task: QueryTask) -> ResultSnapshot | None:
    """It may have expired."""
    return db.session.get(ResultSnapshot, task.active_result_ref or "")


def items_of(snapshot: ResultSnapshot) -> tuple[ResultItem, ...]:
    return tuple(map(ResultItem.model_validate, snapshot.result_json["items"]))


def of_trace(conversation_id: str) -> list[str]:
    """The refs of the results that the present trace found for a conversation."""
    found = select(ResultSnapshot.result_ref).filter_by(
        conversation_id=conversation_id, trace_id=trace_id()
    )
    return list(db.session.scalars(found.order_by(ResultSnapshot.result_ref)))


def sweep(result_ref: str) -> None:
    with transaction():
        db.session.execute(delete(ResultSnapshot).where(ResultSnapshot.result_ref == result_ref))
        provenance.untrack(result_ref)


def erase_copies(erasure: provenance.Erasure) -> None:
    db.session.execute(
        delete(ResultSnapshot).where(ResultSnapshot.result_ref.in_(erasure.copy_ids))
    )
    asking = update(QueryTask).where(QueryTask.id.in_(erasure.copy_ids))
    db.session.execute(asking.values(active_in=None, conditions={}))


def _task_for(conversation: Conversation, tool: str) -> QueryTask:
    task = active_task(conversation.id)
    if task and task.tool == tool:
        return task
    if task:
        end_task(conversation.id)
    task = QueryTask(
        id=new_id("qry"),
        workspace_id=conversation.workspace_id,
        space_id=conversation.space_id,
        conversation_id=conversation.id,
        active_in=conversation.id,
        tool=tool,
        conditions={},
        version=0,
    )
    insert(task)
    return task
