"""What the graph's address asks for, read with queries whose size does not grow with the story."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Annotated, Literal

import sqlalchemy as sa
from flask import request, url_for
from pydantic import BeforeValidator, Field

from app.accounts.actor import Actor
from app.accounts.models import Project
from app.core.dates import local
from app.core.db import db
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.shapes import Blank, Deadline, Key, Moment, Shape, parse
from app.story import fold, store
from app.story.fold import Cut, StoryLink, Thing, ThingState
from app.story.models import EntityChange, EntityKind, RelationKind, StoryEvent
from app.supervisor.models import Review
from app.supervisor.reviews import results

MOST_COUNTED = 5000
NO_STORY = "none"
BELONGING = (RelationKind.ABOUT, RelationKind.MENTIONS)
RELATIONS_PAGE = 200


def _listed(value: str | list[str]) -> list[str]:
    return list(filter(None, [value] if isinstance(value, str) else value))


class GraphQuery(Shape):
    project_id: Annotated[list[Key], BeforeValidator(_listed)] = Field(
        [], max_length=500, description="Repeatable. None means global"
    )
    as_of: Annotated[Deadline | None, Blank] = Field(None, description="What had happened by then")
    known_at: Annotated[Deadline | None, Blank] = Field(None, description="What was recorded then")
    since: Annotated[Moment | None, Blank] = Field(None, alias="from")
    until: Annotated[Deadline | None, Blank] = Field(None, alias="to")
    view: Literal["flat", "circle"] = "flat"
    story: Annotated[Key | None, Blank] = None
    select: Annotated[Key | None, Blank] = None
    review: Annotated[Key | None, Blank] = None


@dataclass(frozen=True)
class GraphView:
    asked: GraphQuery
    review: Review | None
    whole: Cut
    """The same cut, with the events that come after the replay's moment."""
    cut: Cut

    @classmethod
    def from_request(cls, actor: Actor) -> "GraphView":
        query = {**request.args.to_dict(), "project_id": request.args.getlist("project_id")}
        return cls.of(actor, parse(GraphQuery, query))

    @classmethod
    def of(cls, actor: Actor, asked: GraphQuery) -> "GraphView":
        if asked.since and asked.until and asked.since > asked.until:
            raise BadInput(_("The range must begin before it ends."), field="to")
        if not set(asked.project_id) <= set(actor.spaces):
            raise Forbidden
        whole = Cut.of(asked.project_id or actor.spaces, known_at=asked.known_at)
        review = results.chosen(actor, asked.review) if asked.review else None
        if review:
            then = results.cut(actor, review)
            both = whole.marks.keys() & then.marks.keys()
            marks = {id_: min(whole.marks[id_], then.marks[id_]) for id_ in both}
            whole = Cut(marks, then.as_of)
        # The layout and its labels come from `whole`, so it must not know later corrections either.
        whole = replace(whole, corrected_until=asked.known_at or asked.as_of)
        as_of = min(filter(None, (asked.as_of, whole.as_of)), default=None)
        return cls(asked, review, whole, replace(whole, as_of=as_of))

    @property
    def since(self) -> datetime | None:
        return self.asked.since

    @property
    def until(self) -> datetime | None:
        return self.asked.until

    @property
    def select(self) -> str | None:
        return self.asked.select

    def query(self, **changes: object) -> dict[str, str | Sequence[str]]:
        """Its parameters, by their names in the address. A change to None drops one."""
        asked = {
            field.alias or name: value
            for name, field in GraphQuery.model_fields.items()
            if (value := getattr(self.asked, name)) != field.default
        }
        return {name: _written(value) for name, value in (asked | changes).items() if value}

    def url(self, endpoint: str = "story_graph.index", **changes: object) -> str:
        return url_for(endpoint, **self.query(**changes))  # type: ignore[arg-type]


def _written(value: object) -> str | Sequence[str]:
    if isinstance(value, datetime):
        return local(value).isoformat()
    return value if isinstance(value, list) else str(value)


@dataclass(frozen=True)
class EventFilter:
    since: datetime | None = None
    until: datetime | None = None
    story: str | None = None


@dataclass(frozen=True)
class StoryExcerpt:
    events: list[StoryEvent]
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
            spaces[store.name_key(subject.text)].add(subject.space_id)

        def name(subject: Thing) -> str:
            if len(spaces[store.name_key(subject.text)]) == 1:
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
    def links(self) -> list[StoryLink]:
        every = {link.id: link for thing in self.things.values() for link in thing.links}
        known = (k for k in every.values() if {k.source_id, k.target_id} <= self.things.keys())
        return sorted(known, key=lambda link: (link.occurred_at, link.id))


def read(cut: Cut, window: EventFilter, limit: int) -> StoryExcerpt:
    found: list[StoryEvent] = []
    total = 0
    for rows in _by_space(cut, window):
        newest = rows.order_by(StoryEvent.occurred_at.desc(), StoryEvent.id.desc()).limit(limit)
        found += db.session.scalars(newest)
        counted = rows.with_only_columns(StoryEvent.id).limit(MOST_COUNTED + limit).subquery()
        total += db.session.scalar(sa.select(sa.func.count()).select_from(counted)) or 0
    events = sorted(found, key=lambda event: (event.occurred_at, event.id))[-limit:]
    touched: dict[str, list[str]] = {event.id: [] for event in events}
    changes = sa.select(EntityChange.event_id, EntityChange.entity_id).where(
        EntityChange.event_id.in_(touched), cut.shows(EntityChange)
    )
    for event_id, entity_id in db.session.execute(changes.order_by(EntityChange.entity_id)):
        touched[event_id].append(cut.root(entity_id))
    things = fold.things(cut, {id_ for ids in touched.values() for id_ in ids} - cut.dismissed)
    subjects = {thing.subject_id for thing in things.values() if thing.subject_id}
    things |= fold.things(cut, subjects - things.keys())
    earlier = min(total - len(events), MOST_COUNTED)
    return StoryExcerpt(events, earlier, things, touched, _stories(things))


def beginning(cut: Cut) -> datetime | None:
    first = (
        db.session.scalar(rows.order_by(StoryEvent.occurred_at).limit(1))
        for rows in _by_space(cut, EventFilter())
    )
    return min((event.occurred_at for event in first if event), default=None)


def _by_space(cut: Cut, window: EventFilter) -> list[sa.Select[StoryEvent]]:
    """One space at a time, an index gives the events in order."""
    rows = sa.select(StoryEvent).where(cut.shows(StoryEvent))
    if cut.dismissed:
        rows = rows.where(StoryEvent.entity_id.not_in(cut.dismissed))
    if window.since:
        rows = rows.where(StoryEvent.occurred_at >= window.since)
    if window.until:
        rows = rows.where(StoryEvent.occurred_at <= window.until)
    if window.story == NO_STORY:
        rows = rows.where(StoryEvent.subject_id.is_(None))
    elif window.story:
        own = sa.select(EntityChange.event_id).where(
            EntityChange.entity_id.in_(cut.members([window.story]))
        )
        return [rows.where(StoryEvent.id.in_(own))]
    return [rows.where(StoryEvent.space_id == space_id) for space_id in cut.marks]


def _stories(things: dict[str, Thing]) -> dict[str, list[Thing]]:
    stories: dict[str, list[Thing]] = defaultdict(list)
    for thing in sorted(things.values(), key=lambda thing: (thing.first_at, thing.id)):
        if thing.kind is not EntityKind.SUBJECT:
            subject = things.get(thing.subject_id or "")
            is_story = subject and subject.kind is EntityKind.SUBJECT
            stories[subject.id if subject and is_story else NO_STORY].append(thing)

    def weight(key: str) -> tuple[bool, int, bool, datetime]:
        own = stories[key]
        turns = sum(thing.state in (ThingState.REPLACED, ThingState.RESOLVED) for thing in own)
        is_more_than_options = any(thing.kind is not EntityKind.OPTION for thing in own)
        size = min(len(own), 4) + 2 * min(turns, 2)
        return key != NO_STORY, size, is_more_than_options, own[-1].last_at

    return {key: stories[key] for key in sorted(stories, key=weight, reverse=True)}


@dataclass(frozen=True)
class RelationsPage:
    links: list[StoryLink]
    """Oldest first."""
    ends: dict[str, Thing]
    number: int
    """The newest page is 0."""
    has_older: bool


def relations(cut: Cut, stretch: StoryExcerpt, number: int) -> RelationsPage:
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
    return RelationsPage(shown, ends, number, has_older=len(newest) > (number + 1) * RELATIONS_PAGE)
