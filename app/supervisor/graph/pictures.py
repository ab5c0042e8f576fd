"""A view's picture. It is planned from the whole story, so that a replay moves nothing."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import groupby

from babel.dates import format_date

from app.core.dates import hour, local
from app.core.i18n import _, reader
from app.story.cuts import Cut
from app.story.models import Event, RelationKind
from app.story.things import Link, Thing
from app.supervisor.graph import layouts, queries
from app.supervisor.graph.layouts import CARD_WIDTH, Group, Layout, Tie
from app.supervisor.graph.queries import BELONGING, Stretch, Window
from app.supervisor.graph.state import View

_CARDS_IN_A_CIRCLE = 12
_MOST_TIES_EACH = 2
_EARLIER_STOPS = 30
_DENSE, _FEW_DAYS = 4, 3
_OF_EACH_STORY = 4


@dataclass(frozen=True)
class Budget:
    events: int
    marks: int
    cards: int
    dots: int
    has_bare_subjects: bool = False
    """Whether they get the room that the stories leave."""
    is_narrow: bool = False
    """It must be readable at a phone's width, however tall that makes it."""


PAGE = Budget(events=200, marks=34, cards=27, dots=64)
PHONE = Budget(events=200, marks=20, cards=14, dots=14, is_narrow=True)
API = Budget(events=300, marks=120, cards=600, dots=200, has_bare_subjects=True)


@dataclass(frozen=True)
class Picture:
    shown: Stretch
    """What the view may see. The layout may also hold room for what happened later."""
    overall: Stretch
    """The same, without the view's range and story."""
    layout: Layout
    groups: list[Group]
    marks: dict[str, list[Event]]
    dates: dict[str, str]
    is_clustered: bool
    stops: list[datetime]
    """Where the sliders can stand."""

    @property
    def undrawn(self) -> int:
        every = (thing for own in self.shown.stories.values() for thing in own)
        return sum(thing.id not in self.layout.nodes for thing in every)


def of(view: View, budget: Budget) -> Picture:
    cuts: dict[datetime | None, Cut] = {cut.as_of: cut for cut in (view.whole, view.cut)}

    @cache
    def read(as_of: datetime | None, window: Window) -> Stretch:
        return queries.read(cuts[as_of], window, budget.events)

    window = Window(view.since, view.until, view.asked.story)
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
            Tie(link.id, link.source_id, link.target_id, relation_label(link))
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
    stops = _stops(view.whole, read(view.whole.as_of, Window()))
    overall = read(view.cut.as_of, Window())
    return Picture(shown, overall, layout, groups, happened, dates, is_clustered, stops)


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


def relation_label(link: Link) -> str:
    """A replacement that nobody has agreed to yet is a question."""
    words = relation_name(link.kind)
    return f"✓ {words}" if link.is_confirmed else f"{words}?" if link.awaits_consent_of else words


def _wanted(plan: Stretch, marks: dict[str, list[Event]], selected: str) -> set[str]:
    """The entities that a selection lights up."""
    ends = (id_ for k in plan.links if k.id == selected for id_ in (k.source_id, k.target_id))
    events = [selected, *(event.id for event in marks.get(selected, ()))]
    touched = (id_ for event_id in events for id_ in plan.touched.get(event_id, ()))
    return {selected, *ends, *touched}


def _groups(plan: Stretch, budget: Budget, wanted: set[str], is_clustered: bool) -> list[Group]:
    """The selection changes what is drawn only if it would be missing otherwise."""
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
        Group(
            key,
            layouts.wrap(plan.names[key], room),
            [thing.id for thing in own],
        )
        for key, own in chosen.items()
    ]


def _mark_id(events: list[Event]) -> str:
    first, last = (local(event.occurred_at).date() for event in (events[0], events[-1]))
    return events[0].id if len(events) == 1 else f"day:{first}..{last}"


def _dates(marks: dict[str, list[Event]], *, with_years: bool) -> dict[str, str]:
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


def _stops(cut: Cut, whole: Stretch) -> list[datetime]:
    """Each event's moment, and even steps through those that were left out."""
    moments = {event.occurred_at for event in whole.events}
    if whole.earlier and (first := queries.beginning(cut)):
        step = (min(moments) - first) / _EARLIER_STOPS
        moments |= {first + step * n for n in range(_EARLIER_STOPS)}
    return sorted(moments)


def _ring_marks(events: Sequence[Event], most: int) -> list[list[Event]]:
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
