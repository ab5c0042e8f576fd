"""Putting a chat into a space, reviewing it, and a model that finds what a test marks."""

import json
import re
from datetime import timedelta
from uuid import uuid4

from app.conversations import log
from app.conversations.models import Envelope, Sender
from app.core import clock
from app.core.db import db, transaction
from app.supervisor import settings
from app.supervisor.models import Review
from app.supervisor.reviews import service as reviews
from app.supervisor.scopes import ChosenScope, ReviewSource
from tests.working import drain


def chat(person, *lines, project_id=None, conversation=None, at=None):
    """Lines are "name: text", a second apart from `at` or up to now. Returns the messages."""
    actor = person.actor
    conversation = conversation or log.start(actor, "Chat", project_id=project_id)
    at = at or clock.now() - timedelta(seconds=len(lines))
    messages = []
    with transaction():
        for number, line in enumerate(lines):
            name, text = line.split(": ", 1)
            sent_at = at + timedelta(seconds=number)
            envelope = Envelope("api", f"m-{uuid4().hex[:8]}", Sender(name), text, sent_at)
            messages.append(log.store(conversation, envelope))
    return messages


def start(person, *, afresh=False, **watched):
    """Switch the supervisor on and queue a review, by default of everything."""
    settings.switch(person.actor, on=True)
    wanted = ChosenScope(**{"sources": tuple(ReviewSource)} | watched)
    return reviews.start(person.actor, wanted, afresh=afresh)


def review(person, **options):
    """A review that has run to its end."""
    review_id = start(person, **options).id
    drain()
    return db.session.get_one(Review, review_id)


def shown(person, run):
    return person.api.data("GET", f"/supervisor/reviews/{run.id}")


def standing(person, run):
    return [
        d["text"] for d in shown(person, run)["result"]["decisions"] if d["state"] == "standing"
    ]


def new_lines(request):
    """The lines that a request to the fake model asks about."""
    blocks = re.findall(r"new lines:\n((?:\{.*\n?)+)", request.text)
    return [json.loads(line) for block in blocks for line in block.splitlines()]


def marked(request):
    """A step for the fake model: "[db] Use MySQL." is a decision, and "[db!] …" replaces one."""
    known = re.findall(r'\{"id":"(K\d+)","kind":"decision","subject":"(.*?)"', request.text)
    latest = {subject: id_ for id_, subject in known}
    findings = []
    for line in new_lines(request):
        for said in re.finditer(r"\[(\w+)(!?)\] ([^.]+)", line["text"]):
            subject, replaces, text = said.groups()
            findings.append(
                {
                    "id": f"F{len(findings) + 1}",
                    "kind": "decision",
                    "subject": subject,
                    "text": text,
                    "quotes": [{"line": line["id"], "text": text}],
                    "replaces": latest.get(subject) if replaces else None,
                }
            )
            latest[subject] = findings[-1]["id"]
    return {"findings": findings}
