"""What is in the sample: a student's week."""

from datetime import date, datetime, time, timedelta

from app.accounts.actor import Actor
from app.agenda import events, occurrences
from app.agenda.day import DEFAULT_BELLS, Hours
from app.agenda.fields import EventFields, Repeat
from app.agenda.imports import service as imports
from app.agenda.profile import profile_of
from app.agenda.spans import Span, at, monday_of
from app.agenda.timetables import reading as timetables
from app.assistant import turns
from app.core.i18n import _
from app.memory import preferences
from app.memory.fields import PreferenceFields
from app.memory.models import Avoid
from app.scheduling.habits import records as habits
from app.scheduling.habits.records import HabitFields
from app.tasks import records
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.models import Priority
from app.tasks.plans import service as plans

MORNING, AFTERNOON, EVENING = DEFAULT_BELLS
WAKEUP_HEADINGS = "课程名称,星期,开始节数,结束节数,老师,地点,周数"


def add_timetable(actor: Actor, monday: date) -> None:
    """Every day keeps several double sections free, so there is room whenever it is opened."""
    courses = [
        (_("Linear algebra"), "A204", 1, 2, (1, 3)),
        (_("Signals and systems"), "B310", 3, 4, (2, 4)),
        (_("Academic English"), "C102", 5, 6, (1, 5)),
        (_("Circuits lab"), "E105", 5, 8, (3,)),
        (_("Probability"), "A118", 7, 8, (2, 4)),
        (_("Data structures"), "B206", 1, 2, (5,)),
    ]
    rows = [
        f"{title},{weekday},{first},{last},,{room},1-18"
        for title, room, first, last, weekdays in courses
        for weekday in weekdays
    ]
    table = timetables.read("\n".join([WAKEUP_HEADINGS, *rows]).encode())
    content = imports.ImportedFile(name=_("Timetable"), timetable=table)
    imports.bring_in(actor, content, imports.Options(term_start=monday - timedelta(weeks=2)))


def add_meetings(actor: Actor, monday: date) -> None:
    meetings = [
        (_("Badminton"), EVENING[:2], (3, 5)),
        (_("Reading group"), AFTERNOON[:2], (6,)),
    ]
    for title, bells, weekdays in meetings:
        for weekday in weekdays:
            span = Hours(bells[0].start, bells[-1].end).on(monday + timedelta(weekday), actor.zone)
            fields = EventFields(title=title, start=span.start, end=span.end)
            events.create_series(actor, fields, Repeat.WEEKLY)


def add_long_work(actor: Actor, today: date) -> None:
    """Yesterday's sitting has no answer yet, so Today asks about it."""
    fields = TaskFields(
        title=_("Write the term paper"),
        deadline_at=at(today + timedelta(35), time(18), actor.zone),
        estimated_sections=2,
        total_sections=24,
    )
    task = records.add(actor, fields)
    for days in (-1, 0, 2):
        day = Span.of_days(today + timedelta(days), 1, actor.zone)
        free = profile_of(actor).slots(task.estimated_sections, day, occurrences.busy(actor, day))
        if free:
            sitting = EventFields(
                title=task.title, start=free[-1].span.start, end=free[-1].span.end
            )
            records.place(actor, task.id, sitting)


def add_habit(actor: Actor, today: date) -> None:
    """It has this week's blocks, as a confirmed plan would have left them."""
    fields = HabitFields(
        title=_("Go for a run"), times_per_week=3, earliest="07:00", latest="08:00"
    )
    habit = habits.add(actor, fields)
    for days in (0, 2, 4):
        day = monday_of(today) + timedelta(today.weekday() % 2 + days)
        start, end = at(day, time(7), actor.zone), at(day, time(7, 45), actor.zone)
        events.create(
            actor, EventFields(title=habit.title, start=start, end=end), habit_id=habit.id
        )


def add_tasks(actor: Actor, now: datetime) -> None:
    def end_of_day(days_ahead: int) -> str:
        return str(now.astimezone(actor.zone).date() + timedelta(days_ahead))

    tasks = [
        (_("Write the lab report"), Priority.IMPORTANT_URGENT, end_of_day(1), 2),
        (_("Revise for the probability quiz"), Priority.IMPORTANT, end_of_day(5), 3),
        (_("Draft the scholarship application"), Priority.IMPORTANT, end_of_day(12), 2),
        (_("Collect the parcel"), Priority.URGENT, end_of_day(1), 1),
        (_("Pay the dormitory fee"), Priority.URGENT, end_of_day(-1), 1),
        (_("Sort last term's notes"), Priority.NEITHER, None, 1),
    ]
    for title, priority, deadline, sections in tasks:
        fields = {"priority": priority, "deadline_at": deadline, "estimated_sections": sections}
        records.add(actor, TaskFields.model_validate({"title": title, **fields}))


def add_plan(actor: Actor, now: datetime) -> None:
    """No item has a deadline, so none competes with the lab report."""
    today = now.astimezone(actor.zone).date()
    items = [
        TaskFields(title=_("Choose a topic")),
        TaskFields(
            title=_("Book a time with the tutor"),
            remind_at=at(today + timedelta(2), time(9), actor.zone),
        ),
        TaskFields(title=_("Build a prototype"), estimated_sections=4),
    ]
    deadline = at(today + timedelta(30), time(18), actor.zone)
    plan = plans.add(actor, PlanFields(title=_("Course project"), deadline_at=deadline), items)
    records.complete(actor, plans.progress(actor, plan.id).items[0].id)


def add_preference(actor: Actor) -> None:
    late = Avoid(start=time(21, 40), end=time(7))
    preferences.add(actor, PreferenceFields(text=_("No studying late at night"), avoid=late))


def add_conversation(actor: Actor) -> None:
    """Two real turns, which a worker answers: a question, and a request that waits as a card."""
    asked = turns.submit(actor, turns.typed(actor, _("What is on my calendar tomorrow?")))
    request = turns.typed(actor, _("Add a task: return the library books"))
    turns.submit(actor, request, conversation_id=asked.conversation_id)
