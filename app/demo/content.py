"""What is in the sample: a student's week, and a team project with its group chat."""

from datetime import date, datetime, time, timedelta
from secrets import token_hex

from babel.dates import format_skeleton
from sqlalchemy import select

from app.accounts import people, projects
from app.accounts.actor import Actor, acting_for
from app.accounts.models import Role
from app.agenda import availability, events, occurrences
from app.agenda.day import DEFAULT_BELLS, Hours
from app.agenda.fields import EventFields, Repeat
from app.agenda.imports import service as imports
from app.agenda.models import Event, Rsvp
from app.agenda.profile import profile_of
from app.agenda.spans import Span, at, monday_of
from app.agenda.timetables import service as timetables
from app.assistant import turns
from app.conversations import log
from app.conversations.models import Envelope, Message, Sender
from app.core import dates
from app.core.db import db
from app.core.i18n import _, reader
from app.meetings import search
from app.meetings import service as meetings
from app.memory import preferences
from app.memory.models import Avoid
from app.memory.preferences import PreferenceFields
from app.scheduling.habits import records as habits
from app.scheduling.habits.records import HabitFields
from app.supervisor import scopes, settings
from app.supervisor.reviews import service as reviews
from app.supervisor.scopes import ReviewSource
from app.tasks import ownership, records
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.items import comments
from app.tasks.models import Priority, Status
from app.tasks.plans import service as plans

MORNING, AFTERNOON, EVENING = DEFAULT_BELLS
WAKEUP_HEADINGS = "课程名称,星期,开始节数,结束节数,老师,地点,周数"

_BETWEEN_LINES = timedelta(minutes=3)
_DEMO_IN, _DEMO_MOVED_TO = 4, 9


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
    imports.import_now(actor, content, imports.Options(term_start=monday - timedelta(weeks=2)))


def add_meetings(actor: Actor, monday: date) -> None:
    meetings = [
        (_("Badminton"), EVENING[:2], (3, 5)),
        (_("Reading group"), AFTERNOON[:2], (6,)),
    ]
    for title, bells, weekdays in meetings:
        for weekday in weekdays:
            span = Hours(bells[0].start, bells[-1].end).on(monday + timedelta(weekday), actor.zone)
            fields = EventFields(title=title, start=span.start, end=span.end)
            events.create(actor, fields, events.RULES[Repeat.WEEKLY])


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


def add_project(actor: Actor) -> str:
    return projects.create(actor, _("Campus swap app")).id


def add_chat(actor: Actor, project_id: str) -> None:
    conversation = log.start(actor, _("Team chat"), project_id=project_id, source_system="import")
    for days_ago, lines in _evenings().items():
        start = at(dates.today() - timedelta(days_ago), time(19, 30), actor.zone)
        for number, (name, text) in enumerate(lines):
            sent_at = start + number * _BETWEEN_LINES
            said = Envelope("import", f"{days_ago}-{number}", Sender(name), text, sent_at)
            log.receive(actor, conversation.id, said)


def add_work(actor: Actor, project_id: str) -> None:
    """It was made from the message with the demo's first date, so the review ties it to that."""
    said = select(Message.id).filter_by(space_id=project_id, text=_first_date())
    eve = dates.today() + timedelta(_DEMO_IN - 1)
    fields = TaskFields(
        title=_("Rehearse the demo"),
        project_id=project_id,
        priority=Priority.IMPORTANT,
        deadline_at=at(eve, time(22), actor.zone),
        estimated_sections=2,
    )
    task = records.add(actor, fields, db.session.scalars(said).all())
    day = Span.of_days(eve, 1, actor.zone)
    slot = profile_of(actor).slots(task.estimated_sections, day, occurrences.busy(actor, day))[0]
    block = EventFields(title=task.title, start=slot.span.start, end=slot.span.end)
    records.place(actor, task.id, block)


def add_meeting(actor: Actor, project_id: str) -> None:
    """Two teammates who cannot sign in, so that there is someone to find a time with."""
    guests = []
    for name in (_("Lin"), _("Kai")):
        guest = people.create(actor.workspace_id, f"demo-{token_hex(3)}", None, Role.MEMBER)
        guest.display_name, guest.share_busy = name, True
        guest.locale, guest.timezone = actor.locale, actor.zone.key
        projects.add_member(actor, project_id, guest.id)
        guests.append(guest)
    days = Span.of_days(dates.today() + timedelta(1), 7, actor.zone)
    calendars = availability.of(actor, [actor.user_id], days, own=True)
    span = search.find(calendars, timedelta(hours=1), days)[0]
    meeting = meetings.create(actor, _("Team check-in"), span, guests)
    for event in db.session.scalars(select(Event).filter_by(meeting_id=meeting.id)).all():
        if event is not meeting:
            with acting_for(event.space_id) as guest_actor:
                meetings.answer(guest_actor, event.id, Rsvp.ACCEPTED)


def add_items(actor: Actor, project_id: str) -> None:
    """The teammates' work, so that the student's own week stays as it is."""
    names = {user.display_name: user.name for user in projects.members_of(actor, project_id)}
    lin, kai = names[_("Lin")], names[_("Kai")]

    def add(title: str, owner: str, days: int, **more: object) -> str:
        due = at(dates.today() + timedelta(days), time(18), actor.zone)
        fields = {"title": title, "owner": owner, "deadline_at": due, "project_id": project_id}
        return ownership.create(actor, TaskFields.model_validate(fields | more)).id

    add(_("Sketch the screens"), lin, -3, status=Status.DONE)
    add(_("Write the user guide"), lin, -1)
    tables = add(_("Design the tables"), lin, 1, status=Status.IN_PROGRESS, total_sections=4)
    login = add(_("Build the login page"), kai, 4, description=_("Sign in with a student number."))
    listing = add(_("List things to swap"), lin, 2, depends_on=[tables], total_sections=32)
    add(_("Test it with classmates"), kai, 7, depends_on=[login, listing], total_sections=16)
    with acting_for(people.find(kai).id) as teammate:
        why = _("The school has not sent a test account")
        ownership.set_status(teammate, login, Status.BLOCKED, why)
        comments.add(teammate, login, _("I asked the IT office again. They say this week."))
        comments.add_link(teammate, login, "https://example.com/sign-in", _("Sign-in guide"))


def review(actor: Actor, project_id: str) -> None:
    settings.switch(actor, on=True)
    scope = scopes.ScopeFields(
        reach="projects", project_ids=[project_id], sources=list(ReviewSource)
    )
    reviews.start(actor, scopes.save(actor, scope))


def _first_date() -> str:
    return _("Decided: the demo is on %(day)s.", day=_in_days(_DEMO_IN))


def _in_days(count: int) -> str:
    return format_skeleton("MMMMd", dates.today() + timedelta(count), locale=reader().locale)


def _evenings() -> dict[int, list[tuple[str, str]]]:
    lin, kai, noor = _("Lin"), _("Kai"), _("Noor")
    return {
        6: [
            (lin, _("The tutor liked the idea, so we can start.")),
            (kai, _("Let's use MySQL for the database.")),
            (noor, _("Agreed.")),
            (lin, _("Decided: Kai is responsible for the login page.")),
            (noor, _("Anyone up for noodles later?")),
        ],
        3: [
            (noor, _("We decided to build the front end with Vue.")),
            (kai, _("React is also an option for the front end.")),
            (lin, _("Who pays for the server is still an open question.")),
            (noor, _first_date()),
        ],
        1: [
            (kai, _("Bad news: it turns out the lab machine has no MySQL.")),
            (lin, _("Then we switch the database from MySQL to PostgreSQL.")),
            (kai, _("Agreed.")),
            (noor, _("The demo is moved to %(day)s.", day=_in_days(_DEMO_MOVED_TO))),
        ],
    }
