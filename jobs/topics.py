"""The one table from outbox topic to function."""

from app.core.leases import Handler

HANDLERS: dict[str, Handler] = {}
