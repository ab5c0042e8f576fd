from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, go
from app.core.shapes import parse
from app.feeds import digest, digest_text
from app.today import brief

views = Blueprint("digest", __name__, url_prefix="/settings/digest")


@views.get("")
def index() -> ResponseReturnValue:
    chosen = digest.choice(current_actor())
    return _page(Form({"enabled": chosen.enabled, "at": f"{chosen.at:%H:%M}"}))


@views.post("")
def save() -> ResponseReturnValue:
    try:
        change = parse(digest.Change, {"enabled": False, **request.form.to_dict()})
    except BadInput as refusal:
        return _page(Form.refused(refusal))
    digest.choose(current_actor(), change)
    flash(_("Saved."))
    return go(url_for(".index"))


def _page(form: Form) -> ResponseReturnValue:
    sample = digest_text.write(brief.of(current_actor(), dates.today()))
    return render_template("feeds/digest.html", form=form, sample=sample), form.status
