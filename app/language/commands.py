"""Deciding whether a message asks for a write, and which."""

import re
from datetime import timedelta
from itertools import islice
from typing import get_args

from app.language import creations, preferences
from app.language.grammar import STOPS
from app.language.reading import Act, Mention, NewStatus, Reading, Verb
from app.language.sentence import Sentence
from app.language.when import When

MOST_CLAUSES = 5

_CLAUSE_END = re.compile(rf"[{STOPS}]+ ?|\. |(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])")
_DATED = re.compile(r"[月号]|\d(?!\d* ?(?:hour|min|小时|分钟))")
_CREATIONS = (Verb.CREATE_TASK, Verb.CREATE_EVENT, Verb.CREATE_PLAN, Verb.CREATE_PROJECT)
_WORK = (Verb.ASSIGN_TASK, Verb.SET_TASK_STATUS)
_NEW = ("way", "task", "new")
_CHANGES = (Verb.MOVE_EVENT, Verb.UPDATE_TASK)


def explicit(sentence: Sentence) -> Reading | None:
    """A command with a verb, which may come after a few clauses of background."""
    rules = sentence.grammar.commands
    if rules.retraction.search(sentence.text):
        return None
    if sentence.is_question and not rules.request.search(sentence.text):
        return None
    body, reminder = creations.split_reminder(sentence)
    starts = [0, *(stop.end() for stop in islice(_CLAUSE_END.finditer(body), MOST_CLAUSES))]
    for start in starts:
        background, clause = body[:start], sentence.without_lead(body[start:])
        if rules.condition.search(background):
            return None
        for verb, form in rules.forms:
            found = form.match(clause)
            if not found or _is_doubted(sentence, verb, found):
                continue
            if "stated" in form.groupindex and not rules.excuse.fullmatch(
                sentence.without_lead(background)
            ):
                continue
            if verb in _CREATIONS and not reminder and _notes_a_fact(sentence, found):
                return None
            reading = _read(sentence, verb, found, background)
            return creations.with_reminder(reading, reminder, sentence)
    return None


def implicit(sentence: Sentence) -> Reading | None:
    """A deadline with something to do, or an hour with an appointment."""
    rules = sentence.grammar.commands
    body, reminder = creations.split_reminder(sentence)
    body = sentence.without_lead(body)
    when, title = sentence.masked.time(body), sentence.title(body)
    work = sentence.grammar.details.workload.sub("", body)
    if not title or rules.doubt.search(work) or (when and sentence.is_past(when)):
        return None
    if sentence.is_question and not (reminder and rules.request.search(sentence.text)):
        return None
    if not reminder and (_CLAUSE_END.search(title) or rules.idle.search(title)):
        return None
    is_chore, is_appointment = rules.chore.search(title), rules.appointment.search(title)
    is_due = when and rules.due.search(f"{body} {when.text}")
    has_hour = when and (when.clock or (when.part and is_appointment)) and not when.is_deadline
    if (when and (is_due or (when.is_deadline and is_chore))) or _is_misdated(sentence, title):
        verb = Verb.CREATE_TASK
    elif (is_appointment and (has_hour or sentence.masked.unread(body))) or (has_hour and is_chore):
        verb = Verb.CREATE_EVENT
    elif reminder or (when and when.day and not when.rule and rules.errand.search(title)):
        verb = Verb.CREATE_TASK
    else:
        return None
    return creations.with_reminder(creations.plain(sentence, verb, body, body), reminder, sentence)


def duty(sentence: Sentence) -> Reading | None:
    """ "周五前把表交了" reads like a report, so this is tried before other commands."""
    rules, body = sentence.grammar.commands, sentence.without_lead(sentence.body)
    when = sentence.masked.time(body)
    if sentence.is_question or (when and (when.rule or sentence.is_past(when))):
        return None
    for form, wording in rules.duties:
        found = form.match(body) or form.match(sentence.grammar.details.workload.sub("", body))
        if not found or rules.doubt.search(found["name"]):
            continue
        if not (found["must"] or (when and when.is_deadline and when.day)):
            continue
        reading = creations.plain(sentence, Verb.CREATE_TASK, found.expand(wording), body)
        if "occasion" in form.groupindex and when and when.day and not when.clock:
            # A day alone would be due at its end, when the exam is over.
            eve = max(when.day - timedelta(days=1), sentence.now.date())
            due = When(text=when.text, day=eve, is_deadline=True)
            return reading.model_copy(update={"when": due})
        return reading
    return None


def _is_misdated(sentence: Sentence, title: str) -> bool:
    """Work with a date that cannot be, as against one that a story leaves open: "第二天"."""
    rules, unread = sentence.grammar.commands, sentence.masked.unread(sentence.body)
    if not unread or not _DATED.search(unread):
        return False
    return bool(rules.due.search(f"{sentence.body} {unread}") or rules.errand.search(title))


def _is_doubted(sentence: Sentence, verb: Verb, found: re.Match[str]) -> bool:
    if verb is Verb.FORGET_PREFERENCE:
        return False
    clause = found.string
    if verb in _WORK and _adds_something(sentence, found["target"]):
        return True
    when = sentence.masked.time(clause)
    if "stated" in found.re.groupindex and when and sentence.is_past(when):
        return True
    frame = clause[: found.start("title")] if "title" in found.re.groupindex else clause
    return bool(sentence.grammar.commands.doubt.search(frame))


def _notes_a_fact(sentence: Sentence, found: re.Match[str]) -> bool:
    """A note with no time, no chore and no word for a record: "记一下，密码是1234"."""
    rules, words = sentence.grammar.commands, sentence.grammar.details
    clause, note = found.string, found.groupdict("").get("title", "")
    if not sentence.title(note) or not rules.noting.search(clause.removesuffix(note)):
        return False
    if sentence.masked.time(sentence.text) or sentence.masked.unread(sentence.text):
        return False
    if any(kind.search(clause) for kind in (words.task, words.event, rules.reminder)):
        return False
    return not rules.noted.match(note.lstrip(f"{STOPS}:： "))


def _adds_something(sentence: Sentence, target: str) -> bool:
    """In "提醒我把报告分配给小王", the assigning is only the title of something new."""
    forms = sentence.grammar.commands.forms
    return any(form.match(target) for verb, form in forms if verb in _CREATIONS)


def _read(sentence: Sentence, verb: Verb, found: re.Match[str], background: str) -> Reading:
    if verb in _CREATIONS:
        return creations.read(sentence, verb, found, background)
    if verb is Verb.REMEMBER_PREFERENCE:
        return preferences.remembered(sentence, found["title"])
    if verb is Verb.FORGET_PREFERENCE:
        said = sentence.mention(sentence.masked.restore(found["target"]).translate(_NO_QUOTES))
        return Reading(act=Act.COMMAND, verb=verb, target=Mention(words=said.words))
    return _about_existing(sentence, verb, found.groupdict(""))


_NO_QUOTES = str.maketrans("", "", '“”"「」')


def _about_existing(sentence: Sentence, verb: Verb, parts: dict[str, str]) -> Reading:
    words, pointed = sentence.grammar.details, f"{parts.get('day', '')} {parts['target']}".strip()
    target, ordinal = sentence.mention(pointed), None
    if words.listed.fullmatch(pointed.strip()):
        target, ordinal = Mention(), sentence.ordinal(pointed.strip())
    reading = sentence.change(Act.COMMAND, " ".join(parts.get(part, "") for part in _NEW))
    is_task = bool(words.task.search(pointed) or parts.get("task"))
    is_event = bool(
        words.event.search(pointed)
        or target.when
        or sentence.grammar.commands.appointment.search(pointed)
    )
    if verb is Verb.DELETE_TASK and is_event and not is_task:
        verb = Verb.DELETE_EVENT
    elif verb is Verb.MOVE_EVENT and (is_task or (reading.when and reading.when.is_deadline)):
        verb = Verb.UPDATE_TASK
    is_certain = (target.kind_is_certain or is_task) and not ordinal
    changes: dict[str, object] = {
        "verb": verb,
        "target": target.model_copy(update={"kind_is_certain": is_certain}),
        "ordinal": ordinal,
        "drops_reminder": "unwanted" in parts,
        "other": sentence.mention(parts["other"]) if "other" in parts else None,
        "owner": sentence.masked.restore(parts.get("owner", "")).strip(' @“”"「」') or None,
        "new_status": next((status for status in get_args(NewStatus) if parts.get(status)), None),
        "title": sentence.title(parts.get("title", "")),
        "whole_series": bool(words.series.search(sentence.masked.restore(pointed)))
        or "series" in parts,
        "unread_time": reading.unread_time or sentence.masked.unread(pointed),
    }
    if sentence.grammar.commands.reminder.search(parts.get("task", "")) and reading.when:
        changes |= {"remind": reading.when, "when": None, "wants_reminder": True}
    if verb in _CHANGES and not (target.words or target.when or "unwanted" in parts):
        is_concrete = reading != Reading(act=Act.COMMAND) or changes["title"]
        changes |= {"act": Act.AMEND if is_concrete else Act.VAGUE, "verb": None, "target": None}
    return reading.model_copy(update=changes)
