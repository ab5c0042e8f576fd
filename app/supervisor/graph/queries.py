"""The newest stretch of a cut, read with queries whose size does not grow with the story."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import sqlalchemy as sa

from app.accounts.models import Project
from app.core.db import db
from app.core.i18n import _
from app.story import fold, naming
from app.story.cuts import Cut
from app.story.models import Change, EntityKind, Event, RelationKind
from app.story.things import Link, State, Thing

MOST_COUNTED = 5000
NO_STORY = "none"
BELONGING = (RelationKind.ABOUT, RelationKind.MENTIONS)
RELATIONS_PAGE = 200


@dataclass(frozen=True)
class Window:
    since: datetime | None = None
    until: datetime | None = None
    story: str | None = None


@dataclass(frozen=True)
class Stretch:
    events: list[Event]
    """Oldest first."""
    earlier: int
    """How many older events were left out, counted up to `MOST_COUNTED`."""
    things: dict[str, Thing]
    touched: dict[str, list[str]]
    """The entities that each event changed."""
    stories: dict[str, list[Thing]]
    """Each subject's statements, oldest first. Those in which most happened come first."""

    @cached_property
    def names(self) -> dict[str, str]:
        """Each story's. Where two spaces have one of the same name, they say which."""
        subjects = [thing for thing in self.things.values() if thing.kind is EntityKind.SUBJECT]
        spaces: dict[str, set[str]] = defaultdict(set)
        for subject in subjects:
            spaces[naming.key(subject.text)].add(subject.space_id)

        def name(subject: Thing) -> str:
            if len(spaces[naming.key(subject.text)]) == 1:
                return subject.text
            project = db.session.get(Project, subject.space_id)
            return f"{subject.text} · {project.name if project else _('Your own space')}"

        return {NO_STORY: _("In no story")} | {subject.id: name(subject) for subject in subjects}

    @property
    def bare_subjects(self) -> list[Thing]:
        """Those with no statement of their own here, as when only mentioned. Latest first."""
        subjects = (thing for thing in self.things.values() if thing.kind is EntityKind.SUBJECT)
        bare = (thing for thing in subjects if thing.id not in self.stories)
        return sorted(bare, key=lambda thing: (thing.last_at, thing.id), reverse=True)

    @property
    def links(self) -> list[Link]:
        every = {link.id: link for thing in self.things.values() for link in thing.links}
        known = (k for k in every.values() if {k.source_id, k.target_id} <= self.things.keys())
        return sorted(known, key=lambda link: (link.occurred_at, link.id))


def read(cut: Cut, window: Window, limit: int) -> Stretch:
    found: list[Event] = []
    total = 0
    for rows in _by_space(cut, window):
        newest = rows.order_by(Event.occurred_at.desc(), Event.id.desc()).limit(limit)
        found += db.session.scalars(newest)
        counted = rows.with_only_columns(Event.id).limit(MOST_COUNTED + limit).subquery()
        total += db.session.scalar(sa.select(sa.func.count()).select_from(counted)) or 0
    events = sorted(found, key=lambda event: (event.occurred_at, event.id))[-limit:]
    touched: dict[str, list[str]] = {event.id: [] for event in events}
    changes = sa.select(Change.event_id, Change.entity_id).where(
        Change.event_id.in_(touched), cut.shows(Change)
    )
    for event_id, entity_id in db.session.execute(changes.order_by(Change.entity_id)):
        touched[event_id].append(cut.root(entity_id))
    things = fold.things(cut, {id_ for ids in touched.values() for id_ in ids} - cut.dismissed)
    subjects = {thing.subject_id for thing in things.values() if thing.subject_id}
    things |= fold.things(cut, subjects - things.keys())
    earlier = min(total - len(events), MOST_COUNTED)
    return Stretch(events, earlier, things, touched, _stories(things))


def beginning(cut: Cut) -> datetime | None:
    first = (
        db.session.scalar(rows.order_by(Event.occurred_at).limit(1))
        for rows in _by_space(cut, Window())
    )
    return min((event.occurred_at for event in first if event), default=None)


def _by_space(cut: Cut, window: Window) -> list[sa.Select[Event]]:
    """One space at a time, an index gives the events in order."""
    rows = sa.select(Event).where(cut.shows(Event))
    if cut.dismissed:
        rows = rows.where(Event.entity_id.not_in(cut.dismissed))
    if window.since:
        rows = rows.where(Event.occurred_at >= window.since)
    if window.until:
        rows = rows.where(Event.occurred_at <= window.until)
    if window.story == NO_STORY:
        rows = rows.where(Event.subject_id.is_(None))
    elif window.story:
        own = sa.select(Change.event_id).where(Change.entity_id.in_(cut.members([window.story])))
        return [rows.where(Event.id.in_(own))]
    return [rows.where(Event.space_id == space_id) for space_id in cut.marks]


def _stories(things: dict[str, Thing]) -> dict[str, list[Thing]]:
    stories: dict[str, list[Thing]] = defaultdict(list)
    for thing in sorted(things.values(), key=lambda thing: (thing.first_at, thing.id)):
        if thing.kind is not EntityKind.SUBJECT:
            subject = things.get(thing.subject_id or "")
            is_story = subject and subject.kind is EntityKind.SUBJECT
            stories[subject.id if subject and is_story else NO_STORY].append(thing)

    def weight(key: str) -> tuple[bool, int, bool, datetime]:
        own = stories[key]
        turns = sum(thing.state in (State.REPLACED, State.RESOLVED) for thing in own)
        is_more_than_options = any(thing.kind is not EntityKind.OPTION for thing in own)
        size = min(len(own), 4) + 2 * min(turns, 2)
        return key != NO_STORY, size, is_more_than_options, own[-1].last_at

    return {key: stories[key] for key in sorted(stories, key=weight, reverse=True)}


@dataclass(frozen=True)
class Relations:
    links: list[Link]
    """Oldest first."""
    ends: dict[str, Thing]
    number: int
    """The newest page is 0."""
    has_older: bool


def relations(cut: Cut, stretch: Stretch, number: int) -> Relations:
    """Those between the stretch's things, and those that its events made to older things."""
    every = (link for thing in stretch.things.values() for link in thing.links)
    found = {*stretch.links, *(link for link in every if link.event_id in stretch.touched)}
    newest = sorted(
        (link for link in found if link.kind not in BELONGING),
        key=lambda link: (link.occurred_at, link.id),
        reverse=True,
    )
    number = max(min(number, (len(newest) - 1) // RELATIONS_PAGE), 0)
    links = newest[number * RELATIONS_PAGE : (number + 1) * RELATIONS_PAGE][::-1]
    ids = {id_ for link in links for id_ in (link.source_id, link.target_id)}
    ends = stretch.things | fold.things(cut, ids - stretch.things.keys(), brief=True)
    shown = [link for link in links if {link.source_id, link.target_id} <= ends.keys()]
    return Relations(shown, ends, number, has_older=len(newest) > (number + 1) * RELATIONS_PAGE)
