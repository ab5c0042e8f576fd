"""Zipped exports: Slack's, with a file for each channel and day, or one chat among its media."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from app.chat_import.formats import fields
from app.core import text_files
from app.core.errors import BadInput
from app.core.i18n import _

_TEXT = re.compile(r"(?!__MACOSX/).*\.(?:jsonl?|ndjson|[ct]sv|txt|vtt|srt|sbv)", re.IGNORECASE)
_SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")


@dataclass
class Export:
    texts: dict[str, str]
    """By path."""
    names: dict[str, str] = field(default_factory=dict)
    channels: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Private channels and direct messages, which are read only when asked for by name."""


def read(data: bytes, channel: str | None) -> Export:
    files = {
        PurePosixPath(name): content for name, content in text_files.unzip(data, _TEXT.fullmatch)
    }
    if days := sorted(path for path in files if _SLACK_DAY.fullmatch(path.name)):
        return _slack(files, days, channel)
    chats = [path for path in files if re.match("_chat|.*WhatsApp", path.name)] or list(files)
    if len(chats) != 1:
        message = _("The archive must be a Slack export or hold one chat as text. Unpack it.")
        raise BadInput(message, reason="not_text")
    return Export({chats[0].name: text_files.decode(files[chats[0]])})


def _slack(
    files: dict[PurePosixPath, bytes], days: list[PurePosixPath], channel: str | None
) -> Export:
    def listed(name: str) -> list[fields.Record]:
        content = files.get(days[0].parent.parent / name)
        items = fields.parsed(text_files.decode(content)) if content else None
        return [one for one in items if isinstance(one, dict)] if isinstance(items, list) else []

    channels = sorted({path.parent.name for path in days})
    if channel and channel not in channels:
        message = _("The export has no channel called “%(name)s”.", name=channel)
        raise BadInput(message, field="channel")
    if channel or len(channels) == 1:
        wanted = {channel or channels[0]}
    else:
        public = listed("channels.json")
        wanted = {str(each.get("name")) for each in public} if public else set(channels)
    return Export(
        {str(p): text_files.decode(files[p]) for p in days if p.parent.name in wanted},
        {str(user.get("id")): _name(user) for user in listed("users.json")},
        channels,
        [] if channel else [each for each in channels if each not in wanted],
    )


def _name(user: fields.Record) -> str:
    profile = user["profile"] if isinstance(user.get("profile"), dict) else {}
    known = (user.get("real_name"), profile.get("real_name"), profile.get("display_name"))
    return str(next(filter(None, known), user.get("name") or user.get("id")))
