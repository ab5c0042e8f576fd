"""A workspace's Feishu app: saving it, and reading its secrets."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, StringConstraints
from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.exc import IntegrityError

from app.accounts.actor import Actor
from app.core import audit, clock, outbound, queues
from app.core.db import changed, db, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.ids import new_id
from app.core.installation import public_url
from app.core.secrets import encrypt
from app.core.settings import is_base_url
from app.core.shapes import Blank, Shape
from app.feishu.client import Client, FeishuError, decrypt_secret, not_allowed, unexpected_reply
from app.feishu.groups import chats
from app.feishu.models import CONNECTED, Bot, BotHealth, Chat, ConnectionMode, Grant, Person
from app.notifications.feishu import anyone_may_use

FEISHU_URL = "https://open.feishu.cn"

_BY_ID = select(Bot).filter_by(id=bindparam("id")).where(CONNECTED)


def _scheme_and_host(url: str) -> str:
    url = url.rstrip("/").removesuffix("/open-apis")
    message = _("Enter a scheme and a host, such as https://open.feishu.cn.")
    if not is_base_url(url) or urlsplit(url).path or set(url) & set("\\@?#"):
        raise ValueError(message)
    try:
        outbound.origin(url)
    except outbound.CallFailed:
        raise ValueError(message) from None
    return url


_Pasted = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
_Secret = Annotated[_Pasted | None, Blank, Field(description="Left out: the saved one")]


class BotSettings(Shape):
    app_id: _Pasted
    app_secret: _Secret = None
    mode: ConnectionMode = ConnectionMode.WEBSOCKET
    verification_token: _Secret = None
    encrypt_key: _Secret = None
    forget_encrypt_key: bool = False
    base_url: Annotated[Annotated[_Pasted, AfterValidator(_scheme_and_host)] | None, Blank] = Field(
        default=None, description="Scheme and host. Left out: the saved one, or Feishu's"
    )


def of_workspace(workspace_id: str) -> Bot | None:
    return db.session.scalar(select(Bot).filter_by(workspace_id=workspace_id).where(CONNECTED))


def connected(bot_id: str) -> Bot | None:
    """None once the app is disconnected, which a queued job or a late event may find."""
    return db.session.scalar(_BY_ID, {"id": bot_id})


def managed_by(actor: Actor) -> Bot | None:
    actor.require_admin()
    return of_workspace(actor.workspace_id)


def secret(bot: Bot) -> str:
    """Like the next two, raises `FeishuError` if the installation's key has changed."""
    return decrypt_secret(bot.encrypted_secret)


def verification_token(bot: Bot) -> str | None:
    return bot.encrypted_verification_token and decrypt_secret(bot.encrypted_verification_token)


def encrypt_key(bot: Bot) -> str | None:
    return bot.encrypted_encrypt_key and decrypt_secret(bot.encrypted_encrypt_key)


def callback_url(bot: Bot) -> str:
    return f"{public_url()}/feishu/callback/{bot.id}"


def save(actor: Actor, draft: BotSettings) -> Bot:
    """Keep the app even if Feishu refuses it for now; its health then says why."""
    actor.require_admin()
    try:
        with transaction():
            bot = db.session.scalar(select(Bot).filter_by(workspace_id=actor.workspace_id))
            if bot is None:
                bot = Bot(id=new_id("bot"), workspace_id=actor.workspace_id, revision=0)
            elif bot.app_id != draft.app_id:
                _change_app(bot, draft.app_id)
            _fill(bot, draft, actor)
            db.session.add(bot)
            audit.record(actor.workspace_id, actor.user_id, "feishu.saved", bot.id)
    except IntegrityError:
        message = _("This app is already connected to a workspace.")
        raise Conflict(message, field="app_id", reason="app_in_use") from None
    if identify(bot) is None:
        chats.queue_roster_check(bot)
    return bot


def remove(actor: Actor) -> None:
    with transaction():
        if bot := managed_by(actor):
            disconnect(bot)
            audit.record(actor.workspace_id, actor.user_id, "feishu.removed", bot.id)
    queues.nudge(queues.LISTENER)


def disconnect(bot: Bot) -> None:
    """Forget the secrets, and keep which project each group is and which user each person."""
    bot.encrypted_secret = ""
    bot.encrypted_verification_token = bot.encrypted_encrypt_key = None
    # With no `heard_at`, connecting again does not fetch what was said while disconnected.
    bot.heard_at = bot.holder = bot.held_until = None
    bot.disconnected_at = clock.real_now()
    bot.revision += 1
    _forget_tokens(bot)


def identify(bot: Bot) -> FeishuError | None:
    """Ask Feishu who the bot is, and record the answer or the failure, which is returned."""
    same_settings = update(Bot).filter_by(id=bot.id, revision=bot.revision)
    failure, found = None, {}
    try:
        found = _identity(Client(bot))
        found |= _tenant(Client(bot))
    except FeishuError as error:
        failure = error
    with transaction():
        if failure:
            changed(same_settings.values(**found, health=BotHealth.FAILED, last_error=str(failure)))
        else:
            changed(same_settings.values(**found))
            by_callback = same_settings.filter_by(mode=ConnectionMode.CALLBACK)
            changed(by_callback.values(health=BotHealth.CONNECTED, last_error=None))
            # The long connection reports its own health, so one that failed dials again.
            again = same_settings.filter_by(health=BotHealth.FAILED).values(
                revision=Bot.revision + 1
            )
            changed(again.values(health=BotHealth.CONNECTING, last_error=None))
    queues.nudge(queues.LISTENER)
    return failure


def _change_app(bot: Bot, app_id: str) -> None:
    """A group has one id in every app, but a person and their direct chat have one in each."""
    theirs = update(Person).filter_by(bot_id=bot.id)
    db.session.execute(theirs.filter_by(former_app_id=None).values(former_app_id=bot.app_id))
    db.session.execute(theirs.filter_by(former_app_id=app_id).values(former_app_id=None))
    db.session.execute(delete(Chat).filter_by(bot_id=bot.id, project_id=None))


def _forget_tokens(bot: Bot) -> None:
    """People's tokens are for one app, and must never be sent to another address."""
    theirs = update(Grant).filter_by(workspace_id=bot.workspace_id)
    with db.session.no_autoflush:
        db.session.execute(theirs.values(Grant.FORGOTTEN))


def _fill(bot: Bot, draft: BotSettings, actor: Actor) -> None:
    base_url = draft.base_url or bot.base_url or FEISHU_URL
    is_same_app = (draft.app_id, base_url) == (bot.app_id, bot.base_url)
    if not (actor.is_operator or anyone_may_use(base_url)):
        raise BadInput(not_allowed(), field="base_url", reason="address_not_allowed")
    if not (draft.app_secret or (is_same_app and bot.encrypted_secret)):
        message = _("Enter the App Secret. A saved one is not sent to another app or address.")
        raise BadInput(message, field="app_secret")
    if not is_same_app:
        bot.encrypted_verification_token = bot.encrypted_encrypt_key = None
        bot.open_id = bot.name = bot.tenant_key = None
        _forget_tokens(bot)
    if draft.app_secret:
        bot.encrypted_secret = encrypt(draft.app_secret)
    if draft.verification_token:
        bot.encrypted_verification_token = encrypt(draft.verification_token)
    if draft.encrypt_key:
        bot.encrypted_encrypt_key = encrypt(draft.encrypt_key)
    elif draft.forget_encrypt_key:
        bot.encrypted_encrypt_key = None
    is_guarded = bot.encrypted_verification_token or bot.encrypted_encrypt_key
    if draft.mode is ConnectionMode.CALLBACK and not is_guarded:
        message = _("Callbacks need a Verification Token or an Encrypt Key.")
        raise BadInput(message, field="verification_token")
    bot.app_id, bot.base_url, bot.mode = draft.app_id, base_url, draft.mode
    bot.trusted, bot.disconnected_at = actor.is_operator, None
    bot.health, bot.last_error = BotHealth.CONNECTING, None
    bot.revision += 1


def _identity(client: Client) -> dict[str, str]:
    match client.reply("GET", "/bot/v3/info"):
        case {"bot": {"open_id": str(open_id), **rest}}:
            return {"open_id": open_id, "name": str(rest.get("app_name") or "")}
    raise unexpected_reply()


def _tenant(client: Client) -> dict[str, str]:
    """An app without this call still works, since every event names the tenant too."""
    try:
        data = client.call("GET", "/tenant/v2/tenant/query")
    except FeishuError:
        return {}
    match data:
        case {"tenant": {"tenant_key": str(key)}}:
            return {"tenant_key": key}
    return {}
