"""Numbers as people write them, and lists of weeks as timetables do: "1-5、7-11单"."""

import re
import unicodedata
from calendar import month_abbr

_HAN_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, *range(3, 10)), strict=True))
_HAN_UNITS = {"十": 10, "廿": 20, "百": 100}
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_TEENTHS = (
    "tenth|eleventh|twelfth|thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth"
    "|nineteenth|twentieth"
)
_WORDS = {
    **dict(enumerate(f"{_ONES}|{_TEENS}".split("|"), 1)),
    **{tens * 10: word for tens, word in enumerate(_TENS.split("|"), 2)},
}
_VALUES = {
    **{word: value for value, word in _WORDS.items()},
    **{word: value for value, word in enumerate(f"{_FIRSTS}|{_TEENTHS}".split("|"), 1)},
    **{"thirtieth": 30, "a": 1, "an": 1, "couple": 2, "other": 2, "oh": 0, "and": 0},
}

_DIGIT = "[一二三四五六七八九]"
ZH = (
    rf"(?:(?<![\d.])\d{{1,4}}|(?:[一二两三]百零?)?(?:{_DIGIT}?十{_DIGIT}?|{_DIGIT})"
    rf"|廿{_DIGIT}?|[一二两三]百|[零〇]{_DIGIT}?|两)"
)
EN = rf"(?:\d{{1,4}}|(?:{_TENS})(?:[ -](?:{_ONES}))?|{_TEENS}|{_ONES})"
EN_ORDINAL = (
    rf"(?:\d\d? ?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -]?)?(?:{_FIRSTS})|{_TEENTHS}|thirtieth)"
)


LAST_WEEK = 53
DASH = "[-‐-―−~〜至到]"

_MONTHS = [name.lower() for name in month_abbr]
_PARITIES = {"单": 1, "單": 1, "odd": 1, "双": 0, "雙": 0, "even": 0, "全": None, "每": None}
_PARITY = "|".join(_PARITIES)
_NOISE = re.compile(r"周次:?|[第周週()\[\]{}【】]|weeks?:?|wk")
_ITEM = re.compile(rf"({_PARITY})?(\d\d?)(?:-(\d\d?))?({_PARITY})?")


def number(words: str) -> int:
    """The value of something that `ZH`, `EN` or `EN_ORDINAL` matched."""
    if digits := re.match(r"\d+", words):
        return int(digits[0])
    if "thousand" in words:
        thousands, _word, rest = words.partition("thousand")
        return number(thousands) * 1000 + number(rest)
    if words.isascii():
        return sum(_VALUES[word] for word in re.findall(r"twenty|thirty|[a-z]+", words))
    total = pending = 0
    for char in words:
        if char in _HAN_UNITS:
            total, pending = total + (pending or 1) * _HAN_UNITS[char], 0
        else:
            pending = pending * 10 + _HAN_DIGITS[char]
    return total + pending


def week_list(text: str) -> list[int] | None:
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
