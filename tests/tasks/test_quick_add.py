import time_machine

from app.accounts.actor import acting_for
from app.core import dates
from app.tasks import quick_add
from tests.desk import moment

LINES = {
    "周五前交报告，2小时": ("交报告", "2026-03-06T23:59", 3),
    "明天下午三点交表": ("交表", "2026-03-03T15:00", 1),
    "论文 下周 40小时": ("论文", "2026-03-15T23:59", 54),
    "Hand in the report by Friday, 2 hours": ("Hand in the report", "2026-03-06T23:59", 3),
    "Call Ann tomorrow about the lease": ("Call Ann about the lease", "2026-03-03T23:59", 1),
}
KEPT_WHOLE = [
    "Read chapter 3",
    "Plan a trip of 3 days",
    "Tomorrow",
    "每周三交周报",
    "整理昨天的笔记",
]


@time_machine.travel(moment("Mon 09:00"))
def test_a_line_gives_its_date_and_length_and_a_field_outranks_it(owner):
    def read(line, **fields):
        task = quick_add.read(actor, {"title": line, **fields}).fields
        return task.title, dates.field_value(task.deadline_at), task.whole

    with acting_for(owner.id) as actor:
        assert {line: read(line) for line in LINES} == LINES
        assert [read(line) for line in KEPT_WHOLE] == [(line, "", 1) for line in KEPT_WHOLE]
        chosen = read("Friday slides", deadline_at="2026-03-04T10:00")
        assert chosen == ("Friday slides", "2026-03-04T10:00", 1)
    assert (
        "with no deadline"
        in owner.pages.post("/tasks", data={"title": "每周三交周报"}, htmx=True).text
    )
