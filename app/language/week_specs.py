"""Weeks of term as timetables write them: "1-5、7-11单", "第{2-16双}周", "weeks 1-15 (odd)"."""

import re
import unicodedata
from calendar import month_abbr

from app.language.numbers import number

LAST_WEEK = 53
DASH = "[-‐-―−~〜至到]"

_MONTHS = [name.lower() for name in month_abbr]
_PARITIES = {"单": 1, "單": 1, "odd": 1, "双": 0, "雙": 0, "even": 0, "全": None, "每": None}
_PARITY = "|".join(_PARITIES)
_NOISE = re.compile(r"周次:?|[第周週()\[\]{}【】]|weeks?:?|wk")
_ITEM = re.compile(rf"({_PARITY})?(\d\d?)(?:-(\d\d?))?({_PARITY})?")


def read(text: str) -> list[int] | None:
    """The weeks in order, or None if any part of `text` is not understood."""
    text = undated(unicodedata.normalize("NFKC", text).lower().strip())
    text = re.sub("[一二三四五六七八九十]+", lambda found: str(number(found[0])), text)
    text = re.sub(r"(?<=\d)([周週)\]}]+)(?=[第(\[{]*\d)", r"\1,", text)
    text = re.sub(rf" ?\(({_PARITY})[周週]?\)(?=[ ,;、])", r"\1", text)
    text = re.sub(rf"\s*(?:{DASH}+|to)\s*", "-", _NOISE.sub("", text))
    words = [word for word in re.split(r"[\s,;、|/+和]+", text) if word]
    # Standing alone at either end, "odd" speaks of the whole list.
    overall = next((words.pop(n) for n in (-1, 0) if words and words[n] in _PARITIES), "")
    weeks: set[int] = set()
    for word in words:
        if not (item := _ITEM.fullmatch(word)):
            return None
        first, last = int(item[2]), int(item[3] or item[2])
        parities = {_PARITIES.get(each) for each in (item[1], item[4], overall)} - {None}
        if not 1 <= first <= last <= LAST_WEEK or len(parities) > 1:
            return None
        weeks |= {week for week in range(first, last + 1) if parities <= {week % 2}}
    return sorted(weeks) or None


def undated(text: str) -> str:
    """ "1-5" again, from the date that a spreadsheet made of it."""
    chinese = r"(?:\d{4}年)?(\d\d?)月(\d\d?)[日号]"
    numeric = r"\d{4}[-/](\d\d?)[-/](\d\d?)(?: 0?0:00(?::00)?)?"
    if found := re.fullmatch(chinese, text) or re.fullmatch(numeric, text):
        return f"{int(found[1])}-{int(found[2])}"
    found = re.fullmatch(r"(\d\d?)-([a-z]{3})|([a-z]{3})-(\d\d?)", text.lower())
    if found and (month := found[2] or found[3]) in _MONTHS:
        low, high = sorted([_MONTHS.index(month), int(found[1] or found[4])])
        return f"{low}-{high}"
    return text
