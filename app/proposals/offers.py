"""Commands that the assistant offers in a conversation, all on the same card."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from flask import current_app
from pydantic import BaseModel
from sqlalchemy import ColumnElement, select

from app.accounts.actor import Actor, acting_for, actor_of
from app.accounts.models import User
from app.conversations import cards, log
from app.conversations.models import Conversation, Message, MessageKind
from app.conversations.provenance import Erasure
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _, reader
from app.core.shapes import parse
from app.language.languages import sentences
from app.proposals import gate
from app.proposals.commands import Args, Command, CommandCall, Intent, Result, Stale, command_of
from app.proposals.models import Proposal, ProposalStatus

CARD = "proposal"
LASTS = timedelta(hours=24)


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    before: str | None = None
    """Shown only where it differs from `value`."""
    is_text: bool = False
    """Its line breaks matter."""
    is_diff: bool = False


@dataclass(frozen=True)
class Summary:
    heading: str
    title: str
    facts: Sequence[Fact] = ()
    note: str | None = None
    warning: str | None = None
    """Like `note`, shown only while the card waits."""

    @property
    def headline(self) -> str:
        return _("%(heading)s: %(title)s", heading=self.heading, title=self.title)


@dataclass(frozen=True)
class CardLink:
    label: str
    url: str


@dataclass(frozen=True)
class Verbs:
    """What a card's two buttons say, and what it says after each."""

    approve: str
    reject: str
    approved: str
    rejected: str

    @classmethod
    def usual(cls) -> "Verbs":
        done, rejected = _("Approved and done."), _("Rejected. Nothing was changed.")
        return cls(_("Approve"), _("Reject"), done, rejected)


@dataclass(frozen=True)
class VettedOffer:
    args: BaseModel
    question: str
    summary: Summary


class ShownCommand(Command[Args, Result], Intent):
    form: str | None = None
    """The template of the edit form's fields, given `form`, `args` and `proposal`."""
    card = "proposals/_card.html"
    """A template of its own extends this one."""
    editor = "proposal.edit"
    """The endpoint at which a waiting proposal is edited."""
    editable: tuple[str, ...] = ()
    """The arguments that the form has a field of the same name for."""
    pickable: tuple[str, ...] = ()
    """The times that a card in a chat has a picker for: those that are set, or else the first."""
    vacates: tuple[str, ...] = ()
    """The arguments that name an event which it moves or removes."""
    changes_in_place = False
    """On a card with several lines, two of this command about the same thing are merged."""
    can_undo = True

    @property
    def verbs(self) -> Verbs:
        return Verbs.usual()

    @property
    def edit_label(self) -> str:
        return _("Edit")

    def alternatives(self, args: Args) -> Mapping[str, Args]:
        """By a short key, the arguments to choose among on the card."""
        return {}

    def name_of(self, alternative: Args) -> str:
        raise NotImplementedError

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        """All the arguments, from those that a reader gave. It may raise `Lacking`.

        `earlier` holds the lines above this one on its card.
        """
        return given

    def is_for_proposer_alone(self, args: Args) -> bool:
        return self.personal

    def observe(self, actor: Actor, args: Args) -> BaseModel | None:
        """The target as it is when proposed, kept as `proposal.seen`. It runs before `check`."""
        return None

    @abstractmethod
    def describe(self, actor: Actor, args: Args, proposal: Proposal) -> Summary:
        """For any reader of the conversation, at any later time: read `proposal.seen`, not rows."""

    @abstractmethod
    def ask(self, actor: Actor, args: Args) -> str:
        """The reply that goes with the card, naming the thing and its time."""

    def caution(self, actor: Actor, args: Args, proposal: Proposal) -> str | None:
        """What the reply warns of. It is for the proposer alone, and may name their events."""
        return None

    @abstractmethod
    def told(self, actor: Actor, args: Args, result: Result) -> str:
        """The result in one sentence."""

    def link(self, actor: Actor, args: Args, result: Result) -> CardLink | None:
        """Where the proposer can see what was made."""
        return None

    def can_edit(self, proposal: Proposal) -> bool:
        return self.form is not None

    def pressed(self, posted: Mapping[str, str], proposal: Proposal) -> Json | None:
        """The edit that a press on Approve stands for, if any."""
        return proposal.draft

    def form_values(self, args: Args, proposal: Proposal) -> Json:
        return {
            name: dates.field_value(value) if isinstance(value, datetime) else value
            for name, value in args
        }

    def read_form(self, posted: Mapping[str, str], args: Args) -> Json:
        """All the arguments after an edit. The gate parses them."""
        return dict(args) | {name: posted[name] for name in self.editable if name in posted}

    def at_time(self, args: Args, name: str, moment: datetime) -> Json:
        """All the arguments after a pick. A new start takes the end and the reminder along."""
        given = dict(args)
        follows = [one for one in ("end", "remind_at") if name == "start" and given.get(one)]
        moved = {one: moment + (given[one] - given[name]) for one in follows}
        return given | moved | {name: moment}

    def moved(self, proposal: Proposal) -> None:
        if proposal.status is not ProposalStatus.APPLIED or proposal.conversation_id is None:
            return
        args = self.args_type.model_validate(proposal.applied_args)
        result = self.result_type.model_validate(proposal.result)
        log.append(
            db.session.get_one(Conversation, proposal.conversation_id),
            MessageKind.ASSISTANT_TEXT,
            self.told(proposer(proposal), args, result),
            made_from=[proposal.id],
            source_message_id=_result_id(proposal),
        )


def offer(
    actor: Actor,
    conversation: Conversation,
    name: str,
    args: Mapping[str, Any],
    source_message_ids: Sequence[str],
    *,
    lasts: timedelta = LASTS,
) -> Proposal:
    """Propose a command and show its card. A refusal comes before any write."""
    command = shown(name)
    with transaction():
        parsed, trial = _check_unstored(actor, conversation, command, args)
        proposal = gate.propose(
            actor,
            command,
            parsed,
            conversation=conversation,
            lasts=lasts,
            alternatives=command.alternatives(parsed),
            source_message_ids=source_message_ids,
            seen=trial.seen,
            admins_decide=trial.is_shared and not command.is_for_proposer_alone(parsed),
        )
        # Describing the unstored copy is cheaper: only a pending proposal gets a note.
        summary = command.describe(actor, parsed, trial)
        cards.show(
            conversation,
            CARD,
            proposal.id,
            summary.headline,
            waits_for=actor.user_id,
            waits_until=proposal.expires_at,
        )
    return proposal


def vet(
    actor: Actor,
    conversation: Conversation,
    name: str,
    args: Mapping[str, Any],
    leaving: frozenset[str] = frozenset(),
) -> VettedOffer:
    """Refuse what `offer` would refuse, or say what it would show. It writes nothing."""
    command = shown(name)
    parsed, trial = _check_unstored(actor, conversation, command, args, leaving)
    question = command.ask(_with_own_space(actor, trial), parsed)
    if not trial.is_shared and (caution := command.caution(actor, parsed, trial)):
        question = sentences([question, caution], reader())
    return VettedOffer(parsed, question, command.describe(actor, parsed, trial))


def headline(proposal: Proposal) -> str:
    """What its card is called in the log, whoever offered it."""
    return cards.text_of(proposal.id) or _("A card")


def vacated(lines: Sequence[CommandCall]) -> frozenset[str]:
    """The events that these lines move or remove, which are then in no other line's way."""
    named = (args.get(key) for name, args in lines for key in shown(name).vacates)
    return frozenset(filter(None, named))


def result_of(proposal: Proposal) -> Message | None:
    """The reply that told what applying the proposal did."""
    return log.by_source_id(proposal.conversation_id, _result_id(proposal))


def recall_notice(proposal: Proposal) -> str | None:
    recalled = select(Message.id).where(
        Message.id.in_(proposal.source_message_ids), Message.recalled_at.is_not(None)
    )
    if proposal.source_message_ids and db.session.scalar(recalled.limit(1)):
        return _("A message that this came from has been recalled.")
    return None


def shown(name: str) -> ShownCommand[Any, Any]:
    command = current_app.extensions["commands"].get(name)
    if not isinstance(command, ShownCommand):
        message = _("There is no command “%(name)s”.", name=name)
        raise BadInput(message, reason="unknown_command")
    return command


def proposer(proposal: Proposal) -> Actor:
    """Whom a proposal is for, even when an admin decides it."""
    return actor_of(db.session.get_one(User, proposal.decider_id))


def require_same(args: BaseModel, proposal: Proposal, *names: str) -> None:
    """An edit may change the details, but not what the card is about."""
    if any(getattr(args, name) != proposal.args[name] for name in names):
        raise BadInput(_("An edit cannot change what the card is about."), reason="other_target")


def require_private(proposal: Proposal) -> None:
    """For a card that would show a project what is in someone's own space."""
    if proposal.is_shared:
        message = _("Everyone in the project can read this. Ask me in a conversation of your own.")
        raise BadInput(message, reason="not_private")


def erase_copies(erasure: Erasure) -> None:
    erase(Proposal.id.in_(erasure.copy_ids))


def erase(which: ColumnElement[bool]) -> None:
    """A waiting card goes stale. What an approved one wrote stays, and can still be undone."""
    found = select(Proposal).where(which, Proposal.erased_at.is_(None)).order_by(Proposal.id)
    locked = found.with_for_update().execution_options(populate_existing=True)
    for proposal in db.session.scalars(locked).all():
        # The scheduler's own cards hold times and ids, and nothing that anyone said.
        if isinstance(command_of(proposal), ShownCommand):
            with acting_for(proposal.decider_id):
                _blank(proposal)


def erased_notice(proposal: Proposal) -> str:
    """What an erased card says in place of its content."""
    return recall_notice(proposal) or _("A message that this came from has been erased.")


def _check_unstored(
    actor: Actor,
    conversation: Conversation,
    command: ShownCommand[Args, Any],
    args: Mapping[str, Any],
    leaving: frozenset[str] = frozenset(),
) -> tuple[Args, Proposal]:
    """Check the arguments against a proposal that is never stored."""
    parsed = parse(command.args_type, args)
    trial = Proposal(
        workspace_id=actor.workspace_id,
        space_id=actor.space(conversation.space_id),
        command=command.name,
        args=parsed.model_dump(mode="json"),
        decider_id=actor.user_id,
        conversation_id=conversation.id,
        source_message_ids=[],
    )
    person, trial.leaving = _with_own_space(actor, trial), leaving
    seen = command.observe(person, parsed)
    trial.seen = seen.model_dump(mode="json") if seen else None
    try:
        command.check(person, parsed, trial)
    except Conflict as conflict:
        if trial.is_shared and conflict.reason == "slot_taken":
            # This refusal becomes a reply that the project reads, so it names no event.
            raise Conflict(_("That time is taken."), reason=conflict.reason) from None
        raise
    return parsed, trial


def _with_own_space(actor: Actor, trial: Proposal) -> Actor:
    """In a project's conversation the actor has only that space. This gives them all of theirs."""
    return actor if actor.user_id in actor.spaces else proposer(trial)


def _result_id(proposal: Proposal) -> str:
    return f"result:{proposal.id}"


def _blank(proposal: Proposal) -> None:
    if proposal.status is ProposalStatus.PENDING:
        gate.retire(proposal, Stale(erased_notice(proposal), reason="source_erased"))
    elif (
        proposal.status is ProposalStatus.STALE and proposal.stale_reason != "conversation_deleted"
    ):
        # Its earlier reason may quote a title.
        proposal.stale_message = erased_notice(proposal)
    proposal.args, proposal.alternatives, proposal.erased_at = {}, {}, clock.now()
    proposal.seen = proposal.draft = proposal.applied_args = None
    if proposal.status is not ProposalStatus.APPLIED:
        proposal.result = None
    cards.erase(proposal.id)
