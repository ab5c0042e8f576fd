"""A time that is picked on a card. It moves the card's draft, and approves nothing."""

from datetime import datetime

from pydantic import BaseModel, TypeAdapter

from app.accounts.actor import Actor, lock_calendar
from app.agenda.spans import Span
from app.assistant.change_set import CHANGE_SET, Changes
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.shapes import Moment, parse
from app.feishu.replies.cards import BLOCK, Press
from app.proposals import gate, offers
from app.proposals.commands import command_of
from app.proposals.models import Proposal
from app.scheduling.fine_tune import FineTuning
from app.tasks.events.blocks import GRACE

_MOMENT = TypeAdapter(Moment)


def pick(actor: Actor, proposal: Proposal, press: Press, picked: str) -> str:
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
    lines = Changes.model_validate(proposal.shown_args)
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
