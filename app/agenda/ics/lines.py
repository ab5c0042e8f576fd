"""From a file's bytes to a tree of components whose properties are not yet interpreted.

`Calendar.from_ical` is no use here: it loses line numbers, fails a whole file for one missing
END line, and registers every VTIMEZONE that it meets for the whole process.

icalendar is slow to import, so this package imports it where it is used.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text import decode

ITEMS = {"VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE"}
MAX_DEPTH = 8

NAME = re.compile(r"([A-Za-z-]+)[ \t]*[;:]")
UNQUOTED_ZONE = re.compile(r';TZID=([^";]{1,200})(?=;|:\d{8})', re.IGNORECASE)
FOLDS_AFTER_WIDE_TEXT = re.compile(rb"(?<=[\x80-\xff])(?:[\r\n]+[ \t][^\0\r\n]*)+(?=[\r\n])")
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff]")


def unreadable(name: str, value: str) -> BadInput:
    return BadInput(_("Its %(name)s cannot be read: “%(value)s”.", name=name, value=value[:80]))


@dataclass(frozen=True)
class Property:
    name: str
    params: dict[str, str]
    value: str

    @classmethod
    def parse(cls, name: str, line: str) -> "Property":
        head, _colon, value = line.partition(":")
        if ";" not in head:
            return cls(name, {}, value.strip())
        from icalendar.parser import Contentline

        # Outlook leaves names such as "(UTC+08:00) Beijing, Chongqing" unquoted.
        line = UNQUOTED_ZONE.sub(r';TZID="\1"', line, count=1)
        try:
            _name, params, value = Contentline(line).raw_parts()  # type: ignore[no-untyped-call]
        except ValueError:
            raise unreadable(name, line) from None
        if "ENCODING" in params and str(params["ENCODING"]).upper() != "8BIT":
            raise unreadable(name, line)
        return cls(name, {key: str(param) for key, param in params.items()}, value.strip())


@dataclass(eq=False)
class Component:
    name: str
    line: int
    whole: bool = False
    lines: dict[str, list[str]] = field(default_factory=dict)
    children: list["Component"] = field(default_factory=list)

    def all(self, name: str) -> list[Property]:
        """The distinct properties of that name which have a value."""
        found = (Property.parse(name, line) for line in dict.fromkeys(self.lines.get(name, ())))
        return [each for each in found if each.value]

    def one(self, name: str) -> Property | None:
        found = self.all(name)
        if len(found) > 1:
            raise BadInput(_("It has more than one %(name)s.", name=name))
        return found[0] if found else None

    def text(self, name: str) -> str:
        """The first such property as plain text. Never fails, so it can label a broken event."""
        if name not in self.lines:
            return ""
        line = self.lines[name][0]
        try:
            value = Property.parse(name, line).value
        except BadInput:
            value = line.partition(":")[2]
        from icalendar.parser import unescape_backslash

        return str(unescape_backslash(value)).strip()


def text_of(data: bytes) -> str:
    return decode(FOLDS_AFTER_WIDE_TEXT.sub(_unfolded, data))


def calendars(text: str) -> list[Component]:
    """Every VCALENDAR in `text`. What lies between or around them is passed over."""
    found: list[Component] = []
    stack: list[Component] = []
    for number, line in _lines(text):
        if not (match := NAME.match(line)):
            continue
        name, kind = match[1].upper(), line[match.end() :].strip().upper()
        if (name, kind) == ("BEGIN", "VCALENDAR"):
            stack = [Component(kind, number)]
            found += stack
        elif not stack:
            continue
        elif name == "BEGIN":
            _open(stack, Component(kind, number))
        elif name == "END":
            _close(stack, kind, number)
        else:
            stack[-1].lines.setdefault(name, []).append(line)
    return found


def _open(stack: list[Component], component: Component) -> None:
    # Items never nest, so a new one also ends an item that lost its END.
    del stack[1 if component.name in ITEMS else MAX_DEPTH :]
    stack[-1].children.append(component)
    stack.append(component)


def _close(stack: list[Component], kind: str, number: int) -> None:
    for depth in reversed(range(len(stack))):
        if stack[depth].name == kind:
            stack[depth].whole = True
            del stack[depth:]
            return
    if kind == "VEVENT":
        stack[0].children.append(Component(kind, number))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Unfolded, each with the number of its first line."""
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(CONTROLS.sub("", text).split("\n"), 1):
        if lines and line.startswith((" ", "\t")):
            lines[-1][1].append(line[1:])
        elif line:
            lines.append((number, [line]))
    for number, pieces in lines:
        unfolded = "".join(pieces)
        if unfolded == "END:VCALENDARBEGIN:VCALENDAR":  # files joined with `cat`
            yield from ((number, "END:VCALENDAR"), (number, "BEGIN:VCALENDAR"))
        else:
            yield number, unfolded.lstrip()


def _unfolded(folds: re.Match[bytes]) -> bytes:
    """Exporters fold in the middle of a character. Empty lines keep the numbers of later ones."""
    pieces = re.split(rb"[\r\n]+[ \t]", folds[0])
    return b"".join(pieces) + b"\n" * (len(pieces) - 1)
