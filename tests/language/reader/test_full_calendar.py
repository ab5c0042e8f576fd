"""Plain English requests on eighty events, and what reading costs."""

import time
from dataclasses import replace
from datetime import timedelta

import pytest

from app.language.reader.answers import read
from app.language.reader.matching import resemblances
from app.language.scene import Scene, SceneEvent, SceneTask
from tests.language.reader.scenes import MONDAY, brief

PEOPLE = ("Nadia", "Carlos", "Mei", "Tom", "Fatima")
TOPICS = (
    "Roadmap review",
    "Sync",
    "Hiring debrief",
    "Catch-up",
    "Sprint demo",
    "Budget check",
    "Onboarding",
)
HOURS = (1, 2, 5, 7)


def _event(number):
    """Four a day, at 10, 11, 14 and 16, from Monday on."""
    start = MONDAY + timedelta(days=number // 4, hours=HOURS[number % 4])
    title = f"{TOPICS[number % 7]} with {PEOPLE[number % 5]}"
    return SceneEvent(f"e{number}", title, start, start + timedelta(minutes=30))


FULL = Scene(now=MONDAY, events=tuple(map(_event, range(80))))


def deleted(numbers):
    return "; ".join(f"delete_event e{number}" for number in numbers)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Cancel my first meeting on Wednesday", deleted([8])),
        ("Delete my last meeting tomorrow", deleted([7])),
        ("cancel my next meeting", deleted([0])),
        ("Can you cancel my next meeting with Tom?", deleted([3])),
        ("cancel the next sprint demo", deleted([4])),
        ("Cancel all my meetings with Mei", deleted(range(2, 80, 5))),
        ("cancel all future onboarding meetings", deleted(range(6, 80, 7))),
        ("Delete all my meetings on Thursday after 1pm", deleted([14, 15])),
        ("cancel everything before noon on Friday", deleted([16, 17])),
        ("clear my calendar on May 14", deleted(range(32, 36))),
        ("Push back my first meeting with Carlos by 2 hours", "move_event e1 05-06T13:00"),
        ("Delay my last meeting on Friday by half an hour", "move_event e19 05-10T16:30"),
        ("move my 2pm tomorrow to 3", "move_event e6 05-07T15:00"),
        ("Move my next meeting with Fatima to Friday at 9am", "move_event e4 05-10T09:00"),
        ("Rename my first meeting on Thursday to Kickoff", "move_event e12 Kickoff"),
        ("Change the name of the next budget check to Q3 forecast", "move_event e5 Q3 forecast"),
        ("Make my last meeting today 90 minutes long", "move_event e3 05-06T17:30"),
        ("When is my next meeting with Mei?", "list_events Hiring debrief with Mei 05-06 05-06"),
    ],
)
def test_a_plain_request_finds_its_events(text, wanted):
    assert brief(read(text, FULL)) == wanted


def _seconds(text, scene):
    start = time.process_time()
    read(text, scene)
    return time.process_time() - start


def test_reading_stays_linear_in_the_length_of_a_paste():
    scene = replace(FULL, tasks=tuple(SceneTask(f"t{n}", f"整理第{n}批资料") for n in range(100)))
    paragraph = (
        "请各部门认真做好准备，安全培训定于5月16日下午2点举行。Please cancel the sync with Tom. "
    )
    short, long = (paragraph * (size // len(paragraph)) for size in (1500, 15000))
    assert _seconds(long, scene) < 20 * min(_seconds(short, scene) for _ in range(2))


def test_a_rare_word_makes_a_title_resemble_a_message_more_than_a_common_one():
    titles = ["Weekly sync", "Design sync", "Sales sync", "Dentist", "写周报"]
    weekly, design, _sales, dentist, report = resemblances(
        "move the dentist and design sync", titles
    )
    assert min(design, dentist) > weekly > report == 0
