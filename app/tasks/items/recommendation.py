"""Who suits a piece of work, judged only by what members share. It assigns nobody."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import func, select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.profile import section_of
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _, ngettext
from app.tasks.models import Task
from app.tasks.schedule import capacity

MOST_SHOWN = 5
MOST_FINISHED = 1000
MOST_EXAMPLES = 2

_RUN = re.compile(r"[\u3400-\u9fff]+|[a-z0-9][a-z0-9+#]*")
_COMMON = re.compile(
    r"分配|分给|交给|负责|合适|适合|比较|这个|那个|任务|工作|项目|完成|一下|我们|需要|[的了和谁更把给]"
    r"|\b(?:an?|the|to|of|for|and|in|on|with|is|be|it|this|that|we|who|should|best|do|take|assign"
    r"|task|work|project|write|make|fix|add|update|new|finish|\d+)\b"
)


class SuggestedOwner(NamedTuple):
    user_id: str
    name: str
    reasons: list[str]


@dataclass(frozen=True)
class OwnerRanking:
    text: str
    people: list[SuggestedOwner] = field(default_factory=list)
    """The most suitable first."""


@dataclass(frozen=True)
class _Candidate:
    """The facts by which one member is ranked."""

    user: User
    skills: list[str]
    similar: list[str]
    open_items: int
    sections: int
    free: timedelta | None = None
    """Spare time before the deadline. None with no deadline, or a calendar that is not shared."""
    has_room: bool = True

    @property
    def fit(self) -> int:
        """A stated skill counts for two finished items."""
        return 2 * len(self.skills) + min(len(self.similar), MOST_EXAMPLES)

    @property
    def standing(self) -> tuple[bool, int, timedelta, int]:
        return not self.has_room, -self.fit, -(self.free or timedelta(0)), self.sections


def rank(
    actor: Actor, words: str, due: datetime | None = None, task: Task | None = None
) -> OwnerRanking:
    """Rank the members of the actor's projects for the work that `words` describe."""
    active = {project.id for project in projects.active(actor)}
    records = list(_candidates(actor, active, words))
    if due and due > clock.now():
        records = list(_with_free_time(actor, active, records, due, task))
    records.sort(key=lambda record: record.standing)
    if not records:
        return OwnerRanking(_("I can only suggest a project's members, and I see none here."))
    section, with_time = section_of(actor), _knows_time(records)
    people = [
        SuggestedOwner(
            r.user.id, r.user.display_name, list(_reasons(r, section, with_time=with_time))
        )
        for r in records
    ]
    lines = [
        f"{number}. " + _("%(heading)s: %(title)s", heading=name, title=" · ".join(reasons))
        for number, (_id, name, reasons) in enumerate(people[:MOST_SHOWN], start=1)
    ]
    closing = _("I have assigned nobody. Tell me who takes it, and I will make a card.")
    return OwnerRanking("\n".join([_verdict(records), *lines, "", closing]), people)


def _candidates(actor: Actor, active: set[str], words: str) -> Iterator[_Candidate]:
    members = projects.members(actor)
    users = {user.id: user for project_id in sorted(active) for user in members[project_id]}
    stated, asked = projects.skills(actor), _terms(words)
    finished = db.session.execute(
        select(Task.owner_id, Task.title)
        .where(Task.space_id.in_(list(members)), Task.deleted_at.is_(None))
        .where(Task.completed_at.is_not(None))
        .order_by(Task.completed_at.desc())
        .limit(MOST_FINISHED)
    )
    similar = [(owner_id, title) for owner_id, title in finished if _terms(title) & asked]
    counted = db.session.execute(
        select(Task.owner_id, func.count(), func.sum(Task.total_sections - Task.done_sections))
        .where(Task.space_id.in_(active), Task.is_open)
        .group_by(Task.owner_id)
    )
    loads = {owner_id: (items, sections) for owner_id, items, sections in counted}
    for user in users.values():
        yield _Candidate(
            user,
            [skill for skill in stated[user.id] if _matches(skill, asked)],
            [title for owner_id, title in similar if owner_id == user.id],
            *loads.get(user.id, (0, 0)),
        )


def _with_free_time(
    actor: Actor,
    active: Collection[str],
    records: list[_Candidate],
    due: datetime,
    task: Task | None,
) -> Iterator[_Candidate]:
    work = select(Task).where(Task.space_id.in_(active), Task.deadline_at <= due)
    found = db.session.scalars(work.where(Task.is_open))
    others = [other for other in found if other is not task]
    # Use only shared calendars, even for the asker, or only the asker would seem to have time.
    public = replace(actor, spaces=frozenset(active))
    ids = {one.id for one in (*others, task) if one}
    known = capacity.of(public, [record.user for record in records], ids)
    for record in records:
        if not (theirs := known[record.user.id]).is_seen:
            yield record
            continue
        taken = sum(other.left_sections for other in others if other.owner_id == record.user.id)
        spare = max(theirs.count_by(due) - taken, 0)
        has_room = spare >= (task.left_sections if task else 1)
        yield replace(record, free=spare * theirs.section, has_room=has_room)


def _matches(skill: str, asked: set[str]) -> bool:
    terms = _terms(skill)
    return bool(terms) and 3 * len(terms & asked) >= len(terms)


def _terms(text: str) -> set[str]:
    """English words without a plural ending, and pairs of Chinese characters."""
    plain = _COMMON.sub(" ", unicodedata.normalize("NFKC", text).casefold())
    terms: set[str] = set()
    for run in _RUN.findall(plain):
        terms.update([run.removesuffix("s")] if run.isascii() else map("".join, pairwise(run)))
    return terms - {""}


def _verdict(records: list[_Candidate]) -> str:
    first, knows_time = records[0], _knows_time(records)
    if any(record.fit > first.fit for record in records):
        text = _("Those whose skills match have too little free time, so %(name)s comes first.")
        return text % {"name": first.user.display_name}
    if not first.fit and knows_time:
        return _("No stated skill or finished work matches this, so I go by free time and load.")
    if not first.fit:
        return _(
            "No stated skill or finished work matches this, so I can only go by load. "
            "Members can state their skills on the project's page."
        )
    if len(records) > 1 and records[1].standing == first.standing:
        return _("Going by skills and load, more than one person suits this equally.")
    if knows_time:
        text = _("Going by skills, load and free time, %(name)s suits this best.")
        return text % {"name": first.user.display_name}
    return _("Going by skills and load, %(name)s suits this best.", name=first.user.display_name)


def _knows_time(records: list[_Candidate]) -> bool:
    return any(record.free is not None for record in records)


def _reasons(record: _Candidate, section: timedelta, *, with_time: bool) -> Iterator[str]:
    if record.skills:
        yield _("skilled in %(skills)s", skills=" / ".join(record.skills))
    for title in record.similar[:MOST_EXAMPLES]:
        yield _("finished “%(title)s”", title=title)
    if not record.fit:
        yield _("no matching skill on record")
    if record.open_items:
        yield ngettext(
            "%(num)s open work item (%(length)s)",
            "%(num)s open work items (%(length)s)",
            record.open_items,
            length=dates.length(record.sections * section),
        )
    else:
        yield _("no open work items")
    if record.free is None:
        yield from [_("calendar not shared")] * with_time
    elif record.has_room:
        yield _("%(length)s free before the deadline", length=dates.length(record.free))
    else:
        text = _("only %(length)s free before the deadline, which is too little")
        yield text % {"length": dates.length(record.free)}
