"""The gate: a proposal runs at most once, with the arguments that were shown or edited."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import select, update

from app.accounts.actor import Actor, load, lock_calendar
from app.accounts.models import User
from app.conversations import cards, provenance
from app.conversations.models import Conversation
from app.core import audit, clock
from app.core.db import Json, changed, db, insert, transaction
from app.core.errors import AlreadyDecided, BadInput, Conflict, Expired, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id, tracing
from app.core.shapes import parse
from app.proposals.commands import Args, Command, Stale, command_of
from app.proposals.models import COMES_FROM, Proposal, ProposalStatus


@dataclass(frozen=True)
class Receipt:
    status: ProposalStatus
    apply_id: str | None
    result: Json | None

    @classmethod
    def of(cls, proposal: Proposal) -> "Receipt":
        # What is kept for undo may hold rows that whoever decided may not read.
        told = proposal.result and {k: v for k, v in proposal.result.items() if k != "undo"}
        return cls(proposal.status, proposal.apply_id, told)


def propose(
    actor: Actor,
    command: Command[Args, Any],
    args: Args,
    *,
    conversation: Conversation,
    lasts: timedelta,
    alternatives: Mapping[str, Args] | None = None,
    source_message_ids: Sequence[str] = (),
    admins_decide: bool = False,
    seen: Json | None = None,
) -> Proposal:
    proposal = Proposal(
        id=new_id("prp"),
        workspace_id=actor.workspace_id,
        space_id=actor.space(conversation.space_id),
        command=command.name,
        args=_stored(args),
        alternatives={name: _stored(other) for name, other in (alternatives or {}).items()},
        seen=seen,
        decider_id=actor.user_id,
        admins_decide=admins_decide,
        conversation_id=conversation.id,
        source_message_ids=list(source_message_ids),
        trace_id=trace_id(),
        expires_at=clock.now() + lasts,
    )
    with transaction():
        if task_ids := command.places(args):
            _remove_from_older_cards(actor, task_ids)
        insert(proposal)
        provenance.track(proposal, [proposal.args, seen], source_message_ids)
        _audit(proposal, None, "created")
    return proposal


def pending(actor: Actor) -> list[Proposal]:
    """What this person could still say yes to."""
    return list(
        db.session.scalars(
            select(Proposal).where(
                Proposal.status == ProposalStatus.PENDING,
                Proposal.decider_id == actor.user_id,
                Proposal.space_id.in_(actor.spaces),
                Proposal.expires_at > clock.now(),
            )
        )
    )


def placing(user_id: str) -> dict[str, Proposal]:
    """By task id, the card that waits to put the task on this person's calendar."""
    waiting = select(Proposal).where(
        Proposal.status == ProposalStatus.PENDING,
        Proposal.decider_id == user_id,
        Proposal.expires_at > clock.now(),
    )
    found: dict[str, Proposal] = {}
    for proposal in db.session.scalars(waiting):
        command = command_of(proposal)
        args = command.args_type.model_validate(proposal.draft or proposal.args)
        found |= dict.fromkeys(command.places(args), proposal)
    return found


def approve(
    actor: Actor,
    proposal_id: str,
    *,
    key: str | None = None,
    alternative: str | None = None,
    edit: Mapping[str, Any] | None = None,
    conversation_id: str | None = None,
) -> Receipt:
    """Run the proposal's arguments, a named alternative, or an `edit` that replaces them all."""
    with _deciding(actor, proposal_id) as proposal:
        if conversation_id and conversation_id != proposal.conversation_id:
            message = _("This card belongs to another conversation.")
            raise Forbidden(message, reason="wrong_conversation")
        if _is_replay(proposal, key, ProposalStatus.APPLIED, ProposalStatus.UNDONE):
            return Receipt.of(proposal)
        if alternative is not None and alternative not in proposal.alternatives:
            message = _("That option is not one of this card's.")
            raise BadInput(message, reason="unknown_candidate")
        command = command_of(proposal)
        offered = proposal.args if alternative is None else proposal.alternatives[alternative]
        args = parse(command.args_type, offered if edit is None else edit)
        try:
            command.check(actor, args, proposal)
        except Stale as stale:
            retire(proposal, stale)
            refusal = stale
        else:
            _claim(proposal, ProposalStatus.APPLIED, decided_by=actor.user_id, idempotency_key=key)
            proposal.apply_id, proposal.applied_args = new_id("apl"), _stored(args)
            proposal.result = _stored(command.apply(actor, args, proposal))
            _announce(proposal, actor.user_id, apply_id=proposal.apply_id)
            return Receipt.of(proposal)
    raise refusal  # Only now, so that going stale is committed.


def reject(actor: Actor, proposal_id: str, *, key: str | None = None) -> Receipt:
    with _deciding(actor, proposal_id) as proposal:
        if not _is_replay(proposal, key, ProposalStatus.REJECTED):
            _claim(proposal, ProposalStatus.REJECTED, decided_by=actor.user_id, idempotency_key=key)
            _announce(proposal, actor.user_id)
        return Receipt.of(proposal)


def undo(actor: Actor, proposal_id: str) -> Receipt:
    """Undoing twice is undoing once."""
    with _deciding(actor, proposal_id) as proposal:
        if proposal.status is ProposalStatus.APPLIED:
            command = command_of(proposal)
            _claim(proposal, ProposalStatus.UNDONE)
            command.undo(actor, command.result_type.model_validate(proposal.result))
            _announce(proposal, actor.user_id)
        elif proposal.status is not ProposalStatus.UNDONE:
            message = _("Nothing was written, so there is nothing to undo.")
            raise Conflict(message, reason="not_applied")
        return Receipt.of(proposal)


def save_draft(actor: Actor, proposal_id: str, draft: BaseModel | None) -> None:
    with _deciding(actor, proposal_id) as proposal:
        _require_pending(proposal)
        proposal.draft = _stored(draft) if draft else None
        cards.refresh(proposal.id)


def retire(proposal: Proposal, why: Stale | None = None) -> None:
    """Close a proposal that nobody decided: as stale for a reason, or else as expired."""
    with transaction():
        if why:
            _claim(
                proposal, ProposalStatus.STALE, stale_reason=why.reason, stale_message=why.message
            )
        else:
            _claim(proposal, ProposalStatus.EXPIRED)
        with tracing(proposal.trace_id):
            _announce(proposal, None)


def replace(proposal: Proposal) -> None:
    retire(proposal, Stale(_("A newer card replaces this one."), reason="replaced"))


def require_decider(actor: Actor, proposal: Proposal) -> None:
    if not proposal.is_for(actor):
        raise Forbidden(who_decides(proposal), reason="not_decider")


def who_decides(proposal: Proposal) -> str:
    name = db.session.get_one(User, proposal.decider_id).display_name
    if proposal.admins_decide:
        return _("Only %(name)s or an admin can decide this.", name=name)
    return _("Only %(name)s can decide this.", name=name)


def _remove_from_older_cards(actor: Actor, task_ids: set[str]) -> None:
    """Take these tasks off the cards that wait to place them."""
    lock_calendar(actor.user_id)
    waiting = placing(actor.user_id)
    for older in {waiting[task_id] for task_id in task_ids & waiting.keys()}:
        command = command_of(older)
        args, draft = (
            command.without(command.args_type.model_validate(each), task_ids) if each else None
            for each in (older.args, older.draft)
        )
        # Falling back from an emptied draft would bring back lines that the person took off.
        if args is None or (older.draft and draft is None):
            replace(older)
        else:
            older.args, older.draft = _stored(args), _stored(draft) if draft else None
            cards.refresh(older.id)


@contextmanager
def _deciding(actor: Actor, proposal_id: str) -> Iterator[Proposal]:
    with transaction():
        lock_calendar(actor.user_id)
        proposal = load(actor, Proposal, proposal_id)
        require_decider(actor, proposal)
        with tracing(proposal.trace_id):
            yield proposal


def _is_replay(proposal: Proposal, key: str | None, *outcomes: ProposalStatus) -> bool:
    """True for a decision that was already made under this key; refuses any other late one."""
    if key and key == proposal.idempotency_key and proposal.status in outcomes:
        return True
    _require_pending(proposal)
    return False


def _require_pending(proposal: Proposal) -> None:
    match proposal.status_now:
        case ProposalStatus.PENDING:
            return
        case ProposalStatus.EXPIRED:
            raise Expired(_("This card has expired."))
        case ProposalStatus.STALE:
            raise Stale(proposal.stale_message or "", reason=proposal.stale_reason)
        case _:
            raise AlreadyDecided(_("This card has already been decided."))


def _claim(proposal: Proposal, status: ProposalStatus, **values: object) -> None:
    claim = (
        update(Proposal)
        .where(Proposal.id == proposal.id, Proposal.status == COMES_FROM[status])
        .values(status=status, decided_at=clock.now(), **values)
    )
    if not changed(claim):
        raise AlreadyDecided(_("This card has already been decided."))


def _announce(proposal: Proposal, user_id: str | None, **detail: object) -> None:
    _audit(proposal, user_id, proposal.status, **detail)
    cards.refresh(proposal.id, answered=True)
    command_of(proposal).moved(proposal)


def _audit(proposal: Proposal, user_id: str | None, what: str, **detail: object) -> None:
    action = f"proposal.{what}"
    audit.record(
        proposal.workspace_id, user_id, action, proposal.id, command=proposal.command, **detail
    )


def _stored(value: BaseModel) -> Json:
    return value.model_dump(mode="json")
