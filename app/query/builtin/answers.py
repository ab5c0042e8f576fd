"""The one form that a built-in tool's answer has."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.core.i18n import _
from app.query.tools import MOST_ITEMS, Item, Result

ENOUGH = MOST_ITEMS + 1
"""How many to read in order to know whether there are more than are shown."""


@dataclass(frozen=True)
class Line:
    item: Item
    text: str


def answer(opening: str, lines: Sequence[Line] = (), *remarks: str) -> Result:
    shown, has_more = lines[:MOST_ITEMS], len(lines) > MOST_ITEMS
    numbered = (f"{number}. {line.text}" for number, line in enumerate(shown, start=1))
    more = _("These are the first %(count)s. Narrow it down to see the rest.", count=MOST_ITEMS)
    text = "\n".join(filter(None, (opening, *numbered, more if has_more else "", *remarks)))
    return Result(text=text, items=tuple(line.item for line in shown), has_more=has_more)


def noted(text: str, *notes: str) -> str:
    """ "Tasks (Mon 2 Mar, “report”)", or the text alone if the notes are blank."""
    if not any(notes):
        return text
    return _("%(text)s (%(notes)s)", text=text, notes=" · ".join(filter(None, notes)))


def heading(text: str, *notes: str) -> str:
    return _("%(heading)s:", heading=noted(text, *notes))


def sentence(text: str, *notes: str) -> str:
    return _("%(sentence)s.", sentence=noted(text, *notes))


def quoted(words: str) -> str:
    return f"“{' '.join(words.split())}”" if words else ""


def linked(text: str, url: str) -> str:
    return f"[{text}]({url})"
