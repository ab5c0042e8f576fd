from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.web.api import Api, Nothing
from app.feishu import bots
from app.feishu.bots import Draft
from app.feishu.models import Bot, Mode

api = Api("feishu")

PATH = "/sources/feishu"


class Source(BaseModel):
    status: str = Field(description="not_configured, connecting, connected or failed")
    last_error: str | None = None
    callback_url: str | None = None
    app_id: str | None = None
    name: str | None = None
    mode: Mode | None = None
    base_url: str | None = None
    app_secret: str | None = Field(default=None, description="Masked")
    verification_token: str | None = Field(default=None, description="Masked")
    encrypt_key: str | None = Field(default=None, description="Masked")


@api.operation("GET", PATH)
def read_source() -> Source:
    """The workspace's Feishu app. For admins."""
    bot = bots.managed_by(current_actor())
    return _shown(bot) if bot else Source(status="not_configured")


@api.operation("PUT", PATH)
def save_source(body: Draft) -> Source:
    """Save the app and try its credentials. If they fail, `status` says so."""
    return _shown(bots.save(current_actor(), body))


@api.operation("DELETE", PATH)
def remove_source() -> Nothing:
    """Disconnect the app. Projects, members and mirrored messages stay."""
    bots.remove(current_actor())
    return Nothing()


def _shown(bot: Bot) -> Source:
    mask = "****"
    return Source(
        status=bot.health,
        last_error=bot.last_error,
        callback_url=bots.callback_url(bot),
        app_id=bot.app_id,
        name=bot.name,
        mode=bot.mode,
        base_url=bot.base_url,
        app_secret=mask,
        verification_token=bot.encrypted_verification_token and mask,
        encrypt_key=bot.encrypted_encrypt_key and mask,
    )
