"""The jobs page. It shows the operator steps, states and timings, and nobody's text."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.console import jobs, traces
from app.core import outbox
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.models import WorkStatus
from app.core.pages import Form, done, is_htmx

views = Blueprint("jobs", __name__, url_prefix="/jobs")


@views.before_request
def _require_operator() -> None:
    current_actor().require_operator()


@views.get("")
def index() -> ResponseReturnValue:
    return _overview(Form())


@views.get("/traces")
def search() -> ResponseReturnValue:
    if trace_id := traces.find(request.args.get("id", "").strip()):
        return redirect(url_for(".trace", trace_id=trace_id))
    return _overview(Form(request.args, BadInput(_("No trace has this id."), field="id")))


@views.get("/traces/<trace_id>")
def trace(trace_id: str) -> ResponseReturnValue:
    steps = traces.steps(trace_id)
    if not steps:
        raise Forbidden(_("No trace has this id."))
    return render_template(
        "console/trace_steps.html" if is_htmx() else "console/trace.html",
        trace_id=trace_id,
        steps=steps,
        is_cut=len(steps) == traces.MAX_STEPS,
    )


@views.post(f"/<int(max={2**63 - 1}):work_id>/retry")
def retry(work_id: int) -> ResponseReturnValue:
    outbox.retry(work_id)
    return done(url_for(".index"), "jobs-changed")


def _overview(form: Form) -> ResponseReturnValue:
    page = render_template(
        "console/jobs_live.html" if is_htmx() else "console/jobs.html",
        form=form,
        crew=jobs.crew(),
        piles={status: jobs.pile(status) for status in WorkStatus},
        outlines=traces.recent(),
    )
    return page, form.status
