"""Adding tasks from one line of text, whose date and length fill the fields left empty.

In a project it may name owners too, and list several items.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.profile import profile_of
from app.agenda.wording import listed
from app.core import clock, dates
from app.core.db import Json, transaction
from app.core.i18n import _, reader
from app.core.shapes import parse
from app.language import times
from app.language.languages import sentences
from app.language.when import When
from app.tasks import ownership, records
from app.tasks.fields import TaskFields, sitting_for
from app.tasks.models import MAX_TOTAL_SECTIONS
from app.tasks.plans import service as plans

LOOSE_ENDS = " ,，、;；:：。"
LONGER_UNITS = re.compile(r"day|week|fortnight|month|year|[天日周週月年]|星期|礼拜", re.I)
_BETWEEN_ITEMS, _BETWEEN_CLAUSES = re.compile("[;；\n。]"), re.compile("(?<=[,，])")
_SENDING = re.compile(
    r"^(?:发|寄|送|还|打电话|回复|汇报|(?:send|e?mail|give|talk|write|reply|report|return)\b)"
    r"|[发寄送还转](?:给|$)",
    re.I,
)
"""After these, "给陈浩" and "to Tom" say who gets the thing, not who does the work."""


@dataclass(frozen=True)
class QuickAddResult:
    fields: TaskFields
    note: str
    """What was added, and what was made of any date."""


def add(actor: Actor, typed: Json, plan_id: str | None = None) -> QuickAddResult:
    """Add all of the line's items in one transaction. Returns the last, with a note on all."""
    project_id = plans.get(actor, plan_id).project_id if plan_id else typed.get("project_id")
    members = projects.members_of(actor, project_id) if project_id else []
    lines = _items(actor, typed.get("title", ""), members) if members else []
    items = [read(actor, typed | {"title": line}, members) for line in lines]
    items = items or [read(actor, typed)]
    with transaction():
        for item in items:
            fields = item.fields
            task = plans.add_item(actor, plan_id, fields) if plan_id else records.add(actor, fields)
            ownership.apply_owner_and_status(actor, task, fields)
    notes = [_("%(sentence)s.", sentence=item.note) for item in items]
    return QuickAddResult(items[-1].fields, sentences(notes, reader())) if items[1:] else items[0]


def read(actor: Actor, typed: Json, members: Sequence[User] = ()) -> QuickAddResult:
    fields = parse(TaskFields, typed)
    profile, now = profile_of(actor), dates.local(clock.now())
    scan = times.scan(fields.title, now, term_start=profile.term_start)
    found: Json = {}
    cuts: list[When | times.Length] = []
    # With two dates or two lengths it is unclear which is meant, so neither is used.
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
    title, owner = _split_owner(actor, fields.title, members)
    if owner and title:
        fields = fields.model_copy(update={"title": title, "owner": owner.name})

    said = [_("Added “%(title)s”", title=fields.title)]
    if owner and title:
        said.append(_("owned by %(name)s", name=owner.display_name))
    if fields.deadline_at:
        said.append(_("due %(when)s", when=dates.when(fields.deadline_at)))
    elif scan.times or scan.unread:
        said.append(_("with no deadline, as the line names no single coming date"))
    if fields.whole > 1:
        said.append(dates.length(fields.whole * profile.section))
    return QuickAddResult(fields, listed(said))


def _items(actor: Actor, line: str, members: Sequence[User]) -> list[str]:
    """Split a line at semicolons, and at a comma between two items that each name an owner."""
    items: list[str] = []
    for part in _BETWEEN_ITEMS.split(line):
        has_owner = False
        for number, clause in enumerate(_BETWEEN_CLAUSES.split(part)):
            undated = _without(clause, list(times.scan(clause, dates.local(clock.now())).times))
            title, owner = _split_owner(actor, undated.strip(LOOSE_ENDS), members)
            if number == 0 or (has_owner and owner and title):
                items.append("")
            items[-1] += clause
            has_owner = has_owner or owner is not None
    return [item for each in items if (item := each.strip(LOOSE_ENDS))]


def _split_owner(actor: Actor, title: str, members: Sequence[User]) -> tuple[str, User | None]:
    """The title without its owner, who comes first or last, or anywhere after an @."""
    known = {name for user in members for name in (user.name, *user.display_name.split())}
    known |= {*ownership.SPEAKER, *(user.display_name for user in members)}
    name = f"({'|'.join(map(re.escape, sorted(known, key=len, reverse=True)))}|[小老].|.[总工哥姐])"
    forms = [
        rf"@{name}(?![a-z0-9])",
        rf"^{name}\s*(?:[:：]|负责)",
        rf"(?:由|让|[,，]\s*)?{name}(?:来?负责|来做)$",
        rf"(?:^|[,，]\s*|由|让){name}做?$",
    ]
    if not _SENDING.search(title):
        forms.append(rf"(?:(?:分配|[交分派])?给|\b(?:assign(?:ed)? )?to\s+){name}(?:做|负责)?$")
    for form in reversed(forms):
        found = re.search(form, title, re.I)
        if found and len(meant := ownership.matching_name(actor, members, found[1])) == 1:
            rest = f"{title[: found.start()].strip()} {title[found.end() :].strip()}"
            return rest.strip(LOOSE_ENDS), meant[0]
    return title, None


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
