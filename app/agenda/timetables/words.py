"""Weekdays, sections, weeks and times, alone or in a phrase such as "2-17周 星期一[11-13节]"."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import date, time, timedelta
from itertools import pairwise

from dateutil.parser import parserinfo

from app.agenda.day import Hours
from app.agenda.hours import read_ranges
from app.agenda.timetables.cells import Course
from app.core.errors import BadInput
from app.core.i18n import _
from app.language.numbers import DASH, number, undated, week_list

LAST_SECTION = 30
FEWEST_IN_MORNING = 4
AFTERNOON, EVENING = time(13), time(18)

_HAN = "[一二三四五六七八九十]"
_DAYS = {name: n for n, name in enumerate("一二三四五六日")} | {"天": 6, "七": 6}
_DAYS |= {str(n + 1): n for n in range(7)}
_DAYS |= {name: n for n, name in enumerate(["mon", "tue", "wed", "thu", "fri", "sat", "sun"])}
_ENGLISH_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_CLOCK = r"\d\d?: ?\d\d(?::00)?(?: ?[ap]m)?"
_PARITY = r"[ (|]{0,2}[单双][周]?\)?"
_WEEK_ITEM = rf"[单双]?第?\d{{1,3}}(?:周?{DASH}第?\d{{1,3}})?(?:\(?[单双]\)?)?"
_WEEK_MARK = r"(?:\(周\)|[\]})]?[单双]?周(?!学时|次|[一二三四五六日天](?!教)))"
_WEEK_GROUP = (
    rf"(?:[单双]周 ?)?第?[\[{{(]?{_WEEK_ITEM}(?:[,、] ?{_WEEK_ITEM}){{0,52}}"
    rf"(?:{_WEEK_MARK}(?:{_PARITY})?|\([单双]周\))"
)
_WEEK_LIST = rf"{_WEEK_ITEM}(?:[,、] ?{_WEEK_ITEM}){{0,52}}"
_PART_OF_DAY = r"[上中下]\s*午|早\s*[晨上]|晚\s*[上间]|morning|afternoon|evening"

PART_OF_DAY = re.compile(_PART_OF_DAY, re.I)
WEEKDAY = re.compile(
    rf"(?:星期|礼拜)[一二三四五六日天七1-7]|周[一二三四五六日天]|\b{_ENGLISH_DAY}\b", re.I
)
SECTIONS = re.compile(
    rf"(?:(?:{_PART_OF_DAY}|晚) ?)?第?[\[(]?(?:(?<!\d)\d+(?:(?:节?{DASH}第?|[,、])\d+){{0,15}}"
    rf"|(?<![期周]){_HAN}{{1,4}}(?:(?:{DASH}|[,、]){_HAN}{{1,2}}){{0,15}})[\])]?小?节[\])]?"
)
WEEKS = re.compile(
    rf"(?<![共\d]){_WEEK_GROUP}(?:[,、] ?{_WEEK_GROUP}){{0,52}}"
    rf"|第{_HAN}+(?:周?{DASH}第?{_HAN}+)?周(?:{_PARITY})?"
    rf"|(?:\bweeks?|周[次数]):? ?{_WEEK_LIST}(?: ?\(?(?:odd|even)\)?)?(?:周(?:{_PARITY})?)?",
    re.I,
)
HOURS = re.compile(rf"{_CLOCK}\s*(?:{DASH}+|to|\n)\s*{_CLOCK}", re.I)
_DATE = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[日号]?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)")
_NAMED_MONTH = re.compile(
    r"(?:\d\d?(?:st|nd|rd|th)?[ -][a-z]{3,9}\.?|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?)"
    r",?[ -](?:20)?\d\d",
    re.I,
)
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00)?|12:00(?::00)? ?AM)$")
_SPREADSHEET_EPOCH = date(1899, 12, 30)

_PATTERNS = {"hours": HOURS, "weeks": WEEKS, "weekday": WEEKDAY, "sections": SECTIONS}
_NO_PLACE = {"无", "无地点", "待定", "未排地点", "未安排", "-", "null", "n/a"}


def plain(text: str) -> str:
    """With narrow digits and punctuation, and every character in its place."""
    narrow = (unicodedata.normalize("NFKC", char) for char in text)
    same = (new if len(new) == 1 else old for old, new in zip(text, narrow, strict=True))
    return "".join(same).translate(str.maketrans("【】週節單雙", "[]周节单双"))


def find_weekday(text: str) -> int | None:
    """From a cell that holds a weekday and at most a date."""
    text = plain(text).lower()
    if (found := WEEKDAY.search(text)) and re.fullmatch(
        r"[\W\d月日]*", WEEKDAY.sub("", text, count=2)
    ):
        return _DAYS[found[0][:3] if found[0].isascii() else found[0][-1]]
    return _DAYS.get(text) if not text.isascii() else None


def read_weekday(text: str) -> int:
    found = _DAYS.get(plain(text).removesuffix(".0").lstrip("0周"), find_weekday(text))
    if found is None or len({find_weekday(each) for each in WEEKDAY.findall(text)}) > 1:
        raise BadInput(_("“%(text)s” is not a weekday such as 3 or Wednesday.", text=text[:40]))
    return found


def read_weeks(text: str) -> tuple[int, ...]:
    if not (found := week_list(re.sub(r"^(\d+)\.0$|^周数:?", r"\1", text))):
        raise BadInput(_("“%(text)s” is not a list of weeks such as 1-8,10.", text=text[:40]))
    return tuple(found)


def read_sections(text: str) -> tuple[int, ...]:
    """ "3-4节", "第三、四节", "03-04-05" and "0304"."""
    bare = undated(PART_OF_DAY.sub("", plain(text)).strip()).lower()
    bare = re.sub(r"[第小节晚()\[\]]|\.0$|periods?", "", bare)
    bare = re.sub(f"{_HAN}+", lambda run: _han_sections(run[0]), bare)
    found: list[int] = []
    for word in re.split(r"[\s,、;/]+", re.sub(rf" ?{DASH}+ ?", "-", bare).strip()):
        if re.fullmatch(r"\d{3,40}", word):
            numbers = [int(each) for each in re.findall("..", word.zfill(len(word) + 1 & ~1))]
        elif re.fullmatch(r"\d\d?(-\d\d?)*", word):
            numbers = [int(each) for each in word.split("-")]
            if len(numbers) == 2:
                numbers = list(range(numbers[0], numbers[1] + 1))
        else:
            numbers = []
        found += numbers or [0]
    if found[0] < 1 or found[-1] > LAST_SECTION or any(a >= b for a, b in pairwise(found)):
        raise BadInput(_("“%(text)s” is not a range of sections such as 3-4.", text=text[:40]))
    return tuple(found)


def counts_from(text: str) -> time | None:
    """ "下午1-2节" counts within the afternoon, and "下午5-6节" through the day."""
    if read_sections(text)[0] > FEWEST_IN_MORNING:
        return None
    if re.search(r"下\s*午|afternoon", text, re.I):
        return AFTERNOON
    return EVENING if re.search("晚|evening", text, re.I) else None


def clock(text: str) -> str:
    """A spreadsheet's 0.375 is 09:00."""
    if not re.fullmatch(r"0\.\d+", text):
        return text
    return "{}:{:02}".format(*divmod(round(float(text) * 24 * 60), 60))


def read_hours(text: str) -> Hours:
    with suppress(ValueError):
        (found,) = read_ranges(re.sub(r"(?<=\d) ?\n(?=\d)", "-", text))
        if found.start < found.end:
            return found
    raise BadInput(_("“%(text)s” is not a range such as 09:00-12:00.", text=text[:40]))


def find_day(text: str) -> date | None:
    """Only one that cannot be another day, as 03/04/2026 can, or a course's code."""
    days = set() if text.isdecimal() else set(possible_days(text).values())
    return days.pop() if len(days) == 1 else None


def possible_days(text: str) -> dict[bool, date]:
    """What a cell can mean, by whether the day is taken to come before the month."""
    text = WEEKDAY.sub("", _MIDNIGHT.sub("", plain(text[:60]))).strip(" ,()")
    found = {}
    for day_first in (True, False):
        with suppress(ValueError, OverflowError):
            if (day := _day(text, day_first)) and 1900 <= day.year <= 2200:
                found[day_first] = day
    return found


def _day(text: str, day_first: bool) -> date | None:
    if found := _DATE.fullmatch(text) or re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        one, other, year = int(found[1]), int(found[3]), int(found[4])
        is_day = day_first or (found[2] == "." and other <= 12)
        return date(year + 2000 * (year < 100), *((other, one) if is_day else (one, other)))
    if re.fullmatch(r"[3-6]\d{4}(?:\.0+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
    if _NAMED_MONTH.fullmatch(text):
        month = parserinfo().month(re.sub(r"\d+[a-z]{0,2}|\W", "", text.lower()))
        day, year = map(int, re.findall(r"\d+", text))
        return date(year + 2000 * (year < 100), month or 0, day)
    return None


def _han_sections(run: str) -> str:
    """ "三四" is two sections, and "十一" is one."""
    return ",".join(str(number(each)) for each in re.findall("十[一二三四五六七八九]?|.", run))


@dataclass(frozen=True)
class PhraseMatch:
    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class CoursePhrase:
    """As written. What is not said is empty."""

    weekday: str = ""
    weeks: str = ""
    sections: str = ""
    hours: str = ""
    place: str = ""
    day: str = ""

    def completed(self, other: "CoursePhrase") -> "CoursePhrase":
        names = (each.name for each in fields(self))
        return CoursePhrase(*(getattr(self, name) or getattr(other, name) for name in names))

    def course(self, where: str, title: str) -> Course:
        day = find_day(self.day)
        if not title:
            raise BadInput(_("It has no course name."))
        if not ((self.weekday or self.day) and (self.sections or self.hours)):
            raise BadInput(_("It does not say on which day and in which sections it meets."))
        if self.day and not (day or (self.weeks and self.weekday)):
            if possible_days(self.day):
                raise BadInput(
                    _(
                        "“%(text)s” could have the day or the month first. "
                        "Write it like 2026-03-02.",
                        text=self.day[:40],
                    )
                )
            raise BadInput(_("“%(text)s” is not a date such as 2026-03-02.", text=self.day[:40]))
        if not (self.weeks or day):
            raise BadInput(_("It does not say in which weeks it meets."))
        weekday = day.weekday() if day and not self.weekday else read_weekday(self.weekday)
        weeks = read_weeks(self.weeks) if self.weeks else ()
        if len(weeks) > 1:
            day = None
        if day and day.weekday() != weekday:
            raise BadInput(_("Its date does not fall on its weekday."))
        return Course(
            where,
            title,
            "" if self.place.lower() in _NO_PLACE else self.place,
            weekday,
            weeks,
            read_sections(self.sections) if self.sections else (),
            read_hours(self.hours) if self.hours else None,
            day,
            counts_from(self.sections) if self.sections else None,
        )


def marks(text: str) -> list[PhraseMatch]:
    rest, found = plain(text), []
    for kind, pattern in _PATTERNS.items():
        found += [PhraseMatch(kind, *each.span()) for each in pattern.finditer(rest)]
        rest = pattern.sub(lambda each: "\0" * len(each[0]), rest)
    return sorted(found, key=lambda mark: mark.start)


def meetings(text: str) -> list[CoursePhrase]:
    """Split a phrase into meetings. A second weekday, time or list of weeks begins a new one."""
    found = marks(text)
    groups: list[dict[str, str]] = []
    for mark, end in zip(found, [*(each.start for each in found[1:]), len(text)], strict=False):
        if not groups or mark.kind in groups[-1]:
            groups.append({})
        groups[-1][mark.kind] = plain(text[mark.start : mark.end])
        if place := trimmed(text[mark.end : end]):
            groups[-1].setdefault("place", place)
    # Weeks or a weekday that come first, or only once, hold for what does not name its own.
    for kind in ("weeks", "weekday"):
        said = [group[kind] for group in groups if kind in group]
        if said and (len(said) == 1 or kind in (each.kind for each in found[:2])):
            last = said[0]
            for group in groups:
                last = group.setdefault(kind, last)
    return [CoursePhrase(**group) for group in groups]


def trimmed(text: str) -> str:
    """Without the separators and brackets that were left round it."""
    text = re.sub(r"^[\s,，;；、/|◇@:：\])）}】\[{]+|[\s,，;；、/|◇@\[(（{【\]}]+$", "", text)
    wrapped = re.fullmatch(r"[(（]([^()（）]*)[)）]?", text)
    return wrapped[1] if wrapped else text
