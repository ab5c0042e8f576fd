"""What pages share: forms, answers that suit HTMX and plain posts, and template globals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from flask import Flask, current_app, redirect, render_template, request
from htmx_flask import make_response
from markupsafe import Markup
from werkzeug import Response

from app.core import clock, dates, i18n
from app.core.errors import Refusal
from app.core.settings import STATIC


@dataclass(frozen=True)
class Form:
    """The values to show in a form and, after a refusal, what was wrong with them."""

    values: Mapping[str, Any] = field(default_factory=dict)
    refusal: Refusal | None = None

    @classmethod
    def refused(cls, refusal: Refusal) -> "Form":
        return cls(request.form, refusal)

    def value(self, name: str, default: object = "") -> object:
        found = self.values.get(name)
        return default if found is None else found

    def error(self, name: str) -> str | None:
        return self.refusal.fields.get(name) if self.refusal else None

    @property
    def problem(self) -> str | None:
        """The message of a refusal that belongs to no field that was typed in."""
        if self.refusal is None or any(name in self.values for name in self.refusal.fields):
            return None
        return self.refusal.fields.get("") or self.refusal.message

    @property
    def status(self) -> int:
        return self.refusal.status if self.refusal else 200


def is_htmx() -> bool:
    return bool(getattr(request, "htmx", False))


def go(url: str) -> Response:
    """Load a whole page next, however this request was made."""
    if is_htmx():
        response: Response = make_response("", 204, redirect=url)
        return response
    return redirect(url, 303)


def done(url: str, event: str) -> Response:
    """A write succeeded. With scripts, close any dialog and fire `event`; without, go to `url`.

    A dialog that is a page of its own goes to `url` either way.
    """
    if is_htmx():
        response: Response = make_response("", 204, trigger={event: True, "close-dialog": url})
        return response
    return redirect(url, 303)


def dialog(template: str, status: int = 200, **context: object) -> tuple[str, int]:
    """Show a partial in the page's dialog, or as a page of its own without scripts."""
    if is_htmx():
        return render_template(template, **context), status
    return render_template("core/dialog_page.html", partial=template, **context), status


def on_this_site(url: str | None, default: str = "/") -> str:
    """`url` if it is a path here. Browsers read a backslash as a slash, and skip tabs."""
    if url and url.startswith("/") and url[1:2] != "/" and "\\" not in url and url.isprintable():
        return url
    return default


def path_to(endpoint: str, **values: object) -> str:
    """`url_for` for a job, which has no request."""
    return current_app.url_map.bind("").build(endpoint, values)


@cache
def icon(name: str) -> Markup:
    """A Tabler icon, inline. Name it literally: the build copies only the names that it finds."""
    svg = (STATIC / "vendor" / "icons" / f"{name}.svg").read_text()
    shapes = svg[svg.index(">", svg.index("<svg")) + 1 :]
    return Markup('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">') + Markup(
        " ".join(shapes.split())
    )


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        i18n.gettext, i18n.plural_form, newstyle=True
    )
    jinja.globals.update(
        icon=icon,
        reader=i18n.reader,
        languages=i18n.LANGUAGES,
        now=clock.now,
        today=dates.today,
        is_htmx=is_htmx,
        blank_form=Form(),
    )
    jinja.filters.update(
        translate_stored=i18n.translate_stored,
        local=dates.local,
        hour=dates.hour,
        weekday=dates.weekday,
        day=dates.day,
        month=dates.month,
        near_day=dates.near_day,
        when=dates.when,
        near_when=dates.near_when,
        span=dates.span,
        duration=dates.length,
        field_value=dates.field_value,
    )
