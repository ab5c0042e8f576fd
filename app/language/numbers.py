"""Numbers as people write them, in digits, Chinese numerals or English words."""

import re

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
