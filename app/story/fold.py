"""Reading the story: a cut of the store, and its rows and corrections folded into things."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.core.db import chunks, db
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

Timed = type[StoryEvent | EntityChange | Relation | PromiseRow]

HAS_RECALLED_QUOTE = sa.exists().where(
    Evidence.event_id == StoryEvent.id, Evidence.recalled_at.is_not(None)
)

_EVERY_BATCH = 2**62
_END_OF_TIME = datetime.max.replace(tzinfo=UTC)
_NEWEST_RELATION = (Relation.occurred_at.desc(), Relation.id.desc())
_UNSETTLING = (
    RelationKind.REPLACES,
    RelationKind.MAY_REPLACE,
    RelationKind.CONTRADICTS,
    RelationKind.RESOLVES,
)
"""These lapse when the statement that made them is withdrawn."""


@dataclass(frozen=True)
class Cut:
    """How much of the store a view may see: which spaces, which batches, and up to when.

    It reads people's corrections once, so make a new one after a write.
    """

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

        Corrections count up to `known_at`, or else up to `as_of`: a view of the past does not
        show what people put right later.
        """
        marks = dict.fromkeys(spaces, 0)
        published = StoryPublication.space_id
        latest = sa.select(published, sa.func.max(StoryPublication.last_batch))
        latest = latest.where(published.in_(marks)).group_by(published)
        if known_at:
            latest = latest.where(StoryPublication.recorded_at <= known_at)
        return cls(marks | dict(db.session.execute(latest).all()), as_of, known_at or as_of)

    @classmethod
    def unpublished(cls, space_id: str, as_of: datetime | None = None) -> "Cut":
        """All that is saved, for a review to build on."""
        return cls({space_id: _EVERY_BATCH}, as_of)

    def shows(self, row: Timed) -> sa.ColumnElement[bool]:
        """The condition for rows in this cut, written so that the planner uses no index for it."""
        return _shows(row, self.marks, self.as_of)

    @cached_property
    def _every_correction(self) -> list[Correction]:
        made = sa.select(Correction).where(Correction.space_id.in_(self.marks))
        fresh = made.order_by(Correction.id).execution_options(populate_existing=True)
        return list(db.session.scalars(fresh))

    @cached_property
    def corrections(self) -> Mapping[tuple[CorrectionAction, str], Correction]:
        """The latest one in force for each action and target."""
        until = self.corrected_until or _END_OF_TIME
        return {
            (row.action, row.target_id): row
            for row in self._every_correction
            if row.recorded_at <= until and (row.undone_at is None or row.undone_at > until)
        }

    @cached_property
    def unmade(self) -> set[str]:
        """What people added by a correction that was undone, or that came after this cut."""
        adding = (CorrectionAction.RELATE, CorrectionAction.MARK)
        added = ((row.action, row.target_id) for row in self._every_correction)
        return {key[1] for key in added if key[0] in adding and key not in self.corrections}

    @cached_property
    def _merged_into(self) -> dict[str, str]:
        merges = (row for row in self.corrections.values() if row.action is CorrectionAction.MERGE)
        return {row.target_id: row.value for row in merges if row.value}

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
        while entity_id in self._merged_into and entity_id not in passed:
            passed.add(entity_id)
            entity_id = self._merged_into[entity_id]
        return entity_id

    def members(self, entity_ids: Iterable[str]) -> set[str]:
        """The entities and everything merged with them."""
        roots = {self.root(entity_id) for entity_id in entity_ids}
        return roots | {id_ for id_ in self._merged_into if self.root(id_) in roots}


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
        """Withdrawn or dismissed. A replaced decision is not void: it stays in the story."""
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


def find(cut: Cut, entity_id: str, *, brief: bool = False) -> Thing | None:
    return things(cut, [entity_id], brief=brief).get(cut.root(entity_id))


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
    return _links(cut, db.session.scalars(rows.order_by(*_NEWEST_RELATION).limit(limit)))


def find_link(cut: Cut, relation_id: str) -> StoryLink | None:
    return next(iter(links(cut, Relation.id == relation_id)), None)


def ends(cut: Cut, links: Iterable[StoryLink]) -> dict[str, Thing]:
    return things(cut, (id_ for link in links for id_ in (link.source_id, link.target_id)))


def evidence(event_ids: Iterable[str]) -> dict[str, list[Evidence]]:
    """The quotes of events that the caller found through a cut, each event's statement first."""
    found: dict[str, list[Evidence]] = defaultdict(list)
    for ids in chunks(set(event_ids)):
        rows = sa.select(Evidence).where(Evidence.event_id.in_(ids)).order_by(Evidence.rank)
        for row in db.session.scalars(rows):
            found[row.event_id].append(row)
    return found


def _shows(
    row: Timed, marks: Mapping[str, int], as_of: datetime | sa.BindParameter[Any] | None
) -> sa.ColumnElement[bool]:
    if not marks:
        return sa.false()
    published = row.batch_id + 0 <= sa.case(dict(marks), value=row.space_id, else_=0)
    return published if as_of is None else published & (row.occurred_at <= as_of)


class _FoldQueries(NamedTuple):
    """Each takes the parameters `ids` and `as_of`."""

    entities: sa.Select[Entity, datetime, datetime, bool]
    """With the times of the first and last change, and whether a quote was recalled."""
    events: sa.Select[StoryEvent]
    brief_events: sa.Select[StoryEvent]
    relations: sa.Select[Relation]
    withdrawn: sa.Select[str]


@lru_cache(maxsize=16)
def _fold_queries(marks: tuple[tuple[str, int], ...], *, is_past: bool) -> _FoldQueries:
    """Building these costs several times as much as running them."""
    ids = sa.bindparam("ids", expanding=True, type_=sa.Text)

    def shows(row: Timed) -> sa.ColumnElement[bool]:
        return _shows(row, dict(marks), sa.bindparam("as_of") if is_past else None)

    at, its_event = EntityChange.occurred_at, StoryEvent.entity_id == Entity.id
    changed = sa.select(at).where(EntityChange.entity_id == Entity.id, shows(EntityChange)).limit(1)
    first, last = (changed.order_by(order).scalar_subquery() for order in (at, at.desc()))
    recalled = sa.exists().where(its_event, StoryEvent.kind.in_(STATEMENTS), HAS_RECALLED_QUOTE)

    events = sa.select(StoryEvent).where(shows(StoryEvent))
    events = events.order_by(StoryEvent.occurred_at, StoryEvent.id)
    restated = events.with_only_columns(StoryEvent.id).filter_by(kind=EventKind.RESTATED)
    first_restated = restated.where(its_event).limit(1).correlate(Entity).scalar_subquery()
    other_kinds = [kind for kind in EventKind if kind is not EventKind.RESTATED]
    briefly = StoryEvent.entity_id.in_(ids) & StoryEvent.kind.in_(other_kinds)
    briefly |= StoryEvent.id.in_(sa.select(first_restated).where(Entity.id.in_(ids)))

    touching = Relation.source_id.in_(ids) | Relation.target_id.in_(ids)
    withdrawal = its_event & (StoryEvent.kind == EventKind.WITHDRAWN) & shows(StoryEvent)
    return _FoldQueries(
        sa.select(Entity, first, last, recalled).where(Entity.id.in_(ids)),
        events.where(StoryEvent.entity_id.in_(ids)),
        events.where(briefly),
        sa.select(Relation).where(touching, shows(Relation)).order_by(*_NEWEST_RELATION),
        sa.select(Entity.id).where(Entity.id.in_(ids), sa.exists().where(withdrawal)),
    )


def _fold(cut: Cut, ids: Collection[str], *, brief: bool) -> dict[str, Thing]:
    queries = _fold_queries(tuple(cut.marks.items()), is_past=cut.as_of is not None)

    def run(query: sa.Executable, ids: Collection[str]) -> Sequence[Any]:
        given = {"ids": list(ids), "as_of": cut.as_of}
        return db.session.execute(query, given).all() if ids else []

    parts: dict[str, list[tuple[Entity, datetime, datetime]]] = defaultdict(list)
    recalled = set()
    for entity, first_at, last_at, is_recalled in run(queries.entities, ids):
        if first_at:
            parts[cut.root(entity.id)].append((entity, first_at, last_at))
            if is_recalled:
                recalled.add(cut.root(entity.id))

    stated = [e.id for own in parts.values() for e, *_ in own if e.kind is not EntityKind.SUBJECT]
    events: dict[str, list[StoryEvent]] = defaultdict(list)
    for (event,) in run(queries.brief_events if brief else queries.events, stated):
        events[cut.root(event.entity_id)].append(event)

    linked: dict[str, list[StoryLink]] = defaultdict(list)
    touching = _links(cut, (row for (row,) in run(queries.relations, stated)))
    unsettling = {link.source_id for link in touching if link.kind in _UNSETTLING}
    withdrawn = {id_ for (id_,) in run(queries.withdrawn, unsettling)}
    sure = {(k.source_id, k.target_id) for k in touching if k.kind is RelationKind.REPLACES}
    for link in touching:
        if link.kind is RelationKind.MAY_REPLACE and (link.source_id, link.target_id) in sure:
            continue
        if link.kind is not RelationKind.ABOUT and {link.source_id, link.target_id} & cut.dismissed:
            continue
        if not link.is_removed and not (link.kind in _UNSETTLING and link.source_id in withdrawn):
            linked[link.source_id].append(link)
            linked[link.target_id].append(link)
    return {
        root: _thing(cut, root, own, events[root], linked[root], is_recalled=root in recalled)
        for root, own in parts.items()
    }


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


def _links(cut: Cut, rows: Iterable[Relation]) -> list[StoryLink]:
    """A merge can make a relation's two ends one entity, and then it is left out."""
    found = (_link(cut, row) for row in rows)
    return [link for link in found if link.source_id != link.target_id]


def _link(cut: Cut, row: Relation) -> StoryLink:
    kind = RelationKind(cut.corrected(CorrectionAction.RETYPE, row.id, row.kind))
    added = cut.corrections.get((CorrectionAction.RELATE, row.id))
    said = cut.corrections.get((CorrectionAction.CONFIRM, row.id), added)
    if kind is RelationKind.MAY_REPLACE and said:
        kind = RelationKind.REPLACES
    # Retyping voids a confirmation. A confirmed decision is replaced only if its confirmer agrees.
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
