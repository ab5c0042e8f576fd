"""A busy workspace's history, written by INSERT … SELECT.

It is made of stretches, numbered back from the present, so a longer history has the same last
weeks. A stretch has 20 messages, a task, two events, two turns, a proposal and four outbox rows.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from app.accounts import people, projects
from app.accounts.actor import Actor, actor_of
from app.accounts.models import Role, User
from app.agenda.models import Event
from app.assistant.models import Run, Topic
from app.conversations.models import Conversation, Message
from app.core import clock
from app.core.db import Model, db, insert, transaction
from app.core.ids import new_id
from app.core.models import AuditEntry, Work
from app.knowledge.models import Entry
from app.proposals.models import Proposal
from app.story import store
from app.supervisor import settings
from app.supervisor.models import Cause, Review, ReviewStatus
from app.supervisor.scopes import ChosenScope, ReviewSource, freeze
from app.tasks.models import Plan, Task
from bench import story_rows

A_YEAR = 5000
STRETCH = timedelta(days=365) / A_YEAR
PEOPLE = 50
PROJECTS = 5
GROUP_MESSAGES = 17
STILL_OPEN = 200
"""The tasks of this many latest stretches."""
STRETCHES_PER_STATEMENT = 5
FILL_CACHE_KILOBYTES = 400_000

Sql = sa.ColumnElement[Any]
_N: Sql = sa.literal_column("n", sa.Integer)
_TEXT = "这个接口还有点慢，下午再对一下数据"


def fill(reader: Actor, stretches: int) -> None:
    """The reader is one of the people, and in every project."""
    with transaction():
        db.session.execute(sa.text(f"PRAGMA cache_size = -{FILL_CACHE_KILOBYTES}"))
        history = _History(reader, stretches)
        history.talk()
        history.work()
        history.turns()
    _review(
        actor_of(db.session.get_one(User, reader.user_id)), stretches // STRETCHES_PER_STATEMENT
    )
    # What is measured must not inherit that cache.
    db.engine.dispose()


def _review(reader: Actor, statements: int) -> None:
    """A finished review, and the story that it found."""
    story_rows.fill(reader.user_id, statements)
    settings.switch(reader, on=True)
    with transaction():
        review = Review(
            id=new_id("rev"),
            workspace_id=reader.workspace_id,
            space_id=reader.user_id,
            cause=Cause.MANUAL,
            scope=freeze(reader, ChosenScope(sources=tuple(ReviewSource))).model_dump(mode="json"),
            status=ReviewStatus.COMPLETED,
            marks=dict(store.publish(sorted(reader.spaces)).marks),
            finished_at=clock.now(),
        )
        insert(review)


def _id(prefix: str, number: Sql = _N, part: str = "") -> Sql:
    """Older ones sort first, and all of them before any that Canmou makes."""
    return sa.func.printf(f"{prefix}_%026d{part}", 10**9 - number)


class _History:
    def __init__(self, reader: Actor, stretches: int) -> None:
        self._reader, self._stretches, self._now = reader, stretches, clock.now()
        users = [reader.user_id] + [
            people.create(reader.workspace_id, f"person{number}", None, Role.MEMBER).id
            for number in range(1, PEOPLE)
        ]
        teams = [projects.create(reader, f"Project {number}").id for number in range(PROJECTS)]
        member = replace(reader, spaces=frozenset(teams))
        for number, user_id in enumerate(users):
            team = teams[number % PROJECTS]
            projects.add_member(member, team, user_id)
        self._teams, self._at = dict(enumerate(teams)), self._time(_N)
        self._user = sa.case(dict(enumerate(users)), value=_N % PEOPLE)
        self._team = sa.case(self._teams, value=_N % PROJECTS)
        self._either = sa.case((_N // PEOPLE % 2 == 0, self._user), else_=self._team)

    def talk(self) -> None:
        """Each stretch has a short conversation of its own, and adds to a project's group chat."""
        said, at, user = self._stretches * GROUP_MESSAGES, self._at, self._user
        chat = {"title": "实验报告", "created_at": at, "active_at": at, "started_by": user}
        own = {"space_id": user, "source_system": "web"}
        self._add(Conversation, id=_id("cnv"), revision=3, **chat, **own)
        group = {"id": _id("cnv", part="g"), "space_id": self._team, "source_system": "feishu"}
        self._add(Conversation, PROJECTS, revision=said, **chat, **group)
        card: dict[str, Any] = {"card_type": "proposal", "card_ref": _id("prp")}
        card["waits_for"] = sa.case((self._is_unanswered, user))
        card["waits_until"] = self._time(_N - PEOPLE)
        entries: dict[str, dict[str, Any]] = {
            "user_text": {"sender_id": user},
            "assistant_text": {},
            "business_card": card,
        }
        for place, (kind, more) in enumerate(entries.items(), 1):
            where = {"conversation_id": _id("cnv"), "sent_at": at, **own, **more}
            self._say(self._stretches, _id("msg", part=str(place)), place, kind, **where)
        team = _N // GROUP_MESSAGES % PROJECTS
        self._say(
            said,
            _id("msg", part="g"),
            said - _N,
            "user_text",
            conversation_id=_id("cnv", team, "g"),
            space_id=sa.case(self._teams, value=team),
            source_system="feishu",
            sender_name="小李",
            sent_at=self._time(_N * (1 / GROUP_MESSAGES)),
        )

    def work(self) -> None:
        at, due, tenth = self._at, self._time(_N - STILL_OPEN // 2), self._stretches // 10
        task = {"title": "交实验报告", "space_id": self._either, "owner_id": self._user}
        self._add(Plan, tenth, id=_id("pln"), **task, created_at=self._time(_N * 10))
        self._add(
            Task,
            id=_id("tsk"),
            **task,
            plan_id=sa.case((tenth > _N, _id("pln"))),
            priority=_N // PEOPLE % 4 + 1,
            created_at=at,
            deadline_at=due,
            completed_at=sa.case((_N >= STILL_OPEN, due)),
            version=1,
        )
        for part in (0, 1):
            start, end = (self._time(_N - STILL_OPEN + part * 25 - late) for late in (0, 0.5))
            times = {"start": start, "end": end, "earliest": start, "latest": end, "version": 1}
            self._add(
                Event, id=_id("evt", part=str(part)), title="组会", space_id=self._user, **times
            )
        written = dict.fromkeys(("created_at", "edited_at"), self._time(_N * 10))
        entry = {"title": "接口约定", "body": _TEXT, "space_id": self._either}
        self._add(Entry, tenth, id=_id("knw"), **entry, **written)

    def turns(self) -> None:
        at, user, trace = self._at, self._user, _id("trc")
        own = {"conversation_id": _id("cnv"), "space_id": user}
        self._add(
            Proposal,
            id=_id("prp"),
            **own,
            command="create_task",
            args={"title": "交实验报告", "priority": 2},
            decider_id=user,
            trace_id=trace,
            created_at=at,
            expires_at=self._time(_N - PEOPLE),
            status=sa.case((self._is_unanswered, "pending"), else_="rejected"),
        )
        stage = sa.case({1: "clarifying", 2: "executing", 3: "done"}, value=_N // PEOPLE % 4)
        topic = {"user_id": user, "mode": "plan", "stage": stage, "state": {}, "updated_at": at}
        self._add(Topic, id=_id("tpc"), **own, **topic)
        run = {"user_id": user, "trace_id": trace, "status": "done", "mode": "chat"}
        run |= {"created_at": at, "finished_at": at, "answered_by": "rules"}
        led_to = {"topic_id": _id("tpc"), "proposal_id": _id("prp")}
        self._add(Run, id=_id("run"), message_id=_id("msg", part="1"), **own, **run, **led_to)
        group = {"conversation_id": _id("cnv", _N % PROJECTS, "g"), "space_id": self._team}
        mention = _id("msg", _N * GROUP_MESSAGES, "g")
        self._add(Run, id=_id("run", part="g"), message_id=mention, **group, **run)
        step = {"action": "proposal.created", "subject_id": _id("prp"), "detail": {}}
        self._add(AuditEntry, trace_id=trace, at=at, **step)
        done = dict.fromkeys(("run_at", "created_at", "finished_at"), self._time(_N * 0.25))
        job = {"topic": "assistant.turn", "queue": "interactive", "payload": {}, "status": "done"}
        self._add(Work, 4 * self._stretches, trace_id=_id("trc", _N // 4), **job, **done)

    @property
    def _is_unanswered(self) -> Sql:
        """One card in five is left to expire."""
        return _N // PEOPLE % 5 == 0

    def _time(self, stretches_ago: Sql) -> Sql:
        seconds = self._now.timestamp() - stretches_ago * STRETCH.total_seconds()
        return sa.func.strftime("%Y-%m-%d %H:%M:%S.000000", seconds, "unixepoch")

    def _say(self, rows: int, key: Sql, place: Sql | int, kind: str, /, **more: object) -> None:
        names = {"id": key, "source_message_id": key, "trace_id": key}
        places = {"position": place, "revision": place}
        self._add(Message, rows, kind=kind, text=_TEXT, **names, **places, **more)

    def _add(self, model: type[Model], rows: int | None = None, /, **values: object) -> None:
        """A row for each number, oldest first. By default there is one for each stretch."""
        first = sa.select(sa.literal((rows or self._stretches) - 1).label("n"))
        numbers = first.cte("numbers", recursive=True)
        numbers = numbers.union_all(sa.select(numbers.c.n - 1).where(numbers.c.n > 0))
        values["workspace_id"] = self._reader.workspace_id
        columns = [
            value
            if isinstance(value, sa.ColumnElement)
            else sa.literal(value, model.__table__.c[name].type)
            for name, value in values.items()
        ]
        source = sa.select(*columns).select_from(numbers)
        db.session.execute(sa.insert(model).from_select(list(values), source))
