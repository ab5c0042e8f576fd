"""One round of a person's tasks: note what changed here, read Feishu, and send the rest.

A work item is one task in Feishu, whoever owns it. Its link stays with the person who made it
there, its keeper, because only a creator's rights outlast a change of owner.
"""

from collections.abc import Collection
from datetime import UTC, timedelta

from sqlalchemy import ColumnElement, Select, select

from app.accounts.actor import Actor, actor_of
from app.accounts.models import Membership, User
from app.agenda import changes
from app.core import clock, dates
from app.core.db import db, transaction
from app.core.errors import Refusal
from app.core.i18n import _
from app.feishu import quota
from app.feishu.identity import grants, people
from app.feishu.identity.grants import UserClient
from app.feishu.models import SyncKind, SyncLink, SyncState
from app.feishu.sync import reconcile
from app.feishu.sync.reconcile import RemoteWrite, Resolution, State, WriteResult
from app.feishu.tasks.remote import TRIAL, RemoteTask, TaskListing, Tasks, title_of
from app.tasks import records, work
from app.tasks.fields import TaskChanges, TaskFields
from app.tasks.models import HistoryEntry, Task

LINKED = (SyncLink.kind == SyncKind.TASK) & (SyncLink.local_id == Task.id)
IS_WORK_ITEM = Task.space_id.is_distinct_from(Task.owner_id)

LATELY = timedelta(weeks=2)

Pending = list[tuple[SyncLink, State]]


class LocalTasks:
    """One person's links, with their tasks as they are now."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.open_ids = actor, people.open_ids(actor.workspace_id)
        self.me = self.open_ids.get(actor.user_id, "")
        self.links = reconcile.links_of(actor.user_id, SyncKind.TASK)
        linked = select(Task).join(SyncLink, LINKED).where(SyncLink.user_id == actor.user_id)
        self.tasks = {task.id: task for task in db.session.scalars(linked)}

    def state(self, link: SyncLink) -> State:
        task = self.tasks.get(link.local_id)
        if task is None or task.deleted_at:
            return {}
        due = task.deadline_at
        return {
            "title": title_of(task.title),
            "due": due and due.astimezone(UTC).replace(microsecond=0),
            "done": task.completed_at is not None,
            # It is made as its keeper's, and handed on by a second write.
            "owner": self.open_ids.get(task.owner_id or "", "") if link.agreed else self.me,
        }

    def is_paused(self, link: SyncLink) -> bool:
        """The person has left its project, or has deleted a task that is Feishu's to keep."""
        task = self.tasks.get(link.local_id)
        if task is None:
            return False
        return task.space_id not in self.actor.spaces or bool(
            task.deleted_at and not link.born_here
        )

    def link(self, task: Task, both: State, *, born_here: bool = True) -> SyncLink:
        link = reconcile.add_link(self.actor, SyncKind.TASK, task.id, both, born_here=born_here)
        self.links[task.id], self.tasks[task.id] = link, task
        return link

    def unlink(self, link: SyncLink) -> None:
        db.session.delete(self.links.pop(link.local_id))

    def link_new(self, *, own_too: bool) -> None:
        actor = self.actor
        spaces = actor.spaces if own_too else actor.spaces - {actor.user_id}
        news = unlinked(Task.space_id.in_(spaces), Task.owner_id.in_(self.open_ids))
        tasks = db.session.scalars(news).all()
        connected = grants.connected(actor.workspace_id) if tasks else set()
        for task in tasks:
            if keeper_of(task, connected) == actor.user_id:
                self.link(task, {})

    def add(self, remote: RemoteTask) -> SyncLink:
        given = TaskFields(
            title=remote.fields["title"],
            deadline_at=remote.fields["due"],
            description=remote.description,
        )
        both = {**remote.fields, "owner": self.me}
        return self.link(records.add(self.actor, given), both, born_here=False)

    def write(self, task: Task, ours: State, state: State) -> bool:
        """Returns whether all of `state` could be taken."""
        actor = self.actor
        if not state:
            return task.project_id is None and bool(records.remove(actor, task.id))
        if task.project_id:
            records.watch_history(task, None)  # Feishu does not say who changed it.
        columns = {"title": "title", "due": "deadline_at"}
        if given := {column: state[n] for n, column in columns.items() if state[n] != ours[n]}:
            records.change(actor, task.id, TaskChanges(**given))
        if state["done"] != ours["done"]:
            (records.complete if state["done"] else records.reopen)(actor, task.id)
        return state["owner"] == ours["owner"] or self._assign(task, state["owner"])

    def _assign(self, task: Task, open_id: str) -> bool:
        if task.project_id and not open_id:
            with records.editing(self.actor, task.id):
                records.unassign(task)
            return True
        owner_id = next((id_ for id_, each in self.open_ids.items() if each == open_id), "")
        try:
            if owner_id != task.owner_id:
                work.assign(self.actor, task.id, owner_id)
        except Refusal:
            return False
        return True


def unlinked(*where: ColumnElement[bool]) -> Select[Task]:
    """Finished tasks are left alone."""
    is_open = Task.completed_at.is_(None) & Task.deleted_at.is_(None) & records.not_archived()
    return select(Task).where(*where, is_open, ~select(SyncLink.id).where(LINKED).exists())


def keeper_of(task: Task, connected: set[str]) -> str | None:
    """Its owner, or else whoever assigned it, or else any member, if they have connected."""
    if task.owner_id in connected:
        return task.owner_id
    members = select(Membership.user_id).filter_by(project_id=task.space_id)
    able = connected.intersection(db.session.scalars(members))
    gave = select(HistoryEntry.user_id).filter_by(task_id=task.id, owner_id=task.owner_id)
    gave = gave.where(HistoryEntry.owner_before_id.is_distinct_from(HistoryEntry.owner_id))
    giver = db.session.scalar(gave.order_by(HistoryEntry.id.desc()).limit(1)) if able else None
    return giver if giver in able else min(able, default=None)


def keepers(workspace_id: str, user_id: str) -> set[str]:
    """Those who keep an item that has changed since they looked, or should keep one of these."""
    behind = (
        select(SyncLink.user_id).join(Task, LINKED).where(SyncLink.workspace_id == workspace_id)
    )
    behind = behind.where(SyncLink.memo["version"].as_integer().is_distinct_from(Task.version))
    tasks = db.session.scalars(unlinked(Task.owner_id == user_id, IS_WORK_ITEM)).all()
    connected = grants.connected(workspace_id) if tasks else set()
    first = (keeper_of(task, connected) for task in tasks)
    return {*db.session.scalars(behind), *filter(None, first)}


def take_over(actor: Actor) -> None:
    """An owner keeps the items whose keeper has disconnected or left, if Feishu lets them."""
    theirs = select(SyncLink, Task).join(Task, LINKED).where(SyncLink.user_id != actor.user_id)
    theirs = theirs.where(Task.owner_id == actor.user_id, Task.space_id.in_(actor.spaces))
    rows = db.session.execute(theirs).all()
    connected = grants.connected(actor.workspace_id) if rows else set()
    grant = grants.of(actor.user_id) if actor.user_id in connected else None
    present = connected.intersection(link.user_id for link, _task in rows)
    spaces = {id_: actor_of(db.session.get_one(User, id_)).spaces for id_ in present}
    for link, task in rows if grant else ():
        is_unmade = not link.agreed and link.sending is None
        may_edit = is_unmade or (grant and reconcile.holds(link, owner=grant.open_id))
        if may_edit and task.space_id not in spaces.get(link.user_id, ()):
            link.user_id = actor.user_id
    db.session.flush()


def take(side: LocalTasks, reading: TaskListing) -> None:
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


def _mirror(side: LocalTasks, remote: RemoteTask) -> None:
    if side.me not in remote.assignees or remote.fields["done"] or remote.mark == TRIAL:
        return
    kept = select(SyncLink.id).join(Task, LINKED).where(SyncLink.remote_id == remote.guid)
    is_here = IS_WORK_ITEM & Task.space_id.in_(side.actor.spaces)
    if db.session.scalar(kept.where(is_here).limit(1)) is None:
        side.add(remote).remote_id = remote.guid


def _of_mark(side: LocalTasks, remote: RemoteTask) -> SyncLink | None:
    """A task that Canmou made, but whose id it never got or has lost. A copy of one is not."""
    link = side.links.get(remote.mark)
    if link is None and remote.mark:
        meant = unlinked(Task.id == remote.mark, Task.space_id.in_(side.actor.spaces))
        task = db.session.scalar(meant)
        link = side.link(task, {}) if task else None
    if link is None or link.agreed:
        return None
    if link.sending is None:
        link.agreed = link.remote = reconcile.digests(_theirs(side, link, remote))
    return link


def _theirs(side: LocalTasks, link: SyncLink, remote: RemoteTask) -> State:
    """Feishu may have several assignees. The owner is the one that it was, while they are one."""
    if not remote.fields or not (link.born_here or side.me in remote.assignees):
        return {}
    ours = side.state(link).get("owner")
    ranked = sorted(remote.assignees, key=lambda a: (not reconcile.holds(link, owner=a), a != ours))
    return {**remote.fields, "owner": next(iter(ranked), "")}


def _settle(side: LocalTasks, link: SyncLink, remote: RemoteTask) -> None:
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
            state, clash = side.state(link), Resolution.PUT_BACK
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


others = keepers


def look(actor: Actor) -> bool:
    state = reconcile.state_of(actor.user_id, SyncKind.TASK)
    return bool(state and _pending(_side(actor, state)))


def run(actor: Actor, client: UserClient) -> bool:
    feishu = Tasks(client, actor.zone)
    with transaction():
        state = reconcile.lock(actor, SyncKind.TASK)
        side = _side(actor, state)
        pending = _pending(side)
    if not state.subscribed:
        feishu.subscribe()
    if state.cues or state.announced or not state.subscribed or _to_read(pending):
        pending = _read(feishu, side, state, pending)
    return any([_send(actor, feishu, link, ours) for link, ours in pending])  # noqa: C419


def remove(actor: Actor) -> None:
    side = LocalTasks(actor)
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
    links = select(SyncLink).join(Task, LINKED).where(SyncLink.user_id == actor.user_id)
    links = links.where(Task.id.in_(task_ids), SyncLink.born_here | Task.deleted_at.is_(None))
    return [link.problem for link in db.session.scalars(links) if link.is_pending]


def _side(actor: Actor, state: SyncState) -> LocalTasks:
    take_over(actor)
    side = LocalTasks(actor)
    side.link_new(own_too=state.sends_own)
    return side


def _pending(side: LocalTasks) -> Pending:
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


def _to_read(pending: Pending) -> list[SyncLink]:
    """A new task is looked for too, since its link may have gone with its keeper's account."""
    return [
        link
        for link, _ours in pending
        if reconcile.needs_reading(link) or not (link.agreed or quota.is_short(link.workspace_id))
    ]


def _read(feishu: Tasks, side: LocalTasks, state: SyncState, pending: Pending) -> Pending:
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
    reading = feishu.assigned(finished_too=finished_too) if is_listed else TaskListing()
    # Absence from the list proves nothing: it may be finished, handed on or deleted.
    for guid in sorted(filter(None, wanted)):
        if guid not in reading:
            feishu.fetch(guid, reading)
    with transaction():
        state = reconcile.lock(actor, SyncKind.TASK)
        _pending(side := _side(actor, state))
        take(side, reading)
        for link in side.links.values():
            if link.id in unsure:
                link.sending = None
        earlier = set() if is_listed else set(state.unread) - reading.tasks.keys()
        state.unread, state.synced_at = sorted(earlier | reading.unread), clock.real_now()
        state.cues, state.announced = state.cues - cues, state.announced[len(announced) :]
        state.subscribed = state.subscribed or is_asked
        state.cursor = week if is_asked or is_week_new else state.cursor
        return [each for each in _pending(side) if each[0].remote_id not in reading.unread]


def _to_check(side: LocalTasks, *, is_asked: bool, is_week_new: bool) -> set[str | None]:
    """Each costs a call if it is not listed, as an item that is kept for someone else never is."""

    def is_due(link: SyncLink) -> bool:
        is_own, is_open = reconcile.holds(link, owner=side.me), reconcile.holds(link, done=False)
        if is_asked or (is_week_new and not is_own):
            return is_open or link.changed_at > clock.real_now() - LATELY
        return is_own and is_open

    usable = (link for link in side.links.values() if not (link.problem or side.is_paused(link)))
    return {link.remote_id for link in usable if is_due(link)}


def _send(actor: Actor, feishu: Tasks, link: SyncLink, ours: State) -> bool:
    """Returns whether another round is needed."""
    with transaction():
        reconcile.lock(actor, SyncKind.TASK)
        if not reconcile.is_stored(link) or link.user_id != actor.user_id:
            return False
        guid, task_id = link.remote_id, link.local_id

    def send(write: RemoteWrite) -> WriteResult:
        if write.is_new or guid is None:
            made = feishu.create(write.state, write.key, task_id)
            return WriteResult(made.guid, {**ours, **made.fields})
        if not write.state:
            feishu.delete(guid)
            return WriteResult(guid, {})
        names = write.fields - {"owner"}
        answer = feishu.update(guid, ours, names).fields if names else {}
        if "owner" in write.fields:
            assignees = feishu.assign(guid, ours["owner"])
            if former := [
                a for a in assignees if a != ours["owner"] and reconcile.holds(link, owner=a)
            ]:
                feishu.unassign(guid, former)
        return WriteResult(guid, {**ours, **answer})

    reconcile.write(link, ours, send)
    with transaction():
        state = reconcile.lock(actor, SyncKind.TASK)
        if not reconcile.is_stored(link):
            return False
        if link.problem and guid:
            # It may be deleted, or finished already, which Feishu refuses to do again.
            state.announced = [*state.announced, guid]
            return True
        task = db.session.get(Task, task_id)
        is_made = guid is None and link.remote_id is not None
        return bool(is_made and task and task.owner_id != actor.user_id)
