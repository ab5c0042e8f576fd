"""Which conversation a file continues, and which of its lines are there already.

A name and a short id prove nothing: every export is called `messages.csv` and counts from 1.
Only words that both sides have show that they are the same chat.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise

from sqlalchemy import func, select

from app.chat_import.formats.lines import PART, FileMessage
from app.conversations.models import Conversation, Message, MessageKind
from app.core.db import db

SOURCE = "import"
PROBES = 100
CANDIDATES = 5
DISTINCTIVE_BYTES = 20
"""Any two chats may share a "好的". About four words, or seven characters, are more than chance."""
UNIQUE_ID_LENGTH = 16

_ANOTHER_ZONE = 24 * 60 - 1
"""By how many minutes the same time can differ when someone in another zone imports it."""


@dataclass(slots=True, eq=False)
class StoredMessage:
    """A turn in a conversation. A long one is several messages."""

    id: str
    sender: str
    at: datetime
    is_imported: bool
    is_recalled: bool = False
    parts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.parts)


class ChatComparison:
    """A file's lines beside one conversation's."""

    def __init__(self, lines: list[FileMessage], conversation: Conversation | None) -> None:
        self.conversation, self._lines = conversation, lines
        self._stored = _turns(conversation) if conversation else {}
        self.same: dict[FileMessage, StoredMessage] = {}
        self._free = set(self._stored.values())
        self._pair(lambda line: self._under_its_id(line, 0))
        self._pair(self._by_words())
        self._pair(lambda line: self._under_its_id(line, _ANOTHER_ZONE))
        self._unpair_repeated_replies()
        moved = sum(old.id not in (line.id, line.spare_id) for line, old in self.same.items())
        self._ids_hold = 2 * moved <= len(self.same)
        self.rest = [line for line in lines if line not in self.same]
        self._rivals = {
            line: old
            for line in self.rest
            if (old := self._stored.get(line.id)) is not None
            and old in self._free
            and (line.follows is None or line.text != old.text)
        }
        """Lines whose id names other words in the conversation, or that stand in their place."""
        taken = set(self._rivals.values())
        self._rivals |= {
            line: old
            for line, old in self._in_place().items()
            if old not in taken and line not in self._rivals
        }

    def has_id(self, message_id: str) -> bool:
        return message_id in self._stored

    def is_same_chat(self, *, same_name: bool) -> bool:
        """Whether they mostly agree where they overlap, and on more than a short reply."""
        rivals = self._rivals.items()
        proven = sum(
            len(line.id) >= UNIQUE_ID_LENGTH and _may_edit(line, old) for line, old in rivals
        )
        if not self.same and not proven:
            # All that can be known of a single corrected line.
            alone = same_name and len(self._lines) == 1 and self._lines[0].is_dated
            return alone and any(_may_edit(*pair) and _same_time(*pair) for pair in rivals)
        reworded = {
            line
            for line, old in rivals
            if _may_edit(line, old)
            and _same_time(line, old)
            and (len(line.id) >= UNIQUE_ID_LENGTH or _resembles(line.text, old.text))
        }
        differing = [line for line in self._overlapping() if line not in reworded]
        against = min(len(differing), sum(old.is_imported for old in self._free) - len(reworded))
        is_telling = (
            proven > 0
            or any(line.is_dated or old.is_recalled for line, old in self.same.items())
            or sum(len(line.text.encode()) for line in self.same) >= DISTINCTIVE_BYTES
        )
        lead = len(self.same) + len(reworded) - against
        return (same_name or is_telling) if lead > 0 else (lead == 0 and same_name and is_telling)

    def is_next_part(self, *, by_title: bool) -> bool:
        """Whether a same-named file with no lines in common goes on from the conversation."""
        if any(self.has_id(line.id) for line in self.rest):
            return False
        if by_title:
            return True
        ours = {line.sender for line in self._lines}
        theirs = {old.sender for old in self._stored.values() if old.is_imported}
        interleaved = any(line.is_dated for line in self._overlapping())
        return not interleaved and 2 * len(ours & theirs) > min(len(ours), len(theirs))

    def edits(self) -> dict[FileMessage, StoredMessage]:
        """Lines that reword a message. Two of three must agree: its id, its time, its wording."""
        if not self.is_same_chat(same_name=True):
            return {}
        return {
            line: old
            for line, old in self._rivals.items()
            if _may_edit(line, old)
            and self._ids_hold + _same_time(line, old) + _resembles(line.text, old.text) >= 2
        }

    def _overlapping(self) -> list[FileMessage]:
        """The unmatched lines that the conversation might be expected to have."""
        times = [old.at for old in self._stored.values() if old.is_imported]
        if not times:
            return []
        first, last = min(times), max(times)
        return [
            line
            for line in self.rest
            if not line.is_dated
            or first < line.at < last
            or (self._ids_hold and line in self._rivals)
        ]

    def _in_place(self) -> dict[FileMessage, StoredMessage]:
        """Lines with no id that stand where a like message did, beside one that both have.

        Only with a date: tomorrow's stand-up may look like today's with one line corrected.
        """
        olds = [old for old in self._stored.values() if old.is_imported]
        following, preceding = dict(pairwise(olds)), dict(pairwise(reversed(olds)))
        found: dict[StoredMessage, FileMessage] = {}
        for lines, beside in ((self._lines, following), (self._lines[::-1], preceding)):
            old = None
            for line in lines:
                if line in self.same:
                    old = beside.get(self.same[line])
                elif (
                    old is not None
                    and old in self._free
                    and line.is_dated
                    and not line.has_own_id
                    and _may_edit(line, old)
                    and _same_time(line, old)
                    and _resembles(line.text, old.text)
                ):
                    found.setdefault(old, line)
                    old = beside.get(old)
                else:
                    old = None
        return {line: old for old, line in found.items()}

    def _pair(self, find: Callable[[FileMessage], StoredMessage | None]) -> None:
        for line in self._lines:
            if self._free and line not in self.same and (old := find(line)):
                self.same[line] = old
                self._free.remove(old)

    def _unpair_repeated_replies(self) -> None:
        """Unpair a short line with no time, like "好的", unless its neighbours match as well."""
        if not self._free:
            return
        lines, order = self._lines, {old: n for n, old in enumerate(self._stored.values())}
        next_long: dict[FileMessage, StoredMessage | None] = {}
        ahead = None
        for line in reversed(lines):
            if line.follows is not None and len(line.text.encode()) < DISTINCTIVE_BYTES:
                next_long[line] = ahead
            else:
                ahead = self.same.get(line)
        for n, line in enumerate(lines):
            old = self.same.get(line)
            if line not in next_long or not old or old.is_recalled or old.id == line.spare_id:
                continue
            if n:
                above = self.same.get(lines[n - 1])
                fits = above is not None and order[above] < order[old]
            else:
                is_edge = order[old] in (0, len(order) - 1)
                fits = is_edge or len(lines) == 1 or lines[1] in self.same
            if not (fits or ((below := next_long[line]) and order[old] < order[below])):
                self._free.add(self.same.pop(line))

    def _under_its_id(self, line: FileMessage, leeway: int) -> StoredMessage | None:
        if (old := self._stored.get(line.id)) is None and line.follows is None:
            return None
        for each in (self._stored.get(line.spare_id), old):
            if each is None or each not in self._free:
                continue
            same_sender = each.sender == line.sender
            if line.is_dated and abs(_minute(each.at) - _minute(line.at)) > leeway:
                continue
            # A speaker may have changed their name since the last export.
            if each.text == line.text and (same_sender or (line.is_dated and not leeway)):
                return each
            if each.is_recalled and same_sender:
                return each
        return None

    def _by_words(self) -> Callable[[FileMessage], StoredMessage | None]:
        """For an export that numbers its rows afresh, or has no ids where the last one had."""
        timed: dict[tuple[str, int, str], deque[StoredMessage]] = defaultdict(deque)
        untimed: dict[tuple[str, str], deque[StoredMessage]] = defaultdict(deque)
        clashes = any(self.has_id(line.id) for line in self._lines if line not in self.same)
        for old in self._stored.values():
            if old in self._free:
                timed[old.sender, _minute(old.at), "" if old.is_recalled else old.text].append(old)
                untimed[old.sender, old.text].append(old)

        def find(line: FileMessage) -> StoredMessage | None:
            if line.is_dated:
                when = line.sender, _minute(line.at)
                found = timed.get((*when, line.text))
                # A recalled message has no words to know it by, and must not come back.
                if not found and (erased := timed.get((*when, ""))) and erased[0].is_recalled:
                    found = erased
            else:
                found = untimed.get((line.sender, line.text)) if clashes else None
            while found:
                if (old := found.popleft()) in self._free:
                    return old
            return None

        return find


def find_earlier_import(
    space_id: str, name: str, lines: list[FileMessage], *, by_title: bool
) -> ChatComparison | None:
    """The earlier import that these lines belong to, under this name or another."""
    namesakes = _namesakes(space_id, name)
    next_part = None
    for conversation in dict.fromkeys([*_sharing_words(space_id, lines), *namesakes]):
        found, same_name = ChatComparison(lines, conversation), _is_named(conversation, name)
        if found.is_same_chat(same_name=same_name):
            return found
        if next_part is None and same_name and found.is_next_part(by_title=by_title):
            next_part = found
    return next_part


def channel_ref(name: str, key: str) -> str:
    """A name may belong to several conversations, which `key` tells apart."""
    return f"{name}\n{key}"


def _is_named(conversation: Conversation, name: str) -> bool:
    ref = conversation.channel_ref or ""
    return ref == name or ref.startswith(channel_ref(name, ""))


def _namesakes(space_id: str, name: str) -> list[Conversation]:
    imported = select(Conversation).filter_by(space_id=space_id, source_system=SOURCE)
    named = imported.where(Conversation.channel_ref.startswith(name, autoescape=True))
    found = db.session.scalars(named.order_by(Conversation.active_at.desc()))
    return [each for each in found if _is_named(each, name)][:CANDIDATES]


def _sharing_words(space_id: str, lines: list[FileMessage]) -> list[Conversation]:
    """Those that have some of a sample of the lines, most first."""
    sample = [*lines[:PROBES], *lines[:: len(lines) // PROBES + 1], *lines[-PROBES:]]
    imported = select(Conversation.id).filter_by(space_id=space_id, source_system=SOURCE)
    hits: dict[str, int] = defaultdict(int)
    for indexed in (
        Message.source_message_id.in_({line.id for line in sample}),
        (Message.space_id == space_id) & Message.sent_at.in_({line.at for line in sample}),
    ):
        counted = select(Message.conversation_id, func.count()).where(
            indexed,
            Message.conversation_id.in_(imported),
            Message.text.in_({line.parts[0] for line in sample}),
        )
        for conversation_id, count in db.session.execute(counted.group_by(Message.conversation_id)):
            hits[conversation_id] += count
    best = sorted(hits, key=lambda id_: (-hits[id_], id_))[:CANDIDATES]
    return [db.session.get_one(Conversation, id_) for id_ in best]


def _turns(conversation: Conversation) -> dict[str, StoredMessage]:
    rows = select(
        Message.source_message_id,
        Message.sender_name,
        Message.sent_at,
        Message.source_system,
        Message.recalled_at,
        Message.text,
    ).where(Message.conversation_id == conversation.id, Message.kind != MessageKind.BUSINESS_CARD)
    turns: dict[str, StoredMessage] = {}
    for id_, sender, at, source, recalled_at, text in db.session.execute(
        rows.order_by(Message.position)
    ):
        head = id_.partition(PART)[0]
        turn = turns.setdefault(head, StoredMessage(head, sender or "", at, source == SOURCE))
        turn.parts.append(text)
        turn.is_recalled |= recalled_at is not None
    return turns


def _may_edit(line: FileMessage, old: StoredMessage) -> bool:
    """A file cannot reword what was said live, nor what another speaker said."""
    return old.is_imported and not old.is_recalled and old.sender == line.sender


def _same_time(line: FileMessage, old: StoredMessage) -> bool:
    return not line.is_dated or _minute(line.at) == _minute(old.at)


def _minute(moment: datetime) -> int:
    """A spreadsheet drops the seconds when it saves."""
    return int(moment.timestamp() // 60)


def _resembles(one: str, other: str) -> bool:
    ours, theirs = set(pairwise(one)), set(pairwise(other))
    return 4 * len(ours & theirs) > len(ours) + len(theirs)
