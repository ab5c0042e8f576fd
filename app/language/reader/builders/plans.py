"""Orders about a person's time and plans as a whole, and what is to be remembered."""

import math
import re
from dataclasses import replace
from datetime import datetime, time

from app.language.reader import mentions, moments
from app.language.reader.clauses import Clause
from app.language.reader.features import TASK
from app.language.reader.moments import DAY
from app.language.reader.sheet import Sheet, Unfit
from app.language.when import When

_TIMES = re.compile(r"[一二两三四五六七1-7] ?[次回]|\w+ times?\b")
_REFUSES = re.compile(r"[别不]|\b(?:no|not|nothing|never|don.?t)\b", re.I)
_COLON = re.compile(r"[:：]\s*(.+)", re.S)
_ENTRY = re.compile(r"[「“\"《](.+?)[」”\"》]")


def habit(sheet: Sheet, clause: Clause) -> None:
    """Something to do so many times a week, at no fixed hour."""
    whens = moments.joined(clause.times("at", "old", "count"))
    if any(when.clock and not when.is_onwards for when in whens):
        raise Unfit
    days = sorted({day for when in whens if when.rule for day in moments.weekdays(when)})
    said = _TIMES.search(clause.text.lower().replace("twice", "2 times").replace("once", "1 time"))
    count = (moments.numbers_in(said[0] if said else "") or [len(days)])[-1]
    length, (since, until) = (
        clause.length("len"),
        moments.hours(whens[0]) if whens else (None, None),
    )
    if not 0 < count <= 7:
        raise Unfit
    sheet.add(
        "create_habit",
        title=_TIMES.sub("", clause.title or " ".join(clause.words("t", "e")) or clause.unclassed)
        or None,
        times_per_week=count,
        sections=length and min(math.ceil(length / sheet.scene.section), 4),
        days=days if count <= len(days) < 7 else None,
        earliest=since and f"{since:%H:%M}",
        latest=until and f"{until:%H:%M}",
    )


def away(sheet: Sheet, clause: Clause) -> None:
    said, now = clause.times("at", "old", "end", "free", "none"), sheet.scene.now
    # In "周六走，周日晚上回" the evening is only the last day's.
    whens = said if all(when.day for when in said) else moments.joined(said)
    clause.said("len")
    if not whens or sheet.touched:
        raise Unfit
    day, (since, until) = whens[0].day or now.date(), moments.hours(whens[0])
    start = datetime.combine(day, since) if since else day
    last = whens[-1].last_day or whens[-1].day or day
    until = moments.hours(whens[-1])[1] if len(whens) > 1 else until
    sheet.add("take_time_off", start=start, end=datetime.combine(last, until) if until else last)


def unfinished(sheet: Sheet, clause: Clause) -> None:
    words, whens = clause.words("t", "e"), clause.times("old")
    now = sheet.scene.now
    length = clause.length("len", "longer")
    clause.said("at")
    tasks = sheet.all_of(TASK)
    past = [t for t in sheet.known.values() if t.fields.get("start", now + DAY) <= now]
    named = mentions.named(sheet, words[0], [*tasks, *past]) if words else []
    begun = [
        event
        for event in sheet.scene.events
        if (event.is_block or named)
        and event.start <= sheet.scene.now
        and (not named or event.title == named[0].title)
        and all(moments.covers(when, event.start, sheet.scene.now.date()) for when in whens)
    ]
    task = next((one for one in tasks if named and one.title == named[0].title), None)
    if task and length and not sheet.scene.project:
        # A length is a report of what is left, which may be less than the block that was missed.
        sections = math.ceil(length / sheet.scene.section)
        sheet.put(task, "update_task", left_sections=sections)
        sheet.add("place_task", task_id=task.key, estimated_sections=sections)
    elif begun and (named or whens):
        sheet.add("make_up", event_id=max(begun, key=lambda event: event.start).handle)
    else:
        sheet.score -= 0 if begun else 1
        sheet.add("make_up", task_id=named[0].key if named else None)


def week(sheet: Sheet, clause: Clause) -> None:
    now = sheet.scene.now
    # An hour with no day is no period to plan, so it is one to keep free: "nothing before 10".
    hourly = (s for s in clause.spans if isinstance(s.value, When) and not s.value.day)
    clause = clause.recast("free", *hourly)
    period = next(iter(clause.times("at", "old", "due")), None)
    if period and period.day and not period.last_day and clause.says("meeting"):
        raise Unfit
    last = period and (period.last_day or period.day)
    length = clause.length("len", "count")
    days = (last - now.date()).days + 1 if last else length.days if length else 0
    keep_free = []
    for when in (one for wish in _wishes(clause) for one in moments.joined(wish.times("free"))):
        if period and period.day:
            when = when.in_week_of(period.day, now.date())
        since, until = moments.hours(when)
        coming = (now.date() + n * DAY for n in range(max(days, 7)))
        usual = [day for day in coming if not when.rule or day.weekday() in moments.weekdays(when)]
        for day in usual if when.rule or not when.day else moments.days_of(when):
            start = datetime.combine(day, since or time.min)
            end = datetime.combine(day, until) if until else datetime.combine(day + DAY, time.min)
            keep_free.append({"start": start, "end": end})
    tasks = sheet.all_of(TASK)
    first = [t.key for words in clause.words("t", "e") for t in mentions.named(sheet, words, tasks)]
    days_said = days if days > 7 else None
    sheet.add("plan_week", days=days_said, keep_free=keep_free or None, first_ids=first or None)


def _wishes(clause: Clause) -> list[Clause]:
    """ "周日别排，10点以后不学" is two wishes, and not one about Sundays after ten."""
    parts = [
        part for part in re.split(r"[，,；;]|(?<![ -~]) ", clause.text) if _REFUSES.search(part)
    ]
    spans = clause.said("free")
    wishes = [
        replace(clause, text=part.strip(), spans=own)
        for part in parts
        if (own := [span for span in spans if span.text.rpartition(" ")[2] in part])
    ]
    is_split = len(wishes) > 1 and sum(len(wish.spans) for wish in wishes) == len(spans)
    return wishes if is_split else [clause]


def plan(sheet: Sheet, clause: Clause) -> None:
    now, items = sheet.scene.now, []
    first_item = next((n for n, s in enumerate(clause.spans) if s.role == "i"), len(clause.spans))
    steps = replace(clause, spans=clause.spans[first_item:])
    for part in steps.itemised(shares=False):
        due = [moments.point(when, now, is_due=True) for when in part.times("due", "at")]
        items.append({"title": part.title} | ({"deadline_at": due[0]} if due else {}))
    whole = replace(clause, spans=clause.spans[:first_item]).times("due", "at")
    sheet.add(
        "create_plan",
        plan_title=clause.title or " ".join(clause.words("t", "e")) or None,
        items=items or None,
        deadline_at=moments.point(whole[0], now, is_due=True) if whole else None,
    )


def project(sheet: Sheet, clause: Clause) -> None:
    sheet.add("create_project", title=clause.title or None)


def prefer(sheet: Sheet, clause: Clause) -> None:
    for wish in _wishes(clause):
        _remember(sheet, wish)


def _remember(sheet: Sheet, clause: Clause) -> None:
    avoid = None
    if whens := clause.times("free"):
        weekdays = sorted({day for when in whens for day in moments.weekdays(when)})
        when = moments.joined(whens)[0]
        since, until = moments.hours(when)
        if since and not until:
            # "Nothing after ten" is about the evening, and lasts through the night.
            since = since.replace(hour=since.hour % 12 + 12) if when.either_half else since
            until = time(7) if when.is_onwards and since.hour >= 12 else time.min
        hours = {"start": since or time.min, "end": until} if until is not None else {}
        avoid = {"weekdays": weekdays or list(range(7))} | hours
    clause.said("at", "old", "len")
    sheet.add("remember_preference", text=clause.without_opener(), avoid=avoid)


def forget(sheet: Sheet, clause: Clause) -> None:
    kept = sheet.scene.preferences
    found = mentions.closest(clause.title or clause.text, kept) or (
        kept[0] if len(kept) == 1 else None
    )
    sheet.score -= 0 if kept else 1.5
    sheet.add("forget_preference", preference_id=found and found.handle)


def save(sheet: Sheet, clause: Clause) -> None:
    """What follows a colon is kept word for word, whatever it says."""
    given = _COLON.search(sheet.text)
    head = sheet.text[: given.start()] if given else sheet.text
    entry = _ENTRY.search(head) if given or clause.has("知识库的|entry") else None
    what = (
        "draft"
        if clause.has("草稿|draft")
        else "answer"
        if clause.has("回答|答案|answer")
        else None
    )
    quoted = None if entry else _ENTRY.search(head)
    body = (
        given[1]
        if given
        else quoted[1]
        if quoted
        else None
        if what or clause.says("it")
        else clause.title
    )
    sheet.add(
        "keep_knowledge", body=body or None, entry=entry and entry[1], what=None if body else what
    )
    sheet.is_complete = True
