"""English recurrence."""

import re
from datetime import datetime

from app.language.numbers import EN as N
from app.language.numbers import EN_ORDINAL as NTH
from app.language.numbers import number
from app.language.times import days
from app.language.times.en_days import PORTIONS, WEEKDAY, WHOLE_WORDS, weekday_of
from app.language.times.grammar import Grammar, Match, Part, Piece, any_of

grammar = Grammar(script="[a-z]", frame=WHOLE_WORDS)


EVERY = "(?:every|each)"
AND = "(?:,? and |, ?| ?[/&-] ?| to | through | )"
SEVERAL = rf"(?P<days>(?:{WEEKDAY})s?(?:{AND}(?:{WEEKDAY})s?){{0,6}})"
MONTHDAYS = rf"(?P<days>(?:{NTH} and (?:the )?)?(?:{NTH}|last day|end))"
NTH_WEEKDAY = rf"(?P<nth>{NTH}|last) (?P<days>{WEEKDAY})"
NOUN = re.compile(" (?!(?:for|until|till|starting|from) )[a-z]")
ADVERBS = {"daily": "day", "nightly": "day", "annually": "year", "fortnightly": "fortnight"}


def _weekdays(match: Match) -> list[int]:
    weekdays: list[int] = []
    for through, name in re.findall(rf"(- ?|to |through )?\b({WEEKDAY})", match["days"]):
        day = weekday_of(name)
        weekdays += days.weekdays_between(weekdays[-1], day) if through else [day]
    return weekdays


def _repeating(unit: str, every: int) -> Piece:
    return days.repeating("week", 2 * every) if unit == "fortnight" else days.repeating(unit, every)


@grammar.rule(
    rf"(?:once )?{EVERY} (?:({N}|other) )?(day|week|fortnight|month|quarter|year)s?|everyday"
)
def _every(match: Match, now: datetime) -> Piece:
    return _repeating(match[2] or "day", number(match[1] or "1"))


@grammar.rule(f"(bi-?)?((?:week|month|quarter|year)ly|{any_of(ADVERBS)})")
def _regularly(match: Match, now: datetime) -> Piece:
    """Alone it is mostly an adjective: "the weekly report"."""
    piece = _repeating(ADVERBS.get(match[2], match[2][:-2]), 2 if match[1] else 1)
    piece.part = Part.EVENING if match[2] == "nightly" else None
    piece.weak = bool(NOUN.match(match.string, match.end()))
    return piece


@grammar.rule(
    rf"{EVERY} (?:week ?day|weeknight|(?:work(?:ing)?|business) ?day|weekend)",
    "week(?:day|night|end)s",
)
def _every_workday_or_weekend(match: Match, now: datetime) -> Piece:
    if "work" in match[0] or "business" in match[0]:
        return days.every_workday()
    piece = days.repeating("week", weekdays=days.WEEKEND if "end" in match[0] else days.WORKDAYS)
    piece.part = Part.EVENING if "night" in match[0] else None
    return piece


@grammar.rule(
    rf"(?:{EVERY} (?:(?P<every>other|second|2nd|{N}) )?(?:weeks? on )?"
    rf"|(?=[a-z]{{3,6}}days)){SEVERAL}",
    rf"(?P<every>)(?=(?:{WEEKDAY})(?:/| (?:{WEEKDAY}) )(?:{WEEKDAY})){SEVERAL}",
)
def _every_weekday(match: Match, now: datetime) -> Piece:
    return days.repeating("week", number(match["every"] or "1"), _weekdays(match))


@grammar.rule("mwf|tth")
def _class_days(match: Match, now: datetime) -> Piece:
    return days.repeating("week", weekdays=(0, 2, 4) if match[0] == "mwf" else (1, 3))


@grammar.rule(rf"(?:every ?day|daily),? (?:except|but)(?: on| for)? (?:weekends|{SEVERAL})")
def _every_day_but(match: Match, now: datetime) -> Piece:
    return days.every_day_but(_weekdays(match) if match["days"] else days.WEEKEND)


@grammar.rule(
    rf"(?:the )?{MONTHDAYS}(?: day)? of {EVERY} month",
    rf"(?:{EVERY} month|monthly) on the {MONTHDAYS}",
    rf"{EVERY} {MONTHDAYS}(?: of the month|(?=$|[,.!?]| at ))",
)
def _every_month(match: Match, now: datetime) -> Piece:
    said = re.split(" and (?:the )?", match["days"])
    monthdays = [-1 if day in PORTIONS else number(day) for day in said]
    return days.repeating("month", monthdays=monthdays)


@grammar.rule(
    rf"(?:the )?{NTH_WEEKDAY} of (?:{EVERY}|the) month",
    rf"(?:{EVERY} month|monthly) on the {NTH_WEEKDAY}",
    rf"{EVERY} {NTH_WEEKDAY}(?: of the month)?",
)
def _every_nth_weekday(match: Match, now: datetime) -> Piece:
    nth = -1 if match["nth"] == "last" else number(match["nth"])
    return days.repeating("month", weekdays=_weekdays(match), nth=nth)


@grammar.rule(
    rf"(?:for )?({N}) (?:times|sessions|occurrences)(?! (?:an?|per|each) )(?: in (?:all|total))?"
)
def _count(match: Match, now: datetime) -> Piece | None:
    return Piece(count=count) if (count := number(match[1])) else None
