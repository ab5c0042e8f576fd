"""The Console as JSON."""

from app.accounts.access import current_actor
from app.console import cutover, runs, sources, topics
from app.core.api import CONSOLE_PREFIX, PAGE_SIZE, Api, Page, Paged, page_of

api = Api("console", CONSOLE_PREFIX)


@api.operation("GET", "/sources")
def list_sources() -> Page[sources.Source]:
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
def get_cutover_status() -> cutover.Cutover:
    """The live entry points, and the acceptance scenarios that Feishu runs have shown."""
    return cutover.status(current_actor())
