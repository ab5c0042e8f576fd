"""A person's preferences. They are kept in the person's own space, whatever their reach."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda.changes import changing
from app.agenda.models import AvoidedTime
from app.core.db import db, insert
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.ids import new_id
from app.memory.fields import PreferenceFields
from app.memory.models import SHAREABLE, Avoid, Preference


def listed(actor: Actor) -> list[Preference]:
    """Oldest first. A call that is confined to a project sees none."""
    own = select(Preference).where(Preference.space_id.in_(actor.spaces))
    return list(db.session.scalars(own.order_by(Preference.id)))


def applying(actor: Actor, space_ids: Collection[str]) -> list[Preference]:
    """Those that a review of these spaces may be given. What it finds in a project is shared."""
    reaches = {None, SHAREABLE} if actor.user_id in space_ids else {SHAREABLE}
    return [one for one in listed(actor) if one.reach in reaches or one.reach in space_ids]


def get(actor: Actor, preference_id: str) -> Preference:
    return load(actor, Preference, preference_id)


def fields_of(preference: Preference) -> PreferenceFields:
    return PreferenceFields(text=preference.text, avoid=preference.avoid, reach=preference.reach)


def add(
    actor: Actor,
    fields: PreferenceFields,
    source_message_ids: Sequence[str] = (),
    *,
    preference_id: str | None = None,
    evidence_id: str | None = None,
) -> Preference:
    """`preference_id` brings back one that was forgotten."""
    with changing(actor.workspace_id, actor.user_id):
        check_new(actor, fields)
        preference = Preference(
            id=preference_id or new_id("prf"),
            workspace_id=actor.workspace_id,
            space_id=actor.space(),
            text=fields.text,
            reach=fields.reach,
            source_message_ids=list(source_message_ids),
            evidence_id=evidence_id,
        )
        _keep_free(preference, fields.avoid)
        insert(preference)
    return preference


def change(actor: Actor, preference_id: str, fields: PreferenceFields) -> Preference:
    with changing(actor.workspace_id, actor.user_id):
        preference = get(actor, preference_id)
        check_new(actor, fields, apart_from=preference.id)
        preference.text, preference.reach = fields.text, fields.reach
        _keep_free(preference, fields.avoid)
    return preference


def remove(actor: Actor, preference_id: str) -> None:
    with changing(actor.workspace_id, actor.user_id):
        db.session.delete(get(actor, preference_id))


def check_new(actor: Actor, fields: PreferenceFields, *, apart_from: str | None = None) -> None:
    """The same words are a duplicate, and so is the same time in other words."""
    for known in listed(actor):
        same_words = known.text.casefold() == fields.text.casefold()
        same_time = fields.avoid is not None and known.avoid == fields.avoid
        if known.id != apart_from and (same_words or same_time):
            message = _("I already remember “%(text)s”.", text=known.text)
            raise Conflict(message, reason="duplicate_preference", field="text")


def _keep_free(preference: Preference, avoid: Avoid | None) -> None:
    if avoid is None:
        preference.avoided = None
        return
    avoided = preference.avoided or AvoidedTime(
        workspace_id=preference.workspace_id, user_id=preference.space_id
    )
    avoided.weekdays = "".join(map(str, avoid.weekdays))
    avoided.start, avoided.end = avoid.start, avoid.end
    preference.avoided = avoided
