"""People in Feishu, the users that they are here, and their seats in groups."""

from sqlalchemy import bindparam, delete, select, update

from app.accounts import people as accounts
from app.accounts import projects
from app.accounts.models import DayKind, Membership, Role, User
from app.conversations import log
from app.conversations.models import Message, Reaction
from app.core import audit, clock
from app.core.db import changed, db, insert, transaction
from app.core.i18n import _, addressing
from app.core.ids import new_id
from app.feishu.groups import chats
from app.feishu.models import SOURCE, Bot, Chat, Person, Seat

USER_PREFIX = "feishu-"

_KNOWN = (
    select(Person)
    .where(Person.bot_id == bindparam("bot"), Person.open_id == bindparam("open_id"))
    .execution_options(populate_existing=True)
)
_MEMBER = (
    _KNOWN.add_columns(Chat)
    .join(Seat, Seat.person_id == Person.id)
    .join(Chat, Chat.id == Seat.chat_id)
    .where(Chat.chat_id == bindparam("chat"), Seat.taken, Person.user_id.is_not(None))
)


def member(bot: Bot, chat_id: str | None, open_id: str | None) -> tuple[Person | None, Chat | None]:
    """A colleague and a group that they are in already, so that `person_for` has nothing to do."""
    found = db.session.execute(
        _MEMBER, {"bot": bot.id, "open_id": open_id, "chat": chat_id}
    ).first()
    return (found[0], found[1]) if found else (None, None)


def person_for(bot: Bot, open_id: str, tenant_key: str | None, chat: Chat | None) -> Person:
    """The person, who becomes a member of the group's project when first seen there.

    Someone who has left stays out until Feishu's own list of the group has them again.
    """
    person = identify(bot, open_id, tenant_key)
    if chat is None or chat.project_id is None:
        return person
    seat = db.session.get(Seat, (chat.id, person.id))
    if seat and seat.taken:
        return person
    with transaction():
        accounts.lock_accounts()
        if seat_of(chat, person) is None:
            set_seat(chat, person, taken=chat.ended_at is None)
        chats.queue_roster_read(chat)
    return person


def identify(bot: Bot, open_id: str, tenant_key: str | None) -> Person:
    is_colleague = bool(tenant_key) and tenant_key == bot.tenant_key
    key = {"bot": bot.id, "open_id": open_id}
    person = db.session.scalar(_KNOWN, key)
    if person and (person.user_id or not is_colleague):
        return person
    with transaction():
        accounts.lock_accounts()
        person = db.session.scalar(_KNOWN, key) or _add(bot, open_id)
        if is_colleague and person.user_id is None:
            _give_user(person)
        return person


def open_ids(workspace_id: str) -> dict[str, str]:
    """By user id, in the app that the workspace uses now."""
    known = select(Person.user_id, Person.open_id).filter_by(
        workspace_id=workspace_id, former_app_id=None
    )
    return {user_id: open_id for user_id, open_id in db.session.execute(known) if user_id}


def seat_of(chat: Chat, person: Person) -> Seat | None:
    return db.session.get(Seat, (chat.id, person.id), populate_existing=True)


def seated(chat: Chat) -> list[Person]:
    present = select(Person).join(Seat).where(Seat.chat_id == chat.id, Seat.taken)
    return list(db.session.scalars(present))


def set_seat(chat: Chat, person: Person, *, taken: bool) -> None:
    """Access to the project follows the seat. The caller holds the accounts lock."""
    seat = seat_of(chat, person) or Seat(
        workspace_id=chat.workspace_id, chat_id=chat.id, person_id=person.id
    )
    seat.taken, seat.changed_at = taken, clock.real_now()
    insert(seat)
    if person.user_id is None or chat.project_id is None:
        return
    key = {"project_id": chat.project_id, "user_id": person.user_id}
    if taken and db.session.get(Membership, key) is None:
        insert(Membership(workspace_id=chat.workspace_id, **key))
        audit.record(
            chat.workspace_id, None, "member.added", chat.project_id, member=key["user_id"]
        )
    elif not (taken or _has_seat(chat, person.user_id)) and changed(
        delete(Membership).filter_by(**key)
    ):
        audit.record(
            chat.workspace_id, None, "member.removed", chat.project_id, member=key["user_id"]
        )
        # When the bot is removed nobody has left, and it may be added again.
        if chat.ended_at is None:
            projects.announce_leaving(chat.workspace_id, chat.project_id, person.user_id)


def is_unnamed(person: Person) -> bool:
    """Whether they still have the placeholder name, which ends with their id's tail."""
    return person.name.endswith(person.open_id[-4:])


def rename(person: Person, name: str | None) -> None:
    """Use someone's real name, on their earlier messages too. A name they chose here stays."""
    name = chats.tidy_name(name)
    if not name or name == person.name:
        return
    if person.user_id:
        follows = update(User).filter_by(id=person.user_id, display_name=person.name)
        db.session.execute(follows.values(display_name=name))
    person.name = name
    reacted = update(Reaction).filter_by(
        workspace_id=person.workspace_id, sender_ref=person.open_id
    )
    db.session.execute(reacted.values(sender_name=name))
    theirs = (Message.source_system == SOURCE) & (Message.sender_ref == person.open_id)
    mirrored = select(Chat.conversation_id).where(Chat.bot_id == person.bot_id)
    spoken_in = select(Message.conversation_id).where(Message.conversation_id.in_(mirrored), theirs)
    for conversation_id in sorted(db.session.scalars(spoken_in.distinct())):
        signed = update(Message).where(Message.conversation_id == conversation_id, theirs)
        db.session.execute(signed.values(sender_name=name, revision=log.advance(conversation_id)))


def _has_seat(chat: Chat, user_id: str) -> bool:
    """After a change of app, one user is a person in each."""
    theirs = select(Seat).join(Person).where(Seat.chat_id == chat.id, Person.user_id == user_id)
    return db.session.scalar(theirs.where(Seat.taken)) is not None


def _add(bot: Bot, open_id: str) -> Person:
    with addressing(chats.workspace_reader(bot.workspace_id)):
        name = _("Feishu user %(tail)s", tail=open_id[-4:])
    person = Person(
        id=new_id("fpe"), workspace_id=bot.workspace_id, bot_id=bot.id, open_id=open_id, name=name
    )
    insert(person)
    return person


def _give_user(person: Person) -> None:
    user = accounts.create(person.workspace_id, USER_PREFIX + person.id[-10:], None, Role.MEMBER)
    user.display_name, user.day, person.user_id = person.name, DayKind.OFFICE, user.id
    groups = select(Chat).join(Seat).where(Seat.person_id == person.id, Seat.taken)
    for chat in db.session.scalars(groups).all():
        set_seat(chat, person, taken=True)
