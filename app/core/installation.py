"""This installation: opening its data folder, and the address that its links point at."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask
from sqlalchemy import select

from app.core import queues, secrets
from app.core.db import db, init_app, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.models import InstallationValue
from app.core.settings import STATIC, TEMPLATES, Settings, is_base_url, settings
from app.core.storage import schema


def create_bare_app(given: Settings | None = None) -> Flask:
    """The database, the secret key and Redis, with no features or routes."""
    given = given or Settings.from_env()
    given.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask("app", template_folder=TEMPLATES, static_folder=STATIC, static_url_path="/static")
    app.config["CANMOU"] = given
    init_app(app, given.database_url)
    queues.init_app(app, given.redis_url)
    app.config["SECRET_KEY"] = secrets.find_key(given) or _first_key(app, given)
    return app


def _first_key(app: Flask, given: Settings) -> str:
    """A key is made only for a new database: another key would not open an old one's secrets."""
    with app.app_context(), schema.own_connection() as connection:
        secrets.require_key(connection, secrets.find_key(given))
        return secrets.load_key(given.home)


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
