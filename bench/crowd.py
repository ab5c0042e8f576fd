"""Loads that some people put on a running Canmou, and what others do meanwhile."""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

import http.client
import random
import secrets
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import requests
from sqlalchemy import func, select, update

from app.accounts.actor import actor_of
from app.accounts.models import User
from app.core import clock
from app.core.db import db, release, transaction
from app.llm.models import ModelConnection
from app.notifications.models import Notification
from app.tasks import records
from app.tasks.fields import TaskFields
from bench.faults.stage import Member, Stage, staged
from tests import fake_model
from tests.fake_feishu import SUCCESS, FakeFeishu, Received, Reply
from tests.serving import wait_for

PEOPLE = 8
SLOW = "ponder"
STUCK_NOTICES = 60
"""More than the delivery queue has threads."""


class Webhooks(FakeFeishu):
    """Each person has a path. At `stuck`, it accepts and never answers."""

    def _answer(self, request: Received) -> Reply:
        self.requests.append(request)
        return Reply(SUCCESS.body, withheld=request.path == "/stuck")

    def at(self, name: str) -> list[Received]:
        return [request for request in self.requests if request.path == f"/{name}"]


class Crowd:
    """A bystander does the actions, each of which returns the seconds that it took."""

    def __init__(self, stage: Stage, webhooks: Webhooks) -> None:
        self.stage, self.webhooks, self.url = stage, webhooks, stage.servers[0].url
        self.in_feishu, self.bystander, *self.others = stage.members
        self.set_webhook(self.bystander, self.bystander.name)
        # The rules answer when a model fails.
        stage.outside.model.otherwise = fake_model.error(400)

    def send(self, who: Member, method: str, path: str, **body: Any) -> requests.Response:
        headers = {"Authorization": f"Bearer {who.token}"}
        url = f"{self.url}/api/v1{path}"
        response = requests.request(method, url, json=body, headers=headers, timeout=90)
        response.raise_for_status()
        return response

    def say(self, who: Member, message: str, conversation_id: str | None = None) -> Any:
        body = {"message": message, "conversation_id": conversation_id}
        response = self.send(who, "POST", "/agent/chat", **body)
        if response.status_code != http.HTTPStatus.OK:
            raise TimeoutError(f"“{message}” was not answered")
        return response.json()["data"]

    def set_webhook(self, who: Member, name: str) -> None:
        url = f"http://{self.webhooks.host}/{name}"
        self.send(who, "PUT", "/notification/channels/feishu", webhook_url=url)

    def add_tasks(self, who: Member, tasks: list[dict[str, Any]]) -> None:
        """In one transaction, so that the workers find them all at once."""
        with self.stage.app.app_context(), transaction():
            actor = actor_of(db.session.scalars(select(User).filter_by(name=who.name)).one())
            for number, fields in enumerate(tasks):
                records.add(actor, TaskFields(title=f"Task {number}", **fields))

    def greet(self) -> float:
        started = time.perf_counter()
        self.say(self.bystander, "你好")
        return time.perf_counter() - started

    def card(self) -> str:
        """The id of a conversation in which a card waits."""
        reply = self.say(self.bystander, f"Add a task: write the {secrets.token_hex(4)} report")
        if not reply["pending_calls"]:
            raise RuntimeError(f"the turn proposed nothing: {reply['reply']}")
        return str(reply["conversation_id"])

    def confirm(self, conversation_id: str) -> float:
        started = time.perf_counter()
        self.say(self.bystander, "确认", conversation_id)
        return time.perf_counter() - started

    def be_reminded(self) -> float:
        """From a reminder's time until its webhook."""
        name, lead = self.bystander.name, timedelta(seconds=1)
        before, due = len(self.webhooks.at(name)), time.perf_counter() + lead.total_seconds()
        self.add_tasks(self.bystander, [{"remind_at": clock.now() + lead}])
        return wait_for(lambda: self.webhooks.at(name)[before:], "the reminder")[0].at - due

    def call_back(self, *, at_bot: bool = False) -> float:
        who = self.in_feishu.open_id
        event = self.stage.outside.lark.message("你好", chat=f"oc_{who}", sender=who, at_bot=at_bot)
        url, started = f"{self.url}/feishu/callback/{self.stage.bot_id}", time.perf_counter()
        requests.post(url, json=event, timeout=60).raise_for_status()
        return time.perf_counter() - started

    def mention_the_bot(self) -> float:
        sent = self.stage.outside.lark.sent
        before, started = len(sent), time.perf_counter()
        self.call_back(at_bot=True)
        wait_for(lambda: any(each.reply_to for each in sent[before:]), "the bot's reply")
        return time.perf_counter() - started

    def check_health(self) -> float:
        started = time.perf_counter()
        requests.get(f"{self.url}/healthz", timeout=60).raise_for_status()
        return time.perf_counter() - started

    @contextmanager
    def slow_turns(self, number: int) -> Iterator[list[Future[Any]]]:
        """The model has them all when the block begins, and keeps them until it ends."""
        model, held, over = self.stage.outside.model, [], threading.Event()
        usual = model.otherwise

        def think(request: fake_model.Request) -> object:
            if SLOW in request.text:
                held.append(request)
                over.wait()
            return usual

        model.otherwise = think
        with ThreadPoolExecutor(number) as pool:
            turns = [
                pool.submit(self.say, self.others[n % len(self.others)], f"Could you {SLOW} life?")
                for n in range(number)
            ]
            try:
                wait_for(lambda: len(held) >= number or any(t.done() for t in turns), "the model")
                if any(turn.done() for turn in turns):
                    raise RuntimeError(f"a turn ended with {len(held)} of {number} at the model")
                yield turns
            finally:
                model.otherwise = usual
                over.set()
        for turn in turns:
            turn.result()

    @contextmanager
    def stuck_webhook(self) -> Iterator[None]:
        who = self.others[-1]
        self.set_webhook(who, "stuck")
        self.add_tasks(who, [{"remind_at": clock.now() + timedelta(seconds=1)}] * STUCK_NOTICES)
        with self.stage.app.app_context():
            wait_for(lambda: _notices_for(who) >= STUCK_NOTICES, "the reminders")
        wait_for(lambda: self.webhooks.at("stuck"), "the webhook")
        yield
        self.send(who, "DELETE", "/notification/channels/feishu")

    @contextmanager
    def plans(self, people: int, tasks: int) -> Iterator[list[Future[Any]]]:
        chance, planners = random.Random(0), self.others[:people]
        for who in planners:
            work = [
                {
                    "priority": chance.choice([3, 4]),  # The watcher leaves these alone.
                    "estimated_sections": chance.randint(1, 4),
                    "splittable": chance.random() < 1 / 3,
                    "deadline_at": clock.now() + timedelta(hours=chance.randint(24, 168)),
                }
                for _ in range(tasks)
            ]
            self.add_tasks(who, work)
        with ThreadPoolExecutor(people) as pool:
            turns = [pool.submit(self.say, who, "Plan my week") for who in planners]
            yield turns
        if not all(turn.result()["pending_calls"] for turn in turns):
            raise RuntimeError("a turn proposed no plan")

    def turn_urgent(self, who: Member, number: int) -> None:
        """Their notices go to the webhook of their name."""
        self.set_webhook(who, who.name)
        self.send(who, "PUT", "/profile", quiet_start="03:00", quiet_end="03:01")
        due = clock.now() + timedelta(days=4)
        self.add_tasks(who, [{"priority": 1, "deadline_at": due}] * number)

    @contextmanager
    def idle_connections(self, number: int) -> Iterator[None]:
        """Each makes one request and stays open."""
        with ExitStack() as stack:
            for _ in range(number):
                connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=60)
                stack.enter_context(closing(connection))
                connection.request("GET", "/healthz")
                connection.getresponse().read()
                if connection.sock is None:
                    raise RuntimeError("the connection was not kept alive")
            yield


def _notices_for(who: Member) -> int:
    theirs = select(func.count()).select_from(Notification).join(User)
    found = db.session.execute(theirs.where(User.name == who.name)).scalar_one()
    release()
    return found


@contextmanager
def gathered() -> Iterator[Crowd]:
    with Webhooks() as webhooks:
        env = {"CANMOU_ALLOWED_OUTBOUND": webhooks.host}
        with staged(PEOPLE, env=env) as stage:
            with stage.app.app_context(), transaction():
                db.session.execute(update(ModelConnection).values(seconds=600))
            yield Crowd(stage, webhooks)
