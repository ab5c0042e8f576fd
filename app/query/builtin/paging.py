"""What paged tools share: a scope, a cursor, and the lines that say what a page is of."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from itsdangerous import BadData, URLSafeSerializer
from pydantic import Field, WithJsonSchema
from sqlalchemy import select

from app.accounts import projects
from app.conversations.models import Message
from app.core import installation
from app.core.db import Json, db
from app.core.i18n import _
from app.core.secrets import derive
from app.core.shapes import Shape
from app.core.web.pages import path_to
from app.query.builtin.base import AnswerLine
from app.query.catalog import MOST_ITEMS, Caller, CallScope, ToolResult, Unanswerable
from app.story.models import Evidence
from app.supervisor.reviews.api import GlobalOrProjects, ProjectScope

Position = list[Any]
"""Where a page ended, in terms that only its tool knows."""

_SCOPE = {
    "type": ["string", "object"],
    "properties": {"project_ids": {"type": "array", "items": {"type": "string"}}},
}
Limit = Annotated[int, Field(ge=1, le=MOST_ITEMS, description="The most lines on a page.")]


class PagedQuestion(Shape):
    scope: Annotated[GlobalOrProjects | None, WithJsonSchema(_SCOPE)] = Field(
        None,
        description='"global" for the person\'s own space and projects, or {"project_ids": [...]}. '
        "Leave it out in a conversation, unless the person names one.",
    )
    cursor: str | None = Field(
        None, max_length=1000, description="The last page's next_cursor, with the same arguments."
    )


@dataclass(frozen=True)
class Reach:
    """The spaces that a paged tool reads."""

    spaces: dict[str, str]
    """Each with its name."""
    is_global: bool = False

    @classmethod
    def of(cls, scope: CallScope, asked: PagedQuestion) -> "Reach":
        if isinstance(asked.scope, ProjectScope):
            return cls.named(scope, asked.scope.project_ids)
        if scope.project_id:
            return cls.named(scope, [scope.project_id])
        if asked.scope is None:
            text = _("Which project should I look in? Or ask for all of yours.")
            raise Unanswerable(text, reason="scope_required", field="scope")
        return cls(cls.named(scope, scope.actor.spaces).spaces, is_global=True)

    @classmethod
    def named(cls, scope: CallScope, space_ids: Iterable[str]) -> "Reach":
        actor, wanted = scope.actor, sorted(space_ids)
        if not actor.spaces.issuperset(wanted):
            text = _("That project cannot be read from here.")
            raise Unanswerable(text, reason="scope_forbidden", field="scope")
        names = projects.names(actor)
        return cls({id_: names.get(id_) or _("Your own space") for id_ in wanted})

    def __str__(self) -> str:
        if self.is_global:
            return _("Your own space and your projects")
        return " · ".join(self.spaces.values())


@dataclass(frozen=True)
class Coverage:
    """How much of the original records lies behind all the pages together."""

    status: Literal["complete", "excerpt", "unavailable", "unknown"]
    note: str


@dataclass(frozen=True)
class Pager:
    scope: CallScope
    asked: PagedQuestion
    reach: Reach
    revision: str
    """It changes whenever what the pages would hold may have."""

    def start(self) -> Position | None:
        if self.asked.cursor is None:
            return None
        try:
            question, revision, position = _signer().loads(self.asked.cursor)
        except BadData:
            question = None
        if question != self._question:
            text = _("That cursor belongs to another question. Start again without it.")
            raise Unanswerable(text, reason="bad_cursor", field="cursor")
        if revision != self.revision:
            text = _("The cursor is stale: the records have changed. Start again without it.")
            raise Unanswerable(text, reason="stale_cursor", field="cursor")
        return list(position)

    def link(self, endpoint: str, **values: object) -> str:
        path = path_to(endpoint, **values)
        return path if self.is_for_a_person else installation.public_url() + path

    def link_to(self, message: Message) -> str:
        where = {"conversation_id": message.conversation_id, "at": message.id}
        return f"{self.link('assistant.conversation', **where)}#entry-{message.id}"

    @property
    def is_for_a_person(self) -> bool:
        """Our own assistant shows people the text unchanged, so it must contain no ids."""
        return self.scope.agent is Caller.ASSISTANT

    def result(
        self,
        opening: str,
        lines: Sequence[tuple[AnswerLine, Json]],
        end: Position | None,
        coverage: Coverage,
        source_ids: Iterable[str] = (),
        **more: object,
    ) -> ToolResult:
        """`lines` pairs a person's text with an agent's JSON. `source_ids` are also quoted."""
        cursor = _signer().dumps([self._question, self.revision, end]) if end else None
        spaces = [{"id": id_, "name": name} for id_, name in self.reach.spaces.items()]
        page = {
            "items": [line.item.model_dump(mode="json") | record for line, record in lines],
            "scope": {"is_global": self.reach.is_global, "spaces": spaces},
            "revision": self.revision,
            "coverage": asdict(coverage),
            "next_cursor": cursor,
        }
        numbered = (f"{number}. {line.text}" for number, (line, _record) in enumerate(lines, 1))
        notes = [_("Scope: %(scope)s.", scope=str(self.reach)), coverage.note]
        if end:
            notes.append(_("This is not all: more is left to read."))
        if not self.is_for_a_person:
            notes += [f"revision: {self.revision}", f"next_cursor: {cursor or 'null'}"]
        text = "\n".join((opening, *numbered, "", *notes))
        items = tuple(line.item for line, _record in lines)
        cited = select(Evidence.source_id).where(Evidence.id.in_(_evidence_in(page["items"])))
        sources = (*db.session.scalars(cited.distinct()), *source_ids)
        return ToolResult(
            text=text, items=items, has_more=bool(end), source_ids=sources, page=page | more
        )

    @property
    def _question(self) -> str:
        conditions = self.asked.model_dump(exclude={"cursor", "limit", "scope"})
        return digest(type(self.asked).__name__, conditions, list(self.reach.spaces))


def digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()[:12]


def _evidence_in(records: object) -> list[str]:
    if isinstance(records, dict):
        own = [records["evidence_id"]] if "evidence_id" in records else []
        return own + _evidence_in(list(records.values()))
    parts = records if isinstance(records, list) else []
    return [id_ for one in parts for id_ in _evidence_in(one)]


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(derive("tool cursors"))
