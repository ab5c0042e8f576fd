import re

from app.core.db import db
from app.tasks.models import Task
from tests.desk import at


def sections(desk):
    """By id, the words of each section of the page."""
    found = re.findall(
        r'<section id="([\w-]+)">(.*?)</section>', desk.pages.get("/today").text, re.S
    )
    return {id_: " ".join(re.sub(r"<[^>]*>", " ", html).split()) for id_, html in found}


def test_a_person_lands_on_an_empty_day_that_offers_a_next_step(desk):
    assert desk.pages.get("/").location == "/today"
    assert sections(desk) == {"schedule": "Schedule No events Add an event Import a calendar"}


def test_the_page_and_the_digest_tell_the_same_day(desk):
    essay = desk.task("Essay", due="Sun 18:00", priority=4)
    desk.event("Mon 14:00", "Mon 15:40", title="Essay", task_id=essay)
    desk.event("Tue 07:00", "Tue 07:30", title="Run")
    desk.event("Tue 10:00", "Tue 11:00")
    desk.task("Form", due="Mon 18:00", priority=4)
    slides = desk.task("Slides", due="Tue 22:00", priority=4)
    desk.event("Tue 14:00", "Tue 15:40", title="Slides", task_id=slides)
    thesis = {"title": "Thesis", "deadline_at": at("Fri 18:00"), "total_sections": 200}
    desk.api.data("POST", "/task/create", priority=4, **thesis)
    desk.wait_until("Tue 08:00")

    page = sections(desk)
    assert page["next"].startswith("Up next Form You are free until 10:00")
    assert re.search("Run Now 08:00 10:00 11:00 Lecture", page["schedule"])
    assert re.fullmatch(
        r"At risk Thesis \d+ hours.* short of fitting by Fri 6 Mar 18:00", page["at-risk"]
    )
    assert page["due"] == "Due today Slides due at 22:00"
    assert page["overdue"] == "Overdue Form was due Mon 2 Mar 18:00"
    assert "Essay Yesterday 14:00–15:40" in page["unanswered"]

    digest = desk.pages.get("/settings/digest").text
    risk = page["at-risk"].removeprefix("At risk Thesis ")
    for line in (f"Thesis: {risk}", "Slides: due at 22:00", "Form: was due", "Essay: Mon 2 Mar"):
        assert f"· {line}" in digest

    done = re.search(r"/blocks/\w+/done", desk.pages.get("/today").text)[0]
    desk.pages.post(done)
    desk.wait_until("Tue 10:10")
    page = sections(desk)
    assert "unanswered" not in page
    assert page["next"] == "Up next Lecture Under way 10:00–11:00"


def test_blocks_are_asked_about_for_three_days_the_latest_first(desk):
    essay = desk.task("Essay", due="Sun 18:00", priority=4)
    for day in ("Mon", "Tue", "Thu"):
        desk.event(f"{day} 14:00", f"{day} 15:40", title=f"Essay-{day}", task_id=essay)
    desk.wait_until("Fri 08:00")
    assert re.findall(r"Essay-(\w+)", sections(desk)["unanswered"]) == ["Thu", "Tue"]


def test_what_cannot_be_begun_is_not_next(desk):
    first = desk.task("Draft", due=None, priority=4)
    desk.api.data("POST", "/task/create", title="Submit", priority=3, depends_on=[first])
    desk.api.data("POST", "/task/create", title="Stuck", priority=3, status="blocked")
    assert sections(desk)["next"].startswith("Up next Draft")


def test_suggestions_share_a_conversation_unless_one_is_still_open_there(desk):
    first = desk.offer(title="Lab report")
    desk.confirm(first)
    second = desk.offer(title="Poster", due="Wed 18:00")
    desk.wait_until("Mon 09:30")
    third = desk.offer(title="Quiz", due="Thu 18:00")
    homes = {each["preview_id"]: each["conversation_id"] for each in desk.triggers()}
    shared, again, apart = (homes[each["preview_id"]] for each in (first, second, third))
    assert shared == again != apart
    assert "Time for “Poster”" in sections(desk)["waiting"]

    desk.pages.post(f"/tasks/{first['task_id']}/delete")
    assert db.session.get_one(Task, first["task_id"]).deleted_at
    timeline = str(desk.api.data("GET", f"/conversations/{shared}/timeline"))
    assert ("Lab report" in timeline, "Poster" in timeline) == (False, True)
