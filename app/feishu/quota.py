"""The month's count of calls to Feishu, whose free plan gives a tenant's apps 10,000 in all."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from flask import current_app
from sqlalchemy import update
from sqlalchemy.dialects import postgresql, sqlite

from app.core import clock, outbox
from app.core.db import changed, db, fenced, is_sqlite, transaction
from app.feishu.models import Usage

RESUME = outbox.JobTopic("feishu.resume")
FREE_CALLS = 10_000
RESERVE = 1_500
"""What optional calls leave over at the month's end."""
HEAD_START = 500
ZONE = ZoneInfo("Asia/Shanghai")
_EXEMPT = ("/open-apis/auth/", "/open-apis/authen/", "/open-apis/contact/", "/callback/")


def is_counted(target: str) -> bool:
    return not target.startswith(_EXEMPT)


def this_month() -> date:
    return clock.real_now().astimezone(ZONE).date().replace(day=1)


def renews_at() -> datetime:
    return datetime.combine((this_month() + timedelta(days=31)).replace(day=1), time.min, ZONE)


def usage(workspace_id: str) -> Usage:
    found = db.session.get(Usage, (workspace_id, this_month()), populate_existing=True)
    return found or Usage(calls=0, spent=False)


def is_short(workspace_id: str) -> bool:
    """Whether calls are going faster than the free plan's would last."""
    began = datetime.combine(this_month(), time.min, ZONE)
    gone = (clock.real_now() - began) / (renews_at() - began)
    return usage(workspace_id).calls > HEAD_START + gone * (FREE_CALLS - RESERVE - HEAD_START)


def count(workspace_id: str) -> bool:
    """Add one call. Returns whether the quota was spent when Feishu last said."""
    add = (sqlite.insert(Usage) if is_sqlite() else postgresql.insert(Usage)).values(
        workspace_id=workspace_id, month=this_month(), calls=1, spent=False
    )
    add = add.on_conflict_do_update(
        index_elements=["workspace_id", "month"], set_={"calls": Usage.calls + 1}
    )
    with _own_transaction():
        return db.session.scalars(add.returning(Usage.spent)).one()


def set_spent(workspace_id: str, *, spent: bool) -> None:
    month = update(Usage).filter_by(workspace_id=workspace_id, month=this_month(), spent=not spent)
    with _own_transaction(), clock.pretend(None):
        if changed(month.values(spent=spent)):
            at, timer = renews_at() if spent else None, f"feishu-quota:{workspace_id}"
            outbox.send(RESUME, workspace_id, at=at, timer=timer, workspace_id=workspace_id)


@contextmanager
def _own_transaction() -> Iterator[None]:
    """In a session of its own: the caller's rows stay loaded, and its job's lease is not asked."""
    with current_app.app_context(), fenced(lambda: None), transaction():
        yield
