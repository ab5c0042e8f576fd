"""A person's Feishu webhook: saved encrypted, shown masked, tested and sent to."""

from dataclasses import replace
from typing import Annotated

from cryptography.fernet import InvalidToken
from pydantic import BaseModel, Field, StringConstraints
from sqlalchemy import delete, select

from app.accounts.actor import Actor, lock_calendar
from app.accounts.models import Role, User
from app.core import audit, clock, installation, outbound
from app.core.db import changed, db, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.secrets import decrypt, encrypt
from app.core.shapes import Instant, Shape
from app.notifications import feishu
from app.notifications.channels import DeliveryProblem, OutgoingNotice, Undelivered
from app.notifications.feishu import Hook, WebhookKind
from app.notifications.models import Webhook, WebhookTest

SETTINGS_PATH = "/settings/notifications"

_Pasted = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]


class WebhookChange(Shape):
    """What is left out stays as it is. An empty secret removes the saved one."""

    webhook_url: _Pasted | None = None
    secret: _Pasted | None = None
    enabled: bool | None = None


def _link_warning() -> str | None:
    """People open these links on a phone, where a loopback address leads nowhere."""
    url = installation.public_url()
    if not installation.is_loopback(url):
        return None
    return _(
        "Links in notices point at %(url)s, which a phone cannot open. The operator can fix this: "
        "start Canmou with “serve --host 0.0.0.0”, then give the address that phones reach it at "
        "in CANMOU_PUBLIC_URL or under Settings → Installation.",
        url=url,
    )


class WebhookSummary(BaseModel):
    """All that may be shown of a webhook."""

    configured: bool = False
    enabled: bool = False
    webhook_url: str | None = Field(default=None, description="Masked")
    kind: WebhookKind | None = None
    has_secret: bool = False
    last_test_status: WebhookTest | None = None
    last_test_error: str | None = None
    last_test_at: Instant | None = None
    warning: str | None = Field(
        default_factory=_link_warning, description="Set while links in notices point at loopback"
    )


class WebhookChannel:
    def send(self, user_id: str, message: OutgoingNotice) -> bool:
        found = db.session.execute(
            select(Webhook, User.role)
            .join(User, User.id == Webhook.user_id)
            .where(Webhook.user_id == user_id, Webhook.enabled)
        ).first()
        if found:
            webhook, role = found
            _post(webhook, message, trusted=role is Role.OPERATOR)
        return found is not None


def summary(actor: Actor) -> WebhookSummary:
    webhook = db.session.get(Webhook, actor.user_id)
    if webhook is None:
        return WebhookSummary()
    hook = _open(webhook)
    if hook is None:
        return WebhookSummary(last_test_error=DeliveryProblem.KEY_CHANGED.advice)
    return WebhookSummary(
        configured=True,
        enabled=webhook.enabled,
        webhook_url=hook.masked_url,
        kind=hook.kind,
        has_secret=bool(hook.secret),
        last_test_status=webhook.last_test_status,
        last_test_error=webhook.last_test_error,
        last_test_at=webhook.last_test_at,
    )


def save(actor: Actor, change: WebhookChange) -> None:
    with transaction():
        lock_calendar(actor.user_id)
        webhook = db.session.get(Webhook, actor.user_id)
        before = _open(webhook) if webhook else None
        hook = _changed(actor, before, change)
        webhook = webhook or Webhook(user_id=actor.user_id, workspace_id=actor.workspace_id)
        if hook != before:
            webhook.encrypted_url = encrypt(hook.url)
            webhook.encrypted_secret = hook.secret and encrypt(hook.secret)
            webhook.last_test_status = webhook.last_test_error = webhook.last_test_at = None
        if change.enabled is not None:
            webhook.enabled = change.enabled
        db.session.add(webhook)
        audit.record(actor.workspace_id, actor.user_id, "webhook.saved", actor.user_id)


def remove(actor: Actor) -> None:
    with transaction():
        if changed(delete(Webhook).where(Webhook.user_id == actor.user_id)):
            audit.record(actor.workspace_id, actor.user_id, "webhook.deleted", actor.user_id)


def send_test(actor: Actor) -> None:
    """Send a sample as a real notice would go, even while switched off, and keep the outcome."""
    webhook = db.session.get(Webhook, actor.user_id)
    if webhook is None:
        raise BadInput(_("Save a webhook first."), reason="no_webhook")
    tested = webhook.encrypted_url
    try:
        _post(webhook, _sample(), trusted=actor.is_operator)
        outcome, error = WebhookTest.SUCCESS, None
    except Undelivered as failure:
        outcome, error = WebhookTest.FAILED, failure.explain()
    with transaction():
        lock_calendar(actor.user_id)
        webhook = db.session.get(Webhook, actor.user_id)
        if webhook and webhook.encrypted_url == tested:
            webhook.last_test_status, webhook.last_test_error = outcome, error
            webhook.last_test_at = clock.now()


def _changed(actor: Actor, saved: Hook | None, change: WebhookChange) -> Hook:
    url = change.webhook_url
    # A client that sends back what it read means no change.
    if saved and url in (None, saved.masked_url):
        hook = saved
    else:
        hook = Hook(_checked(actor, url or ""), saved.secret if saved else None)
    return hook if change.secret is None else replace(hook, secret=change.secret or None)


def _checked(actor: Actor, url: str) -> str:
    if not outbound.is_plain(url) or "****" in url:  # Stars are left from a masked address.
        message = _("Paste the webhook's whole address, starting with https://.")
        raise BadInput(message, field="webhook_url")
    if not (actor.is_operator or feishu.anyone_may_use(url)):
        message = DeliveryProblem.NOT_ALLOWED.advice
        raise BadInput(message, field="webhook_url", reason="address_not_allowed")
    return url


def _open(webhook: Webhook) -> Hook | None:
    secret = webhook.encrypted_secret
    try:
        return Hook(decrypt(webhook.encrypted_url), secret and decrypt(secret))
    except InvalidToken:
        return None


def _post(webhook: Webhook, message: OutgoingNotice, *, trusted: bool) -> None:
    hook = _open(webhook)
    if hook is None:
        raise Undelivered(DeliveryProblem.KEY_CHANGED)
    feishu.post(hook, message, trusted=trusted)


def _sample() -> OutgoingNotice:
    return OutgoingNotice(
        notification_id=new_id("ntf"),
        trace_id=trace_id(),
        event="notification.test",
        title=_("A test from Canmou"),
        summary=_("Notices will arrive here. Open the link on your phone to check that it works."),
        action_text=_("Open Canmou"),
        action_url=installation.public_url() + SETTINGS_PATH,
    )
