"""The time that a question is about, which may be looser than any that a command could name."""

import re
from dataclasses import replace

from app.language.sentence import Sentence
from app.language.when import When


def gathered(sentence: Sentence) -> Sentence:
    """The sentence with "三点以后" or "Thursday or Friday" as a single time."""
    rules = sentence.grammar.questions
    spelled = said = sentence.masked.restore(sentence.text)
    for shorthand, in_full in rules.shorthands:
        spelled = shorthand.sub(in_full, spelled)
    if spelled != said:
        sentence = Sentence.of(spelled, sentence.now)
    masked = replace(
        sentence.masked, words=dict(sentence.masked.words), whens=dict(sentence.masked.whens)
    )

    def as_one(found: re.Match[str]) -> str:
        if masked.unread(found[0]):
            return found[0]
        char = next(char for char in found[0] if char in masked.whens)
        when = _covering(masked.times(found[0]))
        if found.re is rules.onwards:
            when = when.model_copy(update={"is_onwards": True})
        masked.words[char], masked.whens[char] = masked.restore(found[0]), when
        return char

    masked.text = rules.onwards.sub(as_one, rules.several.sub(as_one, masked.text))
    return replace(sentence, masked=masked)


def _covering(times: list[When]) -> When:
    """From the first day to the last. Hours are kept unless they differ from day to day."""
    timed = [when for when in times if when.clock or when.part]
    whole = timed[0] if timed else times[0]
    if len({(when.clock, when.end_clock, when.part) for when in timed}) > 1:
        whole = When(text=whole.text, offset=whole.offset)
    days = sorted({day for when in times for day in (when.day, when.last_day) if day})
    if not days:
        return whole
    return whole.model_copy(update={"day": days[0], "last_day": days[-1] if days[1:] else None})
