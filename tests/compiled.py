"""Each test has an app of its own, and they share what is compiled from routes, templates and SQL.

Compiling them takes longer than most tests do.
"""

import pytest
import sqlalchemy as sa
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule


class Statements(LRUCache):
    """SQLAlchemy's keys begin with the dialect, of which every engine has its own."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, value):
        super().__setitem__((key[0].name, *key[1:]), value)


@pytest.fixture(scope="session", autouse=True)
def _compiled_once(tmp_path_factory):
    rules, compile_rule, statements = {}, Rule.compile, Statements(5000)

    def shared_rule(rule):
        key = rule.rule, repr(rule.defaults)
        if key not in rules:
            compile_rule(rule)
            rules[key] = rule
        for name in ("_parts", "_trace", "_converters", "arguments"):
            setattr(rule, name, getattr(rules[key], name))
        for name in ("_build", "_build_unknown"):
            setattr(rule, name, getattr(rules[key], name).__func__.__get__(rule))

    def share_statements(connection):
        connection.execution_options(compiled_cache=statements)

    templates = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    sa.event.listen(sa.Engine, "engine_connect", share_statements)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "compile", shared_rule)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": templates})
        yield
    sa.event.remove(sa.Engine, "engine_connect", share_statements)
