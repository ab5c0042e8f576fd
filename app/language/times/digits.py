"""Dates and clock times in digits alone, which any language may use."""

from dataclasses import replace
from datetime import date, datetime

from app.language.times import days
from app.language.times.grammar import Grammar, Match, Piece, clock

# Identifiers, versions and paths hold such digits too: "REQ-05-12", "v1.5.20", "a/3/4".
grammar = Grammar(script=r"\d", frame=r"(?<![0-9a-su-z_#$/.])(?<![a-z]-)(?:{})(?![\d/%]|\.\d)")

INTRODUCTIONS = (
    "on ",
    "by ",
    "due ",
    "before ",
    "until ",
    "to ",
    "for ",
    "from ",
    "在",
    "到",
    "截止",
)


@grammar.rule(
    r"((?:19|20)\d\d) ?([./\\-]) ?(\d\d?) ?\2 ?(\d\d?)[日号]?",
    r"(20[1-4]\d)()(0[1-9]|1[0-2])([0-2]\d|3[01])(?![a-z.]\w)",
)
def _year_first(match: Match, now: datetime) -> Piece:
    return Piece(day=date(int(match[1]), int(match[3]), int(match[4])))


@grammar.rule(
    r"(?P<a>\d\d?)/(?P<b>\d\d?)(?:/(?P<year>\d{4}|\d\d))?",
    r"(?P<a>\d\d?) ?(?P<mark>[/\\.-]) ?(?P<b>\d\d?) ?(?P=mark) ?(?P<year>(?:19|20)\d\d)",
)
def _month_and_day(match: Match, now: datetime) -> Piece | None:
    """The month comes first unless it cannot."""
    month, day = int(match["a"]), int(match["b"])
    year = int(match["year"]) if match["year"] else None
    if year is None and (match[0] == "24/7" or min(month, day) > 12 or not 0 < day < 32):
        return None
    fraction = year is None and month < day <= 5 and len(match[0]) == 3
    if month > 12:
        month, day = day, month
    weak = fraction and not match.string.endswith(INTRODUCTIONS, 0, match.start())
    return Piece(day=days.dated(now.date(), day, month, year), weak=weak)


@grammar.rule(
    r"(?:(?<=\bon )|(?:(?<=day )|(?<=day, ))(?=\d\d?-))(?P<a>\d\d?)[.-]"
    r"(?P<b>1[3-9]|[23]\d|(?<=-)0\d)(?P<year>)(?! ?[ap]\.?m)(?<!\.30)",
    r"(?P<a>\d\d?)-(?P<b>\d\d?)-(?P<year>\d\d)(?!-)",
    r"(?<![:-])(?P<a>0\d|\d\d?(?=-\d\d? \d\d?:\d\d))-(?P<b>\d\d)(?P<year>)(?![:点时-])",
    r"(?<=\bon )(?P<a>\d\d?)\.(?P<b>\d\d?)\.(?P<year>\d\d)",
    r"(?P<a>[0-3]\d)\.(?P<b>[0-3]\d)\.(?P<year>\d\d)",
    r"(?P<a>\d\d?)/(?P<year>(?:19|20)\d\d)/(?P<b>\d\d?)",
    r"(?P<a>[0-3]?\d) (?P<b>[0-3]?\d) (?P<year>20[1-4]\d)",
    r"(?P<year>20[1-4]\d) (?P<a>[01]?\d) (?P<b>[0-3]?\d)",
)
def _loosely_written(match: Match, now: datetime) -> Piece | None:
    """These could be other numbers, so an impossible date is no date."""
    try:
        return _month_and_day(match, now)
    except ValueError:
        return None


@grammar.rule(
    r"(?<=\bat )([01]\d|2[0-3])h?([0-5]\d)(?= ?(?:$|[,.!?]|on |today|tomorrow))",
    r"(?:(?<=day )|(?<=day, )|(?<=row )|(?<=row, ))(0\d|1[0-8])([03]0|[14]5)(?=$|[,.!?])",
    r"(1?\d|2[0-3])\.([03]0|[14]5)",
)
def _compact_clock(match: Match, now: datetime) -> Piece:
    dotted = "." in match[0]
    return replace(clock(int(match[1]), int(match[2]), exact=not dotted), weak=dotted)


@grammar.rule(r"(?<!\d:)(\d\d?):(\d\d)(?::\d\d)?")
def _clock(match: Match, now: datetime) -> Piece | None:
    hour = int(match[1])
    return clock(hour, int(match[2]), exact=match[1].startswith("0")) if hour < 30 else None
