"""The ways in and out: signing in, the first run and invitations."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from app.accounts import people
from app.accounts.access import public, sign_in, sign_out
from app.core.errors import Unauthenticated
from app.core.pages import Form, go, on_this_site

views = Blueprint("accounts", __name__)


@views.route("/login", methods=["GET", "POST"])
@public
def login() -> Response | tuple[str, int]:
    form = Form()
    if request.method == "POST":
        try:
            sign_in(people.authenticate(request.form["name"], request.form["password"]))
            return go(on_this_site(request.values.get("next"), "/tasks"))
        except Unauthenticated as refusal:
            form = Form.refused(refusal)
    return render_template("accounts/login.html", form=form), form.status


@views.post("/logout")
@public
def logout() -> Response:
    sign_out()
    return go(url_for(".login"))
