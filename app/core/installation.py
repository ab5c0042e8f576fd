"""The address that this installation's links point at."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from sqlalchemy import select

from app.core.db import db, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.models import InstallationValue
from app.core.settings import is_base_url, settings


def public_url() -> str:
    """`CANMOU_PUBLIC_URL`, else what the operator saved, else the address last served."""
    if configured := settings().public_url:
        return configured
    saved = {row.key: row.value for row in db.session.scalars(select(InstallationValue))}
    return saved.get("public_url") or saved.get("served_url") or "http://127.0.0.1:8000"


def save_public_url(url: str) -> None:
    """An empty address goes back to the one served."""
    url = url.strip().rstrip("/")
    if url and not is_base_url(url):
        message = _("Enter an address such as https://canmou.example.com.")
        raise BadInput(message, field="public_url")
    _save("public_url", url)


def record_served_url(url: str) -> None:
    """Workers have no address of their own, so the web process leaves them its own."""
    _save("served_url", url)


def is_loopback(url: str) -> bool:
    """Whether a link only works on the machine that made it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _save(key: str, value: str) -> None:
    with transaction():
        db.session.merge(InstallationValue(key=key, value=value))
