"""One round of a person's tasks: note what changed here, read Feishu, and send the rest."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import changes
from app.core import clock
from app.core.db import db, transaction
from app.feishu import quota
from app.feishu.identity.grants import UserClient
from app.feishu.sync import reconcile
from app.feishu.sync.models import Kind, Link, SyncState
from app.feishu.sync.reconcile import State, Write, Written
from app.feishu.tasks import incoming, local
from app.feishu.tasks.local import Side
from app.feishu.tasks.remote import Reading, Tasks
from app.tasks import records
from app.tasks.models import Task

LATELY = timedelta(weeks=2)

Pending = list[tuple[Link, State]]

others = local.keepers


def look(actor: Actor) -> bool:
    state = reconcile.state_of(actor.user_id, Kind.TASK)
    return bool(state and _pending(_side(actor, state)))


def run(actor: Actor, client: UserClient) -> bool:
    feishu = Tasks(client, actor.zone)
    with transaction():
        state = reconcile.lock(actor, Kind.TASK)
        side = _side(actor, state)
        pending = _pending(side)
    if not state.subscribed:
        feishu.subscribe()
    if state.cues or state.announced or not state.subscribed or _to_read(pending):
        pending = _read(feishu, side, state, pending)
    return any([_send(actor, feishu, link, ours) for link, ours in pending])  # noqa: C419


def remove(actor: Actor) -> None:
    side = Side(actor)
    for link in [link for link in side.links.values() if not link.born_here]:
        task = side.tasks.get(link.local_id)
        if task and task.project_id:
            link.born_here = True
            continue
        if task and not task.deleted_at:
            records.remove(actor, task.id)
        side.unlink(link)


def unsent(actor: Actor, task_ids: Collection[str]) -> list[str | None]:
    """For each of these tasks that the person keeps and Feishu lacks, why it was refused."""
    links = select(Link).join(Task, local.LINKED).where(Link.user_id == actor.user_id)
    links = links.where(Task.id.in_(task_ids), Link.born_here | Task.deleted_at.is_(None))
    return [link.problem for link in db.session.scalars(links) if link.is_pending]


def _side(actor: Actor, state: SyncState) -> Side:
    local.take_over(actor)
    side = Side(actor)
    side.link_new(own_too=state.sends_own)
    return side


def _pending(side: Side) -> Pending:
    """Bring the links up to date with our side, and list those to send."""
    pending = []
    db.session.flush()
    for link in [*side.links.values()]:
        task, ours = side.tasks.get(link.local_id), side.state(link)
        if task:
            link.memo, link.born_here = (
                {"version": task.version},
                link.born_here or bool(task.project_id),
            )
        if side.is_paused(link):
            if not link.agreed and link.sending is None:
                side.unlink(link)
            continue
        if reconcile.digests(ours) != link.seen:
            changed_for = task and task.owner_id
            reconcile.notice(link, ours, changes.last_announced(changed_for or link.user_id))
        if link.is_pending:
            pending += [] if link.problem else [(link, ours)]
        elif not link.agreed:
            side.unlink(link)
    db.session.flush()
    return pending


def _to_read(pending: Pending) -> list[Link]:
    """A new task is looked for too, since its link may have gone with its keeper's account."""
    return [
        link
        for link, _ours in pending
        if reconcile.needs_reading(link) or not (link.agreed or quota.is_short(link.workspace_id))
    ]


def _read(feishu: Tasks, side: Side, state: SyncState, pending: Pending) -> Pending:
    actor, cues, announced, is_asked = side.actor, state.cues, state.announced, not state.subscribed
    first = _to_read(pending)
    # `client_token` lasts five minutes, so a task that may have been made is found by its mark.
    unsure = {link.id for link in first if not link.agreed and link.sending is not None}
    wanted = {*announced, *(link.remote_id for link in first if link.agreed)}
    is_listed = is_asked or cues or any(not link.agreed for link in first)
    week = f"{clock.real_now():%G-%V}"
    is_week_new = cues > 0 and state.cursor != week and not quota.is_short(actor.workspace_id)
    if is_listed:
        wanted |= _to_check(side, is_asked=is_asked, is_week_new=is_week_new)
    finished_too = bool(unsure) or (is_asked and any(each.agreed for each in side.links.values()))
    reading = feishu.assigned(finished_too=finished_too) if is_listed else Reading()
    # Absence from the list proves nothing: it may be finished, handed on or deleted.
    for guid in sorted(filter(None, wanted)):
        if guid not in reading:
            feishu.fetch(guid, reading)
    with transaction():
        state = reconcile.lock(actor, Kind.TASK)
        _pending(side := _side(actor, state))
        incoming.take(side, reading)
        for link in side.links.values():
            if link.id in unsure:
                link.sending = None
        earlier = set() if is_listed else set(state.unread) - reading.tasks.keys()
        state.unread, state.synced_at = sorted(earlier | reading.unread), clock.real_now()
        state.cues, state.announced = state.cues - cues, state.announced[len(announced) :]
        state.subscribed = state.subscribed or is_asked
        state.cursor = week if is_asked or is_week_new else state.cursor
        return [each for each in _pending(side) if each[0].remote_id not in reading.unread]


def _to_check(side: Side, *, is_asked: bool, is_week_new: bool) -> set[str | None]:
    """Each costs a call if it is not listed, as an item that is kept for someone else never is."""

    def is_due(link: Link) -> bool:
        is_own, is_open = reconcile.holds(link, owner=side.me), reconcile.holds(link, done=False)
        if is_asked or (is_week_new and not is_own):
            return is_open or link.changed_at > clock.real_now() - LATELY
        return is_own and is_open

    usable = (link for link in side.links.values() if not (link.problem or side.is_paused(link)))
    return {link.remote_id for link in usable if is_due(link)}


def _send(actor: Actor, feishu: Tasks, link: Link, ours: State) -> bool:
    """Returns whether another round is needed."""
    with transaction():
        reconcile.lock(actor, Kind.TASK)
        if not reconcile.is_stored(link) or link.user_id != actor.user_id:
            return False
        guid, task_id = link.remote_id, link.local_id

    def send(write: Write) -> Written:
        if write.is_new or guid is None:
            made = feishu.create(write.state, write.key, task_id)
            return Written(made.guid, {**ours, **made.fields})
        if not write.state:
            feishu.delete(guid)
            return Written(guid, {})
        names = write.fields - {"owner"}
        answer = feishu.update(guid, ours, names).fields if names else {}
        if "owner" in write.fields:
            assignees = feishu.assign(guid, ours["owner"])
            if former := [
                a for a in assignees if a != ours["owner"] and reconcile.holds(link, owner=a)
            ]:
                feishu.unassign(guid, former)
        return Written(guid, {**ours, **answer})

    reconcile.write(link, ours, send)
    with transaction():
        state = reconcile.lock(actor, Kind.TASK)
        if not reconcile.is_stored(link):
            return False
        if link.problem and guid:
            # It may be deleted, or finished already, which Feishu refuses to do again.
            state.announced = [*state.announced, guid]
            return True
        task = db.session.get(Task, task_id)
        is_made = guid is None and link.remote_id is not None
        return bool(is_made and task and task.owner_id != actor.user_id)
