"""The dialogs and buttons that edit a card's lines, a draft, and the notes about a need."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import StringConstraints

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load, lock_calendar
from app.assistant import change_set, drafts, topics, turns
from app.assistant.change_set import CHANGE_SET, ChangeList, SetLine
from app.assistant.drafts import LONGEST_NOTE, MOST_NOTES, DraftPart, NeedNotes, Note, aspect_names
from app.assistant.models import Draft, Topic
from app.assistant.topics import Matter
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db, transaction
from app.core.errors import BadInput, Forbidden, Refusal
from app.core.i18n import _
from app.core.shapes import Shape, Title, parse
from app.core.web.pages import Form, dialog, done, go, path_to
from app.language.answer import Aspect
from app.proposals import cards, gate
from app.proposals.cards import CHANGED, Button, Card, Remark, redraw
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import Fact

SPARE_KEYS = ("new0", "new1")
"""Of the empty rows in the form for notes."""
_FIELDS = ("aspect", "text", "owner")

line_views = Blueprint("lines", __name__, url_prefix="/proposals/<proposal_id>/lines")
draft_views = Blueprint("drafts", __name__, url_prefix="/assistant/drafts")
note_views = Blueprint("notes", __name__, url_prefix="/assistant/topics/<topic_id>/notes")


@line_views.post("")
def tick(proposal_id: str) -> ResponseReturnValue:
    with transaction():
        proposal = _card(proposal_id)
        ticked = ChangeList.model_validate(CHANGE_SET.pressed(request.form, proposal))
        gate.save_draft(current_actor(), proposal.id, ticked)
    return done(cards.conversation_url(proposal), CHANGED)


@line_views.get("/<int:number>")
def edit_line(proposal_id: str, number: int) -> ResponseReturnValue:
    proposal = _card(proposal_id)
    if proposal.status_now is not ProposalStatus.PENDING:
        return go(cards.conversation_url(proposal))
    return _editor(_part(proposal, number))


@line_views.post("/<int:number>")
def save_line(proposal_id: str, number: int) -> ResponseReturnValue:
    actor, proposal = current_actor(), _card(proposal_id)
    part = _part(proposal, number)
    try:
        with transaction():
            args = part.command.read_form(request.form, part.args)
            edited = _lines(proposal).with_line(number, args=args, skip=False)
            changed = change_set.parts(edited, proposal)[number]
            changed.command.check(actor, changed.args, changed.proposal)
            gate.save_draft(actor, proposal.id, edited)
    except Refusal as refusal:
        return _editor(part, Form.refused(refusal))
    return done(cards.conversation_url(proposal), CHANGED)


def _card(proposal_id: str) -> Proposal:
    proposal = load(current_actor(), Proposal, proposal_id)
    gate.require_decider(current_actor(), proposal)
    if proposal.command != CHANGE_SET.name or proposal.erased_at:
        raise Forbidden
    return proposal


def _lines(proposal: Proposal) -> ChangeList:
    return ChangeList.model_validate(proposal.shown_args)


def _part(proposal: Proposal, number: int) -> SetLine:
    for part in change_set.parts(_lines(proposal), proposal)[number : number + 1]:
        if part.command.form and part.command.can_edit(part.proposal):
            return part
    raise Forbidden


def _editor(part: SetLine, form: Form | None = None) -> ResponseReturnValue:
    form = form or Form(part.command.form_values(part.args, part.proposal))
    return dialog(
        "proposals/_edit.html",
        form.status,
        url=url_for("lines.save_line", proposal_id=part.proposal.id, number=part.number),
        only_saves=True,
        proposal=part.proposal,
        command=part.command,
        args=part.args,
        summary=part.command.describe(current_actor(), part.args, part.proposal),
        form=form,
    )


class DraftForm(Shape):
    title: Title
    goal: str = ""
    scope: str = ""
    constraints: str = ""
    questions: str = ""


def draft_card(actor: Actor, draft_id: str) -> Card:
    draft = load(actor, Draft, draft_id)
    content, to = drafts.content_of(draft), partial(path_to, draft_id=draft.id)
    headings = drafts.headings().items()
    parts = {heading: lines for part, heading in headings if (lines := content.under(part))}
    card = Card(draft.id, "pending", content.title, _("Draft"), icon="list-check")
    card.facts = [
        Fact(heading, " / ".join(line.in_full for line in lines[: drafts.LINES_IN_TEXT]))
        for heading, lines in parts.items()
    ]
    card.template = "assistant/_draft.html"
    card.context = {
        "parts": parts,
        "covers": content.covers,
        "conversation_id": draft.conversation_id,
    }
    if drafts.is_launched(draft):
        launched = _("This draft has already become a plan.")
        card.status, card.result = "applied", Remark(launched, icon="circle-check", mood="good")
    elif content.is_discarded:
        card.status, card.result = "rejected", Remark(_("This draft was discarded."), icon="x")
        url = to("drafts.discard", restore=1)
        card.buttons = [
            Button(_("Bring it back"), url, "decline", look="quiet", icon="arrow-back-up")
        ]
    else:
        card.buttons = [
            Button(_("Kick it off"), to("drafts.kick_off"), "decide", look="primary"),
            Button(_("Edit"), to("drafts.edit"), "edit", does="dialog"),
            Button(_("Discard"), to("drafts.discard"), "decline", look="quiet"),
        ]
    return card


@draft_views.get("/<draft_id>")
def edit(draft_id: str) -> ResponseReturnValue:
    draft = load(current_actor(), Draft, draft_id)
    content = drafts.content_of(draft)
    typed = {part.value: "\n".join(line.text for line in content.under(part)) for part in DraftPart}
    return _draft_dialog(draft, Form({"title": content.title, **typed}))


@draft_views.post("/<draft_id>")
def save(draft_id: str) -> ResponseReturnValue:
    draft = load(current_actor(), Draft, draft_id)
    try:
        typed = parse(DraftForm, request.form)
        drafts.edit(
            current_actor(), draft.id, typed.title, {p: getattr(typed, p) for p in DraftPart}
        )
    except BadInput as refusal:
        return _draft_dialog(draft, Form.refused(refusal))
    return done(_conversation_url(draft), CHANGED)


@draft_views.post("/<draft_id>/kick-off")
def kick_off(draft_id: str) -> ResponseReturnValue:
    actor = current_actor()
    draft = load(actor, Draft, draft_id)
    drafts.kick_off(actor, draft.id)
    return redraw(lambda: draft_card(actor, draft.id), _conversation_url(draft))


@draft_views.post("/<draft_id>/discard")
def discard(draft_id: str) -> ResponseReturnValue:
    """With `restore`, it brings the draft back."""
    actor = current_actor()
    draft = load(actor, Draft, draft_id)
    drafts.set_discarded(actor, draft.id, discarded="restore" not in request.args)
    return redraw(lambda: draft_card(actor, draft.id), _conversation_url(draft))


def _draft_dialog(draft: Draft, form: Form) -> ResponseReturnValue:
    template = "assistant/_draft_form.html"
    return dialog(template, form.status, draft=draft, form=form, headings=drafts.headings())


def _conversation_url(draft: Draft) -> str:
    return url_for("assistant.conversation", conversation_id=draft.conversation_id)


class Titled(Shape):
    title: Title


class NoteRow(Shape):
    aspect: Aspect
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NOTE)]
    owner: Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)] = ""


@note_views.get("")
def edit_notes(topic_id: str) -> ResponseReturnValue:
    topic, need = _load_need(topic_id)
    values = {f"{n.key}.{name}": getattr(n, name) for n in need.notes for name in _FIELDS}
    values |= {f"{key}.aspect": Aspect.SCOPE for key in SPARE_KEYS}
    return _notes_dialog(topic, need, Form({"title": need.title, **values}))


@note_views.post("")
def save_notes(topic_id: str) -> ResponseReturnValue:
    try:
        with transaction():
            lock_calendar(current_actor().user_id)
            topic, _need = _load_need(topic_id)
            db.session.refresh(topic, with_for_update=True)
            if turns.queued_in(db.session.get_one(Conversation, topic.conversation_id)):
                # That turn has read the notes, and would write them back as they were.
                raise BadInput(_("Canmou is still answering. Save again in a moment."))
            _change(topic, request.form)
    except BadInput as refusal:
        return _notes_dialog(*_load_need(topic_id), Form.refused(refusal))
    return done(url_for("assistant.conversation", conversation_id=topic.conversation_id), CHANGED)


def _load_need(topic_id: str) -> tuple[Topic, NeedNotes]:
    topic = load(current_actor(), Topic, topic_id)
    need = Matter.of(topic).state.workspace
    if need is None:
        raise Forbidden
    return topic, need


def _change(topic: Topic, posted: Mapping[str, str]) -> None:
    matter = Matter.of(topic)
    need = matter.state.workspace
    assert need is not None
    before = {note.key: note for note in need.notes}
    need.title = parse(Titled, posted).title
    need.notes = list(_edited(need.notes, posted))[:MOST_NOTES]
    if (draft := matter.draft) and not drafts.is_launched(draft):
        kept = [note for note in need.notes if note == before.get(note.key)]
        drafts.drop_lines(draft, before.keys() - {note.key for note in kept})
        drafts.add_lines(draft, [note for note in need.notes if note not in kept])
    topics.store(topic, matter.state)
    log.advance(topic.conversation_id)  # So that open pages draw the notes again.


def _edited(notes: list[Note], posted: Mapping[str, str]) -> Iterator[Note]:
    """An emptied note goes. One that was taken while the form was open stays."""
    for note in notes:
        row = _row(note.key, posted)
        if row is None or row.text:
            yield note.model_copy(update=dict(row or {}))
    for key in SPARE_KEYS:
        if (row := _row(key, posted)) and row.text:
            yield Note(**dict(row), message_id="")


def _row(key: str, posted: Mapping[str, str]) -> NoteRow | None:
    typed = {name: posted[f"{key}.{name}"] for name in _FIELDS if f"{key}.{name}" in posted}
    try:
        return parse(NoteRow, typed) if typed else None
    except BadInput as refusal:
        raise BadInput(refusal.plain, field=f"{key}.text") from None


def _notes_dialog(topic: Topic, need: NeedNotes, form: Form) -> ResponseReturnValue:
    return dialog(
        "assistant/_notes_form.html",
        form.status,
        topic=topic,
        form=form,
        keys=[*(note.key for note in need.notes), *SPARE_KEYS],
        aspects=aspect_names().items(),
    )
