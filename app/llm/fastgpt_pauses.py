"""A FastGPT workflow that has stopped to ask something, and the message that lets it go on.

FastGPT keeps the paused run under its `chatId`. Redis only remembers which that is: without
it, the workflow starts anew and asks again.
"""

import json
import re
from contextlib import suppress

from cryptography.fernet import InvalidToken
from pydantic import BaseModel
from redis import RedisError

from app.core.queues import redis
from app.core.secrets import decrypt, encrypt

KEPT_SECONDS = 3600
# The history holds only the beginning of a long reply.
_OPENING_LENGTH = 40


class Pause(BaseModel):
    chat_id: str
    reply: str
    options: list[str]
    fields: dict[str, str]
    """A form's labels, by key."""

    def answer_in(self, text: str) -> str | None:
        """The text in the form that FastGPT waits for, or None if it is no answer."""
        if self.options:
            named = {str(number): one for number, one in enumerate(self.options, 1)}
            named |= {_plain(one): one for one in self.options}
            return named.get(_plain(text))
        values = [text] if len(self.fields) == 1 else text.strip().splitlines()
        if len(values) != len(self.fields):
            values = re.split("[,，;；、]", text)
        if len(values) != len(self.fields):
            return None
        filled = {
            key: re.sub(rf"^[-\s]*{re.escape(label)}\s*[:：]", "", value).strip()
            for (key, label), value in zip(self.fields.items(), values, strict=True)
        }
        return json.dumps(filled, ensure_ascii=False)


def keep(talk: str, pause: Pause) -> None:
    with suppress(RedisError):
        redis().set(_key(talk), encrypt(pause.model_dump_json()), ex=KEPT_SECONDS)


def take(talk: str, last_reply: str) -> Pause | None:
    """The pause of this talk, once, and only while its question is the last thing said."""
    try:
        together = redis().pipeline()
        together.get(_key(talk))
        together.delete(_key(talk))
        stored, _deleted = together.execute()
        pause = Pause.model_validate_json(decrypt(stored.decode())) if stored else None
    except (RedisError, InvalidToken):
        return None
    return pause if pause and last_reply.startswith(pause.reply[:_OPENING_LENGTH]) else None


def _key(talk: str) -> str:
    return f"canmou:fastgpt:{talk}"


def _plain(text: str) -> str:
    return text.strip(" \n-.。!！").casefold()
