"""Tidying what was read from a list or a notice, once all of it has been seen."""

import re

from app.language.reader.matching import Index, fold
from app.language.reader.sheet import MAKERS, Line, Sheet

_FIRST_PERSON = re.compile(r"我(?!们)|只|给我|\b(?:i|my|mine|only|ours)\b")
_CHOOSING = re.compile(r"我是|只|\b(?:i'm|i am|mine|only)\b")
_HEADED = re.compile(r"(?:题目|主题|subject|topic) ?: ?([^\n]{2,60})")


def tidy(sheet: Sheet) -> None:
    made = [line for line in sheet.lines if line.key in sheet.sources and line.name in MAKERS]
    if len(made) > 1:
        listed = _without_heading(sheet, made)
        kept = _ones_own(sheet, listed)
        others = (line for line in listed if line not in kept and _is_dated(sheet, line))
        sheet.left_out += tuple(str(line.args["title"]) for line in others if "title" in line.args)
        sheet.lines = tuple(line for line in sheet.lines if line in kept or line not in made)
    elif made and (heading := _HEADED.search(fold(sheet.text))):
        title = sheet.text[heading.start(1) : heading.end(1)].strip()
        sheet.put(sheet.things(made[0].key)[0], made[0].name, title=title)


def _without_heading(sheet: Sheet, made: list[Line]) -> list[Line]:
    """A day with no hour, above hours with no day, is only what those are listed under."""
    first, second = (
        [token.shape for token in sheet.sources[line.key] if token.is_time] for line in made[:2]
    )
    is_heading = first == ["day"] and second and not any("day" in shape for shape in second)
    return made[1:] if is_heading and "hour" in second[0] else made


def _ones_own(sheet: Sheet, made: list[Line]) -> list[Line]:
    """With "I am in Year 4" beside a notice, only the things that it shares a word with."""
    undated = [line for line in made if not _is_dated(sheet, line)]
    said = [aside.text for aside in sheet.asides] + [_words(sheet, line) for line in undated]
    own = " ".join(words for words in said if _FIRST_PERSON.search(fold(words)))
    listed = {line.key: _words(sheet, line) for line in made if _words(sheet, line) not in own}
    shared = Index(listed.values()).overlaps(own)
    overlaps = {key: shared.get(words, 0) for key, words in listed.items()}
    least, most = min(overlaps.values(), default=0), max(overlaps.values(), default=0)
    if most - least < (0.4 if _CHOOSING.search(fold(own)) else 0.9) or not (
        "\n" in sheet.text or len(sheet.text) > 50
    ):
        return made
    return [line for line in made if overlaps.get(line.key, -1) - least > (most - least) * 0.4]


def _is_dated(sheet: Sheet, line: Line) -> bool:
    return any(token.is_time for token in sheet.sources[line.key])


def _words(sheet: Sheet, line: Line) -> str:
    tokens = (token for token in sheet.sources[line.key] if not token.is_time)
    return " ".join(sheet.text[token.start : token.end] for token in tokens)
