"""What pages say of the sync: how it stands, and what has not reached Feishu."""

import json
import re
from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, flash, g, render_template, request, url_for
from sqlalchemy import select
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.core.db import db
from app.core.i18n import _
from app.core.web.pages import go
from app.feishu import bots, quota
from app.feishu.client import QUOTA_SPENT, FeishuError
from app.feishu.identity import grants
from app.feishu.models import SyncKind, SyncLink
from app.feishu.sync import service
from app.feishu.sync.syncer import state_of
from app.proposals.models import Proposal

views = Blueprint("feishu_sync", __name__)

_IDS = {SyncKind.EVENT: re.compile(r"evt_[0-9a-f]+"), SyncKind.TASK: re.compile(r"tsk_[0-9a-f]+")}


@dataclass(frozen=True)
class SyncStatus:
    synced_at: datetime | None
    problem: str | None
    """Why nothing is synced at the moment."""
    needs_consent: bool
    unread: int
    refused: list[str]
    """Feishu's reason for each change that it refused."""
    sends_own: bool


@dataclass(frozen=True)
class Unsent:
    why: str | None
    """None while it is simply on its way."""


@views.app_template_global("feishu_status")
def status(kind: str = SyncKind.EVENT) -> SyncStatus | None:
    """None unless the person has connected."""
    actor: Actor | None = g.get("actor")
    grant = grants.of(actor.user_id) if actor else None
    state = state_of(grant.user_id, SyncKind(kind)) if grant else None
    if grant is None or state is None:
        return None
    problem, needs_consent = state.problem, False
    if bots.of_workspace(grant.workspace_id) is None:
        problem = _("An admin has disconnected the workspace’s Feishu app, so nothing is synced.")
    elif grant.is_lost:
        problem, needs_consent = str(grants.ConsentLost()), True
    elif quota.usage(grant.workspace_id).spent:
        problem = str(FeishuError(QUOTA_SPENT))
    reasons = (
        select(SyncLink.problem)
        .filter_by(user_id=grant.user_id, kind=state.kind)
        .where(SyncLink.problem.is_not(None))
    )
    refused = list(filter(None, db.session.scalars(reasons)))
    return SyncStatus(
        state.synced_at, problem, needs_consent, len(state.unread), refused, state.sends_own
    )


@views.app_template_global("feishu_unsent")
def unsent(about: object) -> Unsent | None:
    """`about` is anything that names events or tasks: an id, or what a proposal did."""
    for kind, pattern in _IDS.items():
        ids = set(pattern.findall(json.dumps(about)))
        standing = status(kind) if ids else None
        if standing and (reasons := service.SYNCERS[kind](current_actor()).unsent(ids)):
            return Unsent(standing.problem or next(filter(None, reasons), None))
    return None


@views.get("/feishu/unsent/<proposal_id>")
def card_note(proposal_id: str) -> str:
    proposal = load(current_actor(), Proposal, proposal_id)
    return render_template("feishu/_unsent.html", proposal=proposal)


@views.post("/feishu/sync")
def sync_now() -> Response:
    actor = current_actor()
    if grants.of(actor.user_id):
        # The plan may have changed. If not, the first call finds the quota spent again.
        quota.set_spent(actor.workspace_id, spent=False)
        service.start(actor)
        flash(_("Syncing with Feishu."))
    return go(url_for("settings.account"))


@views.post("/feishu/tasks")
def choose_tasks() -> Response:
    service.send_own_tasks(current_actor(), wanted=bool(request.form.get("own")))
    flash(_("Saved."))
    return go(grants.SETTINGS_PATH)
