"""The web app for any WSGI server. It only queues work: run `canmou serve --mode worker` too."""

from flask_migrate import Migrate

from app.core.db import db
from app.core.logs import configure_logging
from app.core.settings import MIGRATIONS, Settings
from app.core.storage.schema import migrate
from app.factory import create_app

settings = Settings.from_env()
configure_logging(as_json=settings.json_logs)
app = application = create_app(settings)
Migrate(app, db, directory=str(MIGRATIONS))  # For `flask --app wsgi db …`.

with app.app_context():
    migrate()
    # A server that preloads the app forks next, and its children must not share a connection.
    db.engine.dispose()
