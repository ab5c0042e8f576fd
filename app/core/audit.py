"""The audit trail: who did what to which row, along a trace."""

from app.core import clock
from app.core.db import db
from app.core.logs import trace_id
from app.core.models import AuditEntry


def record(
    workspace_id: str, user_id: str | None, action: str, subject_id: str, **detail: object
) -> None:
    """Call this in the transaction that does the deed."""
    db.session.add(
        AuditEntry(
            workspace_id=workspace_id,
            user_id=user_id,
            trace_id=trace_id(),
            action=action,
            subject_id=subject_id,
            detail=detail,
            at=clock.real_now(),
        )
    )
