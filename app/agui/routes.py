"""The AG-UI endpoint."""

from collections.abc import Iterator

from flask import Response, stream_with_context

from app.accounts.access import current_actor
from app.agui.shapes import RunInput
from app.core import clock
from app.core.i18n import addressing
from app.core.shapes import parse
from app.core.web.api import Api, json_body, mock_now, takes_pictures

api = Api("agui")


@api.post("/agui")
@takes_pictures
def run() -> Response:
    from app.agui import runs  # Its library is slow to import, and few installations use it.

    actor, body, now = current_actor(), json_body(), mock_now(takes_form=False)
    asked = parse(RunInput, body)

    def stream() -> Iterator[str]:
        with clock.pretend(now), addressing(actor.reader):
            yield from runs.stream(actor, asked, body)

    return Response(
        stream_with_context(stream()),
        mimetype="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )
