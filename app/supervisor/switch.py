"""A person's supervisor is off until they switch it on."""

from app.accounts.actor import Actor, take_turn
from app.core.db import db, insert, transaction
from app.core.errors import Conflict
from app.core.i18n import _
from app.supervisor.models import Preferences


def is_on(actor: Actor) -> bool:
    saved = db.session.get(Preferences, actor.user_id, populate_existing=True)
    return saved is not None and saved.enabled


def require_on(actor: Actor) -> Preferences:
    if not is_on(actor):
        raise Conflict(_("The supervisor is switched off."), reason="supervisor_off")
    return db.session.get_one(Preferences, actor.user_id)


def turn(actor: Actor, *, on: bool) -> Preferences:
    """Switching off keeps all data, and lets a review that has begun finish."""
    with transaction():
        take_turn(actor.user_id)
        saved = settings_of(actor)
        saved.enabled = on
        return saved


def settings_of(actor: Actor) -> Preferences:
    """Call with the person's turn taken. Someone who has none gets the defaults, switched off."""
    saved = db.session.get(Preferences, actor.user_id)
    if saved is None:
        insert(saved := Preferences(user_id=actor.user_id, workspace_id=actor.workspace_id))
    return saved
