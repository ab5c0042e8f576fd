from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.core.pages import dialog, go, is_htmx
from app.core.shapes import parse
from app.query import engine_gate

views = Blueprint("gate", __name__, url_prefix="/settings/models/<connection_id>/gate")


@views.get("")
def panel(connection_id: str) -> ResponseReturnValue:
    verdict = engine_gate.verdict(current_actor(), connection_id)
    return dialog("llm/_gate.html", connection_id=connection_id, verdict=verdict)


@views.post("")
def run(connection_id: str) -> ResponseReturnValue:
    version = parse(engine_gate.Deployment, request.form).fastgpt_version
    engine_gate.start(current_actor(), connection_id, version)
    return panel(connection_id) if is_htmx() else go(url_for(".panel", connection_id=connection_id))
