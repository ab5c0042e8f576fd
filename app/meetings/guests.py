"""Finding a meeting's guests by name, and naming them in a sentence."""

from collections.abc import Collection, Iterable

from babel.lists import format_list
from sqlalchemy import select

from app.accounts import people, projects
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.wording import listed
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _, reader
from app.tasks import ownership

_EVERYONE = {"all", "everyone", "everybody", "the team", "大家", "所有人", "全员", "全体", "全组"}


def teammates(actor: Actor) -> list[User]:
    theirs = select(User).where(User.id.in_(projects.teammate_ids(actor)))
    return list(db.session.scalars(theirs.order_by(User.name)))


def resolve(actor: Actor, names: Iterable[str]) -> list[User]:
    """The people whom these names mean.

    A teammate may be named in part, and others only in full.
    """
    near, everyone = teammates(actor), people.colleagues(actor)
    found: list[User] = []
    for name in (name.strip().lstrip("@") for name in names):
        said = people.sign_in_name(name)
        if said in _EVERYONE and len(projects.active(actor)) == 1:
            found += near
            continue
        if said in _EVERYONE:
            raise BadInput(_("Name the people, or ask in their project."), reason="unknown_user")
        matches = (
            [user for user in everyone if user.name == said]
            or ownership.matching_name(actor, near, name)
            or [user for user in everyone if user.display_name.casefold() == said]
        )
        if not matches:
            message = _("I know nobody called %(name)s in this workspace.", name=name)
            raise BadInput(message, reason="unknown_user", field="people")
        if len(matches) > 1:
            options = listed([f"{user.display_name} ({user.name})" for user in matches])
            message = _("“%(name)s” could be several people: %(options)s. Say which.")
            raise BadInput(message % {"name": name, "options": options}, reason="ambiguous_user")
        found += matches
    return list(dict.fromkeys(found))


def named(actor: Actor, user_names: Iterable[str]) -> list[User]:
    """By exact user name, without the actor."""
    known = {user.name: user for user in people.colleagues(actor)}
    found = (
        known.get(people.sign_in_name(name)) or people.colleague_named(actor, name, "people")
        for name in user_names
    )
    return [user for user in dict.fromkeys(found) if user.id != actor.user_id]


def in_words(names: Iterable[str]) -> str:
    return format_list(list(names), locale=reader().locale)


def unseen_note(names: Collection[str]) -> str:
    if not names:
        return ""
    text = _("I could not see the calendar of %(names)s: they have not shared it with you.")
    return text % {"names": in_words(names)}
