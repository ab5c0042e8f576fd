"""What fits in one picture: which statements are drawn, and which days become a count."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from app.core.dates import local
from app.story.models import Event
from app.story.things import Thing

_DENSE, _FEW_DAYS = 4, 3
_OF_EACH_STORY = 4


def marks(events: Sequence[Event], most: int) -> list[list[Event]]:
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


def statements(
    stories: Mapping[str, Sequence[Thing]], most: int, wanted: Collection[str] = ()
) -> dict[str, list[Thing]]:
    """The latest of the leading stories, up to `most` nodes. `wanted` ones come before others."""
    if sum(len(own) + 1 for own in stories.values()) <= most:
        return {key: _chained(own) for key, own in stories.items()}
    share = max(_OF_EACH_STORY, most // len(stories) - 1, most // 8)
    chosen = {}
    for key in sorted(
        stories, key=lambda key: key not in wanted and all(t.id not in wanted for t in stories[key])
    ):
        if most < 2:
            break
        ranked = sorted(stories[key], key=lambda t: (t.id in wanted, _is_tied(t), t.first_at))
        kept = {thing.id for thing in ranked[-min(share, most - 1) :]}
        chosen[key] = _chained([thing for thing in stories[key] if thing.id in kept])
        most -= len(kept) + 1
    return {key: chosen[key] for key in stories if key in chosen}


def _is_tied(thing: Thing) -> bool:
    return bool(thing.replaces or thing.replaced_by or thing.disputes)


def _chained(things: Sequence[Thing]) -> list[Thing]:
    """Oldest first, except that a statement comes right after the one that it bears on."""
    ordered: list[Thing] = []
    for thing in things:
        targets = {link.target_id for link in thing.links}
        after = [n for n, t in enumerate(ordered) if t.id in targets]
        is_free = after and (thing.replaces or not ordered[after[-1]].replaced_by)
        ordered.insert(after[-1] + 1 if is_free else len(ordered), thing)
    return ordered
