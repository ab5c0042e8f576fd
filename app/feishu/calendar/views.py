"""What pages say of the sync: how it stands, and what has not reached Feishu."""

import json
import re
from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, flash, g, render_template, url_for
from sqlalchemy import select
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.core.db import db
from app.core.i18n import _
from app.core.pages import go
from app.feishu import bots, quota
from app.feishu.calendar import sync
from app.feishu.client import QUOTA_SPENT, FeishuError
from app.feishu.identity import grants
from app.feishu.sync import reconcile, service
from app.feishu.sync.models import Kind, Link
from app.proposals.models import Proposal

views = Blueprint("feishu_calendar", __name__)

_EVENT_ID = re.compile(r"evt_[0-9a-f]+")


@dataclass(frozen=True)
class Status:
    synced_at: datetime | None
    problem: str | None
    """Why nothing is synced at the moment."""
    needs_consent: bool
    unread: int
    refused: list[str]
    """Feishu's reason for each change that it refused."""


@dataclass(frozen=True)
class Unsent:
    why: str | None
    """None while it is simply on its way."""


@views.app_template_global("feishu_status")
def status() -> Status | None:
    """None unless the person has connected."""
    actor: Actor | None = g.get("actor")
    grant = grants.of(actor.user_id) if actor else None
    state = reconcile.state_of(grant.user_id, Kind.EVENT) if grant else None
    if grant is None or state is None:
        return None
    problem, needs_consent = state.problem, False
    if bots.of_workspace(grant.workspace_id) is None:
        problem = _("An admin has disconnected the workspace’s Feishu app, so nothing is synced.")
    elif grant.is_lost:
        problem, needs_consent = str(grants.ConsentLost()), True
    elif quota.usage(grant.workspace_id).spent:
        problem = str(FeishuError(QUOTA_SPENT))
    reasons = select(Link.problem).filter_by(user_id=grant.user_id).where(Link.problem.is_not(None))
    refused = list(filter(None, db.session.scalars(reasons)))
    return Status(state.synced_at, problem, needs_consent, len(state.unread), refused)


@views.app_template_global("feishu_unsent")
def unsent(about: object) -> Unsent | None:
    """`about` is anything that names events: an id, or what a proposal did."""
    event_ids = set(_EVENT_ID.findall(json.dumps(about)))
    standing = status() if event_ids else None
    reasons = sync.unsent(current_actor(), event_ids) if standing else []
    if not (standing and reasons):
        return None
    return Unsent(standing.problem or next(filter(None, reasons), None))


@views.get("/feishu/unsent/<proposal_id>")
def card_note(proposal_id: str) -> str:
    proposal = load(current_actor(), Proposal, proposal_id)
    return render_template("feishu/_unsent.html", proposal=proposal)


@views.post("/feishu/sync")
def sync_now() -> Response:
    actor = current_actor()
    if grants.of(actor.user_id):
        service.start(actor)
        flash(_("Syncing with Feishu."))
    return go(url_for("settings.account"))
