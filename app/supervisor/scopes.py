"""What a review looks at: as a person asks for it, and frozen for one run."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum

import sqlalchemy as sa
from pydantic import AwareDatetime, BaseModel

from app.accounts import projects
from app.accounts.actor import Actor
from app.conversations.models import Message
from app.core import clock
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _


class Source(StrEnum):
    CONVERSATIONS = "conversations"
    TASKS = "tasks"
    KNOWLEDGE = "knowledge"


class Watched(BaseModel, frozen=True):
    """A person's saved choice for their manual reviews."""

    project_ids: tuple[str, ...] = ()
    """Empty means global."""
    sources: tuple[Source, ...]
    days: int | None = None
    """That many days up to the moment of the review, in place of `since` and `until`."""
    since: AwareDatetime | None = None
    until: AwareDatetime | None = None


class Frozen(BaseModel, frozen=True):
    is_global: bool
    spaces: dict[str, str]
    """Each space's name at the time. The person's own space has an empty one."""
    sources: tuple[Source, ...]
    since: datetime | None
    until: datetime
    asked: Watched | None = None
    """Reviews that were asked the same thing are compared, though their window has slid."""
    archived: dict[str, str] = {}
    """The names of a plan's projects that were left out because they were archived."""
    omitted_tasks: tuple[str, ...] = ()
    """Those whose conversation was deleted before it published. Nothing else ever changes."""

    def omits_any(self, source_ids: Iterable[str]) -> bool:
        return not set(self.omitted_tasks).isdisjoint(source_ids)

    def readable(self, actor: Actor) -> list[str]:
        """Membership is checked again each time that a review or its result is read."""
        return [space_id for space_id in self.spaces if space_id in actor.spaces]


def freeze(actor: Actor, watched: Watched, *, skips_archived: bool = False) -> Frozen:
    """A project that the person may no longer read stays in it, to be reported as missed."""
    sources = tuple(source for source in Source if source in watched.sources)
    if not sources:
        raise BadInput(_("Choose at least one source."), field="sources")
    names = projects.names(actor)
    wanted = set(watched.project_ids)
    active = {project.id for project in projects.active(actor)} if skips_archived else wanted
    archived = {id_: name for id_, name in names.items() if id_ in wanted - active}
    # With none left, the scope would mean global.
    chosen = tuple(sorted(wanted - archived.keys() or wanted))
    spaces = {id_: names.get(id_) or _("A former project") for id_ in chosen}
    spaces = spaces or {actor.user_id: "", **names}
    since, until = watched.since, watched.until
    if watched.days:
        since, until = clock.now() - timedelta(days=watched.days), clock.now()
    elif since and until and since > until:
        raise BadInput(_("The range must begin before it ends."), field="to")
    return Frozen(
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
