"""Whether a caller may read the story graph, and which state of it they see."""

import sqlalchemy as sa
from pydantic import Field

from app.conversations.models import Conversation
from app.core import dates
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Deadline
from app.query.builtin.pages import Coverage, Limit, Paged, Pager, Reach, digest
from app.query.tools import MOST_ITEMS, Scope
from app.story.cuts import Cut, recorded_at
from app.story.models import Evidence
from app.supervisor import switch


class StoryQuestion(Paged):
    as_of: Deadline | None = Field(None, description="Only what had happened by this time.")
    known_at: Deadline | None = Field(None, description="Only what had been recorded by this time.")
    limit: Limit = MOST_ITEMS

    def clocks(self) -> list[str]:
        return [
            _("as of %(time)s", time=dates.when(self.as_of)) if self.as_of else "",
            _("as recorded by %(time)s", time=dates.when(self.known_at)) if self.known_at else "",
        ]


def is_switched_on(scope: Scope) -> bool:
    chosen = sa.select(Conversation.uses_story_graph).filter_by(id=scope.conversation_id)
    return switch.is_on(scope.actor) and bool(
        not scope.conversation_id or db.session.scalar(chosen)
    )


def opened(scope: Scope, asked: StoryQuestion) -> tuple[Pager, Cut]:
    reach = Reach.of(scope, asked)
    cut = Cut.of(reach.spaces, asked.as_of, asked.known_at)
    recalls = sa.select(sa.func.count()).where(
        Evidence.space_id.in_(cut.marks), Evidence.recalled_at.is_not(None)
    )
    corrections = sorted(correction.id for correction in cut.corrections.values())
    revision = digest(dict(cut.marks), corrections, db.session.scalar(recalls))
    return Pager(scope, asked, reach, revision), cut


def coverage(cut: Cut) -> Coverage:
    """Reviews choose their own sources and dates, so the store cannot tell what they left out."""
    times = [at for space, mark in cut.marks.items() if mark and (at := recorded_at(space, mark))]
    if not times:
        return Coverage("unknown", _("Coverage unknown: no review has recorded anything here."))
    note = _(
        "Coverage unknown: this is only what reviews had recorded by %(time)s.",
        time=dates.when(max(times)),
    )
    return Coverage("unknown", note)
