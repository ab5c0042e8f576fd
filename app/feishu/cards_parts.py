"""The pieces of a Feishu card. All text is plain, so nothing that people typed is markup."""

from collections.abc import Sequence
from enum import StrEnum

from app.core import installation
from app.core.db import Json
from app.core.pages import path_to
from app.notifications.feishu import MAX_SUMMARY, MAX_TITLE, inert


class Tone(StrEnum):
    WAITING = "blue"
    DONE = "green"
    CLOSED = "grey"


def card(title: str, paragraphs: Sequence[str | None], buttons: list[Json], tone: Tone) -> Json:
    elements: list[Json] = [
        {"tag": "div", "text": _plain(text, MAX_SUMMARY)} for text in paragraphs if text
    ]
    if buttons:
        elements.append({"tag": "action", "layout": "flow", "actions": buttons})
    header = {"header": {"title": _plain(title), "template": tone}} if title else {}
    return {
        # Without this a card cannot be patched, and a click changes it for one person only.
        "config": {"update_multi": True},
        **header,
        "elements": elements,
    }


def button(label: str, value: Json, *, primary: bool = False) -> Json:
    look = "primary" if primary else "default"
    return {"tag": "button", "type": look, "text": _plain(label), "value": value}


def link(label: str, url: str) -> Json:
    return {"tag": "button", "type": "default", "text": _plain(label), "url": url}


def address(endpoint: str, **values: str) -> str:
    """A page's public address. Unlike `url_for`, it needs no request."""
    return installation.public_url() + path_to(endpoint, **values)


def _plain(text: str, limit: int = MAX_TITLE) -> Json:
    return {"tag": "plain_text", "content": inert(text, limit)}
