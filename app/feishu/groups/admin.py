"""What an admin can do with a mirrored group, and the page for it."""

from dataclasses import dataclass
from datetime import timedelta

from flask import Blueprint, flash, redirect, render_template, request, url_for
from pydantic import Field
from sqlalchemy import exists, func, select
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor
from app.accounts.models import Project
from app.assistant import erasure
from app.conversations import provenance
from app.conversations.models import Message
from app.core import audit, clock
from app.core.db import db, transaction
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.shapes import Shape, is_storable, parse
from app.feishu.groups import chats
from app.feishu.messages import history
from app.feishu.models import SOURCE, Chat, Seat
from app.story.models import Evidence

MESSAGE_ID = "om_"
"""How Feishu's ids for messages begin."""


views = Blueprint("feishu_groups", __name__, url_prefix="/settings/feishu/groups")


class Backfill(Shape):
    days: int = Field(ge=1, le=365)


@dataclass(frozen=True)
class MirroredGroup:
    chat: Chat
    name: str
    people: int
    messages: int


def listed(actor: Actor) -> list[MirroredGroup]:
    actor.require_admin()
    seats = select(func.count()).where(Seat.chat_id == Chat.id, Seat.taken)
    messages = select(func.count()).where(
        Message.conversation_id == Chat.conversation_id, Message.source_system == SOURCE
    )
    rows = (
        select(Chat, Project.name, seats.scalar_subquery(), messages.scalar_subquery())
        .join(Project, Project.id == Chat.project_id)
        .where(Chat.workspace_id == actor.workspace_id)
        .order_by(Chat.id)
    )
    return [MirroredGroup(*row) for row in db.session.execute(rows)]


def one(actor: Actor, group_id: str) -> MirroredGroup:
    chat = _find(actor, group_id)
    return next(group for group in listed(actor) if group.chat is chat)


def set_paused(actor: Actor, group_id: str, *, paused: bool) -> None:
    with transaction():
        chat = _find(actor, group_id)
        chats.set_paused(chat, paused=paused)
        action = "feishu.paused" if paused else "feishu.resumed"
        audit.record(actor.workspace_id, actor.user_id, action, chat.id)


def fetch_history(actor: Actor, group_id: str, wanted: Backfill) -> None:
    with transaction():
        chat = _find(actor, group_id)
        if chat.paused:
            raise Conflict(_("This group is paused. Resume it first."))
        history.backfill(chats.reopen(chat), clock.real_now() - timedelta(days=wanted.days))
        chats.queue_roster_read(chat)
        audit.record(actor.workspace_id, actor.user_id, "feishu.backfilled", chat.id)


def erase_messages(actor: Actor, group_id: str) -> None:
    """Erase what was said. The project stays, with the work that was confirmed in it."""
    with transaction():
        chat = _find(actor, group_id)
        if chat.conversation_id:
            erasure.delete_conversation(actor, chat.conversation_id, erase_quotes=True)
        chat.purged_at = clock.real_now()
        erase_quotes(chat)
        audit.record(actor.workspace_id, actor.user_id, "feishu.purged", chat.id)


def erase_quotes(chat: Chat) -> None:
    """Erase the story's quotes from before a group's purge whose messages were deleted earlier."""
    quoted = select(Evidence.source_id).where(
        Evidence.space_id == chat.project_id,
        Evidence.source_ref.startswith(MESSAGE_ID, autoescape=True),
        Evidence.said_at <= chat.purged_at,
        Evidence.recalled_at.is_(None),
        ~exists().where(Message.id == Evidence.source_id),
    )
    provenance.erase(db.session.scalars(quoted.distinct()).all())


def _find(actor: Actor, group_id: str) -> Chat:
    actor.require_admin()
    chat = db.session.get(Chat, group_id) if is_storable(group_id) else None
    if chat is None or chat.project_id not in actor.spaces:
        raise Forbidden
    return chat


@views.get("")
def index() -> str:
    return render_template("feishu/groups.html", groups=listed(current_actor()))


@views.post("/<group_id>/pause")
def pause(group_id: str) -> Response:
    set_paused(current_actor(), group_id, paused=True)
    return _back(_("Paused. Nothing from this group is stored or answered."))


@views.post("/<group_id>/resume")
def resume(group_id: str) -> Response:
    set_paused(current_actor(), group_id, paused=False)
    return _back(_("New messages from this group are stored again."))


@views.post("/<group_id>/backfill")
def backfill(group_id: str) -> Response:
    fetch_history(current_actor(), group_id, parse(Backfill, request.form))
    return _back(_("Earlier messages are being fetched."))


@views.route("/<group_id>/purge", methods=["GET", "POST"])
def purge(group_id: str) -> Response | str:
    if request.method != "POST":
        return render_template("feishu/purge.html", group=one(current_actor(), group_id))
    erase_messages(current_actor(), group_id)
    return _back(_("The group’s messages are erased."))


def _back(news: str) -> Response:
    flash(news)
    return redirect(url_for(".index"), 303)
