"""Keeping a person's calendar in step with their Feishu calendar."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, func, select

from app.agenda import changes
from app.agenda.models import Event
from app.core import dates
from app.core.db import db
from app.core.ids import new_id
from app.feishu.calendar import invitations, local, remote
from app.feishu.calendar.local import LocalEvent
from app.feishu.calendar.remote import ID_LENGTH, Calendar, EventListing, RemoteEvent, event_id_of
from app.feishu.client import FeishuError
from app.feishu.identity.grants import UserClient
from app.feishu.models import SyncKind, SyncLink, SyncState
from app.feishu.sync import reconcile
from app.feishu.sync.reconcile import RemoteWrite, Resolution, State, WriteResult
from app.feishu.sync.syncer import Pending, Reconnected, Syncer, state_of

DAY_SECONDS = 24 * 60 * 60


class EventDeleted(Exception):
    """The event that was to be changed is gone from Feishu."""


class CalendarSync(Syncer):
    kind = SyncKind.EVENT

    @staticmethod
    def others(workspace_id: str, user_id: str) -> set[str]:
        return invitations.organisers(user_id)

    def has_news(self, state: SyncState) -> bool:
        return super().has_news(state) or bool(invitations.unsent(self.actor))

    def run(self, client: UserClient) -> bool:
        has_more = super().run(client)
        invitations.send(self, self.calendar)
        return has_more

    def open(self, client: UserClient) -> None:
        actor, state = self.actor, state_of(self.actor.user_id, self.kind)
        if state and state.remote_id and state.subscribed:
            self.calendar = Calendar(client, state.remote_id, actor.zone)
            return
        self.calendar = Calendar(client, remote.primary_calendar(client), actor.zone)
        self.calendar.subscribe()
        with self.locked() as state:
            if state.remote_id not in (None, self.calendar.id):
                self.remove()
                db.session.execute(
                    delete(SyncLink).filter_by(user_id=actor.user_id, kind=self.kind)
                )
                state.cursor = None
            state.remote_id, state.subscribed = self.calendar.id, True

    def load(self, state: SyncState) -> None:
        self.links = self.stored_links()

    def pending(self) -> Pending:
        actor, links = self.actor, self.links
        items, at = local.items(actor, links), changes.last_announced(actor.user_id)
        for key, new in items.items():
            if key not in links and new.is_news:
                self.link(key, new.regular, born_here=new.event.feishu_role is None)
        pending = []
        for key, link in [*links.items()]:
            item = items.get(key)
            if link.agreed and link.remote_id is None and link.sending is None:
                # Feishu has no exception yet, and shows whatever the series has become.
                link.agreed = link.remote = reconcile.digests(item.regular if item else {})
            reconcile.note_change(link, item.state if item else {}, at)
            if item and item.memo != link.memo:
                link.memo = item.memo
            if link.is_pending:
                pending += [] if link.problem else [(link, item.state if item else {})]
            elif link.remote_id is None or not (link.agreed or _is_exception(link)):
                self.unlink(link)
            elif link.problem:
                link.problem = None
        db.session.flush()

        def order(each: tuple[SyncLink, State]) -> int:
            """Exceptions are written after their series, and deleted before it."""
            series_key = local.series_key_of(each[0].local_id)
            return 1 if series_key is None else 2 if series_key in items else 0

        return sorted(pending, key=order)

    def read(self, state: SyncState, pending: Pending) -> Pending:
        cursor, cues = state.cursor, state.cues
        if cursor and not (cues or any(reconcile.needs_reading(link) for link, _ours in pending)):
            return pending
        listing = self.calendar.changes(cursor)
        invitations.store_answers(invitations.read(self.actor, self.calendar, listing.found))
        with self.taking(listing, cues) as state:
            if state.cursor != cursor:
                raise Reconnected
            _EventImporter(self, state.cued_at).take_listing(listing)
            state.cursor = listing.cursor
            return self.pending()

    def send(self, link: SyncLink, ours: State) -> bool:
        actor, calendar = self.actor, self.calendar
        with self.locked():
            if not reconcile.is_stored(link):
                return False
            key, target = link.local_id, link.remote_id
            if link.agreed and target is None:
                of_series = SyncLink.local_id == local.series_key_of(key)
                series = [*self.stored_links(of_series).values()]
                if not (series and series[0].agreed and series[0].remote_id):
                    return False
                target = remote.occurrence_id(series[0].remote_id, local.slot_of(key))
            is_untouched = link.remote_id is None
            is_meeting = (link.memo or {}).get("meeting_id") == key
            if is_meeting and not link.agreed:
                invitations.forget(key)

        def send(write: RemoteWrite) -> WriteResult:
            if write.is_new or target is None:
                return calendar.create(write.state, write.key, key, is_private=not is_meeting)
            try:
                if write.state:
                    return calendar.update(target, write.state, write.fields)
                calendar.delete(target)
            except FeishuError as error:
                # An untouched occurrence that Feishu does not find by its id is still there.
                is_missing = error.code == remote.NOT_FOUND and not is_untouched
                if not (is_missing or error.code == remote.ALREADY_DELETED):
                    raise
                if write.state:
                    raise EventDeleted from error
            return WriteResult(target, {})

        def forget_exceptions() -> None:
            links = self.stored_links(SyncLink.local_id.startswith(f"{key}~"))
            _release_exceptions(links, key, {})
            if links:  # If the deletion was undone meanwhile, the series needs them again.
                changes.announce(actor.workspace_id, actor.user_id)

        try:
            reconcile.write(link, ours, send, then=None if ours else forget_exceptions)
        except EventDeleted:
            with self.locked() as state:
                self.load(state)
                _EventImporter(self, None).take([RemoteEvent(target or "", {})])
            return True
        return False

    def remove(self) -> None:
        actor = self.actor
        with changes.changing(actor.workspace_id, actor.user_id):
            local.remove_mirror(actor)
            theirs = delete(SyncLink).filter_by(user_id=actor.user_id, kind=self.kind)
            db.session.execute(theirs.filter_by(born_here=False))

    def unsent(self, local_ids: set[str]) -> list[str | None]:
        heads = select(Event.detached_from).where(Event.id.in_(local_ids))
        ids = {*local_ids, *filter(None, db.session.scalars(heads))}
        of_them = func.substr(SyncLink.local_id, 1, ID_LENGTH).in_(ids)
        links = self.stored_links(of_them)
        items = local.items(self.actor, links, ids)
        behind = [
            link.problem
            for key, link in links.items()
            if link.agreed != reconcile.digests(items[key].state if key in items else {})
        ]
        behind += [None for meeting_id, _id in invitations.unsent(self.actor) if meeting_id in ids]
        return behind + [None for key, item in items.items() if key not in links and item.is_news]


class _EventImporter:
    """Takes Feishu's events into the calendar, under the person's lock."""

    def __init__(self, sync: CalendarSync, their_time: datetime | None) -> None:
        self.sync, self.actor, self.links = sync, sync.actor, sync.links
        self.their_time, self.has_written = their_time, False
        self.by_remote = {link.remote_id: link for link in self.links.values() if link.remote_id}

    def take_listing(self, listing: EventListing) -> None:
        invited = invitations.received(self.actor, listing.found.values())
        known = invited.keys() - self.by_remote.keys()
        events = [event for event in listing.found.values() if event.id not in known]
        if listing.is_whole:
            events += self._missing(listing.since, listing.found.keys() | listing.unread)
        has_strays = not self.take(events)
        for link in self.links.values():
            if link.sending is not None:
                link.sending = None
                # Our write may have made an event that was then deleted. Its key is spent.
                if has_strays:
                    reconcile.renew_key(link)

    def _missing(self, since: datetime, listed: Collection[str]) -> list[RemoteEvent]:
        """As cancelled, the events that a whole listing should hold and does not.

        One that has changed here may be older there than the listing, so its write finds out.
        """
        items = local.items(self.actor, self.links)
        return [
            RemoteEvent(remote_id, {})
            for remote_id, link in self.by_remote.items()
            if link.remote and remote_id not in listed and (item := items.get(link.local_id))
            if not link.is_pending
            if item.state and (item.state["rule"] or item.state["when"].start > since)
        ]

    def take(self, events: list[RemoteEvent]) -> bool:
        """Returns False if any was the cancellation of an event that is not known here."""
        # A series comes before its exceptions, and what is new before what it replaces.
        ordered = sorted(events, key=lambda each: (remote.slot_of(each.id) > 0, not each.state))
        known = [self._take(event) for event in ordered]
        if self.has_written:
            with changes.changing(self.actor.workspace_id, self.actor.user_id):
                db.session.flush()
        return all(known)

    def _take(self, event: RemoteEvent) -> bool:
        """False for a cancelled event that is not known."""
        link = self.by_remote.get(event.id)
        is_first = link is None or link.remote_id != event.id
        if is_first:
            link = self._of_exception(event) if remote.slot_of(event.id) else self._of_mark(event)
        if link is None:
            return self._mirror(event)
        link.remote_id, self.by_remote[event.id] = event.id, link
        key = link.local_id
        items = self._items(key)
        item = items.get(key)
        ours, theirs = item.state if item else {}, event.state
        is_whole = key == event_id_of(key)
        of_series = ours.get("rule") or theirs.get("rule") or not (item or is_whole)
        # A series' exceptions and a meeting's guests cannot be brought back.
        is_final = bool(of_series or "meeting_id" in (link.memo or {}))
        state, clash = reconcile.settle(link, ours, theirs, self.their_time, deletion_wins=is_final)
        # Once it is an exception there, it no longer follows its series here either.
        leaves_series = is_first and state and item and item.regular and not item.detached
        has_written = False
        if state != ours or leaves_series:
            has_written = self._write(link, item, state)
            if not has_written:
                state, clash = ours, Resolution.PUT_BACK
        is_series_gone = not theirs or (has_written and not state.get("rule"))
        if is_series_gone and (ours.get("rule") or not item):
            kept = {k: each.detached.id for k, each in items.items() if each.detached}
            _release_exceptions(self.links, key, kept if has_written else {})
        if theirs:
            self._follow(link, event, is_new_series=has_written and not ours.get("rule"))
        if clash:
            self._tell(link, state, ours or theirs, clash)
        return True

    def _mirror(self, event: RemoteEvent) -> bool:
        """Add an event that is new here. A cancelled exception is kept for its series to come."""
        has_series = remote.occurrence_id(event.id, 0) in self.by_remote
        if not event.state and (has_series or not remote.slot_of(event.id)):
            return False
        link = self.sync.link(new_id("evt"), event.state, born_here=False)
        link.remote_id, self.by_remote[event.id] = event.id, link
        if event.state:
            local.add(self.actor, link.local_id, event.state, feishu_role=event.role)
            self.has_written = True
        if event.state.get("rule"):
            self._follow(link, event, is_new_series=True)
        return True

    def _items(self, key: str) -> dict[str, LocalEvent]:
        event_id = event_id_of(key)
        linked = [each for each in self.links if each.startswith(event_id)]
        return local.items(self.actor, [*linked, key], [event_id])

    def _of_exception(self, event: RemoteEvent) -> SyncLink | None:
        slot = remote.slot_of(event.id)
        series = self.by_remote.get(remote.occurrence_id(event.id, 0))
        if series is None or not series.remote:
            return None
        whole = self._items(series.local_id).get(series.local_id)
        if whole and whole.state and whole.state["when"].all_day:
            slot = round(slot / DAY_SECONDS) * DAY_SECONDS  # Midnight, in whichever zone.
        key = local.exception_key(series.local_id, slot)
        if link := self.links.get(key):
            return None if link.remote_id else link
        item = self._items(key).get(key)
        return self.sync.link(key, item.regular if item else {}, born_here=series.born_here)

    def _of_mark(self, event: RemoteEvent) -> SyncLink | None:
        key = "" if event.is_invitation else event.mark or ""
        link = self.links.get(key)
        if link is None and key and "~" not in key and key in self._items(key):
            link = self.sync.link(key, {}, born_here=True)
        return reconcile.adopt(link, event.state) if link else None

    def _write(self, link: SyncLink, item: LocalEvent | None, state: State) -> bool:
        if not (local.can_take(item, state) if item else len(link.local_id) == ID_LENGTH):
            return False
        if item:
            local.write(self.actor, item, state)
        else:
            columns = local.block_columns(self.actor, link.memo, state)
            local.add(self.actor, link.local_id, state, **columns)
        link.seen, self.has_written = reconcile.digests(state), True
        return True

    def _follow(self, link: SyncLink, event: RemoteEvent, *, is_new_series: bool) -> None:
        """Store the person's role in the event, and attach exceptions that came before it."""
        item = self._items(link.local_id).get(link.local_id)
        if item is None:
            return
        row = item.detached if item.slot else item.event
        if row and not link.born_here:
            row.feishu_role = event.role
        if not (is_new_series and item.state.get("rule")):
            return
        for remote_id, early in self.by_remote.items():
            slot = remote.slot_of(remote_id)
            is_loose = self.links.get(early.local_id) is early and "~" not in early.local_id
            if slot and is_loose and remote.occurrence_id(remote_id, 0) == event.id:
                local.attach(item, slot, early.local_id)
                del self.links[early.local_id]
                early.local_id = local.exception_key(link.local_id, slot)
                self.links[early.local_id] = early

    def _tell(self, link: SyncLink, state: State, before: State, clash: Resolution) -> None:
        shown = state or before
        when, outcome = shown["when"], None
        day = when.start.date() if when.all_day else dates.local(when.start).date()
        if state:
            times = dates.day(day) if when.all_day else dates.span(when.start, when.end)
            outcome = " · ".join(filter(None, (times, state["location"])))
        about = (link.memo or {}).get("task_id") or link.id
        path = f"/calendar?week={day}"
        self.sync.tell(about, shown["title"], clash, outcome, path)


def _release_exceptions(
    links: dict[str, SyncLink], series_key: str, detached: dict[str, str]
) -> None:
    """A series is gone from Feishu, which keeps its exceptions.

    Each link passes to the event that `detached` names for it, or else to none.
    """
    for key in [key for key in links if local.series_key_of(key) == series_key]:
        link = links.pop(key)
        if link.remote_id is None:
            db.session.delete(link)
        else:
            link.local_id = detached.get(key) or new_id("evt")
            links[link.local_id] = link
    db.session.flush()


def _is_exception(link: SyncLink) -> bool:
    """An exception's link is kept after deletion, since Feishu never restores that occurrence."""
    return bool(local.series_key_of(link.local_id) or remote.slot_of(link.remote_id or ""))
