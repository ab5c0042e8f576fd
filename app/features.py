"""What each feature plugs into the app. The mechanisms know none of them."""

from importlib import import_module
from typing import Any

from flask import Blueprint

from app.agenda.imports.service import IMPORT_CALENDAR, erase_previews
from app.agenda.series import EDIT_SERIES
from app.assistant import drafts, orders
from app.assistant import erasure as topic_erasure
from app.assistant.agents.coach import DISCARD_DRAFT, KICK_OFF, RECOMMEND_OWNER, WRITE_DRAFT
from app.assistant.agents.inquirer import REPORT_PROGRESS
from app.assistant.agents.knowledge import KEEP_KNOWLEDGE
from app.assistant.agents.privacy import CONTINUE_IN_PRIVATE
from app.assistant.agents.scheduler import (
    CHECK_FIT,
    CHOOSE_TIME,
    DECISION_CHANGED,
    IMPORT_TIMETABLE,
    MAKE_UP,
    PLAN_THE_WEEK,
)
from app.assistant.change_set import CHANGE_SET, UNDO_CARD
from app.assistant.edit_views import draft_card
from app.assistant.moves import Action
from app.chat_import.service import IMPORT_CHAT
from app.conversations import log, provenance
from app.conversations.log import Relay
from app.feishu.calendar import free_busy
from app.feishu.replies.relay import DirectChannel, FeishuRelay
from app.knowledge.commands import CREATE_ENTRY, EXTEND_ENTRY
from app.meetings import service as meetings
from app.meetings import tools as meeting_tools
from app.meetings.arrange import ARRANGE_MEETING
from app.meetings.change import CHANGE_MEETING
from app.meetings.invitations import ACCEPT_INVITATION, ACCEPT_MEETING, SHARE_BUSY
from app.meetings.search import OutsideBusy
from app.memory.commands import FORGET_PREFERENCE, REMEMBER_PREFERENCE
from app.notifications.channels import Channel
from app.notifications.webhooks import WebhookChannel
from app.progress import chases, follow_ups
from app.progress.commands import CHASE, FORECAST, POST_REPORT, SET_FOLLOW_UP, WRITE_REPORT
from app.progress.forecast import at_risk
from app.progress.routes import chase_card, warning_card
from app.proposals import offers
from app.proposals.cards import CardSource, proposal_card
from app.proposals.commands import Command, Intent
from app.proposals.new_project import CREATE_PROJECT
from app.query import builtin, catalog, connection_check, snapshots, story
from app.query.outside import tool_source
from app.scheduling import erasure as scheduling_erasure
from app.scheduling.cards import no_room_card, preview_card
from app.scheduling.habits.commands import CREATE_HABIT, DELETE_HABIT
from app.scheduling.previews import PLACE_PREVIEW
from app.scheduling.repair.service import REPAIR
from app.scheduling.repair.time_off import TAKE_TIME_OFF
from app.scheduling.trigger_job import NO_ROOM_CARD, PREVIEW_CARD
from app.scheduling.week.command import PLAN_WEEK
from app.story import ties
from app.story.corrections import RECORD_DECISION
from app.supervisor.heartbeats import service as heartbeats
from app.supervisor.heartbeats.task_cards import MAKE_TASK
from app.supervisor.reviews import erasure as review_erasure
from app.supervisor.reviews.batches import Orders
from app.tasks import erasure as task_erasure
from app.tasks import reminders
from app.tasks.commands import COMPLETE_TASK, CREATE_TASK, DELETE_TASK, UPDATE_TASK
from app.tasks.events.block_commands import FINISH_BLOCK, PLACE_TASK, UNPLACE_TASK
from app.tasks.events.commands import DELETE_EVENT, MOVE_EVENT, SWAP_EVENTS
from app.tasks.events.new_event import CREATE_EVENT
from app.tasks.items.commands import ASSIGN_TASK, COMMENT_ON_TASK, SET_TASK_STATUS
from app.tasks.items.overview import AtRisk
from app.tasks.plans.commands import CREATE_PLAN
from app.tasks.plans.deadlines import RESCHEDULE_PLAN
from app.tasks.reminder_card import reminder_card
from app.tasks.schedule.workload import DecidedDates

ROUTES = {
    "accounts": ["settings_routes", "views"],
    "agenda": ["api", "views"],
    "agenda.imports": ["routes"],
    "agui": ["routes"],
    "assistant": ["api", "edit_views", "views"],
    "chat_import": ["routes"],
    "console": ["inbox", "jobs", "metrics", "routes"],
    "conversations": ["api"],
    "data": ["views"],
    "demo": ["sample"],
    "feeds": ["routes"],
    "feishu": ["callback", "setup"],
    "feishu.groups": ["admin"],
    "feishu.identity": ["linking", "oauth"],
    "feishu.sync": ["views"],
    "knowledge": ["routes"],
    "llm": ["routes"],
    "mcp": ["endpoint", "views"],
    "meetings": ["routes"],
    "memory": ["views"],
    "notifications": ["routes"],
    "progress": ["routes"],
    "proposals": ["routes"],
    "query": ["api", "connection_check"],
    "query.outside": ["routes"],
    "scheduling": ["fine_tune", "routes", "why"],
    "scheduling.habits": ["routes"],
    "scheduling.repair": ["time_off"],
    "scheduling.week": ["planning"],
    "supervisor.graph": ["routes", "selection"],
    "supervisor.heartbeats": ["routes"],
    "supervisor": ["panel", "source_views", "tie_views", "views"],
    "supervisor.reviews": ["activity", "api"],
    "tasks": ["api", "reminder_card", "views"],
    "tasks.items": ["views"],
    "tasks.plans": ["views"],
    "today": ["views"],
}
"""The modules that hold blueprints, by package."""

COMMANDS: list[Command[Any, Any]] = [
    PLACE_PREVIEW,
    REPAIR,
    PLAN_WEEK,
    CREATE_TASK,
    UPDATE_TASK,
    COMPLETE_TASK,
    ASSIGN_TASK,
    SET_TASK_STATUS,
    COMMENT_ON_TASK,
    DELETE_TASK,
    PLACE_TASK,
    UNPLACE_TASK,
    FINISH_BLOCK,
    CREATE_HABIT,
    DELETE_HABIT,
    CREATE_PROJECT,
    CREATE_EVENT,
    MOVE_EVENT,
    SWAP_EVENTS,
    DELETE_EVENT,
    TAKE_TIME_OFF,
    ARRANGE_MEETING,
    CHANGE_MEETING,
    ACCEPT_MEETING,
    ACCEPT_INVITATION,
    SHARE_BUSY,
    EDIT_SERIES,
    IMPORT_CALENDAR,
    CREATE_PLAN,
    RESCHEDULE_PLAN,
    REMEMBER_PREFERENCE,
    FORGET_PREFERENCE,
    CREATE_ENTRY,
    EXTEND_ENTRY,
    RECORD_DECISION,
    MAKE_TASK,
    CHASE,
    POST_REPORT,
    SET_FOLLOW_UP,
    UNDO_CARD,
    CHANGE_SET,
    IMPORT_CHAT,
]

ACTIONS: list[Action[Any]] = [
    PLAN_THE_WEEK,
    CHECK_FIT,
    MAKE_UP,
    CHOOSE_TIME,
    KEEP_KNOWLEDGE,
    RECOMMEND_OWNER,
    DECISION_CHANGED,
    CONTINUE_IN_PRIVATE,
    WRITE_DRAFT,
    KICK_OFF,
    DISCARD_DRAFT,
    REPORT_PROGRESS,
    IMPORT_TIMETABLE,
    FORECAST,
    WRITE_REPORT,
]
"""What else a reader may ask for, besides the commands that have a description."""

CARDS: dict[str, CardSource] = {
    offers.CARD: proposal_card,
    drafts.CARD: draft_card,
    PREVIEW_CARD: preview_card,
    NO_ROOM_CARD: no_room_card,
    reminders.CARD: reminder_card,
    chases.CARD: chase_card,
    follow_ups.WARNING_CARD: warning_card,
}

TOOL_SOURCES: list[catalog.ToolSource] = [
    builtin.tools,
    meeting_tools.tools,
    story.tools,
    tool_source.tools,
    connection_check.tools,
]

CHANNELS: list[Channel] = [DirectChannel(), WebhookChannel()]

RELAYS: list[Relay] = [FeishuRelay()]

OUTSIDE_BUSY: OutsideBusy = free_busy.of

DECIDED_DATES: DecidedDates = ties.decided_dates

AT_RISK: AtRisk = at_risk

FOLLOW_MEETINGS = meetings.sync_meetings

ORDERS: Orders = orders.among

ON_TALK = heartbeats.restart_pause_timers

ERASERS: list[provenance.Eraser] = [
    review_erasure.erase_copies,
    offers.erase_copies,
    erase_previews,
    topic_erasure.erase_copies,
    snapshots.erase_copies,
    task_erasure.erase_copies,
    task_erasure.erase_notices,
    scheduling_erasure.erase_copies,
    log.erase_copies,
]
"""In order: a task is retitled after its cards are erased, and before the scheduler's entries."""


def intents() -> dict[str, Intent]:
    described = (one for one in (*COMMANDS, *ACTIONS) if isinstance(one, Intent))
    return {intent.name: intent for intent in described if intent.description}


def blueprints() -> list[Blueprint]:
    modules = (f"app.{package}.{name}" for package, names in ROUTES.items() for name in names)
    values = (value for module in modules for value in vars(import_module(module)).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, Blueprint)))
