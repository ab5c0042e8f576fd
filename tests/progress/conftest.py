"""A project of mei's and tom's, who work office hours and share them, at nine on Monday."""

import pytest
import time_machine

from app.accounts import projects
from app.conversations import cards
from app.tasks import ownership
from app.tasks.fields import TaskFields
from tests.desk import at, moment
from tests.supervisor import reviewing
from tests.working import drain


class Team:
    def __init__(self, mei, tom, traveller):
        self.mei, self.tom, self._traveller = mei, tom, traveller
        for person in (mei, tom):
            person.set(day="office", share_busy=True)
        self.id = projects.create(mei.actor, "Payments").id
        projects.add_member(mei.actor, self.id, tom.id)

    def item(self, title, owner="tom", hours=2, due=None, **fields):
        """Never urgent, so that the scheduler offers no cards of its own."""
        given = {"title": title, "owner": owner, "total_sections": hours, "priority": 4}
        given |= {"deadline_at": due and at(due), "project_id": self.id} | fields
        return ownership.create(self.mei.actor, TaskFields(**given)).id

    def busy(self, person, start, end):
        person.api.data("POST", "/schedule/events", title="Dentist", start=at(start), end=at(end))

    def decide(self, line="mei: Decided: we launch on 4 March."):
        said = reviewing.chat(self.mei, line, project_id=self.id)
        reviewing.review(self.mei)
        return said[0]

    def get(self, what, **query):
        return self.mei.api.data("GET", f"/projects/{self.id}/{what}", **query)

    def wait_until(self, when):
        self._traveller.move_to(moment(when) if isinstance(when, str) else when)
        drain()

    def waiting(self, person, card_type):
        return [card for card, _where in cards.waiting(person.actor) if card.card_type == card_type]


@pytest.fixture
def team(owner, teammate):
    with time_machine.travel(moment("Mon 09:00"), tick=False) as traveller:
        yield Team(owner, teammate, traveller)


@pytest.fixture
def ask(team, model):
    """Say something in a chat, which the model reads as one change."""
    model.connect(team.mei)

    def ask(chat, name, args=None, **given):
        model.will(
            lambda seen: {"changes": [{"name": name, "args": args(seen) if args else given}]}
        )
        return chat.say("please")

    return ask
