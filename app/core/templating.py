"""What every template can use."""

from functools import cache

from flask import Flask
from markupsafe import Markup

from app.core import clock, dates, i18n
from app.core.pages import Form, is_htmx
from app.core.paths import STATIC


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
