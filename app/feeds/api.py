from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import Api, Nothing, Page
from app.core.shapes import Instant
from app.feeds import digest, exporting, publishing, subscriptions
from app.feeds.subscriptions import Subscribed
from app.feeds.views import fetch_limit

api = Api("feeds")


class Publication(BaseModel):
    published_at: Instant | None = Field(description="Empty while nothing is published")


class Address(BaseModel):
    url: str = Field(description="Secret, and not shown again")


class Export(BaseModel):
    ics: str


@api.operation("GET", "/schedule/subscriptions")
def list_subscriptions() -> Page[Subscribed]:
    return Page(items=subscriptions.listed(current_actor()))


@api.operation("POST", "/schedule/subscriptions")
def subscribe(body: subscriptions.Wanted) -> Subscribed:
    """Read a calendar from an address now, and every hour from now on."""
    with fetch_limit():
        return subscriptions.subscribe(current_actor(), body)


@api.operation("POST", "/schedule/subscriptions/<subscription_id>/refresh")
def refresh(subscription_id: str) -> Subscribed:
    """Read it again now. A failure keeps its events, and is told in `problem`."""
    with fetch_limit():
        return subscriptions.refresh(current_actor(), subscription_id)


@api.operation("DELETE", "/schedule/subscriptions/<subscription_id>")
def unsubscribe(subscription_id: str) -> Nothing:
    """Its events go with it."""
    subscriptions.unsubscribe(current_actor(), subscription_id)
    return Nothing()


@api.operation("GET", "/schedule/feed")
def publication() -> Publication:
    feed = publishing.current(current_actor())
    return Publication(published_at=feed.created_at if feed else None)


@api.operation("POST", "/schedule/feed")
def publish() -> Address:
    """Publish the calendar at a new secret address. Any earlier one stops working."""
    return Address(url=publishing.publish(current_actor()))


@api.operation("DELETE", "/schedule/feed")
def revoke() -> Nothing:
    publishing.revoke(current_actor())
    return Nothing()


@api.operation("GET", "/schedule/export")
def export() -> Export:
    """The whole calendar as iCalendar text."""
    return Export(ics=exporting.calendar(current_actor()))


@api.operation("GET", "/notification/digest")
def digest_choice() -> digest.Choice:
    return digest.choice(current_actor())


@api.operation("PUT", "/notification/digest")
def choose_digest(body: digest.Change) -> digest.Choice:
    """Switch the morning digest, or set its time on the person's clock."""
    return digest.choose(current_actor(), body)
