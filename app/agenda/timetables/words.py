"""Weekdays, sections, weeks and times, alone in a cell or among other words."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from itertools import pairwise

from app.agenda.day import Hours
from app.agenda.profile_hours import read_ranges
from app.core.errors import BadInput
from app.core.i18n import _
from app.language import week_specs
from app.language.numbers import number
from app.language.week_specs import DASH

LAST_SECTION = 30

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

WEEKDAY = re.compile(
    rf"(?:星期|礼拜)[一二三四五六日天七1-7]|周[一二三四五六日天]|\b{_ENGLISH_DAY}\b", re.I
)
SECTIONS = re.compile(
    rf"第?[\[(]?(?:(?<!\d)\d+(?:(?:节?{DASH}第?|[,、])\d+){{0,15}}"
    rf"|(?<![期周]){_HAN}{{1,4}}(?:(?:{DASH}|[,、]){_HAN}{{1,2}}){{0,15}})[\])]?小?节[\])]?"
)
WEEKS = re.compile(
    rf"(?<![共\d]){_WEEK_GROUP}(?:[,、] ?{_WEEK_GROUP}){{0,52}}"
    rf"|第{_HAN}+(?:周?{DASH}第?{_HAN}+)?周(?:{_PARITY})?"
    rf"|(?:\bweeks?|周[次数]):? ?{_WEEK_LIST}(?: ?\(?(?:odd|even)\)?)?(?:周(?:{_PARITY})?)?",
    re.I,
)
HOURS = re.compile(rf"{_CLOCK}\s*(?:{DASH}+|to|\n)\s*{_CLOCK}", re.I)
_DATE = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?(?:[ T]0?0:00(?::00)?)?")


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


def weekday(text: str) -> int:
    found = _DAYS.get(plain(text).removesuffix(".0").lstrip("0周"), find_weekday(text))
    if found is None or len({find_weekday(each) for each in WEEKDAY.findall(text)}) > 1:
        raise BadInput(_("“%(text)s” is not a weekday such as 3 or Wednesday.", text=text[:40]))
    return found


def weeks(text: str) -> tuple[int, ...]:
    if not (found := week_specs.read(re.sub(r"^(\d+)\.0$|^周数:?", r"\1", text))):
        raise BadInput(_("“%(text)s” is not a list of weeks such as 1-8,10.", text=text[:40]))
    return tuple(found)


def sections(text: str) -> tuple[int, ...]:
    """ "3-4节", "第三、四节", "03-04-05" and "0304"."""
    bare = re.sub(r"[第小节()\[\]]|\.0$|periods?", "", week_specs.undated(plain(text)).lower())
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


def hours(text: str) -> Hours:
    with suppress(ValueError):
        (found,) = read_ranges(re.sub(r"(?<=\d) ?\n(?=\d)", "-", text))
        if found.start < found.end:
            return found
    raise BadInput(_("“%(text)s” is not a range such as 09:00-12:00.", text=text[:40]))


def find_day(text: str) -> date | None:
    """The year comes first, since 03/04/2026 is two different days."""
    with suppress(ValueError):
        if (found := _DATE.fullmatch(plain(text))) and 1900 <= int(found[1]) <= 2200:
            return date(*map(int, found.groups()))
    return None


def _han_sections(run: str) -> str:
    """ "三四" is two sections, and "十一" is one."""
    return ",".join(str(number(each)) for each in re.findall("十[一二三四五六七八九]?|.", run))
