"""Taking Feishu's tasks in, in the caller's transaction, under the person's lock."""

from sqlalchemy import select

from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.feishu.sync import reconcile
from app.feishu.sync.models import Link
from app.feishu.sync.reconcile import Clash, State
from app.feishu.tasks import local
from app.feishu.tasks.local import Side
from app.feishu.tasks.remote import TRIAL, Reading, RemoteTask
from app.tasks import work
from app.tasks.models import Task


def take(side: Side, reading: Reading) -> None:
    """The links must have been brought up to date with our side first."""
    by_remote = {link.remote_id: link for link in side.links.values()}
    for guid, remote in reading.tasks.items():
        link = by_remote.get(guid) or _of_mark(side, remote)
        if link is None:
            _mirror(side, remote)
        elif not side.is_paused(link):
            link.remote_id = guid
            _settle(side, link, remote)
    for link in filter(None, map(by_remote.get, reading.closed)):
        if link.born_here:
            link.sending, link.problem = None, _("You may no longer see this task in Feishu.")
        elif not side.is_paused(link):
            _settle(side, link, RemoteTask(link.remote_id or "", {}))


def _mirror(side: Side, remote: RemoteTask) -> None:
    if side.me not in remote.assignees or remote.fields["done"] or remote.mark == TRIAL:
        return
    kept = select(Link.id).join(Task, local.LINKED).where(Link.remote_id == remote.guid)
    is_here = local.IS_WORK_ITEM & Task.space_id.in_(side.actor.spaces)
    if db.session.scalar(kept.where(is_here).limit(1)) is None:
        side.add(remote).remote_id = remote.guid


def _of_mark(side: Side, remote: RemoteTask) -> Link | None:
    """A task that Canmou made, but whose id it never got or has lost. A copy of one is not."""
    link = side.links.get(remote.mark)
    if link is None and remote.mark:
        meant = local.unlinked(Task.id == remote.mark, Task.space_id.in_(side.actor.spaces))
        task = db.session.scalar(meant)
        link = side.link(task, {}) if task else None
    if link is None or link.agreed:
        return None
    if link.sending is None:
        link.agreed = link.remote = reconcile.digests(_theirs(side, link, remote))
    return link


def _theirs(side: Side, link: Link, remote: RemoteTask) -> State:
    """Feishu may have several assignees. The owner is the one that it was, while they are one."""
    if not remote.fields or not (link.born_here or side.me in remote.assignees):
        return {}
    ours = side.state(link).get("owner")
    ranked = sorted(remote.assignees, key=lambda a: (not reconcile.holds(link, owner=a), a != ours))
    return {**remote.fields, "owner": next(iter(ranked), "")}


def _settle(side: Side, link: Link, remote: RemoteTask) -> None:
    task, before = side.tasks.get(link.local_id), link.remote
    ours, theirs = side.state(link), _theirs(side, link, remote)
    # A deleted task's words are erased here, and Feishu restores nothing.
    state, clash = reconcile.settle(link, ours, theirs, remote.updated_at, deletion_wins=True)
    link.sending, link.problem = None, link.problem if link.remote == before else None
    if not theirs:
        link.remote_id = None
    if task is None or not ours:
        return
    if state != ours:
        if side.write(task, ours, state):
            link.seen = reconcile.digests(state)
            link.changed_at = link.changed_at if link.is_pending else clock.real_now()
        elif state or task.is_open:
            state, clash = side.state(link), Clash.PUT_BACK
        else:
            side.unlink(link)
            return
    if clash:
        # A notice about a deleted task would be erased with it.
        about, path = (task.id, f"/projects/items/{task.id}") if state else (link.id, "/tasks")
        outcome = _in_words(task) if state else _("It is deleted.")
        reconcile.tell(side.actor, about, (state or ours)["title"], clash, outcome, path)


def _in_words(task: Task) -> str:
    parts = [work.status_names()[task.status]]
    parts += [_("Due %(when)s", when=dates.when(task.deadline_at))] if task.deadline_at else []
    parts += [work.owner_name(task.owner_id)] if task.project_id else []
    return " · ".join(parts)
