"""The built-in finder of decisions."""

import re
from collections.abc import Sequence

from app.language.decisions.shapes import Finding, Kind, Known, Passage, Quote

_SETTLED = re.compile(r"决定|定了|拍板|负责|\b(?:we decided|decision:|we'll go with)", re.I)
_NAME = re.compile(r"(?<![A-Za-z0-9])[A-Z]{2,12}(?:-\d{1,8})?(?![A-Za-z0-9])")


def find(passages: Sequence[Passage], known: Sequence[Known]) -> list[Finding]:
    return [
        Finding(
            f"f{line.key}",
            Kind.DECISION,
            line.text[:12],
            line.text,
            (Quote(line.key, line.text),),
            tuple(names(line.text)),
        )
        for passage in passages
        for line in passage.lines
        if _SETTLED.search(line.text) and not line.text.endswith(("?", "？", "吗"))
    ]


def names(text: str) -> list[str]:
    return list(dict.fromkeys(_NAME.findall(text)))
