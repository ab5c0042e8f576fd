import re
from io import BytesIO


def test_a_month_has_whole_weeks_and_tells_the_kinds_apart(desk):
    table = BytesIO("高数,1,1,2,王老师,A101,1-16".encode())
    upload = {"file": (table, "classes.csv"), "term_start": "2026-03-02"}
    assert desk.api.post("/schedule/import", data=upload).status_code == 200
    desk.event("Mon 14:00", "Mon 15:00", title="Essay", task_id=desk.task(priority=4))
    for hour in (11, 16, 17, 18):
        desk.event(f"Mon {hour}:00", f"Mon {hour}:30")

    cells = desk.pages.get("/calendar?month=2026-03-17").text.split("<td")[1:]
    days = [re.search(r'id="month-([\d-]+)"', cell)[1] for cell in cells]
    assert (days[0], days[-1], len(days)) == ("2026-02-23", "2026-04-05", 42)
    monday = cells[days.index("2026-03-02")]
    assert re.findall(r"month-item is-(\w+)", monday) == ["class", "busy", "task", "busy"]
    assert ">+2<" in monday
    assert len(set(re.findall(r"<svg.*?</svg>", monday))) == 3


def test_the_console_is_in_an_admins_rail_only(admin, owner):
    rails = [person.pages.get("/calendar").text for person in (admin, owner)]
    assert ['href="/console"' in rail for rail in rails] == [True, False]
