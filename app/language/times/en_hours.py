"""English clock times, parts of the day, lengths and repeats."""

import re
from datetime import datetime, time, timedelta

from app.language.numbers import EN as N
from app.language.numbers import EN_ORDINAL as NTH
from app.language.numbers import number
from app.language.times import days, links
from app.language.times.en_days import PORTIONS, WEEKDAY, WHOLE_WORDS, weekday_of
from app.language.times.grammar import (
    CLASS_PERIOD,
    END_OF_WORK,
    POMODORO,
    DayPart,
    Grammar,
    Match,
    Piece,
    any_of,
    clock,
    lasting,
    lasting_part,
    present,
)

grammar = Grammar(script="[a-z]", frame=WHOLE_WORDS)

PARTS = {
    **{"morning": DayPart.MORNING, "early morning": DayPart.EARLY, "afternoon": DayPart.AFTERNOON},
    **{"evening": DayPart.EVENING, "night": DayPart.EVENING, "dinnertime": DayPart.DUSK},
    **dict.fromkeys(["lunchtime", "lunch time"], DayPart.MIDDAY),
}
ROUTINE = {
    **dict.fromkeys(
        ["before work", "before breakfast", "after breakfast", "at dawn"], DayPart.EARLY
    ),
    **dict.fromkeys(["at lunch", "over lunch", "during lunch"], DayPart.MIDDAY),
    **dict.fromkeys(["after lunch", "before dinner"], DayPart.AFTERNOON),
    **dict.fromkeys(["after work", "after dinner"], DayPart.EVENING),
    **{"before lunch": DayPart.MORNING, "before bed": DayPart.NIGHT, "at bedtime": DayPart.NIGHT},
}
UNITS = {
    "s": "seconds",
    "mi": "minutes",
    "h": "hours",
    "d": "days",
    "w": "weeks",
    "mo": "months",
    "y": "years",
}
PART = any_of(PARTS)
HALF = r" ?(?P<half>[ap])(?:m|\. ?m\.?| m|(?<=\d[ap]))"
HOUR = r"\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
MINUTE = (
    r"(?:[:.](?P<minute>\d\d)(?::\d\d)?|[ -](?P<spoken>(?:oh |"
    rf"(?=[a-z]+(?:teen|ty)|ten|eleven|twelve)){N})(?: minutes)?)?"
)
# A bare number is an hour only where no counted noun follows.
NO_NOUN = (
    r"(?= ?(?:$|[,;!?)]|\.(?!\d))| ?- ?\d| (?:on|in|at|to|for|with|and|or|until|till|this|next"
    r"|every|today|tonight|tomorrow|sharp|please|instead"
    r"|about|remind|call|meet|go|i|we|is|[a-z]{3,6}day)\b)"
)

grammar.decoys(
    "good (?:morning|afternoon|evening|night)|(?:once|twice|times) a (?:day|week|month|year)",
    rf"{N}[ -]years?[ -]old",
)

repeats = Grammar(script="[a-z]", frame=WHOLE_WORDS)


EVERY = "(?:every|each)"
AND = "(?:,? and |, ?| ?[/&-] ?| to | through | )"
SEVERAL = rf"(?P<days>(?:{WEEKDAY})s?(?:{AND}(?:{WEEKDAY})s?){{0,6}})"
MONTHDAYS = rf"(?P<days>(?:{NTH} and (?:the )?)?(?:{NTH}|last day|end))"
NTH_WEEKDAY = rf"(?P<nth>{NTH}|last) (?P<days>{WEEKDAY})"
NOUN = re.compile(" (?!(?:for|until|till|starting|from) )[a-z]")
ADVERBS = {"daily": "day", "nightly": "day", "annually": "year", "fortnightly": "fortnight"}


def _in_half(hour: int, minute: int, half: str | None) -> Piece:
    if not half or hour > 12:
        return clock(hour, minute)
    return Piece(clock=time(hour % 12 + 12 * (half == "p"), minute))


@grammar.rule(
    r"(?:(this|that|last|every|each|in the|the|at) )?(?P<when>late "
    rf"|mid[ -]?(?!night)|early (?!morning))?(?P<part>{PART})|tonight|tonite|2nite"
)
def _part(match: Match, now: datetime) -> Piece:
    goal = match[1] == "the" and match.string.endswith(("to ", "for "), 0, match.start())
    goal = goal and bool(re.compile(NO_NOUN).match(match.string, match.end()))
    bare = match["part"] and match[1] in (None, "the") and not (match["when"] or goal)
    piece = Piece(part=PARTS[match["part"] or "night"], weak=bool(bare))
    if match[1] in ("every", "each"):
        piece.rule = "FREQ=DAILY"
    elif match[1] == "that":
        piece.days_after = 0
    elif match[1] in ("this", "last") or not match["part"]:
        piece.day = now.date() - timedelta(match[1] == "last")
    return piece


@grammar.rule(any_of(ROUTINE))
def _routine(match: Match, now: datetime) -> Piece:
    return Piece(part=ROUTINE[match[0]])


@grammar.rule(
    "(?<=day |row |mrw |tmr |mon |tue |ues |wed |thu |urs |fri |sat |sun )"
    "(?:am(?! i )|morn|pm(?! (?:me|him|her|you))|arvo|eve)"
)
def _half_of_day(match: Match, now: datetime) -> Piece:
    parts = {"am": DayPart.MORNING, "morn": DayPart.MORNING, "eve": DayPart.EVENING}
    return Piece(part=parts.get(match[0], DayPart.AFTERNOON), weak=True)


@grammar.rule("(?:(?:12|12:00|twelve) ?(?:o'? ?clock )?)?(?:noon(?:ish)?|mid[ -]?day|(mid ?night))")
def _named_hour(match: Match, now: datetime) -> Piece:
    return clock(24 if match[1] else 12, exact=True)


@grammar.rule(
    "cob|eob|(?:the )?(?:end of (?:the )?(?:work(?:ing)? ?|business )day"
    "|(?:close|end) of (?:business|play))|(?<=before )(?:i leave|leaving) (?:work|the office)"
)
def _end_of_work(match: Match, now: datetime) -> Piece:
    return Piece(clock=END_OF_WORK, is_deadline=True)


@grammar.rule(
    rf"(?P<hour>{HOUR}){MINUTE}(?: ?o'? ?clock)?{HALF}",
    r"(?P<hour>\d\d?)(?P<minute>[0-5]\d)(?P<spoken>) ?(?P<half>[ap])(?:m|\.m\.?)",
    rf"(?<=\bat )(?P<hour>\d\d?) (?P<minute>[0-5]\d)(?P<spoken>){HALF}",
    rf"(?P<hour>{HOUR}){MINUTE}(?P<half>)(?:-?ish|(?= (?:in the|this) (?:{PART})| tonight))",
    rf"(?P<hour>{HOUR}){MINUTE} ?o'? ?clock(?P<half>)",
    rf"(?:(?<=day )|(?<=tomorrow ))(?P<hour>{HOUR})(?=[ -][a-z]+(?:teen|ty))"
    rf"{MINUTE}(?P<half>){NO_NOUN}",
    rf"(?P<hour>\d\d?){MINUTE}(?P<half>)"
    r"(?= ?(?:-|to|till|until|and) ?(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m|noon)\b)",
    rf"(?P<hour>{HOUR})(?P<minute>)(?P<spoken>) or (?:{HOUR}){HALF}",
    r"(?P<hour>[01]?\d|2[0-3])(?::|(?<=1[3-9]|2\d)h)(?P<minute>\d\d)(?P<spoken>)(?P<half>[ap]?)(?<!:\d\d)",
    r"(?:(?<=\bat )|(?<=\bby )|(?<=til )|(?<=till )|(?<=before )"
    rf"|(?<=around )|(?<=after ))(?P<hour>{HOUR}){MINUTE}(?P<half>){NO_NOUN}",
)
def _clock(match: Match, now: datetime) -> Piece | None:
    hour, minute = number(match["hour"]), number(match["minute"] or match["spoken"] or "0")
    piece = _in_half(hour, minute, match["half"]) if hour < 30 else None
    if piece and match[0][-1] in "ap":
        introduced = match.string.endswith(("at ", "by "), 0, match.start())
        piece.weak = not (introduced or match["minute"])  # "room 4a"
    return piece


@grammar.rule(rf"({HOUR})(?:{NO_NOUN})")
def _bare_hour(match: Match, now: datetime) -> Piece | None:
    hour = number(match[1])
    if not 0 < hour <= 12:
        return None
    text, start = match.string, match.start()
    moved = text.endswith(" to ", 0, start) and links.is_moving(text, start - len(" to "))
    goal = moved or text.endswith(("make it ", "make that "), 0, start)
    return Piece(clock=time(hour), either_half=True, weak=not goal)


@grammar.rule(
    "(?<!for )(?<!not )(?<!from )(?:right )?now(?= ?(?:$|[.!?]))"
    "|now(?= (?:is (?:good|fine|ok)|works))|at (?:the|this) (?:moment|minute|present time)"
)
def _now(match: Match, now: datetime) -> Piece:
    return present(now)


@grammar.rule("this time(?= tomorrow| on [a-z]{3,6}day)")
def _this_hour(match: Match, now: datetime) -> Piece:
    return Piece(clock=now.time().replace(second=0, microsecond=0))


@grammar.rule(rf"half ({HOUR}){NO_NOUN}")
def _half_past(match: Match, now: datetime) -> Piece | None:
    return clock(hour, 30) if (hour := number(match[1])) <= 12 else None


@grammar.rule("eod|(?:the )?end of (?:the )?day")
def _end_of_day(match: Match, now: datetime) -> Piece:
    return Piece(clock=time(23, 59, 59), is_deadline=True)


@grammar.rule(
    rf"(?:(?:a )?(?P<named>quarter|half)|(?P<minutes>{N})"
    rf"(?: min(?:ute)?s?)?(?= past)|(?P<short>{N}) min(?:ute)?s?(?= to)"
    r"|(?P<round>five|ten|twenty)(?= to))"
    rf" (?P<side>past|after|to) (?P<hour>{HOUR})(?: o'?clock)?(?:{HALF})?"
)
def _around_the_hour(match: Match, now: datetime) -> Piece:
    said = match["minutes"] or match["short"] or match["round"]
    minutes = number(said) if said else 30 if match["named"] == "half" else 15
    hour = number(match["hour"])
    if match["side"] != "to":
        return _in_half(hour, minutes, match["half"])
    if match["half"]:
        return Piece(clock=time((hour % 12 + 12 * (match["half"] == "p") - 1) % 24, 60 - minutes))
    return clock(hour - 1 or 12, 60 - minutes)


@grammar.rule(
    rf"(?:(?:\d\d? ?- ?|{N} (?:to|or) )?"
    rf"(?P<count>\d{{1,3}}\.\d\d?|{N}|an?(?= (?!second))|another"
    r"|(?:a )?couple(?: of)?|(?<=within )the)(?P<half> and a half)?|half(?: an?)?)"
    r"(?: more| extra| full| whole| business| working)?[ -]?"
    r"(?:(?P<unit>s|mi|h|d|w|mo|y)(?:(?<=s)ec(?:ond)?s?|(?<=mi)n(?:ute)?s?|"
    r"(?<=h)(?:ours?|rs?)?|(?<=d)ays?|(?<=w)(?:ee)?ks?|(?<=mo)nths?|(?<=y)ears?))"
    rf"(?P<and_half> and a half)?(?:(?<![eyk]) ?(?:and )?(?P<minutes>{N}) ?m(?:in(?:ute)?s?)?)?"
    r"(?P<or_two> or two)?"
)
def _length(match: Match, now: datetime) -> Piece:
    said = match["count"] or "0"
    if "couple" in said or match["or_two"]:
        said = "2"
    count = float(said) if "." in said else 1 if said in ("another", "the") else number(said)
    if match["half"] or match["and_half"] or not match["count"]:
        count += 0.5
    unit = UNITS[match["unit"]]
    if match["minutes"] and unit == "hours":
        count += number(match["minutes"]) / 60
    return lasting(count, unit)


NAMED_MINUTES = {"a quarter of an hour": 15, "three quarters of an hour": 45, "hour and a half": 90}


@grammar.rule(rf"a fortnight|{any_of(NAMED_MINUTES)}|(?:(?<=for )|(?<=in )|(?<=, ))(\d[05]|5)m")
def _named_length(match: Match, now: datetime) -> Piece:
    if "fortnight" in match[0]:
        return lasting(2, "weeks")
    return lasting(int(match[1] or NAMED_MINUTES[match[0]]), "minutes")


@grammar.rule(
    r"(?:all|(?:the|an?) (?:whole|entire|full)|(?:(?<=for )|(?<=takes )|(?<=take ))an?"
    r"|(?P<count>two|three|[23]))"
    r" (?P<part>morning|afternoon|evening)(?(count)s)"
)
def _whole_parts(match: Match, now: datetime) -> Piece:
    return lasting_part(PARTS[match["part"]], number(match["count"] or "1"))


@grammar.rule(r"(\d)hrs? ?([0-5][05])")
def _hours_and_minutes(match: Match, now: datetime) -> Piece:
    return lasting(60 * int(match[1]) + int(match[2]), "minutes")


@grammar.rule(rf"({N}|a) (?:class periods?|(pomodoros?))")
def _periods(match: Match, now: datetime) -> Piece:
    return Piece(length=number(match[1]) * (POMODORO if match[2] else CLASS_PERIOD))


def _weekdays(match: Match) -> list[int]:
    weekdays: list[int] = []
    for through, name in re.findall(rf"(- ?|to |through )?\b({WEEKDAY})", match["days"]):
        day = weekday_of(name)
        weekdays += days.weekdays_between(weekdays[-1], day) if through else [day]
    return weekdays


def _repeating(unit: str, every: int) -> Piece:
    return days.repeating("week", 2 * every) if unit == "fortnight" else days.repeating(unit, every)


@repeats.rule(
    rf"(?:once )?{EVERY} (?:({N}|other) )?(day|week|fortnight|month|quarter|year)s?|everyday"
)
def _every(match: Match, now: datetime) -> Piece:
    return _repeating(match[2] or "day", number(match[1] or "1"))


@repeats.rule(f"(bi-?)?((?:week|month|quarter|year)ly|{any_of(ADVERBS)})")
def _regularly(match: Match, now: datetime) -> Piece:
    """Alone it is mostly an adjective: "the weekly report"."""
    piece = _repeating(ADVERBS.get(match[2], match[2][:-2]), 2 if match[1] else 1)
    piece.part = DayPart.EVENING if match[2] == "nightly" else None
    piece.weak = bool(NOUN.match(match.string, match.end()))
    return piece


@repeats.rule(
    rf"{EVERY} (?:week ?day|weeknight|(?:work(?:ing)?|business) ?day|weekend)",
    "week(?:day|night|end)s",
)
def _every_workday_or_weekend(match: Match, now: datetime) -> Piece:
    if "work" in match[0] or "business" in match[0]:
        return days.every_workday()
    piece = days.repeating("week", weekdays=days.WEEKEND if "end" in match[0] else days.WORKDAYS)
    piece.part = DayPart.EVENING if "night" in match[0] else None
    return piece


@repeats.rule(
    rf"(?:{EVERY} (?:(?P<every>other|second|2nd|{N}) )?(?:weeks? on )?"
    rf"|(?=[a-z]{{3,6}}days)){SEVERAL}",
    rf"(?P<every>)(?=(?:{WEEKDAY})(?:/| (?:{WEEKDAY}) )(?:{WEEKDAY})){SEVERAL}",
)
def _every_weekday(match: Match, now: datetime) -> Piece:
    return days.repeating("week", number(match["every"] or "1"), _weekdays(match))


@repeats.rule("mwf|tth")
def _class_days(match: Match, now: datetime) -> Piece:
    return days.repeating("week", weekdays=(0, 2, 4) if match[0] == "mwf" else (1, 3))


@repeats.rule(rf"(?:every ?day|daily),? (?:except|but)(?: on| for)? (?:weekends|{SEVERAL})")
def _every_day_but(match: Match, now: datetime) -> Piece:
    return days.every_day_but(_weekdays(match) if match["days"] else days.WEEKEND)


@repeats.rule(
    rf"(?:the )?{MONTHDAYS}(?: day)? of {EVERY} month",
    rf"(?:{EVERY} month|monthly) on the {MONTHDAYS}",
    rf"{EVERY} {MONTHDAYS}(?: of the month|(?=$|[,.!?]| at ))",
)
def _every_month(match: Match, now: datetime) -> Piece:
    said = re.split(" and (?:the )?", match["days"])
    monthdays = [-1 if day in PORTIONS else number(day) for day in said]
    return days.repeating("month", monthdays=monthdays)


@repeats.rule(
    rf"(?:the )?{NTH_WEEKDAY} of (?:{EVERY}|the) month",
    rf"(?:{EVERY} month|monthly) on the {NTH_WEEKDAY}",
    rf"{EVERY} {NTH_WEEKDAY}(?: of the month)?",
)
def _every_nth_weekday(match: Match, now: datetime) -> Piece:
    nth = -1 if match["nth"] == "last" else number(match["nth"])
    return days.repeating("month", weekdays=_weekdays(match), nth=nth)


@repeats.rule(
    rf"(?:for )?({N}) (?:times|sessions|occurrences)(?! (?:an?|per|each) )(?: in (?:all|total))?"
)
def _count(match: Match, now: datetime) -> Piece | None:
    return Piece(count=count) if (count := number(match[1])) else None
