"""A press on a card in Feishu. It is never redelivered, so it is decided before it is answered."""

from pydantic import BaseModel, ValidationError
from sqlalchemy import select

from app.accounts.actor import Actor, acting_for
from app.conversations.models import Message
from app.core.db import Json, db
from app.core.errors import Refusal
from app.core.i18n import _, addressing
from app.core.shapes import Key
from app.feishu import asking, cards
from app.feishu.cards import Press
from app.feishu.models import Bot, Person
from app.proposals import gate
from app.proposals.models import Proposal
from app.scheduling.previews import DRAFT


class _Operator(BaseModel):
    open_id: Key


class _Action(BaseModel):
    value: Press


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
    proposal = db.session.get(Proposal, entry.card_ref) if entry and entry.card_ref else None
    if entry is None or proposal is None or proposal.workspace_id != bot.workspace_id:
        return _gone()
    user_id = db.session.scalar(
        select(Person.user_id).filter_by(bot_id=bot.id, open_id=click.operator.open_id)
    )
    asked = asking.behind(entry)
    with (
        acting_for(user_id or proposal.decider_id) as actor,
        addressing(asking.reader_of(asked, actor.reader)),
    ):
        if user_id is None or not proposal.is_for(actor):
            return _toast("warning", gate.who_decides(proposal))
        try:
            _decide(actor, proposal, click.action.value)
            toast = _toast("success", cards.outcome(proposal))
        except Refusal as refusal:
            toast = _toast("error", refusal.message)
    return toast | {"card": {"type": "raw", "data": cards.draw(entry, asked)}}


def _decide(actor: Actor, proposal: Proposal, press: Press) -> None:
    # A double click repeats the key; another choice does not.
    key = f"feishu:{press.option or press.decision}"
    if press.decision == "reject":
        gate.reject(actor, proposal.id, key=key)
    elif press.option in (DRAFT, None) and proposal.draft:
        gate.approve(actor, proposal.id, key=key, edit=proposal.draft)
    else:
        gate.approve(actor, proposal.id, key=key, alternative=press.option)


def _gone() -> Json:
    return _toast("error", _("This card no longer exists."))


def _toast(kind: str, text: str) -> Json:
    return {"toast": {"type": kind, "content": text}}
