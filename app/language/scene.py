"""What a reader is shown beside a message: all that a good secretary would have open.

Things have short handles (`t3`, `e7`) that hold for one turn. Times are on the speaker's clock.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, Protocol

from app.language.answer import Aspect, Change, Lookup


@dataclass(frozen=True)
class SceneTask:
    handle: str
    title: str
    deadline: datetime | None = None
    reminder: datetime | None = None
    sections: int = 1
    priority: int = 2
    status: str = "to_do"
    owner: str = ""
    """The name of a work item's owner. A person's own task has none."""
    follows_decision: bool = False
    """Its deadline rests on a decided date, so a new date changes the decision."""
    done: int = 0
    """How many of its sections have been worked."""


@dataclass(frozen=True)
class SceneEvent:
    handle: str
    title: str
    start: datetime
    end: datetime
    location: str = ""
    all_day: bool = False
    series: str = ""
    """The same for all occurrences of one series, and empty for a single event."""
    is_block: bool = False
    """It is time for the task of the same title."""
    organiser: str = ""
    """The name of a meeting's organiser. Other events have none."""
    awaits_answer: bool = False
    """It is an invitation that the speaker has not answered."""


@dataclass(frozen=True)
class SceneName:
    """A member of a project, a preference, a finished task, or a card that has been applied."""

    handle: str
    name: str


@dataclass(frozen=True)
class WaitingCard:
    """The card that waits for the speaker."""

    title: str
    changes: tuple[Change, ...] = ()
    """Its lines as they stand. A week plan has its wishes, and a suggested slot has none."""
    times: tuple[tuple[datetime, datetime], ...] = ()
    """The times that a scheduler's card offers, in the order shown."""
    is_in_hand: bool = True
    """Nothing else has been talked about since it was offered."""


@dataclass(frozen=True)
class SceneQuestion:
    """A change that waits for a detail which the speaker has been asked for."""

    change: Change
    lacks: str
    """The name of the argument."""


@dataclass(frozen=True)
class SceneNote:
    handle: str
    aspect: Aspect
    text: str
    owner: str = ""


@dataclass(frozen=True)
class SceneNeed:
    """The requirement workspace."""

    title: str
    notes: tuple[SceneNote, ...] = ()
    is_in_hand: bool = True
    """The speaker is talking it through. If not, it is from earlier, or is someone else's."""
    asked: Aspect | None = None
    """What the speaker was last asked about."""
    is_offered: bool = False
    """The speaker has been asked whether to write the draft."""
    draft: tuple[str, ...] | None = None
    """The draft's work items, once there is a draft."""
    has_plan: bool = False


@dataclass(frozen=True)
class EarlierMessage:
    """An earlier message."""

    speaker: str
    """Empty for the assistant."""
    text: str


class StoryQuestion(NamedTuple):
    is_question: bool
    wants_a_fact: bool
    """It asks who, when, where, which or how much."""
    subject: Sequence[str]
    """Its stretches of words that do more than ask."""


class StoryMatch(NamedTuple):
    is_found: bool
    is_exact: bool
    """One statement has all that the words name."""
    share: float
    """How much of the words the closest statement has, from 0 to 1."""


class StoryGraph(Protocol):
    """The recorded decisions. They are too many to list, so the built-in reader asks."""

    @property
    def is_tracked(self) -> bool:
        """Whether this conversation may look decisions up."""

    @property
    def is_continued(self) -> bool:
        """Whether this conversation was opened from a decision."""

    @property
    def is_overturned(self) -> bool:
        """Whether the message replaces something that was decided, even in unreviewed talk."""

    def asked(self, words: str) -> StoryQuestion: ...

    def closest(self, words: str) -> StoryMatch: ...

    def answers(self, question: str) -> bool:
        """Whether a decision has all that it names, or was made in reply to a like question."""


@dataclass(frozen=True)
class Scene:
    now: datetime
    section: timedelta = timedelta(hours=1)
    working_hours: str = ""
    term_start: date | None = None
    periods: tuple[tuple[time, time], ...] = ()
    """When each class period begins and ends, on a campus."""
    speaker: str = ""
    project: str | None = None
    """The name of the project whose conversation this is. The scene then holds only what is its."""

    tasks: tuple[SceneTask, ...] = ()
    """Open tasks. Those that bear most on the message come first, and then the nearest."""
    events: tuple[SceneEvent, ...] = ()
    """In the same order. The last week's blocks are among them."""
    more_tasks: int = 0
    """How many open tasks are left out."""
    finished: Sequence[SceneName] = ()
    """Tasks that were finished lately, and that the message may name."""
    events_until: datetime | None = None
    """Up to here, no event is left out."""
    plans: Sequence[str] = ()
    habits: Sequence[str] = ()
    members: tuple[SceneName, ...] = ()
    preferences: Sequence[SceneName] = ()

    card: WaitingCard | None = None
    question: SceneQuestion | None = None
    last_done: SceneName | None = None
    """The card that an undo would take back."""
    focus: tuple[str, ...] = ()
    """The handles of what was last made, changed or asked about: what "it" means."""
    last_lookup: Lookup | None = None
    shown: tuple[str, ...] = ()
    """The handles of the last list shown, in order: things, or people ranked for some work.

    A line that is neither has an empty handle.
    """
    need: SceneNeed | None = None
    story: StoryGraph | None = None

    talk: tuple[EarlierMessage, ...] = ()
    """The recent messages, oldest first."""
    quoted: EarlierMessage | None = None
    """The message that this one points at."""
    pictures: int = 0
    """How many pictures a model is shown beside the scene."""
    related: tuple[EarlierMessage, ...] = ()
    """Older messages that share its rarer words."""
