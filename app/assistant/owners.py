"""Finding the project member that a person named."""

import re

from app.accounts.actor import Actor
from app.accounts.models import User
from app.assistant.orders import Detail, Incomplete
from app.assistant.things import Kind, Thing
from app.core.i18n import _
from app.language import likeness
from app.tasks import records, work

_SPEAKER = {"我", "我自己", "自己", "me", "myself"}
_BY_SURNAME = re.compile("[小老](.)|(.)(?:老师|总|工|哥|姐|同学)")


def named(actor: Actor, task_id: str, words: str | None) -> Thing:
    """The one member whom `words` name. Otherwise raises `Incomplete`, with whom to choose from."""
    members = work.candidates(actor, records.get(actor, task_id))
    found = _matching(actor, members, words) if words else []
    if len(found) == 1:
        return Thing(kind=Kind.PERSON, id=found[0].id, title=found[0].display_name)
    is_unknown = words and not found
    why = _("I cannot find “%(name)s” in this project.", name=words) if is_unknown else ""
    names = [user.display_name for user in members]
    choices = (_choice(user, names) for user in found or members)
    raise Incomplete(Detail.OWNER, why, tuple(choices))


def could_be(words: str, names: list[str]) -> bool:
    """Whether `words` are a name of one of these people, and nothing more."""
    said = words.casefold()
    if familiar := _BY_SURNAME.fullmatch(said):
        return said in names or any(name.startswith(familiar[1] or familiar[2]) for name in names)
    return said in _SPEAKER or any(said in (n, *n.split()) for n in map(str.casefold, names))


def _matching(actor: Actor, members: list[User], words: str) -> list[User]:
    said = words.casefold()
    if said in _SPEAKER:
        return [user for user in members if user.id == actor.user_id]
    if exact := [user for user in members if said in (user.display_name.casefold(), user.name)]:
        return exact
    if familiar := _BY_SURNAME.fullmatch(said):
        return [u for u in members if u.display_name.startswith(familiar[1] or familiar[2])]
    return likeness.best(words, members, key=lambda user: user.display_name)


def _choice(user: User, names: list[str]) -> Thing:
    has_namesake = names.count(user.display_name) > 1
    title = f"{user.display_name} ({user.name})" if has_namesake else user.display_name
    return Thing(kind=Kind.PERSON, id=user.id, title=title)
