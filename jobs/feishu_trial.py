"""`canmou doctor --feishu`: each call, tried on the real tenant. What it makes, it deletes."""

import json
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from sqlalchemy import select

from app.accounts import people
from app.accounts.actor import Actor, actor_of
from app.accounts.models import Role, User
from app.agenda.spans import Span
from app.core import clock
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import Reader, addressing
from app.core.shapes import END_OF_DAY
from app.feishu import bots, setup
from app.feishu.calendar import free_busy
from app.feishu.calendar import remote as calendars
from app.feishu.calendar.remote import EventTimes
from app.feishu.client import Client, FeishuError
from app.feishu.identity import grants
from app.feishu.identity.grants import UserClient
from app.feishu.models import Bot
from app.feishu.tasks.remote import TRIAL, TaskListing, Tasks
from jobs.doctor import Diagnosis, Level

TITLE = "Canmou doctor: a test, safe to delete"
AHEAD = timedelta(days=360)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)

T = TypeVar("T")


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


def examine(user_name: str | None) -> list[tuple[str, Diagnosis]]:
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
        lacking = {scope.name for each in verdict.lacking for scope in each.scopes}
        needed = {s.name for each in verdict.lacking if each.is_required for s in each.scopes}
        found = [
            f"{words} {', '.join(sorted(names))}."
            for words, names in (("It needs", needed), ("Optional:", lacking - needed))
            if names
        ]
        level = Level.FAIL if needed else Level.WARN
        trial.note("App", level, " ".join(found), "Add these scopes, and publish a version.")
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
            is_marked = own in news.found and news.found[own].mark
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
        is_kept = guid in reading.found and reading.found[guid].fields == state
        trial.expect("It comes back as it was sent", is_kept, "Its day may be read wrongly.")
        if listed := trial.call("List tasks", lambda: tasks.assigned(finished_too=False)):
            is_marked = guid in listed.found and listed.found[guid].mark == TRIAL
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
