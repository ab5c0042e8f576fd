"""Adding, changing and deleting habits, and where a habit's blocks may go."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field
from sqlalchemy import select, update

from app.accounts.actor import Actor, load
from app.agenda.changes import changing
from app.agenda.day import DAY, DayProfile, Hours
from app.agenda.models import Event, Habit
from app.agenda.profile import section_of
from app.agenda.recurrence import WEEKDAYS
from app.agenda.spans import Span, monday_of
from app.agenda.wording import A_MONDAY, listed
from app.core import clock, dates
from app.core.db import Json, db, insert
from app.core.errors import BadInput
from app.core.i18n import _, ngettext
from app.core.ids import new_id
from app.core.shapes import Blank, Shape, Title
from app.tasks.models import MAX_SECTIONS

DAWN, NIGHT = time(7), time(22)
"""The other end of a habit's hours, when only one is given."""

MOST_HABITS = 20


def _weekday(value: object) -> object:
    name = value[:2].upper() if isinstance(value, str) else ""
    return WEEKDAYS.index(name) if name in WEEKDAYS else value


def _wall_time(text: str) -> str:
    try:
        return f"{time.fromisoformat('00:00' if text == '24:00' else text.zfill(5)):%H:%M}"
    except ValueError:
        raise ValueError(_("Enter a time, such as 14:30.")) from None


Weekday = Annotated[int, Field(ge=0, le=6), BeforeValidator(_weekday)]
WallTime = Annotated[Annotated[str, AfterValidator(_wall_time)] | None, Blank]
Times = Annotated[int, Field(ge=1, le=7)]


class HabitFields(Shape):
    title: Title
    times_per_week: Times
    sections: Annotated[int, Field(ge=1, le=MAX_SECTIONS)] = 1
    days: Annotated[
        list[Weekday] | None, AfterValidator(lambda days: sorted(set(days or ())) or None)
    ] = Field(None, description="Monday is 0")
    earliest: WallTime = Field(None, description="HH:MM. With either hour, it leaves working time")
    latest: WallTime = Field(None, description="HH:MM, by which a block ends")

    @classmethod
    def of(cls, habit: Habit) -> "HabitFields":
        return cls.model_validate(habit, from_attributes=True)


class HabitChanges(HabitFields):
    """Any of a habit's fields. Those that are left out stay as they are."""

    title: Title = ""
    times_per_week: Times = 1


def all_of(actor: Actor) -> list[Habit]:
    theirs = select(Habit).filter_by(space_id=actor.space())
    return list(db.session.scalars(theirs.order_by(Habit.id)))


def called(actor: Actor, title: str) -> Habit | None:
    return next((one for one in all_of(actor) if one.title.casefold() == title.casefold()), None)


def coming_blocks(habit_id: str) -> list[Event]:
    blocks = select(Event).where(Event.habit_id == habit_id, Event.start > clock.now())
    return list(db.session.scalars(blocks.order_by(Event.start)))


def check(actor: Actor, fields: HabitFields, *, is_new: bool) -> None:
    if is_new and len(all_of(actor)) >= MOST_HABITS:
        message = _("You can keep up to %(most)d habits.", most=MOST_HABITS)
        raise BadInput(message, reason="too_many_habits")
    if fields.days and len(fields.days) < fields.times_per_week:
        message = _("Each time needs a day of its own. Choose more days, or fewer times.")
        raise BadInput(message, field="days")
    if length_of_hours(fields.earliest, fields.latest) < fields.sections * section_of(actor):
        raise BadInput(_("These hours are too short to hold it."), field="latest")


def add(actor: Actor, fields: HabitFields) -> Habit:
    habit = Habit(id=new_id("hab"), workspace_id=actor.workspace_id, space_id=actor.space())
    with changing(actor.workspace_id, actor.user_id):
        check(actor, fields, is_new=True)
        _write(habit, fields)
        insert(habit)
    return habit


def change(actor: Actor, habit_id: str, changes: HabitFields) -> Habit:
    with changing(actor.workspace_id, actor.user_id):
        habit = load(actor, Habit, habit_id)
        before = HabitFields.of(habit)
        given = {name: getattr(changes, name) for name in changes.model_fields_set}
        after = before.model_copy(update=given)
        check(actor, after, is_new=False)
        rename_blocks(habit, after.title)
        _write(habit, after)
        for block in coming_blocks(habit.id) if outdates_blocks(before, after) else ():
            if not block.pinned:
                db.session.delete(block)
        db.session.flush()
    return habit


def outdates_blocks(before: HabitFields, after: HabitFields) -> bool:
    """Whether its coming blocks must go. A new title, or more times a week, keeps them."""
    kept = {"title", "times_per_week"}
    is_same = before.model_dump(exclude=kept) == after.model_dump(exclude=kept)
    return not is_same or after.times_per_week < before.times_per_week


def rename_blocks(habit: Habit, title: str) -> None:
    namesakes = update(Event).where(Event.habit_id == habit.id, Event.title == habit.title)
    db.session.execute(namesakes.values(title=title))


def remove(actor: Actor, habit_id: str) -> None:
    """Its past blocks stay."""
    with changing(actor.workspace_id, actor.user_id):
        for row in (load(actor, Habit, habit_id), *coming_blocks(habit_id)):
            db.session.delete(row)
        db.session.flush()


def weekday_names() -> list[tuple[int, str]]:
    return [(number, dates.weekday(A_MONDAY + number * DAY)) for number in range(7)]


def in_words(actor: Actor, habit: Habit | HabitFields) -> str:
    often = ngettext("%(num)d time a week", "%(num)d times a week", habit.times_per_week)
    length = dates.length(habit.sections * section_of(actor))
    parts = [_("Every day") if habit.times_per_week == len(WEEKDAYS) else often]
    parts += [_("%(length)s each time", length=length)]
    parts += [name for number, name in weekday_names() if number in (habit.days or ())]
    parts += [_("from %(hour)s", hour=habit.earliest)] if habit.earliest else []
    parts += [_("ending by %(hour)s", hour=habit.latest)] if habit.latest else []
    return listed(parts)


def _write(habit: Habit, fields: HabitFields) -> None:
    for name in HabitFields.model_fields.keys() - {"days"}:
        setattr(habit, name, getattr(fields, name))
    habit.weekdays = "".join(map(str, fields.days or ())) or None


def form_values(fields: HabitFields) -> Json:
    return dict(fields) | {f"day_{number}": True for number in fields.days or ()}


def read_form(posted: Mapping[str, str]) -> Json:
    days = [number for number in range(len(WEEKDAYS)) if posted.get(f"day_{number}")]
    return dict(posted.items()) | {"days": days}


def week_of(moment: datetime, profile: DayProfile) -> Span:
    return Span.of_days(monday_of(moment.astimezone(profile.zone).date()), 7, profile.zone)


def places_within(habit: Habit, profile: DayProfile, window: Span) -> list[Span]:
    """In its own hours if it has any, else in working time. The calendar is not consulted."""
    has_hours = bool(habit.earliest or habit.latest)
    if has_hours or habit.days or habit.times_per_week > len(profile.workdays):
        profile = replace(profile, workdays=frozenset(range(7)), holidays="")
    if has_hours:
        spans = profile.stretches(_hours(habit), habit.sections * profile.section, window)
    else:
        spans = [slot.span for slot in profile.slots(habit.sections, window)]
    days = ((span, profile.day_of(span)) for span in spans)
    return [span for span, day in days if day.weekday() in (habit.days or range(7))]


def blocks_owed(
    habit: Habit, profile: DayProfile, week: Span, window: Span, used: set[date]
) -> int:
    """How many blocks the week should have, with those on the days in `used`.

    A week that the habit or the plan covers only in part has its share. One that has fallen behind
    makes up what its remaining days can hold.
    """
    places = places_within(habit, profile, week)
    days = {profile.day_of(span) for span in places}
    if not days:
        return habit.times_per_week if week.start <= window.start else 0
    since = min(habit.created_at, window.start)
    beyond = {profile.day_of(span) for span in places if span.end > window.end}
    covered = {profile.day_of(span) for span in places if span.start >= since} - beyond
    ahead = {profile.day_of(span) for span in places if window.contains(span)}
    share = int(habit.times_per_week * len(covered) / len(days) + 0.5)
    return min(share, len(used | ahead))


def length_of_hours(earliest: str | None, latest: str | None) -> timedelta:
    hours = _hours(Habit(earliest=earliest, latest=latest))
    start, end = (datetime.combine(date.min, each) for each in (hours.start, hours.end))
    return end - start + (DAY if hours.end == time.min else timedelta(0))


def _hours(habit: Habit) -> Hours:
    start, end = (each and time.fromisoformat(each) for each in (habit.earliest, habit.latest))
    return Hours(
        start or (DAWN if not end or end > time(9) else time(5)),
        end or (NIGHT if not start or start < time(20) else time.min),
    )
