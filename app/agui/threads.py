"""A thread is one conversation: named by its own id, or by any name that the client makes up."""

from app.accounts.actor import Actor, load, lock_calendar
from app.agui.shapes import Said
from app.assistant import turns
from app.assistant.models import Run
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import transaction
from app.core.errors import Forbidden
from app.core.i18n import _
from app.proposals.models import Proposal

SOURCE = "agui"


def submit(actor: Actor, thread_id: str, said: Said) -> Run:
    envelope = turns.typed(
        actor, said.text, source_system=SOURCE, message_id=said.id, jpegs=said.pictures()
    )
    with transaction():
        lock_calendar(actor.user_id)
        if thread_id.startswith("cnv_"):
            conversation_id = thread_id
        else:
            title = turns.title_from(envelope.text)
            conversation_id = log.start(
                actor, title, source_system=SOURCE, channel_ref=thread_id
            ).id
        return turns.submit(actor, envelope, conversation_id=conversation_id)


def proposal_in(actor: Actor, thread_id: str, proposal_id: str) -> Proposal:
    try:
        proposal = load(actor, Proposal, proposal_id)
    except Forbidden:
        message = _("No call has this id. Check interruptId, or the id in pending_calls.")
        raise Forbidden(message, reason="unknown_call") from None
    home = load(actor, Conversation, proposal.conversation_id or "")
    if home.id != thread_id and (home.source_system, home.channel_ref) != (SOURCE, thread_id):
        message = _("This card belongs to another conversation.")
        raise Forbidden(f"threadId: {message}", reason="wrong_conversation")
    return proposal
