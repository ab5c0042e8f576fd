"""Feishu's event names a task and nobody, so whose it is has to be found."""

from collections import Counter

from sqlalchemy import select

from app.accounts.actor import acting_for
from app.core import outbox
from app.core.db import Json, db, transaction
from app.core.outbox import Topic, TryAgain
from app.core.queues import Queue
from app.core.shapes import is_storable
from app.feishu import quota
from app.feishu.client import FeishuError
from app.feishu.identity import grants, people
from app.feishu.models import Bot
from app.feishu.sync import service
from app.feishu.sync.models import Kind, Link
from app.feishu.tasks.remote import Reading, RemoteTask, Tasks

FIND = Topic("feishu.find_task", Queue.DELIVERY)
CREATED, REASSIGNED = "task_create", "task_assignees_update"
NOT_ARRIVALS = frozenset(
    {"task_deleted"}
    | {f"task_{each}_update" for each in ("completed", "summary", "desc", "start_due")}
    | {"task_followers_update", "task_reminders_update"}
)
"""Any other type may give someone a task that is not here yet."""
MAX_GUID = 100


def heard(bot: Bot, event: Json) -> None:
    guid, given = event.get("task_guid"), event.get("event_types")
    if not (isinstance(guid, str) and 0 < len(guid) <= MAX_GUID and is_storable(guid)):
        return
    types = set(map(str, given)) if isinstance(given, list) and given else {REASSIGNED}
    links = _links(bot.workspace_id, guid)
    if links and types == {CREATED}:
        return
    is_ours = any(link.born_here for link in links)
    for user_id in sorted(link.user_id for link in links):
        service.heard_of(user_id, Kind.TASK, guid)
    may_arrive = types & {CREATED, REASSIGNED} if links else types - NOT_ARRIVALS
    if may_arrive and not is_ours:
        with transaction():
            timer = f"feishu-find:{bot.workspace_id}:{guid}"
            outbox.send(
                FIND, bot.workspace_id, timer=timer, workspace_id=bot.workspace_id, guid=guid
            )


def find(workspace_id: str, guid: str) -> None:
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
                service.heard_of(each, Kind.TASK, guid)
            return


def _links(workspace_id: str, guid: str) -> list[Link]:
    linked = select(Link).filter_by(workspace_id=workspace_id, kind=Kind.TASK, remote_id=guid)
    return list(db.session.scalars(linked))


def _likeliest_first(workspace_id: str, holders: set[str]) -> list[str]:
    of_tasks = select(Link.user_id).filter_by(workspace_id=workspace_id, kind=Kind.TASK)
    sure = holders.union(db.session.scalars(of_tasks.where(Link.sending.is_not(None))))
    given = Counter(db.session.scalars(of_tasks.filter_by(born_here=False)))
    connected = grants.connected(workspace_id)
    return sorted(connected, key=lambda id_: (id_ not in sure, -given[id_], id_))


def _read_as(user_id: str, guid: str) -> RemoteTask | None:
    client, reading = grants.client_for(user_id), Reading()
    with acting_for(user_id) as actor:
        try:
            if client:
                Tasks(client, actor.zone).fetch(guid, reading)
        except FeishuError as error:
            if error.retry:
                raise TryAgain(str(error), after_seconds=error.after_seconds) from error
    return reading.tasks.get(guid)
