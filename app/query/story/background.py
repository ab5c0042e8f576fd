"""The caller's preferences beside the story. They keep no history, so they are only background."""

from app.core.i18n import _
from app.memory import preferences
from app.query.builtin.answers import quoted
from app.query.builtin.pages import Pager
from app.query.tools import MOST_ITEMS, Result, Scene


def added_to(result: Result, pager: Pager) -> Result:
    """Only on a first page that nobody else will read."""
    actor = pager.scope.actor
    kept = preferences.applying(actor, pager.reach.spaces)
    if pager.scope.scene is not Scene.PERSONAL or pager.asked.cursor or not kept:
        return result
    newest = kept[::-1][:MOST_ITEMS]
    note = _(
        "Current background, history unknown: the newest %(shown)s of %(all)s confirmed "
        "preferences. They are not decisions, and replace nothing.",
        shown=len(newest),
        all=len(kept),
    )
    background = {
        "history": "unknown",
        "note": note,
        "total": len(kept),
        "preferences": [
            {"id": one.id, "text": one.text, "evidence_id": one.evidence_id} for one in newest
        ],
    }
    # A person who asks what was decided is not read their own preferences back.
    lines = [] if pager.is_for_a_person else ["", note, *(f"- {quoted(p.text)}" for p in newest)]
    page = (result.page or {}) | {"background": background}
    return result.model_copy(update={"text": "\n".join([result.text, *lines]), "page": page})
