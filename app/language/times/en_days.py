"""English days, periods and holidays."""

import re
from datetime import datetime, timedelta

from app.language.numbers import EN as N
from app.language.numbers import EN_ORDINAL as NTH
from app.language.numbers import number
from app.language.times import days, links
from app.language.times.grammar import DayPart, Grammar, Match, Piece, any_of

WHOLE_WORDS = r"(?<![a-z0-9_#$@])(?:{})(?![a-z0-9_@%])"
grammar = Grammar(script="[a-z]", frame=WHOLE_WORDS)

DAYS = {
    **{"today": 0, "yesterday": -1, "day before yesterday": -2, "day after tomorrow": 2},
    **{"the next day": 1, "the following day": 1, "previous day": -1, "for the day": 0},
    **{"day after next": 2, "tomorrow week": 8, "today week": 7, "next day": 1},
    **{"day after tmr": 2, "day after tmrw": 2, "this day": 0, "current day": 0},
    **dict.fromkeys(["tomorrow", "tomorow", "tommorow", "tommorrow", "tmr", "tmrw"], 1),
    **dict.fromkeys(["tmw", "tmrow", "tomoz", "tomo", "2moro", "2morrow"], 1),
}
SHIFTS = {
    "next": 1,
    "nxt": 1,
    "following": 1,
    "coming": 1,
    "upcoming": 1,
    "last": -1,
    "previous": -1,
    "past": -1,
}
PORTIONS = {"start": "start", "beginning": "start", "early": "start", "end": "end", "late": "end"}
PORTIONS |= {"mid": "middle", "middle": "middle", "first day": "start", "last day": "end"}
PORTIONS |= {"first half": "first half", "second half": "second half", "rest": "rest"}
PORTIONS |= {
    f"{end} {kind} day": f"{end} workday"
    for end in ("first", "last")
    for kind in ("business", "working")
}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ALSO_WORDS = {"sat", "sun", "mon"}

WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun"
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
WHICH = rf"(?:the |this )?(?P<which>this|current|{any_of(SHIFTS)})"
PORTION = rf"(?:the )?(?P<portion>{any_of(PORTIONS)})(?: of |[ -])"
DAY = rf"(?!\d{{3}})(?P<day>{NTH}|{N})"
YEAR_NUMBER = (
    rf"(?:19|20)\d\d|'\d\d|(?<=[/-])\d\d|two thousand(?: (?:and )?{N})?"
    rf"|(?:nineteen|twenty) (?=ten|eleven|twelve|[a-z]+(?:teen|ty)){N}"
    r"|(?<=[a-z,] )(?:2[4-9]|[3-9]\d)(?=$|[!?]|\.(?!\d))"
)
YEAR = (
    r"(?:(?:,? (?:of |in )?| ?[,./-] ?)"
    rf"(?:(?P<year>{YEAR_NUMBER})(?![:\d]| ?[ap]m)|(?P<years>this|next|last) year))?"
)
AFTER_PREPOSITION = "(?:(?<=on )|(?<=by )|(?<=to )|(?<=due )|(?<=til )|(?<=before ))"

grammar.decoys(
    r"(?:christmas|halloween|easter) (?:tree|gifts?|presents?"
    rf"|party|cards?|costumes?|eggs?)|{N} may (?:be|have|not|need)|(?:newly|get|got) wed"
)
grammar.vague(
    rf"hourly(?! (?:rate|wage|pay))|(?:every|each) (?:{N} |other |half (?:an )?)?(?:hour|minute)s?",
    "some ?time(?: soon| later)?(?! (?:next|this|on|in|at|around"
    "|tomorrow|today|to|for))|some ?day|one of these days",
    "(?:in|within) (?:a few|several|a bit|a (?:little )?while)"
    "(?: (?:minute|hour|day|week|month)s)?",
    "(?:before|after) class",
    "later on|(?<=me )later(?! t(?:oday|onight|his))|another (?:day|time)",
    "(?:before|after|by) (?:the )?(?:term|semester"
    "|finals|exams?|holidays|vacation)(?: starts| ends)?",
    "(?:the )?end of (?:the )?(?:term|semester|sprint)",
)

holidays = Grammar(script="[a-z]", frame=WHOLE_WORDS)

HOLIDAYS = {
    **{"new years day": "new year", "new years": "new year", "new years eve": "new year's eve"},
    **{"christmas": "christmas", "christmas day": "christmas", "xmas": "christmas"},
    **{"christmas eve": "christmas eve", "valentines day": "valentine", "easter": "easter"},
    **{"halloween": "halloween", "thanksgiving": "thanksgiving", "may day": "may day"},
    **{"mothers day": "mothers", "fathers day": "fathers", "national day": "national"},
    **dict.fromkeys(["chinese new year", "lunar new year", "spring festival"], "spring"),
    **{"lantern festival": "lantern", "dragon boat festival": "dragon boat"},
    **{"new year": "new year", "boxing day": "boxing", "independence day": "independence"},
    **dict.fromkeys(["workers day", "international workers day", "labour day"], "may day"),
    **{"labor day": "labor", "memorial day": "memorial", "thanksgiving day": "thanksgiving"},
    **dict.fromkeys(["martin luther king day", "mlk day"], "king"),
    **dict.fromkeys(["st patricks day", "saint patricks day"], "patrick"),
    **{"good friday": "good friday", "easter sunday": "easter", "easter monday": "easter monday"},
    **{"black friday": "black friday", "earth day": "earth", "april fools day": "fools"},
    **{"womens day": "women", "childrens day": "children", "teachers day": "teachers"},
    **{"new year eve": "new year's eve", "cyber monday": "cyber monday"},
    **{f"{name} day": name for name in ("veterans", "presidents", "columbus", "groundhog")},
    "juneteenth": "juneteenth",
    "mid-autumn festival": "mid-autumn",
}
HOLIDAY = any_of(HOLIDAYS).replace("s ", "'?s'? ").replace("years", "year'?s")


def weekday_of(name: str) -> int:
    return WEEKDAYS.index(name[:3])


def _month_of(name: str) -> int:
    return MONTHS.index(name[:3]) + 1


def year_of(match: Match, now: datetime) -> int | None:
    if match["years"]:
        return now.year + SHIFTS.get(match["years"], 0)
    century, _space, rest = (match["year"] or "").partition(" ")
    if century in ("nineteen", "twenty"):
        return number(century) * 100 + number(rest)
    return number(match["year"].lstrip("'")) if match["year"] else None


@grammar.rule(rf"(?:(?:the )?end of |the (?=day|previous))?({any_of(DAYS)})(?:'s)?")
def _near_day(match: Match, now: datetime) -> Piece:
    return Piece(day=now.date() + timedelta(DAYS[match[1]]))


@grammar.rule("(?:the |that )?same day|that day|the day (before|after)|the (night) before")
def _from_that_day(match: Match, now: datetime) -> Piece:
    if match[2]:
        return Piece(days_after=-1, part=DayPart.EVENING)
    return Piece(days_after={"before": -1, "after": 1}.get(match[1], 0))


@grammar.rule(
    rf"(?:this )?(?P<weekday>{WEEKDAY})[.,]? (?:(?:the )?"
    rf"(?P<day>{NTH})|(?P<bare>1[3-9]|[23]\d|\d\d?(?= at )))"
    rf"(?![:./-]\d|[ -]*(?:of |day of )?(?:{MONTH}|floor|minutes|mins|people)\b| of)"
)
def _weekday_and_day(match: Match, now: datetime) -> Piece:
    day, weekday = number(match["day"] or match["bare"]), weekday_of(match["weekday"])
    return Piece(day=days.falling_on(now.date(), day, weekday))


@grammar.rule(rf"({N}|a) ({WEEKDAY})s? (?:from (?:now|today)|ago)")
def _weekdays_from_now(match: Match, now: datetime) -> Piece:
    if match[0].endswith("ago"):
        since = now.date() - timedelta(weeks=number(match[1]))
        return Piece(day=days.coming(since, weekday_of(match[2])))
    first = days.coming(now.date() + timedelta(1), weekday_of(match[2]))
    return Piece(day=first + timedelta(weeks=number(match[1]) - 1))


@grammar.rule(
    rf"(?:(?:the )?end of )?(?:{WHICH} )?(?P<day>{WEEKDAY})"
    r"(?P<later> after next| week(?= ?(?:$|[,.!?]|at )))?(?:'s)?"
)
def _weekday(match: Match, now: datetime) -> Piece:
    today, weekday, which = now.date(), weekday_of(match["day"]), match["which"]
    if match["later"] == " week":
        return Piece(day=days.coming(today, weekday) + timedelta(weeks=1))
    if match["later"] or which in ("next", "following"):
        return Piece(day=days.in_week(today, 2 if match["later"] else 1, weekday))
    if SHIFTS.get(which) == -1:
        return Piece(day=days.coming(today - timedelta(7), weekday))
    if which:
        return Piece(day=days.coming(today + timedelta(SHIFTS.get(which, 0)), weekday))
    introduced = re.compile(AFTER_PREPOSITION).match(match.string, match.start())
    is_plain = introduced or re.search(
        r"\bsat (?:and|or|&) sun\b|\b(?:free|busy) s(?:at|un)\b", match.string
    )
    return Piece(weekday=weekday, weak=match["day"] in ALSO_WORDS and not is_plain)


@grammar.rule(rf"(?:{WHICH} |(?:over )?the )?weekend(?P<later> after next)?")
def _weekend(match: Match, now: datetime) -> Piece:
    which = match["which"] or ""
    if match["later"]:
        return days.weekend(now.date(), 2)
    return days.weekend(now.date(), 0 if "coming" in which else SHIFTS.get(which, 0))


@grammar.rule(
    rf"(?:{PORTION})?{WHICH} (?P<unit>week|wk|month|quarter|year)(?:'s)?",
    r"(?P<which>)(?P<portion>mid)(?P<unit>week|month)",
    rf"{PORTION}(?:the )?(?P<which>)(?P<unit>week|month|quarter|year)",
    r"(?P<which>)(?P<unit>month|quarter|year)[ -](?P<portion>end)",
    rf"(?:{PORTION})?(?:the )?(?P<unit>week|month) (?P<which>after next)",
)
def _period(match: Match, now: datetime) -> Piece:
    today, unit, portion = (
        now.date(),
        match["unit"].replace("wk", "week"),
        PORTIONS.get(match["portion"]),
    )
    shift = 2 if match["which"] == "after next" else SHIFTS.get(match["which"], 0)
    if (unit, portion) == ("week", "end"):
        friday = days.in_week(today, shift, days.FRIDAY)
        return Piece(day=friday if shift or friday >= today else days.in_week(today, 0, 6))
    if not match["which"]:
        return days.coming_portion(today, unit, portion)
    return days.portion(days.period(today, unit, shift), portion)


@grammar.rule(rf"(?:{PORTION}|{AFTER_PREPOSITION})(?P<unit>q(?=[1-4])|h(?=[12]))(?P<nth>\d)")
def _quarter_or_half(match: Match, now: datetime) -> Piece | None:
    if not match["portion"] and match.string.endswith("on ", 0, match.start()):
        return None
    span = days.of_year(
        now.date(), "quarter" if match["unit"] == "q" else "half", int(match["nth"])
    )
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(
    r"(?:in )?weeks? (\d\d?)(?: ?(?:-|to) ?(\d\d?))?(?: of (?:the )?(?:term|semester))?"
    r"(?![:/]| ?[ap]m)"
)
def _week_of_term(match: Match, now: datetime) -> Piece:
    """Alone it mostly describes something: "the week 3 reading"."""
    introduced = match[0].startswith("in ") or re.compile(AFTER_PREPOSITION).match(
        match.string, match.start()
    )
    weeks = int(match[1]), int(match[2] or match[1])
    return Piece(term_weeks=weeks, is_range=bool(match[2]), weak=not introduced)


@grammar.rule(rf"(?:the )?week (?:of|commencing) (?P<month>{MONTH}) {DAY}")
def _week_of_date(match: Match, now: datetime) -> Piece:
    day = days.dated(now.date() - timedelta(6), number(match["day"]), _month_of(match["month"]))
    return days.portion(days.period(day, "week"), None)


@grammar.rule(
    rf"(?P<month>{MONTH})\.? {DAY}(?P<link> ?- ?| to | through )(?P<last>{NTH}|\d\d?)"
    rf"(?![:./-]\d| ?[ap]m\b| (?:of )?(?:{MONTH})\b)",
    rf"(?:the )?{DAY}(?P<link> ?- ?| to )(?P<last>{NTH}|\d\d?) (?:of )?(?P<month>{MONTH})",
)
def _days_of_month(match: Match, now: datetime) -> Piece:
    if match["link"] == " to " and links.is_moving(match.string, match.start()):
        return Piece(unread=True)
    first = days.dated(now.date(), number(match["day"]), _month_of(match["month"]))
    return days.through(first, number(match["last"]))


@grammar.rule("eo([wmqy])")
def _end_in_short(match: Match, now: datetime) -> Piece:
    if match[1] == "w":
        return Piece(weekday=days.FRIDAY, is_deadline=True)
    unit = {"m": "month", "q": "quarter", "y": "year"}[match[1]]
    return Piece(day=days.period(now.date(), unit)[1], is_deadline=True)


@grammar.rule(
    rf"(?:{PORTION}|in |(?<=by )|(?<=til )|(?<=before )|(?<=through ))"
    rf"(?P<month>{MONTH})(?!\.? (?:the )?(?:\d\d?(?!\d)|{NTH})){YEAR}"
)
def _month(match: Match, now: datetime) -> Piece:
    span = days.month(now.date(), _month_of(match["month"]), year_of(match, now))
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(
    rf"(?P<month>{MONTH})(?:[.,]? ?| ?[/-] ?)(?:the )?{DAY}(?!:\d| ?[ap]m\b){YEAR}",
    rf"(?:the )?{DAY}(?: (?:day )?of | ?[ ./-]? ?)(?P<month>{MONTH}){YEAR}",
    rf"(?P<years>)(?P<year>(?:19|20)\d\d)[ ,./-]{{1,2}}(?P<month>{MONTH})[ ./-]{DAY}",
    rf"(?P<years>)(?P<year>(?:19|20)\d\d)[ ,./-]{{1,2}}{DAY}[ ./-](?P<month>{MONTH})",
    rf"(?P<years>)(?P<month>{MONTH})[./-](?P<year>(?:19|20)\d\d)[./-]{DAY}",
    rf"(?P<year>)(?P<years>this|next|last) year,? (?:on )?(?P<month>{MONTH}) {DAY}",
    rf"(?P<years>){DAY}[./-](?P<year>(?:19|20)\d\d)[./-](?P<month>{MONTH})",
    rf"(?P<years>)(?P<day>\d\d)(?P<month>{MONTH})(?P<year>(?:20)?\d\d)",
)
def _date(match: Match, now: datetime) -> Piece | None:
    day, month = number(match["day"]), _month_of(match["month"])
    return Piece(day=days.dated(now.date(), day, month, year_of(match, now))) if day < 40 else None


@grammar.rule(
    rf"(?:the )?{DAY} (?:day )?(?:of )?{WHICH} month",
    rf"{WHICH} month,? (?:on (?:the )?|(?:the )?(?={NTH})){DAY}",
)
def _day_in_month(match: Match, now: datetime) -> Piece:
    first, _last = days.period(now.date(), "month", SHIFTS.get(match["which"], 0))
    return Piece(day=first.replace(day=number(match["day"])))


@grammar.rule(
    rf"(?:the |{AFTER_PREPOSITION}(?=\d))(?P<day>{NTH})"
    r"(?: of the month|(?= ?(?:$|[^a-z ])| (?:at|to|and|or|for|by|from"
    r"|in|on|with|i|we|please|through|until|around|is|would|works)\b))",
    r"(?:(?<=by )|(?<=due )|(?<=til )|(?<=before ))the (?P<day>\d\d?(?:st|nd|rd|th))",
    r"(?<=\bon )(?:the |(?=1[3-9]|[23]\d))(?P<day>[12]?\d|3[01])(?= ?(?:$|[,!?]|\.(?!\d))| at )",
)
def _day_of_month(match: Match, now: datetime) -> Piece:
    introduced = re.compile(AFTER_PREPOSITION).match(match.string, match.start())
    weak = not (introduced or match["day"][0].isdigit() or match[0].endswith("month"))
    return Piece(day=days.dated(now.date(), number(match["day"])), is_monthday=True, weak=weak)


@grammar.rule(
    rf"(?:the )?(?P<nth>{NTH}|last) (?P<day>{WEEKDAY}|week|weekend) (?:of |in |(?=next|this))"
    rf"(?:(?P<month>{MONTH}){YEAR}|{WHICH} month|(?<!day of )the month)"
)
def _nth_in_month(match: Match, now: datetime) -> Piece:
    if match["month"]:
        first, _last = days.month(now.date(), _month_of(match["month"]), year_of(match, now))
    else:
        first, _last = days.period(now.date(), "month", SHIFTS.get(match["which"], 0))
    nth = -1 if match["nth"] == "last" else number(match["nth"])
    if match["day"] == "week":
        return days.week_of_month(first, nth)
    if match["day"] == "weekend":
        return days.weekend(days.nth_weekday(first, days.WEEKEND[0], nth), 0)
    return Piece(day=days.nth_weekday(first, weekday_of(match["day"]), nth))


@grammar.rule(
    rf"(?:(within|in) ({N})|(?:the )?next) (?:business|working|work) ?days?",
    rf"()({N}) (?:business|working|work) ?days? (?:from (?:now|today)|later)",
)
def _workdays(match: Match, now: datetime) -> Piece:
    day = days.after_workdays(now.date(), number(match[2] or "1"))
    return Piece(day=day, is_deadline=match[1] == "within")


@holidays.rule(
    rf"(?:{WHICH} )?(?P<name>{HOLIDAY}){YEAR}",
    rf"(?P<which>)(?P<years>)(?P<year>(?:19|20)\d\d) (?P<name>{HOLIDAY})",
)
def _holiday(match: Match, now: datetime) -> Piece:
    name = HOLIDAYS[match["name"].replace("'", "")]
    piece = days.holiday(now.date(), name, year_of(match, now))
    if piece.day and SHIFTS.get(match["which"]) == -1:
        return days.holiday(now.date(), name, piece.day.year - 1)
    piece.gives_way = not re.compile(AFTER_PREPOSITION).match(match.string, match.start())
    return piece
