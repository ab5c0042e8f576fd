from collections.abc import Iterator

from ag_ui.encoder import EventEncoder
from flask import Response, stream_with_context

from app.accounts.access import current_actor
from app.agui import rounds
from app.agui.shapes import RunInput
from app.core import clock
from app.core.i18n import addressing
from app.core.shapes import parse
from app.core.web.api import Api, json_body, mock_now, takes_pictures

api = Api("agui")


@api.post("/agui")
@takes_pictures
def run() -> Response:
    actor, body, now = current_actor(), json_body(), mock_now(takes_form=False)
    asked, encoder = parse(RunInput, body), EventEncoder()

    def stream() -> Iterator[str]:
        with clock.pretend(now), addressing(actor.reader):
            yield from map(encoder.encode, rounds.play(actor, asked, body))

    return Response(
        stream_with_context(stream()),
        mimetype=encoder.get_content_type(),
        headers={"X-Accel-Buffering": "no"},
    )
