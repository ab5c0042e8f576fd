"""The app factory."""

from flask import Flask
from flask_migrate import Migrate

from app import features
from app.accounts import access
from app.core import db, queues, secrets
from app.core.settings import MIGRATIONS, STATIC, TEMPLATES, Settings
from app.core.storage import schema
from app.core.web import hooks, pages
from app.core.web.api import Api


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_env()
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask("app", template_folder=TEMPLATES, static_folder=STATIC, static_url_path="/static")
    app.config["CANMOU"] = settings

    db.init_app(app, settings.database_url)
    app.config["SECRET_KEY"] = secrets.find_key(settings) or _first_key(app, settings)
    Migrate(app, db.db, directory=str(MIGRATIONS))
    queues.init_app(app, settings.redis_url)
    hooks.init_app(app, settings)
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


def _first_key(app: Flask, settings: Settings) -> str:
    """A key is made only for a new database: another key would not open an old one's secrets."""
    with app.app_context(), schema.own_connection() as connection:
        secrets.require_key(connection, secrets.find_key(settings))
        return secrets.load_key(settings.home)
