"""Each test has an app of its own, and they share what is compiled from routes, templates and SQL.

Compiling them takes longer than most tests do.
"""

from functools import cached_property

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.util import LRUCache

from app.core.db import db


def share_routes(patch):
    """An app only notes its routes, and apps that noted the same ones get the same map."""
    maps, add_url_rule = {}, Flask.add_url_rule

    def note(app, rule, endpoint=None, view_func=None, **options):
        endpoint = endpoint or view_func.__name__
        app.view_functions[endpoint] = view_func
        vars(app).setdefault("noted_routes", []).append((rule, endpoint, options))
        vars(app).pop("url_map", None)

    def url_map(app):
        key = tuple(route[:2] for route in app.noted_routes)
        if key not in maps:
            blank = Flask(__name__, static_folder=None)
            for rule, endpoint, options in app.noted_routes:
                add_url_rule(blank, rule, endpoint, app.view_functions[endpoint], **options)
            maps[key] = blank.url_map
        return maps[key]

    on_first_use = cached_property(url_map)
    on_first_use.__set_name__(Flask, "url_map")
    patch.setattr(Flask, "url_map", on_first_use, raising=False)
    patch.setattr(Flask, "add_url_rule", note)


def share_statements(patch):
    """SQLAlchemy's cache keys begin with the dialect, of which every engine has its own."""
    patch.setattr(DefaultDialect, "__eq__", lambda one, other: type(one) is type(other))
    patch.setattr(DefaultDialect, "__hash__", lambda dialect: hash(dialect.name))
    patch.setitem(db._engine_options, "execution_options", {"compiled_cache": LRUCache(5000)})


@pytest.fixture(scope="session", autouse=True)
def _compiled_once(tmp_path_factory):
    templates = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        share_routes(patch)
        share_statements(patch)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": templates})
        yield
