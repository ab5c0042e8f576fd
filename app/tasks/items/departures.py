"""What becomes of someone's work in a project that they are no longer in."""

from sqlalchemy import select

from app.accounts.actor import acting_for
from app.accounts.models import Membership, User
from app.agenda.changes import changing
from app.core.db import db
from app.core.i18n import _
from app.proposals import gate
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus
from app.tasks import records
from app.tasks.models import Task


def settle(user_id: str, project_id: str) -> None:
    """Their open items become unassigned and their waiting cards close, unless they are back.

    What they finished keeps their name. Their scheduler closes its own cards when it hears.
    """
    user = db.session.get(User, user_id)
    if user is None:
        return
    with acting_for(user_id), changing(user.workspace_id, user_id):
        if db.session.get(Membership, {"user_id": user_id, "project_id": project_id}):
            return
        theirs = select(Task).filter_by(
            space_id=project_id, owner_id=user_id, completed_at=None, deleted_at=None
        )
        for task in db.session.scalars(theirs).all():
            records.unassign(task)
        close_cards(user_id, project_id)


def close_cards(user_id: str, project_id: str) -> None:
    """A card writes in its proposer's name, so not even an admin could approve it now."""
    waiting = select(Proposal).filter_by(
        space_id=project_id, decider_id=user_id, status=ProposalStatus.PENDING
    )
    left = Stale(_("The person who asked for this has left the project."), reason="member_left")
    for proposal in db.session.scalars(waiting).all():
        gate.retire(proposal, left)
