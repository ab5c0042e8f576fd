"""Prompts are the templates in `templates/prompts/`. People's words go in through `| data`."""

import json

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic_core import to_jsonable_python

from app.core.i18n import reader
from app.core.settings import TEMPLATES

_LANGUAGES = {"zh": "Simplified Chinese", "en": "English"}


def data(value: object) -> str:
    """One line of JSON, which can neither end its own quotes nor spell a chat template's tags."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=to_jsonable_python)
    return text.replace("<", "\\u003c")


_prompts = Environment(
    loader=FileSystemLoader(TEMPLATES / "prompts"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_prompts.filters["data"] = data


def render(name: str, /, **values: object) -> str:
    """`name` is a file's, and ".txt" may be left off. Each can use the reader's `language`."""
    template = _prompts.get_template(name if "." in name else f"{name}.txt")
    return template.render({"language": _LANGUAGES[reader().locale], **values})
