"""What the graph page shows is all in its address."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Literal

from flask import request, url_for
from pydantic import BeforeValidator, Field

from app.accounts.actor import Actor
from app.core.dates import local
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.shapes import Blank, Deadline, Key, Moment, Shape, parse
from app.story.cuts import Cut
from app.supervisor.models import Review
from app.supervisor.reviews import results


def _listed(value: str | list[str]) -> list[str]:
    return list(filter(None, [value] if isinstance(value, str) else value))


class Asked(Shape):
    project_id: Annotated[list[Key], BeforeValidator(_listed)] = Field(
        [], max_length=500, description="Repeatable. None means global"
    )
    as_of: Annotated[Deadline | None, Blank] = Field(None, description="What had happened by then")
    known_at: Annotated[Deadline | None, Blank] = Field(None, description="What was recorded then")
    since: Annotated[Moment | None, Blank] = Field(None, alias="from")
    until: Annotated[Deadline | None, Blank] = Field(None, alias="to")
    view: Literal["flat", "circle"] = "flat"
    story: Annotated[Key | None, Blank] = None
    select: Annotated[Key | None, Blank] = None
    review: Annotated[Key | None, Blank] = None


@dataclass(frozen=True)
class View:
    asked: Asked
    review: Review | None
    whole: Cut
    """The same cut, with the events that come after the replay's moment."""
    cut: Cut

    @classmethod
    def from_request(cls, actor: Actor) -> "View":
        query = {**request.args.to_dict(), "project_id": request.args.getlist("project_id")}
        return cls.of(actor, parse(Asked, query))

    @classmethod
    def of(cls, actor: Actor, asked: Asked) -> "View":
        if asked.since and asked.until and asked.since > asked.until:
            raise BadInput(_("The range must begin before it ends."), field="to")
        if not set(asked.project_id) <= set(actor.spaces):
            raise Forbidden
        whole = Cut.of(asked.project_id or actor.spaces, known_at=asked.known_at)
        review = results.chosen(actor, asked.review) if asked.review else None
        if review:
            then = results.cut(actor, review)
            both = whole.marks.keys() & then.marks.keys()
            marks = {id_: min(whole.marks[id_], then.marks[id_]) for id_ in both}
            whole = Cut(marks, then.as_of)
        # The layout and its labels come from `whole`, so it must not know later corrections either.
        whole = replace(whole, corrected_until=asked.known_at or asked.as_of)
        as_of = min(filter(None, (asked.as_of, whole.as_of)), default=None)
        return cls(asked, review, whole, replace(whole, as_of=as_of))

    @property
    def since(self) -> datetime | None:
        return self.asked.since

    @property
    def until(self) -> datetime | None:
        return self.asked.until

    @property
    def select(self) -> str | None:
        return self.asked.select

    def query(self, **changes: object) -> dict[str, str | Sequence[str]]:
        """Its parameters, by their names in the address. A change to None drops one."""
        asked = {
            field.alias or name: value
            for name, field in Asked.model_fields.items()
            if (value := getattr(self.asked, name)) != field.default
        }
        return {name: _written(value) for name, value in (asked | changes).items() if value}

    def url(self, endpoint: str = "story_graph.index", **changes: object) -> str:
        return url_for(endpoint, **self.query(**changes))  # type: ignore[arg-type]


def _written(value: object) -> str | Sequence[str]:
    if isinstance(value, datetime):
        return local(value).isoformat()
    return value if isinstance(value, list) else str(value)
