import re

import pytest
import sqlalchemy as sa

from app.accounts import projects
from app.core import dates
from app.core.db import db
from app.core.i18n import addressing
from app.tasks import ownership
from app.tasks.fields import TaskFields
from app.tasks.items import overview
from app.tasks.models import Task
from tests.desk import moment


@pytest.fixture
def project(desk, owner, teammate):
    owner.set(display_name="李娜")
    teammate.set(display_name="王磊")
    made = projects.create(owner.actor, "Payments")
    projects.add_member(owner.actor, made.id, teammate.id)
    return made.id


def add(person, project, title, due=None, **fields):
    fields |= {"title": title, "project_id": project, "deadline_at": due and moment(due)}
    return ownership.create(person.actor, TaskFields(**fields))


def titles_in(page, section):
    html = re.search(f'<section id="{section}".*?</section>', page, re.S)[0]
    return re.findall('class="task-title"[^>]*>([^<]+)', html)


def test_the_page_leads_with_what_is_blocked_overdue_and_at_risk(desk, project, owner):
    add(owner, project, "Late", "Mon 10:00", status="in_progress")
    add(owner, project, "Huge", "Tue 18:00", total_sections=80, owner="tom")
    add(owner, project, "Stuck", "Fri 18:00", blocked_reason="No test account")
    add(owner, project, "Shipped", status="done")
    desk.wait_until("Mon 11:00")

    page = owner.pages.get(f"/projects/{project}").text
    sections = ("blocked", "overdue", "at-risk", "column-to_do", "column-done")
    found = [titles_in(page, section) for section in sections]
    assert found == [["Stuck"], ["Late"], ["Huge"], ["Huge"], ["Shipped"]]
    assert "1 of 4 done" in page
    assert page.index("No test account") < page.index("column-to_do") < page.index("Skills")
    shares = overview.of(owner.actor, project).by_owner
    assert [(name, len(rows)) for name, rows in shares] == [("李娜", 2), ("王磊", 1)]


def test_a_bar_begins_where_what_it_waits_for_ends(project, owner):
    first = add(owner, project, "API", "Wed 18:00")
    add(owner, project, "Tests", "Fri 18:00", depends_on=[first.id])
    add(owner, project, "Some day")

    rows = overview.of(owner.actor, project).open
    chart = overview.timeline_of(rows, [(moment("Thu 12:00"), "Launch")])
    api, tests = chart.bars
    assert (api.start, tests.start, tests.after) == (chart.now, api.end, [(0, api.end)])
    assert api.end < chart.marks[0][0] < tests.end < 100
    assert [row.task.title for row in chart.undated] == ["Some day"]


def test_more_items_take_no_more_queries(project, owner):
    def queries():
        first = add(owner, project, "First", "Wed 18:00", owner="tom")
        add(owner, project, "Next", "Fri 18:00", depends_on=[first.id])
        run = []
        sa.event.listen(db.engine, "before_execute", note := lambda *_: run.append(1))
        for view in ("board", "owners", "timeline"):
            assert "Next" in pages.get(f"/projects/{project}?view={view}").text
        sa.event.remove(db.engine, "before_execute", note)
        return len(run)

    pages = owner.pages
    pages.get("/tasks")  # A process's first page also reads the installation's settings.
    assert queries() == queries()


def test_one_line_adds_items_with_owners_and_dates(project, owner, teammate):
    tom, mei = teammate.id, owner.id
    lines = {
        "对账接口给王磊，周三前；退款页给李娜，周五前": [("对账接口", tom, 4), ("退款页", mei, 6)],
        "周三前压测交给小王，文档我负责，周五前": [("压测", tom, 4), ("文档", mei, 6)],
        "王磊负责联调；验收，王磊，明天": [("联调", tom, None), ("验收", tom, 3)],
        "API to Tom by Wednesday; @tom logs": [("API", tom, 4), ("logs", tom, None)],
        "发邮件给王磊": [("发邮件给王磊", mei, None)],
        "整理需求，约王磊": [("整理需求，约王磊", mei, None)],
        "海报给赵敏": [("海报给赵敏", mei, None)],
    }
    last = ""
    for line, expected in lines.items():
        owner.pages.post(f"/projects/{project}/items", data={"title": line})
        added = db.session.scalars(sa.select(Task).where(Task.id > last).order_by(Task.id)).all()
        with addressing(owner.actor.reader):
            days = [task.deadline_at and dates.local(task.deadline_at).day for task in added]
        found = [(task.title, task.owner_id, day) for task, day in zip(added, days, strict=True)]
        assert found == expected
        last = added[-1].id
