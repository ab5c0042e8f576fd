"""The Console: sources, runs, topics and cutover status on one live page."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from app.accounts.access import current_actor
from app.console import cutover, diagram, runs, sources, topics
from app.conversations import cards
from app.core.api import Paged
from app.core.pages import done, is_htmx
from app.core.shapes import parse
from app.feishu.transport import connections

RUNS_SHOWN = 10
TOPICS_SHOWN = 8

views = Blueprint("console", __name__, url_prefix="/console")


@views.get("")
def index() -> str:
    """Until a run is chosen, the replay follows the newest."""
    actor, cursor = current_actor(), parse(Paged, request.args).cursor
    recent = runs.recent(actor, before=cursor, limit=RUNS_SHOWN + 1)
    chosen = request.args.get("run") or None
    run_id = chosen or (recent[0].id if recent else None)
    replay = runs.replay(actor, run_id) if run_id else None
    card = runs.card_of(actor, replay) if replay else None
    return render_template(
        "console/_live.html" if is_htmx() else "console/index.html",
        sources=sources.listed(actor),
        runs=recent[:RUNS_SHOWN],
        has_older=len(recent) > RUNS_SHOWN,
        cursor=cursor,
        chosen=chosen,
        replay=replay,
        card=card,
        drawn_card=cards.render(actor, card) if card else None,
        diagram=diagram.of(replay.agent_trace if replay else []),
        topics=topics.active(actor, TOPICS_SHOWN),
        cutover=None if is_htmx() else cutover.status(actor),
    )


@views.get("/cutover")
def cutover_status() -> str:
    return render_template("console/_cutover.html", cutover=cutover.status(current_actor()))


@views.post("/restart")
def restart() -> Response:
    connections.restart(current_actor())
    return done(url_for(".index"), "console-changed")
