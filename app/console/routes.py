"""The Console: sources, runs, topics and cutover status, on one live page and as JSON."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from app.accounts.access import current_actor
from app.console import runs, sources, topics
from app.core.shapes import parse
from app.core.web.api import CONSOLE_PREFIX, PAGE_SIZE, Api, Page, Paged, page_of
from app.core.web.pages import done, is_htmx
from app.feishu import websocket
from app.proposals.cards import render_card

RUNS_SHOWN = 10
TOPICS_SHOWN = 8

views = Blueprint("console", __name__, url_prefix="/console")

api = Api("console", CONSOLE_PREFIX)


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
        drawn_card=render_card(actor, card) if card else None,
        diagram=runs.diagram_of(replay.agent_trace if replay else []),
        topics=topics.active(actor, TOPICS_SHOWN),
        cutover=None if is_htmx() else sources.cutover_status(actor),
    )


@views.get("/cutover")
def cutover_status() -> str:
    return render_template("console/_cutover.html", cutover=sources.cutover_status(current_actor()))


@views.post("/restart")
def restart() -> Response:
    websocket.restart(current_actor())
    return done(url_for(".index"), "console-changed")


@api.operation("GET", "/sources")
def list_sources() -> Page[sources.SourceStatus]:
    """Each source's health, throughput, last error and trigger rule."""
    return Page(items=sources.listed(current_actor()))


@api.operation("GET", "/topics")
def list_topics() -> Page[topics.TopicOutline]:
    """The latest topics of the past two weeks, in your own spaces."""
    return Page(items=topics.active(current_actor(), PAGE_SIZE))


@api.operation("GET", "/runs")
def list_runs(query: Paged) -> Page[runs.RunOutline]:
    """Newest first. Of another person's private run, an admin gets modes, steps and timings."""
    found = runs.recent(current_actor(), before=query.cursor, limit=PAGE_SIZE + 1)
    return page_of(found, lambda run: run.id)


@api.operation("GET", "/runs/<run_id>")
def replay_run(run_id: str) -> runs.Replay:
    """One run, with its context slice, its reply and what became of its card."""
    return runs.replay(current_actor(), run_id)


@api.operation("GET", "/cutover-status")
def get_cutover_status() -> sources.Cutover:
    """The live entry points, and the acceptance scenarios that Feishu runs have shown."""
    return sources.cutover_status(current_actor())
