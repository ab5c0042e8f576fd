"""The small words around and between the pieces of a time, in both languages."""

import re

REACH = 24
"""No linking words are longer than this."""


def _after(words: str) -> re.Pattern[str]:
    return re.compile(rf" ?(?:{words})")


def _before(zh: str, en: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{zh}) ?|(?<![a-z])(?:{en}) )$")


BESIDE = re.compile(
    r"[ ,.]{0,2}(?:的|那天|当天|t|\(|\)|@|(?<= )- |(?:at|on|of|in|for|by"
    r"|some ?time(?: at| around)?|around|about|at about|at around|from|between|before) )? ?"
)
THAT_DAY = ("当天", "当日")
STARTING = re.compile(r"[ ,]{0,2}(?:starting(?: on| from)?|from|起|开始),? ?")
THROUGH = re.compile(r" ?,?(?:一?直?到|至|[~-]{1,2}|to|through|thru|till?|until) ?")
MOVING = re.compile(r"\b(?:move|reschedule|push|postpone|change|shift)\b(?:(?! to ).)*$")
PLUS = re.compile(",? (?:and )?|[零又]?")
LATER_THAN = re.compile(" (?:after|from) ")
EARLIER_THAN = re.compile(" (?:before|prior to) ")
THEN_OFFSET = re.compile("的?[之以]?([前后])的?")

FROM_NOW = _before("(?<![不通经错超难])过|再过", "in|after|in about|in another")
WITHIN = _before("未来|接下来的?", "within|within the next|in the next|over the next")
HENCE = _after(r"[之以过]?后|(?:later|from now|hence)\b")
AGO = _after(r"[之以]?前|(?:ago|earlier)\b")
INSIDE = _after("[之以]?内")

DEADLINE_BEFORE = _before(
    "(?:最晚|最迟)[在于到]?|截[止至](?:时间|日期)?[到于至是为在:]?"
    "|不[晚迟]于|(?:ddl|deadline)[是在:]?|赶在",
    "(?:due )?(?:by|before)|due(?: on| at)?:?|(?:no|not) later than|until|till|deadline(?: is|:)?",
)
DEADLINE_AFTER = _after(
    r"(?:[之以]前|前(?![往台端面进来辈])|[之以]内|内"
    r"(?![容部存测科])|为止)(?:截止)?|截止|到期|at the latest"
)
TIME_BEFORE = _before(
    "(?:大概|大约)?(?:(?<![现正存实所])在|(?<![关对由终等属至用])于)|大概|大约|(?<![服听跟])从",
    "(?:at |on )?around|first thing|at about|at|on|from"
    "|between|starting(?: on| from| at)?|some ?time|later|@",
)
TIME_AFTER = _after(
    r"左右|前后|之间|期间|的时候|那天|当天|\)(?<=[一二三四五六日天y]\))|sharp\b|or so\b"
)
LENGTH_BEFORE = _before(
    "(?:大概|大约|预计|估计|差不多)(?:需要|要|得)?[花用]?"
    "|需要|耗时|用时|时长|持续|为期|(?<![预邀节合])约",
    "(?:(?:for|takes?|lasting) )?(?:about|around|roughly|approximately)|for|takes?|lasting",
)
LENGTH_AFTER = _after(r"左右|的?时间|or so\b|long\b")


def is_moving(text: str, position: int) -> bool:
    """Whether a "to" after `position` leads to where something is being moved."""
    return bool(MOVING.search(text, max(position - 80, 0), position))
