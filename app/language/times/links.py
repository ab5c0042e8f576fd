"""The small words around and between the pieces of a time, in both languages."""

import re

from app.language.times.grammar import Piece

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
STARTING = re.compile(r"[ ,]{0,2}(?:starting(?: on| from)?|beginning|from|起|开始),? ?")
THROUGH = re.compile(r"\)? ?,?(?:一?直?到|至|[~-]{1,2}|to|through|thru|till?|until) ?")
ALSO = re.compile("[和跟及或、]|或者| (?:and|or|&) (?:on |at )?")
NEXT_WEEK = re.compile("下+个?(?:周|星期|礼拜)|第|next ")
MOVING = re.compile(r"\b(?:move|reschedule|push|postpone|change|shift)\b(?:(?! to ).)*$")
AMENDING = re.compile(
    r"(?:\b(?:move|reschedule|push|postpone|change|shift|make|bump|start|end|finish|it)\b[^.!?]*"
    r"|(?:^|[,.!?] |\b(?:actually|no|maybe|about|just) ))$"
)
PLUS = re.compile(",? (?:and )?|[零又]?")
LATER_THAN = re.compile(" (?:after|from) ")
EARLIER_THAN = re.compile(" (?:before|prior to) ")
THEN_OFFSET = re.compile("的?[之以]?([前后])的?")

FROM_NOW = _before("(?<![不通经错超难])过|再过", "in|after|in about|in another")
WITHIN = _before("(?!)", "within")
AHEAD = _before("(?:未来|今后|接下来)的?", "(?:(?:within|in|over|for) )?(?:the )?(?:next|coming)")
BEHIND = _before("过去的?", "(?:(?:in|over|for) )?the (?:last|past)|past")
HENCE = _after(r"[之以过]?后|(?:from now|hence)\b")
LATER = _after(r"later\b")
AGO = _after(r"[之以]?前|ago\b")
INSIDE = _after("[之以]?内")

DEADLINE_BEFORE = _before(
    "(?:最晚|最迟)[在于到]?|截[止至](?:时间|日期)?[到于至是为在:]?"
    "|不[晚迟]于|(?:ddl|deadline)[是在:]?|赶在",
    "(?:due )?(?:by|before)|due(?: on| at)?:?|(?:no|not) later than|until|till|deadline(?: is|:)?",
)
DEADLINE_AFTER = _after(
    r"(?:[之以]前|(?:\(含\))?前(?![往台端面进来辈])夕?|[之以]内|内"
    r"(?![容部存测科])|为止)(?:截止)?|截止|到期|(?:ddl|at the latest)\b"
)
TIME_BEFORE = _before(
    "(?:大概|大约)?(?:(?<![现正存实所])在|(?<![关对由终等属至用])于)|大概|大约|(?<![服听跟])从|差不多",
    "(?:at |on )?around|first thing|at about|at|on|from"
    "|between|starting(?: on| from| at)?|some ?time|later|(?:the )?rest of|@",
)
TIME_AFTER = _after(
    r"左右|前后|之间|期间|晚些时候|白天|(?<=点)(?:多钟?(?![少媒功久人])|来钟|出头)|"
    r"的时候|那天|当天|\)(?<=[一二三四五六日天y]\))|sharp\b|or so\b"
)
LENGTH_BEFORE = _before(
    "(?:大概|大约|预计|估计|差不多)(?:需要|要|得)?[花用]?"
    "|需要|耗时|用时|时长|持续|为期|(?<![预邀节合])约",
    "(?:(?:for|takes?|lasting) )?(?:about|around|roughly|approximately)|for|takes?|lasting",
)
LENGTH_AFTER = _after(r"左右|的?时间|or so\b|long\b")

YEAR_SAID = re.compile(r"年|year|\d{4}")
SERIES_FROM = _before("(?<![服听跟])从", "(?:starting|beginning)(?: on| from)?")
SERIES_FROM_AFTER = _after("起(?![床飞草])|开始")
SERIES_UNTIL = _before(
    "(?:一?直|持续|坚持|截止|(?<=[,;]))[到至]", "until|till?|through|ending(?: on)?"
)
SERIES_UNTIL_AFTER = _after("为止|结束|截止")
SERIES_FOR = _before("连续|连着|连[上开跑]|坚持|持续|为期|[一总]?共", "for")


def before(words: re.Pattern[str], text: str, piece: Piece, floor: int = 0) -> re.Match[str] | None:
    return words.search(text, max(piece.start - REACH, floor), piece.start)


def is_amending(text: str, position: int) -> bool:
    """Whether "an hour later" at `position` counts from some event, rather than from now."""
    return bool(AMENDING.search(text, max(position - 80, 0), position))


def is_moving(text: str, position: int) -> bool:
    """Whether a "to" after `position` leads to where something is being moved."""
    return bool(MOVING.search(text, max(position - 80, 0), position))
