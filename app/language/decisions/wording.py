"""The words of a finding: its subject, its text, and the date that it names."""

import re
from collections.abc import Sequence
from datetime import datetime, time
from itertools import dropwhile, groupby

from dateutil.relativedelta import relativedelta

from app.language import times
from app.language.decisions import features
from app.language.decisions.features import PERSON, TELLING, VALUES
from app.language.decisions.talk import Models, Utterance

_OPENING = re.compile(
    r"^(?:(?:(?:我们|咱们?)?(?:商量好|决定|确定|就这么定|定)了|结论|好的?|行|嗯+|ok|decided|decision"
    r"|conclusion)[，,：: ]+|那[就么]?(?![个家天些边])|要不(?!要)然?|不如|我?建议|我觉得"
    r"|(?:我们|咱们?)(?:决定|就)?|(?:then|so|how about|i think) |[-*•] |\d[.、] ?(?!\d))+",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:[，, ]?(?:就这么定了?|怎么样|咋样|如何|行不行?|行吗|可以吗|好不好)"
    r"|[吧呗哈。.！!？?~ ]){1,6}$"
)
_NO_SUBJECT = (
    *VALUES,
    *",:?$",
    "seal",
    "ask",
    "or",
    "then",
    "we",
    "end",
    "lasting",
    "open",
    "own",
    "will",
    "change",
)
_NO_START = ("please", "agree", "decide")
_CODE = re.compile(r"\b[A-Z]{2,12}-\d{1,8}", re.ASCII)
_CHOICE = re.compile(r"(?<=[一-鿿]{2})[用选] ?[A-Za-z].*")
_ONE_WORD = re.compile(r"[一-鿿]{1,4}|[A-Za-z]{1,12}")
_DAY_ALONE = re.compile(r"[\d一二三四五六七八九十][号日]|\d(?:st|nd|rd|th)")
_MONTH = re.compile(
    r"[月周]|\b(?:month|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE
)
_LATER = re.compile(r"推|延|往后|push|postpone|delay|slip", re.IGNORECASE)
_EARLIER = re.compile(r"提前|往前|forward|earlier", re.IGNORECASE)
_LONGEST_SUBJECT = 12
"""In tokens."""


def subject(said: Utterance, models: Models, eagerness: float = 0.5) -> str:
    """The words that would title what it is about, if it has any. Never a date or a figure."""
    if code := _CODE.search(said.text):
        return code[0]
    tags = models["subject"].tag(features.for_subject(said.tokens), "subject", eagerness)
    pairs = zip(tags, said.tokens, strict=True)
    marked = [tag == "subject" and token.kind not in _NO_SUBJECT for tag, token in pairs]
    # What something is changed to is no name for it: the next choice will differ.
    chosen = [
        said.text[t.end :].lstrip()
        for t in said.tokens
        if t.kind == "change" and not t.word.isascii()
    ]
    found = [_CHOICE.sub("", words) for words in _stretches(said, marked)]
    return next((one for one in found if not any(rest.startswith(one) for rest in chosen)), "")


def asked_about(said: Utterance, lead: Sequence[Utterance], models: Models) -> str:
    """The subject of the question that a statement answers."""
    for distance, asked in enumerate(lead[:3]):
        is_answer = len(asked.grams & said.grams) > 1 or (distance < 2 and len(said.grams) < 12)
        if asked.act in ("q", "open") and is_answer:
            return borrowed(subject(asked, models, 1))
    return ""


def borrowed(subject: str) -> str:
    """Recalling a line that is not quoted erases nothing, so it may lend only one plain word."""
    return subject if _ONE_WORD.fullmatch(subject) else ""


def longest_name(said: Utterance) -> str:
    """For a statement in which no subject was found."""
    marked = [token.kind in TELLING and token.kind not in VALUES for token in said.tokens]
    return max(_stretches(said, marked), key=len, default=said.text[:_LONGEST_SUBJECT])


def _stretches(said: Utterance, marked: Sequence[bool]) -> list[str]:
    runs = groupby(zip(marked, said.tokens, strict=True), key=lambda pair: pair[0])
    stretches = ((token for _mark, token in run) for mark, run in runs if mark)
    kept = (
        [*dropwhile(lambda token: token.kind in _NO_START, run)][:_LONGEST_SUBJECT]
        for run in stretches
    )
    found = (said.text[run[0].start : run[-1].end] for run in kept if features.grams(run))
    return [
        re.sub(r"^(?:做|[采选]用 ?|use |the |going with )(?=..)", "", words)
        for words in found
        if len(words) > 1
    ]


def statement(said: Utterance) -> str:
    """Without the words that only propose or announce it, and with "I" named if it is an owner."""
    text = _CLOSING.sub("", _OPENING.sub("", said.text)) or said.text
    if said.line.speaker and features.has(text, "own"):
        mine = re.compile(r"(?:^|(?<=\w))我(?=来|负责|包|接|跟)|\bI(?:['’]ll| will)\b")
        text = mine.sub(lambda me: said.line.speaker + " will" * me[0].isascii(), text, count=1)
    return text


def headed(text: str, subject: str) -> str:
    """So that it can be read alone."""
    is_named = features.grams_of(subject) <= features.grams_of(text)
    return text if is_named else subject + (": " if text.isascii() else "：") + text


def work_in(request: str, who: str, at: datetime) -> str:
    """A request as a task's title: without who is asked, the date, or the asking."""
    for when in reversed(times.scan(request, at).times):
        request = request[: when.offset] + " " + request[when.offset + len(when.text) :]
    tokens = features.tokenize(request, [who])
    telling = [token for token in tokens if token.kind in TELLING and token.kind != PERSON]
    return " ".join((request[telling[0].start : telling[-1].end] if telling else request).split())


def due_at(text: str, at: datetime, old: datetime | None = None) -> datetime | None:
    """The last date named, since a change names the old one first. `old` is what it changes."""
    found = times.scan(text, at).times
    dated = [when for when in found if when.day] or found
    if not dated or dated[-1].rule:
        return None
    if old and _DAY_ALONE.search(dated[-1].text) and not _MONTH.search(dated[-1].text):
        moved = due_at(dated[-1].text, _month_from(old.astimezone(at.tzinfo), text))
        if moved and moved > at:
            return moved
    day = dated[-1].last_day or dated[-1].day
    return dated[-1].moment(at) or (datetime.combine(day, time(23, 59), at.tzinfo) if day else None)


def _month_from(old: datetime, text: str) -> datetime:
    """Where to look for a day with no month. The 28th put off to the 3rd crosses into the next."""
    day = old.replace(hour=0, minute=0, second=0)
    if _EARLIER.search(text):
        month_ago: datetime = day + relativedelta(months=-1, days=1)
        return month_ago
    return day if _LATER.search(text) else day.replace(day=1)
