"""A person whose calendar is kept in step with the loopback Feishu."""

from datetime import timedelta

from sqlalchemy import select

from app.agenda import occurrences
from app.agenda.spans import Span
from app.core import clock
from app.core.db import db
from app.feishu import events
from app.tasks.models import Task
from jobs import leases
from jobs.topics import HANDLERS
from tests.desk import moment
from tests.fake_lark_calendar import moment_of
from tests.fake_lark_tasks import assignees
from tests.people import forget

WINDOW = Span(moment("Mon 00:00"), moment("Mon 00:00") + timedelta(days=70))


def work():
    """Run what is due. It is quicker than a real worker, which has tests of its own."""
    while due := leases.due():
        leases.perform(due[0][1], HANDLERS)
    forget()


class Synced:
    def __init__(self, person, lark, bot, traveller, open_id="ou_a"):
        self.person, self.lark, self.bot, self.traveller = person, lark, bot, traveller
        self.open_id, self.feishu = open_id, lark.calendars[open_id]

    def connect(self):
        self.lark.oauth.connect(self.person, self.open_id)
        self.settle()

    def deliver(self):
        for cues in self.cues():
            while cues:
                events.receive(self.bot, cues.pop(0))

    def cues(self):
        """The lists of undelivered events that hold any, everyone's."""
        senders = (*self.lark.calendars.values(), self.lark.tasks)
        return [each.cues for each in senders if each.cues]

    def settle(self):
        """Until every job has run and every event has come. An echo would never let it end."""
        for _round in range(8):
            self.deliver()
            work()
            if not self.cues():
                return
        raise AssertionError("the two sides keep writing to each other")

    def wait(self, **time):
        self.traveller.move_to(clock.real_now() + timedelta(**time))

    def occurrences(self):
        return occurrences.between(self.person.actor, WINDOW)

    def named(self, title):
        return next(each for each in self.occurrences() if each.title == title)

    def here(self):
        def times(each):
            zone, span = self.person.actor.zone, (each.start, each.end)
            return [one.astimezone(zone).date() for one in span] if each.all_day else span

        return sorted((o.title, *times(o), o.location, o.busy) for o in self.occurrences())

    def there(self):
        found = []
        for event in self.feishu.shown(WINDOW.end):
            times = [moment_of(event[name]) for name in ("start_time", "end_time")]
            all_day = "date" in event["start_time"]
            place, busy = event.get("location", {}), event["free_busy_status"] == "busy"
            times = [each.date() for each in times] if all_day else times
            busy = busy and not (all_day and event["event_id"] not in self.feishu.events)
            found.append((event["summary"], *times, place.get("name", ""), busy))
        return sorted(found)

    def tasks(self):
        theirs = select(Task).filter_by(owner_id=self.person.id, deleted_at=None)
        return db.session.scalars(theirs.order_by(Task.id)).all()

    def task(self, title):
        return db.session.scalars(select(Task).filter_by(title=title)).one()

    def tasks_here(self):
        return sorted(
            (task.title, task.deadline_at.timestamp() if task.deadline_at else 0, not task.is_open)
            for task in self.tasks()
        )

    def tasks_there(self):
        return sorted(
            (
                t["summary"],
                int(t.get("due", {}).get("timestamp", 0)) / 1000,
                t["completed_at"] != "0",
            )
            for t in self.lark.tasks.values()
            if self.open_id in assignees(t)
        )

    def writes(self):
        of_events = (call for call in self.lark.calls if "/events" in call.path)
        return [c.method for c in of_events if c.method != "GET" and "subscription" not in c.path]

    def told(self):
        return [sent.text for sent in self.lark.sent]
