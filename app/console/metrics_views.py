"""What Prometheus scrapes, with the operator's API token."""

from flask import Blueprint, Response
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from app.accounts.access import current_actor
from app.console.metrics import Installation
from app.core.web import METRICS_PATH

views = Blueprint("metrics", __name__)


@views.get(METRICS_PATH)
def scrape() -> Response:
    current_actor().require_operator()
    return Response(generate_latest(Installation()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
