import pytest
import sqlalchemy as sa

from app.core.db import db


@pytest.mark.parametrize(("path", "status"), [("/nowhere", 404), ("/settings/models", 403)])
def test_a_refused_page_keeps_the_navigation(owner, path, status):
    response = owner.pages.get(path)
    assert response.status_code == status
    assert 'id="rail"' in response.text


def test_a_stranger_gets_no_navigation(app):
    assert 'id="rail"' not in app.test_client().get("/nowhere").text


def test_the_page_for_a_crash_needs_no_database(app, owner, monkeypatch):
    def lose_the_database():
        def fail(*_arguments):
            raise ConnectionError

        sa.event.listen(db.engine, "before_cursor_execute", fail)
        raise ConnectionError

    pages = owner.pages
    app.config["PROPAGATE_EXCEPTIONS"] = False
    monkeypatch.setitem(app.view_functions, "tasks.index", lose_the_database)
    response = pages.get("/tasks")
    assert response.status_code == 500
    assert "Something went wrong on our side" in response.text
