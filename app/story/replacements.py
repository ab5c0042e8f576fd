"""Decisions that may replace earlier ones, as questions for a person to settle."""

from dataclasses import dataclass
from datetime import timedelta

from app.core import clock
from app.story import fold
from app.story.cuts import Cut
from app.story.models import Action, Correction, Relation, RelationKind
from app.story.things import Link, State, Thing

MOST = 20
_LOOKED_AT = 200
_UNDO_SHOWN = timedelta(days=1)


@dataclass(frozen=True)
class Question:
    link: Link
    new: Thing
    old: Thing
    answer: Correction | None


def questions(cut: Cut) -> list[Question]:
    """Newest first. One that was just answered keeps its place, so that it can be undone."""
    unsure = Relation.space_id.in_(cut.marks) & (Relation.kind == RelationKind.MAY_REPLACE)
    links = fold.links(cut, unsure, _LOOKED_AT)
    things = fold.things(cut, (id_ for k in links for id_ in (k.source_id, k.target_id)))
    found = []
    for link in links:
        new, old = things[link.source_id], things[link.target_id]
        action = Action.REMOVE if link.is_removed else Action.CONFIRM
        if answer := cut.corrections.get((action, link.id)):
            is_shown = clock.now() - answer.recorded_at < _UNDO_SHOWN
        else:
            is_shown = new.may_replace == old.id and old.state is State.STANDING
        if is_shown:
            found.append(Question(link, new, old, answer))
    return found[:MOST]
