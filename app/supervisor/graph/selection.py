"""Taking what is selected in the graph into the knowledge base, or into a new conversation."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load, lock_calendar
from app.conversations import extras, log, provenance
from app.conversations.extras import Extras
from app.conversations.models import MessageKind
from app.core import dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Conflict, Forbidden, Refusal
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Key, Shape, parse
from app.core.text import clip, clip_line
from app.core.web.pages import Form, go
from app.knowledge import commands, entries
from app.knowledge.commands import CREATE_ENTRY, EXTEND_ENTRY, AlreadyKept
from app.knowledge.entries import InsightCitation, InsightOrigin
from app.knowledge.models import Entry
from app.proposals import gate, offers
from app.story import fold, history, replacements
from app.story.fold import Cut, Thing, ThingState
from app.story.history import StoryPoint
from app.story.models import STATEMENTS, EntityChange, EntityKind, Evidence, SourceKind, StoryEvent
from app.story.replacements import Replacement, outdated_in
from app.supervisor import settings
from app.supervisor.graph.queries import GraphView
from app.supervisor.views import only_when_on

MOST_EVENTS = 200
MOST_POINTS = 20
LONGEST_LINE = 250
LONGEST_TITLE = 60
PERIOD = "period"
MOST_SOURCES = 40
LONGEST_ENTRY = 4000
ENTRIES_OFFERED = 200

views = Blueprint("story_keep", __name__, url_prefix="/supervisor")


@dataclass(frozen=True)
class GraphSelection:
    thing: Thing | None
    """None for a stage."""
    points: list[StoryPoint]
    is_whole: bool
    since: datetime
    until: datetime

    @property
    def period(self) -> str:
        return " – ".join(dict.fromkeys(map(dates.day, (self.since, self.until))))

    @property
    def title(self) -> str:
        stage = _("Stage summary, %(period)s", period=self.period)
        return clip_line(self.thing.text, LONGEST_TITLE) if self.thing else stage

    @property
    def body(self) -> str:
        lines = [line_of(point) for point in self.points]
        return lines[0] if len(lines) == 1 else "\n".join(f"- {line}" for line in lines)

    @property
    def quotes(self) -> list[Evidence]:
        return [q for point in self.points for q in point.evidence if not q.recalled_at]

    @property
    def space_ids(self) -> list[str]:
        return sorted({point.thing.space_id for point in self.points})

    def project_id(self, actor: Actor) -> str | None:
        """What spans several spaces belongs in the person's own."""
        first, *others = self.space_ids
        return None if others or first == actor.user_id else first

    def origin(self, graph_url: str) -> InsightOrigin:
        """A story or a stage that has gained a point is a new insight."""
        ids = sorted(point.thing.id for point in self.points)
        return InsightOrigin(
            key=ids[0] if len(ids) == 1 else entries.digest(" ".join(ids)),
            space_ids=self.space_ids,
            graph_url=graph_url,
            citations=[
                InsightCitation(
                    kind="evidence", id=q.id, space_id=q.space_id, label=label_of(q), at=q.said_at
                )
                for q in self.quotes
            ],
        )


def of(view: GraphView) -> GraphSelection:
    cut, thing = view.cut, None
    if view.select != "stage":
        thing = fold.find(cut, view.select or "")
        if thing is None:
            raise Forbidden
    if thing and thing.kind is not EntityKind.SUBJECT:
        points, is_whole = [_point(cut, thing)], True
    else:
        points, is_whole = _stage(view, thing)
    if not points:
        raise Conflict(_("Nothing is recorded here yet."), reason="nothing_selected")
    times = [point.event.occurred_at for point in points]
    return GraphSelection(thing, points, is_whole, min(times), max(times))


def line_of(point: StoryPoint) -> str:
    thing = point.thing
    text = clip_line(thing.text, LONGEST_LINE)
    if point.replaced:
        old = clip_line(point.replaced.text, LONGEST_TITLE)
        text = _("%(text)s (instead of: %(old)s)", text=text, old=old)
    label = {
        ThingState.REPLACED: _("Replaced"),
        ThingState.WITHDRAWN: _("Taken back"),
        ThingState.DISMISSED: _("Dismissed as false"),
        ThingState.RESOLVED: _("Done"),
    }.get(thing.state) or {
        EntityKind.OPEN_ITEM: _("Open item"),
        EntityKind.OPTION: _("Added option"),
        EntityKind.TASK: _("Task"),
    }.get(thing.kind, _("Decision"))
    return _("%(heading)s: %(title)s", heading=label, title=text)


def label_of(quote: Evidence) -> str:
    if quote.source_kind is SourceKind.OUTSIDE:
        return f"{quote.speaker} · {quote.source_ref}"
    return quote.speaker or _("Sources")


def _point(cut: Cut, thing: Thing) -> StoryPoint:
    event = next((e for e in thing.events if e.kind in STATEMENTS), thing.events[-1])
    replaced = fold.find(cut, thing.replaces) if thing.replaces else None
    return StoryPoint(thing, event, fold.evidence([event.id])[event.id], replaced)


def _stage(view: GraphView, story: Thing | None) -> tuple[list[StoryPoint], bool]:
    where: sa.ColumnElement[bool] = sa.true()
    if story_id := story.id if story else view.asked.story:
        told = sa.select(EntityChange.event_id).where(
            EntityChange.entity_id.in_(view.cut.members([story_id]))
        )
        where = StoryEvent.id.in_(told)
    if view.until:
        where &= StoryEvent.occurred_at <= view.until
    stage = history.summarize(view.cut, view.since, where=where, limit=MOST_EVENTS)
    once = {p.thing.id: p for p in [*stage.changes, *stage.decisions, *stage.open_items]}
    points = sorted(once.values(), key=lambda point: (point.event.occurred_at, point.event.id))
    return points[-MOST_POINTS:], stage.is_whole and len(points) <= MOST_POINTS


@views.before_request
def _only_when_on() -> Response | None:
    """Knowledge is there for people whose supervisor is off, too."""
    return None if request.endpoint == "story_keep.discuss" else only_when_on()


class FormToken(Shape):
    token: Key


@views.app_template_global()
def entry_holding(thing: Thing) -> Entry | None:
    """The entry that a statement was kept in, or that it was read from."""
    actor = current_actor()
    read_from = sa.select(Evidence.source_id).where(
        Evidence.event_id.in_([event.id for event in thing.events]),
        Evidence.source_kind == SourceKind.KNOWLEDGE,
    )
    source = sa.select(Entry).where(Entry.id.in_(read_from), Entry.space_id.in_(actor.spaces))
    return entries.entry_containing(actor.spaces, thing.id) or db.session.scalar(source.limit(1))


@views.app_template_global()
def drawn_from(entry: Entry) -> list[Thing]:
    """What reviews have read in an entry."""
    if not settings.is_on(current_actor()):
        return []
    cut = Cut.of([entry.space_id])
    stated = sa.select(StoryEvent.entity_id).join(Evidence, Evidence.event_id == StoryEvent.id)
    stated = stated.where(Evidence.source_id == entry.id, cut.shows(StoryEvent))
    ids = db.session.scalars(stated.order_by(StoryEvent.id.desc()).limit(MOST_POINTS))
    return [t for t in fold.things(cut, ids).values() if not t.is_void]


@views.app_template_global()
def replaced_in(entry: Entry) -> list[Replacement]:
    return outdated_in(current_actor().spaces, entry)


@views.app_template_global()
def once_token() -> str:
    return new_id("tok")


@views.get("/keep")
def keep() -> ResponseReturnValue:
    view, chosen = _selected()
    project_id = chosen.project_id(current_actor())
    values = {"title": chosen.title, "body": chosen.body, "project_id": project_id}
    return _keep_page(view, chosen, Form(values))


@views.post("/keep")
def save() -> ResponseReturnValue:
    """An addition is saved only from the page that showed its diff."""
    (view, chosen), posted = _selected(), request.form
    if "preview" in posted or posted.get("entry_id", "") != posted.get("shown", ""):
        return _keep_page(view, chosen, Form(posted))
    try:
        entry_id = _save_entry(view, chosen)
    except AlreadyKept as kept:
        flash(kept.message)
        entry_id = kept.entry_id
    except (BadInput, Conflict, Forbidden) as refusal:
        return _keep_page(view, chosen, Form.refused(refusal))
    return go(url_for("knowledge.show", entry_id=entry_id))


@views.get("/continue")
def preview() -> ResponseReturnValue:
    return _continue_page(*_selected())


@views.post("/continue")
def begin() -> ResponseReturnValue:
    view, chosen = _selected()
    try:
        return _continue_discussion(current_actor(), chosen, request.form.getlist("part"))
    except BadInput as refusal:
        return _continue_page(view, chosen, refusal)


@views.post("/entries/<entry_id>/continue")
def discuss(entry_id: str) -> ResponseReturnValue:
    """It carries the entry's text, and what stands today in place of the entry's statements."""
    actor = current_actor()
    entry = load(actor, Entry, entry_id)
    project_id = None if entry.space_id == actor.user_id else entry.space_id
    cut = Cut.of([project_id] if project_id else actor.spaces)
    standing = (fold.latest(cut, thing) for thing in replacements.statements_in(cut, entry))
    points = list({thing.id: _point(cut, thing) for thing in standing}.values())
    url = url_for("knowledge.show", entry_id=entry.id)
    parts = [
        _("This context comes from [a knowledge entry](%(url)s).", url=url),
        clip(entry.body, LONGEST_ENTRY),
    ]
    if points:
        parts.append("\n".join([f"**{_('Last recorded')}**", *(f"- {line_of(p)}" for p in points)]))
    about = points[0].thing.id if len(points) == 1 else None
    return _open(actor, project_id, entry.title, [entry.id], "\n\n".join(parts), points, about)


def _selected() -> tuple[GraphView, GraphSelection]:
    view = GraphView.from_request(current_actor())
    return view, of(view)


def _save_entry(view: GraphView, chosen: GraphSelection) -> str:
    """The page was the preview. Its card stays in a conversation of their own, with Undo."""
    actor, posted = current_actor(), request.form
    fields = ["entry_id"] if posted.get("entry_id") else ["title", "project_id"]
    command = EXTEND_ENTRY if posted.get("entry_id") else CREATE_ENTRY
    offered: Json = {name: posted.get(name, "") for name in fields}
    offered |= {"origin": chosen.origin(view.url()), "body": chosen.body}
    with transaction():
        lock_calendar(actor.user_id)
        record = log.start(actor, _("Saved to knowledge"), channel_ref="knowledge")
        card = offers.offer(actor, record, command.name, offered, [])
        receipt = gate.approve(actor, card.id, edit=offered | {"body": posted.get("body", "")})
    return str((receipt.result or {})["entry_id"])


def _keep_page(view: GraphView, chosen: GraphSelection, form: Form) -> ResponseReturnValue:
    actor = current_actor()
    names, found = projects.names(actor), entries.find(actor, limit=ENTRIES_OFFERED)
    entry = next((one for one in found if one.id == form.value("entry_id")), None)
    own = chosen.project_id(actor)
    page = render_template(
        "supervisor/keep.html",
        view=view,
        chosen=chosen,
        form=form,
        existing=entries.entry_containing(
            {own} if own else actor.spaces, chosen.origin(view.url()).key, chosen.body
        ),
        choices=[("", _("New entry"))]
        + [(e.id, f"{e.title} · {names.get(e.space_id) or _('Only me')}") for e in found],
        target=entry,
        readers=entry and names.get(entry.space_id),
        diff=entry and commands.diff(commands.ending_of(entry), str(form.value("body"))),
    )
    return page, form.status


def _continue_page(
    view: GraphView, chosen: GraphSelection, refusal: Refusal | None = None
) -> ResponseReturnValue:
    form, actor = Form(refusal=refusal), current_actor()
    page = render_template(
        "supervisor/continue.html",
        view=view,
        chosen=chosen,
        form=form,
        token=once_token(),
        lines=[(point.thing.id, line_of(point)) for point in chosen.points],
        sources=[(q, label_of(q)) for q in chosen.quotes[-MOST_SOURCES:]],
        project=projects.names(actor).get(chosen.project_id(actor) or ""),
    )
    return page, form.status


def _continue_discussion(actor: Actor, chosen: GraphSelection, parts: Collection[str]) -> Response:
    """`parts` has the ids of the entities and quotes that the person left ticked."""
    text = _briefing(chosen, parts)
    points = [point for point in chosen.points if point.thing.id in parts]
    ids, thing = [point.thing.id for point in points], chosen.thing
    remains = thing and (thing.id in ids or (ids and thing.kind is EntityKind.SUBJECT))
    about = thing.id if thing and remains else None
    title = _("From the supervisor")
    if about:
        title = _("%(heading)s: %(title)s", heading=title, title=chosen.title)
    named_by = [q.source_id for p in points if p.thing.id == about for q in p.evidence]
    return _open(actor, chosen.project_id(actor), title, named_by, text, points, about)


def _briefing(chosen: GraphSelection, parts: Collection[str]) -> str:
    sections = {
        _("Summary"): [line_of(p) for p in chosen.points if p.thing.id in parts],
        _("Time range"): [chosen.period] if PERIOD in parts else [],
        _("Sources"): [
            f"[{label_of(quote)} · {dates.when(quote.said_at)}]"
            f"({url_for('supervisor_sources.show', evidence_id=quote.id)})"
            for quote in chosen.quotes[-MOST_SOURCES:]
            if quote.id in parts
        ],
    }
    told = [
        "\n".join([f"**{heading}**", *(f"- {line}" for line in lines)])
        for heading, lines in sections.items()
        if lines
    ]
    if not told:
        raise BadInput(_("Keep at least one part to carry."), reason="nothing_carried")
    return "\n\n".join([_("This context comes from the supervisor."), *told])


def _open(
    actor: Actor,
    project_id: str | None,
    title: str,
    titled_by: list[str],
    text: str,
    points: list[StoryPoint],
    about: str | None,
) -> Response:
    """Start the conversation and go to it. The form's token makes a second click start none."""
    token = parse(FormToken, {"token": request.form.get("token")}).token
    ids = [point.thing.id for point in points]
    quoted = [quote.source_id for point in points for quote in point.evidence]
    with transaction():
        lock_calendar(actor.user_id)
        conversation = log.start(
            actor, title, project_id=project_id, channel_ref=f"continue:{token}"
        )
        if not extras.briefings([conversation.id]):
            if titled_by:
                provenance.track(conversation, made_from=titled_by)
            # It is the assistant's text, so no review takes it for evidence.
            log.append(
                conversation,
                MessageKind.ASSISTANT_TEXT,
                text,
                made_from=[*titled_by, *quoted],
                source_message_id=extras.BRIEFING,
                raw_payload=Extras(entity_ids=ids, about=about).model_dump(),
            )
    return go(url_for("assistant.conversation", conversation_id=conversation.id))
