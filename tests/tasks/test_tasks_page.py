import re
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa
import time_machine
from playwright.sync_api import expect

from app.accounts import projects
from app.core.db import db
from app.tasks import views


def create(person, title, **fields):
    return person.api.data("POST", "/task/create", title=title, **fields)["id"]


def place(person, task_id, day):
    times = {"start": f"{day}T14:00", "end": f"{day}T14:45"}
    person.api.data("POST", "/schedule/events", title="Block", task_id=task_id, **times)


@time_machine.travel(datetime(2026, 3, 4, 2, tzinfo=UTC))
def test_rows_say_where_a_task_stands(owner):
    create(owner, "<b>Late</b>", deadline_at="2026-03-03T12:00")
    create(owner, "Later", deadline_at="2026-03-06T11:55")
    placed = create(owner, "Placed", priority=3, estimated_sections=2)
    for day in ("2026-03-03", "2026-03-05", "2026-03-09"):
        place(owner, placed, day)
    _head, first, second, third, _fourth = owner.pages.get("/tasks?view=quadrants").text.split(
        "<section"
    )
    assert "&lt;b&gt;Late" in first
    assert "Overdue: was due yesterday 12:00" in first
    assert "Turned urgent as time ran short" in first
    assert "Turns urgent tomorrow 11:55" in second
    assert "1 hour 30 minutes" in third
    assert "Tomorrow 14:00–14:45" in third


@time_machine.travel(datetime(2026, 3, 4, 2, tzinfo=UTC))
def test_the_list_goes_by_date_a_page_at_a_time(owner, monkeypatch):
    monkeypatch.setattr(views, "PER_PAGE", 3)
    monkeypatch.setattr(views, "PER_QUADRANT", 1)
    create(owner, "Some day")
    create(owner, "Far", deadline_at="2026-04-01")
    create(owner, "Call", remind_at="2026-03-05T09:00")
    create(owner, "Now", deadline_at="2026-03-04")
    create(owner, "Late", deadline_at="2026-03-04T08:00")

    def shown(query):
        html = owner.pages.get(f"/tasks?{query}").text.partition('id="open-tasks"')[2]
        return re.findall(r'(?:<h2>|hx-target="#dialog">)([^<]+)', html)

    assert shown("") == ["Overdue", "Late", "Today", "Now", "Tomorrow", "Call"]
    assert shown("page=2") == shown("page=9") == ["Further ahead", "Far", "No date", "Some day"]
    assert shown("view=quadrants") == ["Late", "Call"]
    assert shown("quadrant=1") == ["Overdue", "Late", "Today", "Now"]


def test_a_teammate_sees_a_projects_task_but_not_its_block(owner, teammate):
    project = projects.create(owner.actor, "Thesis")
    projects.add_member(owner.actor, project.id, teammate.id)
    private = create(owner, "Dentist")
    place(owner, create(owner, "Figures", project_id=project.id), "2100-03-05")
    page = teammate.pages.get("/tasks?owner=all").text
    assert [text in page for text in ("Figures", "Dentist", "14:00–")] == [True, False, False]
    assert teammate.pages.get(f"/tasks/{private}").status_code == 403


def test_more_tasks_take_no_more_queries(owner):
    project = projects.create(owner.actor, "Thesis")
    statements, counts = [], []
    owner.pages.get("/tasks")  # A process's first page also reads the installation's settings.
    sa.event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    for _ in range(3):
        place(owner, create(owner, "Figures", project_id=project.id), "2100-03-05")
        pages = owner.pages
        statements.clear()
        pages.get("/tasks")
        counts.append(len(statements))
    assert counts[0] == counts[-1] > 0


@pytest.mark.parametrize("htmx", [True, False])
def test_a_refused_task_keeps_what_was_typed(owner, htmx):
    response = owner.pages.post("/tasks", data={"title": "Essay", "deadline_at": "x"}, htmx=htmx)
    assert response.status_code == 400
    assert 'value="Essay"' in response.text
    assert "Enter a date and time" in response.text


def test_adding_editing_finishing_reopening_and_deleting(owner, visit):
    page = visit(owner, "/tasks?view=quadrants")
    title = page.get_by_label("New task")
    title.fill("Essay")
    title.press("Enter")
    expect(page.locator("#quadrant-2")).to_contain_text("Essay")
    expect(title).to_be_focused()
    expect(title).to_have_value("")

    page.get_by_role("link", name="Essay").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Quadrant").select_option("3")
    dialog.get_by_role("button", name="Save").click()
    expect(page.locator("#quadrant-3")).to_contain_text("Essay")

    page.get_by_label("Finish “Essay”").click()
    page.get_by_text("Recently finished").click()
    page.get_by_label("Reopen “Essay”").click()
    page.locator("#quadrant-3").get_by_role("link", name="Essay").click()
    page.on("dialog", lambda question: question.accept())
    dialog.get_by_role("button", name="Delete").click()
    expect(page.locator(".task")).to_have_count(0)
