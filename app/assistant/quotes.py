"""A command's arguments as a model gives them: quotes, which are checked against what was said."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, StringConstraints, create_model

from app.assistant.quoted_times import QuotedTimes, Slot
from app.core.shapes import Blank
from app.language.reading import Act, Item, Mention, NewStatus, Reading, Verb

MOST_ITEMS = 30

Quote = Annotated[
    Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)] | None, Blank
]

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_TARGET = ("target", "target_time")
_ARGUMENTS: dict[Verb | None, tuple[str, ...]] = {
    None: ("title", "when", "remind"),
    Verb.CREATE_TASK: ("title", "when", "remind", "wants_reminder"),
    Verb.UPDATE_TASK: (*_TARGET, "title", "when", "remind", "wants_reminder"),
    Verb.COMPLETE_TASK: _TARGET,
    Verb.ASSIGN_TASK: ("target", "owner"),
    Verb.SET_TASK_STATUS: ("target", "status"),
    Verb.DELETE_TASK: _TARGET,
    Verb.CREATE_PLAN: ("title", "when", "items"),
    Verb.CREATE_PROJECT: ("title",),
    Verb.CREATE_EVENT: ("title", "when", "remind", "wants_reminder"),
    Verb.MOVE_EVENT: (*_TARGET, "when", "whole_series"),
    Verb.SWAP_EVENTS: (*_TARGET, "other", "other_time"),
    Verb.DELETE_EVENT: (*_TARGET, "whole_series"),
    Verb.PLACE_TASK: ("target", "when"),
    Verb.UNPLACE_TASK: _TARGET,
    Verb.REMEMBER_PREFERENCE: ("title",),
    Verb.FORGET_PREFERENCE: ("target",),
}
"""None is an amendment."""
_RENAMING = (None, Verb.UPDATE_TASK)


class QuotedItem(BaseModel):
    title: Quote = None
    when: Quote = None
    duration: Quote = None


class Quotes(BaseModel):
    """Lengths, shifts and priorities are absent, since the rules read those from any message."""

    title: Quote = None
    target: Quote = None
    target_time: Quote = None
    other: Quote = None
    other_time: Quote = None
    owner: Quote = None
    status: Annotated[NewStatus | None, Blank] = None
    when: Quote = None
    remind: Quote = None
    wants_reminder: bool | None = None
    whole_series: bool | None = None
    items: list[QuotedItem] | None = Field(default=None, max_length=MOST_ITEMS)

    @classmethod
    def of(cls, form: BaseModel) -> Self:
        return cls(**dict(form))

    def check(self, verb: Verb | None, text: str, earlier: Sequence[str]) -> None:
        if verb is Verb.SET_TASK_STATUS and self.status is None:
            raise ValueError('"status" is required')
        said = [text, *earlier]
        # An old name from the history must not pass for a new one.
        names = [("title", self.title, [text] if verb in _RENAMING else said)]
        names += [("target", self.target, said), ("other", self.other, said)]
        names += [("owner", self.owner, said)]
        names += [("items", item.title, said) for item in self.items or ()]
        for field, words, sources in names:
            if words and not any(_is_made_of(words, source) for source in sources):
                raise ValueError(f'"{field}" must be null or use only the user\'s own words')

    def reading(self, verb: Verb | None, ruled: Reading, text: str, now: datetime) -> Reading:
        """Lay these over what the rules read."""
        act = Act.COMMAND if verb else Act.AMEND
        agreed = ruled.act is act and (verb is None or ruled.verb is verb)
        title = self.title or (ruled.title if agreed else None)
        times = QuotedTimes(text, now, ruled, names=[title, self.target, self.other])
        items = tuple(
            Item(
                title=item.title,
                when=times.resolve(item.when),
                duration=times.length(item.duration),
            )
            for item in self.items or ()
            if item.title
        )
        slots = times.assign({slot: getattr(self, slot) for slot in Slot}, items or ruled.items)
        if verb and "target" not in _ARGUMENTS[verb]:
            # The rules may have taken the time of a new thing for that of an old one.
            slots[Slot.WHEN] = slots[Slot.WHEN] or slots[Slot.TARGET]

        def mention(words: str | None, slot: Slot, theirs: Mention | None) -> Mention | None:
            if not (words or slots[slot] or theirs):
                return None
            base = theirs or Mention()
            return Mention(
                words=words or base.words,
                when=slots[slot],
                kind_is_certain=agreed and base.kind_is_certain,
            )

        return ruled.model_copy(
            update={
                "act": act,
                "verb": verb,
                "title": title,
                "target": mention(self.target, Slot.TARGET, ruled.target),
                "other": mention(self.other, Slot.OTHER, ruled.other),
                "owner": self.owner or ruled.owner,
                "new_status": self.status,
                "when": slots[Slot.WHEN],
                "remind": slots[Slot.REMIND],
                "wants_reminder": ruled.wants_reminder
                or bool(self.wants_reminder or slots[Slot.REMIND]),
                "whole_series": ruled.whole_series or bool(self.whole_series),
                "items": items or ruled.items,
                "unread_time": times.unread,
            }
        )


@cache
def form_for(verb: Verb | None) -> type[BaseModel]:
    """The quotes that one command takes, which are all that the model is shown."""
    known = Quotes.model_fields
    fields: dict[str, Any] = {
        name: (known[name].annotation, known[name]) for name in _ARGUMENTS[verb]
    }
    return create_model("Arguments", **fields)


def _is_made_of(words: str, source: str) -> bool:
    used, available = (
        set(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))
        for text in (words, source)
    )
    return bool(used) and used <= available and words.isprintable()
