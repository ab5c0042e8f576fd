"""What an agent is given, and what it gives back.

An agent only works things out. Its writes wait in its `Move` for the turn's one transaction, so a
turn that is run again after a crash says nothing twice.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda.wording import listed
from app.assistant.models import Mode
from app.assistant.topics import Memory
from app.assistant.traces import Trace
from app.conversations.models import Conversation, Message
from app.core import dates
from app.core.db import Json
from app.core.i18n import _
from app.core.text import clip_line
from app.language.answer import Choice
from app.llm.connections import Connection
from app.proposals import offers
from app.proposals.commands import Intent
from app.query.catalog import Caller, CallScene, CallScope, Catalog, catalog_for

MOST_LEFT_OUT = 5
LONGEST_LEFT_OUT = 120
TIME_ARGUMENTS = ("start", "deadline_at", "remind_at")

Args = TypeVar("Args", bound=BaseModel)


@dataclass(frozen=True)
class LoggedReply:
    reply: Message
    proposal_id: str | None = None


@dataclass(frozen=True)
class Move:
    text: str = ""
    """Its paragraphs of the reply."""
    mode: Mode = Mode.CHAT
    intent: str | None = None
    write: Callable[[], str | None] | None = None
    """Runs after the reply is logged, and returns the id of any card that it offers."""
    says: Callable[[], LoggedReply] | None = None
    """For the gate and the scheduler, which log a reply of their own."""
    card_id: str | None = None
    """An earlier card that it is about."""
    choices: tuple[Choice, ...] = ()
    by_model: bool = False
    result_refs: tuple[str, ...] = ()


def confirm_choice() -> Choice:
    """Tapping it types a plain yes."""
    return Choice(label=_("Confirm"))


def left_out(parts: Sequence[str]) -> Move:
    named = [clip_line(part, LONGEST_LEFT_OUT) for part in parts[:MOST_LEFT_OUT]]
    return Move(_("I left this out: %(parts)s", parts=listed(named)))


@dataclass(frozen=True)
class Turn:
    run_id: str
    actor: Actor
    """With the conversation's space alone, if that is a project's."""
    person: Actor
    """The same person with all their spaces, only to carry a request on in private."""
    conversation: Conversation
    message: Message
    memory: Memory
    connection: Connection | None
    trace: Trace
    holds_session: bool
    """The message is the reply that the scheduler was waiting for."""

    @property
    def now(self) -> datetime:
        return dates.local(self.message.sent_at)

    @property
    def is_shared(self) -> bool:
        return self.conversation.space_id != self.actor.user_id

    @property
    def scope(self) -> CallScope:
        scene = CallScene.PROJECT if self.is_shared else CallScene.PERSONAL
        terminal = self.message.source_system
        return CallScope(self.actor, Caller.ASSISTANT, scene, terminal, self.conversation.id)

    def offer(self, name: str, args: Json, source_ids: Sequence[str]) -> Callable[[], str]:
        """A move's `write` that puts up a card for one command."""
        return lambda: offers.offer(self.actor, self.conversation, name, args, source_ids).id

    @cached_property
    def catalog(self) -> Catalog:
        return catalog_for(self.scope)


class Action(Intent, ABC, Generic[Args]):
    """Something that a reader may ask for, and that is no line of a card."""

    args_type: type[Args]
    makes_a_card: ClassVar[bool] = False
    group: ClassVar[str] = ""
    """A turn runs one action of a group, since none sees what another is about to write."""

    @abstractmethod
    def run(self, turn: Turn, args: Args) -> Move: ...


class NoArgs(BaseModel):
    """The arguments of an action that takes none."""
