"""Who may use each route, and how to call it with the owner's ids.

A route with an id in its path must refuse everyone but the owner, unless it is listed here. A
route without one must be listed. A name that ends in a dot stands for its whole blueprint.
"""

import re
from dataclasses import dataclass

from tests.desk import at

PUBLIC = """
    static core.healthz core.openapi accounts.login accounts.logout accounts.setup accounts.join
    mcp.serve feishu_links.enter feishu_callback.receive feeds.feed
    feishu_oauth.begin feishu_oauth.finish
"""
OPERATOR = """
    jobs. admin.show_installation admin.save_public_url admin.create_workspace admin.invite_admin
    metrics.scrape
"""
ADMIN = """
    admin. llm. llm_api. outside. outside_api. gate. gate_api. feishu_settings. feishu_api.
    feishu_groups. data.confirm_removal data.remove
"""
OWN = """
    accounts.home accounts_api.create_project accounts_api.list_projects activity.index
    agenda_api.list_events agui_api.run assistant.index assistant.listed assistant.new
    assistant.send assistant_api.chat
    calendar.create calendar.index calendar.move calendar.new chat_imports.index
    chat_imports.progress chat_imports.upload chat_imports_api.bring_in chat_imports_api.preview
    console.cutover_status console.index
    console.restart console_api.get_cutover_status console_api.list_runs console_api.list_sources
    console_api.list_topics conversations_api.create conversations_api.listed
    conversations_api.search data.download
    agenda_api.list_days agenda_api.mark_day agenda_api.unmark_day
    demo.remove demo.start feeds.digest_page feeds.save_digest
    feeds.download feeds.index feeds.publish
    feeds.revoke feeds.subscribe feeds_api.choose_digest feeds_api.digest_choice
    feeds_api.export_calendar
    feeds_api.list_subscriptions feeds_api.publication feeds_api.publish_feed feeds_api.revoke_feed
    feeds_api.add_subscription feishu_links.issue_code heartbeats.index heartbeats.more
    heartbeats.new
    heartbeats.progress heartbeats.save heartbeats_api.create heartbeats_api.listed
    heartbeats_api.suggested imports.index imports.upload imports_api.import_file
    imports_api.list_calendars
    imports_api.preview_import time_off.ask time_off.offer
    meetings.ask meetings.find meetings.share meetings_api.find_times
    today.index progress.own_report feishu_oauth.connect feishu_oauth.disconnect
    feishu_sync.sync_now feishu_sync.choose_tasks
    inbox.count inbox.index inbox_api.list_inbox knowledge.add knowledge.index knowledge.new
    knowledge_api.add_entry knowledge_api.listed calendar.marked_days_dialog calendar.mark
    calendar.unmark
    notifications.index notifications.remove notifications.save
    notifications.send_test notifications.switch notifications_api.remove_webhook
    notifications_api.save_webhook notifications_api.try_webhook notifications_api.show
    plans.add plans.index plans.new
    tasks_api.list_plans preferences.add preferences.index preferences.new profile.profile_page
    profile.save
    agenda_api.change_profile agenda_api.read_profile projects.create projects.index
    query_api.tools
    scheduling_api.dry_run scheduling_api.trigger settings.account settings.change_password
    settings.issue_token settings.list_tokens settings.save_account story_api.graph
    story_corrections_api.listed story_corrections_api.make story_details.correct story_details.show
    story_graph.index story_keep.begin story_keep.keep story_keep.preview story_keep.save
    supervisor.again supervisor.choose supervisor.ending supervisor.index supervisor.progress
    supervisor.settle
    supervisor.turn supervisor_api.start supervisor_api.turn supervisor_settings.settings_page
    supervisor_settings.save tasks.add tasks.index tasks_api.add_event tasks_api.create
    habits.add habits.index habits.new habits_api.create habits_api.list_habits
    tasks_api.listed tools.show tools.try_tool week_plan.plan week_plan_api.plan_days work.index
"""
"""Anyone who is signed in may use these, on what is theirs."""

PROJECT, CONVERSATION = {"project_id": "project_id"}, {"conversation_id": "conversation_id"}
SELECTED = {"select": "entity_id"}
_NEED_IDS = {
    "projects.add_member": [{"user_id": "teammate_id"}],
    "item.assign": [{"owner_id": "teammate_id"}],
    "query_api.snapshot": [CONVERSATION],
    "feedback.preview": [{"review_id": "review_id", "target_id": "discussion_id"}],
}
ID_FIELDS = {
    "conversations_api.create": [PROJECT],
    "chat_imports_api.bring_in": [PROJECT, CONVERSATION],
    "chat_imports_api.preview": [PROJECT, CONVERSATION],
    "chat_imports.upload": [PROJECT, CONVERSATION],
    "knowledge.add": [PROJECT],
    "knowledge_api.add_entry": [PROJECT],
    "calendar.move": [{"id": "event_id"}],
    "tasks.add": [PROJECT],
    "meetings.ask": [PROJECT],
    "tasks_api.create": [PROJECT],
    "tasks_api.add_event": [{"task_id": "task_id"}],
    "plans.add": [PROJECT],
    "scheduling_api.dry_run": [{"target_id": "task_id"}],
    "scheduling_api.trigger": [{"target_id": "task_id"}],
    "query_api.tools": [PROJECT],
    "story_graph.index": [PROJECT, SELECTED, {"review": "review_id"}, {"story": "entity_id"}],
    "story_api.graph": [PROJECT, SELECTED, {"review": "review_id"}],
    "story_details.show": [SELECTED],
    "story_details.correct": [{"target_id": "entity_id"}],
    "story_corrections_api.make": [{"target_id": "entity_id"}],
    "story_corrections_api.listed": [{"target_id": "entity_id"}],
    "story_keep.keep": [SELECTED],
    "story_keep.save": [SELECTED],
    "story_keep.preview": [SELECTED],
    "story_keep.begin": [SELECTED],
    "supervisor.index": [{"review": "review_id"}],
    "supervisor.settle": [{"target_id": "entity_id"}],
    "supervisor.again": [{"review": "review_id"}],
    "supervisor.choose": [{"project_ids": "project_id"}],
    "activity.index": [{"plan": "heartbeat_id"}],
    "heartbeats.index": [{"plan": "heartbeat_id"}],
    "heartbeats.save": [{"project_ids": "project_id"}],
    "assistant.new": [PROJECT],
    "assistant.send": [PROJECT],
    "assistant_api.chat": [PROJECT, CONVERSATION],
    "agui_api.run": [{"threadId": "conversation_id"}],
    "console.index": [{"run": "run_id"}],
    "jobs.search": [{"id": "trace_id"}],
    **_NEED_IDS,
}
"""Ids that travel in the query or the body: the field, and the world's name for its value."""

_ARGUMENTS = {
    "heartbeats": {"plan_id": "heartbeat_id"},
    "heartbeats_api": {"plan_id": "heartbeat_id", "run_id": "review_id"},
    "supervisor_api": {"run_id": "review_id"},
    "chat_imports": {"proposal_id": "chat_import_id"},
    "imports": {"proposal_id": "import_id"},
    "calendar": {"proposal_id": "series_edit_id"},
    "lines": {"proposal_id": "change_set_id"},
    "tune": {"proposal_id": "preview_id"},
    "story_details": {"message_id": "discussed_id"},
    "inbox": {"item_id": "card_id"},
}
_WORDS = {
    "filename": "missing.css",
    "secret": "guess",
    "number": 0,
    "answer": "done",
    "direction": "up",
    "action": "pause",
    "area": "pending",
}
FIELDS = {
    **dict.fromkeys(("title", "name", "text", "body", "message", "value", "q"), "Visit"),
    **dict.fromkeys(("message_id", "candidate_id", "decision_id", "runId", "token"), "visit"),
    **dict.fromkeys(("start", "from"), at("Mon 00:00")),
    **dict.fromkeys(("end", "to"), at("Tue+ 00:00")),
    **{"version": 1, "until": 99, "days": 7, "enabled": True, "role": "member", "type": "approve"},
    **{"verdict": "ignored", "action": "confirm", "status": "blocked", "at": "10:00"},
    **{"timezone": "Asia/Shanghai", "trigger_type": "important_urgent_task", "app_id": "cli_a"},
    **{"target_type": "task_pool", "url": "https://example.invalid/", "review_id": "visit"},
    **{"target_id": "visit", "idempotency_key": "visit", "model": "visit"},
    "base_url": "https://example.invalid/",
    "times_per_week": 1,
    "rsvp": "declined",
}
"""Enough for most shapes, so that what refuses is the access check."""


def _lists(names, endpoint):
    return not {endpoint, endpoint.partition(".")[0] + "."}.isdisjoint(names.split())


@dataclass(frozen=True)
class Route:
    endpoint: str
    method: str
    path: str
    audience: str

    def __str__(self):
        return f"{self.method} {self.path} ({self.endpoint})"

    def calls(self, ids):
        """The fields of each call to make. The first has no ids, unless the route needs some."""
        known = ID_FIELDS.get(self.endpoint, [])
        known = known if self.endpoint in _NEED_IDS else [{}, *known]
        return [{field: ids[name] for field, name in fields.items()} for fields in known]

    def call(self, pages, token, fields, htmx=False):
        usual = FIELDS | ({"days": []} if self.endpoint.startswith("habits_api.") else {})
        is_json = self.path.startswith(("/api/", "/mounted-ai/", "/mcp", "/metrics"))
        headers = {"Authorization": f"Bearer {token}"} if token and is_json else {}
        if self.method == "GET":
            usual = {name: FIELDS[name] for name in ("from", "to") if is_json}
            usual |= {"until": 99} if self.endpoint == "assistant.entries" else {}
            usual |= {"q": "Quokka"} if self.endpoint == "conversations_api.search" else {}
            sent = {"query_string": usual | fields}
        else:
            carrier = "json" if is_json and "/import" not in self.path else "data"
            sent = {carrier: usual | fields, "query_string": fields}
        return pages.open(
            self.path, method=self.method, headers=headers, htmx=htmx, buffered=True, **sent
        )


def _audience(rule):
    for audience, names in {"public": PUBLIC, "operator": OPERATOR, "admin": ADMIN}.items():
        if _lists(names, rule.endpoint):
            return audience
    if rule.arguments - _WORDS.keys():
        return "owner"
    return "anyone" if rule.endpoint in OWN.split() else None


def ids_for(blueprint, ids):
    return ids | {argument: ids[name] for argument, name in _ARGUMENTS.get(blueprint, {}).items()}


def routes(app, ids):
    found, unknown = [], set()
    for rule in app.url_map.iter_rules():
        values = _WORDS | ids_for(rule.endpoint.partition(".")[0], ids)
        audience = _audience(rule)
        if audience is None or rule.arguments - values.keys():
            unknown.add(rule.endpoint)
            continue
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule).format_map(values)
        methods = sorted(rule.methods - {"HEAD", "OPTIONS"})
        found += [Route(rule.endpoint, method, path, audience) for method in methods]
    assert not unknown, f"Say in {__name__} who may use: {' '.join(sorted(unknown))}"
    return found
