"""When a person's things are synced: on a change here, on Feishu's event, and once a day."""

import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from sqlalchemy import select, update

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.accounts.models import User
from app.core import clock, outbox
from app.core.db import Json, db, insert, transaction
from app.core.outbox import JobTopic
from app.core.queues import Queue
from app.core.shapes import is_storable
from app.feishu import quota
from app.feishu.calendar.sync import CalendarSync
from app.feishu.client import QUOTA_SPENT, FeishuError
from app.feishu.identity import grants, people
from app.feishu.identity.grants import ConsentLost
from app.feishu.models import Bot, Grant, SyncKind, SyncLink, SyncState
from app.feishu.sync.syncer import Syncer, locked_state, state_of
from app.feishu.tasks.remote import RemoteTask, TaskListing, Tasks
from app.feishu.tasks.sync import TaskSync

SYNC = JobTopic("feishu.sync", Queue.DELIVERY)
CATCH_UP = JobTopic("feishu.catch_up", Queue.DELIVERY)
CATCH_UP_EVERY = timedelta(days=1)

FIND_TASK = JobTopic("feishu.find_task", Queue.DELIVERY)
CREATED, REASSIGNED = "task_create", "task_assignees_update"
NOT_ARRIVALS = frozenset(
    {"task_deleted"}
    | {f"task_{each}_update" for each in ("completed", "summary", "desc", "start_due")}
    | {"task_followers_update", "task_reminders_update"}
)
"""Any other type may give someone a task that is not here yet."""
MAX_GUID = 100


SYNCERS: dict[SyncKind, type[Syncer]] = {SyncKind.EVENT: CalendarSync, SyncKind.TASK: TaskSync}


def start(actor: Actor) -> None:
    """After consent, and when the person asks: everything is read and tried again."""
    with transaction():
        lock_calendar(actor.user_id)
        for kind in SYNCERS:
            state = state_of(actor.user_id, kind)
            if state is None:
                state = SyncState(workspace_id=actor.workspace_id, user_id=actor.user_id, kind=kind)
                insert(state)
            state.subscribed, state.problem = False, None
            _request_read(state)
        db.session.execute(update(SyncLink).filter_by(user_id=actor.user_id).values(problem=None))
        _schedule_catch_up(actor.workspace_id, actor.user_id)


def stop(actor: Actor) -> None:
    """The links of what was made here stay, so that connecting again doubles nothing."""
    for syncer in SYNCERS.values():
        syncer(actor).remove()
    theirs = update(SyncState).filter_by(user_id=actor.user_id)
    db.session.execute(
        theirs.values(cursor=None, synced_at=None, problem=None, unread=[], announced=[])
    )
    outbox.cancel(_catch_up_timer(actor.user_id))


def calendar_changed(bot: Bot, remote_id: str, create_time: object) -> None:
    """Feishu says that something has changed there. It may be late, repeated or our own write."""
    at = clock.real_now()
    if re.fullmatch("[0-9]{13}", milliseconds := str(create_time)):
        at = min(at, datetime.fromtimestamp(int(milliseconds) / 1000, UTC))
    meant = select(SyncState.user_id).filter_by(
        workspace_id=bot.workspace_id, kind=SyncKind.EVENT, remote_id=remote_id
    )
    for user_id in db.session.scalars(meant).all() if is_storable(remote_id) else ():
        with transaction():
            if state := locked_state(user_id, SyncKind.EVENT):
                state.cued_at = max(at, state.cued_at or at)
                _request_read(state)


def send_own_tasks(actor: Actor, *, wanted: bool) -> None:
    """Those that Feishu has already stay in step."""
    with transaction():
        lock_calendar(actor.user_id)
        if state := state_of(actor.user_id, SyncKind.TASK):
            state.sends_own = wanted
            _queue(actor.workspace_id, actor.user_id, SyncKind.TASK)


def changed_here(user_id: str) -> None:
    colleagues = select(Grant.user_id, Grant.workspace_id).join(
        User, User.workspace_id == Grant.workspace_id
    )
    connected = dict(db.session.execute(colleagues.where(User.id == user_id)).all())
    for workspace_id in set(connected.values()):
        for kind, syncer in SYNCERS.items():
            for each in sorted(connected.keys() & {user_id, *syncer.others(workspace_id, user_id)}):
                with acting_for(each) as actor, transaction():
                    if (state := locked_state(each, kind)) and syncer(actor).has_news(state):
                        _queue(workspace_id, each, kind)


def run(user_id: str, kind: str) -> None:
    client, which = grants.client_for(user_id), SyncKind(kind)
    if client is None or quota.usage(client.workspace_id).spent:
        return  # New consent or new quota starts it again.
    with acting_for(user_id) as actor:
        try:
            has_more = SYNCERS[which](actor).run(client)
        except ConsentLost:
            return
        except FeishuError as error:
            _report(user_id, which, None if error.code == QUOTA_SPENT else str(error))
            error.retry_job()
            return
    with transaction():
        _report(user_id, which, None)
        if has_more:
            _queue(actor.workspace_id, user_id, which)


def catch_up(user_id: str) -> None:
    """For lost events, and for a sync that gave up."""
    with transaction():
        lock_calendar(user_id)
        grant = grants.of(user_id)
        if grant is None:
            return
        _schedule_catch_up(grant.workspace_id, user_id)
        for state in db.session.scalars(select(SyncState).filter_by(user_id=user_id)).all():
            _request_read(state)
    if (client := grants.client_for(user_id)) and quota.usage(client.workspace_id).spent:
        with suppress(FeishuError):
            client.keep_alive()


def resume(workspace_id: str) -> None:
    """The quota is back."""
    connected = select(Grant.user_id).filter_by(workspace_id=workspace_id)
    for user_id in db.session.scalars(connected).all():
        catch_up(user_id)


def _request_read(state: SyncState) -> None:
    state.cues += 1
    _queue(state.workspace_id, state.user_id, state.kind)


def _queue(workspace_id: str, user_id: str, kind: SyncKind) -> None:
    """A burst makes one row, and one person's syncs never run side by side."""
    name = f"feishu-sync:{kind}:{user_id}"
    with clock.pretend(None):  # Feishu lives in real time.
        outbox.send(SYNC, workspace_id, timer=name, ordering_key=name, user_id=user_id, kind=kind)


def _schedule_catch_up(workspace_id: str, user_id: str) -> None:
    with clock.pretend(None):
        at = clock.real_now() + CATCH_UP_EVERY
        outbox.send(CATCH_UP, workspace_id, at=at, timer=_catch_up_timer(user_id), user_id=user_id)


def _catch_up_timer(user_id: str) -> str:
    return f"feishu-catch-up:{user_id}"


def _report(user_id: str, kind: SyncKind, problem: str | None) -> None:
    with transaction():
        theirs = update(SyncState).filter_by(user_id=user_id, kind=kind)
        db.session.execute(theirs.values(problem=problem))


def task_changed(bot: Bot, event: Json) -> None:
    guid, given = event.get("task_guid"), event.get("event_types")
    if not (isinstance(guid, str) and 0 < len(guid) <= MAX_GUID and is_storable(guid)):
        return
    types = set(map(str, given)) if isinstance(given, list) and given else {REASSIGNED}
    links = _links(bot.workspace_id, guid)
    if links and types == {CREATED}:
        return
    is_ours = any(link.born_here for link in links)
    for user_id in sorted(link.user_id for link in links):
        _announce_task(user_id, guid)
    may_arrive = types & {CREATED, REASSIGNED} if links else types - NOT_ARRIVALS
    if may_arrive and not is_ours:
        with transaction():
            timer = f"feishu-find:{bot.workspace_id}:{guid}"
            outbox.send(
                FIND_TASK, bot.workspace_id, timer=timer, workspace_id=bot.workspace_id, guid=guid
            )


def find_task(workspace_id: str, guid: str) -> None:
    """Ask as each person until one may read it. With little quota, the daily list will bring it."""
    links = _links(workspace_id, guid)
    if any(link.born_here for link in links):
        return
    holders = {link.user_id for link in links}
    for user_id in _likeliest_first(workspace_id, holders):
        if quota.is_short(workspace_id) or quota.usage(workspace_id).spent:
            return
        if task := _read_as(user_id, guid):
            open_ids = people.open_ids(workspace_id)
            meant = {id_ for id_, open_id in open_ids.items() if open_id in task.assignees}
            for each in sorted((meant | {user_id} if task.mark else meant) - holders):
                _announce_task(each, guid)
            return


def _announce_task(user_id: str, guid: str) -> None:
    with transaction():
        if state := locked_state(user_id, SyncKind.TASK):
            state.announced = [*state.announced, guid]
            _queue(state.workspace_id, user_id, state.kind)


def _links(workspace_id: str, guid: str) -> list[SyncLink]:
    linked = select(SyncLink).filter_by(
        workspace_id=workspace_id, kind=SyncKind.TASK, remote_id=guid
    )
    return list(db.session.scalars(linked))


def _likeliest_first(workspace_id: str, holders: set[str]) -> list[str]:
    of_tasks = select(SyncLink.user_id).filter_by(workspace_id=workspace_id, kind=SyncKind.TASK)
    sure = holders.union(db.session.scalars(of_tasks.where(SyncLink.sending.is_not(None))))
    given = Counter(db.session.scalars(of_tasks.filter_by(born_here=False)))
    connected = grants.connected(workspace_id)
    return sorted(connected, key=lambda id_: (id_ not in sure, -given[id_], id_))


def _read_as(user_id: str, guid: str) -> RemoteTask | None:
    client, reading = grants.client_for(user_id), TaskListing()
    with acting_for(user_id) as actor:
        try:
            if client:
                Tasks(client, actor.zone).fetch(guid, reading)
        except FeishuError as error:
            error.retry_job()
    return reading.found.get(guid)
