"""A forecast in words: Markdown, for chat, pages and reports alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from app.agenda.wording import listed
from app.conversations.models import Conversation
from app.core import dates
from app.core.db import db
from app.core.i18n import _, ngettext, reader
from app.core.text import clip_line
from app.core.web.pages import path_to
from app.language.languages import sentences
from app.meetings import guests
from app.progress.forecast import Forecast, Verdict
from app.progress.simulation import NEVER
from app.story import ties
from app.story.models import Evidence, SourceKind
from app.tasks.models import Status, Task

T = TypeVar("T")

MOST_STEPS = 6
MOST_NAMED = 3
LONGEST_TITLE = 100
_LINK = re.compile(r"\[((?:\\.|[^\\\]])*)\]\([^)\s]*\)")


def escaped(text: str) -> str:
    """On one line, and unable to open or close a link."""
    return re.sub(r"([\\\[\]])", r"\\\1", " ".join(text.split()))


def link(title: str, path: str) -> str:
    return f"[{escaped(title)}]({path})"


def plain(text: str) -> str:
    """For where Markdown is not drawn."""
    return re.sub(r"\\([\\\[\]])|\*\*", lambda found: found[1] or "", _LINK.sub(r"\1", text))


def path_of(task: Task) -> str:
    return path_to("item.show", task_id=task.id)


def source_of(quote: Evidence) -> str:
    """The message in its conversation, which unlike the quote's page needs no supervisor."""
    said, home = quote.source_id, quote.conversation_id
    if quote.source_kind is SourceKind.MESSAGE and home and db.session.get(Conversation, home):
        return f"{path_to('assistant.conversation', conversation_id=home, at=said)}#entry-{said}"
    return path_to("supervisor_sources.show", evidence_id=quote.id)


def task_link(task: Task) -> str:
    return link(clip_line(task.title, LONGEST_TITLE), path_of(task))


def told(forecast: Forecast, verdict: Verdict) -> str:
    if not verdict.goal.ids:
        return headline(forecast, verdict)
    parts = [
        headline(forecast, verdict),
        bullets(_("What decides the date"), list(_chain(forecast, verdict))),
        bullets(_("What would save it"), remedies(forecast, verdict)),
        bullets(_("What I assumed"), assumptions(forecast, verdict)),
    ]
    return "\n\n".join(filter(None, parts))


def headline(forecast: Forecast, verdict: Verdict) -> str:
    goal, finish = verdict.goal, verdict.finish
    if not goal.ids:
        if forecast.tasks and goal.due:
            none = _("No open work item is due by %(day)s.", day=dates.day(goal.due))
            return sentences([none, *_doubts(forecast, verdict)], reader())
        return _("“%(name)s” has no open work items.", name=escaped(forecast.project.name))
    what = task_link(goal.task) if goal.task else _("the work")
    if finish is None:
        said = [_("The owners have no free time in which to finish %(what)s.", what=what)]
    else:
        said = [_("I expect %(what)s to be done on %(day)s.", what=what, day=dates.day(finish))]
    if goal.due:
        # On the day itself, only the hour shows why it is too late.
        is_close = finish and not verdict.holds and dates.day(finish) == dates.day(goal.due)
        day = dates.when(goal.due) if is_close else dates.day(goal.due)
        text = _("%(day)s holds.") if verdict.holds else _("%(day)s does not hold as things stand.")
        doubts = _doubts(forecast, verdict) if verdict.holds else []
        text = _("%(day)s is in doubt.") if doubts else text
        said = [text % {"day": day}, *doubts, *said]
    if goal.decision:
        text, quote = clip_line(goal.decision.text, LONGEST_TITLE), ties.statement(goal.decision)
        source = source_of(quote) if quote else None
        said.append(_("Decided: %(text)s", text=link(text, source) if source else escaped(text)))
    return sentences(said, reader())


def _doubts(forecast: Forecast, verdict: Verdict) -> list[str]:
    """What a date that holds on paper rests on, and a reader must not miss."""
    goal, said = verdict.goal, []
    tasks = forecast.tasks.values()
    if slipped := [] if goal.task else forecast.slipped_past(goal):
        text = _("Moved to after that day, and so not counted: %(items)s.")
        said.append(text % {"items": some(slipped, task_link)})
    if blocked := [t for t in tasks if t.id in goal.ids and t.status is Status.BLOCKED]:
        said.append(_("Still blocked: %(items)s.", items=some(blocked, task_link)))
    return said


def source_ids(verdict: Verdict) -> list[str]:
    """The messages whose words it repeats."""
    quote = ties.statement(verdict.goal.decision) if verdict.goal.decision else None
    return [quote.source_id] if quote else []


def remedies(forecast: Forecast, verdict: Verdict) -> list[str]:
    if verdict.holds is not False:
        return []
    said = []
    for change in verdict.remedy:
        item = task_link(forecast.tasks[change.item_id])
        if change.owner_id:
            name = escaped(forecast.name(change.owner_id))
            said.append(_("Give %(item)s to %(name)s.", item=item, name=name))
        else:
            said.append(_("Move %(item)s to %(day)s.", item=item, day=dates.day(change.finish)))
    if said:
        return [sentences(said, reader())]
    said = [_("I found no small change of owners or order that is enough.")]
    if verdict.finish:
        said.append(_("Move the date to %(day)s, or cut work.", day=dates.day(verdict.finish)))
    return [sentences(said, reader())]


def assumptions(forecast: Forecast, verdict: Verdict) -> list[str]:
    tasks = [task for task in forecast.tasks.values() if task.id in verdict.goal.ids]
    others = [task for task in forecast.tasks.values() if task.id not in verdict.goal.ids]
    owners = [*(task.owner_id for task in tasks), *(one.owner_id for one in verdict.remedy)]
    people = [id_ for id_ in dict.fromkeys(owners) if id_]
    said = []
    if unseen := [id_ for id_ in people if not forecast.capacities[id_].is_seen]:
        names = guests.in_words([escaped(forecast.name(id_)) for id_ in unseen])
        text = _("I cannot see the calendar of %(names)s, so I took usual working hours as free.")
        said.append(text % {"names": names})
    for found, text in (
        (
            [t for t in tasks if t.status is Status.BLOCKED],
            _("Blocked work goes on at the next working hour: %(items)s."),
        ),
        (
            [t for t in tasks if not t.owner_id],
            _("One more person does what nobody owns: %(items)s."),
        ),
        (
            [t for t in tasks if t.total_sections == 1],
            _("These have no estimate, so I counted one sitting each: %(items)s."),
        ),
        ([] if verdict.goal.task else others, _("These are not needed for this date: %(items)s.")),
    ):
        said += [text % {"items": some(found, task_link)}] if found else []
    if tasks:
        said.append(_("Estimates hold, and all free working time goes to this project."))
    return said


def _chain(forecast: Forecast, verdict: Verdict) -> Iterator[str]:
    run, due, chain = verdict.run, verdict.goal.due, verdict.chain
    if (earlier := len(chain) - MOST_STEPS) > 0:
        yield ngettext("%(num)d earlier item", "%(num)d earlier items", earlier)
    for task in chain[-MOST_STEPS:]:
        step, section = run.steps[task.id], forecast.capacities[task.owner_id].section
        facts = [task_link(task), escaped(forecast.name(task.owner_id))]
        facts.append(
            _("%(length)s of work left", length=dates.length(task.left_sections * section))
        )
        if first := run.awaited(task.id):
            title = escaped(clip_line(forecast.tasks[first].title, LONGEST_TITLE))
            facts.append(_("waits for “%(title)s”", title=title))
        if step.finish < NEVER:
            facts.append(_("expected on %(day)s", day=dates.day(step.finish)))
        yield " · ".join(facts)
    for owner_id in dict.fromkeys(task.owner_id for task in chain):
        free = forecast.capacities[owner_id]
        if due and free.is_seen and not verdict.holds:
            length = dates.length(free.count_by(due) * free.section)
            name, day = escaped(forecast.name(owner_id)), dates.day(due)
            yield _("%(name)s has %(length)s free by %(day)s.", name=name, length=length, day=day)


def some(things: Sequence[T], name: Callable[[T], str] = str) -> str:
    more = len(things) - MOST_NAMED
    rest = [_("and %(more)d more", more=more)] if more > 0 else []
    return listed([*map(name, things[:MOST_NAMED]), *rest])


def bullets(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([f"**{heading}**", *(f"- {line}" for line in lines)]) if lines else ""
