"""Each test has an app of its own, and they share what is compiled from routes, templates and SQL.

Compiling them takes longer than most tests do.
"""

from contextlib import contextmanager
from unittest.mock import patch

import pytest
import sqlalchemy as sa
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Map

from app.core.db import db
from app.factory import create_app


class UnusedMap(Map):
    def add(self, rule):
        """Adding a rule is what compiles it."""


class Apps:
    """Later apps take over the first one's URL map, and its engine with its cache of SQL."""

    def __init__(self, folder):
        self.templates = FileSystemBytecodeCache(str(folder))
        self.url_map, self.engines = None, {}

    @contextmanager
    def running(self, settings, *, own_routes):
        if own_routes:
            app = create_app(settings)
        elif self.url_map is None:
            app = create_app(settings)
            self.url_map = app.url_map
        else:
            with patch.object(Flask, "url_map_class", UnusedMap):
                app = create_app(settings)
            app.url_map = self.url_map
        app.jinja_env.bytecode_cache = self.templates
        with app.app_context():
            own = db.engine
            db.engines[None] = self._engine_like(own)
            yield app
            db.session.remove()
            db.engine.dispose()
            db.engines[None] = own

    def _engine_like(self, own):
        shared = self.engines.setdefault(own.dialect.name, own)
        if shared is own:

            @sa.event.listens_for(shared, "do_connect")
            def to_this_tests_database(dialect, _record, arguments, options):
                arguments[:], more = dialect.create_connect_args(shared.url)
                options.update(more)

        shared.url = own.url
        return shared.execution_options()  # A copy, so that a test's listeners end with it.


@pytest.fixture(scope="session")
def apps(tmp_path_factory):
    return Apps(tmp_path_factory.mktemp("templates"))
