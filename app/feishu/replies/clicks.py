"""A press on a card in Feishu. It is never redelivered, so it is decided before it is answered."""

from dataclasses import replace

from pydantic import BaseModel, ValidationError
from sqlalchemy import select

from app.accounts.actor import Actor, acting_for
from app.assistant import change_set, turns
from app.conversations import carried, copies
from app.conversations.models import Message
from app.core.db import Json, db, transaction
from app.core.errors import Refusal
from app.core.i18n import _, addressing
from app.core.shapes import Key, parse
from app.feishu.models import SOURCE, Bot, Copy, Person
from app.feishu.replies import cards, questions, times
from app.feishu.replies.cards import Press
from app.language import languages
from app.progress import chasing
from app.proposals import gate
from app.proposals.models import Proposal
from app.scheduling.previews import DRAFT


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
    entry = db.session.get(Message, click.action.value.entry_id)
    if entry is None or entry.workspace_id != bot.workspace_id:
        return _gone()
    user_id = db.session.scalar(
        select(Person.user_id).filter_by(bot_id=bot.id, open_id=click.operator.open_id)
    )
    if click.action.value.decision == "choose":
        return _choose(user_id, entry, click.action.value) if user_id else _gone()
    if entry.card_type == chasing.CARD:
        return _answer_chase(entry, click.action) if user_id == entry.space_id else _gone()
    proposal = db.session.get(Proposal, entry.card_ref) if entry.card_ref else None
    if proposal is None:
        return _gone()
    asked = questions.behind(entry)
    with (
        acting_for(user_id or proposal.decider_id) as actor,
        addressing(questions.reader_of(asked, actor.reader)),
    ):
        if user_id is None or not proposal.is_for(actor):
            return _toast("warning", gate.who_decides(proposal))
        try:
            if click.action.value.decision == "time":
                said = times.pick(actor, proposal, click.action.value, click.action.option or "")
            else:
                _decide(actor, proposal, click.action.value)
                said = cards.outcome(proposal)
            toast = _toast("success", said)
        except Refusal as refusal:
            toast = _toast("error", refusal.plain)
    return toast | {"card": {"type": "raw", "data": cards.draw(entry, asked)}}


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


def _answer_chase(entry: Message, action: _Action) -> Json:
    said = {"answer": action.value.decision, "deadline_at": (action.option or "").partition(" ")[0]}
    with acting_for(entry.space_id) as owner:
        try:
            chase = chasing.answer(owner, action.value.option or "", parse(chasing.Reply, said))
            toast = _toast("success", chasing.outcome(chase))
        except Refusal as refusal:
            toast = _toast("error", refusal.plain)
    return toast | {"card": {"type": "raw", "data": cards.draw(entry, None)}}


def _choose(user_id: str, reply: Message, press: Press) -> Json:
    """The tap becomes the person's next message."""
    choices, copy = carried.by(reply).choices, db.session.get(Copy, reply.id)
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
                copies.track(db.session.get_one(Message, run.message_id), made_from=[reply.id])
        except Refusal as refusal:
            return _toast("error", refusal.message)
    return _toast("success", label)


def _number(press: Press) -> int:
    return int(press.option) if press.option and press.option.isdecimal() else -1


def _gone() -> Json:
    return _toast("error", _("This card no longer exists."))


def _toast(kind: str, text: str) -> Json:
    return {"toast": {"type": kind, "content": text}}
