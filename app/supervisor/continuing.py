"""Opening a conversation with the part of the graph's context that a person chose to carry."""

from collections.abc import Collection

from flask import url_for

from app.accounts.actor import Actor, take_turn
from app.conversations import carried, copies, log
from app.conversations.carried import Carried
from app.conversations.models import Conversation, Kind
from app.core import dates
from app.core.db import transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.story.models import EntityKind
from app.supervisor import picked
from app.supervisor.picked import Picked

PERIOD = "period"
MOST_SOURCES = 40


def begin(actor: Actor, chosen: Picked, parts: Collection[str], token: str) -> Conversation:
    """`parts` has the ids of the entities and quotes that remain. A token opens one, once."""
    text = _briefing(chosen, parts)
    points = [point for point in chosen.points if point.thing.id in parts]
    ids, thing = [point.thing.id for point in points], chosen.thing
    remains = thing and (thing.id in ids or (ids and thing.kind is EntityKind.SUBJECT))
    about = thing if remains else None
    title = _("From the supervisor")
    if about:
        title = _("%(heading)s: %(title)s", heading=title, title=chosen.title)
    with transaction():
        take_turn(actor.user_id)
        conversation = log.start(
            actor, title, project_id=chosen.project_id(actor), channel_ref=f"continue:{token}"
        )
        if not carried.briefings([conversation.id]):
            if about:
                named_by = [
                    q.source_id for p in points if p.thing.id == about.id for q in p.evidence
                ]
                copies.track(conversation, made_from=named_by)
            # It is the assistant's text, so no review takes it for evidence.
            log.append(
                conversation,
                Kind.ASSISTANT_TEXT,
                text,
                made_from=[quote.source_id for point in points for quote in point.evidence],
                source_message_id=carried.BRIEFING,
                raw_payload=Carried(entity_ids=ids, about=about.id if about else None).model_dump(),
            )
        return conversation


def _briefing(chosen: Picked, parts: Collection[str]) -> str:
    sections = {
        _("Summary"): [picked.line_of(p) for p in chosen.points if p.thing.id in parts],
        _("Time range"): [chosen.period] if PERIOD in parts else [],
        _("Sources"): [
            f"[{picked.label_of(quote)} · {dates.when(quote.said_at)}]"
            f"({url_for('supervisor_sources.show', evidence_id=quote.id)})"
            for quote in chosen.quotes[-MOST_SOURCES:]
            if quote.id in parts
        ],
    }
    told = [
        "\n".join([f"**{heading}**", *(f"- {line}" for line in lines)])
        for heading, lines in sections.items()
        if lines
    ]
    if not told:
        raise BadInput(_("Keep at least one part to carry."), reason="nothing_carried")
    return "\n\n".join([_("This context comes from the supervisor."), *told])
