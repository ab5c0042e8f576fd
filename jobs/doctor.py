"""`canmou doctor`: what is wrong with an installation or its Feishu app, and what to do."""

import json
import os
import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import partial
from typing import TypeVar
from urllib.parse import quote

import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Flask
from redis import RedisError
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from app.accounts import people
from app.accounts.actor import Actor, actor_of
from app.accounts.models import Role, User
from app.agenda.spans import Span
from app.core import clock, queues
from app.core import secrets as core_secrets
from app.core.db import db, init_app
from app.core.errors import BadInput
from app.core.i18n import Reader, addressing
from app.core.installation import is_loopback, public_url
from app.core.models import Work, WorkStatus
from app.core.queues import Queue
from app.core.settings import MIGRATIONS, STATIC, TEMPLATES, Settings, settings
from app.core.shapes import END_OF_DAY
from app.core.storage import disk
from app.feishu import bots, setup
from app.feishu.calendar import free_busy
from app.feishu.calendar import remote as calendars
from app.feishu.calendar.remote import EventTimes
from app.feishu.client import Client, FeishuError
from app.feishu.identity import grants
from app.feishu.identity.grants import UserClient
from app.feishu.models import Bot
from app.feishu.tasks.remote import TRIAL, TaskListing, Tasks

CONNECT_SECONDS = 5
LEAST_FREE_MB = 200
LATE_SECONDS = 300
MAKE_ROOM = "Make room on the disk."
START = "Start `canmou serve` with these settings."


TITLE = "Canmou doctor: a test, safe to delete"
AHEAD = timedelta(days=360)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)

T = TypeVar("T")


class Level(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"
    SKIP = "skip"


@dataclass(frozen=True)
class Diagnosis:
    level: Level
    found: str
    remedy: str = ""


def examine(given: Settings) -> Iterator[tuple[str, Diagnosis]]:
    # Not `create_app`, which makes the data folder and a secret key if they are missing.
    app = Flask(__name__)
    app.config["CANMOU"] = given
    init_app(app, _for_reading(given))
    queues.init_app(app, given.redis_url)
    passed: set[str | None] = {None}
    for name, check, needs in _CHECKS:
        with app.app_context():
            finding = _try(check) if needs in passed else Diagnosis(Level.SKIP, f"Needs: {needs}.")
            db.session.remove()
            db.engine.dispose()
        if finding.level in (Level.OK, Level.WARN):
            passed.add(name)
        yield name, finding


def _try(check: Callable[[], Diagnosis]) -> Diagnosis:
    try:
        return check()
    except DBAPIError as error:
        if disk.is_cause_of(error, settings()):
            return Diagnosis(Level.FAIL, "Its disk is full.", MAKE_ROOM)
        remedy = "Check CANMOU_DATABASE_URL and its server. Restore a damaged file from a backup."
        return Diagnosis(Level.FAIL, str(error.orig).partition("\n")[0], remedy)
    except RedisError as error:
        if settings().redis_socket:
            return Diagnosis(Level.FAIL, "The embedded one runs only while Canmou does.", START)
        return Diagnosis(Level.FAIL, str(error), "Start Redis, or correct CANMOU_REDIS_URL.")
    except (OSError, UnicodeError) as error:
        return Diagnosis(Level.FAIL, str(error), "Run as Canmou's user, and check the data folder.")


def _for_reading(given: Settings) -> sa.URL:
    file, url = given.sqlite_file, given.database_url
    if file is None:
        return sa.make_url(url).update_query_dict({"connect_timeout": str(CONNECT_SECONDS)})
    # With no log beside it nobody has it open, and even a reader would leave one behind.
    how = {"mode": "ro"} if os.access(f"{file}-wal", os.F_OK) else {"immutable": "1"}
    return sa.URL.create(
        "sqlite", database=f"file:{quote(str(file.absolute()))}", query={"uri": "true"} | how
    )


def _data_folder() -> Diagnosis:
    home = settings().home
    if not home.is_dir():
        return Diagnosis(
            Level.FAIL, f"{home} is not a folder.", f"Check CANMOU_HOME. If it is new: {START}"
        )
    if not os.access(home, os.R_OK | os.W_OK | os.X_OK):
        return Diagnosis(Level.FAIL, f"{home} cannot be written.", "Give it to Canmou's user.")
    room, folder = min((room, folder) for folder, room in disk.free_bytes(settings()).items())
    if (free := room // 2**20) < LEAST_FREE_MB:
        state = "full" if room < disk.FULL_UNDER_BYTES else "nearly full"
        return Diagnosis(Level.FAIL, f"The disk of {folder} is {state}: {free} MB free.", MAKE_ROOM)
    if disk.is_full():
        found = "A write has just failed: the database's disk is full, or a quota is used up."
        return Diagnosis(Level.FAIL, found, MAKE_ROOM)
    if home.stat().st_mode & 0o007:
        return Diagnosis(Level.WARN, f"Other users can open {home}.", f"chmod 700 {home}")
    return Diagnosis(Level.OK, f"{home}, {free:,} MB free.")


def _database() -> Diagnosis:
    file = settings().sqlite_file
    if file and not file.exists():
        return Diagnosis(
            Level.FAIL, f"There is no {file}.", f"Restore a backup. If it is new: {START}"
        )
    tables = sa.inspect(db.engine).get_table_names()
    return Diagnosis(Level.OK, f"{'SQLite' if file else 'PostgreSQL'}, {len(tables)} tables.")


def _migrations() -> Diagnosis:
    scripts = ScriptDirectory(str(MIGRATIONS))
    current = MigrationContext.configure(db.session.connection()).get_current_revision()
    if current == scripts.get_current_head():
        return Diagnosis(Level.OK, f"At {current}.")
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        return Diagnosis(Level.FAIL, f"{current} is from a newer Canmou.", "Upgrade this machine.")
    return Diagnosis(Level.FAIL, "Some are not applied.", f"Back up first. {START}")


def _secret_key() -> Diagnosis:
    key, connection = core_secrets.find_key(settings()), db.session.connection()
    if key is None:
        file = settings().home / core_secrets.KEY_FILE
        return Diagnosis(
            Level.FAIL, f"There is none in CANMOU_SECRET_KEY or {file}.", core_secrets.KEY_REMEDY
        )
    stored = [
        (column.table.name, value) for column, value in core_secrets.stored_secrets(connection)
    ]
    shut = Counter(table for table, value in stored if not core_secrets.opens(key, value))
    found = f"It does not open {shut.total()} of {len(stored)} stored secrets: {_tally(shut)}."
    if not core_secrets.key_fits(connection, key):
        return Diagnosis(
            Level.FAIL, found if shut else "It is not this database's.", core_secrets.KEY_REMEDY
        )
    if shut:
        return Diagnosis(Level.WARN, found, "Enter them again in Settings.")
    return Diagnosis(Level.OK, f"Stored secrets that it opens: {len(stored)} of {len(stored)}.")


def _browser_libraries() -> Diagnosis:
    mention = re.compile(r"""vendor/([\w.-]+)|\bicon\s*[(=]\s*["']([a-z0-9-]+)["']""")
    wanted = {
        library or f"icons/{icon}.svg"
        for file in (*TEMPLATES.rglob("*.html"), *STATIC.glob("js/*.js"))
        for library, icon in mention.findall(file.read_text(encoding="utf-8"))
    }
    if missing := sorted(path for path in wanted if not (STATIC / "vendor" / path).is_file()):
        found = f"{len(missing)} of {len(wanted)} files are missing, such as {missing[0]}."
        return Diagnosis(Level.FAIL, found, "Run ./run in a checkout, or install the wheel again.")
    return Diagnosis(Level.OK, f"{len(wanted)} files.")


def _public_url() -> Diagnosis:
    url = public_url()
    remedy = "Serve behind an HTTPS proxy, and set CANMOU_PUBLIC_URL to its address."
    if is_loopback(url):
        return Diagnosis(Level.WARN, f"Links to {url} do not open on a phone.", remedy)
    if not url.startswith("https://"):
        return Diagnosis(Level.WARN, f"Passwords travel to {url} unencrypted.", remedy)
    return Diagnosis(Level.OK, url)


def _redis() -> Diagnosis:
    queues.redis().ping()
    return Diagnosis(Level.OK, "Embedded." if settings().redis_socket else "It answers.")


def _workers() -> Diagnosis:
    roles = Counter(beat.role for beat in queues.reported_processes().values() if beat.is_fresh)
    if missing := [role for role in (*Queue, "ticker") if not roles[role]]:
        remedy = "Start `canmou serve --mode worker` with these settings, and check the clocks."
        return Diagnosis(Level.FAIL, f"None is alive for: {', '.join(missing)}.", remedy)
    return Diagnosis(Level.OK, f"{_tally(roles)}.")


def _waiting_jobs() -> Diagnosis:
    now = clock.real_now()
    unfinished = Work.status.in_((WorkStatus.WAITING, WorkStatus.RUNNING))
    oldest = db.session.scalar(sa.select(sa.func.min(Work.run_at)).where(unfinished)) or now
    if (late := (now - oldest).total_seconds()) > LATE_SECONDS:
        found = f"The oldest is {late // 60:.0f} minutes late."
        return Diagnosis(Level.WARN, found, "See /jobs. Start or add a worker installation.")
    return Diagnosis(Level.OK, "None is late.")


def _dead_jobs() -> Diagnosis:
    dead = sa.select(Work.topic, sa.func.count()).where(Work.status == WorkStatus.DEAD)
    if topics := Counter(dict(db.session.execute(dead.group_by(Work.topic)).all())):
        return Diagnosis(
            Level.WARN, f"{_tally(topics)}.", "Read why on /jobs, and retry them there."
        )
    return Diagnosis(Level.OK, "None.")


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))


_CHECKS: list[tuple[str, Callable[[], Diagnosis], str | None]] = [
    ("Data folder", _data_folder, None),
    ("Database", _database, None),
    ("Migrations", _migrations, "Database"),
    ("Secret key", _secret_key, "Migrations"),
    ("Browser libraries", _browser_libraries, None),
    ("Public URL", _public_url, "Migrations"),
    ("Redis", _redis, None),
    ("Workers", _workers, "Redis"),
    ("Waiting jobs", _waiting_jobs, "Migrations"),
    ("Dead jobs", _dead_jobs, "Migrations"),
]
"""Each with the check that must have passed before it."""


class FeishuTrial:
    """A call that fails is noted, and the others go on."""

    def __init__(self) -> None:
        self.findings: list[tuple[str, Diagnosis]] = []

    def call(self, name: str, call: Callable[[], T], remedy: str = "") -> T | None:
        try:
            answer = call()
        except FeishuError as error:
            self.note(name, Level.FAIL, str(error), remedy)
            return None
        self.note(name, Level.OK, "It works.")
        return answer

    def expect(self, name: str, holds: object, otherwise: str) -> None:
        self.note(name, *((Level.OK, "Yes.") if holds else (Level.WARN, f"No. {otherwise}")))

    def clean(self, name: str, call: Callable[[], object]) -> None:
        self.call(name, call, f"Delete “{TITLE}” in Feishu by hand.")

    def note(self, name: str, level: Level, found: str, remedy: str = "") -> None:
        self.findings.append((name, Diagnosis(level, found, remedy)))


def examine_feishu(user_name: str | None) -> list[tuple[str, Diagnosis]]:
    operator = select(User).filter_by(role=Role.OPERATOR).order_by(User.id)
    user = people.find(user_name) if user_name else db.session.scalar(operator)
    if user is None:
        raise BadInput("There is no user yet.")
    actor, bot = actor_of(user), bots.of_workspace(user.workspace_id)
    if bot is None:
        return [
            ("App", Diagnosis(Level.FAIL, "This workspace has none.", "Set one up in Settings."))
        ]
    trial, client = FeishuTrial(), grants.client_for(user.id)
    with addressing(Reader("en", actor.zone)):
        _app(trial, bot)
        if client is None:
            remedy = "Press Connect Feishu in Settings → Account, or name another with --user."
            trial.note("Consent", Level.FAIL, f"{user.name} has not connected Feishu.", remedy)
        else:
            _messages(trial, Client(bot), client.open_id)
            _calendar(trial, actor, client)
            _tasks(trial, actor, client)
    return trial.findings


def _app(trial: FeishuTrial, bot: Bot) -> None:
    verdict = setup.check(bot)
    if verdict.failure:
        trial.note("App", Level.FAIL, verdict.failure)
    elif verdict.lacking:
        lacking = ", ".join(scope.name for each in verdict.lacking for scope in each.scopes)
        level = Level.FAIL if any(each.is_required for each in verdict.lacking) else Level.WARN
        trial.note("App", level, f"It lacks {lacking}.", "Add them, and publish a version.")
    else:
        trial.note("App", Level.OK, "Its credentials work, and it has the scopes that it needs.")
    trial.call("List groups", lambda: Client(bot).call("GET", "/im/v1/chats"))


def _messages(trial: FeishuTrial, client: Client, open_id: str) -> None:
    path = "/im/v1/messages"
    text = {"tag": "div", "text": {"tag": "plain_text", "content": TITLE}}
    card = {"content": json.dumps({"config": {"update_multi": True}, "elements": [text]})}
    body = card | {"receive_id": open_id, "msg_type": "interactive"}
    to = {"receive_id_type": "open_id"}
    if sent := trial.call("Send a card", lambda: client.call("POST", path, json=body, params=to)):
        own = f"{path}/{sent.get('message_id')}"
        try:
            trial.call("Update the card", lambda: client.call("PATCH", own, json=card))
        finally:
            trial.clean("Recall the card", lambda: client.call("DELETE", own))


def _calendar(trial: FeishuTrial, actor: Actor, client: UserClient) -> None:
    calendar_id = trial.call("Find the calendar", lambda: calendars.primary_calendar(client))
    if calendar_id is None:
        return
    calendar = calendars.Calendar(client, calendar_id, actor.zone)
    start = clock.real_now().replace(minute=0, second=0, microsecond=0) + AHEAD
    trial.call("Subscribe to the calendar", calendar.subscribe)
    listing = trial.call("List events", lambda: calendar.changes(None))
    window = Span(start, start + DAY)
    trial.call("Read free/busy", lambda: free_busy.fetch(client, [client.open_id], window))
    when, key = EventTimes(start, start + HOUR, False, "UTC"), secrets.token_hex(32)
    state = {
        "title": TITLE,
        "location": "",
        "busy": False,
        "when": when,
        "rule": "FREQ=DAILY;COUNT=3",
    }
    series = trial.call("Create a series", lambda: calendar.create(state, key, "doctor"))
    if series is None:
        return
    made, own = {series.remote_id}, series.remote_id
    second, third = (
        calendars.occurrence_id(own, int((start + n * DAY).timestamp())) for n in (1, 2)
    )
    place, placed = frozenset({"location"}), state | {"location": "Nowhere"}
    try:
        if again := trial.call("Create it again", lambda: calendar.create(state, key, "doctor")):
            made.add(again.remote_id)
            trial.expect(
                "One key makes one event", len(made) == 1, "Only its mark prevents a double."
            )
        trial.call("Change the series", lambda: calendar.update(own, placed, place))
        trial.call("Invite someone", lambda: calendar.invite(own, [client.open_id]))
        answers = trial.call("List attendees", lambda: calendar.answers(own))
        trial.expect("Their answers are given", answers, "Guests must answer in Canmou.")
        trial.call("Take someone off", lambda: calendar.uninvite(own, [client.open_id]))
        if one := trial.call("Change an occurrence", lambda: calendar.update(second, state, place)):
            made.add(one.remote_id)
        trial.call("Delete an occurrence", lambda: calendar.delete(third))
        if listing and (
            news := trial.call("List changes", lambda: calendar.changes(listing.cursor))
        ):
            is_marked = own in news.events and news.events[own].mark
            trial.expect("Events are listed with their mark", is_marked, "A crash may double one.")
    finally:
        # A series leaves its exceptions, so they go first.
        for each in sorted(made, key=calendars.slot_of, reverse=True):
            what = "exception" if calendars.slot_of(each) else "series"
            trial.clean(f"Delete the {what}", partial(calendar.delete, each))


def _tasks(trial: FeishuTrial, actor: Actor, client: UserClient) -> None:
    tasks, key, reading = Tasks(client, actor.zone), secrets.token_hex(32), TaskListing()
    due = datetime.combine(clock.real_now() + AHEAD, END_OF_DAY, actor.zone)
    state = {"title": TITLE, "due": due, "done": False}
    trial.call("Subscribe to tasks", tasks.subscribe)
    task = trial.call("Create a task", lambda: tasks.create(state, key, TRIAL))
    if task is None:
        return
    guid = task.guid
    try:
        trial.call("Read the task", lambda: tasks.fetch(guid, reading))
        is_kept = guid in reading.tasks and reading.tasks[guid].fields == state
        trial.expect("It comes back as it was sent", is_kept, "Its day may be read wrongly.")
        if listed := trial.call("List tasks", lambda: tasks.assigned(finished_too=False)):
            is_marked = guid in listed.tasks and listed.tasks[guid].mark == TRIAL
            trial.expect(
                "Tasks are listed with their mark", is_marked, "A late retry may double one."
            )
        for name, field, value in [
            ("Re-date the task", "due", due - HOUR),
            ("Finish the task", "done", True),
            ("Reopen the task", "done", False),
        ]:
            changed = state | {field: value}
            trial.call(name, partial(tasks.update, guid, changed, frozenset({field})))
        trial.call("Remove an assignee", lambda: tasks.unassign(guid, [client.open_id]))
        trial.call("Add an assignee", lambda: tasks.assign(guid, client.open_id))
    finally:
        trial.clean("Delete the task", lambda: tasks.delete(guid))
