"""The one line that adds a task: a date and a length in it fill the fields that were left alone."""

import math
import re
from dataclasses import dataclass
from datetime import date, datetime

from app.accounts.actor import Actor
from app.agenda.profile import profile_of
from app.agenda.wording import listed
from app.core import clock, dates
from app.core.db import Json
from app.core.i18n import _
from app.core.shapes import parse
from app.language import times
from app.language.when import When
from app.tasks.fields import TaskFields, sitting_for
from app.tasks.models import MAX_TOTAL_SECTIONS

LOOSE_ENDS = " ,，、;；:：。"
LONGER_UNITS = re.compile(r"day|week|fortnight|month|year|[天日周週月年]|星期|礼拜", re.I)


@dataclass(frozen=True)
class Read:
    fields: TaskFields
    note: str
    """What was added, and what was made of any date."""


def read(actor: Actor, typed: Json) -> Read:
    fields = parse(TaskFields, typed)
    profile, now = profile_of(actor), dates.local(clock.now())
    scan = times.scan(fields.title, now, term_start=profile.term_start)
    found: Json = {}
    cuts: list[When | times.Length] = []
    # Of two dates or lengths, nothing tells which is meant.
    if len(scan.times) == 1 and not fields.deadline_at and (due := _due(scan.times[0], now)):
        found["deadline_at"] = due.isoformat()
        cuts += scan.times
    if len(scan.lengths) == 1 and fields.whole == 1:
        length = scan.lengths[0].value
        total = math.ceil(length / profile.section)
        # "Plan a 3 day trip" does not say how long the planning takes.
        if 1 <= total <= MAX_TOTAL_SECTIONS and not LONGER_UNITS.search(scan.lengths[0].text):
            found |= {"total_sections": total, "estimated_sections": sitting_for(total)}
            cuts += scan.lengths
    if cuts and (title := _without(fields.title, cuts)):
        fields = parse(TaskFields, typed | found | {"title": title})

    said = [_("Added “%(title)s”", title=fields.title)]
    if fields.deadline_at:
        said.append(_("due %(when)s", when=dates.when(fields.deadline_at)))
    elif scan.times or scan.unread:
        said.append(_("with no deadline, as the line names no single coming date"))
    if fields.whole > 1:
        said.append(dates.length(fields.whole * profile.section))
    return Read(fields, listed(said))


def _due(when: When, now: datetime) -> date | None:
    if when.rule:
        return None
    value = times.values(when.model_copy(update={"is_deadline": True}), now)
    if when.part and not isinstance(value, datetime):
        value = datetime.combine(value, when.part[1], now.tzinfo)
    is_past = value <= now if isinstance(value, datetime) else value < now.date()
    return None if is_past else value


def _without(text: str, cuts: list[When | times.Length]) -> str:
    for cut in sorted(cuts, key=lambda cut: -cut.offset):
        before = text[: cut.offset].rstrip(LOOSE_ENDS)
        after = text[cut.offset + len(cut.text) :].lstrip(LOOSE_ENDS)
        gap = " " if before[-1:].isascii() or after[:1].isascii() else ""
        text = f"{before}{gap}{after}".strip()
    return text
