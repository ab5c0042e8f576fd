"""What the finder needs to know about a language. `zh` and `en` each fill it in.

Phrases are written as `phrases` describes, and are tried on one clause at a time.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from app.language.decisions.phrases import Phrase


class Act(IntEnum):
    """What a clause does. Of several in a sentence, the highest speaks for it."""

    TALK = auto()
    QUESTION = auto()
    ASIDE = auto()
    """A joke, a meal, a supposition, or somebody else's affair."""
    PLAN = auto()
    """Could be a decision: "用 Redis". It is one if it answers a question or is agreed to."""
    PROPOSAL = auto()
    DONE = auto()
    KEPT = auto()
    OPEN = auto()
    OPTION = auto()
    DECISION = auto()
    CANCEL = auto()
    CHANGE = auto()


class Value(Enum):
    """What a decision fixes. A new date does not replace an owner."""

    OWNER = auto()
    TIME = auto()
    MONEY = auto()
    PLACE = auto()
    AMOUNT = auto()
    CHOICE = auto()


@dataclass(frozen=True)
class Signs:
    """Words that colour a statement, wherever they stand."""

    joke: Phrase
    retraction: Phrase
    """Takes back the speaker's last line: "开玩笑的"."""
    social: Phrase
    business: Phrase
    """Shows that food or an outing is this group's work."""
    foreign: Phrase
    """Suppositions, hearsay and other people's affairs. They reach into the later clauses."""
    ours: Phrase
    """Ends that reach."""
    doubt: Phrase
    """Guesses, denials and private matters. They hold for their own clause."""
    question: Phrase
    choosing: Phrase
    """A question whose answer is a decision."""
    enquiring: Phrase
    """A question whose answer is a fact."""
    suggesting: Phrase
    polling: Phrase
    """Asks for agreement: "行不行"."""
    concluding: Phrase
    """Makes a decision of a plan or a suggestion: "那就…", "跟老板确认了"."""
    declaring: Phrase
    """Makes a decision of whatever follows: "结论：…"."""
    revising: Phrase
    """Makes a change of a decision in the same line: "更正一下", "之前的作废"."""
    dismissing: Phrase
    """Gives up whoever was just spoken of: "不用他们了"."""
    once: Phrase
    """An exception, which leaves a routine standing: "这周的组会取消"."""
    routine: Phrase
    past: Phrase
    """A report, and so no plan."""
    remark: Phrase
    """A comment, a complaint or a passing favour, however much it sounds like a ruling."""
    milestone: Phrase
    """With a date, it is a decision: "周五上线"."""
    assent: Phrase
    """Must be a whole clause, as must the next three."""
    receipt: Phrase
    """Accepts an instruction, but is no vote for a proposal: "收到"."""
    closing: Phrase
    objection: Phrase


@dataclass(frozen=True)
class Wording:
    """What is cut away to leave a sentence, a subject, and the core of a subject."""

    lead: Phrase
    tail: Phrase
    subject_lead: Phrase
    subject_tail: Phrase
    onset: Phrase
    """When a decision takes effect, which is not what it fixes: "下个月起"."""
    no_noun: Phrase
    """Shows that what is left is a piece of a sentence, and so no subject."""
    empty: Phrase
    """Words too common to name anything."""
    figure: Phrase
    """A `number`, and its `unit` if it has one."""
    common_unit: Phrase
    """Counts too many things to tell which is meant."""
    generic: Phrase
    """Says nothing of which thing is meant: "时间", "模块"."""
    separate: Phrase
    """Makes another thing of the words before it: "上线评审" is not "上线"."""
    echo: Phrase
    """Adds nothing when a proposal is said again: "那就…定了"."""
    myself: Phrase
    joint: str
    """Stands between a subject and a sentence that lacks it."""


@dataclass(frozen=True)
class Grammar:
    signs: Signs
    wording: Wording
    forms: tuple[tuple[Act, Phrase], ...]
    """The first that fits the start of a clause wins. `subject` and `object` say what it is about,
    `owner` who takes it, and `old` what is given up."""
    topics: tuple[Phrase, ...]
    """Find the `subject` of a clause whose form gives none."""
    values: tuple[tuple[Value, Phrase], ...]
