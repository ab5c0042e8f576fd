from datetime import UTC, date, datetime, time
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.agenda.ics.series import Amendment
from app.agenda.spans import Span
from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model, belongs_to, refers_to

ENDLESS = datetime(9000, 1, 1, tzinfo=UTC)
_AMENDED = sa.text("amendments IS NOT NULL")


class DaySettings(InWorkspace, Model):
    """Where a person departs from the default day profile. Empty columns mean the default."""

    __tablename__ = "day_settings"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    bells: Mapped[str | None]
    """A line for each part of the day, of ranges such as "08:00-08:45 08:55-09:40"."""
    hours: Mapped[str | None]
    """One line of such ranges."""
    workdays: Mapped[str | None]
    """Digits, with Monday as 0."""
    holidays: Mapped[str | None]
    """A country code, or "" for no holidays. The default is the time zone's country."""
    term_start: Mapped[date | None]
    urgent_hours: Mapped[int | None]
    quiet_start: Mapped[time | None]
    quiet_end: Mapped[time | None]
    buffer_minutes: Mapped[int | None]
    daily_limit: Mapped[int | None]
    """In sections."""


class AvoidedTime(InWorkspace, Model):
    """Time that one of a person's preferences keeps free of work. No hours means whole days."""

    __tablename__ = "avoided_times"

    preference_id: Mapped[str] = belongs_to("preferences.id", primary_key=True)
    user_id: Mapped[str] = belongs_to("users.id")
    weekdays: Mapped[str]
    """Digits, with Monday as 0. Hours that cross midnight belong to the day that they begin on."""
    start: Mapped[time | None]
    end: Mapped[time | None]


class MarkedDay(InWorkspace, Model):
    __tablename__ = "marked_days"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    follows: Mapped[date | None]
    """The other day whose classes are held on it. None makes it a day off."""


class ImportedCalendar(InSpace, Model):
    __tablename__ = "imported_calendars"

    id: Mapped[Id]
    name: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=clock.now)
    timetable: Mapped[bool] = mapped_column(default=False)
    """Its events are classes, which a marked day removes or repeats."""
    subscribed: Mapped[bool] = mapped_column(default=False)
    """It follows an address, so no uploaded file touches it."""
    courses: Mapped[Json | None] = mapped_column(deferred=True)
    """A timetable as it was read, so that its classes can follow the bells and the term."""
    originals: Mapped[Json | None] = mapped_column(deferred=True)
    """By event id, what the source says of the events that the person changed or deleted."""

    version: Mapped[int] = mapped_column(server_default="1")
    __mapper_args__ = {"version_id_col": version}  # noqa: RUF012


class Habit(InSpace, Model):
    """So many sittings a week, at times that the planner finds."""

    __tablename__ = "habits"

    id: Mapped[Id]
    title: Mapped[str]
    times_per_week: Mapped[int]
    sections: Mapped[int]
    weekdays: Mapped[str | None]
    """Digits, with Monday as 0."""
    earliest: Mapped[str | None]
    latest: Mapped[str | None]
    """Like `earliest`, "HH:MM" on the wall clock."""
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    version: Mapped[int] = mapped_column()
    __mapper_args__ = {"version_id_col": version}  # noqa: RUF012

    @property
    def days(self) -> list[int] | None:
        return [int(digit) for digit in self.weekdays] if self.weekdays else None


class Rsvp(StrEnum):
    PENDING = "pending"
    ACCEPTED = "accepted"
    DECLINED = "declined"


class Meeting(InWorkspace, Model):
    """A meeting as its guests last got it. It has the id of the organiser's event."""

    __tablename__ = "meetings"

    id: Mapped[Id]
    organiser_id: Mapped[str | None] = refers_to("users.id")
    title: Mapped[str]
    location: Mapped[str]
    start: Mapped[datetime]
    end: Mapped[datetime]
    cancelled: Mapped[bool] = mapped_column(default=False)
    revision: Mapped[int] = mapped_column(default=0)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Attendee(InWorkspace, Model):
    __tablename__ = "meeting_attendees"

    meeting_id: Mapped[str] = belongs_to("meetings.id", primary_key=True)
    user_id: Mapped[str] = belongs_to("users.id", primary_key=True, index=True)
    position: Mapped[int]
    """The organiser's is 0."""
    rsvp: Mapped[Rsvp]
    """A copy of their event's `rsvp`. Deleting the event counts as declining."""
    feishu_rsvp: Mapped[Rsvp | None]
    """Their answer in Feishu, if they are invited there."""
    invitation_id: Mapped[str | None] = refers_to("proposals.id")
    told_revision: Mapped[int | None]


class BlockOutcome(StrEnum):
    DONE = "done"
    MISSED = "missed"


class FeishuRole(StrEnum):
    ORGANISER = "organiser"
    ATTENDEE = "attendee"


class Event(InSpace, Model):
    """A single event or a whole series, in its owner's space.

    An all-day event's times are midnight UTC of its dates, and its end is exclusive.
    """

    __tablename__ = "schedule_events"
    __table_args__ = (
        sa.Index(None, "space_id", "latest"),
        sa.Index(
            "ix_schedule_events_amended",
            "space_id",
            sqlite_where=_AMENDED,
            postgresql_where=_AMENDED,
        ),
    )

    id: Mapped[Id]
    title: Mapped[str]
    location: Mapped[str] = mapped_column(default="")
    start: Mapped[datetime]
    end: Mapped[datetime]
    all_day: Mapped[bool] = mapped_column(default=False)
    busy: Mapped[bool] = mapped_column(default=True)
    earliest: Mapped[datetime]
    latest: Mapped[datetime]
    """With `earliest`, the bounds of all its occurrences."""

    remind_before: Mapped[int | None]
    """How many minutes before each occurrence its owner is reminded."""

    series: Mapped[str | None]
    """The iCalendar text that a recurring event's occurrences are computed from."""
    skipped: Mapped[list[str]] = mapped_column(default=list)
    """Keys of occurrences that the person deleted or changed here."""
    detached_from: Mapped[str | None] = belongs_to("schedule_events.id")
    """The series that this event replaces one occurrence of."""
    detached_key: Mapped[str | None]
    """The key of that occurrence."""
    amendments: Mapped[list[Json] | None] = mapped_column(sa.JSON(none_as_null=True))
    """Changes to many occurrences. They may move some outside `earliest` and `latest`."""
    on_workdays: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    """The series is held only on its owner's working days."""

    calendar_id: Mapped[str | None] = belongs_to("imported_calendars.id")
    uid: Mapped[str | None]
    fingerprint: Mapped[str | None]
    feishu_role: Mapped[FeishuRole | None]
    """Set if it came from its owner's Feishu calendar."""

    task_id: Mapped[str | None] = refers_to("tasks.id")
    task_source_type: Mapped[str | None]
    makeup_for_event_id: Mapped[str | None] = refers_to("schedule_events.id")
    active_preview_id: Mapped[str | None] = refers_to("proposals.id")
    pinned: Mapped[bool] = mapped_column(default=False)
    """A block that no plan moves."""
    outcome: Mapped[BlockOutcome | None]
    """What its owner said of a block once it had begun."""
    habit_id: Mapped[str | None] = mapped_column(index=True)
    """No foreign key, since a past block stays a habit's after the habit is deleted."""
    meeting_id: Mapped[str | None] = mapped_column(index=True)
    """The meeting that it belongs to. The organiser's event has its own id here."""
    rsvp: Mapped[Rsvp | None]

    version: Mapped[int] = mapped_column()
    __mapper_args__ = {"version_id_col": version}  # noqa: RUF012

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def amended(self) -> list[Amendment]:
        return [Amendment.model_validate(each) for each in self.amendments or ()]
