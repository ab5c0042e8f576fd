"""Laying a card out for Feishu, in the language of the message that it answers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import bindparam, select

from app.accounts.actor import Actor, acting_for, actor_of
from app.accounts.models import User
from app.assistant.change_set import CHANGE_SET
from app.assistant.models import Run
from app.assistant.topics import RECENT_MESSAGES
from app.conversations import extras, log, pictures
from app.conversations.models import Conversation, Message, MessageKind
from app.core import dates
from app.core.db import Json, db
from app.core.errors import Forbidden
from app.core.i18n import Reader, _, addressing
from app.core.installation import public_url
from app.core.shapes import Key
from app.feishu.groups import chats
from app.language import languages
from app.notifications.feishu import MAX_SUMMARY, plain_text
from app.proposals import gate, offers
from app.proposals.cards import Button, Card, CardChoice, CardRow, Decision, content, entry_url
from app.proposals.models import Proposal
from app.proposals.offers import Fact
from app.scheduling.fine_tune import FineTuning

MOST_LINE_BUTTONS = 12
MOST_PICKERS = 6
MOST_ROWS = 8
BLOCK = "block"
"""What a picker names in place of an argument, on a card that places blocks."""

_COLOURS = {"pending": "blue", "applied": "green", "done": "green"}

_MADE_IT = Run.proposal_id.is_not_distinct_from(
    bindparam("ref")
) | Run.reply_id.is_not_distinct_from(bindparam("ref"))
_QUESTION = (
    select(Message)
    .join(Run, Run.message_id == Message.id)
    .where(Run.conversation_id == bindparam("conversation_id"))
    .where(_MADE_IT | (Run.trace_id == bindparam("trace_id")))
    .where(Message.position < bindparam("position"))
    .order_by(_MADE_IT.desc(), Message.position.desc())
    .limit(1)
)


class Press(BaseModel):
    """What a button sends back."""

    entry_id: Key
    decision: Decision | Literal["tick", "untick", "choose", "time"]
    option: Key | None = None
    line: int | None = None
    """Which of the card's changes or blocks has its time picked."""


def draw(entry: Message, asked: Message | None) -> tuple[Json, Card]:
    """The card as it is now, and its content.

    It is in the language of `asked`, or else of the person whom it is for.
    """
    proposal = db.session.get(Proposal, entry.card_ref)
    conversation = db.session.get_one(Conversation, entry.conversation_id)
    user_id = proposal.decider_id if proposal else entry.waits_for or conversation.started_by
    if user_id := user_id or (asked.sender_id if asked else None):
        with acting_for(user_id) as actor, addressing(reader_of(asked, actor.reader)):
            if conversation.project_id:
                # The whole group sees one card, so it is drawn without anyone's own space.
                actor = replace(actor, spaces=frozenset({conversation.project_id}))
            with suppress(Forbidden):
                card = content(actor, entry)
                return _lay_out(actor, entry, card), card
    card = Card(entry.id, "pending" if entry.waits_for else "closed", text=entry.text)
    with addressing(reader_of(asked, chats.workspace_reader(entry.workspace_id))):
        return _message(_section([card.text], [_open(entry)]), _("Canmou"), card.status), card


def fallback_card(entry: Message, asked: Message | None) -> Json:
    """For an entry whose content Feishu refuses: a link, and none of its words."""
    owner = db.session.get(User, entry.space_id)
    usual = actor_of(owner).reader if owner else chats.workspace_reader(entry.workspace_id)
    with addressing(reader_of(asked, usual)):
        text = _("Feishu would not show this message. You can read it in Canmou.")
        return _message(_section([text], [_open(entry)]))


def link_alone(label: str, url: str) -> Json:
    return _message(_section([], [_link(label, url)]))


def with_choices(reply: Message, text: str) -> Json:
    """A reply whose choices are buttons."""
    buttons = [
        _button(label, Press(entry_id=reply.id, decision="choose", option=str(number)))
        for number, label in enumerate(extras.of(reply).choices)
    ]
    return _message(_section([text], buttons))


def question_behind(entry: Message) -> Message | None:
    """The message that the entry replies to, or its turn's, or else the last one of its trace."""
    if entry.reply_to:
        return log.by_source_id(entry.conversation_id, entry.reply_to)
    of_entry = {name: getattr(entry, name) for name in ("conversation_id", "trace_id", "position")}
    return db.session.scalar(_QUESTION, of_entry | {"ref": entry.card_ref or entry.id})


def reader_of(asked: Message | None, usual: Reader) -> Reader:
    """The language that the reply to `asked` is in. What nobody asked for is in the usual one."""
    if asked is None:
        return usual
    earlier, words = [], pictures.words(asked)
    if languages.detect(words) is None:
        conversation = db.session.get_one(Conversation, asked.conversation_id)
        before = log.last_before(conversation, asked.position, RECENT_MESSAGES)
        earlier = [one.text for one in before if one.kind is MessageKind.USER_TEXT]
    return languages.reader_of(words, usual, earlier)


def _lay_out(actor: Actor, entry: Message, card: Card) -> Json:
    options = card.choice.options if card.choice else ()
    chosen = card.choice and card.choice.chosen
    waiting = card.proposal if card.status == "pending" else None
    above = [
        f"“{card.quote.text}” {card.quote.byline}" if card.quote else None,
        card.reason,
        card.text,
        "\n".join(map(_line, [*card.facts, *(chosen.moves if chosen else ())])),
        *(f"{one.label}  {one.objection.plain}" for one in options if one.objection),
    ]
    below = [
        *(remark.text for remark in card.remarks),
        gate.who_decides(waiting) if waiting and waiting.is_shared else None,
        card.result.text if card.result else card.foot,
    ]
    presses = [each for one in card.buttons for each in _presses(entry, one, card.choice)]
    links = _links(card.buttons)
    if not links or any(not (one.decision or one.opens_page) for one in card.buttons):
        links.append(_open(entry))
    edits = _edits(actor, entry, waiting) if waiting else []
    elements = [
        *_section(above, []),
        *_rows(entry, card.rows),
        *_section(below, [*presses, *edits, *links]),
    ]
    headline = card.title and _("%(heading)s: %(title)s", heading=card.badge, title=card.title)
    return _message(elements, card.headline or headline or _("Canmou"), card.status)


def _rows(entry: Message, rows: Sequence[CardRow]) -> list[Json]:
    """A long card shows what still waits first, so that answering brings up the rest."""
    if more := len(rows[MOST_ROWS:]):
        rows = sorted(rows, key=lambda row: row.result is not None)
    elements = []
    for row in rows[:MOST_ROWS]:
        said = " · ".join(
            filter(None, (row.title, row.detail, row.result.text if row.result else ""))
        )
        presses = [each for one in row.buttons for each in _presses(entry, one, option=row.id)]
        elements += _section([said], [*presses, *_links(row.buttons)])
    return elements + _section([_("and %(more)d more", more=more) if more else None], [])


def _presses(
    entry: Message, button: Button, choice: CardChoice | None = None, option: str | None = None
) -> list[Json]:
    """Feishu has no radio buttons, so approving becomes a button for each option."""
    if button.decision is None:
        return []
    press = partial(Press, entry_id=entry.id, decision=button.decision)
    if choice and button.decision == "approve":
        usable = (one for one in choice.options if one.objection is None)
        return [
            _button(one.label, press(option=one.value), primary=one is choice.chosen)
            for one in usable
        ]
    if button.input and button.input.kind == "date":
        return [_picker(button.label, press(option=option), "date_picker")]
    return [_button(button.label, press(option=option), primary=button.look == "primary")]


def _links(buttons: Sequence[Button]) -> list[Json]:
    return [_link(one.label, public_url() + one.url) for one in buttons if one.opens_page]


def _edits(actor: Actor, entry: Message, proposal: Proposal) -> list[Json]:
    """Ticks and time pickers, which stand in for the web's forms. They only change the draft."""
    is_set = proposal.command == CHANGE_SET.name
    alone: list[Json] = [{"name": proposal.command, "args": proposal.shown_args}]
    lines = proposal.shown_args["changes"] if is_set else alone
    press = partial(Press, entry_id=entry.id)
    labels = {"deadline_at": _("Pick a deadline"), "remind_at": _("Pick a time to be reminded")}
    ticks, pickers = [], []
    for number, line in enumerate(lines if entry.card_type == offers.CARD else ()):
        box, decision = ("☐", "tick") if line.get("skip") else ("☑", "untick")
        if is_set:
            ticks.append(
                _button(f"{box} {number + 1}", press(decision=decision, option=str(number)))
            )
        names = () if line.get("skip") else offers.shown(line["name"]).pickable
        for name in [name for name in names if line["args"].get(name)] or names[:1]:
            label = labels.get(name, _("Pick another time"))
            label = f"{number + 1}. {label}" if is_set else label
            pickers.append(_picker(label, press(decision="time", option=name, line=number)))
    pickers = pickers or _block_pickers(actor, entry, proposal)
    return ticks[:MOST_LINE_BUTTONS] + pickers[:MOST_PICKERS]


def _block_pickers(actor: Actor, entry: Message, proposal: Proposal) -> list[Json]:
    """For the blocks that fine-tuning could move, earliest first."""
    try:
        blocks = FineTuning.of(actor, proposal.id).blocks
    except Forbidden:
        return []
    return [
        _picker(
            f"{dates.when(block.span.start)} {block.title}"
            if blocks[1:]
            else _("Pick another time"),
            Press(entry_id=entry.id, decision="time", option=BLOCK, line=number),
        )
        for number, block in sorted(enumerate(blocks), key=lambda each: each[1].span)
    ]


def _line(fact: Fact) -> str:
    changed = fact.before and fact.before != fact.value
    return f"{fact.label}  {f'{fact.before} → ' if changed else ''}{fact.value}"


def _message(elements: list[Json], title: str = "", status: str = "") -> Json:
    header = {"title": plain_text(title), "template": _COLOURS.get(status, "grey")}
    return {
        # Without this a card cannot be patched, and a click changes it for one person only.
        "config": {"update_multi": True},
        **({"header": header} if title else {}),
        "elements": elements,
    }


def _section(paragraphs: Sequence[str | None], actions: list[Json]) -> list[Json]:
    texts = [{"tag": "div", "text": plain_text(text, MAX_SUMMARY)} for text in paragraphs if text]
    return [*texts, *([{"tag": "action", "layout": "flow", "actions": actions}] if actions else [])]


def _button(label: str, press: Press, *, primary: bool = False) -> Json:
    look, value = "primary" if primary else "default", press.model_dump(exclude_none=True)
    return {"tag": "button", "type": look, "text": plain_text(label), "value": value}


def _picker(label: str, press: Press, tag: str = "picker_datetime") -> Json:
    """It has no initial value, which would hide its label."""
    value = press.model_dump(exclude_none=True)
    return {"tag": tag, "placeholder": plain_text(label), "value": value}


def _link(label: str, url: str) -> Json:
    return {"tag": "button", "type": "default", "text": plain_text(label), "url": url}


def _open(entry: Message) -> Json:
    return _link(_("Open Canmou"), public_url() + entry_url(entry.conversation_id, entry.id))
