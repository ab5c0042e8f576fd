"""Taking a message's words out of the cards that were made from it, whatever their command."""

from sqlalchemy import ColumnElement, select

from app.accounts.actor import acting_for
from app.conversations import cards
from app.conversations.copies import Erasure
from app.core import clock
from app.core.db import db
from app.core.i18n import _
from app.proposals import gate, offers
from app.proposals.commands import Stale, command_of
from app.proposals.models import Proposal, Status


def erase_copies(erasure: Erasure) -> None:
    erase(Proposal.id.in_(erasure.copy_ids))


def erase(which: ColumnElement[bool]) -> None:
    """A waiting card goes stale. What an approved one wrote stays, and can still be undone."""
    found = select(Proposal).where(which, Proposal.erased_at.is_(None)).order_by(Proposal.id)
    locked = found.with_for_update().execution_options(populate_existing=True)
    for proposal in db.session.scalars(locked).all():
        # The scheduler's own cards hold times and ids, and nothing that anyone said.
        if isinstance(command_of(proposal), offers.ShownCommand):
            with acting_for(proposal.decider_id):
                _blank(proposal)


def notice(proposal: Proposal) -> str:
    """What an erased card says in place of its content."""
    return offers.recall_notice(proposal) or _("A message that this came from has been erased.")


def _blank(proposal: Proposal) -> None:
    if proposal.status is Status.PENDING:
        gate.retire(proposal, Stale(notice(proposal), reason="source_erased"))
    elif proposal.status is Status.STALE and proposal.stale_reason != "conversation_deleted":
        proposal.stale_message = notice(proposal)  # The reason that it gave may name a title.
    proposal.args, proposal.alternatives, proposal.erased_at = {}, {}, clock.now()
    proposal.seen = proposal.draft = proposal.applied_args = None
    if proposal.status is not Status.APPLIED:
        proposal.result = None
    cards.erase(proposal.id)
