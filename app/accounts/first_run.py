"""The first visit, which creates the operator."""

from app.accounts import people
from app.core.secrets import derive


def setup_key() -> str:
    return derive("first run").hex()[:32]


def setup_path() -> str | None:
    """The link that lets another machine create the operator. It dies with its first use."""
    return None if people.operator() else f"/setup?key={setup_key()}"
