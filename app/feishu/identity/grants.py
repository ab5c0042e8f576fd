"""A person's consent to act for them in Feishu: their tokens, and a client that uses them."""

import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self

from cryptography.fernet import InvalidToken
from sqlalchemy import ColumnElement, select, update

from app.accounts.actor import acting_for
from app.core import clock
from app.core.db import Json, changed, db, fenced, release, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.core.secrets import decrypt, encrypt
from app.feishu import bots
from app.feishu.client import NO_CODE, Client, FeishuError, unexpected_reply
from app.feishu.models import Bot, Grant
from app.notifications import notices

TOKEN_PATH = "/open-apis/authen/v2/oauth/token"
SETTINGS_PATH = "/settings#feishu"
NO_CONSENT = frozenset({20008, 20010, 20024, 20026, 20037, 20064, 20066, 20073})
"""The refresh token is spent, revoked or too old, or its person may no longer use the app."""
RENEW_EARLY = timedelta(minutes=5)
CLAIM = timedelta(seconds=30)
"""Longer than any call, so a claim that has run out is a dead worker's."""
WAIT_SECONDS, LOOK_SECONDS = 12, 0.1


class ConsentLost(FeishuError):
    def __init__(self) -> None:
        cause = _("Canmou no longer has your consent in Feishu. Renew it to go on syncing.")
        super().__init__(NO_CODE, cause=cause)


@dataclass(frozen=True)
class UserTokens:
    access: str = field(repr=False)
    refresh: str = field(repr=False)
    seconds: int

    @classmethod
    def fetch(cls, bot: Bot, **grant: str) -> Self:
        """Spend a code or a refresh token."""
        body = {"client_id": bot.app_id, "client_secret": bots.secret(bot), **grant}
        match Client(bot).exchange("POST", TOKEN_PATH, body, {}):
            case {"access_token": str(access), "expires_in": int(n), **rest} if 0 < n < 2**31:
                return cls(access, str(rest.get("refresh_token") or ""), n)
        raise unexpected_reply()

    def columns(self) -> Json:
        lasts = timedelta(seconds=self.seconds)
        return {
            "encrypted_access_token": encrypt(self.access),
            "encrypted_refresh_token": self.refresh and encrypt(self.refresh),
            "renew_at": clock.real_now() + lasts - min(RENEW_EARLY, lasts / 2),
            "claimed_until": None,
        }


class UserClient(Client):
    """Calls as a person. Besides what `Client` raises, any may raise `ConsentLost`."""

    token_refused = frozenset({99991668, 99991677})

    def __init__(self, bot: Bot, grant: Grant) -> None:
        super().__init__(bot)
        self.user_id, self.open_id = grant.user_id, grant.open_id
        self._bot, self._used = bot, ""

    def keep_alive(self) -> None:
        """A refresh token lapses after about a week unless it is used. This costs no quota."""
        self._authorization()

    def _authorization(self, *, renew: bool = False) -> dict[str, str]:
        self._used = _access_token(self._bot, self.user_id, refused=self._used if renew else None)
        return {"Authorization": f"Bearer {self._used}"}


def of(user_id: str) -> Grant | None:
    return db.session.get(Grant, user_id, populate_existing=True)


def connected(workspace_id: str) -> set[str]:
    """The ids of those whose consent holds."""
    given = select(Grant.user_id).filter_by(workspace_id=workspace_id)
    return set(db.session.scalars(given.where(Grant.encrypted_access_token != "")))


def client_for(user_id: str) -> UserClient | None:
    """None unless the person has connected, and their consent holds."""
    grant = of(user_id)
    bot = bots.of_workspace(grant.workspace_id) if grant and not grant.is_lost else None
    return UserClient(bot, grant) if bot and grant else None


def _access_token(bot: Bot, user_id: str, refused: str | None) -> str:
    """A refresh token works once, so one worker claims it and the others wait for the new pair."""
    for _look in range(int(WAIT_SECONDS / LOOK_SECONDS)):
        grant, now = of(user_id), clock.real_now()
        if grant is None or grant.is_lost:
            raise ConsentLost
        seen, refresh = (
            grant.encrypted_access_token,
            _decrypt_or_empty(grant.encrypted_refresh_token),
        )
        token = _decrypt_or_empty(seen)
        if token and token != refused and grant.renew_at > now:
            return token
        free = Grant.claimed_until.is_(None) | (Grant.claimed_until < now)
        if _write(user_id, seen, {"claimed_until": now + CLAIM}, free):
            return _refresh(bot, user_id, seen, refresh)
        release()
        time.sleep(LOOK_SECONDS)
    raise FeishuError(NO_CODE, True, cause=_("Another worker is renewing this person’s token."))


def _refresh(bot: Bot, user_id: str, seen: str, refresh: str) -> str:
    if not refresh:
        raise _lose(user_id, seen)
    try:
        tokens = UserTokens.fetch(bot, grant_type="refresh_token", refresh_token=refresh)
    except FeishuError as error:
        # A fault in the app's settings must not cost everyone their consent.
        if error.code not in NO_CONSENT:
            _write(user_id, seen, {"claimed_until": None})
            raise
        raise _lose(user_id, seen) from error
    # The old pair is spent, so the new one is kept even if this job has lost its lease.
    with fenced(lambda: None):
        _write(user_id, seen, tokens.columns())
    return tokens.access


def _write(user_id: str, seen: str, values: Json, *conditions: ColumnElement[bool]) -> bool:
    """Only while the tokens are those that were read: the person may have consented again."""
    same = update(Grant).filter_by(user_id=user_id, encrypted_access_token=seen)
    with transaction():
        return bool(changed(same.where(*conditions).values(values)))


def _lose(user_id: str, seen: str) -> ConsentLost:
    with transaction():
        if _write(user_id, seen, Grant.FORGOTTEN):
            with acting_for(user_id) as actor:
                title, action = _("Feishu has stopped syncing"), _("Renew consent")
                notice = notices.Notice(
                    "feishu.consent_lost", title, str(ConsentLost()), action, SETTINGS_PATH
                )
                notices.notify(actor, new_id("fgr"), notice)
    return ConsentLost()


def _decrypt_or_empty(encrypted: str) -> str:
    try:
        return encrypted and decrypt(encrypted)
    except InvalidToken:
        return ""
