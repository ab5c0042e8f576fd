"""From the times, lengths and places in a clause to the arguments of a task or an event."""

import math
import re
from datetime import date, datetime, time, timedelta
from typing import Any

from app.language.reader import mentions, moments
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.features import EVENT
from app.language.reader.matching import fold
from app.language.reader.moments import DAY, HOUR, day_of
from app.language.reader.sheet import Referent, Sheet
from app.language.when import When

Args = dict[str, Any]
_ALL_DAY = r"全天|整天|all[- ]day|whole day|生日|纪念日|birthday|anniversary"
_EVENING = r"晚|夜|聚餐|dinner|supper|drinks|party|concert|movie"
_SIDES = {"after": 1, "before": -1, "on": 0}
_BEFORE = r"前|头一?天|before|ahead|prior"
_AFTER = r"后|第二天|次日|隔天|after|following|next"
_NEXT_DAY = (
    r"前一?[天晚]|头天|第二天|次日|隔天|(day|night|evening) (before|after)|next (day|morning)"
)
_THAT_DAY = (
    rf"{_NEXT_DAY}|那天|当天|同一天|那会儿|的时候"
    r"|\b(that|same) (day|morning|afternoon|evening|night)"
)
_SAME_HOUR = r"(同一?|一个|一样的?)(时间|点)|同时|那会儿|的时候|same \w+ as"
_QUALITY = re.compile(
    r"(?P<not>不[太算是那么很紧着]*|没那么|not (?:\w+ )?)?"
    r"(?:(?P<important>重要|important)|急|urgent)"
)
_STEP = timedelta(minutes=30)
USUAL_LEAD = timedelta(minutes=15)


def of_task(sheet: Sheet, clause: Clause, thing: Referent) -> Args:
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
    elif when and (start := _class_begins(sheet, clause, when, thing)):
        args[name] = start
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
        if moment := reminder(sheet, clause, due):
            args["remind_at"] = moment
    length, more = effort(clause, "len"), effort(clause, "longer") - effort(clause, "shorter")
    if length or more:
        length = length or fields.get("estimated_sections", 1) * scene.section + more
        args["estimated_sections"] = max(math.ceil(length / scene.section), 1)
    if priority := _priority(clause, thing):
        args["priority"] = priority
    for words in clause.words("p"):
        if owner := mentions.member(sheet, words):
            args["owner_id"] = owner.handle
    return args


def of_event(sheet: Sheet, clause: Clause, thing: Referent, when: When | None) -> Args:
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
    if length and length >= DAY and ((when and when.rule) or fields.get("repeat")):
        length = None
    if more := _shift(clause, "longer", "shorter"):
        length = (had or HOUR) + more
    start = _hung(sheet, clause, when, length or had or HOUR)
    if not (start or length) and (between := _between(sheet, clause, when)):
        start, length = between
    if start and isinstance(old_start, datetime) and not isinstance(start, datetime):
        start = datetime.combine(start, old_start.timetz())
    if start is None and when:
        start = _start(sheet, when, thing, old_start, length or had or HOUR)
    if shift and old_start and start in (None, old_start):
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
        later = mentions.anchor(sheet, clause, "before", [when] if when and when.day else [])
        gap = later and isinstance(start, datetime) and later.fields.get("start", start) - start
        length = gap if gap and gap > timedelta() else None
    if rule := rule_of(sheet, clause, when, fields.get("repeat"), start):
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
            moment = reminder(sheet, clause, Referent("+now", EVENT, "", start, {}))
            args |= {"remind_at": moment} if isinstance(moment, datetime) else {}
    if places := clause.words("loc"):
        args["location"] = places[-1]
    return args


def of_block(sheet: Sheet, clause: Clause, when: When | None) -> Args:
    """A task's time on the calendar: its start, or else the stretch in which to find one."""
    now, length = sheet.scene.now, clause.length("len", "longer")
    if when and not when.clock and not (when.part and length):
        (since, until), first = moments.hours(when), when.day or now.date()
        args: Args = {"before": datetime.combine(when.last_day or first, until or time.max)}
        if not when.is_deadline:
            args = {"after": datetime.combine(first, since or time.min)} | args
    else:
        said = of_event(sheet, clause, Referent("+", EVENT, "", None, {}), when)
        args = {name: said[name] for name in ("start", "end") if name in said}
    sections = length and "end" not in args and math.ceil(length / sheet.scene.section)
    return {"estimated_sections": sections or None} | args


def _class_begins(sheet: Sheet, clause: Clause, when: When, task: Referent) -> date | None:
    """For "周三上课前": the start of that day's class that the task is for, or else its first."""
    if when.clock or not (when.day and clause.has("课[之以]?前|before (the |my )?class")):
        return None
    today = sheet.today
    events = [one for one in sheet.all_of(EVENT) if moments.covers(when, one.time, today)]
    classes = [one for one in events if not (one.fields["is_block"] or one.fields["all_day"])]
    meant = mentions.named(sheet, task.title, classes)
    meant = meant or [one for one in classes if one.fields["series"]]
    return min((one.fields["start"] for one in meant), default=None)


def reminder(sheet: Sheet, clause: Clause, thing: Referent, *, bare: bool = False) -> date | str:
    """With `bare`, the clause is about a reminder, so any time in it is the reminder's."""
    fields, now = sheet.fields(thing), sheet.scene.now
    its_time: date | None = fields.get("start") or fields.get("deadline_at") or thing.time
    lead = clause.length("lead", *["earlier", "gap", "later", "len"] * bare)
    whens = moments.joined(clause.times("rem") or clause.times(*["at"] * (bare and not lead)))
    when = whens[0] if whens else None
    if bare and (hung := _hung(sheet, clause, when, USUAL_LEAD * (not lead))):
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
    return its_time - USUAL_LEAD if isinstance(its_time, datetime) and thing.kind == EVENT else ""


def _hinge(sheet: Sheet, clause: Clause, when: When | None) -> tuple[Referent, int] | None:
    """The thing that a time hangs on, and whether that is after it (1), before (-1) or with it."""
    picks = clause.times("old") if clause.action != "change" else []
    picks = picks or ([when] if when and when.day and not when.clock else [])
    for role, sign in _SIDES.items():
        if thing := mentions.anchor(sheet, clause, role, picks):
            return thing, sign
    roles = {span.role for span in clause.spans}
    has_gap = "gap" in roles or (roles == {"lead", "n"} and clause.action == "remind")
    if (when and when.day) or not (has_gap or clause.said(*_SIDES) or clause.has(_THAT_DAY)):
        return None
    timed = [thing for thing in sheet.known.values() if thing.time]
    in_hand = [] if clause.said(*_SIDES) else sheet.things(*sheet.subject, *sheet.scene.shown[:1])
    things = mentions.hinted_at(sheet, clause, timed) or in_hand
    sign = -1 if clause.has(_BEFORE) else 1 if clause.has(_AFTER) else 0
    return (things[0], sign) if things else None


def _hung(sheet: Sheet, clause: Clause, when: When | None, length: timedelta) -> date | None:
    """The start of something that is set before or after another thing."""
    if not (hinge := _hinge(sheet, clause, when)):
        return None
    (thing, sign), gap = hinge, clause.length("gap", "lead")
    fields = sheet.fields(thing)
    start: date | None = fields.get("start") or fields.get("deadline_at") or thing.time
    if not start or (when and when.day and when.clock and not clause.said("old")):
        return None
    if gap is None and clause.has(_NEXT_DAY):
        gap = DAY
    if (
        not sign
        or (gap and gap >= DAY)
        or (when and not when.day)
        or not isinstance(start, datetime)
    ):
        moved = start + sign * (gap or timedelta())
        if when:
            return moments.point(when.model_copy(update={"day": day_of(moved)}), sheet.scene.now)
        is_late = isinstance(moved, datetime) and moved.hour >= 23
        keeps_hour = clause.has(_SAME_HOUR) or clause.says("same") or clause.action == "remind"
        return moved if keeps_hour and not is_late else day_of(moved)
    if sign > 0:
        end: date = fields.get("end") or start + HOUR * ("start" in fields)
        return end + (gap or timedelta())
    return start - (gap or timedelta()) - (length if not gap or length > gap else timedelta())


def _between(sheet: Sheet, clause: Clause, when: When | None) -> tuple[date, timedelta] | None:
    """The free time between a day's two events."""
    if not (when and when.day and not when.clock and clause.has("中间|之间|空档|between|gap")):
        return None
    today = sheet.today
    events = [e for e in sheet.scene.events if moments.covers(when, e.start, today)]
    if len(events) != 2:
        return None
    first, second = sorted(events, key=lambda event: event.start)
    return (first.end, second.start - first.end) if second.start > first.end else None


def effort(clause: Clause, *roles: str) -> timedelta:
    """A day of work is eight hours, and a week five such days."""
    length = clause.length(*roles) or timedelta()
    if length < DAY or re.search("小时|钟|h(ou)?rs?|h$", clause.words(*roles)[-1], re.I):
        return length
    days = length / DAY
    return 8 * HOUR * (days * 5 / 7 if days % 7 == 0 else days)


def _priority(clause: Clause, thing: Referent) -> int | None:
    high, low = clause.words("hi"), clause.words("lo")
    if clause.has("优先级|priority") and not (high or low):
        return 4 if clause.has("低|降|low") else 1 if clause.has("高|提|high|top") else None
    if not (high or low):
        is_said = clause.says("urgent") and not clause.says("not", "dont")
        is_own = (thing.key == "+" or not clause.spans) and not _QUALITY.search(thing.title)
        return 1 if is_said and is_own else None
    said = {bool(it["important"]): not it["not"] for it in _QUALITY.finditer(fold(clause.text))}
    if len(said) == 2:
        return 1 + 2 * (not said[True]) + (not said[False])
    return 4 if not high else 2 if said.get(True) and not clause.has("最|most") else 1


def _start(sheet: Sheet, when: When, thing: Referent, old: date | None, length: timedelta) -> date:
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
    sheet.hour_picked_for = when.text
    busy = [sheet.fields(other) for other in sheet.known.values() if other.key != thing.key]
    busy = [other for other in busy if "end" in other and not other["all_day"]]
    steps = (start + n * _STEP for n in range(12))
    inside = (step for step in steps if when.admits(step.time()))
    free = (s for s in inside if not any(b["start"] < s + length and s < b["end"] for b in busy))
    return next(free, start)


def rule_of(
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
    is_bounded = any(
        span.role in ("count", "end") and _reaches_far(span, now) for span in clause.spans
    )
    if not rule and is_bounded and when and when.day and when.clock and clause.action == "event":
        # "Sundays at three until June" is a series, though nothing said "every".
        rule = moments.weekly_on("FREQ=WEEKLY;BYDAY=MO", [when.day])
    if not rule:
        return None
    first = start or (when and when.day) or now
    for span in clause.said("count", "end", "len"):
        if isinstance(span.value, When) and (last := span.value.last_day or span.value.day):
            rule = moments.ending(rule, last, now)
        elif isinstance(span.value, timedelta) and span.value >= DAY:
            rule = moments.ending(rule, day_of(first) + span.value - DAY, now)
        elif (span.role == "count" or (span.text.endswith("节课") and when and when.length)) and (
            counts := moments.numbers_in(span.text)
        ):
            rule = moments.ending(rule, counts[0], now)
    return rule + ";X-WORKDAYS=1" * bool(when and when.on_workdays)


def _reaches_far(span: WordSpan, now: datetime) -> bool:
    last = isinstance(span.value, When) and not span.value.clock and span.value.day
    return bool(last and last > now.date() + 14 * DAY)


def _shift(clause: Clause, onwards: str, back: str) -> timedelta:
    return (clause.length(onwards) or timedelta()) - (clause.length(back) or timedelta())
