"""Random histories, told out of order and corrected, seen through both clocks."""

import re
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import select

from app.conversations import log
from app.core import clock
from app.core.db import db
from app.story import fold, history
from app.story.fold import Cut
from app.story.models import Correction, Entity, Relation, StoryEvent
from tests.supervisor.reviewing import chat, review

pytestmark = pytest.mark.slow

ROUNDS = 4
seeds = pytest.mark.parametrize("seed", range(3))


class History:
    """Each statement has a word of its own, so a leak can be seen in any text."""

    def __init__(self, person, seed):
        self.person, self.random = person, Random(seed)
        self.said_at, self.messages = {}, []

    def go_on(self, *actions):
        for _ in range(3):
            at = clock.now() - timedelta(hours=self.random.randrange(1, 500))
            self.messages += chat(self.person, f"Ann: {self._statement(at)}", at=at)
        review(self.person, afresh=self.random.random() < 0.3)
        edited = self.random.choice(self.messages)
        text = self.random.choice([self._statement(clock.now()), f"Never mind {len(self.said_at)}"])
        log.edit(self.person.actor, edited.id, text)
        review(self.person)
        for action in self.random.choices(actions, k=5):
            self._correct(action)

    def _statement(self, at):
        word = f"word{len(self.said_at)}x"
        self.said_at[word] = at
        return f"[{self.random.choice('abc')}{self.random.choice(['', '!'])}] Take {word}."

    def _correct(self, action):
        """Some are refused, as they would be for a person."""
        choose = self.random.choice
        if action == "undo":
            self.person.api.post(f"/story/corrections/{choose(ids(Correction) or [1])}/undo")
            return
        of_relation = action in ("retype", "remove") or (action == "confirm" and choose([0, 1]))
        value = {
            "retype": choose(["related", "replaces", "contradicts"]),
            "reword": f"Said better {self.random.random()}",
            "merge": choose(ids(Entity)),
        }.get(action, "")
        target_id = choose(ids(Relation if of_relation else Entity))
        wanted = {"action": action, "target_id": target_id, "value": value}
        assert self.person.api.post("/story/corrections", json=wanted).status_code < 500


def ids(model):
    return db.session.scalars(select(model.id).order_by(model.id)).all()


def selections():
    return [
        "",
        "stage",
        "day:2000-01-01..2199-01-01",
        *ids(Entity),
        *ids(StoryEvent),
        *ids(Relation),
    ]


def views(person, selected, **clocks):
    """The fold, the summary, the graph's JSON and the details, each as text."""
    cut = Cut.of(person.actor.spaces, **clocks)
    things, found = fold.things(cut, selected), history.summarize(cut)
    points = [*found.decisions, *found.changes, *found.open_items]
    query = {name: moment.isoformat() for name, moment in clocks.items()}
    seen = [
        repr(
            [
                (t.text, t.state, t.links, [e.text for e in t.events])
                for _, t in sorted(things.items())
            ]
        ),
        repr([(p.event.text, p.thing.text, p.replaced and p.replaced.text) for p in points]),
        repr(person.api.data("GET", "/story/graph", **query)["elements"]),
    ]
    for one in selected:
        for part in ("now", "evolution") if one in things else ("now",):
            asked = query | {"select": one, "part": part}
            pane = person.pages.get("/supervisor/graph/details", query_string=asked, htmx=True)
            assert pane.status_code == 200
            seen.append(pane.text)
    return seen


def live(history, rounds):
    for _ in range(rounds):
        history.go_on("confirm", "retype", "remove", "reword", "merge", "merge", "undo")


@seeds
def test_nothing_recorded_later_changes_what_was_known(owner, reader, seed):
    history = History(owner, seed)
    live(history, ROUNDS // 2)
    known_at, selected = clock.now(), selections()
    before = views(owner, selected, known_at=known_at)
    assert "word" in before[1]
    live(history, ROUNDS // 2)
    assert views(owner, selected, known_at=known_at) == before


@seeds
def test_no_view_shows_what_happened_after_its_moment(owner, reader, seed):
    history = History(owner, seed)
    live(history, ROUNDS)
    as_of = history.random.choice(sorted(history.said_at.values())[2:-ROUNDS])
    seen = "".join(views(owner, selections(), as_of=as_of))
    words = set(re.findall(r"word\d+x", seen))
    assert words
    assert "Said better" not in seen
    assert {word for word in words if history.said_at[word] > as_of} == set()
