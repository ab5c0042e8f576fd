"""Every way in, on a running server with ten busy years of history, against one with a year.

`python -m bench.interfaces 500` tries it with a tenth of the history.
"""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

import requests

from app.accounts import projects
from app.core import clock
from app.core.settings import settings
from bench import pages, years
from bench.measure import Ratio, interleaved
from tests.fake_lark import FakeLark
from tests.people import Person
from tests.serving import Server, wait_for

ROUNDS = 7
MESSAGES = [
    "下周二前把预算表交给财务，要一个半小时",
    "我今天还有什么没做",
    "后天上午有空吗",
    "这些任务来得及吗",
    "上周都定了些什么",
    "找一下聊过接口的消息",
    "Move my last meeting on Friday to 5pm",
]
TOOL_CALLS: list[tuple[str, dict[str, Any]]] = [
    ("list_tasks", {}),
    ("list_plans", {}),
    ("list_events", {"upcoming": True}),
    ("find_free_time", {}),
    ("search_messages", {"words": "接口"}),
    ("search_knowledge", {"query": "接口", "scope": "global"}),
    ("story_graph_get_context", {"mode": "current", "scope": "global"}),
]
WHOLE = ("export", "export.ics")
"""These write out everything, so they may grow with it."""
KEEP_ALL = {f"CANMOU_KEEP_{kind}_DAYS": "0" for kind in ("JOBS", "CALLS", "RUNS", "AUDIT")}


class Visitor:
    def __init__(self, person: Person, server: Server, lark: FakeLark, bot_id: str) -> None:
        self.app, self.server, self.lark, self.bot_id = person.app, server, lark, bot_id
        self.project_id = projects.listed(person.actor)[0].id
        self.http = requests.Session()
        self.http.headers["Authorization"] = f"Bearer {person.token}"
        cookie = self.app.config["SESSION_COOKIE_NAME"]
        self.http.cookies[cookie] = person.pages.get_cookie(cookie).value

    def cases(self) -> dict[str, Callable[[], object]]:
        """Every route that a GET with no id but a project's can open, and then the rest."""
        rules = [rule for rule in self.app.url_map.iter_rules() if "GET" in (rule.methods or ())]
        paths = sorted(rule.rule for rule in rules if rule.arguments <= {"project_id"})
        return {
            **{f"GET {p}": partial(self.get, p) for p in paths if self.get(p) == 200},
            **{f"chat {text}": partial(self.chat, text) for text in MESSAGES},
            **{f"Feishu {text}": partial(self.mention_bot, text) for text in MESSAGES[:2]},
            **{f"MCP {call[0]}": partial(self.call_tool, *call) for call in TOOL_CALLS},
            "canmou doctor": partial(self.command, "doctor"),
            "canmou user token": partial(self.command, "user", "token", "bench"),
        }

    def get(self, path: str) -> int:
        today = clock.now().date()
        week = {"from": str(today), "to": str(today + timedelta(days=7))}
        needed = {"/api/v1/schedule/events": week, "/api/v1/conversations/search": {"q": "接口"}}
        url = self.server.url + path.replace("<project_id>", self.project_id)
        return self.http.get(url, params=needed.get(path), allow_redirects=False).status_code

    def chat(self, text: str) -> None:
        self._post("/api/v1/agent/chat", {"message": text})

    def mention_bot(self, text: str) -> None:
        event = self.lark.message(text, at_bot=True)
        self._post(f"/feishu/callback/{self.bot_id}", event)
        asked = event["event"]["message"]["message_id"]
        wait_for(lambda: any(sent.reply_to == asked for sent in self.lark.sent), "the bot's reply")

    def call_tool(self, name: str, arguments: dict[str, Any]) -> None:
        call = {"name": name, "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        result = self._post("/mcp", body)["result"]
        if result["isError"]:
            raise RuntimeError(f"{name} failed: {result['content']}")

    def command(self, *arguments: str) -> None:
        self.server.canmou(*arguments).check_returncode()

    def _post(self, path: str, body: object) -> Any:
        accept = {"Accept": "application/json, text/event-stream"}
        response = self.http.post(self.server.url + path, json=body, headers=accept)
        response.raise_for_status()
        return response.json()


def measure(stretches: int = years.A_YEAR) -> Iterator[Ratio]:
    with _visiting(stretches) as small, _visiting(10 * stretches) as large:
        baselines = small.cases()
        for name, case in large.cases().items():
            trials = partial(_seconds, case), partial(_seconds, baselines[name])
            is_whole = name.endswith(WHOLE)
            is_long = is_whole or name.startswith("canmou")
            seconds, baseline = [t() for t in trials] if is_long else interleaved(*trials, ROUNDS)
            yield Ratio(name, seconds, "a tenth of the history", baseline, 12 if is_whole else 1.5)


def _seconds(case: Callable[[], object]) -> float:
    started = time.perf_counter()
    case()
    return time.perf_counter() - started


@contextmanager
def _visiting(stretches: int) -> Iterator[Visitor]:
    with pages.reading(stretches) as reader, FakeLark() as lark:
        with reader.person.app.app_context():
            server = Server(settings().home, env=KEEP_ALL)
            visitor = Visitor(reader.person, server, lark, lark.connect(reader.person).id)
        with server:
            yield visitor


if __name__ == "__main__":
    for ratio in measure(int(sys.argv[1])):
        print(ratio, flush=True)
