"""Orders and questions about colleagues and their work."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta

from app.core.i18n import _
from app.language.answer import Lookup
from app.language.reader import finding, moments
from app.language.reader.builders import arguments, cards, orders, plans, questions
from app.language.reader.clauses import Clause, Span
from app.language.reader.features import TASK
from app.language.reader.matching import is_generic
from app.language.reader.sheet import Sheet, Thing, Unfit
from app.language.scene import Named

_STATUSES = {"started": "in_progress", "blocked": "blocked", "reopen": "to_do"}
_SURE_LIKENESS = 0.7
"""Work that is handed out under a name less like any task's is new work."""
_TO_ME = r"[给归]我(?!们)|我(来|负责|接)|\bto (me|myself)\b"
_LINK = re.compile(r"https?://[!-~]*[\w/=]", re.A)
_TO_GROUP = r"发.{0,3}群|\b(post|send|share) it\b"
_ASKS = r"[?？吗么啥哪谁几]|了没|是不是|\b(what|when|why|who|which|did|have we)\b"
_EVERY_ITEM = r"整体|统统|通通|全都|全部|所有|everything|\ball\b"
_HOW_MUCH_LEFT = r"还(剩|差)(多少|几|多久)|how (much|many|long).*\b(left|remain\w*)\b"
_JOINTS = r"(?:[和跟与同约找、,@ ]|with |and )*"


def _reopens(sheet: Sheet, clause: Clause) -> bool:
    """A finished task is meant if its name fits, and no open task's fits as well."""
    done = [Thing(one.handle, TASK, one.name, None, {}) for one in sheet.scene.finished]
    tasks = [*(thing for thing in sheet.known.values() if thing.kind == TASK), *done]
    said = [clause, *sheet.asides[-1:]]
    names = [words for each in said for words in each.words("t", "e", "n") if not is_generic(words)]
    found = [t for words in names for t in finding.named(sheet, words, tasks, least=0.5)[:1]]
    found = found or [t for t in tasks if t.title.casefold() in sheet.text.casefold()][:1]
    found = found or ([] if names else [t for t in done if t.key in sheet.subject])
    meant = [thing for thing in found if thing in done]
    for thing in meant:
        sheet.put(thing, "set_task_status", status=_status(sheet, clause))
        sheet.subject, sheet.score = (thing.key,), sheet.score + 0.4
    return bool(meant)


def unfinished(sheet: Sheet, clause: Clause) -> None:
    if not _reopens(sheet, clause):
        plans.unfinished(sheet, clause)


def done(sheet: Sheet, clause: Clause) -> None:
    """A link that comes with finished work is kept on the item."""
    orders.done(sheet, clause)
    items = {task.handle for task in sheet.scene.tasks if task.owner or sheet.scene.project}
    links = " ".join(_LINK.findall(sheet.text))
    if links and len(sheet.subject) == 1 and (key := sheet.subject[0]) in items:
        sheet.add("comment_on_task", task_id=key, text=links)
        sheet.subject = (key,)
    elif links and links not in sheet.left_out:
        sheet.left_out += (links,)


def yes(sheet: Sheet, clause: Clause) -> None:
    """With no card waiting, "send it to the group" is about the report that was just written."""
    is_after_report = any("/report?" in line.text for line in sheet.scene.talk[-1:])
    is_free = not (sheet.scene.card and sheet.scene.card.is_in_hand)
    if is_after_report and is_free and re.search(_TO_GROUP, sheet.text, re.I):
        if not sheet.touched:
            sheet.add("write_report", post=True)
    else:
        cards.yes(sheet, clause)


def decided(sheet: Sheet, clause: Clause) -> None:
    """ "We have settled on the 8th" tells of a decision, and asks nothing."""
    is_told = clause.has(r"定了|定在|敲定|决定|\b(decided|agreed|settled)\b")
    is_dated = any(
        when.day and when.day > sheet.scene.now.date() for when in clause.times("old", "at", "due")
    )
    if sheet.scene.project and is_told and is_dated and not re.search(_ASKS, sheet.text, re.I):
        sheet.add("decision_changed", subject=" ".join(clause.words("t", "e", "n")) or None)
    else:
        questions.decided(sheet, clause)


def _status(sheet: Sheet, clause: Clause) -> str:
    is_going = clause.action != "blocked" and re.search("进行中|in progress", sheet.text)
    return "in_progress" if is_going else _STATUSES.get(clause.action, "to_do")


def status(sheet: Sheet, clause: Clause) -> None:
    if clause.action != "blocked" and _reopens(sheet, clause):
        return
    # A person's own tasks have no status, so to them this is only news.
    if not any(task.owner for task in sheet.scene.tasks) and not sheet.scene.project:
        sheet.remark = "inert"
        return
    rest = re.split("[，,：:]|因为|because ", clause.text + "，", maxsplit=1)[1]
    reason = rest if clause.title in rest else clause.title
    why = {"blocked_reason": reason.strip("， ")} if clause.action == "blocked" and reason else {}
    orders.of_tasks(sheet, clause, "set_task_status", status=_status(sheet, clause), **why)


def assign(sheet: Sheet, clause: Clause) -> None:
    people = finding.people(sheet, clause)
    owner = people[-1] if people else finding.member(sheet, "me") if clause.has(_TO_ME) else None
    sheet.score -= 0 if sheet.scene.members else 1.5
    given = {"owner_id": owner.handle} if owner else {}
    names = [w for w in clause.words("t", "e", "n", "i") if not (owner and w == owner.name)]
    tasks = [thing for thing in (*sheet.known.values(), *sheet.listed) if thing.kind == TASK]
    new = [name for name in names if not finding.named(sheet, name, tasks, least=_SURE_LIKENESS)]
    new = [name for name in new if owner and not is_generic(name)]
    for title in new:
        due = arguments.of_task(sheet, clause, Thing("+", TASK, title, None, {}))
        sheet.add("create_task", title=title, **due | given)
    if new and len(new) == len(names):
        return
    old = [Span("t", name) for name in names if name not in new]
    others = [span for span in clause.spans if span.role in ("nth", "all", "but")]
    orders.of_tasks(sheet, replace(clause, spans=[*old, *others]), "assign_task", **given)
    for thing in sheet.things(*sheet.subject) if clause.times("due", "at") else ():
        due = arguments.of_task(sheet, clause, thing)
        sheet.put(thing, "update_task", deadline_at=due.get("deadline_at"))


def task(sheet: Sheet, clause: Clause) -> None:
    """A title that ends "for Ana" is Ana's work, if she is a member."""
    for person in finding.people(sheet, clause):
        handing = rf"^给{re.escape(person.name)}$|(?:交?给|让| for ){re.escape(person.name)}$"
        if sheet.scene.project and re.search(handing, clause.title):
            title = Span("n", re.sub(handing, "", clause.title))
            others = [span for span in clause.spans if span.role != "n"]
            clause = replace(clause, spans=[title, Span("p", person.name), *others])
    orders.task(sheet, clause)


def spent(sheet: Sheet, clause: Clause) -> None:
    """Time spent lowers what is left. Only the person says that a task is done."""
    length = clause.length("len", "longer", "count")
    if not length:
        raise Unfit
    clause.said("old", "at")
    naming = replace(clause, spans=[span for span in clause.spans if not span.value])
    things = [thing for thing in finding.targets(sheet, naming, TASK) if not thing.is_new]
    if not things:
        sheet.remark = "inert"
    for thing in things[:1]:
        task = next(task for task in sheet.scene.tasks if task.handle == thing.key)
        left = task.sections - task.done - max(round(length / sheet.scene.section), 1)
        sheet.put(thing, "update_task", left_sections=max(left, 1))


def asks_what_is_left(sheet: Sheet, clause: Clause) -> bool:
    """A task's blocks have its title too, but only the task knows how much is left."""
    tasks = [thing for thing in sheet.known.values() if thing.kind == TASK]
    names = clause.words("t", "e", "n") if clause.has(_HOW_MUCH_LEFT) else []
    found = [thing for words in names for thing in finding.named(sheet, words, tasks, least=0.5)]
    if found:
        sheet.lookups += (Lookup(name="list_tasks", args={"words": found[0].title[:200]}),)
    return bool(found)


def drop_heading(sheet: Sheet) -> None:
    """ "This week's split: …" introduces work that is handed out, and is nobody's own event."""
    own = [line for line in sheet.lines if line.key in sheet.touched]
    if sheet.scene.project and any(line.args.get("owner_id") for line in own):
        for line in own:
            if line.name == "create_event" and not isinstance(line.args.get("start"), datetime):
                sheet.drop(line.key)


def comment(sheet: Sheet, clause: Clause) -> None:
    text = clause.title or re.split("[:：]", clause.text + ":", maxsplit=1)[1].rstrip(":")
    things = finding.targets(sheet, clause, TASK)
    if not text.strip():
        raise Unfit
    if things and things[0].is_new:
        sheet.put(things[0], "create_task", description=text.strip())
    else:
        sheet.add("comment_on_task", task_id=things[0].key if things else None, text=text.strip())


def wait(sheet: Sheet, clause: Clause) -> None:
    """One task cannot begin until others are done."""
    tasks = [thing for thing in sheet.known.values() if thing.kind == TASK]
    names = clause.words("t", "e", "before") + clause.words("after")
    found = [thing for words in names for thing in finding.named(sheet, words, tasks)[:1]]
    waiting, *firsts = dict.fromkeys(thing.key for thing in found) or ("",)
    if not firsts:
        raise Unfit
    sheet.put(sheet.known[waiting], "update_task", depends_on=firsts)


def event(sheet: Sheet, clause: Clause) -> None:
    """An event is a meeting if it is called one, and colleagues are to be there."""
    repeats = any(when.rule for when in clause.times("at"))
    is_shared = bool(sheet.scene.project)
    is_meeting = clause.says("meeting", "book") or (is_shared and clause.has("[站例周晨]会"))
    is_meeting &= is_shared or not repeats
    is_for_all = sheet.scene.project and clause.says("we")
    if is_meeting and (finding.people(sheet, clause) or is_for_all):
        return meet(sheet, clause)
    return orders.event(sheet, clause)


def meet(sheet: Sheet, clause: Clause) -> None:
    if not clause.title and _amends_meeting(sheet, clause):
        return None
    scene, known = sheet.scene, finding.people(sheet, clause)
    strangers = [words for words in clause.words("p") if not finding.member(sheet, words)]
    if not (known or scene.project or (scene.members and not strangers)):
        # There is nobody to invite, so it is only the speaker's own event.
        title = " ".join([clause.title, *strangers]).strip()
        spans = [span for span in clause.spans if span.role not in ("n", "p")]
        sheet.score -= 0.7
        return orders.event(sheet, replace(clause, spans=[*spans, Span("n", title or "?")]))
    if any(when.rule for when in clause.times("at")):
        sheet.left_out += (_("repeating it, since invitations are for one meeting at a time"),)
    names = [person.name for person in known if person.name != scene.speaker]
    names += [words for words in strangers if not is_generic(words)]
    sheet.add(
        "arrange_meeting",
        title=_without(clause.title or " ".join(clause.words("e", "t")), known) or None,
        people=["all"] if clause.says("we") and not known else names or ["all"],
        location=next(iter(clause.words("loc")), None),
        **_meeting_time(sheet, clause),
    )
    return None


def _meeting_time(sheet: Sheet, clause: Clause) -> arguments.Args:
    now, args = sheet.scene.now, arguments.Args()
    when = next(iter(moments.joined(clause.times("at", "due", "old"))), None)
    if length := (when and when.length) or clause.length("len"):
        args["minutes"] = length // timedelta(minutes=1)
    if when and when.clock and not (when.is_deadline or when.is_onwards):
        args["start"] = moments.point(when, now)
    elif when:
        (since, until), first = moments.hours(when), when.day or now.date()
        last = when.last_day or first
        args["window_start"] = (
            now if when.is_deadline else datetime.combine(first, since or time.min)
        )
        args["window_end"] = datetime.combine(last, until) if until else last
    return args


def _amends_meeting(sheet: Sheet, clause: Clause) -> bool:
    """Other days, another length or other people, for the meeting whose card waits."""
    line = next((line for line in sheet.lines if line.name == "arrange_meeting"), None)
    has_hour = any(when.clock for when in clause.times("at"))
    if not (line and line.key in sheet.subject) or has_hour:
        return False
    names, said = [one.name for one in finding.people(sheet, clause)], _meeting_time(sheet, clause)
    if not (names or said):
        return False
    kept = [name for name in line.args.get("people", ()) if name not in names]
    people = kept if clause.action == "delete" or clause.says("dont") else [*kept, *names]
    args = {name: value for name, value in line.args.items() if name not in ("start", "end")}
    sheet.drop(line.key)
    sheet.add(line.name, **args | said | {"people": people})
    return True


def also(sheet: Sheet, clause: Clause) -> None:
    last = sheet.last_clause
    if last and last.action == "assign":
        owners = [span for span in last.spans if span.role == "p" and not clause.words("p")]
        assign(sheet, replace(clause, spans=[*clause.spans, *owners]))
    elif not _amends_meeting(sheet, clause):
        cards.also(sheet, clause)


def delete(sheet: Sheet, clause: Clause) -> None:
    if not (finding.people(sheet, clause) and _amends_meeting(sheet, clause)):
        orders.delete(sheet, clause)


def _without(title: str, people: list[Named]) -> str:
    for person in people:
        title = re.sub(_JOINTS + re.escape(person.name), " ", title, flags=re.I)
    return title.strip()


def chase(sheet: Sheet, clause: Clause) -> None:
    if not sheet.scene.members:
        raise Unfit
    if clause.says("auto") or clause.has("以后|from now on"):
        sheet.add("set_follow_up", chase=not clause.says("dont", "cancel"))
        return
    people, tasks = finding.people(sheet, clause), []
    if not clause.says("late"):
        is_named = clause.words("t", "e") or (clause.says("it") and not people)
        tasks = finding.targets(sheet.copy(), clause, TASK) if is_named else []
    clause.said("old", "due", "at")
    if clause.words("p") and not (people or tasks):
        raise Unfit
    for owner in [None] if tasks or not people else people:
        keys = [thing.key for thing in tasks] or None
        sheet.add("chase", owner_id=owner and owner.handle, task_ids=keys)


def report(sheet: Sheet, clause: Clause) -> None:
    when = next(iter(moments.joined(clause.times("old", "at", "due", "rem"))), None)
    today = sheet.scene.now.date()
    if when and when.rule:
        hour = moments.hours(when)[0] if when.clock else None
        day = moments.weekdays(when)[-1] + 1
        sheet.add("set_follow_up", report_day=day, report_time=hour and f"{hour:%H:%M}")
    elif clause.says("dont", "cancel") and sheet.scene.members:
        sheet.add("set_follow_up", report_day=0)
    elif when and (when.is_deadline or when.clock or not when.day or when.day > today):
        raise Unfit
    else:
        first, last = moments.days_behind(when, today) if when else (None, None)
        sheet.add(
            "write_report",
            start=first,
            end=last,
            mine=clause.has(r"(?<![给帮替])我(?!们)|个人|\b(my|i)\b") or None,
            post=clause.has("群|channel|group|post") or None,
        )


def fit(sheet: Sheet, clause: Clause) -> None:
    """Will it be done in time? For a team's work that is the forecast."""
    if clause.has(r"谁|\bwho\b"):
        raise Unfit
    scene, is_named = sheet.scene, clause.words("t", "e", "n")
    things = finding.targets(sheet.copy(), clause, TASK) if is_named else []
    key = next((thing.key for thing in things if not thing.is_new), None)
    when = next(iter(moments.joined(clause.times("due", "old", "at"))), None)
    is_teams = any(task.owner and task.handle == key for task in scene.tasks)
    is_launch = scene.members and not key and (clause.says("we", "project", "launch"))
    if scene.project or is_teams or is_launch:
        sheet.add("forecast", by=when and moments.point(when, scene.now, is_due=True), task_id=key)
    else:
        sheet.add("check_fit", task_id=key)


def change(sheet: Sheet, clause: Clause) -> None:
    """A change is a whole plan's if it names the plan, and no item better."""
    if _amends_meeting(sheet, clause):
        return None
    words = " ".join(clause.words("t", "e"))
    plan = finding.closest(words, [Named(title, title) for title in sheet.scene.plans])
    is_whole = clause.has(
        r"(整个|整体|全部|所有)的?(计划|项目|排期)|计划|\b(plan|project|timeline)\b"
    )
    is_narrowed = bool(finding.people(sheet, clause) or clause.times("old") or clause.words("but"))
    is_narrowed |= clause.says("late", "meeting") or bool(sheet.index.scores(words))
    is_whole |= bool(sheet.scene.project) and not is_narrowed and clause.has(_EVERY_ITEM)
    is_item = finding.named(sheet, words, [*sheet.known.values(), *sheet.listed], least=0.7)
    days = (
        (clause.length("later") or timedelta()) - (clause.length("earlier") or timedelta())
    ).days
    when = next(iter(moments.joined(clause.times("due", "at"))), None)
    has_plan = sheet.scene.plans or sheet.scene.project
    if is_item or not (has_plan and (plan or is_whole) and (days or when)):
        clause.explained.clear()
        return orders.change(sheet, clause)
    due = when and moments.point(when, sheet.scene.now, is_due=True)
    sheet.add("reschedule_plan", plan=plan and plan.name, days=days or None, deadline_at=due)
    return None
