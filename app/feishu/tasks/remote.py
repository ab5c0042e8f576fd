"""Feishu's side of a person's tasks: its requests, and its tasks in our terms."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, time
from functools import partial
from urllib.parse import quote
from zoneinfo import ZoneInfo

from app.agenda.ics.events import tidy
from app.core import clock
from app.core.db import Json
from app.core.i18n import _
from app.core.installation import public_url
from app.core.shapes import END_OF_DAY, FIRST_YEAR, LAST_YEAR
from app.feishu.client import FeishuError, unexpected_reply
from app.feishu.identity.grants import UserClient
from app.feishu.sync.reconcile import State, stops_all
from app.feishu.sync.syncer import UNREADABLE, RemoteListing

CHANGED = "task.task.update_user_access_v2"
PAGE_SIZE = 100
REFUSED, NO_RIGHT, NOT_FOUND = 1470400, 1470403, 1470404
MAX_TITLE, MAX_DESCRIPTION = 300, 3500
TRIAL = "canmou-doctor"
"""The mark of a task that `canmou doctor` makes and deletes."""

_PATH = "/task/v2/tasks"


@dataclass(frozen=True)
class RemoteTask:
    guid: str
    fields: State
    """Its state but for the owner. Empty if it is deleted."""
    assignees: list[str] = field(default_factory=list)
    updated_at: datetime | None = None
    mark: str = ""
    """The id here of a task that Canmou made."""
    description: str = ""


@dataclass
class TaskListing(RemoteListing[RemoteTask]):
    closed: set[str] = field(default_factory=set)
    """Those that the person may not see."""

    def __contains__(self, guid: str) -> bool:
        return guid in self.found or guid in self.unread or guid in self.closed


def title_of(text: str) -> str:
    return tidy(text)[:MAX_TITLE].strip() or _("No title")


class Tasks:
    """A day with no time ends at 23:59 in `zone` here, and is midnight UTC in Feishu."""

    def __init__(self, client: UserClient, zone: ZoneInfo) -> None:
        self.open_id, self._client, self._zone = client.open_id, client, zone

    def subscribe(self) -> None:
        self._client.call("POST", "/task/v2/task_v2/task_subscription")

    def assigned(self, *, finished_too: bool) -> TaskListing:
        listing = TaskListing(is_whole=True)
        only_open = {} if finished_too else {"completed": "false"}
        for item in self._client.pages(_PATH, {"page_size": PAGE_SIZE, **only_open}):
            listing.note(item.get("guid"), partial(self._read, item))
        return listing

    def fetch(self, guid: str, listing: TaskListing) -> None:
        try:
            listing.note(guid, partial(self._read, self._task(guid)))
        except FeishuError as error:
            if error.code == NOT_FOUND:
                listing.found[guid] = RemoteTask(guid, {})
            elif error.code == NO_RIGHT:
                listing.closed.add(guid)
            elif stops_all(error):
                raise
            else:
                listing.unread.add(guid)

    def create(self, state: State, key: str, mark: str) -> RemoteTask:
        """Feishu lists only the caller's own tasks, so it begins as theirs and can be found."""
        body = self._body(state, frozenset(name for name in state if state[name])) | {
            "members": _members([self.open_id]),
            "origin": {
                "platform_i18n_name": {"zh_cn": "参谋", "en_us": "Canmou"},
                "href": {"url": f"{public_url()}/projects/items/{mark}", "title": _("Open Canmou")},
            },
            "extra": mark,
            "client_token": key,
        }
        return self._answered(_task_in(self._client.call("POST", _PATH, json=body)), state)

    def update(self, guid: str, state: State, names: frozenset[str]) -> RemoteTask:
        body = self._body(state, names)
        try:
            return self._patch(guid, body, state)
        except FeishuError as error:
            if error.code != REFUSED or not body.get("due"):
                raise
            start, due = self._task(guid).get("start"), body["due"]
            if not (start and str(start.get("timestamp")).isdecimal()):
                raise
        # Feishu wants its start no later than the due date, and with or without a time alike.
        begins = min(int(start["timestamp"]), int(due["timestamp"]))
        if due["is_all_day"] and not start.get("is_all_day"):
            day = datetime.combine(_moment(begins).astimezone(self._zone), time.min, UTC)
            begins = min(int(_milliseconds(day)), int(due["timestamp"]))
        return self._patch(guid, body | {"start": due | {"timestamp": str(begins)}}, state)

    def assign(self, guid: str, open_id: str) -> list[str]:
        """Returns all its assignees. With no `open_id`, nobody is added."""
        path, body = f"{_of(guid)}/add_members", {"members": _members([open_id])}
        answer = self._client.call("POST", path, json=body) if open_id else {}
        return _assignees(answer.get("task") or self._task(guid))

    def unassign(self, guid: str, open_ids: list[str]) -> None:
        self._client.call(
            "POST", f"{_of(guid)}/remove_members", json={"members": _members(open_ids)}
        )

    def delete(self, guid: str) -> None:
        try:
            self._client.call("DELETE", _of(guid))
        except FeishuError as error:
            if error.code != NOT_FOUND:
                raise

    def _task(self, guid: str) -> Json:
        return _task_in(self._client.call("GET", _of(guid)))

    def _patch(self, guid: str, body: Json, sent: State) -> RemoteTask:
        """A field that is listed but absent is cleared."""
        given = {name: value for name, value in body.items() if value is not None}
        patch = {"task": given, "update_fields": [*body]}
        answer = self._client.call("PATCH", _of(guid), json=patch)
        return self._answered({"guid": guid, **(answer.get("task") or {})}, sent)

    def _body(self, state: State, names: frozenset[str]) -> Json:
        due = None
        if moment := state["due"]:
            local = moment.astimezone(self._zone)
            is_all_day = local.time() == END_OF_DAY
            moment = datetime.combine(local, time.min, UTC) if is_all_day else moment
            due = {"timestamp": _milliseconds(moment), "is_all_day": is_all_day}
        by_field = {
            "title": ("summary", state["title"]),
            "due": ("due", due),
            "done": ("completed_at", _milliseconds(clock.real_now()) if state["done"] else "0"),
        }
        return dict(value for name, value in by_field.items() if name in names)

    def _answered(self, item: Json, sent: State) -> RemoteTask:
        try:
            return self._read(item)
        except UNREADABLE:
            return RemoteTask(item["guid"], sent)

    def _read(self, item: Json) -> RemoteTask:
        given = item.get("due") or {}
        due = _moment(given["timestamp"]) if int(given.get("timestamp") or 0) else None
        if due and given.get("is_all_day"):
            due = datetime.combine(due, END_OF_DAY, self._zone).astimezone(UTC)
        if due and not FIRST_YEAR < due.year < LAST_YEAR:
            raise ValueError(due)
        fields = {
            "title": title_of(_storable(item["summary"])),
            "due": due and due.replace(microsecond=0),
            "done": int(item.get("completed_at") or 0) > 0,
        }
        about = "\n\n".join(filter(None, (item.get("description"), item.get("url"))))
        updated_at = _moment(item["updated_at"]) if item.get("updated_at") else None
        mark, description = _storable(item.get("extra") or ""), _storable(about)[:MAX_DESCRIPTION]
        return RemoteTask(item["guid"], fields, _assignees(item), updated_at, mark, description)


def _of(guid: str) -> str:
    return f"{_PATH}/{quote(guid, safe='')}"


def _task_in(answer: Json) -> Json:
    match answer:
        case {"task": {"guid": str()} as task}:
            return dict(task)
    raise unexpected_reply()


def _members(open_ids: list[str]) -> list[Json]:
    return [{"id": each, "type": "user", "role": "assignee"} for each in open_ids]


def _assignees(item: Json) -> list[str]:
    return [_storable(m["id"]) for m in item.get("members") or () if m.get("role") == "assignee"]


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\x00", " ")


def _milliseconds(moment: datetime) -> str:
    return str(int(moment.timestamp() * 1000))


def _moment(milliseconds: str | int) -> datetime:
    return datetime.fromtimestamp(int(milliseconds) / 1000, UTC)
