from dataclasses import asdict

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import Api
from app.core.shapes import Instant
from app.notifications import webhooks
from app.notifications.feishu import Kind
from app.notifications.models import Outcome

api = Api("notifications")

PATH = "/notification/channels/feishu"


class FeishuChannel(BaseModel):
    configured: bool
    enabled: bool
    webhook_url: str | None = Field(description="Masked")
    kind: Kind | None
    has_secret: bool
    last_test_status: Outcome | None
    last_test_error: str | None
    last_test_at: Instant | None
    warning: str | None = Field(description="Set while links in notices point at loopback")


@api.operation("GET", PATH)
def show() -> FeishuChannel:
    """The caller's webhook."""
    summary = webhooks.summary(current_actor())
    return FeishuChannel(**asdict(summary), warning=webhooks.link_warning())


@api.operation("PUT", PATH)
def save(body: webhooks.Change) -> FeishuChannel:
    """Save any of the address, the signing secret and the switch."""
    webhooks.save(current_actor(), body)
    return show()


@api.operation("DELETE", PATH)
def remove() -> FeishuChannel:
    """Forget the webhook."""
    webhooks.remove(current_actor())
    return show()


@api.operation("POST", f"{PATH}/test")
def send_test() -> FeishuChannel:
    """Send a sample now. `last_test_status` says how it went."""
    webhooks.send_test(current_actor())
    return show()
