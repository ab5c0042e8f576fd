"""An order: a command as far as it has been said, over one message or several."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, Field

from app.assistant.things import Kind, Thing
from app.language.reading import Act, Mention, Reading, Verb
from app.language.when import When


class Detail(StrEnum):
    TITLE = "title"
    TIME = "time"
    REMINDER_TIME = "reminder_time"
    TARGET = "target"
    OTHER = "other"
    OWNER = "owner"
    CHANGE = "change"


class Gap(BaseModel, frozen=True):
    """What must be asked before an order can become a card."""

    detail: Detail
    why: str = ""
    """A sentence to put before the question."""
    choices: tuple[Thing, ...] = ()

    @property
    def is_a_miss(self) -> bool:
        """What was named was not found, and there is nothing to choose from."""
        return self.detail is Detail.TARGET and bool(self.why) and not self.choices


class Incomplete(Exception):
    def __init__(self, detail: Detail, why: str = "", choices: tuple[Thing, ...] = ()) -> None:
        super().__init__(detail)
        self.gap = Gap(detail=detail, why=why, choices=choices)


class Order(BaseModel):
    verb: Verb
    said: Reading
    message_ids: list[str]
    target: Thing | None = None
    other: Thing | None = None
    owner: Thing | None = None
    gap: Gap | None = None
    replaces: str | None = None
    """The open card that this order changes."""
    overlong: dict[str, int] = Field(default_factory=dict, exclude=True)
    """By title, the sections asked for each task that cannot hold so many."""

    @classmethod
    def about(cls, focus: Thing) -> "Order":
        """An order to change the thing that the conversation last touched."""
        verb = Verb.MOVE_EVENT if focus.kind is Kind.EVENT else Verb.UPDATE_TASK
        return cls(verb=verb, said=Reading(act=Act.AMEND), message_ids=[], target=focus)

    def is_answered_by(self, reading: Reading) -> bool:
        if self.gap is None:
            return False
        loose = reading.act in (Act.TALK, Act.VAGUE, Act.AMEND, Act.REQUIREMENT)
        timed = bool(reading.when or reading.remind or reading.shift or reading.unread_time)
        match self.gap.detail:
            case Detail.TITLE:
                return bool(reading.title) and (loose or reading.verb in _PLAIN_CREATIONS)
            case Detail.TIME | Detail.REMINDER_TIME:
                return timed and (loose or (reading.act is Act.COMMAND and not _names(reading)))
            case Detail.CHANGE:
                return loose and (timed or reading.act is Act.AMEND or bool(reading.duration))
            case Detail.OWNER if reading.verb is Verb.ASSIGN_TASK:
                return bool(reading.owner) and not _names(reading)
            case _:
                return loose and bool(reading.ordinal or reading.title or reading.when)

    def with_more(self, more: Reading, message_id: str, now: datetime) -> "Order":
        order = self.model_copy(
            update={"gap": None, "message_ids": [*self.message_ids, message_id]}
        )
        if self.gap and self.gap.detail in (Detail.TARGET, Detail.OTHER, Detail.OWNER):
            order._point(self.gap, more)
        else:
            order.said = self.said.model_copy(update=self._changes(more, now))
        return order

    def _point(self, gap: Gap, more: Reading) -> None:
        slot = gap.detail.value
        index = more.ordinal - 1 if more.ordinal and more.ordinal > 0 else more.ordinal
        if index is not None and -len(gap.choices) <= index < len(gap.choices):
            setattr(self, slot, gap.choices[index])
        elif gap.detail is Detail.OWNER:
            self.said = self.said.model_copy(update={"owner": more.owner or more.title})
        elif more.title or more.when:
            earlier: Mention = getattr(self.said, slot) or Mention()
            mention = Mention(words=more.title or earlier.words, when=more.when or earlier.when)
            self.said = self.said.model_copy(update={slot: mention})

    def _changes(self, more: Reading, now: datetime) -> dict[str, object]:
        said, asked = self.said, self.gap and self.gap.detail
        changes = more.model_dump(include=_REPLACED, exclude_none=True)
        if more.title and (asked is Detail.TITLE or more.act is Act.AMEND):
            changes["title"] = more.title
        if more.duration and not more.sections:
            changes["sections"] = None
        changes["wants_reminder"] = said.wants_reminder or more.wants_reminder
        if more.remind:
            changes["remind"] = _amended(said.remind or said.when, more.remind, now)
        only_reminds = said.wants_reminder and not said.when
        for_reminder = asked is Detail.REMINDER_TIME or (
            only_reminds and not (more.when and more.when.is_deadline)
        )
        slot, earlier = ("remind", said.remind) if for_reminder else ("when", said.when)
        if more.when:
            changes |= {slot: _amended(earlier, more.when, now), "shift": None}
        elif more.shift and earlier and earlier.day and not earlier.clock:
            changes[slot] = earlier.model_copy(update={"day": earlier.day + more.shift})
        elif more.shift and earlier and (moment := earlier.moment(now)):
            changes[slot] = _at(earlier, moment + more.shift)
        elif more.shift:
            changes["shift"] = (said.shift or more.shift * 0) + more.shift
        if more.when or more.remind or more.unread_time:
            changes["unread_time"] = more.unread_time
        length = (more.when and more.when.length) or more.duration
        changes["duration"] = length or said.duration or (earlier and earlier.length)
        return changes


_PLAIN_CREATIONS = (Verb.CREATE_TASK, Verb.CREATE_EVENT)
_REPLACED = {"sections", "priority", "remind_before"}


def _names(reading: Reading) -> bool:
    return bool(reading.title or (reading.target and reading.target.words))


def _amended(old: When | None, new: When, now: datetime) -> When:
    """ "四点" keeps the day that was said before, and "周六" keeps the hour."""
    if old is None:
        return new
    new = new.in_week_of(old.day, now.date()) if old.day else new
    kept = new.model_copy(
        update={"rule": new.rule or old.rule, "is_deadline": new.is_deadline or old.is_deadline}
    )
    before = old.moment(now)
    if new.clock is None and new.part is None:
        if before is None:
            return kept.model_copy(update={"part": old.part, "day": new.day or old.day})
        return kept.model_copy(update={"clock": before.time(), "day": new.day or before.date()})
    kept = kept.model_copy(update={"day": new.day or (before.date() if before else old.day)})
    if before is None and old.part:
        before = datetime.combine(kept.day or now.date(), old.part[0], now.tzinfo)
    moment = kept.moment(now, near=before)
    return _at(kept, moment) if moment else kept


def _at(when: When, moment: datetime) -> When:
    exact = {"day": moment.date(), "clock": moment.time(), "either_half": False, "end_clock": None}
    return when.model_copy(update=exact)
