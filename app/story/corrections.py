"""People's corrections to the story. Each is one row that can be undone, and touches no source."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field, StringConstraints

from app.accounts.actor import Actor, actor_of, load
from app.accounts.models import User
from app.core import audit, clock
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.shapes import Key, Shape
from app.story import changes, fold, naming, recording
from app.story.cuts import Cut
from app.story.models import Action, Correction, Entity, EntityKind, Relation, RelationKind
from app.story.things import Link, Thing


class Wanted(Shape):
    action: Action
    target_id: Key = Field(description="An entity or a relation")
    value: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = Field(
        "", description="The new type, the new words, or the entity to merge into"
    )


def make(actor: Actor, wanted: Wanted) -> Correction:
    """Asking for what is in force already returns that correction."""
    is_relation = db.session.get(Relation, wanted.target_id) is not None
    space_id = (
        load(actor, Relation, wanted.target_id).space_id
        if is_relation
        else load(actor, Entity, wanted.target_id).space_id
    )
    with _writing(space_id) as cut:
        check = _for_relation if is_relation else _for_entity
        checked = check(actor, cut, wanted)
        if isinstance(checked, Correction):
            return checked
        target_id, value = checked
        where = {"workspace_id": actor.workspace_id, "space_id": space_id}
        made = Correction(
            action=wanted.action, target_id=target_id, value=value, user_id=actor.user_id, **where
        )
        insert(made)
        _finish(actor, made, f"story.{made.action}")
        return made


def undo(actor: Actor, correction_id: int) -> Correction:
    made = db.session.get(Correction, correction_id) if correction_id < 2**31 else None
    if made is None or made.space_id not in actor.spaces:
        raise Forbidden
    with _writing(made.space_id) as cut:
        db.session.refresh(made)
        if made.undone_at is None:
            for thing in fold.things(cut, [made.target_id]).values():
                _require_say(actor, thing)
            made.undone_at, made.undone_by = clock.now(), actor.user_id
            db.session.flush()
            _finish(actor, made, "story.undo")
        return made


def kinds_between(source: Thing, target: Thing) -> list[RelationKind]:
    """The types that make sense from one to the other."""
    if target.kind is EntityKind.SUBJECT:
        return [RelationKind.ABOUT, RelationKind.MENTIONS, RelationKind.RELATED]
    kinds = [RelationKind.REPLACES] if source.kind is target.kind is EntityKind.DECISION else []
    kinds += [RelationKind.RESOLVES] if target.kind is EntityKind.OPEN_ITEM else []
    weaker = (RelationKind.ALTERNATIVE, RelationKind.DEPENDS_ON, RelationKind.RELATED)
    return [*kinds, RelationKind.CONTRADICTS, *weaker]


def keeper(actor: Actor, thing: Thing) -> User | None:
    """Someone else who confirmed this decision, and is still there to be asked."""
    if thing.kind is not EntityKind.DECISION or thing.confirmation_by in (None, actor.user_id):
        return None
    user = db.session.get_one(User, thing.confirmation_by)
    return user if thing.space_id in actor_of(user).spaces else None


@contextmanager
def _writing(space_id: str) -> Iterator[Cut]:
    with transaction():
        recording.lock(space_id)
        yield Cut.of([space_id])


def _finish(actor: Actor, made: Correction, deed: str) -> None:
    if made.action is Action.REWORD:
        naming.index(db.session.get_one(Entity, made.target_id))
    audit.record(actor.workspace_id, actor.user_id, deed, made.target_id, correction=made.id)
    changes.announce(made.workspace_id, made.space_id)


def _for_relation(actor: Actor, cut: Cut, wanted: Wanted) -> Correction | tuple[str, str | None]:
    link = next(iter(fold.links(cut, Relation.id == wanted.target_id)), None)
    if link is None:
        raise Forbidden
    before = cut.corrections.get((wanted.action, link.id))
    if wanted.action is Action.REMOVE:
        return before or (link.id, None)
    if link.is_removed:
        raise Conflict(_("This relation was removed. Undo that first."), reason="removed")
    if wanted.action is Action.RETYPE:
        if before and before.value == wanted.value:
            return before
        return link.id, _new_kind(cut, link, wanted.value)
    if wanted.action is not Action.CONFIRM:
        raise BadInput(_("A relation can be confirmed, retyped or removed."), field="action")
    if link.kind is RelationKind.MAY_REPLACE:
        return link.id, _new_kind(cut, link, RelationKind.REPLACES)
    if link.awaits_consent_of not in (None, actor.user_id):
        raise _only(db.session.get_one(User, link.awaits_consent_of))
    return before if before and link.is_confirmed else (link.id, link.kind.value)


def _new_kind(cut: Cut, link: Link, value: str) -> str:
    source, target = _thing(cut, link.source_id), _thing(cut, link.target_id)
    if value == link.kind or value not in kinds_between(source, target):
        raise BadInput(_("Choose another type that fits these two."), field="value")
    if value == RelationKind.REPLACES and source.id in _replaced_from(cut, {target.id}):
        raise _circle()
    return value


def _for_entity(actor: Actor, cut: Cut, wanted: Wanted) -> Correction | tuple[str, str | None]:
    thing = _thing(cut, wanted.target_id)
    before = cut.corrections.get((wanted.action, thing.id))
    if wanted.action is Action.CONFIRM:
        if thing.replaced_by and not before:
            message = _("It has been replaced. If that is wrong, remove the replacement first.")
            raise Conflict(message, reason="replaced")
        return before or (thing.id, None)
    if wanted.action not in (Action.REWORD, Action.MERGE):
        raise BadInput(_("An entity can be confirmed, reworded or merged."), field="action")
    if thing.kind is EntityKind.TASK:
        raise BadInput(_("The graph follows the task. Edit the task itself."))
    if not wanted.value:
        raise BadInput(_("This is required."), field="value")
    _require_say(actor, thing)
    if wanted.action is Action.MERGE:
        return thing.id, _merged_into(actor, cut, thing, wanted.value)
    return before if before and before.value == wanted.value else (thing.id, wanted.value)


def _merged_into(actor: Actor, cut: Cut, thing: Thing, other_id: str) -> str:
    other = fold.things(cut, [other_id]).get(cut.root(other_id))
    if other is None or other.kind is not thing.kind:
        raise BadInput(_("Choose one of the same kind in the same project."), field="value")
    if other.id == thing.id:
        raise BadInput(_("These are one already."), field="value", reason="cycle")
    _require_say(actor, other)
    pair = {thing.id, other.id}
    between = {id_ for one in (thing, other) for id_ in one.targets(RelationKind.REPLACES)} - pair
    if pair & _replaced_from(cut, between):
        raise _circle()
    return other.id


def _replaced_from(cut: Cut, ids: set[str]) -> set[str]:
    """All that these replace, directly or through others."""
    found: set[str] = set()
    while ids:
        replacing = Relation.source_id.in_(cut.members(ids))
        links = (k for k in fold.links(cut, replacing) if k.kind is RelationKind.REPLACES)
        ids = {link.target_id for link in links if not link.is_removed} - found
        found |= ids
    return found


def _thing(cut: Cut, entity_id: str) -> Thing:
    thing = fold.things(cut, [entity_id]).get(cut.root(entity_id))
    if thing is None:
        raise Forbidden
    return thing


def _require_say(actor: Actor, thing: Thing) -> None:
    """Rewording, merging or unconfirming a decision would get round its confirmer's consent."""
    if user := keeper(actor, thing):
        raise _only(user)


def _only(user: User) -> Forbidden:
    message = _(
        "%(name)s confirmed this decision, so only they can do this.", name=user.display_name
    )
    return Forbidden(message, reason="needs_consent")


def _circle() -> BadInput:
    message = _("These decisions would then replace each other in a circle.")
    return BadInput(message, field="value", reason="cycle")
