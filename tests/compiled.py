"""Each test has an app of its own, and they share what is compiled from routes and templates.

Compiling them takes longer than most tests do.
"""

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule


@pytest.fixture(scope="session", autouse=True)
def _compiled_once(tmp_path_factory):
    builders, compile_builder = {}, Rule._compile_builder

    def shared_builder(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    templates = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", shared_builder)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": templates})
        yield
