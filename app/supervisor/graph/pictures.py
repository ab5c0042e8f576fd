"""A view's picture in Cytoscape's form, planned from the whole story so replays hold still."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import groupby
from typing import Any

from babel.dates import format_date
from pydantic import BaseModel

from app.core.dates import hour, local, when
from app.core.i18n import _, reader
from app.story.fold import Cut, StoryLink, Thing, ThingState
from app.story.models import EntityKind, RelationKind, StoryEvent
from app.supervisor.graph import layouts, queries
from app.supervisor.graph.layouts import (
    CARD_WIDTH,
    Layout,
    LayoutBox,
    LayoutEdge,
    StoryGroup,
    width,
    wrap,
)
from app.supervisor.graph.queries import BELONGING, NO_STORY, EventFilter, GraphView, StoryExcerpt

_CARDS_IN_A_CIRCLE = 12
_MOST_TIES_EACH = 2
_EARLIER_STOPS = 30
_DENSE, _FEW_DAYS = 4, 3
_OF_EACH_STORY = 4

_MOST_LINES_OF_A_MARK = 40


@dataclass(frozen=True)
class DrawingLimits:
    events: int
    marks: int
    cards: int
    dots: int
    has_bare_subjects: bool = False
    """Whether subjects with no statements are drawn in the room that is left."""
    is_narrow: bool = False
    """It must be readable at a phone's width, however tall that makes it."""


PAGE = DrawingLimits(events=200, marks=34, cards=27, dots=64)
PHONE = DrawingLimits(events=200, marks=20, cards=14, dots=14, is_narrow=True)
API = DrawingLimits(events=300, marks=120, cards=600, dots=200, has_bare_subjects=True)


@dataclass(frozen=True)
class GraphPicture:
    shown: StoryExcerpt
    """What the view may see. The layout may also hold room for what happened later."""
    overall: StoryExcerpt
    """The same, without the view's range and story."""
    layout: Layout
    groups: list[StoryGroup]
    marks: dict[str, list[StoryEvent]]
    dates: dict[str, str]
    is_clustered: bool
    stops: list[datetime]
    """Where the sliders can stand."""

    @property
    def undrawn(self) -> int:
        every = (thing for own in self.shown.stories.values() for thing in own)
        return sum(thing.id not in self.layout.nodes for thing in every)


def of(view: GraphView, budget: DrawingLimits) -> GraphPicture:
    cuts: dict[datetime | None, Cut] = {cut.as_of: cut for cut in (view.whole, view.cut)}

    @cache
    def read(as_of: datetime | None, window: EventFilter) -> StoryExcerpt:
        return queries.read(cuts[as_of], window, budget.events)

    window = EventFilter(view.since, view.until, view.asked.story)
    shown, plan = read(view.cut.as_of, window), read(view.whole.as_of, window)
    if plan.earlier:
        plan = shown
    is_circle = view.asked.view == "circle"
    is_crowded = budget.is_narrow or sum(map(len, plan.stories.values())) > _CARDS_IN_A_CIRCLE
    is_clustered = is_circle and is_crowded
    marks = {_mark_id(own): own for own in _ring_marks(plan.events, budget.marks)}
    wanted = _wanted(plan, marks, view.cut.root(view.select or ""))
    groups = _groups(plan, budget, wanted, is_clustered)
    if is_clustered:
        layout = layouts.clusters(groups)
    else:
        drawn = {id_ for group in groups for id_ in (group.id, *group.members)}
        ties = [
            LayoutEdge(link.id, link.source_id, link.target_id, relation_label(link))
            for link in plan.links
            if link.kind not in BELONGING and {link.source_id, link.target_id} <= drawn
        ]
        ties = ties[-_MOST_TIES_EACH * budget.cards :]
        layout = layouts.columns(groups, ties, is_narrow=budget.is_narrow)
    dates = _dates(marks, with_years=not budget.is_narrow)
    layouts.surround(layout, dates, is_circle=is_circle, is_narrow=budget.is_narrow)
    happened = {
        key: seen
        for key, own in marks.items()
        if (seen := [event for event in own if event.id in shown.touched])
    }
    stops = _stops(view.whole, read(view.whole.as_of, EventFilter()))
    overall = read(view.cut.as_of, EventFilter())
    return GraphPicture(shown, overall, layout, groups, happened, dates, is_clustered, stops)


def relation_name(kind: RelationKind) -> str:
    return {
        RelationKind.ABOUT: _("is about"),
        RelationKind.MENTIONS: _("mentions"),
        RelationKind.REPLACES: _("replaces"),
        RelationKind.MAY_REPLACE: _("may replace"),
        RelationKind.CONTRADICTS: _("contradicts"),
        RelationKind.RESOLVES: _("resolves"),
        RelationKind.ALTERNATIVE: _("adds to"),
        RelationKind.DEPENDS_ON: _("depends on"),
        RelationKind.RELATED: _("relates to"),
    }[kind]


def relation_label(link: StoryLink) -> str:
    """A replacement that nobody has agreed to yet is a question."""
    words = relation_name(link.kind)
    return f"✓ {words}" if link.is_confirmed else f"{words}?" if link.awaits_consent_of else words


def _wanted(plan: StoryExcerpt, marks: dict[str, list[StoryEvent]], selected: str) -> set[str]:
    """The entities that a selection lights up."""
    ends = (id_ for k in plan.links if k.id == selected for id_ in (k.source_id, k.target_id))
    events = [selected, *(event.id for event in marks.get(selected, ()))]
    touched = (id_ for event_id in events for id_ in plan.touched.get(event_id, ()))
    return {selected, *ends, *touched}


def _groups(
    plan: StoryExcerpt, budget: DrawingLimits, wanted: set[str], is_clustered: bool
) -> list[StoryGroup]:
    """The stories to draw. `wanted` entities displace others only if they would be left out."""
    most = budget.dots if is_clustered else budget.cards
    chosen = _fitting_statements(plan.stories, most)
    drawable = {*plan.stories, *(thing.id for own in plan.stories.values() for thing in own)}
    if wanted & drawable - {*chosen, *(thing.id for own in chosen.values() for thing in own)}:
        chosen = _fitting_statements(plan.stories, most, wanted)
    if budget.has_bare_subjects:
        spare = most - sum(len(own) + 1 for own in chosen.values())
        chosen |= {subject.id: [] for subject in plan.bare_subjects[:spare]}
    room = CARD_WIDTH * 0.6 if is_clustered else CARD_WIDTH - 16
    return [
        StoryGroup(
            key,
            layouts.wrap(plan.names[key], room),
            [thing.id for thing in own],
        )
        for key, own in chosen.items()
    ]


def _mark_id(events: list[StoryEvent]) -> str:
    first, last = (local(event.occurred_at).date() for event in (events[0], events[-1]))
    return events[0].id if len(events) == 1 else f"day:{first}..{last}"


def _dates(marks: dict[str, list[StoryEvent]], *, with_years: bool) -> dict[str, str]:
    """A day is named at its first mark. With few days, the other marks give the hour."""
    moments = [local(own[0].occurred_at) for own in marks.values()]
    is_brief = len({moment.date() for moment in moments}) <= 3
    labels = []
    for before, moment in zip([None, *moments], moments, strict=False):
        if before is None or before.date() != moment.date():
            is_new_year = before is None or before.year != moment.year
            labels.append(_date(moment, with_year=with_years and is_new_year))
        else:
            labels.append(hour(moment) if is_brief and hour(moment) != hour(before) else "")
    return dict(zip(marks, labels, strict=True))


def _date(moment: datetime, *, with_year: bool) -> str:
    patterns = ("M月d日", "y年M月d日") if reader().locale == "zh" else ("d MMM", "d MMM y")
    return format_date(moment.date(), patterns[with_year], locale=reader().locale)


def _stops(cut: Cut, whole: StoryExcerpt) -> list[datetime]:
    """Each event's moment, and even steps through those that were left out."""
    moments = {event.occurred_at for event in whole.events}
    if whole.earlier and (first := queries.beginning(cut)):
        step = (min(moments) - first) / _EARLIER_STOPS
        moments |= {first + step * n for n in range(_EARLIER_STOPS)}
    return sorted(moments)


def _ring_marks(events: Sequence[StoryEvent], most: int) -> list[list[StoryEvent]]:
    """The ring's marks in order: one event, a dense day, or a run of days."""
    days = [list(own) for _day, own in groupby(events, lambda e: local(e.occurred_at).date())]
    if len(days) > most:
        run = math.ceil(len(days) / most)
        return [[e for day in days[n : n + run] for e in day] for n in range(0, len(days), run)]
    # A meeting is all one dense day, and folding it would leave nothing to look at.
    longest = _DENSE if len(days) > _FEW_DAYS else most
    while sum(len(day) if len(day) <= longest else 1 for day in days) > most:
        longest -= 1
    return [mark for day in days for mark in ([day] if len(day) > longest else [[e] for e in day])]


def _fitting_statements(
    stories: Mapping[str, Sequence[Thing]], most: int, wanted: Collection[str] = ()
) -> dict[str, list[Thing]]:
    """The latest of the leading stories, up to `most` nodes. `wanted` ones come before others."""
    if sum(len(own) + 1 for own in stories.values()) <= most:
        return {key: _in_drawing_order(own) for key, own in stories.items()}
    share = max(_OF_EACH_STORY, most // len(stories) - 1, most // 8)
    chosen = {}
    for key in sorted(
        stories, key=lambda key: key not in wanted and all(t.id not in wanted for t in stories[key])
    ):
        if most < 2:
            break
        ranked = sorted(stories[key], key=lambda t: (t.id in wanted, _is_tied(t), t.first_at))
        kept = {thing.id for thing in ranked[-min(share, most - 1) :]}
        chosen[key] = _in_drawing_order([thing for thing in stories[key] if thing.id in kept])
        most -= len(kept) + 1
    return {key: chosen[key] for key in stories if key in chosen}


def _is_tied(thing: Thing) -> bool:
    return bool(thing.replaces or thing.replaced_by or thing.disputes)


def _in_drawing_order(things: Sequence[Thing]) -> list[Thing]:
    """Oldest first, except that a statement comes right after the one that it bears on."""
    ordered: list[Thing] = []
    for thing in things:
        targets = {link.target_id for link in thing.links}
        after = [n for n, t in enumerate(ordered) if t.id in targets]
        is_free = after and (thing.replaces or not ordered[after[-1]].replaced_by)
        ordered.insert(after[-1] + 1 if is_free else len(ordered), thing)
    return ordered


class Position(BaseModel):
    x: float
    y: float


class Element(BaseModel):
    data: dict[str, Any]
    classes: str


class GraphNode(Element):
    position: Position


class Elements(BaseModel):
    nodes: list[GraphNode]
    edges: list[Element]


def to_cytoscape(picture: GraphPicture) -> Elements:
    nodes = [*_entities(picture), *_marks(picture)]
    drawn = {node.data["id"] for node in nodes}
    edges = (*_relations(picture), *_effects(picture, drawn))
    return Elements(
        nodes=nodes, edges=[e for e in edges if {e.data["source"], e.data["target"]} <= drawn]
    )


def _sign(thing: Thing) -> str:
    """A mark before the label, so that a state is never shown by colour alone."""
    if thing.disputes:
        return "! "
    if thing.is_confirmed:
        return "✓ "
    return "? " if thing.kind is EntityKind.OPEN_ITEM and thing.state is ThingState.STANDING else ""


def _entities(picture: GraphPicture) -> Iterator[GraphNode]:
    things = picture.shown.things
    for hue, group in enumerate(picture.groups):
        members = [things[id_] for id_ in group.members if id_ in things]
        head, card = ("hub", "dot") if picture.is_clustered else ("head", "card")
        if subject := things.get(group.id):
            # Its room was planned for a later name, if it has been merged into one.
            label = wrap(picture.shown.names.get(subject.id, subject.text), width(group.label) + 1)
            yield _node(picture, group.id, head, hue=hue, label=label, **_facts(subject))
        elif members and group.id == NO_STORY:
            yield _node(picture, group.id, head, hue=hue, label=group.label, text=group.label)
        for thing in members:
            label = wrap(_sign(thing) + thing.text, CARD_WIDTH - 14, 2)
            flags = {"confirmed": thing.is_confirmed, "disputed": thing.disputes}
            classes = " ".join([card, thing.kind, thing.state, *filter(flags.get, flags)])
            yield _node(
                picture, thing.id, classes, hue=hue, label=label, story=group.id, **_facts(thing)
            )


def _facts(thing: Thing) -> dict[str, object]:
    return {
        "type": "entity",
        "kind": thing.kind,
        "text": thing.text,
        "state": thing.state,
        "confirmed": thing.is_confirmed,
        "source_recalled": thing.is_recalled,
    }


def _marks(picture: GraphPicture) -> Iterator[GraphNode]:
    for key, events in picture.marks.items():
        first = events[0]
        is_fold = key != first.id
        text = _("Events: %(count)s", count=len(events)) if is_fold else first.text
        yield _node(
            picture,
            key,
            "mark fold" if is_fold else f"mark {first.kind}",
            type="fold" if is_fold else "event",
            label=picture.dates[key],
            text=f"{when(first.occurred_at)} · {text}",
            occurred_at=local(first.occurred_at).isoformat(timespec="seconds"),
            events=[event.id for event in events],
            is_whole=all(event.entity_id in picture.layout.nodes for event in events),
            along=round(picture.layout.along[key], 4),
        )


def _node(picture: GraphPicture, key: str, classes: str, **data: object) -> GraphNode:
    box = picture.layout.nodes[key]
    size = {"width": round(box.width), "height": round(box.height)}
    return GraphNode(
        data={"id": key, **data, **size, **_label_at(picture.layout.labels.get(key))},
        classes=classes,
        position=Position(x=round(box.x, 1), y=round(box.y, 1)),
    )


def _label_at(box: LayoutBox | None) -> dict[str, object]:
    return {"label_at": {"x": round(box.x, 1), "y": round(box.y, 1)}} if box else {}


def _relations(picture: GraphPicture) -> Iterator[Element]:
    story_of = {id_: group.id for group in picture.groups for id_ in group.members}
    for link in picture.shown.links:
        is_own = link.kind is RelationKind.ABOUT and story_of.get(link.source_id) == link.target_id
        label = picture.layout.labels.get(link.id)
        is_aside = link.kind is RelationKind.MENTIONS or not (label or picture.is_clustered)
        role = "branch" if is_own else "aside" if is_aside else "tie"
        data = {
            "id": link.id,
            "type": "relation",
            "source": link.source_id,
            "target": link.target_id,
            "kind": link.kind,
            "label": relation_label(link),
            "confirmed": link.is_confirmed,
        }
        yield Element(
            data=data | _label_at(label),
            classes=f"{role} {link.kind}" + " confirmed" * link.is_confirmed,
        )


def _effects(picture: GraphPicture, drawn: set[str]) -> Iterator[Element]:
    for key, events in picture.marks.items():
        by_entity: dict[str, list[str]] = defaultdict(list)
        for event in events:
            for entity_id in filter(drawn.__contains__, picture.shown.touched[event.id]):
                by_entity[entity_id].append(event.id)
        for entity_id, event_ids in list(by_entity.items())[-_MOST_LINES_OF_A_MARK:]:
            data = {"id": f"{key}>{entity_id}", "type": "effect", "label": _("affects")}
            ends = {"source": key, "target": entity_id, "events": event_ids}
            yield Element(data=data | ends, classes="effect")
