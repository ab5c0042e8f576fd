"""Signing in by a link from Feishu, and getting the code that links an account to it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor, public, sign_in
from app.accounts.views import HOME
from app.core.web.pages import go
from app.feishu.identity import links, tickets
from app.feishu.models import Purpose

views = Blueprint("feishu_links", __name__)

UNCACHED = {"Cache-Control": "no-store"}


@views.route("/feishu/sign-in/<secret>", methods=["GET", "POST"])
@public
def enter(secret: str) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("feishu/sign_in.html", user=tickets.holder(secret)), UNCACHED
    sign_in(tickets.admit(secret))
    return go(HOME)


@views.post("/settings/link-feishu")
def issue_code() -> ResponseReturnValue:
    actor = current_actor()
    code = tickets.secret_of(tickets.issue(actor.workspace_id, actor.user_id, Purpose.LINK))
    return render_template("feishu/link_code.html", code=code, minutes=tickets.MINUTES), UNCACHED


@views.app_template_global()
def feishu_link() -> links.Standing:
    return links.standing(current_actor())
