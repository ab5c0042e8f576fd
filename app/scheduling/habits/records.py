"""Adding, changing and deleting habits."""

from collections.abc import Mapping
from datetime import date, time, timedelta
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field
from sqlalchemy import select, update

from app.accounts.actor import Actor, load
from app.agenda.changes import changing
from app.agenda.models import Event, Habit
from app.agenda.profile import section_of
from app.agenda.recurrence import WEEKDAYS
from app.agenda.wording import A_MONDAY, listed
from app.core import clock, dates
from app.core.db import Json, db, insert
from app.core.errors import BadInput
from app.core.i18n import _, ngettext
from app.core.ids import new_id
from app.core.shapes import Blank, Shape, Title
from app.scheduling.habits import places
from app.tasks.models import MAX_SECTIONS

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
    if places.length_of_hours(fields.earliest, fields.latest) < fields.sections * section_of(actor):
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
    """A new name, or more times a week, leaves the blocks that it has as good as they were."""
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
    days: list[date] = [A_MONDAY + timedelta(days=number) for number in range(7)]
    return list(enumerate(map(dates.weekday, days)))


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
