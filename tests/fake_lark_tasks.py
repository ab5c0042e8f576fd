"""Feishu Tasks, as part of `FakeLark`: the API, and what a person does there."""

import copy
import time
from collections import defaultdict

from tests.fake_feishu import refusal

TASKS = "/task/v2/tasks"
TOKEN_SECONDS = 300
DAY_MILLISECONDS = 86_400_000
EVENT_TYPES = {
    "summary": "task_summary_update",
    "due": "task_start_due_update",
    "start": "task_start_due_update",
    "completed_at": "task_completed_update",
    "members": "task_assignees_update",
}


def milliseconds(moment=None):
    return str(int((moment.timestamp() if moment else time.time()) * 1000))


def due_at(moment, *, all_day=False):
    return {"timestamp": milliseconds(moment), "is_all_day": all_day}


def members(*open_ids):
    return [{"id": each, "type": "user", "role": "assignee"} for each in open_ids]


def assignees(task):
    return [each["id"] for each in task["members"] if each["role"] == "assignee"]


def _ok(**data):
    return {"code": 0, "msg": "success", "data": copy.deepcopy(data)}


def _invalid():
    return refusal(1470400, "invalid request", 400)


class FakeTasks(dict):
    """By guid, without the deleted ones."""

    def __init__(self, lark):
        self.lark, self.made = lark, 0
        self.subscribed, self.tokens = set(), {}
        self.cues = []
        """The events that Feishu has yet to deliver."""
        self.page_length = 100
        self.per_second = None
        """The limit on writes. A test that freezes time leaves it off."""
        self._writes = defaultdict(int)
        for method, path, handler in [
            ("POST", "/task/v2/task_v2/task_subscription", self._subscribe),
            ("GET", TASKS, self._list),
            ("POST", TASKS, self._create),
            ("GET", TASKS + "/{guid}", lambda call: _ok(task=self[call.parts["guid"]])),
            ("PATCH", TASKS + "/{guid}", self._patch),
            ("DELETE", TASKS + "/{guid}", self._delete),
            ("POST", TASKS + "/{guid}/add_members", self._add_members),
            ("POST", TASKS + "/{guid}/remove_members", self._remove_members),
        ]:
            scope = "read" if method == "GET" or "subscription" in path else "write"
            lark.route(method, path, self._allowed(handler), scope=f"task:task:{scope}")

    def add(self, summary, *open_ids, by="ou_boss", **fields):
        self.made += 1
        guid = f"guid-{self.made}"
        self[guid] = {
            "guid": guid,
            "summary": summary,
            "creator": {"id": by, "type": "user"},
            "members": members(*open_ids),
            "completed_at": "0",
            "updated_at": milliseconds(),
            "url": f"https://applink.feishu.cn/client/todo/detail?guid={guid}",
        } | fields
        self._announce(guid, ["task_create"], self._people(self[guid]))
        return guid

    def edit(self, guid, **fields):
        task = self[guid] | fields | {"updated_at": milliseconds()}
        before, self[guid] = self[guid], {k: v for k, v in task.items() if v is not None}
        types = sorted({EVENT_TYPES[name] for name in fields})
        self._announce(guid, types, self._people(before) | self._people(task))

    def finish(self, guid, done=True):
        self.edit(guid, completed_at=milliseconds() if done else "0")

    def delete(self, guid):
        self._announce(guid, ["task_deleted"], self._people(self.pop(guid)))

    def named(self, summary):
        [found] = [each for each in self.values() if each["summary"] == summary]
        return found

    def _people(self, task):
        return {task["creator"]["id"], *(each["id"] for each in task["members"])}

    def _announce(self, guid, types, people):
        if people & self.subscribed:
            news = {"task_guid": guid, "event_types": types}
            self.cues.append(self.lark.event("task.task.update_user_access_v2", news))

    def _allowed(self, handler):
        def answer(call):
            if call.method != "GET" and self.per_second:
                self._writes[second := int(time.time())] += 1
                if self._writes[second] > self.per_second:
                    return refusal(99991400, "request trigger frequency limit", 429)
            if guid := call.parts.get("guid"):
                if guid not in self:
                    return refusal(1470404, "the task does not exist", 404)
                editors = {self[guid]["creator"]["id"], *assignees(self[guid])}
                if call.user not in (self._people(self[guid]) if call.method == "GET" else editors):
                    return refusal(1470403, "no permission", 403)
            return handler(call)

        return answer

    def _subscribe(self, call):
        self.subscribed.add(call.user)
        return _ok()

    def _list(self, call):
        start, size = int(call.query.get("page_token", 0)), int(call.query.get("page_size", 50))
        if not 1 <= size <= 100:
            return _invalid()
        theirs = [task for task in self.values() if call.user in assignees(task)]
        if wanted := call.query.get("completed"):
            theirs = [t for t in theirs if (t["completed_at"] != "0") == (wanted == "true")]
        end = start + min(size, self.page_length)
        more = end < len(theirs)
        return _ok(items=theirs[start:end], has_more=more, page_token=str(end) if more else "")

    def _create(self, call):
        fields = dict(call.json)
        token = fields.pop("client_token", "")
        if not (10 <= len(token) <= 100 and _is_valid(fields)):
            return _invalid()
        key = call.headers["Authorization"], token
        if self.tokens.get(key, (None, 0))[1] <= time.time():
            guid = self.add(by=call.user, **fields)
            self.tokens[key] = self[guid], time.time() + TOKEN_SECONDS
        return _ok(task=self.tokens[key][0])

    def _patch(self, call):
        task, names = self[call.parts["guid"]], call.json["update_fields"]
        fields = {name: call.json["task"].get(name) for name in names}
        is_done_twice = "0" not in (task["completed_at"], fields.get("completed_at", "0"))
        if not fields or "members" in fields or is_done_twice or not _is_valid(task | fields):
            return _invalid()
        self.edit(task["guid"], **fields)
        return _ok(task=self[task["guid"]])

    def _delete(self, call):
        self.delete(call.parts["guid"])
        return _ok()

    def _add_members(self, call):
        had = self[call.parts["guid"]]["members"]
        return self._set_members(call, had + [m for m in call.json["members"] if m not in had])

    def _remove_members(self, call):
        had = self[call.parts["guid"]]["members"]
        return self._set_members(call, [m for m in had if m not in call.json["members"]])

    def _set_members(self, call, wanted):
        if len(wanted) > 50 or not call.json["members"]:
            return _invalid()
        if wanted != self[guid := call.parts["guid"]]["members"]:
            self.edit(guid, members=wanted)
        return _ok(task=self[guid])


def _is_valid(task):
    times = [task[name] for name in ("start", "due") if task.get(name)]
    if not all(isinstance(each["timestamp"], str) for each in times):
        return False
    stamps = [int(each["timestamp"]) for each in times]
    days = [int(each["timestamp"]) % DAY_MILLISECONDS for each in times if each["is_all_day"]]
    is_ordered = stamps == sorted(stamps) and len(days) in (0, len(times)) and not any(days)
    return is_ordered and 0 < len(task.get("summary") or "") <= 3000
