"""The one table from outbox topic to function."""

from app.agenda import changes
from app.core.leases import Handler
from app.notifications import delivery, notices
from app.scheduling import outcomes, triggers, watch

HANDLERS: dict[str, Handler] = {
    changes.AGENDA_CHANGED.name: Handler(watch.look),
    watch.WATCH.name: Handler(watch.wake),
    triggers.TRIGGERED.name: Handler(outcomes.answer, on_dead=outcomes.give_up),
    notices.REQUESTED.name: Handler(delivery.deliver, on_dead=delivery.give_up),
}
