"""The first visit, which creates the operator."""

from hmac import compare_digest
from ipaddress import ip_address

from flask import Request

from app.accounts import people
from app.accounts.models import Role, User
from app.core import keys
from app.core.db import transaction
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.installation import is_loopback, public_url
from app.core.secrets import derive
from app.core.shapes import Name

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "via", "x-original-")
# X-Real-IP, CF-Connecting-IP, True-Client-IP and their kin.
_CLIENT_HEADER_END = "-ip"


class Founder(people.Newcomer):
    workspace: Name = people.DEFAULT_WORKSPACE


def setup_key() -> str:
    return derive("first run").hex()[:32]


def setup_path() -> str | None:
    """The link that lets another machine create the operator. It dies with its first use."""
    return None if people.operator() else f"/setup?key={setup_key()}"


def admits(request: Request) -> bool:
    key = request.values.get("key", "")
    return compare_digest(key.encode(), setup_key().encode()) or _is_from_this_machine(request)


def require_open() -> None:
    if people.operator():
        raise Conflict(_("Canmou is already set up. Sign in instead."), reason="already_set_up")


def create_operator(founder: Founder) -> User:
    password_hash = people.hash_password(founder.password)
    with transaction():
        people.lock_accounts()
        require_open()
        keys.remember()
        workspace = people.workspace_named(founder.workspace)
        return people.welcome(workspace.id, founder, password_hash, Role.OPERATOR)


def _is_from_this_machine(request: Request) -> bool:
    """A proxy connects from loopback too, and so does a page whose name was rebound to it."""
    headers = [name.lower() for name, _value in request.headers]
    if any(h.startswith(_PROXY_HEADERS) or h.endswith(_CLIENT_HEADER_END) for h in headers):
        return False
    # A bare nginx `proxy_pass` adds no header, but speaks HTTP/1.0, which no browser does.
    if request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or not is_loopback(public_url()):
        return False
    try:
        return ip_address(request.remote_addr or "").is_loopback and is_loopback(request.host_url)
    except ValueError:
        return False
