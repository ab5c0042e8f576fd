"""The text list's relations, a page at a time."""

from dataclasses import dataclass

from app.story import fold
from app.story.cuts import Cut
from app.story.things import Link, Thing
from app.supervisor.graph_picture import BELONGING
from app.supervisor.graph_reading import Stretch

PAGE = 200


@dataclass(frozen=True)
class Relations:
    links: list[Link]
    """Oldest first."""
    ends: dict[str, Thing]
    number: int
    """The newest page is 0."""
    has_older: bool


def page(cut: Cut, stretch: Stretch, number: int) -> Relations:
    """Those between the stretch's things, and those that its events made to older things."""
    every = (link for thing in stretch.things.values() for link in thing.links)
    found = {*stretch.links, *(link for link in every if link.event_id in stretch.touched)}
    newest = sorted(
        (link for link in found if link.kind not in BELONGING),
        key=lambda link: (link.occurred_at, link.id),
        reverse=True,
    )
    number = max(min(number, (len(newest) - 1) // PAGE), 0)
    links = newest[number * PAGE : (number + 1) * PAGE][::-1]
    ids = {id_ for link in links for id_ in (link.source_id, link.target_id)}
    ends = stretch.things | fold.things(cut, ids - stretch.things.keys(), brief=True)
    shown = [link for link in links if {link.source_id, link.target_id} <= ends.keys()]
    return Relations(shown, ends, number, has_older=len(newest) > (number + 1) * PAGE)
