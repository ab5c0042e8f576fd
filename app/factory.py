"""The app factory."""

from flask import Flask

from app import features
from app.accounts import access
from app.core.installation import create_bare_app
from app.core.settings import Settings
from app.core.web import hooks, pages
from app.core.web.api import Api


def create_app(settings: Settings | None = None) -> Flask:
    app = create_bare_app(settings)
    hooks.init_app(app, app.config["CANMOU"])
    pages.init_app(app)
    access.init_app(app)

    app.extensions.update(
        outside_busy=features.OUTSIDE_BUSY,
        decided_dates=features.DECIDED_DATES,
        at_risk=features.AT_RISK,
        orders=features.ORDERS,
        on_talk=features.ON_TALK,
        follow_meetings=features.FOLLOW_MEETINGS,
        commands={command.name: command for command in features.COMMANDS},
        intents=features.intents(),
        cards=dict(features.CARDS),
        tool_sources=list(features.TOOL_SOURCES),
        channels=list(features.CHANNELS),
        relays=list(features.RELAYS),
        erasers=list(features.ERASERS),
    )
    for blueprint in features.blueprints():
        if isinstance(blueprint, Api):
            hooks.csrf.exempt(blueprint)
        app.register_blueprint(blueprint)
    return app
