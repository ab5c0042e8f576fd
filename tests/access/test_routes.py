"""Every route, as a stranger, a teammate and another workspace's admin."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from app.assistant import api as chat_api
from app.core.db import db
from app.supervisor import settings
from tests.access.routes import routes
from tests.access.world import PRIVATE, SHARED
from tests.people import Pages
from tests.working import drain

REFUSED = {401, 403, 404}
LAST = {"supervisor.turn": 1, "demo.remove": 2, "demo.start": 3, "accounts.logout": 4}
"""They change who the visitor is or what they have on, which would hide other checks."""


def rows():
    return {
        f"{table.name} {row}"
        for table in db.metadata.sorted_tables
        if table.name not in ("outbox", "installation")
        for row in map(tuple, db.session.execute(select(table)))
    }


def text_of(response):
    if response.mimetype != "application/zip":
        return response.text
    with ZipFile(BytesIO(response.data)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def walk(app, world, person, secrets):
    """What went wrong."""
    pages, token = (person.pages, person.token) if person else (Pages(app), None)
    for route in sorted(routes(app, world), key=lambda route: LAST.get(route.endpoint, 0)):
        for fields in route.calls(world)[: None if person else 1]:
            response = route.call(pages, token, fields)
            status, text = response.status_code, text_of(response)
            is_refused = status in REFUSED or (response.location or "").startswith("/login")
            if status >= 500 or any(secret in text for secret in secrets):
                yield f"{route} {fields} failed or leaked: {status}"
            elif not is_refused and not may_use(person, route, world):
                yield f"{route} was not refused: {status} {text[:150] if response.is_json else ''}"


def may_use(person, route, world):
    if route.audience == "admin" and person:
        return person.actor.is_admin and set(route.path.split("/")).isdisjoint(world.values())
    return route.audience == "public" or (person and route.audience == "anyone")


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(chat_api, "WAIT_SECONDS", 0)


@pytest.mark.usefixtures("each_database")
def test_nobody_else_sees_or_changes_the_owners_things(app, world, owner, teammate, outsider):
    app.config["PROPAGATE_EXCEPTIONS"] = False
    for person in (teammate, outsider):
        settings.switch(person.actor, on=True)
    visitors = [(None, [PRIVATE, SHARED]), (teammate, [PRIVATE]), (outsider, [PRIVATE, SHARED])]
    theirs, before = (teammate.id, outsider.actor.workspace_id), rows()

    walks = (
        f"{person and person.name}: {fault}"
        for person, secrets in visitors
        for fault in walk(app, world, person, secrets)
    )
    # /mcp runs an event loop, and after a browser test this thread has Playwright's.
    with ThreadPoolExecutor() as thread:
        faults = thread.submit(copy_context().run, list, walks).result()
    drain()

    after, private = rows(), (owner.id, world["project_id"], PRIVATE)
    faults += [f"changed: {row}" for row in before - after if not any(id in row for id in theirs)]
    faults += [f"added: {row}" for row in after - before if any(word in row for word in private)]
    assert not faults, "\n".join(faults)
