"""What one message says, taken by itself. The rules and a model both answer in this shape.

A reading is evidence. The orchestrator weighs it with the topic to decide the turn's mode.
"""

from datetime import time, timedelta
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from app.language.when import When


class Act(StrEnum):
    COMMAND = "command"
    """Asks, now, for something to be written."""
    YES = "yes"
    NO = "no"
    AMEND = "amend"
    """Changes something that it does not name: "改成四点", "call it Budget"."""
    UNFINISHED = "unfinished"
    """Reports that planned work was not finished."""
    QUESTION = "question"
    """Asks about the speaker's own tasks, calendar, plans or messages."""
    REQUIREMENT = "requirement"
    """Brings up a goal or a need, to think through."""
    VAGUE = "vague"
    """Leans on something unsaid: "那个弄一下", "按上面的来"."""
    HOLD = "hold"
    """Mentions a write without asking for it: a doubt, a negation, a hypothetical, a report."""
    GREETING = "greeting"
    THANKS = "thanks"
    HELP = "help"
    ASIDE = "aside"
    """Plainly not about the work in hand: trivia, the weather, a joke, a mood."""
    TALK = "talk"
    """Anything else, which may well be the answer to a question."""


class Verb(StrEnum):
    """The gate's commands, by name."""

    CREATE_TASK = "create_task"
    UPDATE_TASK = "update_task"
    COMPLETE_TASK = "complete_task"
    ASSIGN_TASK = "assign_task"
    SET_TASK_STATUS = "set_task_status"
    DELETE_TASK = "delete_task"
    CREATE_PLAN = "create_plan"
    CREATE_PROJECT = "create_project"
    CREATE_EVENT = "create_event"
    MOVE_EVENT = "move_event"
    SWAP_EVENTS = "swap_events"
    DELETE_EVENT = "delete_event"
    PLACE_TASK = "place_task"
    UNPLACE_TASK = "unplace_task"
    PLAN_WEEK = "plan_week"
    REMEMBER_PREFERENCE = "remember_preference"
    FORGET_PREFERENCE = "forget_preference"


NewStatus = Literal["to_do", "in_progress", "blocked"]
"""Finishing a task has a verb of its own."""


class Matter(StrEnum):
    """What a question is about."""

    TASKS = "tasks"
    EVENTS = "events"
    FREE_TIME = "free_time"
    PLANS = "plans"
    MESSAGES = "messages"
    DECISIONS = "decisions"
    KNOWLEDGE = "knowledge"


class Mention(BaseModel, frozen=True):
    """How an existing task, event or preference was pointed at. Empty for "它" or "that one"."""

    words: str = ""
    when: When | None = None
    kind_is_certain: bool = False
    """The message said "任务" or "日程". Otherwise the verb's kind of thing is only a guess."""


class Item(BaseModel, frozen=True):
    title: str
    when: When | None = None
    duration: timedelta | None = None


class Avoid(BaseModel, frozen=True):
    """Time to keep free of work. No hours means whole days; an earlier `end` is the next day's."""

    weekdays: tuple[int, ...] = tuple(range(7))
    start: time | None = None
    end: time | None = None


class Reading(BaseModel, frozen=True):
    """Details are filled whatever the act, since a bare "明天三点" may answer a question."""

    act: Act
    verb: Verb | None = None
    asks: Matter | None = None
    """None for a question that leans on the one before: "那后天呢"."""
    status: Literal["done", "overdue", "all"] | None = None
    """Which tasks a question is about, when not the open ones."""
    plan: str | None = None
    """Words for the plan whose tasks a question is about."""
    important: bool | None = None
    upcoming: bool = False
    """A question leaves out what is over: "下一个会", "今天还有什么安排"."""
    undecided: bool = False
    """A question is about what is still open: "还有什么没定"."""
    title: str | None = None
    """The core title of a new thing, a new name for an old one, or a preference as it was said.

    For a question, the words to look for.
    For mere talk, what is left of it without times and fillers: "就叫写周报吧" gives "写周报".
    """
    target: Mention | None = None
    other: Mention | None = None
    """The second event of a swap."""
    owner: str | None = None
    """Who is to take a task, as they were called: "小王", "me"."""
    new_status: NewStatus | None = None
    ordinal: int | None = None
    """ "第二个" is 2, and "the last one" is -1."""
    when: When | None = None
    """A deadline, a start, or the new time of something that moves."""
    remind: When | None = None
    wants_reminder: bool = False
    drops_reminder: bool = False
    """ "取消交房租的提醒"."""
    remind_before: timedelta | None = None
    """ "提前十分钟提醒我"."""
    shift: timedelta | None = None
    """ "推迟半小时"; negative for earlier."""
    duration: timedelta | None = None
    sections: int | None = None
    priority: int | None = None
    whole_series: bool = False
    items: tuple[Item, ...] = ()
    avoid: Avoid | None = None
    unread_time: str | None = None
    """Words that look like a time but could not be read. They are asked about, never guessed."""


class Aspect(StrEnum):
    """What a clause tells about a need."""

    GOAL = "goal"
    AUDIENCE = "audience"
    SCOPE = "scope"
    DEADLINE = "deadline"
    SUCCESS = "success"
    CONSTRAINT = "constraint"
    OPTION = "option"
    FACT = "fact"
