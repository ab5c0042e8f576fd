"""JSON routes: the envelope, `mock_now`, paging and the OpenAPI document."""

import string
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, wraps
from typing import Annotated, Any, Generic, TypeVar, get_type_hints

from flask import Blueprint, Flask, Response, current_app, jsonify, request
from pydantic import BaseModel, Field

from app.core import clock
from app.core.errors import BadInput, Refusal, TooLarge
from app.core.i18n import _
from app.core.settings import settings
from app.core.shapes import Blank, Key, Moment, Shape, json_object, parse

PREFIX = "/api/v1"
CONSOLE_PREFIX = "/mounted-ai"
MAX_JSON_BYTES = 1024 * 1024
MAX_JSON_WITH_PICTURES = 20 * MAX_JSON_BYTES
_BASE64 = f"{string.ascii_letters}{string.digits}+/".encode()
PAGE_SIZE = 500

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., BaseModel])
AnyView = TypeVar("AnyView", bound=Callable[..., object])


class ApiEnvelope(BaseModel, Generic[T]):
    code: int = 0
    message: str = "ok"
    data: T


class ApiFailure(BaseModel):
    error: str = Field(description="The stable reason that goes with the status")
    reason: str = Field(description="The same, or a finer one")
    fields: dict[str, str] = {}


class Nothing(BaseModel):
    pass


class Unfinished(BaseModel):
    """An answer about work that may still be running, in which case the status is 202."""

    def is_finished(self) -> bool:
        raise NotImplementedError


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: str | None = None


class Paged(Shape):
    cursor: Annotated[Key | None, Blank] = None


def page_of(rows: Sequence[T], cursor_of: Callable[[T], str]) -> Page[T]:
    """`rows` are those after the caller's cursor; fetch one more than `PAGE_SIZE`."""
    items = list(rows[:PAGE_SIZE])
    return Page(items=items, next_cursor=cursor_of(items[-1]) if len(rows) > PAGE_SIZE else None)


class Api(Blueprint):
    """A package's JSON routes. A view's annotations are its contract.

    An argument named `body`, `query` or `form` is parsed into its annotated shape, and the
    returned model becomes the envelope's `data`.
    """

    def __init__(self, package: str, prefix: str = PREFIX) -> None:
        super().__init__(f"{package}_api", __name__, url_prefix=prefix)
        self.tag = package
        self.operations: list[tuple[str, str, Callable[..., BaseModel]]] = []

    def operation(self, method: str, path: str) -> Callable[[View], View]:
        def register(view: View) -> View:
            hints = get_type_hints(view)
            shapes = {name: hints[name] for name in _SOURCES if name in hints}

            @wraps(view)
            def answer(**arguments: Any) -> Response:
                with clock.pretend(mock_now(takes_form="form" in shapes)):
                    for name, shape in shapes.items():
                        arguments[name] = parse(shape, _SOURCES[name]())
                    result = view(**arguments)
                    data = result.model_dump(mode="json", by_alias=True)
                response = jsonify(code=0, message="ok", data=data)
                if isinstance(result, Unfinished) and not result.is_finished():
                    response.status_code = 202
                return response

            self.add_url_rule(path, view.__name__, answer, methods=[method])
            self.operations.append((method, path, view))
            return view

        return register


@cache
def openapi_document(apis: tuple[Api, ...]) -> dict[str, Any]:
    """SpecTree reads it off a stand-in app, so that only this call pays for the schemas."""
    import spectree

    bearer = spectree.SecuritySchemeData(type=spectree.models.SecureType.HTTP, scheme="bearer")
    spec = spectree.SpecTree(
        "flask",
        mode="strict",
        annotations=False,
        title="Canmou",
        version="1",
        security_schemes=[spectree.SecurityScheme(name="token", data=bearer)],
        security={"token": []},
    )
    refused = {f"HTTP_{code}": ApiEnvelope[ApiFailure] for code in (400, 401, 403, 409, 410, 413)}
    stand_in = Flask(__name__)
    for api in apis:
        for method, path, view in api.operations:
            hints = get_type_hints(view)
            describe = spec.validate(
                json=hints.get("body"),
                query=hints.get("query"),
                form=hints.get("form"),
                resp=spectree.Response(HTTP_200=ApiEnvelope[hints["return"]], **refused),  # type: ignore[valid-type]
                tags=[api.tag],
                validation_error_status=400,
            )
            url = f"{api.url_prefix}{path}"
            stand_in.add_url_rule(url, f"{method} {url}", describe(view), methods=[method])
    with stand_in.app_context():
        return dict(spec.spec)


def failure(refusal: Refusal) -> Response:
    data = ApiFailure(error=refusal.error, reason=refusal.reason, fields=refusal.fields)
    response = jsonify(code=refusal.status, message=refusal.message, data=data.model_dump())
    response.status_code = refusal.status
    return response


def takes_pictures(view: AnyView) -> AnyView:
    """Its JSON body may go past the usual limit, by base64 alone."""
    vars(view)["takes_pictures"] = True
    return view


def json_body() -> dict[str, Any]:
    has_room = hasattr(current_app.view_functions.get(request.endpoint or ""), "takes_pictures")
    limit = MAX_JSON_WITH_PICTURES if has_room else MAX_JSON_BYTES
    # A chunked body states no length, so it is read to just past the limit.
    if request.content_length is None:
        request.max_content_length = limit + 1
    is_long = (request.content_length or len(request.get_data())) > limit
    # It is brackets and commas, not long strings, that take much memory once they are parsed.
    if is_long or len(request.get_data().translate(None, _BASE64)) > MAX_JSON_BYTES:
        if has_room:
            raise TooLarge(_("A JSON body can be at most 1 MB, or 20 MB with pictures."))
        raise TooLarge(_("A JSON body can be at most 1 MB."))
    body = json_object(request.get_data() or b"{}")
    if body is None:
        raise BadInput(_("The body must be a JSON object."), reason="bad_json")
    return body


_SOURCES: dict[str, Callable[[], Any]] = {
    "body": json_body,
    "query": lambda: request.args,
    "form": lambda: {**request.form.to_dict(), **request.files.to_dict()},
}


class _MockNow(Shape):
    mock_now: Moment


def mock_now(*, takes_form: bool) -> datetime | None:
    fields = request.form if takes_form else json_body()
    given = request.args.get("mock_now") or fields.get("mock_now")
    if given is None:
        return None
    if not settings().allow_mock_now:
        raise BadInput(_("mock_now needs CANMOU_ALLOW_MOCK_NOW=1."), reason="mock_now_not_allowed")
    return parse(_MockNow, {"mock_now": given}).mock_now
