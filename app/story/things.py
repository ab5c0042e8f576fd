"""An entity and a relation as a reader sees them, and what follows from their links and events."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.story.models import EntityKind, Event, EventKind, RelationKind


class State(StrEnum):
    STANDING = "standing"
    REPLACED = "replaced"
    RESOLVED = "resolved"
    WITHDRAWN = "withdrawn"
    """Its words were edited away."""
    DISMISSED = "dismissed"
    """A person says that it was found in error."""


@dataclass(frozen=True)
class Link:
    """A relation, after corrections and merges."""

    id: str
    space_id: str
    kind: RelationKind
    source_id: str
    target_id: str
    event_id: str
    occurred_at: datetime
    is_confirmed: bool
    is_added: bool
    """By a person."""
    is_retyped: bool
    is_removed: bool
    awaits_consent_of: str | None

    @property
    def holds(self) -> bool:
        return not self.is_removed and not self.awaits_consent_of


@dataclass(frozen=True)
class Thing:
    """An entity, after corrections and merges."""

    id: str
    space_id: str
    kind: EntityKind
    text: str
    due_at: datetime | None
    first_at: datetime
    last_at: datetime
    confirmation_by: str | None
    is_confirmed: bool
    is_reworded: bool
    is_dismissed: bool
    is_closed: bool
    is_recalled: bool
    """A message that it was drawn from was recalled. Its text may be just its subject's name."""
    events: tuple[Event, ...]
    """Those that stated, restated or finished it, oldest first. A subject has none."""
    links: tuple[Link, ...]
    """Those not removed, in both directions. A subject may have thousands, so it lists none."""

    def targets(self, kind: RelationKind) -> list[str]:
        found = (link for link in self.links if link.kind is kind and link.holds)
        return [link.target_id for link in found if link.source_id == self.id]

    def sources(self, kind: RelationKind) -> list[str]:
        found = (link for link in self.links if link.kind is kind and link.holds)
        return [link.source_id for link in found if link.target_id == self.id]

    @property
    def subject_id(self) -> str | None:
        return next(iter(self.targets(RelationKind.ABOUT)), None)

    @property
    def replaces(self) -> str | None:
        return next(iter(self.targets(RelationKind.REPLACES)), None)

    @property
    def is_replacing_by_hand(self) -> bool:
        """A person added, retyped or confirmed the relation by which it replaces another."""
        own = (k for k in self.links if k.kind is RelationKind.REPLACES and k.source_id == self.id)
        return any(link.is_added or link.is_retyped or link.is_confirmed for link in own)

    @property
    def may_replace(self) -> str | None:
        return next(iter(self.targets(RelationKind.MAY_REPLACE)), None)

    @property
    def replaced_by(self) -> str | None:
        return next(iter(self.sources(RelationKind.REPLACES)), None)

    @property
    def disputes(self) -> list[Link]:
        """Contradictions, and replacements that are unsure or wait for someone's consent."""
        unsettled = (RelationKind.CONTRADICTS, RelationKind.MAY_REPLACE)
        return [k for k in self.links if k.kind in unsettled or k.awaits_consent_of]

    @property
    def is_done(self) -> bool:
        """Someone said so. Without that, a decision's progress is unknown."""
        said = [event.kind for event in self.events if event.kind is not EventKind.RESTATED]
        return said[-1:] == [EventKind.DONE]

    @property
    def is_void(self) -> bool:
        """It is no part of the story, where a replaced decision still is."""
        return self.state in (State.WITHDRAWN, State.DISMISSED)

    @property
    def state(self) -> State:
        if self.is_dismissed:
            return State.DISMISSED
        if any(event.kind is EventKind.WITHDRAWN for event in self.events):
            return State.WITHDRAWN
        if self.replaced_by:
            return State.REPLACED
        if self.kind is EntityKind.OPEN_ITEM and (
            self.is_done or self.is_closed or self.sources(RelationKind.RESOLVES)
        ):
            return State.RESOLVED
        return State.STANDING
