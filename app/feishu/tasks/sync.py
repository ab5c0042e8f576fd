"""Keeping a person's tasks in step with Feishu Tasks.

A work item is one task in Feishu, whoever owns it. Its link stays with the person who made it
there, its keeper, because only a creator's rights outlast a change of owner.
"""

from datetime import UTC, timedelta

from sqlalchemy import ColumnElement, Select, select

from app.accounts.actor import Actor, actor_of
from app.accounts.models import Membership, User
from app.agenda import changes
from app.core import clock, dates
from app.core.db import db
from app.core.errors import Refusal
from app.core.i18n import _
from app.feishu import quota
from app.feishu.identity import grants, people
from app.feishu.identity.grants import UserClient
from app.feishu.models import SyncKind, SyncLink, SyncState
from app.feishu.sync import reconcile
from app.feishu.sync.reconcile import RemoteWrite, Resolution, State, WriteResult
from app.feishu.sync.syncer import Pending, Syncer
from app.feishu.tasks.remote import TRIAL, RemoteTask, TaskListing, Tasks, title_of
from app.tasks import ownership, records
from app.tasks.fields import TaskChanges, TaskFields
from app.tasks.models import HistoryEntry, Task

LINKED = (SyncLink.kind == SyncKind.TASK) & (SyncLink.local_id == Task.id)
IS_WORK_ITEM = Task.space_id.is_distinct_from(Task.owner_id)

LATELY = timedelta(weeks=2)


class TaskSync(Syncer):
    kind = SyncKind.TASK

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor)
        self.tasks: dict[str, Task] = {}
        """The linked ones, by id."""
        self.open_ids: dict[str, str] = {}
        self.me = ""

    @staticmethod
    def others(workspace_id: str, user_id: str) -> set[str]:
        """The keepers of items that changed since they looked, and of this person's new items."""
        behind = (
            select(SyncLink.user_id).join(Task, LINKED).where(SyncLink.workspace_id == workspace_id)
        )
        behind = behind.where(SyncLink.memo["version"].as_integer().is_distinct_from(Task.version))
        tasks = db.session.scalars(_unlinked(Task.owner_id == user_id, IS_WORK_ITEM)).all()
        connected = grants.connected(workspace_id) if tasks else set()
        first = (_keeper_of(task, connected) for task in tasks)
        return {*db.session.scalars(behind), *filter(None, first)}

    def open(self, client: UserClient) -> None:
        self.feishu = Tasks(client, self.actor.zone)

    def load(self, state: SyncState) -> None:
        actor = self.actor
        _take_over(actor)
        self._load_linked()
        self.open_ids = people.open_ids(actor.workspace_id)
        self.me = self.open_ids.get(actor.user_id, "")
        spaces = actor.spaces if state.sends_own else actor.spaces - {actor.user_id}
        news = _unlinked(Task.space_id.in_(spaces), Task.owner_id.in_(self.open_ids))
        tasks = db.session.scalars(news).all()
        connected = grants.connected(actor.workspace_id) if tasks else set()
        for task in tasks:
            if _keeper_of(task, connected) == actor.user_id:
                self._link_task(task, {})

    def pending(self) -> Pending:
        pending = []
        db.session.flush()
        for link in [*self.links.values()]:
            task, ours = self.tasks.get(link.local_id), self._ours(link)
            if task:
                link.memo = {"version": task.version}
                link.born_here = link.born_here or bool(task.project_id)
            if self._is_paused(link):
                if not link.agreed and link.sending is None:
                    self.unlink(link)
                continue
            if reconcile.digests(ours) != link.seen:
                changed_for = task and task.owner_id
                reconcile.note_change(
                    link, ours, changes.last_announced(changed_for or link.user_id)
                )
            if link.is_pending:
                pending += [] if link.problem else [(link, ours)]
            elif not link.agreed:
                self.unlink(link)
        db.session.flush()
        return pending

    def read(self, state: SyncState, pending: Pending) -> Pending:
        cues, announced, is_asked = state.cues, state.announced, not state.subscribed
        is_short = quota.is_short(self.actor.workspace_id)
        # A new task is looked for too, since its link may have gone with its keeper's account.
        first = [
            link
            for link, _ours in pending
            if reconcile.needs_reading(link) or not (link.agreed or is_short)
        ]
        if not (cues or announced or is_asked or first):
            return pending
        if is_asked:
            self.feishu.subscribe()
        # `client_token` lasts five minutes, so a task that may have been made is found by its mark.
        unsure = {link.id for link in first if not link.agreed and link.sending is not None}
        wanted = {*announced, *(link.remote_id for link in first if link.agreed)}
        week = f"{clock.real_now():%G-%V}"
        is_week_new = cues > 0 and state.cursor != week and not is_short
        listing = TaskListing()
        if is_asked or cues or any(not link.agreed for link in first):
            wanted |= self._to_check(is_asked=is_asked, is_week_new=is_week_new)
            is_known = any(each.agreed for each in self.links.values())
            listing = self.feishu.assigned(finished_too=bool(unsure) or (is_asked and is_known))
        # Absence from the list proves nothing: it may be finished, handed on or deleted.
        for guid in sorted(filter(None, wanted)):
            if guid not in listing:
                self.feishu.fetch(guid, listing)
        with self.taking(listing, cues) as state:
            self._take(listing)
            for link in self.links.values():
                if link.id in unsure:
                    link.sending = None
            state.announced = state.announced[len(announced) :]
            state.subscribed = state.subscribed or is_asked
            state.cursor = week if is_asked or is_week_new else state.cursor
            return [each for each in self.pending() if each[0].remote_id not in listing.unread]

    def send(self, link: SyncLink, ours: State) -> bool:
        actor, feishu = self.actor, self.feishu
        with self.locked():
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
                others = (one for one in feishu.assign(guid, ours["owner"]) if one != ours["owner"])
                if former := [one for one in others if reconcile.holds(link, owner=one)]:
                    feishu.unassign(guid, former)
            return WriteResult(guid, {**ours, **answer})

        reconcile.write(link, ours, send)
        with self.locked() as state:
            if not reconcile.is_stored(link):
                return False
            if link.problem and guid:
                # It may be deleted, or finished already, which Feishu refuses to do again.
                state.announced = [*state.announced, guid]
                return True
            task = db.session.get(Task, task_id)
            is_made = guid is None and link.remote_id is not None
            return bool(is_made and task and task.owner_id != actor.user_id)

    def remove(self) -> None:
        self._load_linked()
        for link in [link for link in self.links.values() if not link.born_here]:
            task = self.tasks.get(link.local_id)
            if task and task.project_id:
                link.born_here = True
                continue
            if task and not task.deleted_at:
                records.remove(self.actor, task.id)
            self.unlink(link)

    def unsent(self, local_ids: set[str]) -> list[str | None]:
        links = select(SyncLink).join(Task, LINKED).where(SyncLink.user_id == self.actor.user_id)
        links = links.where(Task.id.in_(local_ids), SyncLink.born_here | Task.deleted_at.is_(None))
        return [link.problem for link in db.session.scalars(links) if link.is_pending]

    def _load_linked(self) -> None:
        self.links = self.stored_links()
        linked = select(Task).join(SyncLink, LINKED).where(SyncLink.user_id == self.actor.user_id)
        self.tasks = {task.id: task for task in db.session.scalars(linked)}

    def _link_task(self, task: Task, both: State, *, born_here: bool = True) -> SyncLink:
        self.tasks[task.id] = task
        return self.link(task.id, both, born_here=born_here)

    def _ours(self, link: SyncLink) -> State:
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

    def _is_paused(self, link: SyncLink) -> bool:
        """The person has left its project, or has deleted a task that is Feishu's to keep."""
        task = self.tasks.get(link.local_id)
        if task is None:
            return False
        return task.space_id not in self.actor.spaces or bool(
            task.deleted_at and not link.born_here
        )

    def _to_check(self, *, is_asked: bool, is_week_new: bool) -> set[str | None]:
        """Feishu's ids of tasks to read. Others' items are never listed, so each costs a call."""

        def is_due(link: SyncLink) -> bool:
            is_own = reconcile.holds(link, owner=self.me)
            is_open = reconcile.holds(link, done=False)
            if is_asked or (is_week_new and not is_own):
                return is_open or link.changed_at > clock.real_now() - LATELY
            return is_own and is_open

        usable = (
            link for link in self.links.values() if not (link.problem or self._is_paused(link))
        )
        return {link.remote_id for link in usable if is_due(link)}

    def _take(self, listing: TaskListing) -> None:
        by_remote = {link.remote_id: link for link in self.links.values()}
        for guid, remote in listing.found.items():
            link = by_remote.get(guid) or self._of_mark(remote)
            if link is None:
                self._mirror(remote)
            elif not self._is_paused(link):
                link.remote_id = guid
                self._settle(link, remote)
        for link in filter(None, map(by_remote.get, listing.closed)):
            if link.born_here:
                link.sending, link.problem = None, _("You may no longer see this task in Feishu.")
            elif not self._is_paused(link):
                self._settle(link, RemoteTask(link.remote_id or "", {}))

    def _mirror(self, remote: RemoteTask) -> None:
        if self.me not in remote.assignees or remote.fields["done"] or remote.mark == TRIAL:
            return
        kept = select(SyncLink.id).join(Task, LINKED).where(SyncLink.remote_id == remote.guid)
        is_here = IS_WORK_ITEM & Task.space_id.in_(self.actor.spaces)
        if db.session.scalar(kept.where(is_here).limit(1)) is None:
            title, due = remote.fields["title"], remote.fields["due"]
            given = TaskFields(title=title, deadline_at=due, description=remote.description)
            task, both = records.add(self.actor, given), {**remote.fields, "owner": self.me}
            self._link_task(task, both, born_here=False).remote_id = remote.guid

    def _of_mark(self, remote: RemoteTask) -> SyncLink | None:
        link = self.links.get(remote.mark)
        if link is None and remote.mark:
            meant = _unlinked(Task.id == remote.mark, Task.space_id.in_(self.actor.spaces))
            task = db.session.scalar(meant)
            link = self._link_task(task, {}) if task else None
        return reconcile.adopt(link, self._theirs(link, remote)) if link else None

    def _theirs(self, link: SyncLink, remote: RemoteTask) -> State:
        """Feishu allows several assignees. The last known owner counts while among them."""
        if not remote.fields or not (link.born_here or self.me in remote.assignees):
            return {}
        ours = self._ours(link).get("owner")
        ranked = sorted(
            remote.assignees, key=lambda a: (not reconcile.holds(link, owner=a), a != ours)
        )
        return {**remote.fields, "owner": next(iter(ranked), "")}

    def _settle(self, link: SyncLink, remote: RemoteTask) -> None:
        task, before = self.tasks.get(link.local_id), link.remote
        ours, theirs = self._ours(link), self._theirs(link, remote)
        # A deleted task's words are erased here, and Feishu restores nothing.
        state, clash = reconcile.settle(link, ours, theirs, remote.updated_at, deletion_wins=True)
        link.sending, link.problem = None, link.problem if link.remote == before else None
        if not theirs:
            link.remote_id = None
        if task is None or not ours:
            return
        if state != ours:
            if self._write(task, ours, state):
                link.seen = reconcile.digests(state)
                link.changed_at = link.changed_at if link.is_pending else clock.real_now()
            elif state or task.is_open:
                state, clash = self._ours(link), Resolution.PUT_BACK
            else:
                self.unlink(link)
                return
        if clash:
            # A notice about a deleted task would be erased with it.
            about, path = (task.id, f"/projects/items/{task.id}") if state else (link.id, "/tasks")
            self.tell(
                about, (state or ours)["title"], clash, _in_words(task) if state else None, path
            )

    def _write(self, task: Task, ours: State, state: State) -> bool:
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
                ownership.assign(self.actor, task.id, owner_id)
        except Refusal:
            return False
        return True


def _unlinked(*where: ColumnElement[bool]) -> Select[Task]:
    """Finished tasks are left alone."""
    is_open = Task.completed_at.is_(None) & Task.deleted_at.is_(None) & records.not_archived()
    return select(Task).where(*where, is_open, ~select(SyncLink.id).where(LINKED).exists())


def _keeper_of(task: Task, connected: set[str]) -> str | None:
    """Its owner, or else whoever assigned it, or else any member, if they have connected."""
    if task.owner_id in connected:
        return task.owner_id
    members = select(Membership.user_id).filter_by(project_id=task.space_id)
    able = connected.intersection(db.session.scalars(members))
    gave = select(HistoryEntry.user_id).filter_by(task_id=task.id, owner_id=task.owner_id)
    gave = gave.where(HistoryEntry.owner_before_id.is_distinct_from(HistoryEntry.owner_id))
    giver = db.session.scalar(gave.order_by(HistoryEntry.id.desc()).limit(1)) if able else None
    return giver if giver in able else min(able, default=None)


def _take_over(actor: Actor) -> None:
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


def _in_words(task: Task) -> str:
    parts = [ownership.status_names()[task.status]]
    parts += [_("Due %(when)s", when=dates.when(task.deadline_at))] if task.deadline_at else []
    parts += [ownership.owner_name(task.owner_id)] if task.project_id else []
    return " · ".join(parts)
