"""A turn on the page: its reply as it is written, and afterwards its steps."""

import json
from collections.abc import Iterator

from flask import Blueprint, Response, stream_with_context
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.assistant import background, streams, trace_words
from app.assistant.models import Run
from app.assistant.traces import Step
from app.core import markdown
from app.core.web.pages import dialog

STREAM_SECONDS = 120

views = Blueprint("runs", __name__, url_prefix="/assistant/runs")
views.record_once(lambda state: state.app.jinja_env.globals.update(trace_words=trace_words))


@views.get("/<run_id>")
def steps(run_id: str) -> ResponseReturnValue:
    actor = current_actor()
    run = load(actor, Run, run_id)
    return dialog(
        "assistant/_run.html",
        run=run,
        background=background.of_run(actor, run),
        steps=list(map(Step.model_validate, run.steps)),
        sizes=[(layer, len(held)) for layer, held in run.context.items()],
    )


@views.get("/<run_id>/stream")
def stream(run_id: str) -> Response:
    """Server-sent events: the reply so far as HTML, each time it grows, and then `end`."""
    load(current_actor(), Run, run_id)
    return Response(
        stream_with_context(_events(run_id)),
        mimetype="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


def _events(run_id: str) -> Iterator[str]:
    sent = ""
    for text in streams.follow(run_id, STREAM_SECONDS):
        # Even a comment is a write, which is how the server learns that the reader has left.
        yield ":\n\n" if text == sent else f"data: {json.dumps(markdown.render(text))}\n\n"
        sent = text
    yield "event: end\ndata:\n\n"
