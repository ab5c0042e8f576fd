"""Orders and questions about colleagues: their work, and meetings with them."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta

from app.core.i18n import _
from app.language.reader import mentions, moments
from app.language.reader.builders import arguments, cards, decisions, orders, plans, questions
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.features import TASK
from app.language.reader.matching import is_generic
from app.language.reader.sheet import Referent, Sheet, SheetLine, Unfit
from app.language.scene import SceneName

_STATUSES = {"started": "in_progress", "blocked": "blocked", "reopen": "to_do"}
_SURE_LIKENESS = 0.7
"""Work that is handed out under a name less like any task's is new work."""
_TO_ME = r"[给归]我(?!们)|我(来|负责|接)|\bto (me|myself)\b"
_LINK = re.compile(r"https?://[!-~]*[\w/=]", re.A)
_TO_GROUP = r"发.{0,3}群|\b(post|send|share) it\b"
_ASKS = r"[?？吗么啥哪谁几]|了没|是不是|\b(what|when|why|who|which|did|have we)\b"
_EVERY_ITEM = r"整体|统统|通通|全都|全部|所有|everything|\ball\b"
_HOW_MUCH_LEFT = r"还(剩|差)(多少|几|多久)|how (much|many|long).*\b(left|remain\w*)\b"
_NOT_THEN = r"(?:别|不要?)(?:放|安?排)[在到]?|not (?:on|at)"
_JOINTS = r"(?:[和跟与同约找、,@ ]|with |and )*"

_CHANGE_MEETING = "change_meeting"
_ANSWERS = r"回复|答复|确认|接受|邀请|\b(repl\w+|answer\w*|respon\w+|rsvp\w*|accept\w*|invit\w+)\b"
_WHO = r"谁|哪些人|几个人|都.{0,3}了[吗没]|\b(who|everyone|everybody)\b"
_COMING = r"参加|来|去|\b(coming|attend\w*|declin\w+)\b"
_INVITES = r"叫上|拉上|带上|加上|拉进|也[叫拉请来]|邀请|也参加|\b(invite|add|bring|include)\b"
_CANNOT_COME = r"[去来到]不了|参加不了|不[去来]了|不参加|拒绝|decline|can.?t (make|come|attend)"
_QUESTIONS = ("agenda", "when", "who", "todo", "decided", "undecided", "progress", "messages")


def _reopens(sheet: Sheet, clause: Clause) -> bool:
    """A finished task is meant if its name fits, and no open task's fits as well."""
    done = [Referent(one.handle, TASK, one.name, None, {}) for one in sheet.scene.finished]
    tasks = [*sheet.all_of(TASK), *done]
    said = [clause, *sheet.asides[-1:]]
    names = [words for each in said for words in each.words("t", "e", "n") if not is_generic(words)]
    found = [t for words in names for t in mentions.named(sheet, words, tasks, least=0.5)[:1]]
    found = found or [t for t in tasks if t.title.casefold() in sheet.text.casefold()][:1]
    found = found or ([] if names else [t for t in done if t.key in sheet.subject])
    meant = [thing for thing in found if thing in done]
    for thing in meant:
        sheet.put(thing, "set_task_status", status=_status(sheet, clause))
        sheet.subject, sheet.score = (thing.key,), sheet.score + 0.4
        sheet.known = {**sheet.known, thing.key: thing}
        _with_details(sheet, clause.recast("due", *clause.said("at")))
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
    is_free = not sheet.has_card_in_hand
    if is_after_report and is_free and re.search(_TO_GROUP, sheet.text, re.I):
        if not sheet.touched:
            sheet.add("write_report", post=True)
    else:
        cards.yes(sheet, clause)


def decided(sheet: Sheet, clause: Clause) -> None:
    """ "We have settled on the 8th" tells of a decision, and asks nothing."""
    is_told = clause.has(r"定了|定在|敲定|决定|\b(decided|agreed|settled)\b")
    is_dated = any(when.day and when.day > sheet.today for when in clause.times("old", "at", "due"))
    if sheet.scene.project and is_told and is_dated and not re.search(_ASKS, sheet.text, re.I):
        decisions.changed(sheet, " ".join(clause.words("t", "e", "n")) or None)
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
    own = (task for task in sheet.scene.tasks if task.owner == sheet.scene.speaker)
    stuck = tuple(task.handle for task in own if task.status == "blocked")
    is_freed = clause.action == "started" and (clause.says("begin", "stuck") or not sheet.subject)
    names = " ".join(clause.words("t", "e"))
    if is_freed and stuck and not mentions.named(sheet, names, sheet.all_of(TASK)):
        # In "the prices came, so I can go on" the name is the obstacle's.
        clause = clause.without("t", "e")
        sheet.subject = tuple({*stuck} & {*sheet.subject}) or stuck
    rest = re.split("[，,：:]|(?<=了) |因为|because ", clause.text + "，", maxsplit=1)[1]
    reason = rest if clause.title in rest or clause.title == clause.text else clause.title
    why = {"blocked_reason": reason.strip("， ")} if clause.action == "blocked" and reason else {}
    orders.of_tasks(sheet, clause, "set_task_status", status=_status(sheet, clause), **why)
    if clause.action != "blocked":
        _with_details(sheet, clause)


def assign(sheet: Sheet, clause: Clause) -> None:
    people = mentions.people(sheet, clause)
    owner = people[-1] if people else mentions.member(sheet, "me") if clause.has(_TO_ME) else None
    sheet.score -= 0 if sheet.scene.members else 1.5
    given = {"owner_id": owner.handle} if owner else {}
    names = [w for w in clause.words("t", "e", "n", "i") if not (owner and w == owner.name)]
    names = [_up_to_the_handover(clause, name) for name in names]
    tasks = [thing for thing in sheet.everything if thing.kind == TASK]
    new = [name for name in names if not mentions.named(sheet, name, tasks, least=_SURE_LIKENESS)]
    new = [name for name in new if owner and not is_generic(name)]
    for title in new:
        due = arguments.of_task(sheet, clause, Referent("+", TASK, title, None, {}))
        sheet.add("create_task", title=title, **due | given)
    if new and len(new) == len(names):
        return
    old = [WordSpan("t", name) for name in names if name not in new]
    others = [span for span in clause.spans if span.role in ("nth", "all", "but")]
    orders.of_tasks(sheet, replace(clause, spans=[*old, *others]), "assign_task", **given)
    for thing in sheet.things(*sheet.subject) if clause.times("due", "at") else ():
        due = arguments.of_task(sheet, clause, thing)
        sheet.put(thing, "update_task", deadline_at=due.get("deadline_at"))


def _up_to_the_handover(clause: Clause, name: str) -> str:
    """The tagger may stop short in "短信通知给周敏", where only a name's end can come before 给."""
    found = re.search(
        rf"{re.escape(name)}[^\W交转分派改也都还是就先这那的了]{{2}}(?=交?给)", clause.text
    )
    return found[0] if found and found[0][-2:] in clause.stray else name


def task(sheet: Sheet, clause: Clause) -> None:
    """A title that ends "for Ana" is Ana's work, if she is a member."""
    if clause.says("not", "almost") and clause.says("done") and _reopens(sheet, clause):
        return
    for person in mentions.people(sheet, clause):
        handing = rf"^给{re.escape(person.name)}$|(?:交?给|让| for ){re.escape(person.name)}$"
        if sheet.scene.project and re.search(handing, clause.title):
            title = WordSpan("n", re.sub(handing, "", clause.title))
            others = [span for span in clause.spans if span.role != "n"]
            clause = replace(clause, spans=[title, WordSpan("p", person.name), *others])
    orders.task(sheet, clause)


def spent(sheet: Sheet, clause: Clause) -> None:
    """Time spent lowers what is left. Only the person says that a task is done."""
    length = clause.length("len", "longer", "count")
    if not length:
        raise Unfit
    clause.said("old", "at")
    naming = replace(clause, spans=[span for span in clause.spans if not span.value])
    things = [thing for thing in mentions.targets(sheet, naming, TASK) if not thing.is_new]
    if not things:
        sheet.remark = "inert"
    for thing in things[:1]:
        task = next(task for task in sheet.scene.tasks if task.handle == thing.key)
        left = task.sections - task.done - max(round(length / sheet.scene.section), 1)
        sheet.put(thing, "update_task", left_sections=max(left, 1))


def asks_what_is_left(sheet: Sheet, clause: Clause) -> bool:
    """A task's blocks have its title too, but only the task knows how much is left."""
    tasks = sheet.all_of(TASK)
    names = clause.words("t", "e", "n") if clause.has(_HOW_MUCH_LEFT) else []
    found = [thing for words in names for thing in mentions.named(sheet, words, tasks, least=0.5)]
    if found:
        sheet.look("list_tasks", words=found[0].title[:200])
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
    things = mentions.targets(sheet, clause, TASK)
    if not text.strip():
        raise Unfit
    if things and things[0].is_new:
        sheet.put(things[0], "create_task", description=text.strip())
    else:
        sheet.add("comment_on_task", task_id=things[0].key if things else None, text=text.strip())


def wait(sheet: Sheet, clause: Clause) -> None:
    """One task cannot begin until others are done."""
    tasks = sheet.all_of(TASK)
    names = clause.words("t", "e", "before") + clause.words("after")
    found = [thing for words in names for thing in mentions.named(sheet, words, tasks)[:1]]
    waiting, *firsts = dict.fromkeys(thing.key for thing in found) or ("",)
    if not firsts:
        raise Unfit
    sheet.put(sheet.known[waiting], "update_task", depends_on=firsts)
    sheet.subject = (waiting,)
    _with_details(sheet, clause)


def _with_details(sheet: Sheet, clause: Clause) -> None:
    """A length or a deadline that comes with news of a task is that task's too."""
    if clause.has(r"能好|能完|[搞做弄]完|完成|[给交]$|\b(done|ready|finish)\b"):
        clause = clause.recast("due", *clause.said("at"))
    said = replace(clause, text="", spans=clause.said("len", "longer", "due"))
    said = said.recast("len", *clause.said("longer"))
    for thing in sheet.things(*sheet.subject) if not sheet.is_unclear else ():
        args = arguments.of_task(sheet, said, thing)
        if "estimated_sections" in args and clause.has(r"还[要得需差]|再[要有]|\b(more|another)\b"):
            args["left_sections"] = args.pop("estimated_sections")
        if args:
            sheet.put(thing, "update_task", **args)


def event(sheet: Sheet, clause: Clause) -> None:
    """An event is a meeting if it is called one, and colleagues are to be there."""
    repeats = any(when.rule for when in clause.times("at"))
    is_shared = bool(sheet.scene.project)
    is_meeting = clause.says("meeting", "book") or (is_shared and clause.has("[站例周晨]会"))
    is_meeting &= is_shared or not repeats
    is_for_all = is_shared and clause.says("we")
    is_meeting |= is_for_all and clause.has(
        r"大家|所有人|全员|一起|\b(everyone|everybody|together)\b"
    )
    if is_meeting and (mentions.people(sheet, clause) or is_for_all):
        return meet(sheet, clause)
    return orders.event(sheet, clause)


def meet(sheet: Sheet, clause: Clause) -> None:
    if not clause.title and _amends_meeting(sheet, clause):
        return None
    scene, known = sheet.scene, mentions.people(sheet, clause)
    strangers = [words for words in clause.words("p") if not mentions.member(sheet, words)]
    if not (known or scene.project or (scene.members and not strangers)):
        # There is nobody to invite, so it is only the speaker's own event.
        title = " ".join([clause.title, *strangers]).strip()
        spans = [span for span in clause.spans if span.role not in ("n", "p")]
        sheet.score -= 0.7
        return orders.event(sheet, replace(clause, spans=[*spans, WordSpan("n", title or "?")]))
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
    when = clause.when("at", "due", "old")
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
    names, said = [one.name for one in mentions.people(sheet, clause)], _meeting_time(sheet, clause)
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
    if not (mentions.people(sheet, clause) and _amends_meeting(sheet, clause)):
        orders.delete(sheet, clause)


def _without(title: str, people: list[SceneName]) -> str:
    for person in people:
        title = re.sub(_JOINTS + re.escape(person.name), " ", title, flags=re.I)
    return re.sub("^(?:大家|[我咱]们)(?:一起)?(?=..)", "", title.strip())


def chase(sheet: Sheet, clause: Clause) -> None:
    if not sheet.scene.members:
        raise Unfit
    if clause.says("auto") or clause.has("以后|from now on"):
        sheet.add("set_follow_up", chase=not clause.says("dont", "cancel"))
        return
    people, tasks = mentions.people(sheet, clause), []
    if not clause.says("late"):
        is_named = clause.words("t", "e") or (clause.says("it") and not people)
        tasks = mentions.targets(sheet.copy(), clause, TASK) if is_named else []
    clause.said("old", "due", "at")
    if clause.words("p") and not (people or tasks):
        raise Unfit
    for owner in [None] if tasks or not people else people:
        keys = [thing.key for thing in tasks] or None
        sheet.add("chase", owner_id=owner and owner.handle, task_ids=keys)


def report(sheet: Sheet, clause: Clause) -> None:
    when = clause.when("old", "at", "due", "rem")
    today = sheet.today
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
    things = mentions.targets(sheet.copy(), clause, TASK) if is_named else []
    key = next((thing.key for thing in things if not thing.is_new), None)
    when = clause.when("due", "old", "at")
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
    if refused := [s for s in clause.spans if s.value and clause.follows(_NOT_THEN, s)]:
        if len(refused) == sum(bool(span.value) for span in clause.spans):
            return plans.wish(sheet, clause)
        clause = clause.recast("none", *refused)
    if clause.says("not", "almost") and clause.times("due") and _reopens(sheet, clause):
        return None
    words = " ".join(clause.words("t", "e"))
    plan = mentions.closest(words, [SceneName(title, title) for title in sheet.scene.plans])
    is_whole = clause.has(
        r"(整个|整体|全部|所有)的?(计划|项目|排期)|计划|\b(plan|project|timeline)\b"
    )
    is_narrowed = bool(mentions.people(sheet, clause) or clause.times("old") or clause.words("but"))
    is_narrowed |= clause.says("late", "meeting") or bool(sheet.index.scores(words))
    is_whole |= bool(sheet.scene.project) and not is_narrowed and clause.has(_EVERY_ITEM)
    is_item = mentions.named(sheet, words, sheet.everything, least=0.7)
    days = (
        (clause.length("later") or timedelta()) - (clause.length("earlier") or timedelta())
    ).days
    when = clause.when("due", "at")
    has_plan = sheet.scene.plans or sheet.scene.project
    if is_item or not (has_plan and (plan or is_whole) and (days or when)):
        clause.explained.clear()
        return orders.change(sheet, clause)
    due = when and moments.point(when, sheet.scene.now, is_due=True)
    sheet.add("reschedule_plan", plan=plan and plan.name, days=days or None, deadline_at=due)
    return None


def _meetings(sheet: Sheet) -> list[Referent]:
    return [thing for thing in sheet.known.values() if thing.fields.get("organiser")]


def _meetings_named(
    sheet: Sheet, clause: Clause, among: list[Referent] | None = None
) -> list[Referent]:
    """The meetings that a clause names, whatever role the tagger gave the words."""
    among = _meetings(sheet) if among is None else among
    names = clause.words("e", "t", "n", "i")
    found = [thing for words in names for thing in mentions.named(sheet, words, among, least=0.45)]
    found = found or [thing for thing in among if thing.title.casefold() in clause.text.casefold()]
    today, whens = sheet.today, clause.times("old")
    then = [t for t in found or among if any(moments.covers(w, t.time, today) for w in whens)]
    return list({thing.key: thing for thing in then or found}.values())


def about_a_meeting(sheet: Sheet, clause: Clause) -> bool:
    """Builds what is plainly about a meeting in the scene. The labels do not tell these apart."""
    if clause.action == "accept" or not _meetings(sheet):
        return False
    found, is_asked = _meetings_named(sheet, clause), clause.action in _QUESTIONS
    if is_asked and (clause.has(_ANSWERS) or (found and clause.has(_WHO) and clause.has(_COMING))):
        if not (found or clause.says("meeting") or clause.has("会|邀请|invit")):
            return False
        is_mine = not (found or clause.has(_WHO))
        words = found[0].title if found else None
        sheet.look("list_meetings", words=words, unanswered=is_mine or None)
    elif len(found) != 1:
        return False
    elif is_asked and sheet.scene.project and clause.action in ("agenda", "when"):
        sheet.look("list_meetings", words=found[0].title)
    elif clause.has(_CANNOT_COME) and found[0].fields["organiser"] != sheet.scene.speaker:
        sheet.put(found[0], "delete_event")
    elif is_asked or clause.times("at") or clause.action in ("delete", "task", "assign", "comment"):
        return False
    elif clause.has(_INVITES) and (people := mentions.people(sheet, clause)):
        sheet.put(found[0], _CHANGE_MEETING, invite=[one.name for one in people])
    elif clause.action in ("event", "meet") and (place := clause.words("loc")):
        sheet.put(found[0], "move_event", location=place[0])
    else:
        return False
    clause.said(*(span.role for span in clause.spans))
    sheet.score += 1
    return True


def accept(sheet: Sheet, clause: Clause) -> None:
    waiting = [thing for thing in _meetings(sheet) if thing.fields["awaits_answer"]]
    dated = clause.recast("old", *clause.said("at"))
    found = _meetings_named(sheet, dated, waiting) or _meetings_named(sheet, dated)
    is_named = clause.said("e", "t", "n")
    clause.said("old", "at", "all")
    if not (found or is_named) and sheet.has_card_in_hand:
        return cards.yes(sheet, clause)
    if not (found or is_named) and (clause.says("all") or len(waiting) == 1):
        found = waiting
    if sheet.scene.project:
        sheet.score += 0.5 if found else -1.5
        sheet.add("continue_in_private", words=sheet.text)
    elif len(found) > 1 and not clause.says("all"):
        sheet.candidates, sheet.is_unclear = tuple(found), True
        sheet.add("accept_invitation")
    elif found:
        sheet.score += 0.5
        for thing in found:
            sheet.put(thing, "accept_invitation")
    else:
        sheet.score -= 0 if waiting else 2
        sheet.add("accept_invitation")
    return None


def as_moves(sheet: Sheet) -> None:
    """So that the builders for any event can amend a meeting's waiting card."""
    sheet.lines = tuple(
        line._replace(name="move_event")
        if sheet.scene.project and line.name == _CHANGE_MEETING and not line.args.get("cancel")
        else line
        for line in sheet.lines
    )


def as_meetings(sheet: Sheet) -> None:
    """The only events that a project knows are its meetings, and a guest declines in private."""
    if sheet.scene.project and _meetings(sheet):
        sheet.lines = tuple(_in_project(sheet, line) for line in sheet.lines)


def _in_project(sheet: Sheet, line: SheetLine) -> SheetLine:
    thing = sheet.known.get(line.key)
    if line.name == "move_event" and (thing or sheet.candidates):
        return line._replace(name=_CHANGE_MEETING)
    if line.name == "delete_event" and thing and thing.fields["organiser"] == sheet.scene.speaker:
        return line._replace(name=_CHANGE_MEETING, args={**line.args, "cancel": True})
    return line
