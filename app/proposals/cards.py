"""What a card shows, as data that the web and Feishu each lay out, and a command's own card.

Each kind of card has one `CardSource`, listed in `features.CARDS`. Its addresses come from
`path_to`, because a job draws cards too, and has no request.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from flask import current_app, flash, render_template, url_for
from htmx_flask import make_response
from markupsafe import Markup
from werkzeug import Response

from app.accounts.actor import Actor, load
from app.conversations.models import Message
from app.core import dates
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.web.pages import go, is_htmx, path_to
from app.proposals import offers
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import CardLink, Fact, ShownCommand, Verbs

CHANGED = "cards-changed"

Decision = Literal["approve", "reject", "undo", "done", "blocked", "new_date"]


@dataclass(frozen=True)
class Remark:
    """A sentence behind an icon."""

    text: str
    icon: str
    mood: Literal["plain", "good", "warning"] = "plain"
    key: str = ""
    """The key of the button that it replaces, so that it gets that button's focus."""


@dataclass(frozen=True)
class ButtonInput:
    """What is filled in beside a button, and sent with it."""

    name: str
    label: str
    kind: Literal["text", "date", "select"]
    choices: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Button:
    label: str
    url: str
    key: str = ""
    """Its name within the card. The focus stays with that name when the card is drawn again."""
    does: Literal["post", "post_at_once", "post_and_leave", "link", "dialog"] = "post"
    look: Literal["primary", "plain", "quiet"] = "plain"
    icon: str = ""
    decision: Decision | None = None
    """What a press in Feishu means. A button that posts and has none is only on the web."""
    input: ButtonInput | None = None
    sends: str = ""
    """The field of the card whose value a dialog opens with."""

    @property
    def opens_page(self) -> bool:
        return self.does in ("link", "dialog")


@dataclass(frozen=True)
class CardOption:
    """One of the things that the approving button can mean."""

    value: str
    label: str
    near_label: str = ""
    """`label` in words such as "tomorrow", for a page, which is drawn afresh each time."""
    is_suggested: bool = False
    note: str = ""
    objection: Refusal | None = None
    """Why it cannot be chosen at the moment."""
    moves: Sequence[Fact] = ()


@dataclass(frozen=True)
class CardChoice:
    name: str
    legend: str
    options: Sequence[CardOption]
    preferred: Sequence[str] = ()

    @property
    def chosen(self) -> CardOption | None:
        """The first that has no objection, the `preferred` ones before the others."""
        usable = {option.value: option for option in self.options if option.objection is None}
        return next(filter(None, map(usable.get, [*self.preferred, *usable])), None)


@dataclass(frozen=True)
class CardQuote:
    text: str
    byline: str
    url: str | None
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class CardRow:
    """One of several things on a card, each of which is answered by itself."""

    id: str
    title: str
    url: str | None
    detail: str = ""
    result: Remark | None = None
    buttons: Sequence[Button] = ()


@dataclass
class Card:
    """Its parts, in the order in which they are shown."""

    id: str
    status: str
    """It is "pending" while it waits for an answer."""
    title: str = ""
    badge: str = ""
    icon: str = ""
    headline: str = ""
    """Title and badge as one line, where "badge: title" would not do."""
    reason: str = ""
    """What the reply above it says, for Feishu, which may be sent the card alone."""
    quote: CardQuote | None = None
    text: str = ""
    facts: Sequence[Fact] = ()
    rows: Sequence[CardRow] = ()
    choice: CardChoice | None = None
    remarks: list[Remark] = field(default_factory=list)
    result: Remark | None = None
    """How it ended."""
    made: Callable[[], CardLink | None] | None = None
    """Where to see what it made. Only a page asks, since the answer needs a request."""
    buttons: list[Button] = field(default_factory=list)
    foot: str = ""
    source_url: str | None = None

    proposal: Proposal | None = None
    hidden: list[tuple[str, object]] = field(default_factory=list)
    """Hidden form fields, posted with any button."""
    template: str = "proposals/_card.html"
    """A template that extends the default can add web-only parts, drawn from `context`."""
    context: Mapping[str, Any] = field(default_factory=dict)


CardSource = Callable[[Actor, str], Card]
"""From an entry's `card_ref` to its card, as this person may see it now."""


def content(actor: Actor, entry: Message) -> Card:
    source: CardSource = current_app.extensions["cards"][entry.card_type]
    return source(actor, entry.card_ref or "")


def render_card(actor: Actor, entry: Message) -> Markup:
    return Markup(_html(content(actor, entry)))


def redraw(card: Callable[[], Card], url: str, refusal: Refusal | None = None) -> Response:
    """The card as it is after a press or, without scripts, the page at `url`."""
    if is_htmx():
        status = refusal.status if refusal else 200
        response: Response = make_response(_html(card(), refusal), status, trigger=CHANGED)
        return response
    if refusal:
        flash(refusal.message, "error")
    return go(url)


def _html(card: Card, refusal: Refusal | None = None) -> str:
    return render_template(card.template, card=card, refusal=refusal, **card.context)


def conversation_url(proposal: Proposal) -> str:
    if proposal.conversation_id is None:
        return url_for("assistant.index")
    return url_for("assistant.conversation", conversation_id=proposal.conversation_id)


def entry_url(conversation_id: str, entry_id: str) -> str:
    return f"{path_to('assistant.conversation', conversation_id=conversation_id)}#entry-{entry_id}"


def open_until(proposal: Proposal) -> str:
    return _("Open until %(when)s", when=dates.when(proposal.expires_at))


def undo_button(url: str) -> Button:
    return Button(_("Undo"), url, "decline", look="quiet", icon="arrow-back-up", decision="undo")


def proposal_card(actor: Actor, proposal_id: str) -> Card:
    proposal = load(actor, Proposal, proposal_id)
    command, status = offers.shown(proposal.command), proposal.status_now
    card = Card(proposal.id, status, icon="list-check", proposal=proposal)
    if status is ProposalStatus.APPLIED and proposal.is_for(actor) and command.can_undo:
        card.buttons = [undo_button(path_to("proposal.undo", proposal_id=proposal.id))]
    if proposal.erased_at:
        closed = _("The card is closed, and nothing was changed.")
        card.remarks = [Remark(offers.erased_notice(proposal), icon="info-circle")]
        card.result = _result(proposal, replace(Verbs.usual(), rejected=closed))
        return card

    args = command.args_type.model_validate(proposal.shown_args)
    summary = command.describe(actor, args, proposal)
    card.title, card.badge, card.facts = summary.title, summary.heading, summary.facts
    card.template = command.card
    card.context = {"command": command, "args": args, "proposal": proposal, "summary": summary}
    if proposal.conversation_id and proposal.source_message_ids:
        card.source_url = entry_url(proposal.conversation_id, proposal.source_message_ids[0])
    if status is not ProposalStatus.PENDING:
        card.result = _result(proposal, command.verbs)
        is_readable = actor.user_id == proposal.decider_id or not command.personal
        if status is ProposalStatus.APPLIED and is_readable:
            result = command.result_type.model_validate(proposal.result)
            card.made = partial(command.link, actor, args, result)
        return card

    card.foot = open_until(proposal)
    alternatives = command.alternatives(args).items()
    if options := [
        CardOption(key, command.name_of(each), is_suggested=number == 0)
        for number, (key, each) in enumerate(alternatives)
    ]:
        card.choice = CardChoice("option", _("Choose a time"), options)
        card.facts = [fact for fact in card.facts if fact.value != options[0].label]
    if summary.warning:
        card.remarks.append(Remark(summary.warning, icon="alert-triangle", mood="warning"))
    if summary.note:
        card.remarks.append(Remark(summary.note, icon="info-circle"))
    if proposal.is_for(actor):
        card.buttons = _deciding_buttons(command, proposal)
    else:
        card.result = Remark(_waiting_for(proposal), icon="clock")
    return card


def _deciding_buttons(command: ShownCommand[Any, Any], proposal: Proposal) -> list[Button]:
    verbs, to = command.verbs, partial(path_to, proposal_id=proposal.id)
    edit = Button(command.edit_label, to(command.editor), "edit", does="dialog")
    return [
        Button(verbs.approve, to("proposal.approve"), "decide", look="primary", decision="approve"),
        *([edit] if command.can_edit(proposal) else []),
        Button(verbs.reject, to("proposal.reject"), "decline", look="quiet", decision="reject"),
    ]


def _waiting_for(proposal: Proposal) -> str:
    name = offers.proposer(proposal).name
    if proposal.admins_decide:
        return _("Waiting for %(name)s or an admin to decide.", name=name)
    return _("Waiting for %(name)s to decide.", name=name)


def _result(proposal: Proposal, verbs: Verbs) -> Remark:
    match proposal.status_now:
        case ProposalStatus.APPLIED:
            return Remark(verbs.approved, icon="circle-check", mood="good", key="decide")
        case ProposalStatus.UNDONE:
            undone = _("Undone. Everything is as it was.")
            return Remark(undone, icon="arrow-back-up", key="decline")
        case ProposalStatus.EXPIRED:
            return Remark(_("This card has expired."), icon="clock", key="decline")
        case ProposalStatus.STALE if not proposal.erased_at:
            return Remark(proposal.stale_message or "", icon="info-circle", key="decline")
    return Remark(verbs.rejected, icon="x", key="decline")
