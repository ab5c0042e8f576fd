"""Asking someone, once, whether their projects may see when they are busy."""

from datetime import timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import Membership, User
from app.core.db import db, transaction
from app.core.i18n import _
from app.core.shapes import Shape
from app.proposals.models import Proposal, Status
from app.proposals.offers import ShownCommand, Summary, Verbs

ASKS_FOR = timedelta(days=30)


def is_unasked(actor: Actor) -> bool:
    """They have given no answer, and now share a project with someone."""
    if actor.spaces == {actor.user_id}:
        return False
    others = projects.teammate_ids(actor).where(Membership.user_id != actor.user_id)
    unasked = select(User.id).filter_by(id=actor.user_id, share_busy=None).where(others.exists())
    return db.session.scalar(unasked) is not None


def is_due_a_card(actor: Actor) -> bool:
    """Pages ask by a banner, which someone who uses only Feishu would never see."""
    if db.session.get_one(User, actor.user_id).password_hash or not is_unasked(actor):
        return False
    asked = select(Proposal.id).filter_by(space_id=actor.user_id, command=SHARE_BUSY.name)
    return db.session.scalar(asked.limit(1)) is None


def save(user_id: str, *, shares: bool) -> None:
    with transaction():
        db.session.get_one(User, user_id).share_busy = shares


class Shared(BaseModel):
    pass


class ShareBusy(ShownCommand[Shape, Shared]):
    name = "share_busy"
    args_type = Shape
    result_type = Shared
    personal = True

    @property
    def label(self) -> str:
        return _("Busy or free")

    @property
    def verbs(self) -> Verbs:
        return Verbs(_("Share"), _("Don't share"), _("Shared."), _("Not shared."))

    def check(self, actor: Actor, args: Shape, proposal: Proposal) -> None:
        """A yes is always possible."""

    def apply(self, actor: Actor, args: Shape, proposal: Proposal) -> Shared:
        save(actor.user_id, shares=True)
        return Shared()

    def undo(self, actor: Actor, result: Shared) -> None:
        save(actor.user_id, shares=False)

    def moved(self, proposal: Proposal) -> None:
        super().moved(proposal)
        if proposal.status is Status.REJECTED:
            save(proposal.decider_id, shares=False)

    def describe(self, actor: Actor, args: Shape, proposal: Proposal) -> Summary:
        note = _(
            "Only busy or free, for finding meeting times and forecasts. Never a title or a reason."
        )
        return Summary(self.label, _("Let people in my projects see when I am busy"), note=note)

    def ask(self, actor: Actor, args: Shape) -> str:
        return _("Share when you are busy?")

    def told(self, actor: Actor, args: Shape, result: Shared) -> str:
        return _("People in your projects can now see when you are busy. Settings has the switch.")


SHARE_BUSY = ShareBusy()
