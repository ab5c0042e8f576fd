"""Reading the story: a cut of the store, and its rows and corrections folded into things."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import TypeVar

import sqlalchemy as sa

from app.core.db import db
from app.story.models import (
    STATEMENTS,
    Correction,
    CorrectionAction,
    Entity,
    EntityChange,
    EntityKind,
    EventKind,
    Evidence,
    PromiseRow,
    Relation,
    RelationKind,
    StoryEvent,
    StoryPublication,
)

Key = TypeVar("Key", str, int)

_IDS_PER_QUERY = 2000

_EVERY_BATCH = 2**62


_UNSETTLING = (
    RelationKind.REPLACES,
    RelationKind.MAY_REPLACE,
    RelationKind.CONTRADICTS,
    RelationKind.RESOLVES,
)
"""These lapse when the statement that made them is withdrawn."""


def chunks(ids: Iterable[Key]) -> Iterator[list[Key]]:
    rest = iter(ids)
    while chunk := list(islice(rest, _IDS_PER_QUERY)):
        yield chunk


@dataclass(frozen=True)
class Cut:
    """It reads people's corrections once, so make a new one after a write."""

    marks: Mapping[str, int]
    """For each space, the last batch that can be seen."""
    as_of: datetime | None = None
    """What had happened by then."""
    corrected_until: datetime | None = None
    """People's corrections count as they stood then."""

    @classmethod
    def of(
        cls, spaces: Iterable[str], as_of: datetime | None = None, known_at: datetime | None = None
    ) -> "Cut":
        """The published story of spaces that the caller has checked the actor may read.

        A correction is understanding gained when it was made, so one after `as_of` counts only
        if `known_at` asks for it.
        """
        marks = dict.fromkeys(spaces, 0)
        latest = sa.select(StoryPublication.space_id, sa.func.max(StoryPublication.last_batch))
        latest = latest.where(StoryPublication.space_id.in_(marks)).group_by(
            StoryPublication.space_id
        )
        if known_at:
            latest = latest.where(StoryPublication.recorded_at <= known_at)
        return cls(marks | dict(db.session.execute(latest).all()), as_of, known_at or as_of)

    @classmethod
    def unpublished(cls, space_id: str, as_of: datetime | None = None) -> "Cut":
        """All that is saved, for a review to build on."""
        return cls({space_id: _EVERY_BATCH}, as_of)

    def shows(
        self, row: type[StoryEvent | EntityChange | Relation | PromiseRow]
    ) -> sa.ColumnElement[bool]:
        """True of the rows in this cut. It narrows a query and never chooses its index."""
        if not self.marks:
            return sa.false()
        published = row.batch_id + 0 <= sa.case(dict(self.marks), value=row.space_id, else_=0)
        return published & (row.occurred_at <= self.as_of) if self.as_of else published

    @cached_property
    def corrections(self) -> Mapping[tuple[CorrectionAction, str], Correction]:
        """The latest one in force for each action and target."""
        made = sa.select(Correction).where(Correction.space_id.in_(self.marks))
        in_force: sa.ColumnElement[bool] = Correction.undone_at.is_(None)
        if self.corrected_until:
            made = made.where(Correction.recorded_at <= self.corrected_until)
            in_force |= Correction.undone_at > self.corrected_until
        rows = db.session.scalars(made.where(in_force).order_by(Correction.id))
        return {(row.action, row.target_id): row for row in rows}

    @cached_property
    def unmade(self) -> set[str]:
        """The relations and decisions that people added, if that is undone or still to come."""
        adding = Correction.action.in_((CorrectionAction.RELATE, CorrectionAction.MARK))
        added = sa.select(Correction.action, Correction.target_id)
        rows = db.session.execute(added.where(Correction.space_id.in_(self.marks), adding))
        return {id_ for action, id_ in rows if (action, id_) not in self.corrections}

    @cached_property
    def dismissed(self) -> set[str]:
        """The statements that people say are not part of the story."""
        said = (target for action, target in self.corrections if action is CorrectionAction.DISMISS)
        return self.members(said) | self.unmade

    def corrected(self, action: CorrectionAction, target_id: str, otherwise: str) -> str:
        correction = self.corrections.get((action, target_id))
        return correction.value if correction and correction.value else otherwise

    def root(self, entity_id: str) -> str:
        """The entity that this one is part of after merges, which may be itself."""
        passed = set()
        while entity_id not in passed:
            passed.add(entity_id)
            entity_id = self.corrected(CorrectionAction.MERGE, entity_id, entity_id)
        return entity_id

    def members(self, entity_ids: Iterable[str]) -> set[str]:
        """The entities and everything merged with them."""
        roots = {self.root(entity_id) for entity_id in entity_ids}
        merged = (target for action, target in self.corrections if action is CorrectionAction.MERGE)
        return roots | {target for target in merged if self.root(target) in roots}


def recorded_at(space_id: str, batch_id: int) -> datetime | None:
    """When a batch was published."""
    later = sa.select(StoryPublication.recorded_at).where(
        StoryPublication.space_id == space_id, StoryPublication.last_batch >= batch_id
    )
    return db.session.scalar(later.order_by(StoryPublication.last_batch).limit(1))


class ThingState(StrEnum):
    STANDING = "standing"
    REPLACED = "replaced"
    RESOLVED = "resolved"
    WITHDRAWN = "withdrawn"
    """Its words were edited away."""
    DISMISSED = "dismissed"
    """A person says that it was found in error."""


@dataclass(frozen=True)
class StoryLink:
    """A relation, after corrections and merges."""

    id: str
    space_id: str
    kind: RelationKind
    source_id: str
    target_id: str
    event_id: str
    occurred_at: datetime
    is_confirmed: bool
    is_added: bool
    """By a person."""
    is_retyped: bool
    is_removed: bool
    awaits_consent_of: str | None

    @property
    def holds(self) -> bool:
        return not self.is_removed and not self.awaits_consent_of


@dataclass(frozen=True)
class Thing:
    """An entity, after corrections and merges."""

    id: str
    space_id: str
    kind: EntityKind
    text: str
    due_at: datetime | None
    first_at: datetime
    last_at: datetime
    confirmation_by: str | None
    is_confirmed: bool
    is_reworded: bool
    is_dismissed: bool
    is_closed: bool
    is_recalled: bool
    """A message that it was drawn from was recalled. Its text may be just its subject's name."""
    events: tuple[StoryEvent, ...]
    """Those that stated, restated or finished it, oldest first. A subject has none."""
    links: tuple[StoryLink, ...]
    """Those not removed, in both directions. A subject may have thousands, so it lists none."""

    def targets(self, kind: RelationKind) -> list[str]:
        found = (link for link in self.links if link.kind is kind and link.holds)
        return [link.target_id for link in found if link.source_id == self.id]

    def sources(self, kind: RelationKind) -> list[str]:
        found = (link for link in self.links if link.kind is kind and link.holds)
        return [link.source_id for link in found if link.target_id == self.id]

    @property
    def subject_id(self) -> str | None:
        return next(iter(self.targets(RelationKind.ABOUT)), None)

    @property
    def replaces(self) -> str | None:
        return next(iter(self.targets(RelationKind.REPLACES)), None)

    @property
    def is_replacing_by_hand(self) -> bool:
        """A person added, retyped or confirmed the relation by which it replaces another."""
        own = (k for k in self.links if k.kind is RelationKind.REPLACES and k.source_id == self.id)
        return any(link.is_added or link.is_retyped or link.is_confirmed for link in own)

    @property
    def may_replace(self) -> str | None:
        return next(iter(self.targets(RelationKind.MAY_REPLACE)), None)

    @property
    def replaced_by(self) -> str | None:
        return next(iter(self.sources(RelationKind.REPLACES)), None)

    @property
    def disputes(self) -> list[StoryLink]:
        """Contradictions, and replacements that are unsure or wait for someone's consent."""
        unsettled = (RelationKind.CONTRADICTS, RelationKind.MAY_REPLACE)
        return [k for k in self.links if k.kind in unsettled or k.awaits_consent_of]

    @property
    def is_done(self) -> bool:
        """Someone said so. Without that, a decision's progress is unknown."""
        said = [event.kind for event in self.events if event.kind is not EventKind.RESTATED]
        return said[-1:] == [EventKind.DONE]

    @property
    def is_void(self) -> bool:
        """It is no part of the story, where a replaced decision still is."""
        return self.state in (ThingState.WITHDRAWN, ThingState.DISMISSED)

    @property
    def state(self) -> ThingState:
        if self.is_dismissed:
            return ThingState.DISMISSED
        if any(event.kind is EventKind.WITHDRAWN for event in self.events):
            return ThingState.WITHDRAWN
        if self.replaced_by:
            return ThingState.REPLACED
        if self.kind is EntityKind.OPEN_ITEM and (
            self.is_done or self.is_closed or self.sources(RelationKind.RESOLVES)
        ):
            return ThingState.RESOLVED
        return ThingState.STANDING


def things(cut: Cut, entity_ids: Iterable[str], *, brief: bool = False) -> dict[str, Thing]:
    """Those that the cut shows, by the id of what each is merged into (see `Cut.root`).

    `brief` leaves out restatements after the first, which change no state and have no bound.
    """
    found: dict[str, Thing] = {}
    for roots in chunks({cut.root(entity_id) for entity_id in entity_ids}):
        found |= _fold(cut, cut.members(roots), brief=brief)
    return found


def latest(cut: Cut, thing: Thing) -> Thing:
    """The last of the decisions that replaced it in turn, or else itself."""
    passed = {thing.id}
    while (heir := thing.replaced_by) and heir not in passed:
        passed.add(heir)
        thing = things(cut, [heir]).get(heir, thing)
    return thing


def links(cut: Cut, where: sa.ColumnElement[bool], limit: int | None = None) -> list[StoryLink]:
    """The relations that match, removed ones too, newest first."""
    rows = sa.select(Relation).where(where, cut.shows(Relation))
    rows = rows.order_by(Relation.occurred_at.desc(), Relation.id.desc()).limit(limit)
    found = (_link(cut, row) for row in db.session.scalars(rows))
    return [link for link in found if link.source_id != link.target_id]


def evidence(event_ids: Iterable[str]) -> dict[str, list[Evidence]]:
    """The quotes of events that the caller found through a cut, each event's statement first."""
    found: dict[str, list[Evidence]] = defaultdict(list)
    for ids in chunks(set(event_ids)):
        rows = sa.select(Evidence).where(Evidence.event_id.in_(ids)).order_by(Evidence.rank)
        for row in db.session.scalars(rows):
            found[row.event_id].append(row)
    return found


def _fold(cut: Cut, ids: Collection[str], *, brief: bool) -> dict[str, Thing]:
    times = sa.select(EntityChange.occurred_at).where(
        EntityChange.entity_id == Entity.id, cut.shows(EntityChange)
    )
    first, last = (
        times.order_by(order).limit(1).scalar_subquery()
        for order in (EntityChange.occurred_at.asc(), EntityChange.occurred_at.desc())
    )
    parts: dict[str, list[tuple[Entity, datetime, datetime]]] = defaultdict(list)
    for entity, first_at, last_at in db.session.execute(
        sa.select(Entity, first, last).where(Entity.id.in_(ids))
    ):
        if first_at:
            parts[cut.root(entity.id)].append((entity, first_at, last_at))

    stated = [e.id for own in parts.values() for e, *_ in own if e.kind is not EntityKind.SUBJECT]
    events: dict[str, list[StoryEvent]] = defaultdict(list)
    wanted = _briefly(cut, stated) if brief else StoryEvent.entity_id.in_(stated)
    said = sa.select(StoryEvent).where(wanted, cut.shows(StoryEvent))
    for event in db.session.scalars(said.order_by(StoryEvent.occurred_at, StoryEvent.id)):
        events[cut.root(event.entity_id)].append(event)
    linked: dict[str, list[StoryLink]] = defaultdict(list)
    touching = links(cut, Relation.source_id.in_(stated) | Relation.target_id.in_(stated))
    withdrawn = _withdrawn(cut, {k.source_id for k in touching if k.kind in _UNSETTLING})
    sure = {(k.source_id, k.target_id) for k in touching if k.kind is RelationKind.REPLACES}
    for link in touching:
        if link.kind is RelationKind.MAY_REPLACE and (link.source_id, link.target_id) in sure:
            continue
        if link.kind is not RelationKind.ABOUT and {link.source_id, link.target_id} & cut.dismissed:
            continue
        if not link.is_removed and not (link.kind in _UNSETTLING and link.source_id in withdrawn):
            linked[link.source_id].append(link)
            linked[link.target_id].append(link)
    recalled = _recalled(cut, stated)
    return {
        root: _thing(cut, root, own, events[root], linked[root], is_recalled=root in recalled)
        for root, own in parts.items()
    }


def _briefly(cut: Cut, ids: Collection[str]) -> sa.ColumnElement[bool]:
    again = sa.select(StoryEvent.id).filter_by(entity_id=Entity.id, kind=EventKind.RESTATED)
    first = (
        again.where(cut.shows(StoryEvent)).order_by(StoryEvent.occurred_at, StoryEvent.id).limit(1)
    )
    firsts = sa.select(first.correlate(Entity).scalar_subquery()).where(Entity.id.in_(ids))
    others = [kind for kind in EventKind if kind is not EventKind.RESTATED]
    return (StoryEvent.entity_id.in_(ids) & StoryEvent.kind.in_(others)) | StoryEvent.id.in_(firsts)


def _recalled(cut: Cut, ids: Collection[str]) -> set[str]:
    erased = sa.exists().where(
        Evidence.event_id == StoryEvent.id, Evidence.recalled_at.is_not(None)
    )
    stating = StoryEvent.entity_id.in_(ids) & StoryEvent.kind.in_(STATEMENTS)
    return set(
        map(cut.root, db.session.scalars(sa.select(StoryEvent.entity_id).where(stating, erased)))
    )


def _withdrawn(cut: Cut, ids: Collection[str]) -> set[str]:
    if not ids:
        return set()
    edited_away = sa.exists().where(
        StoryEvent.entity_id == Entity.id,
        StoryEvent.kind == EventKind.WITHDRAWN,
        cut.shows(StoryEvent),
    )
    found = sa.select(Entity.id).where(Entity.id.in_(ids), edited_away)
    return set(db.session.scalars(found))


def _thing(
    cut: Cut,
    root: str,
    parts: list[tuple[Entity, datetime, datetime]],
    events: list[StoryEvent],
    linked: list[StoryLink],
    *,
    is_recalled: bool,
) -> Thing:
    # In a past view, what it is merged into may not have been said yet.
    entity, *_ = min(parts, key=lambda part: (part[0].id != root, part[1]))
    text = events[-1].text if entity.kind is EntityKind.TASK and events else entity.text
    confirmation = cut.corrections.get((CorrectionAction.CONFIRM, root))
    return Thing(
        id=root,
        space_id=entity.space_id,
        kind=entity.kind,
        text=cut.corrected(CorrectionAction.REWORD, entity.id, text),
        due_at=entity.due_at,
        first_at=min(part[1] for part in parts),
        last_at=max(part[2] for part in parts),
        confirmation_by=confirmation.user_id if confirmation else None,
        is_confirmed=confirmation is not None or (CorrectionAction.MARK, root) in cut.corrections,
        is_reworded=(CorrectionAction.REWORD, entity.id) in cut.corrections,
        is_dismissed=root in cut.dismissed,
        is_closed=(CorrectionAction.CLOSE, root) in cut.corrections,
        is_recalled=is_recalled,
        events=tuple(events),
        links=() if entity.kind is EntityKind.SUBJECT else tuple(linked),
    )


def _link(cut: Cut, row: Relation) -> StoryLink:
    kind = RelationKind(cut.corrected(CorrectionAction.RETYPE, row.id, row.kind))
    added = cut.corrections.get((CorrectionAction.RELATE, row.id))
    said = cut.corrections.get((CorrectionAction.CONFIRM, row.id), added)
    if kind is RelationKind.MAY_REPLACE and said:
        kind = RelationKind.REPLACES
    # A confirmation is of one type, and a confirmed decision yields only to its confirmer's.
    kept = cut.corrections.get((CorrectionAction.CONFIRM, cut.root(row.target_id)))
    keeper = kept.user_id if kept and kind is RelationKind.REPLACES else None
    is_confirmed = bool(said and said.value in (None, kind) and keeper in (None, said.user_id))
    return StoryLink(
        id=row.id,
        space_id=row.space_id,
        kind=kind,
        source_id=cut.root(row.source_id),
        target_id=cut.root(row.target_id),
        event_id=row.event_id,
        occurred_at=row.occurred_at,
        is_confirmed=is_confirmed,
        is_added=added is not None or row.id in cut.unmade,
        is_retyped=kind is not row.kind,
        is_removed=(CorrectionAction.REMOVE, row.id) in cut.corrections or row.id in cut.unmade,
        awaits_consent_of=None if is_confirmed else keeper,
    )
