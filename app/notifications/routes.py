"""The settings page and the API for a person's webhook."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import parse
from app.core.web.api import Api
from app.core.web.pages import Form, go, is_htmx
from app.notifications import notices, webhooks
from app.notifications.webhooks import WebhookChange, WebhookSummary

views = Blueprint("notifications", __name__, url_prefix=webhooks.SETTINGS_PATH)
api = Api("notifications")

PATH = "/notification/channels/feishu"


@views.get("")
def index() -> ResponseReturnValue:
    return _page(Form())


@views.post("")
def save() -> ResponseReturnValue:
    typed = {name: request.form.get(name, "").strip() or None for name in ("webhook_url", "secret")}
    if request.form.get("drop_secret"):
        typed["secret"] = typed["secret"] or ""
    try:
        webhooks.save(current_actor(), parse(WebhookChange, typed))
    except BadInput as refusal:
        return _page(Form.refused(refusal))
    flash(_("Saved."))
    return go(url_for(".index"))


@views.post("/switch")
def switch() -> ResponseReturnValue:
    webhooks.save(current_actor(), parse(WebhookChange, {"enabled": request.form.get("enabled")}))
    return go(url_for(".index"))


@views.post("/test")
def send_test() -> ResponseReturnValue:
    webhooks.send_test(current_actor())
    return go(url_for(".index"))


@views.post("/delete")
def remove() -> ResponseReturnValue:
    webhooks.remove(current_actor())
    return go(url_for(".index"))


def _page(form: Form) -> ResponseReturnValue:
    page = render_template(
        "notifications/_webhook.html" if is_htmx() else "notifications/settings.html",
        form=form,
        webhook=webhooks.summary(current_actor()),
        recent=notices.recent(current_actor()),
    )
    return page, form.status


@api.operation("GET", PATH)
def show() -> WebhookSummary:
    """The caller's webhook."""
    return webhooks.summary(current_actor())


@api.operation("PUT", PATH)
def save_webhook(body: WebhookChange) -> WebhookSummary:
    """Save any of the address, the signing secret and the switch."""
    webhooks.save(current_actor(), body)
    return show()


@api.operation("DELETE", PATH)
def remove_webhook() -> WebhookSummary:
    """Forget the webhook."""
    webhooks.remove(current_actor())
    return show()


@api.operation("POST", f"{PATH}/test")
def try_webhook() -> WebhookSummary:
    """Send a sample now. `last_test_status` says how it went."""
    webhooks.send_test(current_actor())
    return show()
