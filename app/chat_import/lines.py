"""What each kind of chat file is read into."""

import hashlib
import re
from dataclasses import dataclass
from datetime import datetime

from app.conversations.log import MAX_MESSAGE_CHARACTERS
from app.core.i18n import _

MAX_SENDER = 80
PART = "#part"
"""Stands between a long turn's id and the number of each part after the first."""

ASSISTANT_NAMES = {"canmou", "参谋", "assistant"}
ASSISTANT_ROLES = ASSISTANT_NAMES | {"bot", "ai", "model", "助手", "机器人"}
_UP_TO_A_BREAK = re.compile(r".*(?:[\n。！？]|[.!?] )|.*\s", re.DOTALL)


@dataclass(slots=True)
class Line:
    """One message, as its file wrote it. What the file leaves out is empty."""

    number: int
    text: str = ""
    sender: str = ""
    time: str = ""
    id: str = ""
    role: str = ""
    problem: str = ""
    """Why it cannot be read."""
    has_own_id: bool = True
    is_dated: bool = False
    """The file gives its day and time, so neither was filled in."""

    @property
    def is_assistants(self) -> bool:
        return self.role.lower() in ASSISTANT_ROLES or self.sender.lower() in ASSISTANT_NAMES


@dataclass(frozen=True, slots=True, eq=False)
class Said:
    """A readable line, as it would be stored."""

    id: str
    sender: str
    at: datetime
    text: str
    is_dated: bool
    is_assistants: bool
    has_own_id: bool

    @classmethod
    def of(cls, line: Line, at: datetime) -> "Said":
        sender = line.sender[:MAX_SENDER] or _("Unknown speaker")
        return cls(
            line.id, sender, at, line.text, line.is_dated, line.is_assistants, line.has_own_id
        )

    @property
    def spare_id(self) -> str:
        """For a conversation in which its own id names another message."""
        when = self.at.timestamp() if self.is_dated else ""
        return digest(f"{self.id}\n{self.sender}\n{when}\n{self.text}")

    @property
    def parts(self) -> list[str]:
        """Parts that fit in a message and add up to the text, cut between sentences if possible."""
        parts, start, limit = [], 0, MAX_MESSAGE_CHARACTERS
        while len(self.text) - start > limit:
            found = _UP_TO_A_BREAK.match(self.text, start + limit // 2, start + limit)
            end = found.end() if found else start + limit
            parts.append(self.text[start:end])
            start = end
        return [*parts, self.text[start:]]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
