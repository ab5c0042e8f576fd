"""One round of a person's calendar: note what changed here, read Feishu, and send the rest."""

from collections.abc import Collection

from sqlalchemy import delete, func, select

from app.accounts.actor import Actor
from app.agenda import changes
from app.agenda.models import Event
from app.core import clock
from app.core.db import db, transaction
from app.feishu.calendar import incoming, invitations, local, remote
from app.feishu.calendar.fields import ID_LENGTH
from app.feishu.calendar.remote import Calendar
from app.feishu.client import FeishuError
from app.feishu.identity.grants import UserClient
from app.feishu.sync import reconcile
from app.feishu.sync.models import Kind, Link
from app.feishu.sync.reconcile import State, Write, Written

others = invitations.organisers


class Deleted(Exception):
    """The event that was to be changed is gone from Feishu."""


def look(actor: Actor) -> bool:
    return bool(_pending(actor) or invitations.unsent(actor))


def run(actor: Actor, client: UserClient) -> bool:
    calendar = _open(actor, client)
    with transaction():
        state, pending = reconcile.lock(actor, Kind.EVENT), _pending(actor)
    if (
        state.cues
        or not state.cursor
        or any(reconcile.needs_reading(link) for link, _ours in pending)
    ):
        cursor, cues = state.cursor, state.cues
        listing = calendar.changes(cursor)
        invitations.take(invitations.read(actor, calendar, listing.events))
        with transaction():
            state = reconcile.lock(actor, Kind.EVENT)
            if state.cursor != cursor:
                return True  # Disconnected and connected again meanwhile.
            _pending(actor)
            incoming.take(actor, state, listing)
            state.cursor, state.synced_at = listing.cursor, clock.real_now()
            state.cues -= cues
            state.cued_at = state.cued_at if state.cues else None
            pending = _pending(actor)
    has_more = False
    for link, ours in pending:
        has_more |= _send(actor, calendar, link, ours)
    invitations.send(actor, calendar)
    return has_more


def remove(actor: Actor) -> None:
    with changes.changing(actor.workspace_id, actor.user_id):
        local.remove_mirror(actor)
        mirrored = delete(Link).filter_by(user_id=actor.user_id, kind=Kind.EVENT, born_here=False)
        db.session.execute(mirrored)


def unsent(actor: Actor, event_ids: Collection[str]) -> list[str | None]:
    """For each part of these events that Feishu lacks, why it was refused, if it was."""
    heads = select(Event.detached_from).where(Event.id.in_(event_ids))
    ids = {*event_ids, *filter(None, db.session.scalars(heads))}
    of_them = func.substr(Link.local_id, 1, ID_LENGTH).in_(ids)
    links = reconcile.links_of(actor.user_id, Kind.EVENT, of_them)
    items = local.items(actor, links, ids)
    behind = [
        link.problem
        for key, link in links.items()
        if link.agreed != reconcile.digests(items[key].state if key in items else {})
    ]
    behind += [None for meeting_id, _id in invitations.unsent(actor) if meeting_id in ids]
    return behind + [None for key, item in items.items() if key not in links and item.is_news]


def _open(actor: Actor, client: UserClient) -> Calendar:
    state = reconcile.state_of(actor.user_id, Kind.EVENT)
    if state and state.remote_id and state.subscribed:
        return Calendar(client, state.remote_id, actor.zone)
    calendar = Calendar(client, remote.primary_calendar(client), actor.zone)
    calendar.subscribe()
    with transaction():
        state = reconcile.lock(actor, Kind.EVENT)
        if state.remote_id not in (None, calendar.id):
            remove(actor)
            db.session.execute(delete(Link).filter_by(user_id=actor.user_id, kind=Kind.EVENT))
            state.cursor = None
        state.remote_id, state.subscribed = calendar.id, True
    return calendar


def _pending(actor: Actor) -> list[tuple[Link, State]]:
    """Bring the links up to date with our side, and list those to send, in order."""
    links = reconcile.links_of(actor.user_id, Kind.EVENT)
    items, at = local.items(actor, links), changes.last_announced(actor.user_id)
    for key, new in items.items():
        if key not in links and new.is_news:
            born_here = new.event.feishu_role is None
            links[key] = reconcile.add_link(
                actor, Kind.EVENT, key, new.regular, born_here=born_here
            )
    pending = []
    for key, link in links.items():
        item = items.get(key)
        if link.agreed and link.remote_id is None and link.sending is None:
            # Feishu has no exception yet, and shows whatever the series has become.
            link.agreed = link.remote = reconcile.digests(item.regular if item else {})
        reconcile.notice(link, item.state if item else {}, at)
        if item and item.memo != link.memo:
            link.memo = item.memo
        if link.is_pending:
            pending += [] if link.problem else [(link, item.state if item else {})]
        elif link.remote_id is None or not (link.agreed or _is_exception(link)):
            db.session.delete(link)
        elif link.problem:
            link.problem = None
    db.session.flush()

    def order(each: tuple[Link, State]) -> int:
        """Exceptions are written after their series, and deleted before it."""
        series_key = local.series_key_of(each[0].local_id)
        return 1 if series_key is None else 2 if series_key in items else 0

    return sorted(pending, key=order)


def _is_exception(link: Link) -> bool:
    """Its link outlasts it, because Feishu never holds that occurrence again."""
    return bool(local.series_key_of(link.local_id) or remote.slot_of(link.remote_id or ""))


def _send(actor: Actor, calendar: Calendar, link: Link, ours: State) -> bool:
    """Returns whether another round is needed."""
    with transaction():
        reconcile.lock(actor, Kind.EVENT)
        if not reconcile.is_stored(link):
            return False
        key, target = link.local_id, link.remote_id
        if link.agreed and target is None:
            of_series = Link.local_id == local.series_key_of(key)
            series = [*reconcile.links_of(actor.user_id, Kind.EVENT, of_series).values()]
            if not (series and series[0].agreed and series[0].remote_id):
                return False
            target = remote.occurrence_id(series[0].remote_id, local.slot_of(key))
        is_untouched = link.remote_id is None
        is_meeting = (link.memo or {}).get("meeting_id") == key
        if is_meeting and not link.agreed:
            invitations.forget(key)

    def send(write: Write) -> Written:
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
                raise Deleted from error
        return Written(target, {})

    def forget_exceptions() -> None:
        links = reconcile.links_of(actor.user_id, Kind.EVENT, Link.local_id.startswith(f"{key}~"))
        incoming.release(links, key, {})
        if links:  # If the deletion was undone meanwhile, the series needs them again.
            changes.announce(actor.workspace_id, actor.user_id)

    try:
        reconcile.write(link, ours, send, then=None if ours else forget_exceptions)
    except Deleted:
        with transaction():
            reconcile.lock(actor, Kind.EVENT)
            incoming.take_deletion(actor, target or "")
        return True
    return False
