"""An answer about one task reads only the tasks that bear on it, and loses nothing by that."""

import re
from datetime import timedelta
from random import Random

import pytest
import sqlalchemy as sa

from app.accounts import projects
from app.agenda.fields import EventFields
from app.core import clock
from app.core.db import db
from app.tasks import records
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.models import Task
from app.tasks.plans import service as plans
from app.tasks.schedule import effort, urgency
from app.tasks.schedule.workload import Workload
from tests.people import forget
from tests.working import drain


@pytest.fixture
def loaded():
    titles = set()

    def note(task, _context):
        titles.add(task.title)

    sa.event.listen(Task, "load", note)
    yield titles
    sa.event.remove(Task, "load", note)


def test_adding_a_task_does_not_read_the_backlog(desk, loaded):
    far = clock.now() + timedelta(days=90)
    for title, due in (("Some day", None), ("Next term", far)):
        records.add(desk.person.actor, TaskFields(title=title, deadline_at=due))
    desk.task("Rival", "Thu 18:00", priority=4)
    db.session.expunge_all()
    loaded.clear()
    desk.task("Essay", "Fri 18:00", priority=2)
    drain()
    assert loaded - {"Essay"} == {"Rival"}


@pytest.mark.parametrize("seed", range(3))
def test_part_of_the_work_gives_the_same_answers_as_all_of_it(desk, seed):
    desk.api.data("PUT", "/profile", day="office")
    actor, now, random, ids = desk.person.actor, clock.now(), Random(seed), []
    plan = plans.add(actor, PlanFields(title="Plan"))
    for number in range(24):
        fields = TaskFields(
            title=f"Task {number}",
            priority=random.randint(1, 4),
            total_sections=random.choice((1, 2, 4, 9)),
            deadline_at=now + timedelta(hours=random.randint(-9, 99)) if number % 3 else None,
            depends_on=random.sample(ids, 1) if number % 7 == 6 else [],
        )
        is_item = random.random() < 0.25
        ids.append(
            (plans.add_item(actor, plan.id, fields) if is_item else records.add(actor, fields)).id
        )
        if random.random() < 0.2:
            start = now + timedelta(hours=2 * number + 1)
            block = EventFields(title="Block", start=start, end=start + timedelta(hours=1))
            records.place(actor, ids[-1], block)
    forget()
    whole = Workload.of(actor)
    tasks = list(whole.tasks.values())
    efforts = effort.of(whole, tasks)
    assert any(each.short for each in efforts.values())
    assert urgency.outlook(actor).times == urgency.Outlook(whole).times
    for task in tasks:
        assert effort.of(Workload.around(actor, [task]), [task]) == {task.id: efforts[task.id]}


def test_a_long_column_of_a_project_leads_to_all_its_items(owner, monkeypatch):
    monkeypatch.setattr("app.tasks.items.views.MOST_IN_A_LIST", 2)
    project = projects.create(owner.actor, "Payments")
    for title in ("First", "Second", "Third"):
        records.add(owner.actor, TaskFields(title=title, project_id=project.id))
    page = owner.pages.get(f"/projects/{project.id}").text
    assert ("Second" in page, "Third" in page) == (True, False)
    assert "Third" in owner.pages.get(re.search('href="([^"]+)">See all 3', page)[1]).text


def test_finished_plans_come_a_page_at_a_time_after_all_the_unfinished(owner, monkeypatch):
    monkeypatch.setattr(plans, "FINISHED_PER_PAGE", 1)
    for title in ("Going on", "Long done", "Just done"):
        plan = plans.add(owner.actor, PlanFields(title=title))
        task = plans.add_item(owner.actor, plan.id, TaskFields(title="Step"))
        if title != "Going on":
            records.complete(owner.actor, task.id)
    first = owner.pages.get("/plans").text
    second = owner.pages.get(re.search('href="([^"]+)">Older plans', first)[1]).text
    titles = [re.findall('text-break">(.+?)</strong>', page) for page in (first, second)]
    assert titles == [["Going on", "Just done"], ["Long done"]]
    assert "Older plans" not in second
