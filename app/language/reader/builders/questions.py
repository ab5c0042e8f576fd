"""From a question to the read-only tools that answer it."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from app.core.i18n import _
from app.language.answer import Aspect
from app.language.reader import mentions, moments
from app.language.reader.builders import decisions
from app.language.reader.builders.decisions import STORY
from app.language.reader.clauses import Clause
from app.language.reader.features import EVENT, TASK
from app.language.reader.matching import Index, is_generic
from app.language.reader.moments import DAY
from app.language.reader.sheet import Referent, Sheet, Unfit
from app.language.scene import SceneName

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_KIND_OF_RECORD = re.compile("的(?:文档|资料|内容|记录|消息|说明)$")
_STATUSES = {"finished": "done", "overdue": "overdue", "stuck": "blocked"}
_TIMES = ("old", "at", "due", "free", "rem")
_WHOSE = {"list_tasks": "owner", "find_busy_time": "people"}
_DAYS, _HOURS = ("first_day", "last_day"), ("from_time", "to_time")


def _period(sheet: Sheet, clause: Clause, *, has_hours: bool = True) -> dict[str, Any]:
    whens = moments.joined(clause.times(*_TIMES))
    if not whens:
        if unread := [
            span.text for span in clause.said("old") if span.value is None and span.is_masked
        ]:
            sheet.asks = _("Which day do you mean by “%(words)s”?", words=unread[0])
        return {}
    when, today = whens[0], sheet.today
    period: dict[str, Any] = {}
    if first := when.day or (sheet.last_time.day if sheet.last_time else None):
        last = max(each.last_day or each.day or first for each in whens)
        if when.is_onwards and not (when.clock or when.part):
            first, last = last + DAY, last + 14 * DAY
        period = {"first_day": min(today, first) if when.is_deadline else first, "last_day": last}
    if has_hours and (when.clock or when.part):
        hours = (hour and f"{hour:%H:%M}" for hour in moments.hours(when))
        period |= dict(zip(_HOURS, hours, strict=True))
    return period


def _words(clause: Clause, *, of_people: bool = True) -> str:
    named = clause.words("n", "t", "e", "i", *"p" * of_people)
    words = " ".join(each for each in named if not is_generic(each))[:200]
    # In "……做完了吗" the verb belongs to the question, and is no part of a name.
    is_finishing = clause.has(f"{re.escape(words[-2:])}[完好]")
    return re.sub("(?<=..)[做写弄搞办]$", "", words) if is_finishing else words


def agenda(sheet: Sheet, clause: Clause) -> None:
    period, words = _period(sheet, clause), _words(clause)
    if mentions.people(sheet, clause) and not clause.has(r"[和跟与]|\bwith\b|我|\b(i|my)\b"):
        return free(sheet, clause)
    if clause.said("nth") and (things := mentions.targets(sheet.copy(), clause, EVENT)):
        return _show(sheet, things[0])
    for role in ("before", "after"):
        if thing := mentions.anchor(sheet, clause, role, clause.times("old")):
            period = _beside(thing, role)
    if words and not sheet.index.scores(words) and period:
        words = ""
    if _has_work_due(sheet, period) and not (words or clause.says("meeting", "calendar")):
        # "What is there today?" asks about deadlines too. The events stay last, for "the second".
        sheet.look("list_tasks", **period)
    is_coming = not period and bool(words or clause.said("nth"))
    is_rest = clause.has(r"还有|剩|接下来|\b(left|rest|remaining|else|coming up)\b")
    return sheet.look("list_events", **period, words=words, upcoming=is_coming or is_rest or None)


def _has_work_due(sheet: Sheet, period: dict[str, Any]) -> bool:
    """On the one whole day that is asked about."""
    days = {task.deadline.date() for task in sheet.scene.tasks if task.deadline}
    is_one_day = period.keys() == {*_DAYS} and period["first_day"] == period["last_day"]
    return is_one_day and period["first_day"] in days


def _beside(thing: Referent, role: str) -> dict[str, Any]:
    edge = thing.fields.get("start" if role == "before" else "end") or thing.time
    hour = {_HOURS[role == "before"]: f"{edge:%H:%M}"} if isinstance(edge, datetime) else {}
    return dict.fromkeys(_DAYS, edge and moments.day_of(edge)) | hour


def todo(sheet: Sheet, clause: Clause) -> None:
    period = _period(sheet, clause, has_hours=False)
    words = _words(clause, of_people=not sheet.scene.members)
    plan, today = _plan(sheet, words or clause.text), sheet.today
    if clause.action == "finished" and period:
        period = dict(zip(_DAYS, moments.days_behind(clause.times(*_TIMES)[0], today), strict=True))
    if clause.action == "stuck" and (things := _tasks_named(sheet, words)):
        return _show(sheet, things[0])
    status = "at_risk" if clause.says("risk") else _STATUSES.get(clause.action)
    dated = [thing for thing in sheet.known.values() if thing.fields.get("deadline_at")]
    if clause.says("first") and dated and not period and clause.action == "todo":
        return _show(sheet, min(dated, key=lambda thing: thing.fields["deadline_at"]))
    return sheet.look(
        "list_tasks",
        **period,
        status=status,
        owner=_owner(sheet, clause),
        plan=plan,
        words=words if not plan and sheet.index.scores(words) else "",
        important=True if clause.said("hi") else False if clause.said("lo") else None,
    )


def _owner(sheet: Sheet, clause: Clause) -> str | None:
    if not sheet.scene.members:
        return None
    if names := _others(sheet, clause):
        return names[0]
    if clause.has(r"没人|无人|没有?(负责人|分配)|unassigned|no ?(body|one|owner)"):
        return "nobody"
    if clause.has(r"大家|每个人|各自|各人|everyone|everybody|each of"):
        return "everyone"
    is_own = clause.has(r"(?<![给帮诉])我(?!们)|\b(my|mine|i)\b")
    return "me" if sheet.scene.project and is_own else None


def _others(sheet: Sheet, clause: Clause) -> list[str]:
    """The people asked about. A name that is nobody's here is kept, to be told so."""
    names = [one.name for one in mentions.people(sheet, clause)]
    names += [w for w in clause.words("p") if not (mentions.member(sheet, w) or is_generic(w))]
    return [name for name in names if name != sheet.scene.speaker]


def _tasks_named(sheet: Sheet, words: str, least: float = 0.5) -> list[Referent]:
    return mentions.named(sheet, words, sheet.all_of(TASK), least=least)


def free(sheet: Sheet, clause: Clause) -> None:
    length, period = clause.length("len"), _period(sheet, clause)
    if not period and clause.has("哪天|什么时候|啥时候|when|which day"):
        today = sheet.today
        period = {"first_day": today, "last_day": today + 6 * DAY}
    if clause.has(r"现在|这会儿|\bnow\b") and "from_time" not in period:
        period["from_time"] = f"{sheet.scene.now:%H:%M}"
    if names := _others(sheet, clause):
        sheet.look("find_busy_time", people=", ".join(names), **period)
        return
    minutes = min(length // timedelta(minutes=1), 1440) if length else None
    sheet.look("find_free_time", **period, minutes=minutes or None)


def when(sheet: Sheet, clause: Clause) -> None:
    if _about_the_last_decision(sheet, clause):
        return
    if any(title in clause.text for title in sheet.scene.plans):
        progress(sheet, clause)
        return
    trial = sheet.copy()
    things = mentions.targets(trial, clause) or list(trial.candidates)
    clause.said("at", "due")
    if things := [thing for thing in things if not thing.is_new]:
        sheet.score = max(sheet.score, trial.score)
        for thing in things[:3]:
            _show(sheet, thing)
    elif sheet.scene.project and not _words(clause) and not clause.spans:
        sheet.look(STORY, query=clause.unclassed)
    elif not (words := _words(clause)):
        sheet.score -= 0.5
        is_due = clause.says("due", "todo")
        (todo if is_due else agenda)(sheet, replace(clause, action="todo") if is_due else clause)
    elif sheet.scene.project:
        sheet.look(STORY, query=words)
    else:
        sheet.score -= 0.7
        if clause.said("t"):
            sheet.look("list_tasks", words=words, status="all")
        else:
            sheet.look("list_events", words=words, upcoming=True)


def _show(sheet: Sheet, thing: Referent) -> None:
    if thing.kind == TASK or thing.time is None:
        sheet.look("list_tasks", words=thing.title[:200], status="all")
    else:
        day = moments.day_of(thing.time)
        sheet.look("list_events", words=thing.title[:200], first_day=day, last_day=day)


def more(sheet: Sheet, clause: Clause) -> None:
    """ "And Friday?" keeps the last question's conditions, apart from what it names anew."""
    last, period = (sheet.scene.last_lookup, *sheet.lookups)[-1], _period(sheet, clause)
    kept = {name: value for name, value in last.args.items() if name != "upcoming"} if last else {}
    if last and clause.says("todo", "calendar") and not period:
        days = {name: kept[name] for name in _DAYS if name in kept}
        return sheet.look("list_tasks" if clause.says("todo") else "list_events", **days)
    if last and last.name in _WHOSE and (people := mentions.people(sheet, clause)):
        kept[_WHOSE[last.name]] = people[0].name
        return sheet.look(last.name, **kept | period)
    if clause.has("全天|整天|whole day|all day"):
        period |= dict.fromkeys(_HOURS)
    if not period:
        if not _words(clause):
            raise Unfit
        return when(sheet, clause)
    own_days = [name for name in kept if name not in _DAYS and _DATE.fullmatch(str(kept[name]))]
    if last and own_days and "first_day" in period:
        # An outside tool has its own name for the day.
        return sheet.look(last.name, **kept | {own_days[0]: period["first_day"]})
    if last is None or last.name not in ("list_events", "find_free_time", *_WHOSE):
        sheet.score -= 1
        return agenda(sheet, clause)
    if last.name == "list_tasks":
        period = {name: period[name] for name in _DAYS if name in period}
    return sheet.look(last.name, **kept | period)


def _about_the_last_decision(sheet: Sheet, clause: Clause) -> bool:
    """After an answer about decisions, "is it done?" asks about those."""
    last = sheet.scene.last_lookup
    if last is None or not last.name.startswith("story_") or _words(clause):
        return False
    decisions.follow_up(sheet, last.args.get("query"))
    return True


def _plan(sheet: Sheet, words: str) -> str:
    scores = Index(sheet.scene.plans).scores(words)
    return max(
        (title for title in scores if scores[title] > 0.5), key=scores.__getitem__, default=""
    )


def progress(sheet: Sheet, clause: Clause) -> None:
    if _about_the_last_decision(sheet, clause):
        return
    words, need = _words(clause), sheet.scene.need
    words = re.sub("的?进[度展]?$", "", words) if clause.has("进[度展]") else words
    words = (
        "" if words.lower().removeprefix("the ") in ("project", "plan", "项目", "计划") else words
    )
    named = next((title for title in sheet.scene.plans if title in clause.text), "")
    if plan := named or _plan(sheet, words):
        sheet.look("list_plans", words=plan)
    elif found := _tasks_named(sheet, words):
        _show(sheet, found[0])
    elif people := mentions.people(sheet, clause):
        sheet.look("list_tasks", owner=people[0].name)
    elif (need and (not words or Index([need.title]).scores(words))) or (
        sheet.scene.project and not words and not clause.has("计划|plans")
    ):
        sheet.add("report_progress")
    else:
        sheet.look("list_plans", words=words)


def search(sheet: Sheet, clause: Clause) -> None:
    if not (words := _KIND_OF_RECORD.sub("", _words(clause) or clause.unclassed)):
        raise Unfit
    clause.said("old")
    if clause.action == "messages":
        sheet.look("search_messages", words=words)
    else:
        sheet.look("search_knowledge", query=words)


def decided(sheet: Sheet, clause: Clause) -> None:
    words, kind = _words(clause), "open_item" if clause.action == "undecided" else None
    if not words and clause.has("什么时候|哪天|when"):
        words = clause.unclassed
    whens, days = clause.times(*_TIMES), {}
    if whens and whens[0].day and whens[0].day <= sheet.today:
        days = dict(zip(_DAYS, moments.days_behind(whens[0], sheet.today), strict=True))
    if clause.has("谁|who") and (found := _tasks_named(sheet, words, 0.7)):
        return _show(sheet, found[0])
    return sheet.look(STORY, asks_why=clause.action == "why", query=words, kind=kind, **days)


def who(sheet: Sheet, clause: Clause) -> None:
    things = [t for t in mentions.targets(sheet.copy(), clause, TASK) if not t.is_new]
    notes = sheet.scene.need.notes if sheet.scene.need else ()
    work = [SceneName(note.handle, note.text) for note in notes if note.aspect is Aspect.SCOPE]
    note = mentions.closest(_words(clause), work)
    sheet.add(
        "recommend_owner", task_id=things[0].key if things else None, note_id=note and note.handle
    )
