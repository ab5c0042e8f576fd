"""Orders about a person's time and plans as a whole, and what is to be remembered."""

import math
import re
from dataclasses import replace
from datetime import date, datetime, time
from typing import Any

from app.core.i18n import _
from app.language.reader import mentions, moments
from app.language.reader.builders import arguments, orders
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.features import EVENT, TASK
from app.language.reader.matching import fold
from app.language.reader.moments import DAY, HOUR
from app.language.reader.sheet import Referent, Sheet, SheetLine, Unfit
from app.language.when import When

_TIMES = re.compile(r"[一二两三四五六七1-7] ?[次回]|\w+ times?\b")
_REFUSES = re.compile(r"[别不空休]|\b(?:no|not|nothing|never|don.?t|free|clear|avoid)\b", re.I)
_WANTED = r"{0}(?:倒是)?(?:可以|行|没问题| is (?:ok|fine))|[ ,][改就]?[排放][在到]?{0}"
_FIRST = r"先(?![不别])|前面|\b(first|start with|ahead)\b"
_LASTING = (
    r"(?<![\d点半午:])[以今往]后|每|记住|固定|一律|永远|从来|习惯"
    r"|\b(always|never|ever|remember|future|from now|going forward)\b"
)
_ONE_DATE = re.compile(
    r"[这本下]个?[周星礼]|[今明后][天晚早]|[月号]|\b(?:this|next|tomorrow|today|tonight)\b", re.I
)
_KEPT = {"draft": "草稿|draft", "answer": "回答|答案|answer"}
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
    said = clause.times("at", "old", "end", "free", "none")
    # In "周六走，周日晚上回" the evening is only the last day's.
    whens = said if all(when.day for when in said) else moments.joined(said)
    clause.said("len")
    if sheet.touched or not (whens or clause.says("off")):
        raise Unfit
    if whens:
        _take_off(sheet, whens[0], whens[-1])
    else:
        sheet.add("take_time_off")


def _take_off(sheet: Sheet, first: When, final: When) -> None:
    day, since = first.day or sheet.today, moments.hours(first)[0]
    last, until = final.last_day or final.day or day, moments.hours(final)[1]
    sheet.add(
        "take_time_off",
        start=datetime.combine(day, since) if since else day,
        end=datetime.combine(last, until) if until else last,
    )


def unfinished(sheet: Sheet, clause: Clause) -> None:
    words, now = clause.words("t", "e"), sheet.scene.now
    whens = [moments.behind(when, now.date()) for when in clause.times("old")]
    length, tasks = clause.length("len", "longer"), sheet.all_of(TASK)
    past = [t for t in sheet.known.values() if t.fields.get("start", now + DAY) <= now]
    named = mentions.named(sheet, words[0], [*tasks, *past]) if words else []
    begun = [
        event
        for event in sheet.scene.events
        if (event.is_block or named)
        and event.start <= now
        and (not named or event.title == named[0].title)
        and all(moments.covers(when, event.start, now.date()) for when in whens)
    ]
    lately = [event for event in begun if event.end > now - 3 * HOUR] or begun
    titles = {named[0].title} if named else {event.title for event in lately if not words}
    task = next((one for one in tasks if {one.title} == titles), None)
    clause.said("at")
    if task and length and not sheet.scene.project:
        # A length is a report of what is left, which may be less than the block that was missed.
        sections = math.ceil(length / sheet.scene.section)
        sheet.put(task, "update_task", left_sections=sections)
        slot = arguments.of_block(sheet, clause, clause.when("at"))
        sheet.add("place_task", task_id=task.key, **slot)
        sheet.subject = (task.key,)
        return
    sheet.left_out += tuple(clause.words("len", "longer"))
    if begun and (named or whens):
        sheet.add("make_up", event_id=max(begun, key=lambda event: event.start).handle)
    else:
        sheet.score -= 0 if begun else 1
        sheet.add("make_up", task_id=named[0].key if named else None)


def week_plan(sheet: Sheet) -> SheetLine | None:
    """The one that this message has asked for, or whose card is in hand."""
    plans = (line for line in sheet.lines if line.name == "plan_week")
    return next((line for line in plans if sheet.has_card_in_hand or not line.is_on_card), None)


def week(sheet: Sheet, clause: Clause) -> None:
    # An hour with no day is no period to plan, so it is one to keep free: "nothing before 10".
    # Nor is a day that is refused, though "这周 周日" is read as one time.
    refused = (
        span
        for span in clause.spans
        if isinstance(span.value, When) and (not span.value.day or _is_refused(clause, span))
    )
    clause = clause.recast("free", *refused)
    period = next(iter(clause.times("at", "old", "due")), None)
    if period and period.day and not period.last_day and clause.says("meeting", "talk"):
        raise Unfit
    last = period and (period.last_day or period.day)
    length = clause.length("len", "count")
    days = (last - sheet.today).days + 1 if last else length.days if length else 0
    line = sheet.add("plan_week", days=days if days > 7 else None)
    _add_wishes(sheet, clause, line, period.day if period else None)


def _is_refused(clause: Clause, span: WordSpan) -> bool:
    is_followed = clause.has(f"{re.escape(span.text)}(别|不[要排]|空[着出])")
    return is_followed or clause.follows(r"\b(?:not?|except|without)", span)


def wish(sheet: Sheet, clause: Clause) -> None:
    """Time to keep free, or work to do first: in the week plan in hand, or else just once."""
    timed = [span for span in clause.spans if isinstance(span.value, When)]
    wanted = [span for span in timed if clause.has(_WANTED.format(re.escape(fold(span.text))))]
    clause = clause.recast("free", *timed).recast("at", *wanted)
    whens, names = clause.times("free"), clause.words("t", "e")
    line = week_plan(sheet)
    if not names:
        clause.said("at")
    if clause.has(_LASTING) and whens and not names:
        _remember(sheet, clause)
    elif line and (whens or (clause.has(_FIRST) and _tasks_named(sheet, clause))):
        is_later = line.args.get("days", 0) > 7 and not line.is_on_card
        _add_wishes(
            sheet, clause, line, sheet.last_time.day if is_later and sheet.last_time else None
        )
    elif not whens:
        raise Unfit
    elif names and wanted:
        orders.place(sheet, clause)
    elif names:
        _not_then(sheet, clause)
    elif all(when.day and not when.rule for when in whens):
        for when in _refused_times(clause):
            _take_off(sheet, when, when)
    else:
        _remember(sheet, clause)


def _not_then(sheet: Sheet, clause: Clause) -> None:
    """Work is not to be done at some time. Only a block that stands there can be moved."""
    today, whens = sheet.today, moments.joined(clause.times("free"))
    if not (tasks := _tasks_named(sheet, clause)):
        raise Unfit
    blocks = [one for one in sheet.all_of(EVENT) if one.title == tasks[0].title]
    if then := [b for b in blocks if any(moments.covers(when, b.time, today) for when in whens)]:
        sheet.put(then[0], "move_event")
    else:
        sheet.asks = _("“%(title)s” has no time on your calendar then.", title=tasks[0].title)


def _tasks_named(sheet: Sheet, clause: Clause) -> list[Referent]:
    names = clause.words("t", "e") or clause.mentions
    return [task for words in names for task in mentions.named(sheet, words, sheet.all_of(TASK))]


def _add_wishes(sheet: Sheet, clause: Clause, line: SheetLine, in_week: date | None) -> None:
    """`in_week` is a day of the week that a bare weekday belongs to."""
    today, keep_free = sheet.today, []
    coming = [today + n * DAY for n in range(line.args.get("days", 7))]
    # In "大作业别放周六" the task is not the one to do first.
    is_ranked = clause.action == "week" or clause.has(_FIRST)
    first = [task.key for task in _tasks_named(sheet, clause) if is_ranked]
    for when in _refused_times(clause):
        when = when.in_week_of(in_week, today) if in_week else when
        since, until = _hours_to_avoid(when)
        usual = [day for day in coming if not when.rule or day.weekday() in moments.weekdays(when)]
        for day in usual if when.rule or not when.day else moments.days_of(when):
            start = datetime.combine(day, since or time.min)
            end = datetime.combine(day, until) if until else datetime.combine(day + DAY, time.min)
            keep_free.append({"start": start, "end": end})
    sheet.left_out += tuple(span.text for span in clause.said("free") if span.value is None)
    added: dict[str, list[Any]] = {"keep_free": keep_free, "first_ids": first}
    sheet.amend(
        line, **{name: [*line.args.get(name, ()), *new] for name, new in added.items() if new}
    )


def _hours_to_avoid(when: When) -> tuple[time | None, time | None]:
    since, until = moments.hours(when)
    if since and not until and when.either_half:
        # "Nothing after ten" is about the evening.
        since = since.replace(hour=since.hour % 12 + 12)
    return since, until


def _refused_times(clause: Clause) -> list[When]:
    return [when for part in _each_wish(clause) for when in moments.joined(part.times("free"))]


def _each_wish(clause: Clause) -> list[Clause]:
    """A clause for each wish, so that "周日别排，10点以后不学" is not about Sundays after ten."""
    parts = filter(_REFUSES.search, re.split(r"[，,；;]|(?<![ -~]) | and (?=no)", clause.text))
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
    """Beside a week plan, or about one date, it is a wish for once unless it says otherwise."""
    whens = clause.times("free")
    is_once = week_plan(sheet) or all(_ONE_DATE.search(when.text) for when in whens)
    if whens and is_once and not (clause.has(_LASTING) or any(when.rule for when in whens)):
        wish(sheet, clause)
    else:
        _remember(sheet, clause)


def _remember(sheet: Sheet, clause: Clause) -> None:
    clause.said("at", "old", "len")
    for part in _each_wish(clause):
        avoid = None
        if whens := part.times("free"):
            weekdays = sorted({day for when in whens for day in moments.weekdays(when)})
            when = moments.joined(whens)[0]
            since, until = _hours_to_avoid(when)
            if since and not until:
                # An evening that is kept free lasts through the night.
                until = time(7) if when.is_onwards and since.hour >= 12 else time.min
            hours = {"start": since or time.min, "end": until} if until is not None else {}
            avoid = {"weekdays": weekdays or list(range(7))} | hours
        sheet.add("remember_preference", text=part.without_opener(), avoid=avoid)


def forget(sheet: Sheet, clause: Clause) -> None:
    kept = sheet.scene.preferences
    found = mentions.closest(clause.title or clause.text, kept)
    if not found and kept and (len(kept) == 1 or clause.has(r"刚|上一?[条个]|\b(last|just)\b")):
        found = kept[-1]
    sheet.score -= 0 if kept else 1.5
    sheet.add("forget_preference", preference_id=found and found.handle)


def save(sheet: Sheet, clause: Clause) -> None:
    """What follows a colon is kept word for word, whatever it says."""
    given = _COLON.search(sheet.text)
    head = sheet.text[: given.start()] if given else sheet.text
    entry = _ENTRY.search(head) if given or clause.has("知识库的|entry") else None
    what = next((kind for kind, words in _KEPT.items() if clause.has(words)), None)
    written = given or (None if entry else _ENTRY.search(head))
    body = written[1] if written else None if what or clause.says("it") else clause.title
    sheet.add(
        "keep_knowledge", body=body or None, entry=entry and entry[1], what=None if body else what
    )
    sheet.is_complete = True
