"""Which tests a command runs. docs/extending.md describes the choices."""

import os

import pytest
from hypothesis import is_hypothesis_test

SLOW_FIXTURES = {"chromium", "postgres"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption("--postgresql", action="store_true", help="run on PostgreSQL, not SQLite")


def pytest_configure(config):
    for line in (
        "slow: it runs only with --all, or when its file or folder is named",
        "journey: it runs without --all, although it needs a browser",
        "adds_routes: it adds a route to the app, so it cannot share the others' URL map",
        "sqlite_only: it looks inside SQLite, so --postgresql leaves it out",
    ):
        config.addinivalue_line("markers", line)


def is_slow_by_kind(item):
    if "postgresql" in getattr(getattr(item, "callspec", None), "params", {}).values():
        return True
    if item.get_closest_marker("journey"):
        return False
    return is_hypothesis_test(item.obj) or not SLOW_FIXTURES.isdisjoint(item.fixturenames)


def can_move_to_postgresql(item):
    chooses = "each_database" in item.fixturenames or item.get_closest_marker("sqlite_only")
    return not chooses and not {"env", "database_env"}.isdisjoint(item.fixturenames)


def is_wanted(config, item):
    if config.getoption("--postgresql"):
        return can_move_to_postgresql(item)
    is_named = bool(config.getoption("file_or_dir"))
    return config.getoption("--all") or is_named or not item.get_closest_marker("slow")


@pytest.hookimpl(tryfirst=True)  # Before -m reads the marks.
def pytest_collection_modifyitems(config, items):
    for item in filter(is_slow_by_kind, items):
        item.add_marker("slow")
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(config, item)])
    items[:] = [item for item in items if is_wanted(config, item)]
    # Started last, the longest test would leave the other workers waiting.
    items.sort(key=lambda item: not item.get_closest_marker("journey"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CANMOU_TEST_NO_SKIP") == "1":
        report.outcome = "failed"
        report.longrepr = f"Skips are not allowed here: {report.longrepr[2]}"
    return report
