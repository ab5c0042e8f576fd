"""People as tests meet them: an actor, a JSON client and a signed-in browser session."""

import contextvars
import re
from functools import cached_property

from flask.testing import FlaskClient

from app.accounts import credentials, people
from app.accounts.actor import actor_of
from app.accounts.models import User
from app.core.db import db, release, transaction

PASSWORD = "correct horse"


class Client(FlaskClient):
    """Each request runs apart from the test's own context, as it would in a server."""

    def open(self, *args, **kwargs):
        response = contextvars.Context().run(super().open, *args, **kwargs)
        forget()
        return response


class Pages(Client):
    """Sends the CSRF token with every write. `htmx=True` makes a request as HTMX would."""

    def open(self, *args, htmx=False, **kwargs):
        if args and isinstance(args[0], str):
            headers = kwargs.setdefault("headers", {})
            if kwargs.get("method", "GET") != "GET":
                headers.setdefault("X-CSRFToken", self.csrf_token)
            if htmx:
                headers["HX-Request"] = "true"
        return super().open(*args, **kwargs)

    @cached_property
    def csrf_token(self):
        return re.search('name="csrf-token" content="(.+?)"', self.get("/nowhere").text)[1]


class Api(Client):
    """Paths are under /api/v1. `data()` expects success and unwraps the envelope."""

    def open(self, path, **kwargs):
        return super().open(f"/api/v1{path}", **kwargs)

    def data(self, method, path, **fields):
        response = self.open(
            path, method=method, **{"query_string" if method == "GET" else "json": fields}
        )
        assert response.status_code == 200, response.json
        assert response.json["code"] == 0
        return response.json["data"]


def forget():
    """Drop what the test's session has loaded, since someone else may have changed it."""
    release()
    db.session.expire_all()


def refusal(response):
    """The status and the finest reason of a JSON refusal."""
    assert response.json["code"] == response.status_code
    return response.status_code, response.json["data"]["reason"]


class Person:
    """Reads English, in Asia/Shanghai, on the campus profile."""

    def __init__(self, app, user):
        self.app, self.id, self.name = app, user.id, user.name

    @classmethod
    def add(cls, app, name, workspace, admin=False):
        person = cls(app, people.add_user(name, PASSWORD, workspace_name=workspace, admin=admin))
        person.set(locale="en")
        return person

    def set(self, **columns):
        with transaction():
            for name, value in columns.items():
                setattr(self.user, name, value)

    @property
    def user(self):
        return db.session.get_one(User, self.id)

    @property
    def actor(self):
        return actor_of(self.user)

    @cached_property
    def token(self):
        return credentials.issue_token(self.actor, "tests")

    @cached_property
    def api(self):
        client = Api(self.app, use_cookies=False)
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.token}"
        return client

    @cached_property
    def pages(self):
        client, key = Pages(self.app), credentials.begin_sign_in(self.user)
        with client.session_transaction() as session:
            session["_user_id"] = key
        return client
