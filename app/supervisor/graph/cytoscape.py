"""A picture in Cytoscape's form."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from app.core.dates import local, when
from app.core.i18n import _
from app.story.models import EntityKind, RelationKind
from app.story.things import State, Thing
from app.supervisor.graph.layouts import CARD_WIDTH, Box, width, wrap
from app.supervisor.graph.pictures import Picture, relation_label
from app.supervisor.graph.queries import NO_STORY

_MOST_LINES_OF_A_MARK = 40


class Position(BaseModel):
    x: float
    y: float


class Element(BaseModel):
    data: dict[str, Any]
    classes: str


class Node(Element):
    position: Position


class Elements(BaseModel):
    nodes: list[Node]
    edges: list[Element]


def of(picture: Picture) -> Elements:
    nodes = [*_entities(picture), *_marks(picture)]
    drawn = {node.data["id"] for node in nodes}
    edges = (*_relations(picture), *_effects(picture, drawn))
    return Elements(
        nodes=nodes, edges=[e for e in edges if {e.data["source"], e.data["target"]} <= drawn]
    )


def _sign(thing: Thing) -> str:
    """A state is never told by colour alone."""
    if thing.disputes:
        return "! "
    if thing.is_confirmed:
        return "✓ "
    return "? " if thing.kind is EntityKind.OPEN_ITEM and thing.state is State.STANDING else ""


def _entities(picture: Picture) -> Iterator[Node]:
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


def _marks(picture: Picture) -> Iterator[Node]:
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


def _node(picture: Picture, key: str, classes: str, **data: object) -> Node:
    box = picture.layout.nodes[key]
    size = {"width": round(box.width), "height": round(box.height)}
    return Node(
        data={"id": key, **data, **size, **_label_at(picture.layout.labels.get(key))},
        classes=classes,
        position=Position(x=round(box.x, 1), y=round(box.y, 1)),
    )


def _label_at(box: Box | None) -> dict[str, object]:
    return {"label_at": {"x": round(box.x, 1), "y": round(box.y, 1)}} if box else {}


def _relations(picture: Picture) -> Iterator[Element]:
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


def _effects(picture: Picture, drawn: set[str]) -> Iterator[Element]:
    for key, events in picture.marks.items():
        by_entity: dict[str, list[str]] = defaultdict(list)
        for event in events:
            for entity_id in filter(drawn.__contains__, picture.shown.touched[event.id]):
                by_entity[entity_id].append(event.id)
        for entity_id, event_ids in list(by_entity.items())[-_MOST_LINES_OF_A_MARK:]:
            data = {"id": f"{key}>{entity_id}", "type": "effect", "label": _("affects")}
            ends = {"source": key, "target": entity_id, "events": event_ids}
            yield Element(data=data | ends, classes="effect")
