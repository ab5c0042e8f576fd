"""Signing in with Feishu, and connecting it: OAuth's code flow, with `state` and PKCE."""

import base64
import hashlib
import hmac
from datetime import timedelta
from urllib.parse import quote, urlencode, urlsplit

from pydantic import BaseModel
from sqlalchemy import delete, select

from app.accounts.actor import Actor, lock_calendar
from app.accounts.models import User
from app.core import audit, clock
from app.core.db import changed, db, transaction
from app.core.errors import BadInput, Expired, Forbidden
from app.core.i18n import _
from app.core.installation import public_url
from app.core.secrets import derive
from app.feishu import bots
from app.feishu.client import Client, FeishuError, strange_reply
from app.feishu.identity import merge, people
from app.feishu.identity.grants import Tokens
from app.feishu.models import CONNECTED, Bot, Grant, Person
from app.feishu.sync import service as sync

MINUTES_SCOPES = ("minutes:minutes.basic:read", "minutes:minutes.transcript:export")
USER_SCOPES = (
    "offline_access",
    "calendar:calendar:read",
    "calendar:calendar.event:read",
    "calendar:calendar.event:create",
    "calendar:calendar.event:update",
    "calendar:calendar.event:delete",
    "calendar:calendar.free_busy:read",
    "task:task:read",
    "task:task:write",
    *MINUTES_SCOPES,
)
CALLBACK_PATH = "/feishu/oauth/callback"
LASTS = timedelta(minutes=15)
_CONSENT_HOSTS = {
    "open.feishu.cn": "https://accounts.feishu.cn",
    "open.larksuite.com": "https://accounts.larksuite.com",
}


class Attempt(BaseModel):
    """A visit to the consent page. The browser that began it holds it, in its signed cookie."""

    state: str
    bot_id: str
    began: float
    next: str
    user_id: str | None = None
    """Who is connecting. None signs in."""

    @property
    def verifier(self) -> str:
        """Derived, because a cookie can be read."""
        return hmac.new(derive("feishu pkce"), self.state.encode(), "sha256").hexdigest()


def redirect_uri() -> str:
    return public_url() + CALLBACK_PATH


def apps() -> list[Bot]:
    return list(db.session.scalars(select(Bot).where(CONNECTED).order_by(Bot.id)))


def consent_url(bot: Bot, attempt: Attempt) -> str:
    challenge = base64.urlsafe_b64encode(hashlib.sha256(attempt.verifier.encode()).digest())
    query = {
        "client_id": bot.app_id,
        "response_type": "code",
        "redirect_uri": redirect_uri(),
        "state": attempt.state,
        "code_challenge": challenge.decode().rstrip("="),
        "code_challenge_method": "S256",
    }
    if attempt.user_id:
        query["scope"] = " ".join(USER_SCOPES)
    host = _CONSENT_HOSTS.get(urlsplit(bot.base_url).hostname or "", bot.base_url)
    return f"{host}/open-apis/authen/v1/authorize?{urlencode(query, quote_via=quote)}"


def admit(attempt: Attempt, code: str) -> User:
    """The user that the bot knows them as. Their token is not kept."""
    person, _tokens = _redeem(attempt, code)
    with transaction():
        user = db.session.get_one(User, person.user_id)
        audit.record(user.workspace_id, user.id, "feishu.signed_in", user.id)
    return user


def connect(actor: Actor, attempt: Attempt, code: str) -> None:
    """Consent proves who they are in Feishu, so it links the accounts as a linking code does."""
    person, tokens = _redeem(attempt, code, is_admin=actor.is_admin)
    with transaction():
        merge.link_to(person, actor.user_id)
        owner = {"workspace_id": actor.workspace_id, "user_id": actor.user_id}
        db.session.merge(Grant(**owner, open_id=person.open_id, **tokens.columns()))
        sync.start(actor)
        audit.record(actor.workspace_id, actor.user_id, "feishu.connected", actor.user_id)


def disconnect(actor: Actor) -> None:
    """Nothing is asked of Feishu, so it stays as it is."""
    with transaction():
        lock_calendar(actor.user_id)
        if changed(delete(Grant).filter_by(user_id=actor.user_id)):
            sync.stop(actor)
            audit.record(actor.workspace_id, actor.user_id, "feishu.disconnected", actor.user_id)


def out_of_date() -> Expired:
    return Expired(_("This visit to Feishu has expired, or began in another browser. Start again."))


def _redeem(attempt: Attempt, code: str, *, is_admin: bool = False) -> tuple[Person, Tokens]:
    bot = bots.connected(attempt.bot_id)
    if bot is None or clock.real_now().timestamp() - attempt.began > LASTS.total_seconds():
        raise out_of_date()
    try:
        proof = {"code": code, "code_verifier": attempt.verifier, "redirect_uri": redirect_uri()}
        tokens = Tokens.fetch(bot, grant_type="authorization_code", **proof)
        open_id, tenant_key, name = _user_info(bot, tokens)
    except FeishuError as error:
        message = _("Feishu did not confirm who you are. %(why)s", why=error)
        raise BadInput(message, reason="feishu_refused") from None
    _check_tenant(bot, tenant_key, is_admin=is_admin)
    person = people.identify(bot, open_id, tenant_key)
    with transaction():
        people.rename(person, name)
    return person, tokens


def _check_tenant(bot: Bot, tenant_key: str, *, is_admin: bool) -> None:
    """Until Feishu has named the app's tenant, only an admin's own is taken for it."""
    if bot.tenant_key is None:
        bots.identify(bot)
    if bot.tenant_key is None and is_admin:
        with transaction():
            bot.tenant_key = tenant_key
    if bot.tenant_key is None:
        raise Forbidden(
            _(
                "Canmou does not know this app’s organisation yet. Send the bot a message and try "
                "again, or ask an admin to add the scope tenant:tenant:readonly."
            )
        )
    if tenant_key != bot.tenant_key:
        raise Forbidden(_("This Feishu account is not in the organisation that this app serves."))


def _user_info(bot: Bot, tokens: Tokens) -> tuple[str, str, str]:
    bearer = {"Authorization": f"Bearer {tokens.access}"}
    match Client(bot).exchange("GET", "/open-apis/authen/v1/user_info", None, bearer):
        case {"data": {"open_id": str(who), "tenant_key": str(tenant), **rest}} if who and tenant:
            return who, tenant, str(rest.get("name") or "")
    raise strange_reply()
