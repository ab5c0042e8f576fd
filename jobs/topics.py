"""The one table from outbox topic to function."""

from app.core.leases import Handler
from app.notifications import delivery, notices

HANDLERS: dict[str, Handler] = {
    notices.REQUESTED.name: Handler(delivery.deliver, on_dead=delivery.give_up),
}
