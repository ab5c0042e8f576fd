"""A tool's arguments pass schema, vocabulary, date and permission checks before it runs."""

from collections.abc import Iterator
from datetime import date

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from referencing import Registry
from referencing.exceptions import Unresolvable

from app.core import clock, dates
from app.core.db import Json
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import FIRST_YEAR, LAST_YEAR, is_storable
from app.language import times
from app.language.when import When
from app.query.tools import Classification, Scope, Tool, ToolFailure

_FORMATS = FormatChecker(formats=())


@_FORMATS.checks("date", raises=ValueError)
def _is_date(value: object) -> bool:
    return not isinstance(value, str) or FIRST_YEAR <= date.fromisoformat(value).year <= LAST_YEAR


def checked(scope: Scope, tool: Tool, arguments: Json) -> Json:
    """The arguments, with loose dates and words put into their proper form, or a `Refusal`."""
    known = tool.input_schema.get("properties", {})
    if unknown := sorted(arguments.keys() - known.keys()):
        raise BadInput(_("The tool has no such argument."), field=unknown[0])
    given = {
        name: _repaired(value, known[name])
        for name, value in arguments.items()
        if value is not None
    }
    if (
        "last_day" in known
        and (several := _day_in(arguments.get("first_day")))
        and several.last_day
    ):
        given.setdefault("last_day", several.last_day.isoformat())
    for name, value in given.items():
        if isinstance(value, str) and not is_storable(value):
            raise BadInput(_("This contains a character that cannot be stored."), field=name)
    # An empty registry, so that a schema from outside cannot have anything fetched.
    validator = Draft202012Validator(
        tool.input_schema, format_checker=_FORMATS, registry=Registry()
    )
    try:
        error = next(iter(validator.iter_errors(given)), None)
    except Unresolvable as failure:
        raise ToolFailure("its schema refers to another document") from failure
    if error:
        raise BadInput(error.message[:300], field=_culprit(error, given))
    if "project_id" in given and tool.classification is not Classification.EXTERNAL:
        scope.actor.space(str(given["project_id"]))
    return given


def vocabulary(schema: object) -> list[object]:
    return [word for branch in _branches(schema) for word in branch.get("enum", ())]


def takes_a_date(schema: object) -> bool:
    return any(branch.get("format") == "date" for branch in _branches(schema))


def _branches(schema: object) -> Iterator[Json]:
    if isinstance(schema, dict):
        yield schema
        yield from (branch for branch in schema.get("anyOf", ()) if isinstance(branch, dict))


def _repaired(value: object, schema: object) -> object:
    if not isinstance(value, str):
        return value
    for word in vocabulary(schema):
        if isinstance(word, str) and word.casefold() == value.strip().casefold():
            return word
    said = _day_in(value) if takes_a_date(schema) else None
    return said.day.isoformat() if said and said.day else value


def _day_in(value: object) -> When | None:
    """The one day, or run of days, that loose words such as "下周" name."""
    found = times.scan(value, dates.local(clock.now())) if isinstance(value, str) else None
    return found.times[0] if found and len(found.times) == 1 and not found.unread else None


def _culprit(error: ValidationError, given: Json) -> str:
    if error.path:
        return str(error.path[0])
    required = error.validator_value if error.validator == "required" else None
    return (
        next((name for name in required if name not in given), "")
        if isinstance(required, list)
        else ""
    )
