"""6 March 2026 is a Friday. Office hours are 09:00-12:00 and 13:30-18:00."""

import pytest

MONDAY = "2026-03-09T09:00"
EARLIER = "2026-03-02T08:00"


@pytest.fixture
def clerk(owner):
    owner.api.data("PUT", "/profile", day="office")
    return owner


def create(person, deadline, **fields):
    return person.api.data("POST", "/task/create", title="Report", deadline_at=deadline, **fields)


def seen(person, now):
    return person.api.data("GET", "/task/get", mock_now=now)["items"]


def turns_urgent(person):
    return [task["urgent_at"][5:16] for task in seen(person, EARLIER)]


def occupy(person, start, end, **fields):
    person.api.data("POST", "/schedule/events", title="Busy", start=start, end=end, **fields)


def test_work_due_on_monday_morning_is_raised_on_friday(clerk):
    create(clerk, MONDAY)
    [thursday], [friday] = seen(clerk, "2026-03-05T23:59"), seen(clerk, "2026-03-06T09:00")
    assert (thursday["urgent"], thursday["quadrant"]) == (False, 2)
    assert (friday["urgent"], friday["quadrant"]) == (True, 1)


def test_priority_is_never_rewritten(clerk):
    task = create(clerk, MONDAY)
    assert seen(clerk, MONDAY)[0]["priority"] == 2
    clerk.api.data("PUT", f"/task/{task['id']}", deadline_at="2026-04-20")
    assert seen(clerk, MONDAY)[0]["quadrant"] == 2


@pytest.mark.parametrize(("hours", "moment"), [(24, "03-04T17:00"), (48, "03-03T17:00")])
def test_the_lead_is_adjustable(clerk, hours, moment):
    clerk.api.data("PUT", "/profile", urgent_hours=hours)
    create(clerk, "2026-03-05T17:00")
    assert turns_urgent(clerk) == [moment]


def test_a_full_calendar_raises_it_earlier(clerk):
    create(clerk, "2026-03-06T17:00")
    occupy(clerk, "2026-03-04T12:00", "2026-03-07T00:00")
    assert turns_urgent(clerk) == ["03-03T13:30"]


@pytest.mark.parametrize("kind", [{"busy": False}, {"all_day": True}])
def test_free_and_all_day_events_take_no_time(clerk, kind):
    create(clerk, "2026-03-06T17:00")
    occupy(clerk, "2026-03-04T12:00", "2026-03-07T00:00", **kind)
    assert turns_urgent(clerk) == ["03-05T17:00"]


def test_with_no_room_left_it_is_urgent_at_once(clerk):
    create(clerk, "2026-03-06T17:00")
    occupy(clerk, "2026-03-01T00:00", "2026-03-07T00:00")
    assert seen(clerk, EARLIER)[0]["urgent"]


def test_tasks_share_the_free_time(clerk):
    for _ in range(3):
        create(clerk, "2026-03-06T18:00", estimated_sections=4)
    assert turns_urgent(clerk) == ["03-04T09:00", "03-05T09:00", "03-05T18:00"]


def test_a_task_with_a_block_goes_by_its_deadline_alone(clerk):
    task = create(clerk, MONDAY)
    occupy(clerk, "2026-03-06T09:00", "2026-03-06T10:00", task_id=task["id"])
    assert turns_urgent(clerk) == ["03-08T09:00"]


@pytest.mark.parametrize(("priority", "urgent"), [(3, True), (4, False)])
def test_an_unimportant_task_is_never_raised(clerk, priority, urgent):
    create(clerk, MONDAY, priority=priority)
    [task] = seen(clerk, "2026-03-10T09:00")
    assert (task["quadrant"], task["urgent"], task["urgent_at"]) == (priority, urgent, None)


def test_a_finished_task_and_one_with_no_deadline_are_never_raised(clerk):
    clerk.api.data("POST", f"/task/{create(clerk, MONDAY)['id']}/complete")
    create(clerk, None)
    assert [task["quadrant"] for task in seen(clerk, "2026-03-10T09:00")] == [2, 2]
