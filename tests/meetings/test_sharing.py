from app.agenda import availability
from app.agenda.spans import Span
from tests.desk import moment
from tests.people import refusal

TUESDAY = Span(moment("Tue 00:00"), moment("Wed 00:00"))


def test_only_those_who_share_a_project_and_said_yes_are_seen(team, admin, outsider):
    mei, tom, li = team
    tom.event("Tue 09:00", "Tue 17:00", "Dentist", location="Clinic")
    li.api.data("PUT", "/profile", share_busy=False)
    for person in (admin, outsider):
        assert person.api.data("PUT", "/profile", share_busy=True)["share_busy"]
    ids = [tom.person.id, li.person.id, admin.id, outsider.id]

    seen = availability.of(mei.person.actor, ids, TUESDAY)

    assert list(seen) == [tom.person.id]
    assert seen[tom.person.id].free(TUESDAY) == [Span(moment("Tue 17:00"), moment("Tue 18:00"))]
    assert "Dentist" not in repr(seen)
    assert "Clinic" not in repr(seen)
    assert availability.of(admin.actor, ids, TUESDAY) == {}
    assert li.person.id in availability.of(li.person.actor, ids, TUESDAY, own=True)
    added = mei.api.post(f"/projects/{mei.project_id}/members", json={"name": "otto"})
    assert refusal(added) == (400, "unknown_user")
