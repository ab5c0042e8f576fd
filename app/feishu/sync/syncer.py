"""One round of syncing, whatever is synced: note what changed here, read Feishu, send the rest."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from sqlalchemy import ColumnElement, select

from app.accounts.actor import Actor, lock_calendar
from app.core import clock
from app.core.db import db, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import is_storable
from app.feishu.identity import grants
from app.feishu.identity.grants import UserClient
from app.feishu.models import SyncKind, SyncLink, SyncState
from app.feishu.sync.reconcile import Resolution, State, digests, renew_key
from app.notifications import notices

Remote = TypeVar("Remote")
Pending = list[tuple[SyncLink, State]]
"""Links whose side here is to be sent, each with that side."""

UNREADABLE = (BadInput, LookupError, TypeError, ValueError, OverflowError, OSError, AttributeError)
"""What reading an item raises when Feishu gives it in a shape that is not known."""


@dataclass
class RemoteListing(Generic[Remote]):
    """What was read from Feishu, by its ids."""

    is_whole: bool = False
    """It holds everything, and not only what has changed or was asked for."""
    found: dict[str, Remote] = field(default_factory=dict)
    unread: set[str] = field(default_factory=set)

    def note(self, remote_id: object, read: Callable[[], Remote]) -> None:
        if isinstance(remote_id, str) and is_storable(remote_id):
            try:
                self.found[remote_id] = read()
            except UNREADABLE:
                self.unread.add(remote_id)


class Reconnected(Exception):
    """The person disconnected and connected again while Feishu was being read."""


def state_of(user_id: str, kind: SyncKind) -> SyncState | None:
    return db.session.get(SyncState, (user_id, kind), populate_existing=True)


def locked_state(user_id: str, kind: SyncKind) -> SyncState | None:
    """Takes the person's lock. None unless they have connected Feishu."""
    lock_calendar(user_id)
    return state_of(user_id, kind) if grants.of(user_id) else None


class Syncer(ABC):
    """One person's things of one kind. Only `run` and what it calls may reach Feishu."""

    kind: ClassVar[SyncKind]

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.links: dict[str, SyncLink] = {}
        """By the id of the thing here, as `load` found them."""

    @staticmethod
    @abstractmethod
    def others(workspace_id: str, user_id: str) -> set[str]:
        """Who else may have something to send after a change of this person's."""

    @abstractmethod
    def open(self, client: UserClient) -> None:
        """Get ready to call Feishu."""

    @abstractmethod
    def load(self, state: SyncState) -> None:
        """Read `links` afresh, under the person's lock."""

    @abstractmethod
    def pending(self) -> Pending:
        """Bring the links up to date with our side, and list those to send, in order."""

    @abstractmethod
    def read(self, state: SyncState, pending: Pending) -> Pending:
        """Read Feishu if there is cause, inside `taking`. Returns what is pending afterwards."""

    @abstractmethod
    def send(self, link: SyncLink, ours: State) -> bool:
        """Returns whether another round is needed."""

    @abstractmethod
    def remove(self) -> None:
        """Remove what came from Feishu, under the person's lock."""

    @abstractmethod
    def unsent(self, local_ids: set[str]) -> list[str | None]:
        """For each part of these that Feishu lacks, why it was refused, if it was."""

    def has_news(self, state: SyncState) -> bool:
        """Note what has changed here, under the person's lock, and say whether any is to send."""
        self.load(state)
        return bool(self.pending())

    def run(self, client: UserClient) -> bool:
        """Returns whether another round is needed."""
        self.open(client)
        with self.locked() as state:
            self.load(state)
            pending = self.pending()
        try:
            pending = self.read(state, pending)
        except Reconnected:
            return True
        again = [self.send(link, ours) for link, ours in pending]
        return any(again)

    @contextmanager
    def locked(self) -> Iterator[SyncState]:
        with transaction():
            state = locked_state(self.actor.user_id, self.kind)
            if state is None:
                raise grants.ConsentLost
            yield state

    @contextmanager
    def taking(self, listing: RemoteListing[Remote], cues: int) -> Iterator[SyncState]:
        """The transaction that takes a listing in. `cues` is their count before it was read."""
        with self.locked() as state:
            self.load(state)
            self.pending()
            yield state
            earlier = set() if listing.is_whole else set(state.unread) - listing.found.keys()
            state.unread, state.synced_at = sorted(earlier | listing.unread), clock.real_now()
            state.cues -= cues
            state.cued_at = state.cued_at if state.cues else None

    def stored_links(self, *where: ColumnElement[bool]) -> dict[str, SyncLink]:
        theirs = select(SyncLink).filter_by(user_id=self.actor.user_id, kind=self.kind)
        return {link.local_id: link for link in db.session.scalars(theirs.where(*where))}

    def link(self, local_id: str, both: State, *, born_here: bool = True) -> SyncLink:
        """`both` is what the two sides have in common to begin with."""
        link = self.links[local_id] = SyncLink(
            id=new_id("flk"),
            workspace_id=self.actor.workspace_id,
            user_id=self.actor.user_id,
            kind=self.kind,
            local_id=local_id,
            born_here=born_here,
            seen=digests(both),
            changed_at=clock.real_now(),
            agreed=digests(both),
            remote=digests(both),
        )
        renew_key(link)
        db.session.add(link)
        return link

    def unlink(self, link: SyncLink) -> None:
        db.session.delete(self.links.pop(link.local_id))

    def tell(self, about: str, title: str, how: Resolution, now: str | None, path: str) -> None:
        """Tell the person of a conflict, and what the thing is `now`: None if it is deleted.

        `about` is the task whose words the notice holds, by which the eraser finds it, or any id.
        """
        what = {
            Resolution.OURS_KEPT: _(
                "It was changed both here and in Feishu. The change in Canmou stands."
            ),
            Resolution.THEIRS_KEPT: _(
                "It was changed both here and in Feishu. The change in Feishu stands."
            ),
            Resolution.PUT_BACK: _(
                "Canmou cannot follow that change in Feishu, and has put it back."
            ),
        }[how]
        summary = "\n".join([what, now or _("It is deleted.")])
        notice = notices.Notice("feishu.conflict", title, summary, _("Open Canmou"), path)
        notices.notify(self.actor, f"{about}:{secrets.token_hex(8)}", notice)
