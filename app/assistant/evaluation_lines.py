"""Labelled files: one JSON object on each line."""

import json
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Self, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, model_validator

from app.assistant.models import Mode
from app.core.errors import BadInput
from app.core.shapes import Shape, parse

SAMPLES = Path(__file__).parent.parent / "language" / "samples"
ZONE = ZoneInfo("Asia/Shanghai")


def _day_or_moment(value: object) -> date | datetime:
    text = str(value)
    try:
        return (date if len(text) == len("2000-01-01") else datetime).fromisoformat(text)
    except ValueError:
        raise ValueError("Give a date or a time, such as 2026-03-02T14:30:00.") from None


Now = Annotated[datetime, AfterValidator(lambda now: now.replace(tzinfo=now.tzinfo or ZONE))]


class Utterance(Shape):
    text: str = Field(min_length=1)
    now: Now = datetime(2030, 3, 13, 10, tzinfo=ZONE)
    """Fixed, so that a figure does not depend on the day when it is measured."""
    mode: Mode | None = None
    titles: tuple[str, ...] = ()
    intent: str | None = None
    group: str | None = None

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        if not (self.mode or self.titles or self.intent or self.group):
            raise ValueError("It needs a label: mode, titles, intent or group.")
        return self


class TimePhrase(Shape):
    text: str = Field(min_length=1, validation_alias=AliasChoices("phrase", "text"))
    now: Now
    values: list[Annotated[date | datetime, BeforeValidator(_day_or_moment)]] = Field(min_length=1)


Line = TypeVar("Line", bound=Shape)


def read(path: Path, shape: type[Line]) -> dict[int, Line]:
    """The lines by their numbers. One bad line refuses the file."""
    lines = dict(_parsed(path, shape))
    if not lines:
        raise BadInput(f"{path} has no lines.")
    return lines


def _parsed(path: Path, shape: type[Line]) -> Iterator[tuple[int, Line]]:
    for number, raw in enumerate(path.read_bytes().splitlines(), 1):
        if not raw.strip():
            continue
        try:
            fields = json.loads(raw.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise BadInput(f"{path}, line {number}: This is not a JSON object in UTF-8.")
        try:
            yield number, parse(shape, fields)
        except BadInput as bad:
            raise BadInput(f"{path}, line {number}: {bad.message}") from None
