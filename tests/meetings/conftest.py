import pytest
import time_machine

from tests.desk import Desk, moment
from tests.people import Person


@pytest.fixture
def team(app, owner, teammate):
    """Mei, Tom and Li share a project and their busy time, at nine on an office Monday."""
    with time_machine.travel(moment("Mon 09:00"), tick=False) as traveller:
        project_id = owner.api.data("POST", "/projects", name="Launch")["id"]
        desks = []
        for person in (owner, teammate, Person.add(app, "li", "Lab")):
            owner.api.data("POST", f"/projects/{project_id}/members", name=person.name)
            shown = person.name.title()
            person.api.data("PUT", "/profile", day="office", share_busy=True, display_name=shown)
            desks.append(Desk(person, traveller, None))
            desks[-1].project_id = project_id
        yield desks
