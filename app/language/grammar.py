"""What the rules need to know about a language. The `zh` and `en` packages each fill it in.

A phrase is a regular expression. Line breaks in it are ignored, and `{name}` stands for one of the
language's word lists or for one of the slots below.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from app.language import masks
from app.language.reading import Aspect, Matter, Verb

Phrase = re.Pattern[str]

STOPS = "，,。；;！!？?\n"
_SLOTS = {
    "time": masks.TIME,
    "length": masks.LENGTH,
    "quote": masks.QUOTE,
    "stop": f"[{STOPS}]",
    "char": f"[^{STOPS}]",
    "title": r"(?P<title>[\s\S]*)",
    "name": "(?P<name>{char}{0,80}?)",
    "target": "(?P<target>{char}{0,70}?)",
    "other": "(?P<other>{char}{0,70}?)",
    "owner": "@?(?P<owner>(?![了过])(?:(?!{time}|{length}){char}){1,30}?)",
    "new": "(?P<new>.*)",
}


class Phrases:
    """Compiles phrases over one language's word lists."""

    def __init__(self, **words: str) -> None:
        self._words = _SLOTS | words

    def __call__(self, phrase: str) -> Phrase:
        return re.compile(self._expand(phrase), re.IGNORECASE)

    def _expand(self, phrase: str) -> str:
        phrase = re.sub(r"\n +", "", phrase)
        return re.sub(r"\{([a-z_]+)\}", lambda m: f"(?:{self._expand(self._words[m[1]])})", phrase)


@dataclass(frozen=True)
class Acts:
    """What kind of message it is, when it is not a command."""

    yes: Phrase
    no: Phrase
    greeting: Phrase
    thanks: Phrase
    help: Phrase
    wait: Phrase
    """These six must be the whole message."""
    amend: Phrase
    new_name: Phrase
    replaced: Phrase
    """The half of a correction that is being taken back: "不是周五"."""
    unfinished: Phrase
    question: Phrase
    write: Phrase
    """Any mention of a write, asked for or not."""
    held: Phrase
    """Plainly puts a write off, or asks how one is done."""
    requirement: Phrase
    vague: Phrase
    aside: Phrase


@dataclass(frozen=True)
class Commands:
    """How writes are asked for, and what shows that they are not."""

    lead: Phrase
    """Fillers and politeness before the verb."""
    tail: Phrase
    request: Phrase
    """Makes a request of what looks like a question."""
    asks: Phrase
    doubt: Phrase
    """Negations, hypotheticals and reports. A title may hold these words; the rest may not."""
    condition: Phrase
    """The doubts that reach into later clauses: "如果…", "他说…"."""
    excuse: Phrase
    """All that may come before a `stated` form. Other clauses may be about somebody else."""
    retraction: Phrase
    """Doubts that count even in what would be the title."""
    forms: tuple[tuple[Verb, Phrase], ...]
    """Tried in order. `title` or `name` is what to call a thing; with `verb`, it is all the
    rest. `target` and `other` are existing things, `new` is what changes about them, and `task`
    names something that only a task has. `way` is a verb that tells earlier from later.
    `unwanted` is a reminder to take off, and `series` marks every occurrence of an event.
    `owner` is who takes a task, and a group named after a status sets it.
    `stated` marks a plain statement, which asks for nothing if it speaks of the past."""
    duties: tuple[tuple[Phrase, str], ...]
    """Work that is told out of order, and how its title is put together: "周五前把表交了".
    Without `must`, the time has to be a deadline. `occasion` is what the work prepares for."""
    noting: Phrase
    """Opens a list of things to do: "记一下"."""
    noted: Phrase
    """The start of an undated note that is something to do, as against a fact to keep."""
    reminder: Phrase
    appointment: Phrase
    chore: Phrase
    errand: Phrase
    """A chore so plain that a day is enough to make it a task: "买花"."""
    due: Phrase
    idle: Phrase
    """Shows that a time with an activity is just conversation."""
    dislike: Phrase
    passing: Phrase
    """Tells a mood from a standing preference."""


@dataclass(frozen=True)
class Details:
    """The small parts of a message."""

    naming: Phrase
    title_start: Phrase
    title_end: Phrase
    timed: Phrase
    """A time or a length, with the words that only tie it to the sentence."""
    describing_time: Phrase
    """A time that is part of a title: "整理上周的纪要"."""
    remark: Phrase
    """A whole clause that is no part of a title."""
    workload: Phrase
    """Closing clauses on how long, how pressing or how far along the work is: "，还没动"."""
    target_noise: Phrase
    choice: Phrase
    """Picks one of several things by name: "买菜那个"."""
    task: Phrase
    event: Phrase
    important: Phrase
    unimportant: Phrase
    urgent: Phrase
    not_urgent: Phrase
    sections: Phrase
    ordinal: Phrase
    from_the_end: Phrase
    correction: Phrase
    """A place in a list and no more, perhaps instead of another: "不是，第一个"."""
    listed: Phrase
    """A thing named only by its place in a list: "第二个任务"."""
    numbers: Mapping[str, int]
    also_remind: Phrase
    earlier: Phrase
    later: Phrase
    series: Phrase
    items_start: Phrase
    item_gap: Phrase


@dataclass(frozen=True)
class Questions:
    """How people ask about their own things."""

    shorthands: tuple[tuple[Phrase, str], ...]
    """Words that are a time only in a question, and how to spell that out: "那全天呢"."""
    onwards: Phrase
    """Leaves the end of a time open."""
    several: Phrase
    """Times that are asked about together: "明天和后天"."""
    upcoming: Phrase
    follow_up: Phrase
    """Leans on the question before: "那后天呢"."""
    forms: tuple[tuple[Matter | None, Phrase], ...]
    """Tried in order. `target` is what to look for. With no matter, `signs` decide.
    `plan` names a plan, and `state` asks whether a task is done, which it may or may not be.
    `asked` marks words that are a statement unless they are put as a question."""
    records: tuple[tuple[Matter, Phrase], ...]
    """Like `forms`, for what was decided or written down. Their verbs order nothing.
    `step` is a milestone to look for, and `undecided` asks for what is still open."""
    record_filler: Phrase
    signs: tuple[tuple[Matter, Phrase], ...]
    foreign: Phrase
    """Shows that it is about the world, or about someone else."""
    done: Phrase
    overdue: Phrase
    filler: Phrase
    """What is not worth looking for: "下一个", "meeting"."""


@dataclass(frozen=True)
class Needs:
    aspects: tuple[tuple[Aspect, Phrase], ...]
    measure: Phrase
    """A speed or a rate to reach. It is worded like a limit, and read before times are masked."""
    part: Phrase
    """A thing to be built, named and no more: "登录页", "a booking API"."""
    joiner: Phrase
    """Between the things of a list."""
    wish: Phrase
    """What comes before the thing that is wanted: "我想做一个"."""
    lead_in: Phrase
    """What opens a clause and adds nothing to it: "嗯，我觉得"."""
    trail_off: Phrase
    """The same, at its end: "什么的吧"."""


@dataclass(frozen=True)
class Grammar:
    acts: Acts
    commands: Commands
    details: Details
    needs: Needs
    questions: Questions
