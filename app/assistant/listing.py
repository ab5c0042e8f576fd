"""The list beside the timeline: recent conversations, archived ones, or what a search found."""

from dataclasses import dataclass, field

from app.accounts import projects
from app.accounts.actor import Actor
from app.conversations import lookup
from app.conversations.models import Conversation
from app.core.web.api import Paged

PAGE = 50


class Filter(Paged):
    q: lookup.Words = ""
    archived: bool = False


@dataclass(frozen=True)
class Listing:
    filter: Filter
    project_names: dict[str, str]
    project_choices: dict[str, str]
    conversations: list[Conversation]
    hits: list[lookup.Hit] = field(default_factory=list)
    is_cut: bool = False
    next_cursor: str | None = None
    has_archive: bool = False

    @property
    def is_blank(self) -> bool:
        """The person has no conversation at all."""
        return not (self.conversations or self.has_archive or self.filter != Filter())


def of(actor: Actor, wanted: Filter) -> Listing:
    names = projects.names(actor)
    choices = {project.id: project.name for project in projects.active(actor)}
    if wanted.q:
        hits = lookup.messages(actor, wanted.q, PAGE + 1)
        titled = lookup.titled(actor, wanted.q, PAGE)
        return Listing(wanted, names, choices, titled, hits[:PAGE], is_cut=len(hits) > PAGE)
    rows = lookup.recent(actor, PAGE + 1, archived=wanted.archived, cursor=wanted.cursor)
    return Listing(
        wanted,
        names,
        choices,
        rows[:PAGE],
        next_cursor=lookup.cursor_of(rows[PAGE - 1]) if len(rows) > PAGE else None,
        has_archive=bool(lookup.recent(actor, 1, archived=True)),
    )
