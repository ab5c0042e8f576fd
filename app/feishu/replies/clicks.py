"""A press on a card in Feishu. It is never redelivered, so it is decided before it is answered."""

from dataclasses import replace
from datetime import datetime

from pydantic import BaseModel, TypeAdapter, ValidationError
from sqlalchemy import select

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.agenda.spans import Span
from app.assistant import change_set, turns
from app.assistant.change_set import CHANGE_SET, ChangeList
from app.conversations import extras, provenance
from app.conversations.models import Message
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Forbidden, Refusal
from app.core.i18n import _, addressing
from app.core.shapes import Key, Moment, parse
from app.feishu.models import SOURCE, Bot, Copy, Person
from app.feishu.replies import cards
from app.feishu.replies.cards import BLOCK, Press
from app.language import languages
from app.progress import chases
from app.proposals import gate, offers
from app.proposals.commands import command_of
from app.proposals.models import Proposal
from app.scheduling.fine_tune import FineTuning
from app.scheduling.previews import DRAFT
from app.tasks.blocks import GRACE

_MOMENT = TypeAdapter(Moment)


class _Operator(BaseModel):
    open_id: Key


class _Action(BaseModel):
    value: Press
    option: str | None = None
    """What a picker gives: "2026-03-06 +0800", or "2026-03-06 15:00 +0800"."""


class _Click(BaseModel):
    operator: _Operator
    action: _Action


def answer(bot: Bot, event: Json) -> Json:
    """The toast for whoever pressed and, if they may decide, the card as it is now."""
    try:
        click = _Click.model_validate(event)
    except ValidationError:
        return _gone()
    press, picked = click.action.value, click.action.option or ""
    entry = db.session.get(Message, press.entry_id)
    if entry is None or entry.workspace_id != bot.workspace_id:
        return _gone()
    user_id = db.session.scalar(
        select(Person.user_id).filter_by(bot_id=bot.id, open_id=click.operator.open_id)
    )
    if press.decision == "choose":
        return _choose(user_id, entry, press) if user_id else _gone()
    if entry.card_type == chases.CARD:
        return _answer_chase(entry, press, picked) if user_id == entry.space_id else _gone()
    proposal = db.session.get(Proposal, entry.card_ref) if entry.card_ref else None
    if proposal is None:
        return _gone()
    asked, toast = cards.question_behind(entry), None
    with (
        acting_for(user_id or proposal.decider_id) as actor,
        addressing(cards.reader_of(asked, actor.reader)),
    ):
        if user_id is None or not proposal.is_for(actor):
            return _toast("warning", gate.who_decides(proposal))
        try:
            if press.decision == "time":
                toast = _toast("success", _pick_time(actor, proposal, press, picked))
            else:
                _decide(actor, proposal, press)
        except Refusal as refusal:
            toast = _toast("error", refusal.plain)
    drawn, card = cards.draw(entry, asked)
    toast = toast or _toast("success", card.result.text if card.result else card.foot)
    return toast | {"card": {"type": "raw", "data": drawn}}


def _decide(actor: Actor, proposal: Proposal, press: Press) -> None:
    # A double click repeats the key; another choice does not.
    key = f"feishu:{press.option or press.decision}"
    if press.decision == "reject":
        gate.reject(actor, proposal.id, key=key)
    elif press.decision == "undo":
        gate.undo(actor, proposal.id)
    elif press.decision in ("tick", "untick"):
        change_set.tick(actor, proposal, _number(press), ticked=press.decision == "tick")
    elif press.option in (DRAFT, None) and proposal.draft:
        gate.approve(actor, proposal.id, key=key, edit=proposal.draft)
    else:
        gate.approve(actor, proposal.id, key=key, alternative=press.option)


def _answer_chase(entry: Message, press: Press, picked: str) -> Json:
    said = {"answer": press.decision, "deadline_at": picked.partition(" ")[0]}
    with acting_for(entry.space_id) as owner:
        try:
            chase = chases.answer(owner, press.option or "", parse(chases.ChaseReply, said))
            toast = _toast("success", chases.outcome(chase))
        except Refusal as refusal:
            toast = _toast("error", refusal.plain)
    return toast | {"card": {"type": "raw", "data": cards.draw(entry, None)[0]}}


def _choose(user_id: str, reply: Message, press: Press) -> Json:
    """The tap becomes the person's next message."""
    choices, copy = extras.of(reply).choices, db.session.get(Copy, reply.id)
    if copy is None or not 0 <= _number(press) < len(choices):
        return _gone()
    label, tap_id = choices[_number(press)], f"tap:{reply.id}:{user_id}"
    since = select(Message.id).filter_by(conversation_id=reply.conversation_id, sender_id=user_id)
    with acting_for(user_id) as actor, addressing(languages.reader_of(label, actor.reader)):
        # An old "Confirm" must not approve a newer card.
        if db.session.scalar(since.where(Message.position > reply.position).limit(1)):
            return _toast("warning", _("This no longer needs an answer."))
        tapped = turns.typed(actor, label, source_system=SOURCE, message_id=tap_id)
        try:
            with transaction():
                answering = replace(tapped, reply_to=copy.feishu_message_id)
                run = turns.submit(actor, answering, conversation_id=reply.conversation_id)
                provenance.track(db.session.get_one(Message, run.message_id), made_from=[reply.id])
        except Refusal as refusal:
            return _toast("error", refusal.message)
    return _toast("success", label)


def _pick_time(actor: Actor, proposal: Proposal, press: Press, picked: str) -> str:
    """Refuses what approving would refuse. Returns what to tell the person."""
    moment = _moment(picked)
    with transaction():
        lock_calendar(actor.user_id)
        db.session.refresh(proposal, with_for_update=True)
        if proposal.erased_at:
            raise Forbidden
        draft = _draft(actor, proposal, press, moment)
        gate.save_draft(actor, proposal.id, draft)
        command_of(proposal).check(actor, draft, proposal)
    return _("Changed to %(when)s. The card still waits for your yes.", when=dates.when(moment))


def _moment(picked: str) -> datetime:
    """The offset is that of the device on which it was picked."""
    try:
        moment = _MOMENT.validate_python(datetime.strptime(picked, "%Y-%m-%d %H:%M %z"))
    except ValueError:
        raise BadInput(_("When should it be?")) from None
    if moment < clock.now() - GRACE:
        raise BadInput(_("That time has already passed."), reason="in_the_past")
    return moment


def _draft(actor: Actor, proposal: Proposal, press: Press, moment: datetime) -> BaseModel:
    if press.option == BLOCK:
        tuning = FineTuning.of(actor, proposal.id)
        spans = [
            Span(moment, moment + block.span.length) if number == press.line else block.span
            for number, block in enumerate(tuning.blocks)
        ]
        return tuning.at(spans).args
    if proposal.command != CHANGE_SET.name:
        return _retimed(proposal.command, proposal.shown_args, press, moment)
    lines = ChangeList.model_validate(proposal.shown_args)
    if press.line is None or not 0 <= press.line < len(lines.changes):
        raise Forbidden
    line = lines.changes[press.line]
    return lines.with_line(press.line, args=dict(_retimed(line.name, line.args, press, moment)))


def _retimed(name: str, args: Json, press: Press, moment: datetime) -> BaseModel:
    command = offers.shown(name)
    if press.option is None or press.option not in command.pickable:
        raise Forbidden
    moved = command.at_time(command.args_type.model_validate(args), press.option, moment)
    parsed: BaseModel = parse(command.args_type, moved)
    return parsed


def _number(press: Press) -> int:
    return int(press.option) if press.option and press.option.isdecimal() else -1


def _gone() -> Json:
    return _toast("error", _("This card no longer exists."))


def _toast(kind: str, text: str) -> Json:
    return {"toast": {"type": kind, "content": text}}
