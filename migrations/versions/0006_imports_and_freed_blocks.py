"""What an import or a tick must not lose: originals, courses and freed blocks"""

from collections import defaultdict
from datetime import datetime
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

UNKNOWN_TIME = "1900-01-01T00:00:00Z"
REFERENCES = {
    "task_id": ("tasks.id", "CASCADE"),
    "makeup_for_event_id": ("schedule_events.id", "SET NULL"),
    "active_preview_id": ("proposals.id", "SET NULL"),
    "space_id": ("spaces.id", "CASCADE"),
    "workspace_id": ("workspaces.id", "CASCADE"),
}


def upgrade() -> None:
    for column in (
        sa.Column("courses", sa.JSON(none_as_null=True)),
        sa.Column("originals", sa.JSON(none_as_null=True)),
        sa.Column("version", sa.Integer(), nullable=False, server_default="1"),
    ):
        op.add_column("imported_calendars", column)
    _note_edited_events()

    op.create_table(
        "freed_blocks",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("title", sa.Text()),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("start", sa.DateTime(), nullable=False),
        sa.Column("end", sa.DateTime(), nullable=False),
        sa.Column("all_day", sa.Boolean(), nullable=False),
        sa.Column("busy", sa.Boolean(), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("remind_before", sa.Integer()),
        sa.Column("task_source_type", sa.Text()),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("shared_with", sa.JSON(), nullable=False),
        *(
            sa.Column(name, sa.Text(), sa.ForeignKey(to, ondelete=then), nullable=then != "CASCADE")
            for name, (to, then) in REFERENCES.items()
        ),
    )
    for name in REFERENCES:
        op.create_index(f"ix_freed_blocks_{name}", "freed_blocks", [name])


def _note_edited_events() -> None:
    """An imported event that no longer fits its fingerprint has been edited by its owner.

    What the source said is not known. An original that differs in title and time keeps both. The
    fingerprint leaves out the place, so any uploaded event that was ever changed keeps that too.
    """
    events = sa.table(
        "schedule_events",
        *map(sa.column, ("id", "calendar_id", "uid", "fingerprint", "title", "location", "series")),
        sa.column("version"),
        *(sa.column(name, sa.DateTime()) for name in ("start", "end")),
        *(sa.column(name, sa.Boolean()) for name in ("all_day", "busy")),
    )
    calendars = sa.table(
        "imported_calendars",
        sa.column("id"),
        sa.column("subscribed", sa.Boolean()),
        sa.column("originals", sa.JSON()),
    )
    uploaded = set(op.get_bind().scalars(sa.select(calendars.c.id).where(~calendars.c.subscribed)))
    originals: dict[str, dict[str, Any]] = defaultdict(dict)
    singles = sa.select(events).where(
        events.c.calendar_id.is_not(None), events.c.series.is_(None), events.c.version > 1
    )
    for event in op.get_bind().execute(singles):
        facts = [event.title, _stamp(event.start), _stamp(event.end), str(event.all_day)]
        unknown: dict[str, str] = {}
        if sha256("\n".join(facts).encode()).hexdigest()[:32] != event.fingerprint:
            unknown |= {"title": "", "start": UNKNOWN_TIME, "end": UNKNOWN_TIME}
        if event.calendar_id in uploaded and event.location:
            unknown["location"] = ""
        if unknown:
            same = ("uid", "fingerprint", "title", "location", "all_day", "busy", "series")
            was = {name: getattr(event, name) for name in same}
            was |= {"start": f"{event.start.isoformat()}Z", "end": f"{event.end.isoformat()}Z"}
            was |= unknown
            was |= {"earliest": was["start"], "latest": was["end"]}
            originals[event.calendar_id][event.id] = was
    for calendar_id, edited in originals.items():
        this = calendars.update().where(calendars.c.id == calendar_id)
        op.get_bind().execute(this.values(originals=edited))


def _stamp(moment: datetime) -> str:
    return f"{moment:%Y%m%dT%H%M%SZ}"
