"""The scope that a person saves for their manual reviews, to and from its form."""

from datetime import date, datetime, time
from typing import Annotated, Literal

from app.accounts import projects
from app.accounts.actor import Actor
from app.core.dates import local
from app.core.db import transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Blank, Day, Key, Shape
from app.supervisor import switch
from app.supervisor.scopes import Source, Watched


class ScopeFields(Shape):
    reach: Literal["global", "projects"] | None = None
    project_ids: list[Key]
    sources: list[Source]
    period: Literal["all", "1", "7", "30", "90", "dates"] = "all"
    since: Annotated[Day | None, Blank] = None
    until: Annotated[Day | None, Blank] = None


def saved(actor: Actor) -> Watched | None:
    watched = switch.require_on(actor).watched
    return Watched.model_validate(watched) if watched else None


def save(actor: Actor, fields: ScopeFields) -> Watched:
    if problems := _problems(actor, fields):
        raise BadInput(" ".join(problems.values()), fields=problems)

    def bound(day: date | None, at: time) -> datetime | None:
        return datetime.combine(day, at, actor.zone) if day and fields.period == "dates" else None

    watched = Watched(
        project_ids=tuple(dict.fromkeys(fields.project_ids)) if fields.reach == "projects" else (),
        sources=tuple(source for source in Source if source in fields.sources),
        days=int(fields.period) if fields.period.isdigit() else None,
        since=bound(fields.since, time.min),
        until=bound(fields.until, time.max),
    )
    with transaction():
        switch.require_on(actor).watched = watched.model_dump(mode="json")
    return watched


def fields_of(watched: Watched | None, suggested_project: str | None) -> ScopeFields:
    """A suggestion only fills a form that has nothing saved, and global is never assumed."""
    if watched is None:
        return ScopeFields(
            reach="projects" if suggested_project else None,
            project_ids=[suggested_project] if suggested_project else [],
            sources=[Source.CONVERSATIONS],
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
