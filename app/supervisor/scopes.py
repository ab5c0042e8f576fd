"""What a review looks at: as a person asks for it, and frozen for one run."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import AwareDatetime, BaseModel

from app.accounts import projects
from app.accounts.actor import Actor
from app.conversations.models import Message
from app.core import clock
from app.core.dates import local
from app.core.db import db, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Blank, Day, Key, Shape
from app.supervisor import settings


class ReviewSource(StrEnum):
    CONVERSATIONS = "conversations"
    TASKS = "tasks"
    KNOWLEDGE = "knowledge"


class ChosenScope(BaseModel, frozen=True):
    """A person's saved choice for their manual reviews."""

    project_ids: tuple[str, ...] = ()
    """Empty means global."""
    sources: tuple[ReviewSource, ...]
    days: int | None = None
    """That many days up to the moment of the review, in place of `since` and `until`."""
    since: AwareDatetime | None = None
    until: AwareDatetime | None = None


class FrozenScope(BaseModel, frozen=True):
    is_global: bool
    spaces: dict[str, str]
    """Each space's name at the time. The person's own space has an empty one."""
    sources: tuple[ReviewSource, ...]
    since: datetime | None
    until: datetime
    asked: ChosenScope | None = None
    """Reviews that were asked the same thing are compared, though their window has slid."""
    archived: dict[str, str] = {}
    """The names of the chosen projects that were left out because they were archived."""
    omitted_tasks: tuple[str, ...] = ()
    """Those whose conversation was deleted before it published. Nothing else ever changes."""

    def omits_any(self, source_ids: Iterable[str]) -> bool:
        return not set(self.omitted_tasks).isdisjoint(source_ids)

    def readable(self, actor: Actor) -> list[str]:
        """Membership is checked again each time that a review or its result is read."""
        return [space_id for space_id in self.spaces if space_id in actor.spaces]


def freeze(actor: Actor, watched: ChosenScope) -> FrozenScope:
    """A project that the person may no longer read stays in it, to be reported as missed."""
    sources = tuple(source for source in ReviewSource if source in watched.sources)
    if not sources:
        raise BadInput(_("Choose at least one source."), field="sources")
    names = projects.names(actor)
    wanted = set(watched.project_ids)
    active = {project.id for project in projects.active(actor)}
    archived = {id_: name for id_, name in names.items() if id_ in wanted - active}
    # With none left, the scope would mean global.
    chosen = tuple(sorted(wanted - archived.keys() or wanted))
    known = {actor.user_id: "", **names}
    spaces = {id_: known.get(id_, _("A former project")) for id_ in chosen}
    spaces = spaces or {actor.user_id: ""} | {
        id_: name for id_, name in names.items() if id_ in active
    }
    since, until = watched.since, watched.until
    if watched.days:
        since, until = clock.now() - timedelta(days=watched.days), clock.now()
    elif since and until and since > until:
        raise BadInput(_("The range must begin before it ends."), field="to")
    return FrozenScope(
        is_global=not chosen,
        spaces=spaces,
        archived=archived,
        sources=sources,
        since=since,
        until=until or max(map(_last_said, spaces.keys() & actor.spaces), default=clock.now()),
        asked=watched.model_copy(update={"project_ids": chosen, "sources": sources}),
    )


def _last_said(space_id: str) -> datetime:
    """Now, unless a source's clock is ahead of ours."""
    last = db.session.scalar(sa.select(sa.func.max(Message.sent_at)).filter_by(space_id=space_id))
    return max(last, clock.now()) if last else clock.now()


class ScopeFields(Shape):
    reach: Literal["global", "projects"] | None = None
    project_ids: list[Key]
    sources: list[ReviewSource]
    period: Literal["all", "1", "7", "30", "90", "dates"] = "all"
    since: Annotated[Day | None, Blank] = None
    until: Annotated[Day | None, Blank] = None


def saved(actor: Actor) -> ChosenScope | None:
    watched = settings.require_on(actor).watched
    return ChosenScope.model_validate(watched) if watched else None


def save(actor: Actor, fields: ScopeFields) -> ChosenScope:
    if problems := _problems(actor, fields):
        raise BadInput(" ".join(problems.values()), fields=problems)

    def bound(day: date | None, at: time) -> datetime | None:
        return datetime.combine(day, at, actor.zone) if day and fields.period == "dates" else None

    watched = ChosenScope(
        project_ids=tuple(dict.fromkeys(fields.project_ids)) if fields.reach == "projects" else (),
        sources=tuple(source for source in ReviewSource if source in fields.sources),
        days=int(fields.period) if fields.period.isdigit() else None,
        since=bound(fields.since, time.min),
        until=bound(fields.until, time.max),
    )
    with transaction():
        settings.require_on(actor).watched = watched.model_dump(mode="json")
    return watched


def fields_of(watched: ChosenScope | None, suggested_project: str | None) -> ScopeFields:
    """A suggestion only fills a form that has nothing saved, and global is never assumed."""
    if watched is None:
        return ScopeFields(
            reach="projects" if suggested_project else None,
            project_ids=[suggested_project] if suggested_project else [],
            sources=[ReviewSource.CONVERSATIONS],
        )
    return ScopeFields.model_validate(
        {
            "reach": "projects" if watched.project_ids else "global",
            "project_ids": watched.project_ids,
            "sources": watched.sources,
            "period": str(watched.days or ("dates" if watched.since or watched.until else "all")),
            "since": watched.since and local(watched.since).date(),
            "until": watched.until and local(watched.until).date(),
        }
    )


def project_choices(actor: Actor) -> dict[str, str]:
    """Active projects, and saved ones that are no longer: a scope never changes by itself."""
    known = {project.id: project for project in projects.listed(actor)}
    choices = {key: project.name for key, project in known.items() if not project.archived_at}
    watched = saved(actor)
    for key in watched.project_ids if watched else ():
        if key not in known:
            choices[key] = _("A former project (no permission)")
        elif known[key].archived_at:
            choices[key] = _("%(name)s (archived, unavailable)", name=known[key].name)
    return choices


def _problems(actor: Actor, fields: ScopeFields) -> dict[str, str]:
    problems = {}
    chosen = set(fields.project_ids)
    if fields.reach is None:
        problems["reach"] = _("Choose global or some projects.")
    elif fields.reach == "projects" and not (chosen and chosen <= project_choices(actor).keys()):
        problems["project_ids"] = _("Choose at least one project.")
    if not fields.sources:
        problems["sources"] = _("Choose at least one source to read.")
    if fields.period == "dates":
        if not (fields.since or fields.until):
            problems["since"] = _("Give a first day, a last day or both.")
        elif fields.since and fields.until and fields.until < fields.since:
            problems["until"] = _("The last day cannot be before the first.")
    return problems
