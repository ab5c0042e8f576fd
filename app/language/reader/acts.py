"""The other orders, and what is said about the card that waits."""

import math
import re
from dataclasses import replace
from datetime import datetime, time

from app.language.answer import AboutCard
from app.language.reader import finding, moments, orders
from app.language.reader.clauses import Clause
from app.language.reader.features import EVENT, TASK
from app.language.reader.moments import DAY
from app.language.reader.sheet import Sheet, Thing, Unfit
from app.language.scene import Named

_STATUSES = {"started": "in_progress", "blocked": "blocked", "reopen": "to_do"}
_NAMING = ("t", "e", "old", "nth", "p", "all", "but")
_TIMES = re.compile(r"[一二两三四五六七1-7] ?[次回]|\w+ times?\b")
_COLON = re.compile(r"[:：]\s*(.+)", re.S)
_ENTRY = re.compile(r"[「“\"《](.+?)[」”\"》]")


def delete(sheet: Sheet, clause: Clause) -> None:
    words = " ".join(clause.words("t", "e"))
    habits = [Named(title, title) for title in sheet.scene.habits]
    if not clause.times("old") and (found := finding.closest(words, habits)):
        sheet.add("delete_habit", title=found.name)
        return
    things = finding.targets(sheet, clause)
    if not things:
        kinds = [thing.kind for thing in sheet.candidates] or [TASK if clause.said("t") else EVENT]
        is_task = kinds[0] == TASK or sheet.scene.project
        orders.ask_which(sheet, clause, "delete_task" if is_task else "delete_event")
    ended = set()
    for thing in things:
        line, series = sheet.line(thing.key), thing.fields.get("series")
        is_of_card = line and line.is_on_card and not clause.has("取消|删|cancel|delete")
        if thing.is_new or (is_of_card and line and not line.name.startswith("delete")):
            sheet.drop(thing.key)
        elif (
            thing.kind == TASK
            and thing.fields["remind_at"]
            and clause.has("的提醒|reminder (for|on)")
            and thing.fields["deadline_at"]
        ):
            sheet.put(thing, "update_task", remind_at=None)
        elif thing.kind == TASK:
            sheet.put(thing, "delete_task")
        elif orders.scope_of(clause, thing):
            if series not in ended:
                sheet.put(thing, "delete_event", scope="following")
            ended.add(series)
        else:
            sheet.put(thing, "delete_event")


def done(sheet: Sheet, clause: Clause) -> None:
    _of_tasks(sheet, clause, "complete_task")


def unplace(sheet: Sheet, clause: Clause) -> None:
    _of_tasks(sheet, clause, "unplace_task")


def status(sheet: Sheet, clause: Clause) -> None:
    # A person's own tasks have no status, so to them this is only news.
    if not any(task.owner for task in sheet.scene.tasks) and not sheet.scene.project:
        sheet.remark = "inert"
    else:
        is_blocked = clause.action == "blocked" and clause.title
        reason = {"blocked_reason": clause.title} if is_blocked else {}
        _of_tasks(sheet, clause, "set_task_status", status=_STATUSES[clause.action], **reason)


def assign(sheet: Sheet, clause: Clause) -> None:
    people = [finding.member(sheet, words) for words in clause.words("p") or [clause.text]]
    if not people[-1] and clause.has(r"[给归]我(?!们)|我(来|负责|接)|\bto (me|myself)\b"):
        people = [finding.member(sheet, "me")]
    if not sheet.scene.members:
        sheet.score -= 1.5
    owner = {"owner_id": people[-1].handle} if people[-1] else {}
    _of_tasks(sheet, clause, "assign_task", **owner)


def _of_tasks(sheet: Sheet, clause: Clause, name: str, **args: object) -> None:
    if any(span.role in ("t", "e") for span in clause.spans):
        # In "I paid the rent this morning" the time is not the task's.
        clause.said("old")
        clause = replace(clause, spans=[span for span in clause.spans if span.role != "old"])
    things = finding.targets(sheet, clause, TASK)
    if any(thing.is_new for thing in things) and name != "assign_task":
        raise Unfit
    for thing in things:
        sheet.put(thing, name, **args)
    if not things:
        sheet.add(name, **args)


def work_left(sheet: Sheet, clause: Clause) -> None:
    if not (length := clause.length("len", "longer")):
        raise Unfit
    _of_tasks(sheet, clause, "update_task", left_sections=math.ceil(length / sheet.scene.section))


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
    whens, now = moments.joined(clause.times("at", "old", "end", "free")), sheet.scene.now
    clause.said("len")
    if not whens or sheet.touched:
        raise Unfit
    day, (since, until) = whens[0].day or now.date(), moments.hours(whens[0])
    start = datetime.combine(day, since) if since else day
    last = whens[-1].last_day or whens[-1].day or day
    sheet.add("take_time_off", start=start, end=datetime.combine(last, until) if until else last)


def swap(sheet: Sheet, clause: Clause) -> None:
    things = finding.targets(sheet, clause, EVENT)
    if len(things) != 2 or any(thing.is_new for thing in things):
        sheet.score -= 1
        things = things[:1]
    sheet.add(
        "swap_events", **dict(zip(("first_id", "second_id"), (t.key for t in things), strict=False))
    )


def unfinished(sheet: Sheet, clause: Clause) -> None:
    words, whens = clause.words("t", "e"), clause.times("old")
    now = sheet.scene.now
    clause.said("at", "len")
    tasks = [thing for thing in sheet.known.values() if thing.kind == TASK]
    past = [t for t in sheet.known.values() if t.fields.get("start", now + DAY) <= now]
    named = finding.named(sheet, words[0], [*tasks, *past]) if words else []
    begun = [
        event
        for event in sheet.scene.events
        if (event.is_block or named)
        and event.start <= sheet.scene.now
        and (not named or event.title == named[0].title)
        and all(moments.covers(when, event.start, sheet.scene.now.date()) for when in whens)
    ]
    if begun and (named or whens):
        sheet.add("make_up", event_id=max(begun, key=lambda event: event.start).handle)
    else:
        sheet.score -= 0 if begun else 1
        sheet.add("make_up", task_id=named[0].key if named else None)


def week(sheet: Sheet, clause: Clause) -> None:
    now = sheet.scene.now
    period = next(iter(clause.times("at", "old", "due")), None)
    last = period and (period.last_day or period.day)
    length = clause.length("len", "count")
    days = (last - now.date()).days + 1 if last else length.days if length else 0
    keep_free = []
    for when in moments.joined(clause.times("free")):
        if period and period.day:
            when = when.in_week_of(period.day, now.date())
        since, until = moments.hours(when)
        coming = (now.date() + n * DAY for n in range(max(days, 7)))
        usual = [day for day in coming if not when.rule or day.weekday() in moments.weekdays(when)]
        for day in usual if when.rule or not when.day else moments.days_of(when):
            start = datetime.combine(day, since or time.min)
            end = datetime.combine(day, until) if until else datetime.combine(day + DAY, time.min)
            keep_free.append({"start": start, "end": end})
    tasks = [thing for thing in sheet.known.values() if thing.kind == TASK]
    first = [t.key for words in clause.words("t", "e") for t in finding.named(sheet, words, tasks)]
    days_said = days if days > 7 else None
    sheet.add("plan_week", days=days_said, keep_free=keep_free or None, first_ids=first or None)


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
    found = finding.closest(clause.title or clause.text, kept) or (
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


def undo(sheet: Sheet, clause: Clause) -> None:
    if sheet.scene.card and sheet.scene.card.is_in_hand:
        return no(sheet, clause)
    sheet.add("undo_card")
    return None


def yes(sheet: Sheet, clause: Clause) -> None:
    scene = sheet.scene
    if scene.need and scene.need.is_offered and not (scene.card and scene.card.is_in_hand):
        sheet.add("write_draft")
    else:
        sheet.about_card = sheet.about_card or AboutCard.CONFIRM


def no(sheet: Sheet, clause: Clause) -> None:
    if sheet.touched:
        for key in sheet.subject:
            sheet.drop(key)
    else:
        sheet.about_card = AboutCard.DROP


def keep(sheet: Sheet, clause: Clause) -> None:
    things = _on_the_list(sheet, clause)
    for thing in things:
        if thing.is_new:
            sheet.touched |= {thing.key}
        else:
            sheet.drop(thing.key)
    sheet.remark = "inert"


def only(sheet: Sheet, clause: Clause) -> None:
    wanted = {thing.key for thing in _on_the_list(sheet, clause)}
    if not wanted & {line.key for line in sheet.lines}:
        raise Unfit
    for line in sheet.lines:
        if line.key not in wanted:
            sheet.drop(line.key)


def _on_the_list(sheet: Sheet, clause: Clause) -> list[Thing]:
    """What the clause names, among the lines if it can be."""
    listed = sheet.copy()
    listed.known = {key: thing for key, thing in sheet.known.items() if sheet.line(key)}
    listed.touched = frozenset()
    subject, things = sheet.subject, finding.targets(listed, clause)
    things = things or finding.targets(sheet, clause)
    sheet.subject, sheet.candidates = subject, ()
    return things


def pick(sheet: Sheet, clause: Clause) -> None:
    scene, whens = sheet.scene, clause.times("old", "at")
    if scene.card and scene.card.times:
        today = scene.now.date()
        offered = [
            t for t in scene.card.times if all(moments.covers(w, t[0], today) for w in whens)
        ]
        if not (chosen := finding.placed(offered, clause.words("nth"))) or not clause.spans:
            raise Unfit
        sheet.add("choose_time", start=chosen[0][0], end=chosen[0][1])
    elif ranked := [m for h in scene.shown for m in scene.members if m.handle == h]:
        for person in finding.placed(ranked, clause.words("nth"))[:1]:
            _of_tasks(sheet, replace(clause, spans=[]), "assign_task", owner_id=person.handle)
    elif len(sheet.lines) > 1:
        only(sheet, clause)
    else:
        meant(sheet, clause)


def meant(sheet: Sheet, clause: Clause) -> None:
    if not sheet.lines or all(line.key.startswith("+") for line in sheet.lines):
        raise Unfit
    wrong = sheet.listed
    sheet.subject = ()
    sheet.known = {key: thing for key, thing in sheet.known.items() if not sheet.line(key)}
    namesakes = (
        {k: t for k, t in sheet.known.items() if finding.named(sheet, wrong[0].title, [t])}
        if wrong and not clause.said("t", "e")
        else {}
    )
    sheet.known = namesakes or sheet.known
    if not (things := finding.targets(sheet, clause)):
        raise Unfit
    sheet.corrects, sheet.about_card = tuple(things), AboutCard.DROP


def also(sheet: Sheet, clause: Clause) -> None:
    """One more of what the clause or the message before asked for."""
    last, model = sheet.last_clause, next(iter(sheet.things(*sheet.subject)[::-1]), None)
    if (model and model.is_new) or not (last or sheet.lines):
        return _another(sheet, clause, model)
    if last is None:
        if not (things := finding.targets(sheet, clause)):
            raise Unfit
        sheet.corrects = tuple(things)
        return None
    builder = {"delete": delete, "done": done, "change": orders.change, "keep": keep}.get(
        last.action
    )
    if builder is None:
        raise Unfit
    own = {span.role for span in clause.spans}
    carried = [span for span in last.spans if span.role not in (*_NAMING, *own)]
    named = [replace(s, role="e") if s.role == "n" else s for s in clause.spans]
    return builder(sheet, replace(clause, action=last.action, spans=[*named, *carried]))


def _another(sheet: Sheet, clause: Clause, model: Thing | None) -> None:
    title = clause.title or " ".join(clause.words("t", "e"))
    if model is None or clause.itemised():
        has_hour = any(when.clock for when in clause.times("at"))
        return (orders.event if has_hour else orders.task)(sheet, clause)
    line, fields = sheet.line(model.key), sheet.fields(model)
    if line and line.name == "create_plan":
        return sheet.put(model, line.name, items=[*fields.get("items", ()), {"title": title}])
    if title and not clause.has(r"也|同|一样|那天|当天|same|too|as well|that day"):
        fields = {}
    names = ("start", "end", "location") if model.kind == EVENT else ("deadline_at", "remind_at")
    is_event = model.kind == EVENT and (fields or clause.times("at"))
    made = sheet.add(
        "create_event" if is_event else "create_task",
        title=title or model.title,
        **{name: fields.get(name) for name in names},
    )
    details = [span for span in clause.spans if span.role not in ("n", "t", "e")]
    if details:
        moved = [replace(span, role="at") if span.role == "old" else span for span in details]
        sheet.subject = (made.key,)
        clause.said("old")
        orders.change(sheet, replace(clause, spans=moved, mentions=()))
    return None
