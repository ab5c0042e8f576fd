"""From a clause that asks for a task or an event to be made or changed, to lines of the answer."""

import math
import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from app.language.reader import finding, moments
from app.language.reader.clauses import Clause, Span
from app.language.reader.features import EVENT, TASK
from app.language.reader.moments import DAY, HOUR, day_of
from app.language.reader.sheet import Sheet, Thing, Unfit
from app.language.when import When

Args = dict[str, Any]

_ALL_DAY = r"全天|整天|all[- ]day|whole day|生日|纪念日|birthday|anniversary"
_FROM_NOW_ON = (
    r"(?<![点半午])(以|今)后|往后都|从.{1,6}(起|开始)|再也"
    r"|future|any ?more|no more|for good|from now"
)
_EVENING = r"晚|夜|聚餐|dinner|supper|drinks|party|concert|movie"
_STEP = timedelta(minutes=30)
_USUAL_LEAD = timedelta(minutes=15)


def task(sheet: Sheet, clause: Clause) -> None:
    items = clause.itemised()
    if not clause.title and not items and _has_details(clause) and _made_here(sheet):
        return change(sheet, clause)
    made = []
    for part in items or [clause]:
        title = part.title or " ".join(part.words("t", "e"))
        blank = Thing("+", TASK, title, None, {})
        args = _task_fields(sheet, part, blank)
        twins = _twins(sheet, clause, title)
        if twins and args:
            sheet.put(twins[0], "update_task", **args)
        else:
            made.append(sheet.add("create_task", title=title or None, **args).key)
        sheet.score -= 0 if title else 0.9
    sheet.subject = tuple(made) or sheet.subject
    return None


def _twins(sheet: Sheet, clause: Clause, title: str) -> list[Thing]:
    """The open task that a "new" one really is, unless the clause says to add one."""
    tasks = [thing for thing in sheet.known.values() if thing.kind == TASK]
    found = [] if clause.says("todo") else finding.named(sheet, title, tasks, least=0.88)
    return found if len(found) == 1 else []


def remind(sheet: Sheet, clause: Clause) -> None:
    whens = moments.joined(clause.times("rem", "at"))
    if whens and whens[0].rule and clause.title:
        start = moments.point(whens[0], sheet.scene.now)
        start = start if isinstance(start, datetime) else datetime.combine(start, time(9))
        args: Args = {"start": start, "end": start + _USUAL_LEAD, "remind_at": start}
        sheet.add("create_event", title=clause.title, repeat=_rule(sheet, clause, whens[0]), **args)
        return
    things = [] if clause.said("due", "before", "after") else _twins(sheet, clause, clause.title)
    if clause.title and clause.said("gap", "lead") and not things:
        spans = [replace(s, role="before") if s.role in ("t", "e") else s for s in clause.spans]
        clause = replace(clause, spans=spans)
    if not clause.title and not clause.itemised():
        trial = sheet.copy()
        hung = [replace(s, role="e") for s in clause.spans if s.role in ("before", "after")]
        things = finding.targets(trial, replace(clause, spans=[*clause.spans, *hung]))
    for thing in things:
        args = _task_fields(sheet, clause, thing) if thing.kind == TASK else {}
        moment = _reminder(sheet, clause, thing, bare=True)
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
        blank = Thing("+", TASK, title, None, {})
        args = _task_fields(sheet, part, blank)
        due = args.get("deadline_at") if part.said("due") else args.pop("deadline_at", None)
        lead = part.length("lead")
        moment = _reminder(sheet, part, blank._replace(time=due), bare=True) or due or ""
        if lead and due:
            args["deadline_at"] = due
        sheet.add("create_task", title=title or None, **args | {"remind_at": moment})


def event(sheet: Sheet, clause: Clause) -> None:
    if len(parts := clause.itemised()) > 1 and all(part.times("at") for part in parts):
        for part in parts:
            event(sheet, part)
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
    if (
        not clause.title
        and clause.said("e")
        and finding.named(sheet, title, [t for t in sheet.known.values() if t.kind == EVENT])
    ):
        sheet.score -= 0.8
    whens = moments.joined(clause.times("at", "due") or clause.times("old") or clause.times("end"))
    if whens and not whens[0].clock:
        whens = moments.joined([*whens, *(when for when in clause.times("end") if when.end_clock)])
    whens = [when for when in whens if not moments.is_stale(when, sheet.scene.now.date())] or whens
    series = [when for when in whens if when.rule]
    if series and len({when.clock for when in whens}) == 1 and len(whens) > 1:
        days = sorted(when.day for when in whens if when.day)
        rule = moments.weekly_on(str(series[0].rule), days)
        whens = [series[0].model_copy(update={"rule": rule, "day": days[0]})]
    blank = Thing("+", EVENT, title, None, {})
    made = []
    for when in whens or (None,):
        args = _event_fields(sheet, clause, blank, when)
        freed = sheet.known.get(earlier[0].key) if earlier and sheet.touched else None
        if "start" not in args and freed and freed.kind == EVENT:
            args |= {name: freed.fields[name] for name in ("start", "end")}
        elif "start" not in args and sheet.last_time and not clause.said("before", "after"):
            args |= _event_fields(sheet, clause, blank, sheet.last_time)
        if any(
            t.time == args.get("start")
            for t in finding.named(sheet, title, [*sheet.known.values()], least=0.9)
            if t.kind == EVENT
        ):
            sheet.score -= 3
        sheet.score -= 0.5 * (
            not isinstance(args.get("start"), datetime) and "all_day" not in args
        ) + (not title)
        made.append(sheet.add("create_event", **args | {"title": title or None}).key)
    sheet.subject = tuple(made)
    return None


def place(sheet: Sheet, clause: Clause) -> None:
    clause = _title_as_target(sheet, clause, least=0.5)
    whens = moments.joined(clause.times("at", "old", "due"))
    naming = replace(clause, spans=[span for span in clause.spans if span.role != "old"])
    things = finding.targets(sheet, naming, TASK)
    if not things and not sheet.candidates and (whens or clause.said("before", "after")):
        sheet.score += 1.2
        return event(sheet, clause)
    for thing in things or (None,):
        if thing and thing.is_new:
            raise Unfit
        blank, when = Thing("+", EVENT, "", None, {}), whens[0] if whens else None
        args = _event_fields(sheet, clause, blank, when)
        if when and not when.clock and not (when.part and clause.length("len")):
            since, until = moments.hours(when)
            first = when.day or sheet.scene.now.date()
            last, zone = when.last_day or first, sheet.scene.now.tzinfo
            args = {
                "after": None
                if when.is_deadline
                else datetime.combine(first, since or time.min, zone),
                "before": datetime.combine(last, until or time.max, zone),
            }
        times = {name: args.get(name) for name in ("start", "end", "after", "before")}
        length = None if times["end"] else clause.length("len")
        sections = length and math.ceil(length / sheet.scene.section)
        sheet.add("place_task", task_id=thing and thing.key, estimated_sections=sections, **times)
    return None


def change(sheet: Sheet, clause: Clause) -> None:
    if _has_details(clause):
        clause = _title_as_target(sheet, clause, least=0.6)
    roles = {span.role for span in clause.spans}
    card = sheet.scene.card
    if (
        card
        and card.times
        and card.is_in_hand
        and _has_details(clause)
        and not roles & {"t", "e", "due", "rem"}
    ):
        return _another_time(sheet, clause, *card.times[0])
    of_task = roles & {"due", "hi", "lo"} and not roles & {"loc", "end"}
    has_hour = any(when.clock for when in clause.times("at")) or roles & {"loc", "end"}
    prefers = TASK if of_task else EVENT if has_hour else ""
    things = finding.targets(sheet, clause, prefers=prefers)
    whens = moments.joined(clause.times("at", "due"), hour=-1)
    subject = " ".join(clause.words("t", "e"))
    if sheet.scene.project and whens and subject and not sheet.candidates:
        is_tied = all(thing.fields.get("follows_decision") for thing in things)
        if is_tied and (things or not clause.has(r"我的|\bmy\b")):
            sheet.add("decision_changed", subject=subject)
            sheet.score += 0 if things else 1.4
            return None
    if not things:
        is_task = prefers == TASK or (not prefers and "t" in roles) or sheet.scene.project
        clause.said(*roles)
        return ask_which(sheet, clause, "update_task" if is_task else "move_event")
    first = sheet.fields(things[0]).get("start")
    for number, thing in enumerate(things):
        when = whens[number if len(whens) == len(things) else -1] if whens else None
        if thing.kind == TASK:
            args = _task_fields(sheet, clause, thing)
        else:
            args = _event_fields(sheet, clause, thing, when)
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
        if clause.title:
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


def scope_of(clause: Clause, thing: Thing) -> str | None:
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
    block = Thing("block", EVENT, "", start, {"start": start, "end": end})
    whens = moments.joined(clause.times("at"), hour=-1)
    args = _event_fields(sheet, clause, block, whens[-1] if whens else None)
    clause.said("old")
    sheet.add("choose_time", start=args.get("start", start), end=args.get("end"))


def ask_which(sheet: Sheet, clause: Clause, name: str) -> None:
    """A change that lacks its thing, which code then asks for."""
    if (
        sheet.scene.project
        and not sheet.candidates
        and clause.said("e")
        and clause.has(r"我|\bmy\b")
    ):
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
    if not finding.named(sheet, clause.title, [*sheet.known.values(), *sheet.listed], least=least):
        return clause
    others = [span for span in clause.spans if span.role != "n"]
    return replace(clause, spans=[*others, Span("e", clause.title)])


def _shift(clause: Clause, onwards: str, back: str) -> timedelta:
    return (clause.length(onwards) or timedelta()) - (clause.length(back) or timedelta())


def _hung(sheet: Sheet, clause: Clause, when: When | None, length: timedelta) -> date | None:
    """The start of something that is set before or after another thing."""
    gap = clause.length("gap", "lead") if clause.said("before", "after") else None
    picks = clause.times("old") if clause.action != "change" else []
    picks = picks or ([when] if when and when.day and not when.clock else [])
    for role, sign in (("after", 1), ("before", -1)):
        thing = finding.anchor(sheet, clause, role, picks)
        fields = sheet.fields(thing) if thing else {}
        start = fields.get("start") or fields.get("deadline_at") or (thing and thing.time)
        if not start or (when and when.day and when.clock and not clause.said("old")):
            continue
        if gap is None and clause.has(
            r"前一?[天晚]|头天|第二天|次日|隔天|(day|night|evening) (before|after)"
        ):
            gap = DAY
        if (gap and gap >= DAY) or (when and not when.day) or not isinstance(start, datetime):
            day = day_of(start) + sign * (gap or timedelta())
            if when is None:
                return day
            return moments.point(when.model_copy(update={"day": day}), sheet.scene.now)
        if role == "after":
            end: date = fields.get("end") or start + HOUR * ("start" in fields)
            return end + (gap or timedelta())
        return start - (gap or timedelta()) - (length if not gap or length > gap else timedelta())
    return None


def _reminder(sheet: Sheet, clause: Clause, thing: Thing, *, bare: bool = False) -> date | str:
    """With `bare`, the clause is about a reminder, so any time in it is the reminder's."""
    fields, now = sheet.fields(thing), sheet.scene.now
    its_time: date | None = fields.get("start") or fields.get("deadline_at") or thing.time
    lead = clause.length("lead", *["earlier", "gap", "later", "len"] * bare)
    whens = moments.joined(clause.times("rem") or clause.times(*["at"] * (bare and not lead)))
    when = whens[0] if whens else None
    if bare and (hung := _hung(sheet, clause, when, _USUAL_LEAD * (not lead))):
        return hung
    if when and lead and its_time and lead >= DAY:
        return moments.point(when, now, day_of(its_time) - lead)
    if when and lead and when.clock:
        return moments.point(when, now) - lead
    if when:
        is_leaning = (thing.is_new and its_time and thing.key != "+") or (
            its_time and clause.has("当天|那天|that|the day")
        )
        near = fields.get("remind_at") or (day_of(its_time) if its_time and is_leaning else None)
        if not when.day and not near and sheet.last_time:
            near = sheet.last_time.day
        moment = moments.point(when, now, near)
        if isinstance(near, datetime) and not isinstance(moment, datetime):
            return datetime.combine(moment, near.timetz())
        return moment
    if lead and its_time:
        is_late = isinstance(its_time, datetime) and its_time.hour >= 23 and lead >= DAY
        return (day_of(its_time) if is_late else its_time) - lead
    if lead and not clause.said("lead", "gap"):
        return now + lead
    return its_time - _USUAL_LEAD if isinstance(its_time, datetime) and thing.kind == EVENT else ""


def _task_fields(sheet: Sheet, clause: Clause, thing: Thing) -> Args:
    scene, fields, args = sheet.scene, sheet.fields(thing), Args()
    is_reminder = fields.get("remind_at") == "" or (
        fields.get("remind_at") and (not fields.get("deadline_at") or clause.has("提醒|remind"))
    )
    says_due = clause.said("due") and clause.has(r"截止|交|前|due|deadline|\bby\b")
    name = "remind_at" if is_reminder and not says_due else "deadline_at"
    before: date | None = fields.get(name) or None
    whens = moments.joined(clause.times("due", "at", "end", *["old"] * (thing.key == "+")))
    whens = [when for when in whens if not moments.is_stale(when, scene.now.date())] or whens
    when = whens[-1] if whens else None
    if hung := _hung(sheet, clause, when, timedelta()):
        args[name] = hung
    elif when:
        near = before or (sheet.last_time.day if sheet.last_time else None)
        when = when.in_week_of(day_of(before), scene.now.date()) if before else when
        args[name] = moments.point(when, scene.now, near, is_due=name == "deadline_at")
        if isinstance(before, datetime) and not isinstance(args[name], datetime):
            args[name] = datetime.combine(args[name], before.timetz())
    elif (shift := _shift(clause, "later", "earlier")) and before:
        args[name] = before + shift
    if clause.said("rem", "lead") and clause.action != "remind":
        due = thing._replace(time=args.get("deadline_at") or thing.time)
        if moment := _reminder(sheet, clause, due):
            args["remind_at"] = moment
    length, more = clause.length("len"), _shift(clause, "longer", "shorter")
    if length or more:
        length = length or fields.get("estimated_sections", 1) * scene.section + more
        args["estimated_sections"] = max(math.ceil(length / scene.section), 1)
    if high := " ".join(clause.words("hi")).lower():
        is_only_important = ("重要" in high or "important" in high) and not clause.has(
            "(?<!不)(?<!不紧)(?<!不着)急|(?<!not )urgent|最|most"
        )
        args["priority"] = 2 if is_only_important else 3 if clause.said("lo") else 1
    elif (
        clause.says("urgent")
        and (thing.key == "+" or not clause.spans)
        and not clause.says("not", "dont")
        and not clause.said("lo")
        and not re.search("急|重要|urgent|important", thing.title)
    ):
        args["priority"] = 1
    elif clause.said("lo"):
        args["priority"] = 4
    for words in clause.words("p"):
        if owner := finding.member(sheet, words):
            args["owner_id"] = owner.handle
    return args


def _event_fields(sheet: Sheet, clause: Clause, thing: Thing, when: When | None) -> Args:
    now, fields, args = sheet.scene.now, sheet.fields(thing), Args()
    shift = _shift(clause, "later", "earlier")
    if (
        shift
        and not thing.is_new
        and clause.has("还是|改成|就|只|instead|make (it|that)|only|just")
    ):
        fields |= {} if clause.has("再|more|another|further") else thing.fields
    old_start, old_end = fields.get("start"), fields.get("end")
    is_timed = isinstance(old_start, datetime) and isinstance(old_end, datetime)
    had: timedelta | None = old_end - old_start if is_timed else None  # type: ignore[operator]
    length = (when and when.length) or clause.length("len")
    if more := _shift(clause, "longer", "shorter"):
        length = (had or HOUR) + more
    start = _hung(sheet, clause, when, length or had or HOUR)
    if start and isinstance(old_start, datetime) and not isinstance(start, datetime):
        start = datetime.combine(start, old_start.timetz())
    if start is None and when:
        start = _start(sheet, when, thing, old_start, length or had or HOUR)
    elif start is None and shift and old_start:
        start = old_start + shift
    if start:
        args["start"] = start
    start = start or old_start
    ends = moments.joined(clause.times("end"))
    if when and when.clock and clause.action == "event":
        ends = ends or [
            w for w in clause.times("at") if w.clock and not w.day and w.clock > when.clock
        ]
    if len({span.role for span in clause.spans} & {"before", "after"}) == 2 and not length:
        later = finding.anchor(sheet, clause, "before", [when] if when and when.day else [])
        gap = later and isinstance(start, datetime) and later.fields.get("start", start) - start
        length = gap if gap and gap > timedelta() else None
    if rule := _rule(sheet, clause, when, fields.get("repeat"), start):
        args["repeat"] = rule
    is_days = when and when.last_day and not (when.clock or when.part or rule or old_start)
    if is_days or (not (when and when.clock) and thing.is_new and clause.has(_ALL_DAY)):
        last = when and when.last_day
        args |= {"all_day": True} | ({"start": day_of(start)} if start else {})
        args |= {"end": last} if last else {}
    elif isinstance(start, datetime):
        if ends and ends[0].clock and not ends[0].end_clock:
            end = moments.point(ends[0], now, start + (had or HOUR))
            args["end"] = end if end > start else end + 12 * HOUR
        elif length:
            args["end"] = start + length
        elif old_end and clause.has(
            r"结束.{0,4}(不变|不动|照旧|一样)|same end|end time|still (end|finish)"
        ):
            args["end"] = old_end
        elif (
            had
            and "start" in args
            and ("end" in (line.args if (line := sheet.line(thing.key)) else ()))
        ):
            args["end"] = start + had
        if isinstance(fields.get("remind_at"), datetime) and isinstance(old_start, datetime):
            args["remind_at"] = fields["remind_at"] + (start - old_start)
        if clause.said("rem") or (clause.said("lead") and not clause.said("before", "after")):
            moment = _reminder(sheet, clause, Thing("+now", EVENT, "", start, {}))
            args |= {"remind_at": moment} if isinstance(moment, datetime) else {}
    if places := clause.words("loc"):
        args["location"] = places[-1]
    return args


def _start(sheet: Sheet, when: When, thing: Thing, old: date | None, length: timedelta) -> date:
    now = sheet.scene.now
    if old and when.day and when.last_day:
        same = [day for day in moments.days_of(when) if day.weekday() == old.weekday()]
        when = when.model_copy(update={"day": same[0] if same else when.day})
    elif old:
        when = when.in_week_of(day_of(old), now.date())
    if when.either_half and not old and re.search(_EVENING, thing.title, re.I):
        when = moments.joined(
            [
                when.model_copy(update={"clock": None, "part": (time(17), time.max)}),
                when.model_copy(update={"day": None}),
            ]
        )[0]
    start = moments.point(when, now, old or (sheet.last_time.day if sheet.last_time else None))
    if when.clock:
        return start
    if isinstance(old, datetime) and when.admits(old.time()):
        return datetime.combine(day_of(start), old.timetz())
    if not isinstance(start, datetime) or not when.part:
        return start
    # Only a part of the day was said, so its first free time is offered.
    busy = [sheet.fields(other) for other in sheet.known.values() if other.key != thing.key]
    busy = [other for other in busy if "end" in other and not other["all_day"]]
    steps = (start + n * _STEP for n in range(12))
    inside = (step for step in steps if when.admits(step.time()))
    free = (s for s in inside if not any(b["start"] < s + length and s < b["end"] for b in busy))
    return next(free, start)


def _rule(
    sheet: Sheet,
    clause: Clause,
    when: When | None,
    had: str | None = None,
    start: date | None = None,
) -> str | None:
    now, rule = sheet.scene.now, when.rule if when else None
    if (
        when
        and when.last_day
        and when.clock
        and not rule
        and clause.has("每|天天|every|each|daily")
    ):
        rule = moments.ending("FREQ=DAILY", when.last_day, now)
    if had and not rule:
        is_one_day = "," not in had and when and when.day
        rule = moments.weekly_on(had, [start]) if is_one_day and start else had
    if not rule:
        return None
    first = start or (when and when.day) or now
    for span in clause.said("count", "end"):
        if isinstance(span.value, When) and (last := span.value.last_day or span.value.day):
            rule = moments.ending(rule, last, now)
        elif isinstance(span.value, timedelta) and span.value >= DAY:
            rule = moments.ending(rule, day_of(first) + span.value - DAY, now)
        elif span.role == "count" and (counts := moments.numbers_in(span.text)):
            rule = moments.ending(rule, counts[0], now)
    return rule + ";X-WORKDAYS=1" * bool(when and when.on_workdays)
