"""Why something was decided. The reason is often in the message before the one that decides."""

from datetime import timedelta

from app.accounts.actor import Actor
from app.conversations import log, provenance
from app.conversations.models import Conversation, Message, MessageKind
from app.core import dates
from app.core.db import db
from app.core.i18n import _
from app.core.text import clip
from app.core.web.pages import path_to
from app.query.builtin.base import linked, noted, quoted
from app.query.tools import ToolResult
from app.story.models import Evidence

MOST_DECISIONS = 2
SAME_TALK = timedelta(hours=2)
LONGEST_QUOTE = 200


def led_up_to(actor: Actor, result: ToolResult) -> list[str]:
    """A paragraph for each of the first decisions in a story tool's answer that has such a line."""
    records = (result.page or {}).get("items", [])
    decided = {
        db.session.get_one(Evidence, quote["evidence_id"]).source_id: record["text"]
        for record in [one for one in records if one["kind"] == "decision"][:MOST_DECISIONS]
        for quote in record["evidence"][:1]
        if not quote["is_recalled"]
    }
    paragraphs = []
    for message in log.readable(actor, decided).values():
        before = _just_before(message)
        if before and before.text not in result.text:
            provenance.quoted([before.id])
            lead = _("Said just before “%(decision)s”, which may be the reason:")
            paragraphs.append(f"{lead % {'decision': decided[message.id]}}\n- {_cited(before)}")
    return paragraphs


def _just_before(message: Message) -> Message | None:
    conversation = db.session.get_one(Conversation, message.conversation_id)
    for before in log.last_before(conversation, message.position, 1):
        is_near = timedelta(0) <= message.sent_at - before.sent_at <= SAME_TALK
        if is_near and before.kind is MessageKind.USER_TEXT and not before.recalled_at:
            return before
    return None


def _cited(message: Message) -> str:
    page = path_to("assistant.conversation", conversation_id=message.conversation_id, at=message.id)
    link = linked(_("See the source"), f"{page}#entry-{message.id}")
    words = clip(message.text, LONGEST_QUOTE)
    return noted(quoted(words), message.sender_name or "", dates.when(message.sent_at), link)
