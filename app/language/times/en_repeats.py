"""English recurrence."""

import re
from datetime import datetime

from app.language.numbers import EN as N
from app.language.numbers import EN_ORDINAL as NTH
from app.language.numbers import number
from app.language.times import days
from app.language.times.en_days import PORTIONS, WEEKDAY, WHOLE_WORDS, weekday_of
from app.language.times.grammar import Grammar, Match, Piece

grammar = Grammar(script="[a-z]", frame=WHOLE_WORDS)


@grammar.rule(rf"(?:every|each) (?:({N}|other) )?(day|week|month|year)s?|everyday")
def _every(match: Match, now: datetime) -> Piece:
    return days.repeating(match[2] or "day", number(match[1] or "1"))


@grammar.rule("(bi-?)?(dai|week|month|year)ly")
def _regularly(match: Match, now: datetime) -> Piece:
    """Alone it is mostly an adjective: "the weekly report"."""
    piece = days.repeating(match[2].replace("dai", "day"), 2 if match[1] else 1)
    piece.weak = match.string[match.end() : match.end() + 2].strip().isalpha()
    return piece


@grammar.rule("(?:every|each) (?:week ?day|work(?:ing)? ?day|weekend)|weekdays|weekends")
def _every_workday_or_weekend(match: Match, now: datetime) -> Piece:
    return days.repeating("week", weekdays=days.WEEKEND if "end" in match[0] else days.WORKDAYS)


@grammar.rule(
    rf"(?:(?:every|each) (?:(?P<every>other|{N}) )?(?:weeks? on )?|(?=[a-z]{{3,6}}days))"
    rf"(?P<days>(?:{WEEKDAY})s?(?:(?:,? and |, ?| ?[/&-] ?"
    rf"| to | through | )(?:{WEEKDAY})s?){{0,6}})"
)
def _every_weekday(match: Match, now: datetime) -> Piece:
    weekdays: list[int] = []
    for through, name in re.findall(rf"(- ?|to |through )?\b({WEEKDAY})", match["days"]):
        day = weekday_of(name)
        weekdays += days.weekdays_between(weekdays[-1], day) if through else [day]
    return days.repeating("week", number(match["every"] or "1"), weekdays)


@grammar.rule(
    rf"(?:the )?(?P<day>{NTH}|last day|end)(?: day)? of (?:every|each) month",
    rf"(?:every month|each month|monthly) on the (?P<day>{NTH}|last day)",
)
def _every_month(match: Match, now: datetime) -> Piece:
    day = -1 if match["day"] in PORTIONS else number(match["day"])
    return days.repeating("month", monthday=day)
