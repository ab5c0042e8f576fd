"""English days, periods and recurrence."""

import re
from datetime import datetime, timedelta

from app.language import times_days as days
from app.language.numbers import EN as N
from app.language.numbers import EN_ORDINAL as NTH
from app.language.numbers import number
from app.language.times_grammar import Grammar, Match, Piece, any_of

WHOLE_WORDS = r"(?<![a-z0-9_#$@])(?:{})(?![a-z0-9_@%])"
grammar = Grammar(script="[a-z]", frame=WHOLE_WORDS)

DAYS = {
    **{"today": 0, "yesterday": -1, "day before yesterday": -2, "day after tomorrow": 2},
    **dict.fromkeys(["tomorrow", "tomorow", "tommorow", "tommorrow", "tmr", "tmrw"], 1),
}
SHIFTS = {
    "next": 1,
    "following": 1,
    "coming": 1,
    "upcoming": 1,
    "last": -1,
    "previous": -1,
    "past": -1,
}
PORTIONS = {"start": "start", "beginning": "start", "early": "start", "end": "end", "late": "end"}
PORTIONS |= {"mid": "middle", "middle": "middle", "first day": "start", "last day": "end"}
HOLIDAYS = {
    **{"new years day": "new year", "new years": "new year", "new years eve": "new year's eve"},
    **{"christmas": "christmas", "christmas day": "christmas", "xmas": "christmas"},
    **{"christmas eve": "christmas eve", "valentines day": "valentine", "easter": "easter"},
    **{"halloween": "halloween", "thanksgiving": "thanksgiving", "may day": "may day"},
    **{"mothers day": "mothers", "fathers day": "fathers", "national day": "national"},
    **dict.fromkeys(["chinese new year", "lunar new year", "spring festival"], "spring"),
    **{"lantern festival": "lantern", "dragon boat festival": "dragon boat"},
    "mid-autumn festival": "mid-autumn",
}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ALSO_WORDS = {"sat", "sun", "wed", "mon"}

WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun"
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
WHICH = rf"(?:the |this )?(?P<which>this|current|{any_of(SHIFTS)})"
PORTION = rf"(?:the )?(?P<portion>{any_of(PORTIONS)})(?: of |[ -])"
DAY = rf"(?P<day>{NTH}|{N})"
YEAR = r"(?:(?:,? (?:of |in )?|[,./-] ?)(?:(?P<year>(?:19|20)\d\d|'\d\d|(?<=[/-])\d\d)(?![:\d]| ?[ap]m)|(?P<years>this|next|last) year))?"
AFTER_PREPOSITION = "(?:(?<=on )|(?<=by )|(?<=to )|(?<=due )|(?<=til )|(?<=before ))"

grammar.decoys(
    rf"(?:christmas|halloween|easter) (?:tree|gifts?|presents?|cards?|costumes?|eggs?)|{N} may (?:be|have|not|need)"
)
grammar.vague(
    "some ?time(?: soon| later)?(?! (?:next|this|on|in|tomorrow|today|to|for))|some ?day|one of these days",
    "(?:in|within) (?:a few|several|a bit|a (?:little )?while)(?: (?:minute|hour|day|week|month)s)?",
    "later on|(?<=me )later(?! t(?:oday|onight|his))|another (?:day|time)",
    "(?:before|after|by) (?:the )?(?:term|semester|finals|exams?|holidays|vacation)(?: starts| ends)?",
    "(?:the )?end of (?:the )?(?:term|semester|sprint)",
)


def _weekday_of(name: str) -> int:
    return WEEKDAYS.index(name[:3])


def _month_of(name: str) -> int:
    return MONTHS.index(name[:3]) + 1


def _year(match: Match, now: datetime) -> int | None:
    if match["years"]:
        return now.year + SHIFTS.get(match["years"], 0)
    return int(match["year"].lstrip("'")) if match["year"] else None


@grammar.rule(rf"(?:the (?=day))?({any_of(DAYS)})(?:'s)?")
def _near_day(match: Match, now: datetime) -> Piece:
    return Piece(day=now.date() + timedelta(DAYS[match[1]]))


@grammar.rule(rf"(?:{WHICH} )?(?P<day>{WEEKDAY})(?P<later> after next)?(?:'s)?")
def _weekday(match: Match, now: datetime) -> Piece:
    today, weekday, which = now.date(), _weekday_of(match["day"]), match["which"]
    if match["later"] or which in ("next", "following"):
        return Piece(day=days.in_week(today, 2 if match["later"] else 1, weekday))
    if SHIFTS.get(which) == -1:
        return Piece(day=days.coming(today - timedelta(7), weekday))
    if which:
        return Piece(day=days.coming(today + timedelta(SHIFTS.get(which, 0)), weekday))
    introduced = re.compile(AFTER_PREPOSITION).match(match.string, match.start())
    return Piece(weekday=weekday, weak=match["day"] in ALSO_WORDS and not introduced)


@grammar.rule(rf"(?:{WHICH} |(?:over )?the )?weekend")
def _weekend(match: Match, now: datetime) -> Piece:
    which = match["which"] or ""
    return days.weekend(now.date(), 0 if "coming" in which else SHIFTS.get(which, 0))


@grammar.rule(
    rf"(?:{PORTION})?{WHICH} (?P<unit>week|month|quarter|year)(?:'s)?",
    rf"{PORTION}(?:the )?(?P<which>)(?P<unit>week|month|quarter|year)",
    r"(?P<which>)(?P<unit>month|quarter|year)[ -](?P<portion>end)",
    rf"(?:{PORTION})?the (?P<unit>week|month) (?P<which>after next)",
)
def _period(match: Match, now: datetime) -> Piece:
    today, unit, portion = now.date(), match["unit"], PORTIONS.get(match["portion"])
    shift = 2 if match["which"] == "after next" else SHIFTS.get(match["which"], 0)
    if (unit, portion) == ("week", "end"):
        friday = days.in_week(today, shift, days.FRIDAY)
        return Piece(day=friday if shift or friday >= today else days.in_week(today, 0, 6))
    if not match["which"]:
        return days.coming_portion(today, unit, portion)
    return days.portion(days.period(today, unit, shift), portion)


@grammar.rule("eo([wmqy])")
def _end_in_short(match: Match, now: datetime) -> Piece:
    if match[1] == "w":
        return Piece(weekday=days.FRIDAY, is_deadline=True)
    unit = {"m": "month", "q": "quarter", "y": "year"}[match[1]]
    return Piece(day=days.period(now.date(), unit)[1], is_deadline=True)


@grammar.rule(
    rf"(?:{PORTION}|in |(?<=by )|(?<=til )|(?<=before ))(?P<month>{MONTH})(?!\.? (?:the )?(?:\d\d?(?!\d)|{NTH})){YEAR}"
)
def _month(match: Match, now: datetime) -> Piece:
    span = days.month(now.date(), _month_of(match["month"]), _year(match, now))
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(
    rf"(?P<month>{MONTH})(?:[.,]? ?|[/-])(?:the )?{DAY}(?!:\d| ?[ap]m\b){YEAR}",
    rf"(?:the )?{DAY}(?: (?:day )?of |[ ./-]?)(?P<month>{MONTH}){YEAR}",
    rf"(?P<years>)(?P<year>(?:19|20)\d\d)[ ,./-]{{1,2}}(?P<month>{MONTH})[ ./-]{DAY}",
)
def _date(match: Match, now: datetime) -> Piece | None:
    day, month = number(match["day"]), _month_of(match["month"])
    return Piece(day=days.dated(now.date(), day, month, _year(match, now))) if day < 40 else None


@grammar.rule(
    rf"(?:the )?{DAY} (?:day )?(?:of )?{WHICH} month",
    rf"{WHICH} month,? (?:on )?(?:the )?(?P<day>{NTH})",
)
def _day_in_month(match: Match, now: datetime) -> Piece:
    first, _last = days.period(now.date(), "month", SHIFTS.get(match["which"], 0))
    return Piece(day=first.replace(day=number(match["day"])))


@grammar.rule(
    rf"(?:the |{AFTER_PREPOSITION}(?=\d))(?P<day>{NTH})"
    r"(?: of the month|(?= ?(?:$|[^a-z ])| (?:at|to|and|or|for|by|from|in|on|with|i|we|please|through|until)\b))"
)
def _day_of_month(match: Match, now: datetime) -> Piece:
    introduced = re.compile(AFTER_PREPOSITION).match(match.string, match.start())
    weak = not introduced and not match["day"][0].isdigit()
    return Piece(day=days.dated(now.date(), number(match["day"])), weak=weak)


@grammar.rule(
    rf"(?:the )?(?P<nth>{NTH}|last) (?P<day>{WEEKDAY}) (?:of|in) (?:(?P<month>{MONTH}){YEAR}|(?:{WHICH}|the) month)"
)
def _nth_weekday(match: Match, now: datetime) -> Piece:
    if match["month"]:
        first, _last = days.month(now.date(), _month_of(match["month"]), _year(match, now))
    else:
        first, _last = days.period(now.date(), "month", SHIFTS.get(match["which"], 0))
    nth = -1 if match["nth"] == "last" else number(match["nth"])
    return Piece(day=days.nth_weekday(first, _weekday_of(match["day"]), nth))


@grammar.rule(
    "(?P<name>" + any_of(HOLIDAYS).replace("s ", "'?s ").replace("years", "year'?s") + f"){YEAR}"
)
def _holiday(match: Match, now: datetime) -> Piece:
    name = HOLIDAYS[match["name"].replace("'", "")]
    return Piece(day=days.holiday(now.date(), name, _year(match, now)))


@grammar.rule(rf"(?:(within|in) ({N})|(?:the )?next) (?:business|working|work) ?days?")
def _workdays(match: Match, now: datetime) -> Piece:
    day = days.after_workdays(now.date(), number(match[2] or "1"))
    return Piece(day=day, is_deadline=match[1] == "within")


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
    rf"(?P<days>(?:{WEEKDAY})s?(?:(?:,? and |, ?| ?[/&-] ?| to | through | )(?:{WEEKDAY})s?){{0,6}})"
)
def _every_weekday(match: Match, now: datetime) -> Piece:
    weekdays: list[int] = []
    for through, name in re.findall(rf"(- ?|to |through )?\b({WEEKDAY})", match["days"]):
        day = _weekday_of(name)
        weekdays += days.weekdays_between(weekdays[-1], day) if through else [day]
    return days.repeating("week", number(match["every"] or "1"), weekdays)


@grammar.rule(
    rf"(?:the )?(?P<day>{NTH}|last day|end)(?: day)? of (?:every|each) month",
    rf"(?:every month|each month|monthly) on the (?P<day>{NTH}|last day)",
)
def _every_month(match: Match, now: datetime) -> Piece:
    day = -1 if match["day"] in PORTIONS else number(match["day"])
    return days.repeating("month", monthday=day)
