"""Reading outside input into pydantic models, for forms and JSON alike."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
    field_validator,
)
from pydantic_core import ErrorDetails

from app.core.errors import BadInput
from app.core.i18n import _, reader

FIRST_YEAR, LAST_YEAR = 1900, 2200
END_OF_DAY = time(23, 59)

# PostgreSQL stores no NUL, and no database a lone surrogate.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def json_object(text: str | bytes) -> dict[str, Any] | None:
    """None for anything but a JSON object, however malformed or deeply nested."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


class Shape(BaseModel):
    """Input. A validator raises `ValueError` with a message in the reader's language."""

    model_config = ConfigDict(frozen=True)

    @field_validator("*", mode="before")
    @classmethod
    def _storable(cls, value: object) -> object:
        items = value if isinstance(value, list) else [value]
        if not all(is_storable(item) for item in items if isinstance(item, str)):
            raise ValueError(_("This contains a character that cannot be stored."))
        return value


def _read_moment(value: object, day_means: time = time.min) -> datetime:
    if isinstance(value, str):
        text = value.strip()
        try:
            if len(text) <= len("2000-01-01"):
                value = datetime.combine(date.fromisoformat(text), day_means)
            else:
                # An unescaped "+" in a query string arrives as a space.
                value = datetime.fromisoformat(re.sub(r"(T[\d:.]+) (?=\d\d)", r"\1+", text))
        except ValueError:
            value = None
    if not isinstance(value, datetime):
        raise ValueError(_("Enter a date and time, such as 2026-03-02T14:30."))
    _within_years(value)
    return value.replace(tzinfo=value.tzinfo or reader().zone).astimezone(UTC)


def _within_years(value: date) -> date:
    if not FIRST_YEAR <= value.year <= LAST_YEAR:
        raise ValueError(
            _("The year must be from %(first)s to %(last)s.", first=FIRST_YEAR, last=LAST_YEAR)
        )
    return value


def _write_moment(value: datetime) -> str:
    return value.astimezone(reader().zone).isoformat(timespec="seconds")


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(_("Choose a time zone such as Asia/Shanghai.")) from None
    return name


def _none_if_blank(value: object) -> object:
    return None if isinstance(value, str) and not value.strip() else value


_AS_TEXT = PlainSerializer(_write_moment, when_used="json")
_SCHEMA = WithJsonSchema({"type": "string", "format": "date-time"})

Instant = Annotated[datetime, _AS_TEXT, _SCHEMA]
"""Output: a time, written with the reader's offset."""
Moment = Annotated[Instant, BeforeValidator(lambda value: _read_moment(value))]
"""Input: ISO 8601, in the reader's zone if it has no offset; held as UTC."""
Deadline = Annotated[Instant, BeforeValidator(lambda value: _read_moment(value, END_OF_DAY))]
"""A `Moment`, where a day with no time means the end of that day."""
Day = Annotated[date, AfterValidator(_within_years)]
ZoneName = Annotated[str, AfterValidator(_known_zone)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]
"""An id or an idempotency key."""
Blank = BeforeValidator(_none_if_blank)
"""For optional fields, since an empty form field means none: `Annotated[Day | None, Blank]`."""

M = TypeVar("M", bound=BaseModel)


def parse(shape: type[M], data: Mapping[str, Any]) -> M:
    """Validate a JSON object or a form, or refuse it with a message for each bad field."""
    try:
        return shape.model_validate(dict(data.items()))
    except ValidationError as invalid:
        fields: dict[str, str] = {}
        for error in invalid.errors():
            fields.setdefault(".".join(map(str, error["loc"])), _explain(error))
        message = " ".join(f"{name}: {why}" if name else why for name, why in fields.items())
        raise BadInput(message, fields=fields) from None


def _explain(error: ErrorDetails) -> str:
    limits = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(limits["error"])
        case "extra_forbidden":
            return _("This field is not accepted.")
        case "missing" | "too_short":
            return _("This is required.")
        case "string_too_short" if limits["min_length"] == 1:
            return _("This is required.")
        case "string_too_short":
            return _("Use at least %(limit)s characters.", limit=limits["min_length"])
        case "string_too_long":
            return _("Use at most %(limit)s characters.", limit=limits["max_length"])
        case "too_long":
            return _("Give at most %(limit)s items.", limit=limits["max_length"])
        case "greater_than_equal":
            return _("The smallest value is %(limit)s.", limit=limits["ge"])
        case "less_than_equal":
            return _("The largest value is %(limit)s.", limit=limits["le"])
        case "enum" | "literal_error":
            return _("Choose one of: %(options)s.", options=limits["expected"].replace(" or", ","))
        case kind if kind.startswith("int_"):
            return _("Enter a whole number.")
        case kind if kind.startswith("date_"):
            return _("Enter a date, such as 2026-03-02.")
        case kind if kind.startswith("time_"):
            return _("Enter a time, such as 14:30.")
        case kind if kind.startswith("string_"):
            return _("This must be text.")
        case kind if kind.startswith("bool_"):
            return _("This must be true or false.")
        case _:
            return _("This value has the wrong form.")
