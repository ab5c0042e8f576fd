"""The assistant's page: the list of conversations, the timeline, and the run behind a reply."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import Annotated

from flask import Blueprint, Response, flash, render_template, request, stream_with_context, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy import select

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.assistant import background, erasure, topics, traces, turns
from app.assistant.models import Run
from app.assistant.traces import RunStep
from app.conversations import directory, extras, log, pictures
from app.conversations.models import Conversation, Message, MessageKind
from app.core import clock, markdown
from app.core.db import db, transaction
from app.core.errors import BadInput, TooLarge
from app.core.i18n import _
from app.core.ids import new_id
from app.core.models import Work, WorkStatus
from app.core.shapes import Blank, Key, Shape, parse
from app.core.storage import search
from app.core.web.api import Paged
from app.core.web.pages import Form, dialog, done, go, is_htmx
from app.proposals.cards import render_card
from app.scheduling import sessions, triggers
from app.supervisor import settings

PAGE = 50
LEAD = 5
"""How many entries are shown before one that a link opens."""
STALLED_AFTER = timedelta(seconds=15)
STREAM_SECONDS = 120

views = Blueprint("assistant", __name__, url_prefix="/assistant")
views.add_app_template_global(render_card)
views.record_once(
    lambda state: state.app.jinja_env.globals.update(
        extras=extras, pictures=pictures, trace_words=traces
    )
)
views.add_app_template_filter(markdown.render, "markdown")
views.add_app_template_filter(search.highlight, "highlight")

Position = Annotated[int, Field(ge=0, le=2**31 - 1)]

run_views = Blueprint("runs", __name__, url_prefix="/assistant/runs")


@dataclass(frozen=True)
class EntryRange:
    """Entries in a row, and whether more are to be had on either side."""

    messages: list[Message]
    has_earlier: bool = False
    later_until: int | None = None
    """The position at which the page goes on, if entries before that are left out."""

    @cached_property
    def marks(self) -> dict[str | None, object]:
        """By a reply's id, its run and who read the message that it answers."""
        replies = [one.id for one in self.messages if one.kind is MessageKind.ASSISTANT_TEXT]
        runs = select(Run.reply_id, Run.id.label("run_id"), Run.answered_by, Run.fallback_used)
        runs = runs.where(Run.reply_id.in_(replies), Run.answered_by.is_not(None))
        return {row.reply_id: row for row in db.session.execute(runs)}


@dataclass(frozen=True)
class Activity:
    session: sessions.SessionSnapshot | None
    is_scheduling: bool
    run: Run | None
    is_stalled: bool

    @property
    def stamp(self) -> str:
        """Differs whenever the page should, which can be without a new entry."""
        status = self.session.status if self.session else ""
        run_id = self.run.id if self.run else ""
        return f"{status}.{run_id}.{self.is_scheduling:d}{self.is_stalled:d}"


class ListFilter(Paged):
    q: directory.Words = ""
    archived: bool = False


@dataclass(frozen=True)
class ConversationList:
    filter: ListFilter
    project_names: dict[str, str]
    project_choices: dict[str, str]
    conversations: list[Conversation]
    hits: list[directory.Hit] = field(default_factory=list)
    is_cut: bool = False
    next_cursor: str | None = None
    has_archive: bool = False

    @property
    def is_blank(self) -> bool:
        """The person has no conversation at all."""
        return not (self.conversations or self.has_archive or self.filter != ListFilter())


class Typed(Shape):
    message: str
    message_id: Key
    project_id: Annotated[Key | None, Blank] = None
    uses_story_graph: bool = True
    """For a conversation that this message starts."""


class Gap(Shape):
    after: Position | None = None
    until: Position


class PageState(Shape):
    seen: Position = 0
    stamp: str | None = None


@views.get("")
def index() -> str:
    return _page(None, Form(), shows_list=True)


@views.get("/new")
def new() -> str:
    return _page(None, Form(request.args))


@views.get("/<conversation_id>")
def conversation(conversation_id: str) -> str:
    return _page(load(current_actor(), Conversation, conversation_id), Form(request.args))


@views.post("/new")
@views.post("/<conversation_id>")
def send(conversation_id: str | None = None) -> ResponseReturnValue:
    found = load(current_actor(), Conversation, conversation_id) if conversation_id else None
    try:
        sent_in = _submit(found, parse(Typed, request.form))
    except (BadInput, TooLarge) as refusal:
        if is_htmx():
            html = render_template("assistant/_composer_error.html", form=Form(refusal=refusal))
            into = {"HX-Retarget": "#composer-error", "HX-Reswap": "innerHTML"}
            return html, refusal.status, into
        return _page(found, Form.refused(refusal)), refusal.status
    url = url_for("assistant.conversation", conversation_id=sent_in)
    return done(url, "message-sent") if found else go(url)


@views.get("/pictures/<picture_id>")
def picture(picture_id: str) -> Response:
    return Response(pictures.get(current_actor(), picture_id).jpeg, mimetype=pictures.MEDIA_TYPE)


@views.get("/<conversation_id>/entries")
def entries(conversation_id: str) -> str:
    """Entries that the page left out: the last before a position, or the first after one."""
    found, gap = load(current_actor(), Conversation, conversation_id), parse(Gap, request.args)
    if gap.after is None:
        stretch = _before(found, gap.until)
    else:
        stretch = _between(found, gap.after, gap.until)
    return render_template("assistant/_stretch.html", conversation=found, stretch=stretch)


@views.get("/<conversation_id>/updates")
def updates(conversation_id: str) -> ResponseReturnValue:
    """What has been added or changed since the revision that the page has."""
    found = load(current_actor(), Conversation, conversation_id)
    page = parse(PageState, request.args)
    activity = _activity(found)
    if page.seen >= found.revision and page.stamp in (None, activity.stamp):
        return "", 204
    html = render_template(
        "assistant/_updates.html",
        conversation=found,
        seen=page.seen,
        stretch=_changed_since(found, page.seen),
        activity=activity,
        need=topics.need_in(found),
    )
    return html, {"HX-Trigger": "timeline-changed"}


def _submit(found: Conversation | None, typed: Typed) -> str:
    actor = current_actor()
    chosen = filter(None, request.files.getlist("pictures"))
    jpegs = pictures.prepare([file.read(pictures.MAX_BYTES + 1) for file in chosen])
    # A browser sends each line break as two characters.
    text = typed.message.replace("\r\n", "\n")
    envelope = turns.typed(actor, text, message_id=typed.message_id, jpegs=jpegs)
    with transaction():
        into = found.id if found else None
        run = turns.submit(actor, envelope, conversation_id=into, project_id=typed.project_id)
        if not found:
            started = load(actor, Conversation, run.conversation_id)
            started.uses_story_graph = typed.uses_story_graph
        return run.conversation_id


def _page(found: Conversation | None, form: Form, *, shows_list: bool = False) -> str:
    actor = current_actor()
    thread: dict[str, object] = {}
    if found:
        at = load(actor, Message, request.args["at"]) if request.args.get("at") else None
        thread = {
            "stretches": _first_ranges(found, at),
            "activity": _activity(found),
            "need": topics.need_in(found),
            "is_keeper": directory.may_manage(actor, found),
        }
    return render_template(
        "assistant/page.html",
        conversation=found,
        listing=_conversation_list(actor, parse(ListFilter, request.args)),
        shows_list=shows_list,
        is_supervised=settings.is_on(actor),
        form=form,
        message_id=new_id("web"),
        **thread,
    )


def _activity(conversation: Conversation) -> Activity:
    run = turns.queued_in(conversation)
    return Activity(
        session=sessions.current(conversation),
        is_scheduling=triggers.is_working_in(conversation),
        run=run,
        is_stalled=run is not None and _is_stalled(conversation),
    )


def _first_ranges(conversation: Conversation, at: Message | None) -> list[EntryRange]:
    """The latest entries, after those around `at` if it is older."""
    latest = _before(conversation, conversation.revision + 1)
    if at is None or at.conversation_id != conversation.id or at in latest.messages:
        return [latest]
    if not latest.has_earlier or at.position > conversation.revision:
        return [latest]
    return [
        _before(conversation, at.position, LEAD),
        _between(conversation, at.position - 1, latest.messages[0].position),
        EntryRange(latest.messages),
    ]


def _before(conversation: Conversation, position: int, count: int = PAGE) -> EntryRange:
    messages = log.last_before(conversation, position, count + 1)
    return EntryRange(messages[-count:], has_earlier=len(messages) > count)


def _between(conversation: Conversation, after: int, until: int) -> EntryRange:
    following = log.timeline(conversation, after=after, limit=PAGE + 1)
    messages = [message for message in following if message.position < until]
    return EntryRange(messages[:PAGE], later_until=until if len(messages) > PAGE else None)


def _changed_since(conversation: Conversation, seen: int) -> EntryRange:
    changed = log.timeline(conversation, changed_since=seen)
    # An entry past this revision is left to the next poll, or it would arrive twice.
    shown = [message for message in changed if message.position <= conversation.revision]
    return EntryRange(shown)


def _is_stalled(conversation: Conversation) -> bool:
    """Whether the next turn has been due for long, with no worker on it."""
    unfinished = select(Work).where(
        Work.ordering_key == conversation.id,
        Work.status.in_([WorkStatus.WAITING, WorkStatus.RUNNING]),
    )
    # A running row's `run_at` is the end of its lease, which a living worker keeps ahead.
    work = db.session.scalar(unfinished.order_by(Work.id).limit(1))
    return work is not None and clock.real_now() - work.run_at > STALLED_AFTER


def _conversation_list(actor: Actor, wanted: ListFilter) -> ConversationList:
    names = projects.names(actor)
    choices = {project.id: project.name for project in projects.active(actor)}
    if wanted.q:
        hits = directory.search_messages(actor, wanted.q, PAGE + 1)
        titled = directory.search_titles(actor, wanted.q, PAGE)
        return ConversationList(
            wanted, names, choices, titled, hits[:PAGE], is_cut=len(hits) > PAGE
        )
    rows = directory.recent(actor, PAGE + 1, archived=wanted.archived, cursor=wanted.cursor)
    return ConversationList(
        wanted,
        names,
        choices,
        rows[:PAGE],
        next_cursor=directory.cursor_of(rows[PAGE - 1]) if len(rows) > PAGE else None,
        has_archive=bool(directory.recent(actor, 1, archived=True)),
    )


@views.get("/list")
def listed() -> str:
    shown = _conversation_list(current_actor(), parse(ListFilter, request.args))
    return render_template("assistant/_list.html", listing=shown, open_id=request.args.get("open"))


@views.get("/<conversation_id>/rename")
def rename(conversation_id: str) -> ResponseReturnValue:
    found = _managed(conversation_id)
    return dialog("assistant/_rename.html", conversation=found, form=Form({"title": found.title}))


@views.post("/<conversation_id>/change")
def change(conversation_id: str) -> ResponseReturnValue:
    try:
        changes = parse(directory.ConversationChanges, request.form)
    except BadInput as refusal:
        found, form = _managed(conversation_id), Form.refused(refusal)
        return dialog("assistant/_rename.html", form.status, conversation=found, form=form)
    directory.change(current_actor(), conversation_id, changes)
    if changes.archived:
        flash(_("Conversation archived"))
        return go(url_for("assistant.index"))
    return go(url_for("assistant.conversation", conversation_id=conversation_id))


@views.get("/<conversation_id>/delete")
def confirm_deletion(conversation_id: str) -> ResponseReturnValue:
    found = _managed(conversation_id)
    quotes = erasure.published_quotes(found)
    return dialog("assistant/_delete.html", conversation=found, quotes=quotes)


@views.post("/<conversation_id>/delete")
def delete(conversation_id: str) -> ResponseReturnValue:
    erasure.delete_conversation(
        current_actor(), conversation_id, erase_quotes="erase_quotes" in request.form
    )
    flash(_("Conversation deleted"))
    return go(url_for("assistant.index"))


def _managed(conversation_id: str) -> Conversation:
    found = load(current_actor(), Conversation, conversation_id)
    directory.require_manager(current_actor(), found)
    return found


class Switches(Shape):
    uses_story_graph: bool = False


@views.post("/<conversation_id>/switches")
def save_switches(conversation_id: str) -> ResponseReturnValue:
    actor, chosen = current_actor(), parse(Switches, request.form)
    with transaction():
        conversation = load(actor, Conversation, conversation_id)
        settings.require_on(actor)
        conversation.uses_story_graph = chosen.uses_story_graph
    return done(url_for("assistant.conversation", conversation_id=conversation_id), "switched")


@run_views.get("/<run_id>")
def steps(run_id: str) -> ResponseReturnValue:
    actor = current_actor()
    run = load(actor, Run, run_id)
    return dialog(
        "assistant/_run.html",
        run=run,
        background=background.of_run(actor, run),
        steps=list(map(RunStep.model_validate, run.steps)),
        sizes=[(layer, len(held)) for layer, held in run.context.items()],
    )


@run_views.get("/<run_id>/stream")
def stream(run_id: str) -> Response:
    """Server-sent events: the reply so far as HTML, each time it grows, and then `end`."""
    load(current_actor(), Run, run_id)
    return Response(
        stream_with_context(_events(run_id)),
        mimetype="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


def _events(run_id: str) -> Iterator[str]:
    sent = ""
    for text in turns.follow(current_actor(), run_id, STREAM_SECONDS):
        # Even a comment is a write, which is how the server learns that the reader has left.
        yield ":\n\n" if text == sent else f"data: {json.dumps(markdown.render(text))}\n\n"
        sent = text
    yield "event: end\ndata:\n\n"
