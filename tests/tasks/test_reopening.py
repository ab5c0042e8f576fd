"""A task that was ticked by mistake gets its blocks back."""

from app.accounts import projects
from app.notifications import notices
from tests.desk import at


def test_blocks_return_as_they_were_where_still_free(each_database, desk):
    task_id = desk.task(due="Fri 18:00", priority=4)
    desk.event("Wed 10:00", "Wed 11:00", "Lecture")
    for day in ("Mon", "Tue", "Wed"):
        desk.event(f"{day} 10:00", f"{day} 11:00", "Lab report", task_id=task_id, pinned=True)
    last = desk.blocks()[-1]
    for _ in range(2):
        desk.api.data("POST", f"/task/{task_id}/complete")
    assert desk.blocks() == []
    desk.api.data("PUT", f"/task/{task_id}", title="Essay")
    desk.event("Tue 10:30", "Tue 12:00")
    desk.wait_until("Mon 12:00")

    reopened = desk.api.data("POST", f"/task/{task_id}/reopen")
    assert reopened["completed_at"] is None
    assert [each["start"] for each in reopened["lost_blocks"]] == [at("Mon 10:00"), at("Tue 10:00")]
    assert reopened["restored_blocks"] == [{"start": at("Wed 10:00"), "end": at("Wed 11:00")}]
    assert desk.api.data("POST", f"/task/{task_id}/reopen")["restored_blocks"] == []
    assert desk.blocks() == [last | {"title": "Essay"}]


def test_the_page_names_the_time_that_was_taken(desk):
    task_id = desk.task(priority=4)
    for hour in (10, 14):
        desk.event(f"Tue {hour}:00", f"Tue {hour}:45", task_id=task_id)
    desk.pages.post(f"/tasks/{task_id}/complete")
    desk.event("Tue 14:00", "Tue 15:00")
    desk.pages.post(f"/tasks/{task_id}/reopen")
    assert "14:00–14:45" in desk.pages.get("/tasks").text
    assert [each["start"] for each in desk.blocks()] == [at("Tue 10:00")]


def test_a_colleague_who_reopens_learns_nothing_and_the_owner_is_told(desk, teammate):
    project = projects.create(desk.person.actor, "Site")
    projects.add_member(desk.person.actor, project.id, teammate.id)
    task_id = desk.api.data("POST", "/task/create", title="Login", project_id=project.id)["id"]
    for hour in (10, 14):
        desk.event(f"Tue {hour}:00", f"Tue {hour}:45", task_id=task_id)
    status = f"/projects/items/{task_id}/status"
    teammate.pages.post(status, data={"status": "done"})
    desk.event("Tue 14:00", "Tue 15:00")
    teammate.pages.post(status, data={"status": "in_progress"})
    assert "14:45" not in teammate.pages.get(f"/projects/{project.id}").text
    assert [each["start"] for each in desk.blocks()] == [at("Tue 10:00")]
    [notice] = notices.recent(desk.person.actor)
    assert "14:00–14:45" in notice.summary

    desk.api.data("DELETE", f"/task/{task_id}")
    [notice] = notices.recent(desk.person.actor)
    assert "Login" not in notice.title + notice.summary
