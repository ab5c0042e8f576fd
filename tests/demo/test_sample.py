import re
from collections import Counter
from datetime import timedelta

import pytest
import time_machine

from app.accounts import people, projects
from app.accounts.actor import actor_of
from app.conversations import cards
from app.core.db import db
from app.demo import sample
from app.supervisor.reviews import results
from tests.desk import moment
from tests.people import Person
from tests.working import drain


def row_counts():
    tables = db.metadata.tables.values()
    return {table.name: len(db.session.execute(table.select()).all()) for table in tables}


@pytest.mark.parametrize("hours", range(0, 7 * 24, 17))
def test_a_card_arrives_at_any_hour_of_any_day(app, hours):
    with time_machine.travel(moment("Mon 00:50") + timedelta(hours=hours)):
        actor = actor_of(people.find(sample.create().user_name))
        drain()
        waiting = sorted(card.card_type for card, _ in cards.waiting(actor))
        assert waiting == ["active_schedule_preview", "active_schedule_preview", "proposal"]


@pytest.mark.parametrize("locale", ["zh", "en"])
def test_the_team_chat_is_reviewed(app, locale):
    name = sample.create(locale).user_name
    actor = actor_of(people.find(name))
    drain()
    found = results.of(actor, results.listed(actor, 1)[0])
    states = sorted(point.thing.state for point in found.decisions)
    assert states == ["replaced"] * 2 + ["standing"] * 4
    kinds = Counter(point.event.kind for point in found.changes)
    assert kinds == {"decision": 2, "option": 1, "task": 6, "done": 1}
    page = Person(app, people.find(name)).pages.get(f"/projects/{projects.listed(actor)[0].id}")
    alerts = re.findall(r'class="card work-share">\s*<h2>[^<]*<span>(\d+)', page.text)
    assert alerts == ["1", "1", "1"]  # Blocked, overdue and at risk.
    assert (
        sum("decision" in card.text or "决定" in card.text for card, _ in cards.waiting(actor)) == 1
    )
    assert len(found.open_items) == 1


def test_the_sample_shows_a_whole_day_and_every_kind_of_entry(desk):
    desk.pages.post("/demo")
    today, week = (desk.pages.get(path).text for path in ("/today", "/calendar"))
    parts = ("next", "schedule", "unanswered", "at-risk", "overdue")
    assert [part for part in parts if f'<section id="{part}"' not in today] == []
    kinds = ("class", "busy", "task", "habit")
    assert [kind for kind in kinds if f"week-block is-{kind}" not in week] == []


def test_the_sample_does_not_take_the_operators_seat(app):
    sample.create()
    assert people.add_user("first", "long enough").role == "operator"


def test_a_visit_to_the_sample_leaves_nothing_behind(owner, each_database):
    assert owner.pages.get("/tasks").status_code == 200
    before = row_counts()

    owner.pages.post("/demo")
    drain()
    inbox = owner.pages.get("/inbox").text
    assert "This is a sample workspace" in inbox
    assert "Write the lab report" in inbox

    owner.pages.post("/demo/remove")
    assert row_counts() == before
    back = owner.pages.get("/inbox").text
    assert "Nothing waits for you" in back
    assert "This is a sample workspace" not in back


def test_a_real_workspace_cannot_be_removed_as_a_sample(admin):
    assert admin.pages.post("/demo/remove").status_code == 403
    assert sample.remove_all() == 0
