"""A second opinion on a model's dates. Where the parser is sure and differs, both are shown."""

from collections.abc import Sequence
from datetime import datetime

from app.assistant.moves import Move, Turn
from app.core import dates
from app.core.i18n import _
from app.core.shapes import FIRST_YEAR, LAST_YEAR
from app.language import times
from app.language.answer import Change, Choice
from app.proposals.commands import bare_day

_TIMES = ("start", "deadline_at", "remind_at")
_MOSTLY = 0.8
"""The parser must have read this much of the phrase: "答辩前两天的周三" is not its to judge."""


def doubts(turn: Turn, changes: Sequence[Change]) -> list[Move]:
    """At most one, with a choice that swaps the date on the card."""
    for change in changes:
        if found := _other_reading(turn, change):
            other, when = found
            text = _("“%(words)s” could also mean %(when)s.", words=change.said, when=when)
            swapped = tuple(other if one is change else one for one in changes)
            choice = Choice(label=_("Make it %(when)s", when=when), changes=swapped)
            return [Move(text, choices=(choice,))]
    return []


def _other_reading(turn: Turn, change: Change) -> tuple[Change, str] | None:
    said = change.said
    if not said or said not in turn.message.text:
        return None
    scan, given = times.scan(said, turn.now), _moments(turn, change)
    if scan.unread or len(scan.times) != 1 or not given:
        return None
    [when] = scan.times
    if when.day is None or when.last_day or when.rule or len(when.text) < _MOSTLY * len(said):
        return None
    hour = None if when.either_half else when.clock
    # "By Friday" may fairly be set for the evening before.
    days_early = (0, 1) if when.is_deadline else (0,)
    if any(
        (when.day - moment.date()).days in days_early and hour in (None, moment.time())
        for moment in (*given.values(), *_moments_of_items(turn, change))
    ):
        return None
    name, moment = next(iter(given.items()))
    meant = datetime.combine(when.day, hour or moment.time(), moment.tzinfo)
    is_a_day = bool(bare_day(change.args[name])) and hour is None
    args = {name: f"{meant:%Y-%m-%d}" if is_a_day else f"{meant:%Y-%m-%dT%H:%M}"}
    if name == "start" and (end := _moment(turn, change.args.get("end"))):
        args["end"] = f"{end + (meant - moment):%Y-%m-%dT%H:%M}"
    words = dates.day(meant) if is_a_day else dates.when(meant)
    return change.model_copy(update={"args": change.args | args}), words


def _moments(turn: Turn, change: Change) -> dict[str, datetime]:
    found = {name: _moment(turn, change.args.get(name)) for name in _TIMES}
    return {name: moment for name, moment in found.items() if moment}


def _moments_of_items(turn: Turn, change: Change) -> list[datetime]:
    """The date that was said may be that of one of a plan's items."""
    items = change.args.get("items")
    steps = [one for one in items if isinstance(one, dict)] if isinstance(items, list) else []
    return [moment for one in steps for name in _TIMES if (moment := _moment(turn, one.get(name)))]


def _moment(turn: Turn, value: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        return None
    return dates.local(moment) if moment.tzinfo else moment.replace(tzinfo=turn.now.tzinfo)
