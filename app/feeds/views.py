"""The page for subscribing and publishing, and the calendar as a file."""

from flask import Blueprint, Response, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_limiter import RouteLimit

from app.accounts.access import current_actor, public
from app.accounts.actor import acting_for
from app.core import installation
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, go
from app.core.shapes import parse
from app.core.web import limiter
from app.feeds import exporting, publishing, subscriptions

views = Blueprint("feeds", __name__)


def fetch_limit() -> RouteLimit:
    """Each fetch on demand holds a thread of the web server."""
    return limiter.shared_limit("20/minute", "feeds", key_func=lambda: current_actor().user_id)


@views.app_template_global()
def failing_subscriptions() -> list[subscriptions.Subscribed]:
    return subscriptions.failing(current_actor())


@views.get("/calendar/feeds")
def index() -> ResponseReturnValue:
    return _page(Form())


@views.post("/calendar/feeds/subscriptions")
def subscribe() -> ResponseReturnValue:
    try:
        with fetch_limit():
            wanted = parse(subscriptions.Wanted, request.form)
            added = subscriptions.subscribe(current_actor(), wanted)
    except BadInput as refusal:
        return _page(Form.refused(refusal))
    flash(_("Subscribed to “%(name)s”.", name=added.name))
    return go(url_for(".index"))


@views.post("/calendar/feeds/subscriptions/<subscription_id>/refresh")
def refresh(subscription_id: str) -> ResponseReturnValue:
    with fetch_limit():
        refreshed = subscriptions.refresh(current_actor(), subscription_id)
    if refreshed.problem is None:
        flash(_("“%(name)s” is up to date.", name=refreshed.name))
    return go(url_for(".index"))


@views.post("/calendar/feeds/subscriptions/<subscription_id>/remove")
def unsubscribe(subscription_id: str) -> ResponseReturnValue:
    subscriptions.unsubscribe(current_actor(), subscription_id)
    flash(_("The calendar and its events were removed."))
    return go(url_for(".index"))


@views.post("/calendar/feeds/publish")
def publish() -> ResponseReturnValue:
    return _page(Form(), address=publishing.publish(current_actor()))


@views.post("/calendar/feeds/revoke")
def revoke() -> ResponseReturnValue:
    publishing.revoke(current_actor())
    flash(_("The address no longer works."))
    return go(url_for(".index"))


@views.get("/calendar/export.ics")
def download() -> Response:
    response = _file(exporting.calendar(current_actor()))
    response.headers["Content-Disposition"] = "attachment; filename=canmou.ics"
    return response


@views.get(publishing.PATH)
@public
def feed() -> ResponseReturnValue:
    user_id = publishing.owner_id(request.args.get("key", "")) or abort(404)
    with acting_for(user_id) as owner:
        response = _file(exporting.calendar(owner))
    response.add_etag()
    return response.make_conditional(request)


def _file(text: str) -> Response:
    return Response(text, mimetype="text/calendar")


def _page(form: Form, address: str | None = None) -> ResponseReturnValue:
    page = render_template(
        "feeds/feeds.html",
        form=form,
        subscriptions=subscriptions.listed(current_actor()),
        feed=publishing.current(current_actor()),
        address=address,
        is_loopback=installation.is_loopback(installation.public_url()),
    )
    return page, form.status
