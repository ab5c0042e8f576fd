"""The app factory: the one place that knows every feature."""

from importlib import import_module
from importlib.util import find_spec

from flask import Flask
from flask_migrate import Migrate

from app.accounts import access
from app.core import db, queues, templating, web
from app.core.api import Api
from app.core.paths import MIGRATIONS, STATIC, TEMPLATES
from app.core.secrets import load_key
from app.core.settings import Settings
from app.notifications.webhooks import WebhookChannel
from app.scheduling.cards import no_room_card, preview_card
from app.scheduling.outcomes import NO_ROOM_CARD, PREVIEW_CARD
from app.scheduling.placing import PLACE_PREVIEW
from app.tasks import urgency as _t  # noqa: F401

ROUTES = """
accounts.views accounts.settings_views accounts.project_views accounts.admin_views accounts.api
conversations.api proposals.api
notifications.views notifications.api
agenda.views agenda.api
agenda.import_views agenda.import_api agenda.profile_views agenda.profile_api
tasks.views tasks.api
scheduling.views scheduling.tune_views scheduling.api
assistant.views console.inbox_views console.jobs_views demo.views
""".split()  # noqa: SIM905


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_env()
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask("app", template_folder=TEMPLATES, static_folder=STATIC, static_url_path="/static")
    app.config.update(CANMOU=settings, SECRET_KEY=settings.secret_key or load_key(settings.home))

    db.init_app(app, settings.database_url)
    Migrate(app, db.db, directory=str(MIGRATIONS))
    queues.init_app(app, settings.redis_url)
    web.init_app(app, settings)
    templating.init_app(app)
    access.init_app(app)

    app.extensions["commands"] = {command.name: command for command in (PLACE_PREVIEW,)}
    app.extensions["cards"] = {PREVIEW_CARD: preview_card, NO_ROOM_CARD: no_room_card}
    app.extensions["channels"] = [WebhookChannel()]
    app.url_build_error_handlers.append(lambda *_: "#")
    for name in ROUTES:
        if find_spec(f"app.{name}"):
            module = import_module(f"app.{name}")
            blueprint = getattr(module, "api" if name.endswith("api") else "views")
            if isinstance(blueprint, Api):
                web.csrf.exempt(blueprint)
            app.register_blueprint(blueprint)
    return app
