"""The details of a command that makes something new."""

import re

from app.language import titles
from app.language.reading import Act, Item, Reading, Verb
from app.language.sentence import Sentence

_NAMED_FREELY = (Verb.CREATE_PLAN, Verb.CREATE_PROJECT)


def read(sentence: Sentence, verb: Verb, found: re.Match[str], background: str) -> Reading:
    words, parts = sentence.grammar.details, found.groupdict("")
    clause, name, rest = found.string, parts.get("name", ""), parts.get("title", "")
    frame = clause.removesuffix(rest).replace(name, "", 1)
    if "verb" in parts:
        rest = clause[: found.start("verb")] + clause[found.end("verb") :]
    if verb in _NAMED_FREELY or words.naming.search(rest):
        clause, rest = (_with_opening_time(sentence, rest, piece) for piece in (clause, rest))
    items: tuple[Item, ...] = ()
    if verb is Verb.CREATE_PLAN:
        kept, items = _split_items(sentence, name, rest)
        clause, rest = clause.removesuffix(rest) + kept, kept
    pieces = [rest, name, background] if words.naming.search(rest) else [name, rest, background]
    if sentence.grammar.commands.reminder.search(frame) and verb is Verb.CREATE_TASK:
        return _reminder(sentence, [rest, name, background], clause, background)
    piece = next((piece for piece in pieces if sentence.title(piece)), "")
    said = clause if sentence.masked.time(clause) else background + clause
    reading = plain(sentence, verb, piece, said)
    if sentence.grammar.commands.noting.search(frame) and (chores := _chores(sentence, rest)):
        # One card makes several tasks only as a plan.
        return reading.model_copy(update={"verb": Verb.CREATE_PLAN, "items": chores})
    if verb is Verb.CREATE_TASK and not words.task.search(frame) and _is_meeting(sentence, reading):
        reading = reading.model_copy(update={"verb": Verb.CREATE_EVENT})
    return reading.model_copy(update={"items": items})


def plain(sentence: Sentence, verb: Verb, named_in: str, said: str) -> Reading:
    """`said` is the whole command, and `named_in` the part of it that holds the title."""
    if verb is not Verb.CREATE_EVENT:
        said = titles.settle_times(named_in, sentence.masked, sentence.grammar.details, said)
    reading, title = sentence.details(Act.COMMAND, said), sentence.title(named_in)
    deadlines = (when for when in sentence.masked.times(said) if when.is_deadline)
    when = reading.when if verb is Verb.CREATE_EVENT else next(deadlines, reading.when)
    if verb is Verb.CREATE_TASK and when and when.rule:
        verb = Verb.CREATE_EVENT
    priority = sentence.priority(said.replace(title or "", "", 1))
    return reading.model_copy(
        update={"verb": verb, "title": title, "when": when, "priority": priority}
    )


def split_reminder(sentence: Sentence) -> tuple[str, re.Match[str] | None]:
    """Take off a closing "提前十分钟提醒我"."""
    body = sentence.body
    found = sentence.grammar.details.also_remind.search(body)
    if found and sentence.without_lead(body[: found.start() + 1]):
        return body[: found.start()], found
    return body, None


def with_reminder(reading: Reading, found: re.Match[str] | None, sentence: Sentence) -> Reading:
    if found is None:
        return reading
    return reading.model_copy(
        update={
            "wants_reminder": True,
            "remind": sentence.masked.time(found[0]) or reading.remind,
            "remind_before": sentence.masked.length(found[0]),
            "unread_time": reading.unread_time or sentence.masked.unread(found[0]),
        }
    )


def _reminder(sentence: Sentence, pieces: list[str], clause: str, background: str) -> Reading:
    words = sentence.grammar.details
    piece = next((piece for piece in pieces if sentence.title(piece)), "")
    reading = plain(sentence, Verb.CREATE_TASK, piece, clause + background)
    changes: dict[str, object] = {"wants_reminder": True}
    if reading.verb is Verb.CREATE_EVENT:
        return reading.model_copy(update=changes)
    times = sentence.masked.times(titles.settle_times(piece, sentence.masked, words, clause))
    remind = next((when for when in times if not when.is_deadline), None)
    others = [when for when in times if when is not remind] + sentence.masked.times(background)
    occasion = next(iter(others), None)
    if reading.duration and words.earlier.search(clause):
        changes |= {"remind_before": reading.duration, "duration": None}
        remind, occasion = None, occasion or remind
    if remind and occasion and not occasion.day:
        occasion = occasion.model_copy(update={"day": remind.day})
    return reading.model_copy(update=changes | {"remind": remind, "when": occasion})


def _with_opening_time(sentence: Sentence, rest: str, within: str) -> str:
    """In "叫周末大扫除" the time is part of the name, so it is turned back into words."""
    named = sentence.grammar.details.naming.search(rest)
    name = rest[named.end() if named else 0 :].lstrip("：: ")
    first, following = name[:1], name[1:].lstrip(" ")[:1]
    when = sentence.masked.time(first)
    is_firm = when and (when.clock or when.is_deadline)
    if is_firm or not (when or sentence.masked.length(first)) or not following.isalpha():
        return within
    return within.replace(first, sentence.masked.restore(first))


def _split_items(sentence: Sentence, name: str, rest: str) -> tuple[str, tuple[Item, ...]]:
    """What follows "计划", parted into what is about the plan itself and its items."""
    words = sentence.grammar.details
    for start in words.items_start.finditer(rest):
        head, listed = rest[: start.start()], rest[start.end() :]
        if sentence.title(name) or sentence.title(head):
            if words.naming.match(listed) or words.naming.fullmatch(
                rest[: start.end()].strip("，, ")
            ):
                continue
            return head, titles.items(listed, sentence.masked, words)
    return rest, ()


def _chores(sentence: Sentence, listed: str) -> tuple[Item, ...]:
    """The things in an undated list, if there are several and each is something to do."""
    items = titles.items(listed, sentence.masked, sentence.grammar.details)
    are_chores = all(sentence.grammar.commands.chore.match(item.title) for item in items)
    return (
        items if len(items) > 1 and are_chores and not sentence.masked.time(sentence.text) else ()
    )


def _is_meeting(sentence: Sentence, reading: Reading) -> bool:
    when = reading.when
    at_an_hour = when and when.clock and not when.is_deadline
    return bool(at_an_hour and sentence.grammar.commands.appointment.search(reading.title or ""))
