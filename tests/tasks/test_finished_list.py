from app.accounts import projects
from app.tasks import records, views
from app.tasks.fields import TaskFields


def finish(person, title, **fields):
    records.complete(person.actor, records.add(person.actor, TaskFields(title=title, **fields)).id)


def test_colleagues_work_does_not_crowd_out_ones_own(owner, teammate, monkeypatch):
    monkeypatch.setattr(views, "RECENTLY_FINISHED", 2)
    project = projects.create(owner.actor, "Robot")
    projects.add_member(owner.actor, project.id, teammate.id)
    finish(owner, "Dentist")
    for title in ("Wheels", "Arms"):
        finish(teammate, title, project_id=project.id)

    def finished(**whose):
        return [task.title for task in views.finished(owner.actor, **whose)]

    assert (finished(), finished(everyones=True)) == (["Dentist"], ["Arms", "Wheels"])
