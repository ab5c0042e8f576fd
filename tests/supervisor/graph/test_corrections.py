import re
from datetime import timedelta
from html import unescape

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.conversations.models import Message
from app.core import clock
from app.core.db import db
from app.core.storage import search
from app.story import fold
from app.story.fold import Cut
from app.story.models import INDEXED, Entity, Evidence, Relation, StoryEvent
from app.supervisor import settings
from tests.people import refusal
from tests.supervisor.reviewing import chat, review, standing

PATH = "/story/corrections"
OLD, NEW = "Use MySQL", "Use Postgres"


@pytest.fixture
def team(owner, teammate, reader):
    project = projects.create(owner.actor, "Shop")
    projects.add_member(owner.actor, project.id, teammate.id)
    settings.switch(teammate.actor, on=True)
    return project.id


def tell(person, team, *lines, days_ago=0, **options):
    at = clock.now() - timedelta(days=days_ago, minutes=1)
    said = chat(person, *(f"Ann: {line}." for line in lines), project_id=team, at=at)
    review(person, **options)
    return said


def entity(text):
    return db.session.scalars(select(Entity.id).filter_by(text=text)).one()


def relation(source, target):
    ends = {"source_id": entity(source), "target_id": entity(target)}
    return db.session.scalars(select(Relation.id).filter_by(**ends)).one()


def thing(team, text):
    [found] = fold.things(Cut.of([team]), [entity(text)]).values()
    return found


def ask(person, action, target_id, value=""):
    return person.api.post(PATH, json={"action": action, "target_id": target_id, "value": value})


def correct(*asked):
    answer = ask(*asked)
    assert answer.status_code == 200, answer.json
    return answer.json["data"]["id"]


def undo(person, correction_id):
    return person.api.post(f"{PATH}/{correction_id}/undo")


def pane(person, selected, **query):
    query["select"] = selected
    answer = person.pages.get("/supervisor/graph/details", query_string=query, htmx=True)
    assert answer.status_code == 200
    return unescape(answer.text)


@pytest.fixture
def changed(owner, team):
    """The relation by which one decision replaced another."""
    tell(owner, team, f"[db] {OLD}", days_ago=9)
    tell(owner, team, f"[db!] {NEW}", days_ago=2)
    return relation(NEW, OLD)


@pytest.mark.usefixtures("each_database")
def test_a_later_review_neither_restores_nor_overwrites(owner, team, changed):
    removal = correct(owner, "remove", changed)
    correct(owner, "retype", relation(NEW, "db"), "related")
    correct(owner, "reword", entity(OLD), "Keep MariaDB")
    for afresh in (False, True):
        tell(owner, team, "hello", afresh=afresh)
        assert (thing(team, OLD).text, thing(team, OLD).state) == ("Keep MariaDB", "standing")
        assert [link.kind for link in thing(team, NEW).links] == ["related"]
    assert search.find(INDEXED, [team], "mariadb", 9) == [entity(OLD)]
    assert "Removed from the graph" in pane(owner, "")
    assert "Undo" in pane(owner, changed)

    undo(owner, removal)
    assert thing(team, OLD).state == "replaced"
    assert set(db.session.scalars(select(Message.version))) == {1}


def test_the_record_says_who_did_and_undid_it_once(owner, teammate, team, changed):
    made = correct(owner, "reword", entity(NEW), "Adopt Citus")
    assert correct(owner, "reword", entity(NEW), "Adopt Citus") == made
    undo(teammate, made), undo(owner, made)
    [row] = owner.api.data("GET", PATH)["items"]
    assert (row["user_id"], row["undone_by"]) == (owner.id, teammate.id)
    assert search.find(INDEXED, [team], "citus", 9) == []


def test_only_its_confirmer_lets_a_decision_be_replaced(owner, teammate, team):
    tell(owner, team, f"[db] {OLD}", days_ago=9)
    kept = correct(owner, "confirm", entity(OLD))
    tell(owner, team, f"[db!] {NEW}")
    link = relation(NEW, OLD)
    for refused in (
        ask(teammate, "confirm", link),
        ask(teammate, "reword", entity(OLD), NEW),
        ask(teammate, "merge", entity(OLD), entity(NEW)),
        undo(teammate, kept),
    ):
        assert refusal(refused) == (403, "needs_consent")
    assert correct(teammate, "confirm", entity(OLD)) == kept

    retyping = correct(teammate, "retype", link, "related")
    correct(teammate, "confirm", link)
    undo(teammate, retyping)
    assert thing(team, OLD).state == "standing"
    assert "It stands until they confirm" in pane(teammate, link)

    correct(owner, "confirm", link)
    assert thing(team, OLD).state == "replaced"


def test_retyping_into_a_replacement_needs_consent_too(owner, teammate, team, changed):
    correct(teammate, "retype", changed, "related")
    correct(teammate, "confirm", entity(OLD))
    correct(owner, "confirm", changed)
    correct(owner, "retype", changed, "replaces")
    assert thing(team, OLD).state == "standing"

    projects.remove_member(owner.actor, team, teammate.id)
    [kept] = [c for c in owner.api.data("GET", PATH)["items"] if c["target_id"] == entity(OLD)]
    undo(owner, kept["id"])
    assert thing(team, OLD).state == "replaced"


def test_a_merge_stays_within_a_kind_and_a_space_and_makes_no_circle(owner, team, changed):
    tell(owner, team, "[db!] Use SQLite", "[store] Buy disks")
    tell(owner, None, "[mine] Nap")
    for other in ("db", "Nap"):
        assert ask(owner, "merge", entity(OLD), entity(other)).status_code == 400
    assert refusal(ask(owner, "merge", entity(OLD), entity("Use SQLite"))) == (400, "cycle")

    merge = correct(owner, "merge", entity("store"), entity("db"))
    assert refusal(ask(owner, "merge", entity("db"), entity("store"))) == (400, "cycle")
    review(owner, afresh=True)
    assert "Buy disks" in pane(owner, entity("db"), part="evolution")
    undo(owner, merge)
    assert "Buy disks" not in pane(owner, entity("db"), part="evolution")


def test_an_outsider_can_neither_see_nor_correct(owner, outsider, changed):
    made = correct(owner, "remove", changed)
    assert refusal(ask(outsider, "confirm", changed)) == (409, "supervisor_off")
    settings.switch(outsider.actor, on=True)
    assert ask(outsider, "confirm", changed).status_code == 403
    assert undo(outsider, made).status_code == undo(owner, 10**30).status_code == 403
    assert "Use " not in pane(outsider, changed) + pane(outsider, entity(OLD)) + pane(outsider, "")


def test_a_refused_form_keeps_what_was_typed(owner, teammate, changed):
    correct(owner, "confirm", entity(NEW))
    url = f"/supervisor/graph/corrections?select={entity(NEW)}"
    typed = {"action": "reword", "target_id": entity(NEW), "value": "My own words"}
    for htmx in (True, False):
        refused = teammate.pages.post(url, data=typed, htmx=htmx)
        assert refused.status_code == 403
        assert "Not saved." in refused.text
        assert "My own words</textarea>" in refused.text
    saved = owner.pages.post(url, data=typed, htmx=True)
    assert saved.headers["HX-Trigger"] == "story-changed"
    assert "<h2>My own words</h2>" in saved.text


def test_each_pane_tells_its_part_of_the_story(owner, changed):
    event = db.session.scalars(select(StoryEvent).filter_by(text=NEW)).one()
    assert re.search(f"Happened.*Recorded.*Revised.*{OLD}", pane(owner, event.id), re.S)
    assert re.search(f"{NEW}.*replaces.*{OLD}.*both ends", pane(owner, changed), re.S)
    assert OLD not in pane(owner, entity("db"))
    assert "Events: 2" in pane(owner, "day:2000-01-01..2199-01-01")
    assert "not in the view" in pane(owner, "day:never")

    then = (clock.now() - timedelta(days=5)).isoformat()
    stage = pane(owner, "stage", to=then)
    assert OLD in stage
    assert "Replaced" not in stage
    assert "not in the view" in pane(owner, event.id, as_of=then)


def test_a_long_story_is_paged(owner, team):
    tell(owner, team, *(f"[db] Choice {n:02}" for n in range(25)))
    pages = [pane(owner, entity("db"), part="evolution", page=n) for n in (0, 1)]
    seen = [re.findall(r"<blockquote>Choice (\d+)", page) for page in pages]
    assert [*seen[0], *seen[1]] == [f"{n:02}" for n in reversed(range(25))]
    assert "21–25 of 25" in pages[1]


@pytest.mark.parametrize("edit", [f"[db] {NEW}.", "Never mind."])
def test_a_replay_from_before_an_edit_shows_what_was_said_then(owner, team, edit):
    [message] = tell(owner, team, f"[db] {OLD}", days_ago=9)
    log.edit(owner.actor, message.id, edit)
    review(owner)
    then = pane(owner, entity("db"), as_of=(clock.now() - timedelta(days=5)).isoformat())
    assert OLD in then
    assert NEW not in then
    assert OLD not in pane(owner, entity("db"))


def test_a_replay_leaves_out_later_corrections_unless_they_are_asked_for(owner, team, changed):
    correct(owner, "reword", entity("db"), "Hindsight")
    correct(owner, "remove", changed)
    then = {"as_of": (clock.now() - timedelta(days=1)).isoformat(), "select": entity(OLD)}
    page = owner.pages.get("/supervisor/graph", query_string=then).text
    assert "It no longer holds" in page
    assert not re.search("Hindsight|Removed from the graph|Correct the graph", page)
    assert "Hindsight" not in owner.api.get("/story/graph", query_string=then).text
    known = then | {"known_at": clock.now().isoformat()}
    assert "Hindsight" in owner.pages.get("/supervisor/graph", query_string=known).text


def test_a_quote_leads_to_its_message_and_back(owner, changed):
    link = re.search(r'href="(/supervisor/sources/[^"]+)#quoted"', pane(owner, entity(OLD)))[1]
    page = unescape(owner.pages.get(link).text)
    message_id = db.session.scalar(select(Evidence.source_id).filter_by(quote=OLD))
    assert f'href="/supervisor/graph?select={entity(OLD)}"' in page
    assert f"?at={message_id}#entry-{message_id}" in page
    assert f'<mark id="quoted">{OLD}</mark>' in page


def test_a_dismissed_finding_stays_out_and_frees_what_it_replaced(owner, team, changed):
    def drawn():
        nodes = owner.api.data("GET", "/story/graph")["elements"]["nodes"]
        return entity(NEW) in {node["data"]["id"] for node in nodes}

    dismissal = correct(owner, "dismiss", entity(NEW))
    assert correct(owner, "dismiss", entity(NEW)) == dismissal
    assert standing(owner, review(owner, afresh=True)) == [OLD]
    assert not drawn()
    assert "Dismissed as false" in pane(owner, "")
    undo(owner, dismissal)
    assert (thing(team, OLD).state, drawn()) == ("replaced", True)


@pytest.mark.usefixtures("each_database")
def test_an_added_relation_counts_from_when_it_was_added_until_undone(owner, teammate, team):
    tell(owner, team, f"[db] {OLD}", f"[store] {NEW}", days_ago=2)
    run, before = review(owner), clock.now()

    def relate(source, target):
        ends = {"target_id": entity(source), "other_id": entity(target)}
        return owner.api.post(PATH, json={"action": "relate", "value": "replaces", **ends})

    made = relate(NEW, OLD).json["data"]
    assert relate(NEW, OLD).json["data"] == made
    assert relate(OLD, NEW).json["data"]["error"] == "cycle"
    assert relate(OLD, "db").status_code == 400
    assert standing(owner, run) == [NEW]
    changes = owner.pages.get("/supervisor").text.partition('id="changes"')[2]
    assert ("Changed by a person" in changes, "<span>Automatic" in changes) == (True, False)
    assert "A person added this relation" in pane(owner, made["target_id"])
    then = fold.things(Cut.of([team], known_at=before), [entity(OLD)])
    assert then[entity(OLD)].state == "standing"
    undo(owner, made["id"])
    assert thing(team, OLD).state == "standing"
    correct(teammate, "confirm", entity(OLD))
    relate(NEW, OLD)
    assert (thing(team, OLD).state, len(thing(team, OLD).disputes)) == ("standing", 1)


def test_an_undo_cannot_make_decisions_replace_each_other(owner, team):
    tell(owner, team, f"[db] {OLD}", f"[db!] {NEW}", days_ago=2)
    removal = correct(owner, "remove", relation(NEW, OLD))
    ends = {"target_id": entity(OLD), "other_id": entity(NEW)}
    owner.api.data("POST", PATH, action="relate", value="replaces", **ends)
    assert owner.api.post(f"{PATH}/{removal}/undo").json["data"].get("error") == "cycle"
    assert (thing(team, OLD).state, thing(team, NEW).state) == ("standing", "replaced")


def test_an_open_item_is_closed_and_opened_again(owner, team, reader):
    item = {"id": "F", "kind": "open_item", "subject": "db", "text": "Which one"}
    reader.will({"findings": [item | {"quotes": [{"line": "L1", "text": "Which one"}]}]})
    tell(owner, team, "Which one")
    assert "Close this item" in pane(owner, entity("Which one"))
    assert ask(owner, "close", entity("db")).status_code == 400
    closing = correct(owner, "close", entity("Which one"))
    assert thing(team, "Which one").state == "resolved"
    undo(owner, closing)
    assert thing(team, "Which one").state == "standing"


def test_a_marked_message_is_a_decision_until_undone_or_recalled(owner, teammate, team, changed):
    [said] = tell(owner, team, "SQLite will do")
    url, text = f"/supervisor/graph/messages/{said.id}", "SQLite will do."
    assert url in owner.pages.get(f"/assistant/{said.conversation_id}").text
    dialog = owner.pages.get(url).text
    assert (NEW in dialog, OLD in dialog) == (True, False)
    for _ in range(2):
        owner.pages.post(url, data={"other_id": entity(NEW)})
    assert standing(owner, review(owner, afresh=True)) == [text]
    assert thing(team, text).subject_id == entity("db")
    [made] = owner.api.data("GET", PATH)["items"]
    undo(teammate, made["id"])
    assert standing(owner, review(owner)) == [NEW]
    log.recall(owner.actor, said.id)
    assert not search.find(INDEXED, [team], "sqlite", 9)
    assert ask(owner, "mark", said.id).status_code == 400


def test_a_renamed_story_gathers_what_is_said_under_its_new_name(owner, team, changed):
    assert "Rename this story" in pane(owner, entity("db"))
    renaming = correct(owner, "reword", entity("db"), "Storage")
    tell(owner, team, "[storage] Back it up")
    assert thing(team, "Back it up").subject_id == entity("db")
    undo(owner, renaming)
    assert thing(team, "db").text == "db"
