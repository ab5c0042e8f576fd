import pytest

from app.conversations import log
from app.core.errors import BadInput
from app.proposals import offers

ITEMS = [{"title": "Read", "priority": 3}, {"title": "Draft"}, {"title": "Send"}]


def offer(person, **args):
    conversation = log.start(person.actor, "Thesis")
    args = {"plan_title": "Thesis"} | args
    return offers.offer(person.actor, conversation, "create_plan", args, []).id


def approve(person, proposal_id):
    decided = person.api.data("POST", f"/proposals/{proposal_id}/decide", type="approve")
    return person.api.data("GET", f"/plans/{decided['result']['plan_id']}")


def titles(listing):
    return [item["title"] for item in listing["items"]]


def test_a_plan_is_written_on_approval_and_undone_whole(each_database, owner):
    proposal_id = offer(owner, items=ITEMS, deadline_at="2099-05-01")
    assert titles(owner.api.data("GET", "/plans")) == []
    assert titles(approve(owner, proposal_id)) == ["Read", "Draft", "Send"]

    owner.api.data("POST", f"/proposals/{proposal_id}/undo")
    assert titles(owner.api.data("GET", "/plans")) == []
    assert titles(owner.api.data("GET", "/task/get")) == []


def test_undo_does_not_throw_away_later_work(owner):
    proposal_id = offer(owner)
    plan = approve(owner, proposal_id)
    owner.pages.post(f"/plans/{plan['id']}/items", data={"title": "Read"})
    assert owner.api.post(f"/proposals/{proposal_id}/undo").status_code == 409


def test_a_plan_holds_at_most_fifty_items(owner):
    with pytest.raises(BadInput, match="at most 50"):
        offer(owner, items=[{"title": "Step"}] * 51)


def test_the_edit_form_changes_drops_and_adds_rows(owner):
    path = f"/proposals/{offer(owner, items=ITEMS)}/edit"
    assert 'value="Draft"' in owner.pages.get(path).text
    rows = {f"items.{n}.title": title for n, title in enumerate(["Skim", "", "Send", "Rest"])}
    owner.pages.post(path, data={"plan_title": "Paper", **rows})

    [plan] = owner.api.data("GET", "/plans")["items"]
    assert (plan["title"], titles(plan)) == ("Paper", ["Skim", "Send", "Rest"])
    assert plan["items"][0]["priority"] == 3


def test_items_are_reordered_and_counted(owner):
    plan = approve(owner, offer(owner, items=ITEMS))
    path, (read, _draft, send) = f"/plans/{plan['id']}", plan["items"]
    owner.pages.post(f"{path}/items/{read['id']}/up")
    owner.pages.post(f"{path}/items/{send['id']}/up")
    owner.pages.post(f"/tasks/{read['id']}/complete")

    assert titles(owner.api.data("GET", path)) == ["Read", "Send", "Draft"]
    assert "1 of 3 done" in owner.pages.get(path).text
    assert "Next: Send" in owner.pages.get("/plans").text
    assert f'href="{path}"' in owner.pages.get("/tasks").text


@pytest.mark.parametrize(("form", "left"), [({}, 3), ({"with_items": "true"}, 0)])
def test_deleting_a_plan_keeps_its_items_unless_asked(owner, form, left):
    plan = approve(owner, offer(owner, items=ITEMS))
    owner.pages.post(f"/plans/{plan['id']}/delete", data=form)
    tasks = owner.api.data("GET", "/task/get")["items"]
    assert [task["plan_id"] for task in tasks] == [None] * left


def test_a_plan_is_its_owners_alone(owner, teammate):
    path = owner.pages.post("/plans/new", data={"title": "Thesis"}).location
    assert teammate.api.get(path).status_code == 403
    for action in ("edit", "items", "delete"):
        assert teammate.pages.post(f"{path}/{action}", data={"title": "Mine"}).status_code == 403
