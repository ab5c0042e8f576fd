"""Imported classes follow the bells and the term, and keep what the person changed."""

import pytest
from sqlalchemy import update

from app.agenda.models import ImportedCalendar
from app.core.db import db, transaction
from tests.agenda import test_importing as ics
from tests.agenda.calendars import listed
from tests.agenda.test_importing_again import delete, edit, move
from tests.agenda.test_timetables import HEAD, bring, classes

WEEKLY = "高数,1,1,2,,A101,1-4"
LATER = [["08:30-09:15", "09:25-10:10"]]


def settle(person, **changes):
    person.api.data("PUT", "/profile", **changes)


@pytest.fixture(params=["today", "first release"])
def imported(request, owner):
    def run(*lines, **options):
        bring(owner, *lines, **options)
        if request.param == "first release":
            with transaction():
                db.session.execute(update(ImportedCalendar).values(courses=None))

    return run


def test_classes_follow_the_bells_and_changes_stay(owner, imported, each_database):
    imported(HEAD, WEEKLY)
    _first, second, third, fourth = listed(owner)
    delete(owner, second)
    move(owner, third, 17)
    edit(owner, fourth, title="测验")
    settle(owner, bells=LATER)
    expected = ["高数 02T08:30-10:10", "高数 17T19:00-20:00", "测验 23T08:30-10:10"]
    assert classes(owner) == expected
    assert bring(owner, HEAD, WEEKLY)["unchanged"] == 1
    assert classes(owner) == expected


def test_classes_follow_a_corrected_term_and_come_back(owner, imported):
    imported(HEAD, WEEKLY, "讲座,5,1,2,,,1")
    delete(owner, listed(owner)[3])
    before = classes(owner)
    settle(owner, term_start="2026-03-09")
    assert ics.shown(owner) == ["高数 9", "讲座 13", "高数 23", "高数 30"]
    settle(owner, term_start="2026-03-02")
    assert classes(owner) == before


def test_a_moved_class_is_not_doubled_when_its_week_loses_the_course(owner, imported):
    imported(HEAD, "高数,1,1,2,,,1-3单")
    move(owner, listed(owner)[1], 17)
    settle(owner, term_start="2026-03-09")
    assert ics.shown(owner) == ["高数 9", "高数 17"]


def test_the_next_term_leaves_this_ones_classes_alone(owner, imported):
    imported(HEAD, WEEKLY)
    before = classes(owner)
    settle(owner, term_start="2026-09-07")
    settle(owner, bells=LATER)
    assert classes(owner) == before


def test_times_that_a_file_states_stay(owner, imported):
    ics.bring(owner, ics.event("1", "Talk", 3))
    with transaction():
        db.session.execute(update(ImportedCalendar).values(timetable=True))
    imported("课程,星期,开始时间,结束时间,周次", "高数,1,8:00,9:40,1")
    settle(owner, bells=LATER, term_start="2026-03-09")
    assert classes(owner) == ["Talk 03T09:00-10:00", "高数 09T08:00-09:40"]


def test_a_class_beyond_the_last_bell_appears_with_its_bell_and_is_never_lost(owner):
    settle(owner, bells=LATER)
    bring(owner, HEAD, "高数,1,1,2,,,1", "英语,2,3,3,,,1")
    for more in ("11:00-11:45", None, "12:00-12:45"):
        settle(owner, bells=[[*LATER[0], *filter(None, [more])]])
        assert classes(owner)[1:] == [f"英语 03T{more or '11:00-11:45'}"]


def test_the_settings_page_moves_classes_and_says_so(owner):
    bring(owner, HEAD, "高数,1,1,2,,,1")
    form = {"bells.0": ",".join(LATER[0]), "workdays": "0", "term_start": "2026-03-09"}
    owner.pages.post("/settings/day", data=form)
    assert "classes have moved" in owner.pages.get("/settings/day").text
    assert classes(owner) == ["高数 09T08:30-10:10"]


def test_a_file_that_moves_a_course_keeps_its_deleted_week(owner):
    bring(owner, HEAD, WEEKLY, "英语,5,1,2,,,1")
    delete(owner, listed(owner)[2])
    assert bring(owner, HEAD, "高数,3,3,4,,A101,1-4", "英语,5,1,2,,,1")["updated"] == 1
    assert ics.shown(owner) == ["高数 4", "英语 6", "高数 18", "高数 25"]


def test_unrelated_timetables_of_one_name_both_stand(owner):
    bring(owner, HEAD, "高数,1,1,2,,A101,1", "英语,2,1,2,,,1", "物理,3,1,2,,,1")
    other = bring(owner, HEAD, "高数,1,1,2,,B202,2", "钢琴,4,1,2,,,1", "书法,5,1,2,,,1")
    assert (other["added"], len(classes(owner))) == (3, 6)


def test_a_course_whose_row_turns_unreadable_stays(owner):
    bring(owner, HEAD, WEEKLY, "英语,2,1,2,,,1")
    assert bring(owner, HEAD, WEEKLY, "英语,2,1,2,,,待定")["removed"] == 0
