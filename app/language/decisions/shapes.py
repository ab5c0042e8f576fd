"""A review's question and its answer, the same for a model and for the built-in reader."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

LINES_BEFORE, LINES_AFTER, PAUSE = 3, 2, timedelta(hours=18)
"""A statement's episode is these few lines around it, as far as a pause."""
EARLIER_LINES = 6
"""How many lines before a passage come with it."""


class FindingKind(StrEnum):
    DECISION = "decision"
    OPTION = "option"
    """One more choice, which replaces nothing."""
    OPEN_ITEM = "open_item"
    RESTATED = "restated"
    """A person stands by the decision that `about` names."""
    DONE = "done"
    """A person reports that what `about` names has been carried out."""


@dataclass(frozen=True)
class TalkLine:
    """A message, or one part of a long text."""

    key: str
    speaker: str
    at: datetime
    """In the zone that its relative dates are read in."""
    text: str
    reply_to: str | None = None
    """The key of the line that it quotes."""
    agreed_by: tuple[str, ...] = ()
    """Those who reacted to it with 👌 or 👍."""


@dataclass(frozen=True)
class Passage:
    """Lines of one conversation or one entry, in order."""

    lines: tuple[TalkLine, ...]
    earlier: tuple[TalkLine, ...] = ()
    """What came just before. It may be quoted, but every finding needs a quote from `lines`."""


@dataclass(frozen=True)
class KnownStatement:
    """A decision, option or open item of this space that still stands."""

    key: str
    kind: FindingKind
    subject: str
    text: str
    at: datetime
    quotes: tuple[str, ...] = ()
    around: tuple[str, ...] = ()
    """The other lines of its episode. A model is not shown them."""
    due_at: datetime | None = None


@dataclass(frozen=True)
class LineQuote:
    line: str
    text: str
    """Verbatim, or the store drops it."""


@dataclass(frozen=True)
class Finding:
    """Its references are keys of `Known` things, or of findings before it in the same answer."""

    key: str
    kind: FindingKind
    subject: str
    """What it is about, in a few words that stay the same when the decision changes."""
    text: str
    """One sentence that can be read alone."""
    quotes: tuple[LineQuote, ...]
    """The statement first, then what led to it or agreed to it."""
    names: tuple[str, ...] = ()
    """Other things that it names: "CRM", "REQ-052"."""
    due_at: datetime | None = None
    """The date that it names, resolved at its line's time. A day alone means that day's end."""
    replaces: str | None = None
    may_replace: str | None = None
    """What it probably replaces. Both stand until a person says."""
    contradicts: str | None = None
    resolves: str | None = None
    """The open item that a decision settles."""
    about: str | None = None
    """What is restated or done, or the decision that an option stands beside."""

    @property
    def references(self) -> Iterator[str]:
        named = self.replaces, self.may_replace, self.contradicts, self.resolves, self.about
        return filter(None, named)


@dataclass(frozen=True)
class FoundPromise:
    """A dated request, which the person who was asked agreed to."""

    who: str
    request: LineQuote
    answer: str
    """The key of the line that agrees. For a reaction, that of the request."""
    due_at: datetime


@dataclass(frozen=True)
class ReviewFindings:
    findings: list[Finding]
    promises: list[FoundPromise]
