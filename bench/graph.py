"""The story graph's page on 100,000 events, against 10,000."""

import json
import re
import time
from collections.abc import Iterator
from functools import partial

from app.accounts.access import sign_in
from app.accounts.models import User
from app.core.db import db
from app.supervisor.graph import routes
from app.supervisor.graph.queries import MOST_COUNTED
from bench.measure import Figure, Ratio, interleaved
from bench.story import SMALL, fill
from bench.tools import Database, database

MOST_ELEMENTS = 500


def measure() -> Iterator[Ratio | Figure]:
    with database(fill, SMALL) as small, database(fill, 10 * SMALL) as large:
        for view in ("flat", "circle"):
            page = _page(large, view)
            (drawing,) = re.findall(r'id="graph-drawing" data-part>(.*?)</script>', page)
            if f"{MOST_COUNTED}+" not in page:
                raise RuntimeError("the page does not say what it folded")
            elements = sum(map(len, json.loads(drawing)["elements"].values()))
            yield Figure(f"elements in the {view} graph", elements, MOST_ELEMENTS)
        seconds, baseline = interleaved(partial(_timed, large), partial(_timed, small))
        yield Ratio("the graph's page", seconds, f"{SMALL:,} events", baseline, target=2)


def _page(canmou: Database, view: str) -> str:
    with canmou.app.test_request_context("/supervisor/graph", query_string={"view": view}):
        sign_in(db.session.get_one(User, canmou.scope.actor.user_id))
        canmou.app.preprocess_request()
        return routes.index()


def _timed(canmou: Database) -> float:
    started = time.perf_counter()
    _page(canmou, "flat")
    return time.perf_counter() - started
