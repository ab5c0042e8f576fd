from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, go, is_htmx
from app.core.shapes import parse
from app.notifications import notices, webhooks
from app.notifications.webhooks import Change

views = Blueprint("notifications", __name__, url_prefix=webhooks.SETTINGS_PATH)


@views.get("")
def index() -> ResponseReturnValue:
    return _page(Form())


@views.post("")
def save() -> ResponseReturnValue:
    typed = {name: request.form.get(name, "").strip() or None for name in ("webhook_url", "secret")}
    if request.form.get("drop_secret"):
        typed["secret"] = typed["secret"] or ""
    try:
        webhooks.save(current_actor(), parse(Change, typed))
    except BadInput as refusal:
        return _page(Form.refused(refusal))
    flash(_("Saved."))
    return go(url_for(".index"))


@views.post("/switch")
def switch() -> ResponseReturnValue:
    webhooks.save(current_actor(), parse(Change, {"enabled": request.form.get("enabled")}))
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
        warning=webhooks.link_warning(),
    )
    return page, form.status
