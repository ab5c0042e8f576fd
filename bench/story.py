"""The story graph's tools on 100,000 events, against the same call on 10,000."""

from collections.abc import Iterator
from functools import partial

from app.accounts.actor import Actor
from app.core import clock
from app.core.db import Json
from app.supervisor import settings
from bench import story_rows
from bench.measure import Ratio, interleaved
from bench.story_rows import APART, BUSY_SUBJECT, COMMON_WORD
from bench.tools import database

SMALL = 10_000
SEARCH, CONTEXT = "story_graph_search", "story_graph_get_context"


def measure() -> Iterator[Ratio]:
    past = (clock.now() - SMALL // 2 * APART).isoformat()
    calls: list[tuple[str, str, Json]] = [
        ("a rare word", SEARCH, {"query": "000777"}),
        ("a common word", SEARCH, {"query": COMMON_WORD}),
        ("a common English word", SEARCH, {"query": "req"}),
        ("a common and a rare word", SEARCH, {"query": "REQ-000777"}),
        ("current", CONTEXT, {}),
        ("current, the busy subject", CONTEXT, {"query": BUSY_SUBJECT}),
        ("timeline", CONTEXT, {"mode": "timeline"}),
        ("timeline, the busy subject", CONTEXT, {"mode": "timeline", "query": BUSY_SUBJECT}),
        ("as_of", CONTEXT, {"mode": "as_of", "as_of": past}),
        (
            "as_of, the busy subject",
            CONTEXT,
            {"mode": "as_of", "as_of": past, "query": BUSY_SUBJECT},
        ),
    ]
    with database(fill, SMALL) as small, database(fill, 10 * SMALL) as large:
        for label, name, arguments in calls:
            asked = arguments | {"scope": "global"}
            seconds, baseline = interleaved(
                partial(large.trial, name, asked), partial(small.trial, name, asked)
            )
            yield Ratio(f"{name}, {label}", seconds, f"{SMALL:,} events", baseline, target=2)


def fill(actor: Actor, events: int) -> None:
    settings.switch(actor, on=True)
    story_rows.fill(actor.user_id, events)
