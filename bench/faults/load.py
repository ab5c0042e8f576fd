"""What a team does, as careful clients: a call with no answer is sent again, with the same key."""

import json
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from itertools import count
from typing import Any

import requests
from sqlalchemy import select, update

from app.core import clock
from app.core.db import db, transaction
from app.core.models import Work
from app.supervisor.models import Heartbeat, Review
from bench.faults import sync
from bench.faults.stage import GUEST, Member, Stage
from tests.serving import wait_for

PATIENCE_SECONDS = 900
"""Each kill costs a job its lease, and a person's jobs may wait for one another."""
PAUSE_SECONDS = 0.5


@dataclass
class Ledger:
    """What Canmou acknowledged."""

    chats: list[str] = field(default_factory=list)
    mentions: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Group messages that do not address the bot. All three hold the sender's message ids."""
    heartbeats: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)
    """The word in each decision that was imported for a review to find."""
    triggers: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The trigger ids given for each idempotency key."""
    applies: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The apply ids given for each proposal."""
    titles: dict[str, list[str]] = field(default_factory=dict)
    """A word from the title of each task that a proposal from a chat adds."""
    change_sets: int = 0
    synced: list[str] = field(default_factory=list)
    """The titles of the events and tasks that were added in Feishu."""
    meetings: list[str] = field(default_factory=list)
    days: Iterator[int] = field(default_factory=partial(count, 30))
    """Each of those events and meetings has a day of its own, so that none overlap."""
    refused_confirms: int = 0
    errors: list[str] = field(default_factory=list)


class Visitor:
    def __init__(self, stage: Stage, member: Member, ledger: Ledger, seed: int) -> None:
        self.stage, self.member, self.ledger = stage, member, ledger
        self.random = random.Random(f"{seed} {member.name}")
        self.urls = [server.url for server in stage.servers if server.url]
        self.conversation_id: str | None = None

    def visit(self, goes_on: Callable[[], bool]) -> None:
        """Do everything once, and again while `goes_on`."""
        webhook = {"webhook_url": self.stage.outside.webhooks.flow_url}
        self._call("PUT", "/notification/channels/feishu", webhook)
        self._heartbeat()
        acts: list[Callable[[], None]] = [self._schedule, self._decide]
        acts += [partial(self._chat, 1), partial(self._chat, 3)]
        acts += [self._speak_in_feishu, self._sync, self._meet] * bool(self.member.open_id)
        while True:
            for act in self.random.sample(acts, len(acts)):
                act()
                time.sleep(PAUSE_SECONDS)
            if not goes_on():
                return

    def _heartbeat(self) -> None:
        far_off = f"{(clock.now().hour + 12) % 24:02}:00"
        plan = {"name": "Daily", "at": far_off, "timezone": "UTC"}
        plan_id = self._call("POST", "/supervisor/plans", plan)["id"]
        with self.stage.app.app_context(), transaction():
            now = clock.now()
            db.session.execute(update(Heartbeat).filter_by(id=plan_id).values(next_run_at=now))
            db.session.execute(update(Work).where(Work.timer.endswith(plan_id)).values(run_at=now))
        self.ledger.heartbeats.append(plan_id)
        wait_for(partial(self._has_run, plan_id), "the heartbeat", PATIENCE_SECONDS)

    def _has_run(self, plan_id: str) -> bool:
        with self.stage.app.app_context():
            return bool(db.session.scalar(select(Review.id).filter_by(heartbeat_id=plan_id)))

    def _decide(self) -> None:
        word = self._word()
        line = {"id": word, "sender": "Ann", "text": f"[{word}] We use {word}."}
        file = ("minutes.jsonl", json.dumps(line))
        self._send(
            "POST", "/api/v1/conversations/import", None, via=0, file=file
        ).raise_for_status()
        self.ledger.decisions.append(word)
        self.review()

    def review(self) -> None:
        """While one is running, this is refused, and a later one reads what is new."""
        self._call("POST", "/supervisor/reviews", {"scope": "global"})

    def _chat(self, tasks: int) -> None:
        """Several tasks in one message are one change set."""
        words = [self._word() for _ in range(tasks)]
        body = {
            "message": "\n".join(f"Add a task: write the {word} report" for word in words),
            "message_id": words[0],
            "conversation_id": self.random.choice([self.conversation_id, None]),
        }
        reply = self._at_once("/agent/chat", [body, body])[0]
        self.ledger.chats.append(words[0])
        self.conversation_id = reply["conversation_id"]
        reply = self._await(f"/agent/runs/{reply['run_id']}", "queued")
        for card in reply["pending_calls"]:
            self.ledger.titles[card["id"]] = words
            self.ledger.change_sets += card["name"] == "change_set"
            yeses = [{"type": "approve", "idempotency_key": self._word()} for _ in range(2)]
            self._note(card["id"], self._at_once(f"/proposals/{card['id']}/decide", yeses))

    def _speak_in_feishu(self) -> None:
        sender = {"chat": f"oc_{self.member.open_id}", "sender": self.member.open_id}
        for at_bot, ids in [(False, self.ledger.remarks), (True, self.ledger.mentions)]:
            event = self.stage.outside.lark.message("Good morning", at_bot=at_bot, **sender)
            post = partial(self._send, "POST", f"/feishu/callback/{self.stage.bot_id}", event)
            for response in _together([partial(post, via=via) for via in range(2)]):
                response.raise_for_status()
            ids.append(event["event"]["message"]["message_id"])

    def _sync(self) -> None:
        word, start = self._word(), clock.now() + timedelta(days=next(self.ledger.days))
        cues = sync.edit_in_feishu(self.stage.outside.lark, self.member, word, start)
        self.ledger.synced += [f"Call {word}", f"Check {word}"]
        for cue in cues:
            for via in range(self.random.choice([0, 1, 1, 2])):
                self._send("POST", f"/feishu/callback/{self.stage.bot_id}", cue, via=via)
        for task in self._call("GET", "/task/get")["items"]:
            if task["title"].startswith("Check") and self.random.random() < 0.2:
                self._call("POST", f"/task/{task['id']}/complete")

    def _meet(self) -> None:
        title, offered = f"Meet {self._word()}", None
        while not offered:
            start = clock.now() + timedelta(days=next(self.ledger.days), hours=2)
            window = {"from": start.isoformat(), "to": (start + timedelta(hours=20)).isoformat()}
            body = {"title": title, "people": [GUEST], **window}
            offered = self._call("POST", "/meetings/find", body)["proposal_id"]
        yeses = [{"type": "approve", "idempotency_key": self._word()} for _ in range(2)]
        self._at_once(f"/proposals/{offered}/decide", yeses)
        self.ledger.meetings.append(title)

    def _schedule(self) -> None:
        """Two previews, each confirmed twice at once, and all four for the same time."""
        previews = [self._preview(id) for id in [self._trigger(), self._trigger()]]
        offers = [(p["preview_id"], p["candidates"][0]) for p in previews if p]

        def confirm(preview_id: str, candidate: Any, key: str, via: int) -> None:
            [wanted], [own] = offers[0][1]["changes"], candidate["changes"]
            body = {
                "candidate_id": candidate["candidate_id"],
                "idempotency_key": key,
                "edited_changes": [wanted | {"task_id": own["task_id"]}],
            }
            path = f"/active-schedule/preview/{preview_id}/confirm"
            self._note(preview_id, [self._call("POST", path, body, via=via)])

        _together([partial(confirm, *o, self._word(), via) for o in offers for via in range(2)])

    def _trigger(self) -> str:
        task = {"title": f"Study {self._word()}", "priority": 1, "estimated_sections": 1}
        aim = {
            "trigger_type": "important_urgent_task",
            "target_type": "task_pool",
            "target_id": self._call("POST", "/task/create", task)["id"],
            "idempotency_key": (key := self._word()),
        }
        answers = self._at_once("/active-schedule/trigger", [aim, aim])
        self.ledger.triggers[key] = {answer["trigger_id"] for answer in answers}
        return str(answers[0]["trigger_id"])

    def _preview(self, trigger_id: str) -> Any:
        """None once the calendar is full."""
        found = self._await(f"/active-schedule/trigger/{trigger_id}", "pending")["preview_id"]
        return found and self._call("GET", f"/active-schedule/preview/{found}")

    def _note(self, proposal_id: str, answers: Sequence[Any]) -> None:
        self.ledger.applies[proposal_id] |= {answer["apply_id"] for answer in answers if answer}
        self.ledger.refused_confirms += answers.count(None)

    def _word(self) -> str:
        return "".join(self.random.choices("bcdfgjklnpqrstvwxz", k=10))

    def _await(self, path: str, unfinished: str) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (found := self._call("GET", path))["status"] == unfinished:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{path} is still {unfinished}")
            time.sleep(PAUSE_SECONDS)
        return found

    def _at_once(self, path: str, bodies: Sequence[object]) -> list[Any]:
        return _together(
            [partial(self._call, "POST", path, body, via=via) for via, body in enumerate(bodies)]
        )

    def _call(self, method: str, path: str, body: object = None, *, via: int = 0) -> Any:
        """None for a conflict, which is how a confirm loses."""
        response = self._send(method, f"/api/v1{path}", body, via=via)
        if response.status_code == 409:
            return None
        if not response.ok:
            raise RuntimeError(f"{method} {path} was refused: {response.text}")
        return response.json()["data"]

    def _send(
        self, method: str, path: str, body: object, *, via: int, **files: tuple[str, str]
    ) -> requests.Response:
        url, deadline = self.urls[via % len(self.urls)] + path, time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with requests.Session() as http, suppress(requests.RequestException):
                http.trust_env = False
                http.headers["Authorization"] = f"Bearer {self.member.token}"
                response = http.request(method, url, json=body, files=files, timeout=70)
                if response.status_code < 500:
                    return response
                self.ledger.errors.append(f"{method} {path} answered {response.status_code}")
            time.sleep(PAUSE_SECONDS)
        raise TimeoutError(f"{method} {path} got no answer")


def _together(calls: Sequence[Callable[[], Any]]) -> list[Any]:
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda call: call(), calls))
