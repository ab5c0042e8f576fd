"""Chinese recurrence."""

import re
from dataclasses import replace
from datetime import datetime

from app.language.numbers import ZH as N
from app.language.numbers import number
from app.language.times import days
from app.language.times.grammar import Grammar, Match, Part, Piece
from app.language.times.zh_days import HAN, WEEK, WEEKDAY, WEEKDAYS, WHICH, shift_of, unit_of

grammar = Grammar(script=HAN)

SEVERAL = rf"(?P<days>{WEEKDAY}(?:(?:[、,和与及到至~-]?{WEEK}|[、,和与及到至~-])?{WEEKDAY}){{0,6}})"
MONTHLY = rf"每(?P<every>{N})?个?月的?"


def _weekdays(match: Match) -> list[int]:
    weekdays: list[int] = []
    for through, name in re.findall(rf"([到至~-])?{WEEK}?([{''.join(WEEKDAYS)}])", match["days"]):
        day = WEEKDAYS[name]
        weekdays += days.weekdays_between(weekdays[-1], day) if through else [day]
    return weekdays


@grammar.rule(
    rf"(?:每(隔)?|(隔)(?=周|.{{0,2}}[天日]一次))({N})?个?"
    rf"(天|日|{WEEK}|月|季度|半年|年)(?:一次)?|天天"
)
def _every(match: Match, now: datetime) -> Piece:
    every, unit = number(match[3] or "1"), unit_of(match[4] or "天")
    # "每隔一天" skips one day, yet "每隔三天" is commonly every third.
    skips = every == 1 and (match[1] or match[2]) and unit != "half"
    return days.repeating(unit, 2 if skips else every)


@grammar.rule("每隔?半个?月")
def _fortnightly(match: Match, now: datetime) -> Piece:
    return days.repeating("week", 2)


@grammar.rule("每(?:(早|晨)上?|[晚夜]上?)")
def _every_part(match: Match, now: datetime) -> Piece:
    return Piece(rule="FREQ=DAILY", part=Part.EARLY if match[1] else Part.EVENING)


@grammar.rule("每个?工作日|工作日的?每天|工作日(?=的?[早上中下晚\\d])|每个?周末|周末每天")
def _every_workday_or_weekend(match: Match, now: datetime) -> Piece:
    if "末" in match[0]:
        return days.repeating("week", weekdays=days.WEEKEND)
    return days.every_workday()


@grammar.rule(
    rf"(?:每逢?个?|逢|(?P<skip>每?隔一?)|每隔?(?P<every>{N})个?)(?:{WEEK}的?)?{WEEK}{SEVERAL}",
    rf"(?<![到至~-])(?P<skip>)(?P<every>){WEEK}{SEVERAL}的?每天",
)
def _every_weekday(match: Match, now: datetime) -> Piece:
    every = 2 if match["skip"] else number(match["every"] or "1")
    return days.repeating("week", every, _weekdays(match))


@grammar.rule(
    rf"(?:{WHICH})?{WEEK}(?P<days>[一二三四五](?:、?[二三四五六日]){{1,5}})"
    r"(?=$|[ ,。的都早晚\d]|[上中下]午)"
)
def _listed_weekdays(match: Match, now: datetime) -> Piece:
    """ "周一三五" is a habit, and "下周一三五" is one week's."""
    piece = days.repeating("week", weekdays=_weekdays(match))
    if match["which"]:
        piece.day, piece.until = days.period(now.date(), "week", shift_of(match["which"]))
    return piece


@grammar.rule(r"每?(?P<days>一三五|二四六)(?=[早晚\d]|[上中下]午|[一二三四五六七八九十]+点)")
def _alternate_weekdays(match: Match, now: datetime) -> Piece:
    return days.repeating("week", weekdays=_weekdays(match))


@grammar.rule(rf"(?:每个?|逢)?(?P<parity>[单双])周的?(?:{WEEK}|(?=[一二三四五六])){SEVERAL}")
def _odd_or_even_weeks(match: Match, now: datetime) -> Piece:
    week = 1 if match["parity"] == "单" else 2
    return replace(days.repeating("week", 2, _weekdays(match)), term_weeks=(week, week))


@grammar.rule(
    rf"除了?(?:周末|{WEEK}{SEVERAL})[之以]?外?,?每天", rf"每天[,(]?除了?(?:周末|{WEEK}{SEVERAL})\)?"
)
def _every_day_but(match: Match, now: datetime) -> Piece:
    return days.every_day_but(_weekdays(match) if match["days"] else days.WEEKEND)


@grammar.rule(
    rf"{MONTHLY}(?:(?P<days>(?:{N}[日号]?[、,和及]){{0,3}}{N})[日号]"
    "|月?(?P<first>初|第一天)|月?[底末]|最后一天)"
)
def _every_month(match: Match, now: datetime) -> Piece:
    said = [number(day) for day in re.findall(N, match["days"] or "")]
    monthdays = said or [1 if match["first"] else -1]
    return days.repeating("month", number(match["every"] or "1"), monthdays=monthdays)


@grammar.rule(rf"{MONTHLY}(?:第(?P<nth>{N})|最后一)(?:个|个?{WEEK}的?){WEEK}(?P<days>{WEEKDAY})")
def _every_nth_weekday(match: Match, now: datetime) -> Piece:
    nth = number(match["nth"]) if match["nth"] else -1
    return days.repeating("month", number(match["every"] or "1"), _weekdays(match), nth=nth)


@grammar.rule(rf"{MONTHLY}(第|最后)一个工作日")
def _every_nth_workday(match: Match, now: datetime) -> Piece:
    piece = days.repeating("month", number(match["every"] or "1"), days.WORKDAYS)
    return Piece(rule=f"{piece.rule};BYSETPOS={1 if match[2] == '第' else -1}")


@grammar.rule("每个?季度的?(?:(初)|[末底])")
def _every_quarter(match: Match, now: datetime) -> Piece:
    day = days.coming_portion(now.date(), "quarter", "start" if match[1] else "end").day
    return replace(days.repeating("quarter", monthdays=[1 if match[1] else -1]), day=day)


@grammar.rule(rf"(?:[一总]?共|连续|重复|连[上开])[上开]?({N}) ?[次期场讲回]")
def _count(match: Match, now: datetime) -> Piece | None:
    return Piece(count=count) if (count := number(match[1])) else None
