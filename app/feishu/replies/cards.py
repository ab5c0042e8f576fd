"""Laying a card out for Feishu, in the language of the message that it answers."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import or_, select

from app.accounts.actor import Actor, acting_for, actor_of
from app.accounts.models import User
from app.agenda.spans import Span
from app.assistant.change_set import CHANGE_SET, ChangeList
from app.assistant.models import Run
from app.assistant.topics import RECENT_MESSAGES
from app.conversations import extras, log, pictures
from app.conversations.models import Conversation, Message, MessageKind
from app.core import dates, installation
from app.core.db import Json, db
from app.core.errors import Forbidden
from app.core.i18n import Reader, _, addressing
from app.core.shapes import Key
from app.core.web.pages import path_to
from app.feishu.groups import chats
from app.language import languages
from app.notifications.feishu import MAX_SUMMARY, MAX_TITLE, inert
from app.progress import chasing, forecast
from app.progress.models import ChaseAnswer
from app.proposals import gate, offers
from app.proposals.commands import command_of
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import Fact
from app.scheduling import cards, previews
from app.scheduling.fine_tune import FineTuning
from app.scheduling.outcomes import PREVIEW_CARD
from app.scheduling.previews import DRAFT
from app.tasks import reminders
from app.tasks.models import Reminder

Decision = Literal[
    "approve", "reject", "tick", "untick", "undo", "choose", "done", "blocked", "new_date", "time"
]
MOST_LINE_BUTTONS = 12
MOST_PICKERS = 6
BLOCK = "block"
"""What a picker names in place of an argument, on a card that places blocks."""
MOST_CHASES = 8


def question_behind(entry: Message) -> Message | None:
    """The message that the entry names, or its turn's, or else the last one of its trace."""
    if entry.reply_to:
        named = {"conversation_id": entry.conversation_id, "source_message_id": entry.reply_to}
        return db.session.scalar(select(Message).filter_by(**named))
    column, ref = (Run.proposal_id, entry.card_ref) if entry.card_ref else (Run.reply_id, entry.id)
    own = column.is_not_distinct_from(ref)
    return db.session.scalar(
        select(Message)
        .join(Run, Run.message_id == Message.id)
        .where(Run.conversation_id == entry.conversation_id)
        .where(or_(own, Run.trace_id == entry.trace_id), Message.position < entry.position)
        .order_by(own.desc(), Message.position.desc())
        .limit(1)
    )


def reader_of(asked: Message | None, usual: Reader) -> Reader:
    """The language that the reply to `asked` is in. What nobody asked for is in the usual one."""
    if asked is None:
        return usual
    earlier, words = [], pictures.words(asked)
    if languages.detect(words) is None:
        conversation = db.session.get_one(Conversation, asked.conversation_id)
        before = log.last_before(conversation, asked.position, RECENT_MESSAGES)
        earlier = [one.text for one in before if one.kind is MessageKind.USER_TEXT]
    return languages.reader_of(words, usual, earlier)


class Tone(StrEnum):
    WAITING = "blue"
    DONE = "green"
    CLOSED = "grey"


def card(title: str, paragraphs: Sequence[str | None], buttons: list[Json], tone: Tone) -> Json:
    elements: list[Json] = [
        {"tag": "div", "text": _plain(text, MAX_SUMMARY)} for text in paragraphs if text
    ]
    if buttons:
        elements.append({"tag": "action", "layout": "flow", "actions": buttons})
    header = {"header": {"title": _plain(title), "template": tone}} if title else {}
    return {
        # Without this a card cannot be patched, and a click changes it for one person only.
        "config": {"update_multi": True},
        **header,
        "elements": elements,
    }


def button(label: str, value: Json, *, primary: bool = False) -> Json:
    look = "primary" if primary else "default"
    return {"tag": "button", "type": look, "text": _plain(label), "value": value}


def link(label: str, url: str) -> Json:
    return {"tag": "button", "type": "default", "text": _plain(label), "url": url}


def address(endpoint: str, **values: str) -> str:
    """A page's public address. Unlike `url_for`, it needs no request."""
    return installation.public_url() + path_to(endpoint, **values)


def _plain(text: str, limit: int = MAX_TITLE) -> Json:
    return {"tag": "plain_text", "content": inert(text, limit)}


class Press(BaseModel):
    """What a button sends back."""

    entry_id: Key
    decision: Decision
    option: Key | None = None
    line: int | None = None
    """Which of the card's changes or blocks has its time picked."""


def draw(entry: Message, asked: Message | None) -> Json:
    """The card as it is now, in the language of `asked`, or of the person whom it is for."""
    proposal = db.session.get(Proposal, entry.card_ref)
    conversation = db.session.get_one(Conversation, entry.conversation_id)
    user_id = proposal.decider_id if proposal else entry.waits_for or conversation.started_by
    if user_id is None:
        with addressing(reader_of(asked, chats.house_reader(entry.workspace_id))):
            return _other(entry)
    with acting_for(user_id) as actor, addressing(reader_of(asked, actor.reader)):
        if proposal and proposal.erased_at:
            return _erased(entry, proposal)
        if proposal and entry.card_type == offers.CARD:
            return _proposal(actor, entry, proposal)
        if proposal and entry.card_type == PREVIEW_CARD and not proposal.is_shared:
            return _preview(actor, entry, proposal)
        if entry.card_type == chasing.CARD:
            return _chase(actor, entry)
        return _other(entry)


def stand_in(entry: Message, asked: Message | None) -> Json:
    """For an entry whose content Feishu refuses: a link, and none of its words."""
    owner = db.session.get(User, entry.space_id)
    usual = actor_of(owner).reader if owner else chats.house_reader(entry.workspace_id)
    with addressing(reader_of(asked, usual)):
        text = _("Feishu would not show this message. You can read it in Canmou.")
        return card("", [text], [_open(entry)], Tone.WAITING)


def with_choices(reply: Message, text: str) -> Json:
    """A reply whose choices are buttons."""
    choices = enumerate(extras.of(reply).choices)
    buttons = [button(label, _press(reply, "choose", str(number))) for number, label in choices]
    return card("", [text], buttons, Tone.WAITING)


def outcome(proposal: Proposal) -> str:
    command = command_of(proposal)
    verbs = command.verbs if isinstance(command, offers.ShownCommand) else offers.Verbs.usual()
    match proposal.status_now:
        case ProposalStatus.PENDING:
            return _("Open until %(when)s", when=dates.when(proposal.expires_at))
        case ProposalStatus.APPLIED:
            return verbs.approved
        case ProposalStatus.REJECTED:
            return verbs.rejected
        case ProposalStatus.UNDONE:
            return _("Undone. Everything is as it was.")
        case ProposalStatus.STALE:
            return proposal.stale_message or ""
        case ProposalStatus.EXPIRED:
            return _("This card has expired.")


def _proposal(actor: Actor, entry: Message, proposal: Proposal) -> Json:
    if proposal.is_shared:
        # The whole group sees one card, so it is drawn without anyone's own space.
        actor = replace(actor, spaces=frozenset({proposal.space_id}))
    command = offers.shown(proposal.command)
    args = command.args_type.model_validate(proposal.shown_args)
    summary = command.describe(actor, args, proposal)
    paragraphs: list[str | None] = ["\n".join(map(_line, summary.facts))]
    buttons = [_open(entry)]
    if proposal.status_now is ProposalStatus.PENDING:
        who = gate.who_decides(proposal) if proposal.is_shared else None
        paragraphs += [summary.warning, summary.note, who]
        if command.can_edit(proposal):
            buttons = [link(_("Edit"), address(command.editor, proposal_id=proposal.id))]
        yes = {key: command.name_of(each) for key, each in command.alternatives(args).items()}
        buttons[:0] = [
            *(
                button(label, _press(entry, "approve", key), primary=number == 0)
                for number, (key, label) in enumerate((yes or {"": command.verbs.approve}).items())
            ),
            button(command.verbs.reject, _press(entry, "reject")),
            *(_line_buttons(entry, args) if isinstance(args, ChangeList) else ()),
            *(_pickers(entry, proposal) or _block_pickers(actor, entry, proposal)),
        ]
    elif proposal.status is ProposalStatus.APPLIED and command.can_undo:
        buttons.append(button(_("Undo"), _press(entry, "undo")))
    return card(summary.headline, [*paragraphs, outcome(proposal)], buttons, _tone(proposal))


def _line_buttons(entry: Message, args: ChangeList) -> list[Json]:
    """A longer card's other lines are ticked on the web."""
    return [
        button(
            f"{'☐' if line.skip else '☑'} {number + 1}",
            _press(entry, "tick" if line.skip else "untick", str(number)),
        )
        for number, line in enumerate(args.changes[:MOST_LINE_BUTTONS])
    ]


def _pickers(entry: Message, proposal: Proposal) -> list[Json]:
    is_set = proposal.command == CHANGE_SET.name
    alone: list[Json] = [{"name": proposal.command, "args": proposal.shown_args}]
    labels = {"deadline_at": _("Pick a deadline"), "remind_at": _("Pick a time to be reminded")}
    pickers = []
    for number, line in enumerate(proposal.shown_args["changes"] if is_set else alone):
        names = () if line.get("skip") else offers.shown(line["name"]).pickable
        for name in [name for name in names if line["args"].get(name)] or names[:1]:
            label = labels.get(name, _("Pick another time"))
            pickers.append(
                _picker(entry, f"{number + 1}. {label}" if is_set else label, name, number)
            )
    return pickers[:MOST_PICKERS]


def _block_pickers(actor: Actor, entry: Message, proposal: Proposal) -> list[Json]:
    """For the earliest of the blocks that fine-tuning could move."""
    try:
        blocks = FineTuning.of(actor, proposal.id).blocks
    except Forbidden:
        return []
    if len(blocks) == 1:
        return [_picker(entry, _("Pick another time"), BLOCK, 0)]
    earliest = sorted(enumerate(blocks), key=lambda each: each[1].span)[:MOST_PICKERS]
    return [
        _picker(entry, f"{dates.when(block.span.start)} {block.title}", BLOCK, number)
        for number, block in earliest
    ]


def _picker(entry: Message, label: str, name: str, line: int) -> Json:
    """It has no initial value, which would hide its label."""
    press = Press(entry_id=entry.id, decision="time", option=name, line=line)
    return {"tag": "picker_datetime", "placeholder": _plain(label), "value": press.model_dump()}


def _erased(entry: Message, proposal: Proposal) -> Json:
    said = list(dict.fromkeys([offers.erased_notice(proposal), outcome(proposal)]))
    return card(_("Canmou"), said, [_open(entry)], Tone.CLOSED)


def _preview(actor: Actor, entry: Message, proposal: Proposal) -> Json:
    offer = previews.get(actor, proposal.id)
    if offer.trigger.is_repair:
        return _repair(actor, entry, offer)
    paragraphs: list[str | None] = [outcome(proposal)]
    buttons = [_open(entry)]
    if proposal.status_now is ProposalStatus.PENDING:
        paragraphs[:0] = [offer.preview.why_now, _("Choose a time")]
        options = {candidate.candidate_id: candidate.span for candidate in offer.candidates}
        if offer.draft and offer.draft not in options.values():
            options[DRAFT] = offer.draft
        first = offer.starting_point()
        buttons = [
            button(_slot(span), _press(entry, "approve", option), primary=span == first)
            for option, span in options.items()
        ]
        buttons += [_fine_tune(proposal), button(_("Ignore"), _press(entry, "reject"))]
        buttons += _block_pickers(actor, entry, proposal)
    elif proposal.status is ProposalStatus.APPLIED and offer.applied:
        paragraphs = [_("Added to your calendar: %(slot)s", slot=_slot(offer.applied))]
    title = _("Time for “%(title)s”", title=offer.task.title)
    return card(title, [*paragraphs, offers.recall_notice(proposal)], buttons, _tone(proposal))


def _repair(actor: Actor, entry: Message, offer: previews.Offer) -> Json:
    shown, proposal = cards.repair_card(actor, offer), offer.proposal
    paragraphs: list[str | None] = [
        f"{shown.said.speaker}: “{shown.said.quote}”" if shown.said else offer.preview.why_now
    ]
    buttons = [_open(entry)]
    if proposal.status_now is ProposalStatus.PENDING:
        paragraphs += ["\n".join(map(_line, shown.deadlines + shown.options[0].moves))]
        paragraphs += [offer.preview.explanation]
        buttons[:0] = [
            button(one.summary, _press(entry, "approve", one.id), primary=one is shown.options[0])
            for one in shown.options
        ]
        if shown.options[0].moves:
            buttons.insert(-1, _fine_tune(proposal))
        buttons.append(button(_("Ignore"), _press(entry, "reject")))
        buttons += _block_pickers(actor, entry, proposal)
    elif proposal.status is ProposalStatus.APPLIED:
        paragraphs += ["\n".join(map(_line, shown.deadlines + shown.applied))]
    return card(shown.heading, [*paragraphs, outcome(proposal)], buttons, _tone(proposal))


def _chase(actor: Actor, entry: Message) -> Json:
    """A long one shows what still waits first, so that answering brings up the rest."""
    rows = chasing.batch(actor, entry.card_ref or "")
    heading = chasing.heading([chase for chase, _task in rows])
    drawn = card(heading, [], [], Tone.WAITING if entry.waits_for else Tone.CLOSED)
    if more := rows[MOST_CHASES:]:
        rows.sort(key=lambda row: row[0].answer is not None)
    for chase, task in rows[:MOST_CHASES]:
        said = [task.title if task else "", chasing.outcome(chase)]
        buttons = []
        if task and chase.answer is None:
            said.append(chasing.standing(task))
            picker = {"tag": "date_picker", "placeholder": _plain(_("New date"))}
            buttons = [
                button(_("Done"), _press(entry, "done", chase.id), primary=True),
                button(_("Blocked"), _press(entry, "blocked", chase.id)),
                picker | {"value": _press(entry, "new_date", chase.id)},
            ]
        elif task and chase.answer is ChaseAnswer.BLOCKED and not task.blocked_reason:
            buttons = [link(_("Say why"), installation.public_url() + forecast.path_of(task))]
        part = card("", [" · ".join(filter(None, said))], buttons, Tone.WAITING)
        drawn["elements"] += part["elements"]
    rest = _("and %(more)d more", more=len(more)) if more else None
    drawn["elements"] += card("", [rest], [_open(entry)], Tone.WAITING)["elements"]
    return drawn


def _other(entry: Message) -> Json:
    title, text, tone = _("Canmou"), entry.text, Tone.WAITING
    if entry.card_type == reminders.CARD and (reminder := db.session.get(Reminder, entry.card_ref)):
        title, text = entry.text, reminders.summary(reminder)
    closed = None
    if entry.waits_for is None and entry.revision > entry.position:
        closed, tone = _("This no longer needs an answer."), Tone.CLOSED
    return card(title, [text, closed], [_open(entry)], tone)


def _press(entry: Message, decision: Decision, option: str = "") -> Json:
    press = Press(entry_id=entry.id, decision=decision, option=option or None)
    return press.model_dump(exclude_none=True)


def _open(entry: Message) -> Json:
    page = address("assistant.conversation", conversation_id=entry.conversation_id)
    return link(_("Open Canmou"), f"{page}#entry-{entry.id}")


def _fine_tune(proposal: Proposal) -> Json:
    return link(_("Fine-tune"), address("tune.show", proposal_id=proposal.id))


def _line(fact: Fact) -> str:
    changed = fact.before and fact.before != fact.value
    return f"{fact.label}  {f'{fact.before} → ' if changed else ''}{fact.value}"


def _slot(span: Span) -> str:
    return dates.span(span.start, span.end)


def _tone(proposal: Proposal) -> Tone:
    tones = {ProposalStatus.PENDING: Tone.WAITING, ProposalStatus.APPLIED: Tone.DONE}
    return tones.get(proposal.status_now, Tone.CLOSED)
