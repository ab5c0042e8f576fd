"""What an agent is given, and what it gives back.

An agent only works things out. Its writes wait in `Move.write` for the turn's one transaction,
so a turn that is run again after a crash says nothing twice.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from app.accounts.actor import Actor
from app.assistant.background import Background
from app.assistant.topics import Memory
from app.assistant.traces import Trace
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core import dates
from app.language.reading import Reading
from app.llm.port import Connection
from app.query.catalog import Catalog
from app.query.tools import Caller, Scene, Scope


@dataclass(frozen=True)
class Said:
    reply: Message
    proposal_id: str | None = None


@dataclass(frozen=True)
class Move:
    write: Callable[[], Said]
    intent: str | None = None
    must_ask: bool = False
    ready: bool = False
    by_model: bool = False
    catalog: Catalog | None = None
    result_refs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turn:
    run_id: str
    actor: Actor
    """With the conversation's space alone, if that is a project's."""
    person: Actor
    """The same person with all their spaces, only to carry a request on in private."""
    conversation: Conversation
    message: Message
    reading: Reading
    memory: Memory
    connection: Connection | None
    trace: Trace
    background: Background | None = None
    """For a model that is to talk or to coach."""

    @property
    def now(self) -> datetime:
        return dates.local(self.message.sent_at)

    @property
    def is_shared(self) -> bool:
        return self.conversation.space_id != self.actor.user_id

    @property
    def scope(self) -> Scope:
        scene = Scene.PROJECT if self.is_shared else Scene.PERSONAL
        terminal = self.message.source_system
        return Scope(self.actor, Caller.ASSISTANT, scene, terminal, self.conversation.id)

    def saying(self, text: str, proposal_id: str | None = None) -> Callable[[], Said]:
        return lambda: Said(log.say(self.conversation, text), proposal_id)
