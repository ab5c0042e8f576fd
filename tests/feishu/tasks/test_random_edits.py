"""Random edits of three people's tasks on both sides."""

import random
from collections import Counter, defaultdict
from datetime import timedelta

import pytest

from app.feishu.sync import service
from app.tasks import ownership, records
from app.tasks.fields import TaskChanges, TaskFields
from tests.desk import moment
from tests.fake_lark_tasks import due_at, members
from tests.feishu.random_edits import Player


class Editor(Player):
    """A title is a task's name and a version. A name begins with its kind."""

    def __init__(self, crew, chance):
        super().__init__(crew[0], chance)
        self.crew, self.feishu, self.number = crew, crew[0].lark.tasks, 0
        self.titles, self.deleted = defaultdict(dict), set()
        """For each name, the last title that each side gave it."""

    def create(self):
        self.number += 1
        kind = self.chance.choice(["item", "item", "own", "given"])
        name, who = f"{kind}{self.number}", self.chance.choice(self.crew[: 2 + (kind == "item")])
        self.titles[name] = {}
        if kind == "given":
            self.feishu.add(name, who.open_id)
        else:
            project_id = self.sync.project_id if kind == "item" else None
            ownership.create(
                who.person.actor, TaskFields(title=name, priority=4, project_id=project_id)
            )

    def change(self, side, title):
        self.number += 1
        name = title.split()[0]
        fields = ["title", "due", "done"] * 2 + ["owner"] * 2 * name.startswith("item")
        # A task that came from Feishu is only hidden by deleting it here.
        fields += ["deleted"] * (side == "there" or not name.startswith("given"))
        field = self.chance.choice(fields)
        due = moment("Mon 08:00") + timedelta(days=30, hours=self.number)
        value = {"title": f"{name} v{self.number}", "due": self.chance.choice([due, due, None])}
        if field == "title":
            self.titles[name][side] = value[field]
        if field == "deleted":
            self.deleted.add(name)
        return field, value.get(field, self.chance.choice(self.crew))

    def edit_here(self):
        if not (tasks := [(who, task) for who in self.crew for task in who.tasks()]):
            return
        who, task = self.chance.choice(tasks)
        field, value = self.change("here", task.title)
        if field == "deleted":
            records.remove(who.person.actor, task.id)
            return
        given = {"title": {"title": value}, "due": {"deadline_at": value}}.get(field)
        if field == "done":
            given = {"status": "done" if task.is_open else "to_do"}
        ownership.change(
            who.person.actor, task.id, TaskChanges(**given or {"owner": value.person.name})
        )

    def edit_there(self):
        if not self.feishu:
            return
        guid = self.chance.choice([*self.feishu])
        field, value = self.change("there", self.feishu[guid]["summary"])
        if field == "deleted":
            self.feishu.delete(guid)
        elif field == "done":
            self.feishu.finish(guid, self.feishu[guid]["completed_at"] == "0")
        elif field == "owner":
            # One that leaves its creator's list before Canmou has its id cannot be found again.
            if any(guid in call.path for call in self.sync.lark.calls):
                self.feishu.edit(guid, members=members(value.open_id))
        elif field == "due":
            self.feishu.edit(guid, due=value and due_at(value))
        else:
            self.feishu.edit(guid, summary=value)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2])
def test_both_sides_end_equal_with_nothing_doubled_or_lost(crew, monkeypatch, seed):
    editor = Editor(crew, random.Random(seed))
    editor.feishu.page_length = 3
    for who in crew[:2]:
        service.send_own_tasks(who.person.actor, wanted=True)
    moves = {editor.create: 3, editor.edit_here: 5, editor.edit_there: 5}
    editor.play(moves | {editor.deliver: 3, editor.work: 7}, monkeypatch, longest_pause=400)
    # Lost news of a finished task, or of one kept for another, waits for the week or Sync now.
    for who in crew[:2]:
        service.start(who.person.actor)
    crew[0].settle()

    there = Counter(task["summary"].split()[0] for task in editor.feishu.values())
    here = Counter(task.title.split()[0] for who in crew for task in who.tasks())
    assert max([*there.values(), *here.values()]) == 1
    for who in crew:
        # What was finished before the other side heard of it is left alone.
        ours = [t for t in who.tasks_here() if not t[2] or t[0].split()[0] in there]
        assert ours == [t for t in who.tasks_there() if not t[2] or t[0].split()[0] in here]
    titles = {task.title.split()[0]: task.title for who in crew for task in who.tasks()}
    for name, given in editor.titles.items():
        if name not in editor.deleted and (name in here or not name.startswith("given")):
            assert titles[name] in (given.values() or [name])
