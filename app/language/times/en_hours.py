"""English clock times, parts of the day and lengths."""

import re
from datetime import datetime, time, timedelta

from app.language.numbers import EN as N
from app.language.numbers import number
from app.language.times import links
from app.language.times.en_days import WHOLE_WORDS
from app.language.times.grammar import (
    CLASS_PERIOD,
    END_OF_WORK,
    POMODORO,
    Grammar,
    Match,
    Part,
    Piece,
    any_of,
    clock,
    lasting,
    lasting_part,
    present,
)

grammar = Grammar(script="[a-z]", frame=WHOLE_WORDS)

PARTS = {
    **{"morning": Part.MORNING, "early morning": Part.EARLY, "afternoon": Part.AFTERNOON},
    **{"evening": Part.EVENING, "night": Part.EVENING, "dinnertime": Part.DUSK},
    **dict.fromkeys(["lunchtime", "lunch time"], Part.MIDDAY),
}
ROUTINE = {
    **dict.fromkeys(["before work", "before breakfast", "after breakfast", "at dawn"], Part.EARLY),
    **dict.fromkeys(["at lunch", "over lunch", "during lunch"], Part.MIDDAY),
    **dict.fromkeys(["after lunch", "before dinner"], Part.AFTERNOON),
    **dict.fromkeys(["after work", "after dinner"], Part.EVENING),
    **{"before lunch": Part.MORNING, "before bed": Part.NIGHT, "at bedtime": Part.NIGHT},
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
    parts = {"am": Part.MORNING, "morn": Part.MORNING, "eve": Part.EVENING}
    return Piece(part=parts.get(match[0], Part.AFTERNOON), weak=True)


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
