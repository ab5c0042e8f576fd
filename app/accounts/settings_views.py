"""A person's own settings: their account and their API tokens."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import people, tokens
from app.accounts.access import current_actor, sign_in
from app.core.errors import BadInput
from app.core.i18n import Reader, _, addressing
from app.core.installation import public_url
from app.core.pages import Form, go
from app.core.shapes import parse
from app.core.web import limiter

views = Blueprint("settings", __name__, url_prefix="/settings")


@views.get("")
def account() -> ResponseReturnValue:
    return _account_page()


@views.post("")
def save_account() -> ResponseReturnValue:
    try:
        wanted = parse(people.Account, request.form)
    except BadInput as refusal:
        return _account_page(account_form=Form.refused(refusal)), refusal.status
    people.save_account(current_actor(), wanted)
    with addressing(Reader(wanted.locale)):
        flash(_("Saved."))
    return go(url_for(".account"))


@views.post("/password")
@limiter.limit("10/minute", key_func=lambda: current_actor().user_id)
def change_password() -> ResponseReturnValue:
    try:
        user = people.change_password(current_actor(), parse(people.PasswordChange, request.form))
    except BadInput as refusal:
        return _account_page(password_form=Form.refused(refusal)), refusal.status
    sign_in(user)
    flash(_("Password changed. Your other browsers are signed out."))
    return redirect(url_for(".account"), 303)


def _account_page(**forms: Form) -> str:
    actor = current_actor()
    return render_template(
        "accounts/account.html", user=people.colleague(actor, actor.user_id), **forms
    )


@views.get("/tokens")
def list_tokens() -> ResponseReturnValue:
    return _tokens_page(Form())


@views.post("/tokens")
def issue_token() -> ResponseReturnValue:
    try:
        name = parse(people.Named, request.form).name
    except BadInput as refusal:
        return _tokens_page(Form.refused(refusal))
    return _tokens_page(Form(), secret=tokens.issue(current_actor(), name))


@views.post("/tokens/<token_id>/revoke")
def revoke_token(token_id: str) -> ResponseReturnValue:
    tokens.revoke(current_actor(), token_id)
    flash(_("The token is revoked."))
    return redirect(url_for(".list_tokens"), 303)


def _tokens_page(form: Form, secret: str | None = None) -> ResponseReturnValue:
    page = render_template(
        "accounts/tokens.html",
        form=form,
        tokens=tokens.listed(current_actor()),
        secret=secret,
        public_url=public_url(),
    )
    return page, form.status
