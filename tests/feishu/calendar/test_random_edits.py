"""Random edits on both sides, with lost, late and repeated events, and workers that die."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta

import pytest
from sqlalchemy import select

from app.agenda import events, series
from app.agenda.fields import EventFields, SeriesScope
from app.agenda.spans import Span
from app.core.db import db
from app.core.errors import Refusal
from app.feishu.models import SyncLink
from tests.desk import moment
from tests.feishu.calendar.synced import WINDOW
from tests.feishu.random_edits import Player

REPEATS = 4
RULE = f"FREQ=DAILY;COUNT={REPEATS}"


class Editor(Player):
    """A title is an event's name and a version, so that each can be followed."""

    def __init__(self, sync, chance):
        super().__init__(sync, chance)
        self.actor = sync.person.actor
        self.history = defaultdict(list)
        """For each name: the side, the field and its new value."""
        self.undo, self.undo_is_of, self.number = None, "", 0

    def span(self):
        start = moment("Thu 08:00") + timedelta(hours=self.chance.randrange(200))
        return Span(start, start + timedelta(hours=1))

    def create(self):
        self.number += 1
        side, rule = self.chance.choice(["here", "there"]), self.chance.choice(["", "", RULE])
        name, span = f"{'series' if rule else 'single'}{self.number}", self.span()
        self.history[name] += [("both", "title", name), ("both", "start", span.start)]
        fields = EventFields(title=name, start=span.start, end=span.end)
        if side == "there":
            self.sync.feishu.add(name, span.start, span.end, recurrence=rule)
        elif rule:
            events.create(self.actor, fields, rule)
        else:
            events.create(self.actor, fields)

    def change(self, side, title):
        self.number += 1
        name, span = title.split()[0], self.span()
        field = self.chance.choice(["title", "title", "start", "start", "deleted"])
        value = {"title": f"{name} v{self.number}", "start": span.start}.get(field)
        self.history[name].append((side, field, value))
        return field, value, span

    def edit_here(self):
        if not (shown := self.sync.occurrences()):
            return
        event, scope = (
            self.chance.choice(shown),
            self.chance.choice([SeriesScope.THIS, *SeriesScope]),
        )
        field, value, span = self.change("here", event.title)
        fields = events.fields_of(event, span if field == "start" else event.span)
        fields = fields.model_copy(update={"title": value}) if field == "title" else fields
        with suppress(Refusal):
            self.undo = series.edit(self.actor, event.id, scope, value and fields)[1]
            self.undo_is_of = event.title.split()[0]

    def undo_here(self):
        with suppress(Refusal):
            if self.undo:
                series.undo(self.actor, self.undo)
                history, self.undo = self.history[self.undo_is_of], None
                if self.undo_is_of.startswith("single"):  # Only its deletion can be undone.
                    history[history.index(("here", "deleted", None))] = ("here", "restored", None)

    def edit_there(self):
        feishu = self.sync.feishu
        if not (shown := feishu.shown(WINDOW.end)):
            return
        event = self.chance.choice(shown)
        field, value, span = self.change("there", event["summary"])
        target = event["event_id"]
        if target not in feishu.events and field != "start" and self.chance.random() < 0.3:
            target = event["recurring_event_id"]
        if field == "title":
            feishu.edit(target, summary=value)
        elif field == "start":
            feishu.move(target, span.start, span.end)
        else:
            feishu.cancel(target)
            # Deleted before its id was learnt, it cannot be told from one that was never made.
            is_known = db.session.scalar(select(SyncLink).filter_by(remote_id=target))
            if "description" in event and not is_known:
                self.history[event["summary"].split()[0]].append(("here", "made again", None))

    def expire_cursor(self):
        self.sync.feishu.oldest_cursor = self.sync.feishu.tick


@pytest.mark.parametrize("seed", [8, pytest.param(1, marks=pytest.mark.slow)])
def test_both_sides_end_equal_with_nothing_doubled_or_lost(sync, monkeypatch, seed):
    chance = random.Random(seed)
    editor = Editor(sync, chance)
    sync.lark.calendars.page_length, sync.lark.calendars.remembers_keys = 5, seed % 2
    moves = {editor.create: 3, editor.edit_here: 5, editor.edit_there: 5, editor.undo_here: 2}
    moves |= {editor.deliver: 3, editor.work: 7, editor.expire_cursor: 0.5}
    editor.play(moves, monkeypatch)

    assert sync.here() == sync.there()
    copies = Counter(each.title.split()[0] for each in sync.occurrences())
    for name, history in editor.history.items():
        deleters = {side for side, field, _value in history if field == "deleted"}
        editors = {side for side, _field, _value in history} - {"both"}
        if name.startswith("series"):
            assert copies[name] <= REPEATS if deleters else copies[name] == REPEATS, name
        elif deleters:
            assert copies[name] <= (editors != deleters), name
        else:
            [event] = [each for each in sync.occurrences() if each.title.split()[0] == name]
            for field in ("title", "start"):
                last = {side: value for side, changed, value in history if changed == field}
                first = last.pop("both")
                assert getattr(event, field) in (list(last.values()) or [first]), name
