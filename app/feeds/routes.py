"""Pages and JSON routes for subscriptions, the published calendar and the morning digest."""

from flask import Blueprint, Response, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_limiter import RouteLimit
from pydantic import BaseModel, Field

from app.accounts.access import current_actor, public
from app.accounts.actor import acting_for
from app.core import dates, installation
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Instant, parse
from app.core.web.api import Api, Nothing, Page
from app.core.web.hooks import limiter
from app.core.web.pages import Form, go
from app.feeds import digest, export, subscriptions
from app.feeds.subscriptions import Subscribed
from app.today import brief

views = Blueprint("feeds", __name__)
api = Api("feeds")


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
            wanted = parse(subscriptions.NewSubscription, request.form)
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
    return _page(Form(), address=export.publish(current_actor()))


@views.post("/calendar/feeds/revoke")
def revoke() -> ResponseReturnValue:
    export.revoke(current_actor())
    flash(_("The address no longer works."))
    return go(url_for(".index"))


@views.get("/calendar/export.ics")
def download() -> Response:
    response = _file(export.calendar(current_actor()))
    response.headers["Content-Disposition"] = "attachment; filename=canmou.ics"
    return response


@views.get(export.PATH)
@public
def feed() -> ResponseReturnValue:
    user_id = export.owner_id(request.args.get("key", "")) or abort(404)
    with acting_for(user_id) as owner:
        # Read first, so that a change in between cannot leave old text under the new tag.
        etag = export.etag(owner)
        is_known = request.if_none_match.contains_weak(etag)
        response = Response(status=304) if is_known else _file(export.calendar(owner))
    response.set_etag(etag)
    return response


def _file(text: str) -> Response:
    return Response(text, mimetype="text/calendar")


def _page(form: Form, address: str | None = None) -> ResponseReturnValue:
    page = render_template(
        "feeds/feeds.html",
        form=form,
        subscriptions=subscriptions.listed(current_actor()),
        feed=export.current(current_actor()),
        address=address,
        is_loopback=installation.is_loopback(installation.public_url()),
    )
    return page, form.status


@views.get("/settings/digest")
def digest_page() -> ResponseReturnValue:
    chosen = digest.settings_of(current_actor())
    return _digest_page(Form({"enabled": chosen.enabled, "at": f"{chosen.at:%H:%M}"}))


@views.post("/settings/digest")
def save_digest() -> ResponseReturnValue:
    try:
        change = parse(digest.DigestChange, {"enabled": False, **request.form.to_dict()})
    except BadInput as refusal:
        return _digest_page(Form.refused(refusal))
    digest.save_settings(current_actor(), change)
    flash(_("Saved."))
    return go(url_for(".digest_page"))


def _digest_page(form: Form) -> ResponseReturnValue:
    sample = digest.write(brief.of(current_actor(), dates.today()))
    return render_template("feeds/digest.html", form=form, sample=sample), form.status


class FeedStatus(BaseModel):
    published_at: Instant | None = Field(description="Empty while nothing is published")


class Address(BaseModel):
    url: str = Field(description="Secret, and not shown again")


class CalendarExport(BaseModel):
    ics: str


@api.operation("GET", "/schedule/subscriptions")
def list_subscriptions() -> Page[Subscribed]:
    return Page(items=subscriptions.listed(current_actor()))


@api.operation("POST", "/schedule/subscriptions")
def add_subscription(body: subscriptions.NewSubscription) -> Subscribed:
    """Read a calendar from an address now, and every hour from now on."""
    with fetch_limit():
        return subscriptions.subscribe(current_actor(), body)


@api.operation("POST", "/schedule/subscriptions/<subscription_id>/refresh")
def refresh_subscription(subscription_id: str) -> Subscribed:
    """Read it again now. A failure keeps its events, and is told in `problem`."""
    with fetch_limit():
        return subscriptions.refresh(current_actor(), subscription_id)


@api.operation("DELETE", "/schedule/subscriptions/<subscription_id>")
def remove_subscription(subscription_id: str) -> Nothing:
    """Its events go with it."""
    subscriptions.unsubscribe(current_actor(), subscription_id)
    return Nothing()


@api.operation("GET", "/schedule/feed")
def publication() -> FeedStatus:
    feed = export.current(current_actor())
    return FeedStatus(published_at=feed.created_at if feed else None)


@api.operation("POST", "/schedule/feed")
def publish_feed() -> Address:
    """Publish the calendar at a new secret address. Any earlier one stops working."""
    return Address(url=export.publish(current_actor()))


@api.operation("DELETE", "/schedule/feed")
def revoke_feed() -> Nothing:
    export.revoke(current_actor())
    return Nothing()


@api.operation("GET", "/schedule/export")
def export_calendar() -> CalendarExport:
    """The whole calendar as iCalendar text."""
    return CalendarExport(ics=export.calendar(current_actor()))


@api.operation("GET", "/notification/digest")
def digest_choice() -> digest.DigestSettings:
    return digest.settings_of(current_actor())


@api.operation("PUT", "/notification/digest")
def choose_digest(body: digest.DigestChange) -> digest.DigestSettings:
    """Switch the morning digest, or set its time on the person's clock."""
    return digest.save_settings(current_actor(), body)
