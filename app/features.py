"""What each feature plugs into the app. The mechanisms know none of them."""

from importlib import import_module
from typing import Any

from flask import Blueprint

from app.conversations.cards import Renderer
from app.notifications.channels import Channel
from app.notifications.webhooks import WebhookChannel
from app.proposals import offers
from app.proposals.cards import proposal_card
from app.proposals.commands import Command
from app.scheduling.cards import no_room_card, preview_card
from app.scheduling.outcomes import NO_ROOM_CARD, PREVIEW_CARD
from app.scheduling.placing import PLACE_PREVIEW

ROUTES = {
    "accounts": ["views", "settings_views", "project_views", "admin_views", "api"],
    "conversations": ["api"],
    "proposals": ["views", "api"],
    "notifications": ["views", "api"],
    "llm": ["api"],
    "agenda": ["views", "api", "import_views", "import_api", "profile_views", "profile_api"],
    "tasks": ["views", "api"],
    "memory": ["views"],
    "scheduling": ["views", "unfinished_views", "tune_views", "api"],
    "assistant": ["views", "deleting_api"],
    "console": ["inbox_views", "jobs_views"],
    "demo": ["views"],
}
"""A module named `*views` has a blueprint `views`, and one named `*api` has `api`."""

COMMANDS: list[Command[Any, Any]] = [
    PLACE_PREVIEW,
]

CARDS: dict[str, Renderer] = {
    offers.CARD: proposal_card,
    PREVIEW_CARD: preview_card,
    NO_ROOM_CARD: no_room_card,
}

CHANNELS: list[Channel] = [WebhookChannel()]


def blueprints() -> list[Blueprint]:
    return [
        getattr(import_module(f"app.{package}.{module}"), module.rpartition("_")[2])
        for package, modules in ROUTES.items()
        for module in modules
    ]
