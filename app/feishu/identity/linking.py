"""Sign-in links and linking codes, and merging a Feishu member into the account that they had."""

import hmac
import re
import unicodedata
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, select

from app.accounts.access import current_actor, public, sign_in
from app.accounts.actor import acting_for, lock_calendar
from app.accounts.models import Role, Space, User
from app.accounts.people import lock_accounts
from app.accounts.views import HOME
from app.agenda import changes
from app.conversations import log
from app.conversations.models import Conversation, Indexed, Message
from app.core import audit, clock, outbox
from app.core.db import changed, db, insert, transaction
from app.core.errors import Conflict, Expired
from app.core.i18n import _, addressing
from app.core.ids import new_id
from app.core.installation import public_url
from app.core.outbox import JobTopic
from app.core.secrets import derive
from app.core.storage import references, search
from app.core.web.pages import go
from app.feishu import bots
from app.feishu.client import as_job
from app.feishu.groups import chats
from app.feishu.models import Chat, Grant, Person, Purpose, Ticket
from app.feishu.replies import relay

MINUTES = 10
CODE_DIGITS = 10

SIGN_IN = JobTopic("feishu.sign_in")
MERGE = JobTopic("feishu.merge")

MAX_WRONG_CODES = 5
LOCKOUT_MINUTES = 15

_SIGN_IN = re.compile(r"(?:登录|登陆|(?:sign|log)[ -]?in)[.。!]?", re.IGNORECASE)
_LINK = re.compile(r"(?:绑定|link)[\s:]*(\d[\d -]*)?[.。!]?", re.IGNORECASE)
_CODE_SHOWN = re.compile(rf"(?:绑定|link)[\s:]*(\d{{{CODE_DIGITS}}})(?!\d)", re.IGNORECASE)

views = Blueprint("feishu_links", __name__)

UNCACHED = {"Cache-Control": "no-store"}


def issue_ticket(workspace_id: str, user_id: str, purpose: Purpose) -> Ticket:
    """A new ticket, in place of the person's last one."""
    ticket = Ticket(
        id=new_id("tkt"),
        workspace_id=workspace_id,
        user_id=user_id,
        purpose=purpose,
        expires_at=clock.real_now() + timedelta(minutes=MINUTES),
    )
    ticket.digest = _keyed("digest", secret_of(ticket))
    with transaction():
        db.session.execute(delete(Ticket).filter_by(user_id=user_id, purpose=purpose))
        insert(ticket)
    return ticket


def secret_of(ticket: Ticket) -> str:
    """Derived from the secret key, so a retried job sends the same link without storing it."""
    secret = _keyed("secret", ticket.id)
    if ticket.purpose is Purpose.LINK:
        return str(int(secret, 16))[-CODE_DIGITS:]
    return secret[:40]


def find_ticket(secret: str, purpose: Purpose, **matching: str) -> Ticket | None:
    named = select(Ticket).filter_by(digest=_keyed("digest", secret), purpose=purpose, **matching)
    return db.session.scalar(named.where(Ticket.expires_at > clock.real_now()))


def spend_ticket(ticket: Ticket) -> bool:
    """False if someone else was quicker."""
    return bool(changed(delete(Ticket).filter_by(id=ticket.id)))


def sign_in_link_user(secret: str) -> User:
    """Whom a sign-in link is for. Looking does not use it up, since chat apps preview links."""
    return db.session.get_one(User, _sign_in_ticket(secret).user_id)


def redeem_sign_in_link(secret: str) -> User:
    with transaction():
        ticket = _sign_in_ticket(secret)
        if not spend_ticket(ticket):
            raise _gone()
        audit.record(ticket.workspace_id, ticket.user_id, "feishu.signed_in", ticket.user_id)
        return db.session.get_one(User, ticket.user_id)


def _sign_in_ticket(secret: str) -> Ticket:
    if ticket := find_ticket(secret, Purpose.SIGN_IN):
        return ticket
    raise _gone()


def _gone() -> Expired:
    return Expired(_("This link is used or has expired. Send “sign in” to the bot for a new one."))


def _keyed(use: str, text: str) -> str:
    return hmac.new(derive(f"feishu ticket {use}"), text.encode(), "sha256").hexdigest()


def handle(person: Person, chat: Chat, message: Message) -> bool:
    """Whether a newly stored message was such a request, and so needs no other answer."""
    text = unicodedata.normalize("NFKC", message.text).strip()
    asked = _LINK.fullmatch(text)
    # The text is tested first, since touching `chat` or `person` here costs a query.
    if (asked or _SIGN_IN.fullmatch(text)) and chat.project_id is None and person.user_id:
        if asked:
            with transaction(), acting_for(person.user_id):
                _link(person, chat, message, re.sub(r"\D", "", asked[1] or ""))
        else:
            _queue_sign_in_link(person.user_id, chat)
        return True
    shown = _CODE_SHOWN.search(text)
    return bool(shown and _cancel(chat, message, shown[1]))


def _queue_sign_in_link(user_id: str, chat: Chat) -> None:
    with transaction():
        ticket = issue_ticket(chat.workspace_id, user_id, Purpose.SIGN_IN)
        outbox.send(SIGN_IN, chat.workspace_id, chat_id=chat.id, ticket_id=ticket.id)


def _link(person: Person, chat: Chat, message: Message, code: str) -> None:
    if not code:
        _say(message, _("Get a code under Settings → Account, then send me “link” and the code."))
        return
    _blank(message)
    db.session.refresh(person, with_for_update={"key_share": True})
    now = clock.real_now()
    if person.wrong_code_at and now - person.wrong_code_at > timedelta(minutes=LOCKOUT_MINUTES):
        person.wrong_codes = 0
    if person.wrong_codes >= MAX_WRONG_CODES:
        _say(message, _("Too many wrong codes. Try again in %(n)s minutes.", n=LOCKOUT_MINUTES))
        return
    ticket = find_ticket(code, Purpose.LINK, workspace_id=person.workspace_id)
    if ticket and spend_ticket(ticket):
        outbox.send(
            MERGE, chat.workspace_id, chat_id=chat.id, person_id=person.id, user_id=ticket.user_id
        )
        return
    person.wrong_codes, person.wrong_code_at = person.wrong_codes + 1, now
    _say(message, _("That code is wrong or has expired. Get a new one under Settings → Account."))


def _cancel(chat: Chat, message: Message, code: str) -> bool:
    """Cancel a code that was sent anywhere else: whoever read it could take the account."""
    with transaction(), addressing(chats.workspace_reader(chat.workspace_id)):
        ticket = find_ticket(code, Purpose.LINK, workspace_id=chat.workspace_id)
        if not (ticket and spend_ticket(ticket)):
            return False
        _blank(message)
        _say(message, _("I cancelled that code. Get a new one, and send it only to me, by itself."))
        return True


def _blank(message: Message) -> None:
    message.text, message.raw_payload = re.sub(r"\d", "•", message.text), None
    search.erase(Indexed.MESSAGE, message.id)


def _say(asked: Message, text: str) -> None:
    log.say(db.session.get_one(Conversation, asked.conversation_id), text)


def send_link(chat_id: str, ticket_id: str) -> None:
    chat, ticket = db.session.get(Chat, chat_id), db.session.get(Ticket, ticket_id)
    bot = bots.connected(chat.bot_id) if chat else None
    if chat is None or ticket is None or bot is None:
        return
    with acting_for(ticket.user_id):
        text = _(
            "This link signs you in once, within %(n)s minutes. Do not forward it.",
            n=MINUTES,
        )
    url = f"{public_url()}/feishu/sign-in/{secret_of(ticket)}"
    to = relay.Recipient(bot, "chat_id", chat.chat_id)
    with as_job():
        relay.post(to, "text", {"text": f"{text}\n{url}"}, ticket.id)


def link(chat_id: str, person_id: str, user_id: str) -> None:
    """The job behind a right code. It answers in the direct chat that the code came from."""
    with transaction():
        person = db.session.get(Person, person_id)
        if person is None or person.user_id is None:
            return
        account = db.session.get(User, user_id)
        if account is None:
            return
        with acting_for(user_id):
            try:
                link_to(person, user_id)
                answer = _(
                    "Linked. Here you are now %(name)s, with everything you had.", name=account.name
                )
            except Conflict as refusal:
                answer = refusal.message
        chat = db.session.get(Chat, chat_id)
        if chat and chat.conversation_id:
            log.say(db.session.get_one(Conversation, chat.conversation_id), answer)


def link_to(person: Person, user_id: str) -> None:
    """Make the account this person's. It is refused before anything is written."""
    for each in sorted({person.user_id or user_id, user_id}):
        lock_calendar(each)
    lock_accounts()
    db.session.refresh(person)
    member = db.session.get_one(User, person.user_id)
    if member.id == user_id:
        return
    if member.password_hash:
        raise Conflict(_("You are already linked to the account %(name)s.", name=member.name))
    if db.session.scalar(sa.select(Person.id).filter_by(user_id=user_id, former_app_id=None)):
        raise Conflict(_("That account is already linked to someone else in Feishu."))
    merge(member, db.session.get_one(User, user_id))


def merge(member: User, account: User) -> None:
    """Move all that the member has, and delete them. The account keeps its own settings."""
    old, new, workspace_id = member.id, account.id, account.workspace_id
    if account.role is Role.MEMBER:
        account.role = member.role
    db.session.execute(sa.delete(Ticket).filter_by(user_id=old))
    references.redirect(workspace_id, {old: new})
    search.move(old, new)
    db.session.execute(sa.delete(Space).filter_by(id=old))
    db.session.expunge(member)
    db.session.expire_all()
    audit.record(workspace_id, new, "feishu.linked", new, merged=old)
    changes.announce(workspace_id, new)


@views.route("/feishu/sign-in/<secret>", methods=["GET", "POST"])
@public
def enter(secret: str) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("feishu/sign_in.html", user=sign_in_link_user(secret)), UNCACHED
    sign_in(redeem_sign_in_link(secret))
    return go(HOME)


@views.post("/settings/link-feishu")
def issue_code() -> ResponseReturnValue:
    actor = current_actor()
    code = secret_of(issue_ticket(actor.workspace_id, actor.user_id, Purpose.LINK))
    return render_template("feishu/link_code.html", code=code, minutes=MINUTES), UNCACHED


@dataclass(frozen=True)
class LinkStatus:
    has_bot: bool
    linked_as: str | None
    grant: Grant | None


@views.app_template_global()
def feishu_link() -> LinkStatus:
    actor = current_actor()
    bot = bots.of_workspace(actor.workspace_id)
    name = select(Person.name).filter_by(user_id=actor.user_id, former_app_id=None)
    grant = db.session.get(Grant, actor.user_id)
    return LinkStatus(bot is not None, db.session.scalar(name) if bot else None, grant)
