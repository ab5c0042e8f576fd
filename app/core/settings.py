"""The settings that come from the environment, and where Canmou's own files are."""

import hashlib
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import timedelta
from ipaddress import IPv4Network, IPv6Network, ip_network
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
MAX_KEEP_DAYS = 36_500

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
MIGRATIONS = _ROOT / "migrations"


@dataclass(frozen=True)
class RetentionPeriods:
    """How long records stay, where zero is for ever. `CANMOU_KEEP_RUNS_DAYS` sets `runs`."""

    jobs: timedelta = timedelta(days=14)
    dead_jobs: timedelta = timedelta(days=90)
    calls: timedelta = timedelta(days=90)
    runs: timedelta = timedelta(days=180)
    audit: timedelta = timedelta(days=365)

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> "RetentionPeriods":
        ages = {}
        for kind in fields(cls):
            name = f"CANMOU_KEEP_{kind.name.upper()}_DAYS"
            if days := env.get(name, "").strip():
                if not re.fullmatch("[0-9]{1,5}", days) or int(days) > MAX_KEEP_DAYS:
                    raise BadInput(f"{name} must be 1 to {MAX_KEEP_DAYS}, or 0 to keep for ever")
                ages[kind.name] = timedelta(days=int(days))
        return cls(**ages)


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
    json_logs: bool = False
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    keep: RetentionPeriods = RetentionPeriods()

    @property
    def sqlite_file(self) -> Path | None:
        url = make_url(self.database_url)
        return Path(url.database or "") if url.drivername == "sqlite" else None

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
        log_format = env.get("CANMOU_LOG_FORMAT") or "text"
        if log_format not in ("text", "json"):
            raise BadInput("CANMOU_LOG_FORMAT must be text or json")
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
            json_logs=log_format == "json",
            trusted_proxies=_networks(env.get("CANMOU_TRUSTED_PROXIES", "")),
            keep=RetentionPeriods.from_env(env),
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


def _networks(given: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(map(ip_network, given.replace(",", " ").split()))
    except ValueError:
        raise BadInput("CANMOU_TRUSTED_PROXIES must look like 127.0.0.1,10.0.0.0/24") from None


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
