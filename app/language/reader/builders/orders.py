"""From a clause that makes, changes, ends or deletes a task or an event, to lines of the answer."""

import math
import re
from dataclasses import replace
from datetime import datetime, time

from app.core.i18n import _
from app.language.reader import mentions, moments
from app.language.reader.builders import arguments, decisions
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.features import EVENT, TASK
from app.language.reader.matching import fold, is_generic
from app.language.reader.moments import day_of
from app.language.reader.sheet import Referent, Sheet, Unfit
from app.language.scene import SceneName
from app.language.when import When

_BARE_VERBS = ("完成", "搞定", "做完", "交", "给", "交付", "finish", "done")
_FROM_NOW_ON = (
    r"(?<![点半午])(以|今)后|往后都|从.{1,6}(起|开始)|再也"
    r"|future|any ?more|no more|for good|from now"
)


def task(sheet: Sheet, clause: Clause) -> None:
    if clause.title in _BARE_VERBS and _made_here(sheet):
        clause = clause.without("n")
    if re.fullmatch("[另单再][记加建算]一?[条个]", clause.title) and sheet.touched:
        return None
    items = clause.itemised()
    if not clause.title and not items and _has_details(clause):
        tasks = sheet.all_of(TASK)
        if _made_here(sheet) or mentions.hinted_at(sheet, clause, tasks):
            return change(sheet, clause)
    made = []
    for part in items or [clause]:
        title = part.title or " ".join(part.words("t", "e"))
        blank = Referent("+", TASK, title, None, {})
        args = arguments.of_task(sheet, part, blank)
        twins = _twins(sheet, clause, title)
        if twins and args:
            sheet.put(twins[0], "update_task", **args)
        else:
            made.append(sheet.add("create_task", title=title or None, **args).key)
        sheet.score -= 0 if title else 0.9
    sheet.subject = tuple(made) or sheet.subject
    return None


def _twins(sheet: Sheet, clause: Clause, title: str) -> list[Referent]:
    """The open task that a "new" one really is, unless the clause says to add one."""
    tasks = sheet.all_of(TASK)
    is_another = clause.says("todo") or (clause.action != "task" and clause.says("also"))
    found = [] if is_another else mentions.named(sheet, title, tasks, least=0.88)
    return found if len(found) == 1 else []


def remind(sheet: Sheet, clause: Clause) -> None:
    whens = moments.joined(clause.times("rem", "at"))
    if whens and whens[0].rule and clause.title:
        start = moments.point(whens[0], sheet.scene.now)
        start = start if isinstance(start, datetime) else datetime.combine(start, time(9))
        args: arguments.Args = {
            "start": start,
            "end": start + arguments.USUAL_LEAD,
            "remind_at": start,
        }
        sheet.add(
            "create_event",
            title=clause.title,
            repeat=arguments.rule_of(sheet, clause, whens[0]),
            **args,
        )
        return
    things = [] if clause.said("due", "before", "after") else _twins(sheet, clause, clause.title)
    if clause.title and clause.said("gap", "lead") and not things:
        clause = clause.recast("before", *clause.said("t", "e"))
    if not clause.title and not clause.itemised():
        trial = sheet.copy()
        hung = [replace(s, role="e") for s in clause.spans if s.role in ("before", "after")]
        things = mentions.targets(trial, replace(clause, spans=[*clause.spans, *hung]))
    for thing in things:
        args = arguments.of_task(sheet, clause, thing) if thing.kind == TASK else {}
        moment = arguments.reminder(sheet, clause, thing, bare=True)
        if thing.kind == TASK:
            args = {
                name: args[name] for name in args if name != "deadline_at" or clause.said("due")
            }
            sheet.put(thing, "update_task", **args | {"remind_at": moment})
        elif thing.is_new and isinstance(moment, datetime):
            sheet.put(thing, "create_event", remind_at=moment)
        else:
            sheet.add("create_task", title=thing.title, remind_at=moment)
    for part in [] if things else clause.itemised() or [clause]:
        title = part.title or " ".join(part.words("t", "e"))
        blank = Referent("+", TASK, title, None, {})
        args = arguments.of_task(sheet, part, blank)
        due = args.get("deadline_at") if part.said("due") else args.pop("deadline_at", None)
        lead = part.length("lead")
        moment = arguments.reminder(sheet, part, blank._replace(time=due), bare=True) or due or ""
        if lead and due:
            args["deadline_at"] = due
        sheet.add("create_task", title=title or None, **args | {"remind_at": moment})


def event(sheet: Sheet, clause: Clause) -> None:
    if len(parts := clause.itemised()) > 1 and all(part.times("at") for part in parts):
        for part in parts:
            event(sheet, part)
            sheet.last_time = next((w for w in part.times("at") if w.day), sheet.last_time)
        return None
    title = clause.title or " ".join(clause.words("e", "t", "i"))
    earlier = sheet.things(*sheet.subject)[-1:]
    if not title and earlier and earlier[0].is_new and _has_details(clause):
        fields = sheet.fields(earlier[0])
        has_hour = any(when.clock for when in clause.times("at"))
        is_undated = earlier[0].kind == TASK and not earlier[0].time and "remind_at" not in fields
        is_second = isinstance(fields.get("start"), datetime) and any(
            w.day for w in clause.times("at")
        )
        if is_undated and has_hour:
            sheet.drop(earlier[0].key)
        elif not (is_second and (clause.says("also") or earlier[0].key in sheet.touched)):
            return change(sheet, clause)
        title = earlier[0].title
    title = title or next((one.text for one in sheet.asides[::-1] if could_be_title(one)), "")
    if not clause.title and clause.said("e") and mentions.named(sheet, title, sheet.all_of(EVENT)):
        sheet.score -= 0.8
    whens = moments.joined(clause.times("at", "due") or clause.times("old") or clause.times("end"))
    if whens and not whens[0].clock:
        whens = moments.joined([*whens, *(when for when in clause.times("end") if when.end_clock)])
    whens = [when for when in whens if not moments.is_stale(when, sheet.today)] or whens
    series = [when for when in whens if when.rule]
    if series and len({when.clock for when in whens}) == 1 and len(whens) > 1:
        days = sorted(when.day for when in whens if when.day)
        rule = moments.weekly_on(str(series[0].rule), days)
        whens = [series[0].model_copy(update={"rule": rule, "day": days[0]})]
    # "Three times a week", or half an hour on some evenings, is a habit.
    is_loose = series and not series[0].clock and clause.has(r"[两二三四五2-5] ?[次回]|times|twice")
    is_often = series and series[0].part and len(moments.weekdays(series[0])) in range(2, 7)
    has_length = any(span.role == "len" for span in clause.spans)
    sheet.score -= 2 * bool(is_loose or (is_often and has_length))
    blank = Referent("+", EVENT, title, None, {})
    made = []
    for when in whens or (None,):
        args = arguments.of_event(sheet, clause, blank, when)
        freed = sheet.known.get(earlier[0].key) if earlier and sheet.touched else None
        if "start" not in args and freed and freed.kind == EVENT:
            args |= {name: freed.fields[name] for name in ("start", "end")}
        elif "start" not in args and (asked := _asked_about(sheet)):
            args |= asked
        elif "start" not in args and sheet.last_time and not clause.said("before", "after"):
            args |= arguments.of_event(sheet, clause, blank, sheet.last_time)
        if any(
            t.time == args.get("start")
            for t in mentions.named(sheet, title, [*sheet.known.values()], least=0.9)
            if t.kind == EVENT
        ):
            sheet.score -= 3
        sheet.score -= 0.5 * (
            not isinstance(args.get("start"), datetime) and "all_day" not in args
        ) + (not title)
        made.append(sheet.add("create_event", **args | {"title": title or None}).key)
    sheet.subject = tuple(made)
    return None


def could_be_title(aside: Clause) -> bool:
    is_padding = aside.says(
        "thanks", "please", "calendar", "add", "not", "dont", "must", "it", "you"
    )
    return not is_padding and 2 < len(aside.text) < 40


def _asked_about(sheet: Sheet) -> arguments.Args:
    """The hours that the person has just asked to be free."""
    last = sheet.scene.last_lookup
    if not (
        last and last.name == "find_free_time" and {"first_day", "from_time"} <= last.args.keys()
    ):
        return {}
    start = f"{last.args['first_day']}T{last.args['from_time']}"
    return {"start": datetime.fromisoformat(start).replace(tzinfo=sheet.scene.now.tzinfo)}


def place(sheet: Sheet, clause: Clause) -> None:
    clause = _title_as_target(sheet, clause, least=0.5)
    whens = moments.joined(clause.times("at", "old", "due"))
    if clause.says("not", "dont") and len(said := clause.times("at", "old", "due", "none")) > 1:
        # In "not tonight, tomorrow" the first time is the one refused.
        whens = moments.joined(said[1:])
    naming = clause.without("old")
    things = mentions.targets(sheet, naming, TASK)
    if not things and not sheet.candidates and (whens or clause.said("before", "after")):
        sheet.score += 1.2
        return event(sheet, clause)
    sheet.score -= 0.7 * (not (whens or clause.says("book", "free") or clause.has("时间|time")))
    for thing in things or (None,):
        if thing and thing.is_new:
            raise Unfit
        if thing and clause.says("move") and (blocks := _coming_blocks(sheet, thing)) and whens:
            args = arguments.of_event(sheet, clause, blocks[0], whens[-1])
            sheet.put(blocks[0], "move_event", **args)
            continue
        slot = arguments.of_block(sheet, clause, whens[0] if whens else None)
        sheet.add("place_task", task_id=thing and thing.key, **slot)
    return None


def _coming_blocks(sheet: Sheet, task: Referent) -> list[Referent]:
    blocks = (one for one in sheet.all_of(EVENT) if one.fields["is_block"])
    coming = (one for one in blocks if one.fields["start"] > sheet.scene.now)
    return sorted((one for one in coming if one.title == task.title), key=lambda b: str(b.time))


def change(sheet: Sheet, clause: Clause) -> None:
    valued = [span for span in clause.spans if span.value]
    clause = _with_new_time(clause, valued)
    if clause.says("due") and clause.says("dont", "cancel") and not valued:
        return undate(sheet, clause)
    if _has_details(clause):
        clause = _title_as_target(sheet, clause, least=0.6)
    roles = {span.role for span in clause.spans}
    card = sheet.scene.card
    is_retimed = _has_details(clause) and not roles & {"t", "e", "due", "rem"}
    if card and card.times and card.is_in_hand and is_retimed:
        return _another_time(sheet, clause, *card.times[0])
    is_of_task = roles & {"due", "hi", "lo"} and not roles & {"loc", "end"}
    has_hour = any(when.clock for when in clause.times("at")) or roles & {"loc", "end"}
    prefers = TASK if is_of_task else EVENT if has_hour else ""
    things = mentions.targets(sheet, clause, prefers=prefers)
    whens = moments.joined(clause.times("at", "due"), hour=-1)
    subject = " ".join(clause.words("t", "e"))
    if sheet.scene.project and whens and subject and not sheet.candidates:
        is_own = not things and clause.has(r"我的|\bmy\b")
        if not is_own and decisions.are_moved_by_one(sheet, things):
            decisions.changed(sheet, subject)
            sheet.score += 0 if things else 1.4
            return None
    if not things:
        is_task = prefers == TASK or (not prefers and "t" in roles) or sheet.scene.project
        clause.said(*roles)
        return ask_which(sheet, clause, "update_task" if is_task else "move_event")
    hung_on = (mentions.anchor(sheet.copy(), clause, role, []) for role in ("before", "after"))
    if subject and things[0] in hung_on:
        raise Unfit
    first = sheet.fields(things[0]).get("start")
    for number, thing in enumerate(things):
        when = whens[number if len(whens) == len(things) else -1] if whens else None
        if thing.kind == TASK and not thing.is_new and _asks_for_a_block(clause, when):
            return place(sheet, clause)
        if thing.kind == TASK:
            args = arguments.of_task(sheet, clause, thing)
            # A task has no hours from and to, so those are more likely an event's.
            sheet.score -= 2 * bool(when and when.end_clock)
        else:
            args = arguments.of_event(sheet, clause, thing, when)
            start = sheet.fields(thing).get("start")
            if number and when and when.clock and len(whens) == 1 and first and start:
                # Several things cannot all begin at the one hour. They keep their distances.
                is_same_day = day_of(start) == day_of(first)
                args |= {
                    n: args[n] + (start - first) * is_same_day
                    for n in ("start", "end")
                    if n in args
                }
            if not thing.is_new:
                args = {n: args[n] for n in args if n in ("start", "end", "location")}
        if clause.title and (clause.says("rename") or thing.is_new or not args):
            line = sheet.line(thing.key)
            args["plan_title" if line and line.name == "create_plan" else "title"] = clause.title
        sheet.score -= 0 if args else 0.6 / len(things)
        if args and (scope := scope_of(clause, thing)):
            if any(
                other.fields.get("series") == thing.fields["series"] for other in things[:number]
            ):
                continue
            args["scope"] = scope
        sheet.put(thing, "update_task" if thing.kind == TASK else "move_event", **args)
    return None


def _with_new_time(clause: Clause, valued: list[WordSpan]) -> Clause:
    """The roles of a change's times, where the words before them overrule the tagger."""
    if valued and all(span.role == "old" for span in valued) and not clause.title:
        # A change needs something new, so its last time is no old one if a thing is named too.
        is_named = len(valued) > 1 or any(span.role in ("t", "e") for span in clause.spans)
        if is_named and clause.follows("[改到至成挪换]", valued[-1]):
            return clause.recast("at", valued[-1])
    hours = [
        span for span in valued if span.role in ("at", "due") and getattr(span.value, "clock", None)
    ]
    if ends := [span for span in hours if clause.has(f"{re.escape(span.text)}(结束|散会)")]:
        return clause.recast("end", *ends)
    if len(hours) == 2 and not getattr(hours[1].value, "day", None):
        # In "改成7点半，到9点" the first is already the new start.
        is_range = clause.follows("[改换挪调][成到为]|to|it", hours[0])
        is_end = clause.follows("[ ,]一?直?到", hours[1]) or clause.has(r"\b(until|till) ")
        if is_range and is_end:
            return clause.recast("end", hours[1])
    return clause


def _asks_for_a_block(clause: Clause, when: When | None) -> bool:
    """Whether the new time is when to do the task, and not its deadline: "put it tonight at 7"."""
    is_put = clause.has(r"^(put|do|slot|fit) |放[在到]|[点半午上晚早]再?[写做弄看背][吧了]?$")
    if when is None or when.is_deadline or clause.says("due", "remind"):
        return False
    is_scheduled = clause.has(f"排[在到]?{re.escape(fold(when.text))}")
    return is_scheduled or (is_put and bool(when.clock or when.part))


def scope_of(clause: Clause, thing: Referent) -> str | None:
    """How much of an event's series is meant, if more than the one occurrence."""
    if not thing.fields.get("series"):
        return None
    if clause.has(_FROM_NOW_ON):
        return "following"
    is_dated = any(when.day and not when.rule for when in clause.times("old"))
    is_all = clause.has(r"所有|全部|系列|每周的|\b(all|every|series)\b")
    return "all" if is_all and not is_dated else None


def _another_time(sheet: Sheet, clause: Clause, start: datetime, end: datetime) -> None:
    """The scheduler's card waits, so a new time is its block's."""
    block = Referent("block", EVENT, "", start, {"start": start, "end": end})
    whens = moments.joined(clause.times("at"), hour=-1)
    args = arguments.of_event(sheet, clause, block, whens[-1] if whens else None)
    clause.said("old")
    sheet.add("choose_time", start=args.get("start", start), end=args.get("end"))


def delete(sheet: Sheet, clause: Clause) -> None:
    words = " ".join(clause.words("t", "e"))
    habits = [SceneName(title, title) for title in sheet.scene.habits]
    if not clause.times("old") and (found := mentions.closest(words, habits)):
        sheet.add("delete_habit", title=found.name)
        return
    habit = mentions.closest(words or clause.stray, habits)
    then = mentions.during(sheet, sheet.all_of(EVENT), moments.joined(clause.times("old")))
    if habit and not any(event.title == habit.name for event in then):
        sheet.asks = _("“%(title)s” has no time on your calendar then.", title=habit.name)
        return
    things = mentions.targets(sheet, clause)
    if not things:
        kinds = [thing.kind for thing in sheet.candidates] or [TASK if clause.said("t") else EVENT]
        is_task = kinds[0] == TASK or sheet.scene.project
        ask_which(sheet, clause, "delete_task" if is_task else "delete_event")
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
            only_its_time = clause.has("[不别][用要必]?再?安?排")
            sheet.put(thing, "unplace_task" if only_its_time else "delete_task")
        elif scope_of(clause, thing):
            if series not in ended:
                sheet.put(thing, "delete_event", scope="following")
            ended.add(series)
        else:
            sheet.put(thing, "delete_event")


def done(sheet: Sheet, clause: Clause) -> None:
    is_ahead = any(w.day and w.day > sheet.today for w in clause.times("old", "none"))
    if is_ahead and not (clause.says("done", "already") or clause.has(r"了|过|ed\b|did")):
        raise Unfit
    of_tasks(sheet, clause, "complete_task")


def undate(sheet: Sheet, clause: Clause) -> None:
    if not (clause.says("not", "dont", "cancel") or clause.has("随时|whenever|open")):
        raise Unfit
    for thing in mentions.targets(sheet, clause, TASK):
        sheet.put(thing, "update_task", deadline_at=None)
    if sheet.is_unclear:
        raise Unfit


def unplace(sheet: Sheet, clause: Clause) -> None:
    of_tasks(sheet, clause, "unplace_task")


def of_tasks(sheet: Sheet, clause: Clause, name: str, **args: object) -> None:
    if any(span.role in ("t", "e") for span in clause.spans) or not clause.says("all", "due"):
        # In "I paid the rent this morning" the time is not the task's.
        clause.said("old")
        clause = clause.without("old")
    last = sheet.last_clause
    if last and last.action == clause.action and not (clause.spans or clause.mentions):
        # "That is done, tick it off" says one thing twice.
        return
    things = mentions.targets(sheet, clause, TASK)
    if any(thing.is_new for thing in things) and name != "assign_task":
        raise Unfit
    for thing in things:
        sheet.put(thing, name, **args)
    if not things:
        sheet.add(name, **args)


def work_left(sheet: Sheet, clause: Clause) -> None:
    if not (length := arguments.effort(clause, "len", "longer")):
        raise Unfit
    of_tasks(sheet, clause, "update_task", left_sections=math.ceil(length / sheet.scene.section))


def swap(sheet: Sheet, clause: Clause) -> None:
    """Two events trade times, two tasks their deadlines, or two days all their events."""
    trial = sheet.copy()
    things = mentions.targets(trial, clause, prefers=EVENT) or list(trial.candidates)
    days = [when.day for when in clause.times("old") if when.day and not (when.clock or when.part)]
    if len(days) == 2 and all(is_generic(words) for words in clause.words("t", "e")):
        for thing in (thing for thing in things if "start" in thing.fields):
            other = days[day_of(thing.fields["start"]) == days[0]]
            sheet.put(
                thing, "move_event", start=datetime.combine(other, thing.fields["start"].timetz())
            )
    elif len(things) == 2 and all(thing.kind == TASK and not thing.is_new for thing in things):
        for thing, partner in (things, things[::-1]):
            sheet.put(thing, "update_task", deadline_at=partner.fields["deadline_at"])
    elif len(things) == 2 and all(thing.kind == EVENT and not thing.is_new for thing in things):
        sheet.add("swap_events", first_id=things[0].key, second_id=things[1].key)
    else:
        sheet.score -= 1
        first = next(iter(mentions.targets(sheet, clause, EVENT)), None)
        sheet.add("swap_events", first_id=first and first.key)


def ask_which(sheet: Sheet, clause: Clause, name: str) -> None:
    """A change that lacks its thing, which code then asks for."""
    is_own_event = clause.said("e") and clause.has(r"我|\bmy\b")
    if sheet.scene.project and is_own_event and not sheet.candidates:
        sheet.add("continue_in_private", words=sheet.text)
        return
    if sheet.candidates and name in ("move_event", "update_task"):
        name = "move_event" if sheet.candidates[0].kind == EVENT else "update_task"
    sheet.add(name)


def _made_here(sheet: Sheet) -> bool:
    return any(thing.is_new for thing in sheet.things(*sheet.subject))


def _has_details(clause: Clause) -> bool:
    return any(span.value or span.role in ("loc", "hi", "lo") for span in clause.spans)


def _title_as_target(sheet: Sheet, clause: Clause, *, least: float) -> Clause:
    """What the tagger took for a new name may be an old one, if the clause names nothing else."""
    if clause.said("t", "e", "nth", "old") or not clause.title:
        return clause
    if not mentions.named(sheet, clause.title, sheet.everything, least=least):
        return clause
    others = [span for span in clause.spans if span.role != "n"]
    return replace(clause, spans=[*others, WordSpan("e", clause.title)])
