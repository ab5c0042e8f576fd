"""What each kind of chat file is read into."""

import hashlib
import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.conversations.log import MAX_MESSAGE_CHARACTERS
from app.core.errors import TooLarge
from app.core.i18n import _

MAX_SENDER = 80
MAX_MESSAGES = 250_000
PART = "#part"
"""Stands between a long turn's id and the number of each part after the first."""

ASSISTANT_NAMES = {"canmou", "参谋", "assistant"}
ASSISTANT_ROLES = ASSISTANT_NAMES | {"bot", "ai", "model", "助手", "机器人"}
NAME = r"[^\s:：，。！？!?\[【][^\t:：，。！？!?]{0,39}?"
LABEL = re.compile(
    r"notes?|n\.?b\.?|p\.?s\.?|fyi|todo|e\.g\.|example|update|edit|link|url|error|warning|reason"
    r"|summary|decision|agenda|action items?|next steps?|(?:step|option) \w"
    r"|(?:.* )?(?:deadline|due|date|time|at|by|until|is)|.* (?-i:on|to|for)"
    r"|注|注意|备注|说明|补充|另外|例如|比如|链接|地址|地点|原因|结论|总结|决定|待办|议程|负责人|下一步"
    r"|(?:方案|步骤) ?[\da-z一二三四五]|第[一二三四五][步点]?"
    r"|.*(?:时间|日期|期限|截止|截至)[是为到]?|.*(?:改[到成为在]|定[在于]|(?:推迟|提前|延期?)[到至])",
    re.IGNORECASE,
)
"""Words before a colon that look like a speaker's name and are not, such as "Note"."""
_UP_TO_A_BREAK = re.compile(r".*(?:[\n。！？]|[.!?] )|.*\s", re.DOTALL)


@dataclass(slots=True)
class FileLine:
    """One message, as its file wrote it. What the file leaves out is empty."""

    number: int
    text: str = ""
    sender: str = ""
    time: str = ""
    id: str = ""
    role: str = ""
    problem: str = ""
    """Why it cannot be read."""
    offset: timedelta | None = None
    """How far into a recording it was said. `time` is then when that began."""
    file: str = ""
    """Its path in an archive."""
    has_own_id: bool = True
    is_dated: bool = False
    """The file gives its day and time, so neither was filled in."""

    @property
    def where(self) -> str:
        line = _("Line %(number)s", number=self.number) if self.number else ""
        return " · ".join(filter(None, [self.file, line]))

    @property
    def is_assistants(self) -> bool:
        return self.role.lower() in ASSISTANT_ROLES or self.sender.lower() in ASSISTANT_NAMES


@dataclass(frozen=True, slots=True, eq=False)
class FileMessage:
    """A readable line, as it would be stored."""

    id: str
    sender: str
    at: datetime
    text: str
    is_dated: bool
    is_assistants: bool
    has_own_id: bool
    follows: str | None = None
    """The id of the line above, if it has no id or time to be known by."""

    @classmethod
    def of(cls, line: FileLine, at: datetime, above: str = "") -> "FileMessage":
        sender = line.sender[:MAX_SENDER] or _("Unknown speaker")
        is_bare = not (line.has_own_id or line.time) and line.offset is None
        facts = line.text, line.is_dated, line.is_assistants, line.has_own_id
        return cls(line.id, sender, at, *facts, above if is_bare else None)

    @property
    def spare_id(self) -> str:
        """For a conversation in which its own id names another message."""
        when = self.at.timestamp() if self.is_dated else ""
        known_by = self.id if self.follows is None else self.follows
        return digest(f"{known_by}\n{self.sender}\n{when}\n{self.text}")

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


def check_count(messages: int) -> None:
    if messages > MAX_MESSAGES:
        raise TooLarge(_("The chat has too many lines. Split it and import each part."))
