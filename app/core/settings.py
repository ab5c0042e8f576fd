"""The settings that come from the environment."""

import hashlib
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from flask import current_app
from platformdirs import user_data_path
from redis.connection import parse_url
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from app.core.errors import BadInput

# The kernel's limit is 104 bytes on macOS and 108 on Linux.
MAX_SOCKET_PATH = 100


@dataclass(frozen=True)
class Settings:
    home: Path
    database_url: str
    redis_url: str
    redis_socket: Path | None = None
    """Set when Redis is embedded: the socket that it listens on."""
    public_url: str | None = None
    allowed_outbound: frozenset[str] = frozenset()
    allow_mock_now: bool = False
    secret_key: str | None = None

    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        home = Path(env.get("CANMOU_HOME") or user_data_path("canmou")).expanduser().resolve()
        redis_url = env.get("CANMOU_REDIS_URL")
        socket = None if redis_url else _socket_for(home)
        public_url = env.get("CANMOU_PUBLIC_URL", "").strip().rstrip("/")
        if public_url and not is_base_url(public_url):
            raise BadInput("CANMOU_PUBLIC_URL must look like https://canmou.example.com")
        if redis_url:
            _check_redis_url(redis_url)
        hosts = env.get("CANMOU_ALLOWED_OUTBOUND", "").lower().split(",")
        return cls(
            home=home,
            database_url=_database_url(env.get("CANMOU_DATABASE_URL"), home),
            redis_url=redis_url or f"unix://{quote(str(socket))}",
            redis_socket=socket,
            public_url=public_url or None,
            allowed_outbound=frozenset(filter(None, map(str.strip, hosts))),
            allow_mock_now=env.get("CANMOU_ALLOW_MOCK_NOW") == "1",
            secret_key=env.get("CANMOU_SECRET_KEY") or None,
        )


def settings() -> Settings:
    found: Settings = current_app.config["CANMOU"]
    return found


def is_base_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https")
            and bool(parts.hostname)
            and parts.port != 0
            and not (parts.query or parts.fragment or parts.username)
            and url.isprintable()
            and " " not in url
        )
    except ValueError:
        return False


def _check_redis_url(url: str) -> None:
    try:
        parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise BadInput("CANMOU_REDIS_URL must look like redis://host:6379/0") from None


def _database_url(given: str | None, home: Path) -> str:
    if not given:
        return f"sqlite:///{home / 'canmou.db'}"
    url = re.sub("^postgres(ql)?://", "postgresql+psycopg://", given)
    with suppress(ArgumentError, ValueError):
        parts = make_url(url)
        if parts.drivername in ("postgresql+psycopg", "sqlite") and parts.database:
            return url
    raise BadInput("CANMOU_DATABASE_URL must look like postgresql://user:password@host/database")


def _socket_for(home: Path) -> Path:
    socket = home / "redis.sock"
    if len(os.fsencode(socket)) <= MAX_SOCKET_PATH:
        return socket
    digest = hashlib.sha256(os.fsencode(home)).hexdigest()[:16]
    return Path(f"/tmp/canmou-{digest}/redis.sock")
