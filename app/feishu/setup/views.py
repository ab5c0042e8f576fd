from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.installation import is_loopback, public_url
from app.core.shapes import parse
from app.core.web.pages import Form
from app.feishu import bots
from app.feishu.identity import oauth
from app.feishu.setup import scopes

views = Blueprint("feishu_settings", __name__, url_prefix="/settings/feishu")


@views.get("")
def index() -> ResponseReturnValue:
    return _page()


@views.post("")
def save() -> ResponseReturnValue:
    try:
        bots.save(current_actor(), parse(bots.Draft, request.form))
    except (BadInput, Conflict) as refusal:
        return _page(Form.refused(refusal))
    flash(_("Saved."))
    return redirect(url_for(".index"), 303)


@views.post("/test")
def test() -> ResponseReturnValue:
    bot = bots.managed_by(current_actor())
    if bot is None:
        raise Forbidden
    return _page(verdict=scopes.check(bot))


@views.post("/delete")
def remove() -> ResponseReturnValue:
    bots.remove(current_actor())
    return redirect(url_for(".index"), 303)


def _page(form: Form | None = None, verdict: scopes.Verdict | None = None) -> tuple[str, int]:
    bot = bots.managed_by(current_actor())
    saved = {"app_id": bot.app_id, "mode": bot.mode, "base_url": bot.base_url} if bot else {}
    form = form or Form({"base_url": bots.FEISHU_URL} | saved)
    page = render_template(
        "feishu/settings.html",
        bot=bot,
        form=form,
        verdict=verdict,
        features=scopes.features(),
        to_import=scopes.to_import,
        redirect_url=oauth.redirect_uri(),
        callback_url=bot and bots.callback_url(bot),
        is_local=is_loopback(public_url()),
    )
    return page, form.status
