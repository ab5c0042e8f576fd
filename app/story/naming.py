"""One name, one entity."""

import re
import unicodedata

import sqlalchemy as sa

from app.core import search
from app.core.db import db
from app.story.cuts import Cut
from app.story.models import INDEXED, Action, Entity

# A mark between digits tells "3.0" from "30". Any other is only a way of writing.
_NOT_OF_THE_NAME = re.compile(r"(?<!\d)[^\w+#]|[^\w+#](?!\d)|_")
_UNIT = re.compile(r"\d+(?:[^\w\s]\d+)*|[a-z+#]+|[^\W_]")
_MOST_UNITS = 8


def key(name: str) -> str:
    """The same for "CRM" and "ｃｒｍ", and for "REQ-052" and "req 052"."""
    return _NOT_OF_THE_NAME.sub("", unicodedata.normalize("NFKC", name).casefold())


def keys_in(text: str) -> set[str]:
    """The key of every short run of words or characters, any of which may be a name."""
    units = _UNIT.findall(unicodedata.normalize("NFKC", text).casefold())
    runs = (units[at : at + n + 1] for at in range(len(units)) for n in range(_MOST_UNITS))
    return {run for run in map("".join, runs) if len(run) > 1}


def find(space_id: str, entity_key: str) -> Entity | None:
    return db.session.scalar(sa.select(Entity).filter_by(space_id=space_id, key=entity_key))


def index(entity: Entity) -> None:
    """Make it findable by its own words, and by those that a person gave it."""
    reworded = Cut.of([entity.space_id]).corrected(Action.REWORD, entity.id, "")
    search.index(INDEXED, entity.id, entity.space_id, f"{entity.text}\n{reworded}")
