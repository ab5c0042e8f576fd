"""The long connection's frames: one small protobuf message, written out by hand."""

from collections.abc import Iterator
from dataclasses import dataclass, field

CONTROL, DATA = 0, 1
PART_SECONDS = 5

_VARINT, _BYTES = 0, 2
_FIXED_BYTES = {1: 8, 5: 4}
_HEADER, _PAYLOAD = 5, 8


class BadFrame(ValueError):
    pass


@dataclass(frozen=True)
class Frame:
    seq_id: int = 0
    log_id: int = 0
    service: int = 0
    method: int = CONTROL
    headers: dict[str, str] = field(default_factory=dict)
    payload: bytes = b""
    rest: dict[int, bytes] = field(default_factory=dict)
    """Other fields by number, which an acknowledgement carries back unread."""


def encode(frame: Frame) -> bytes:
    # These four are required, so even a zero is written.
    numbers = (frame.seq_id, frame.log_id, frame.service, frame.method)
    parts = [_varint(number << 3) + _varint(value) for number, value in enumerate(numbers, 1)]
    for key, value in frame.headers.items():
        parts.append(_sized(_HEADER, _sized(1, key.encode()) + _sized(2, value.encode())))
    others = {**frame.rest, _PAYLOAD: frame.payload}
    parts += [_sized(number, data) for number, data in sorted(others.items()) if data]
    return b"".join(parts)


def decode(data: bytes) -> Frame:
    """Raises `BadFrame`."""
    numbers: dict[int, int] = {}
    headers: dict[str, str] = {}
    rest: dict[int, bytes] = {}
    for number, value in _fields(data):
        if isinstance(value, int):
            numbers[number] = value
        elif number == _HEADER:
            pair = {n: v.decode(errors="replace") for n, v in _fields(value) if type(v) is bytes}
            headers[pair.get(1, "")] = pair.get(2, "")
        else:
            rest[number] = value
    seq_id, log_id, service, method = (numbers.get(number, 0) for number in (1, 2, 3, 4))
    payload = rest.pop(_PAYLOAD, b"")
    return Frame(seq_id, log_id, service, method, headers, payload, rest)


class Parts:
    """Joins the payloads of a message that was split over several frames."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[float, dict[int, bytes]]] = {}

    def join(self, frame: Frame, now: float) -> bytes | None:
        """The whole payload, if this frame completes it. Raises `BadFrame`."""
        try:
            count, position = int(frame.headers.get("sum", 1)), int(frame.headers.get("seq", 0))
        except ValueError:
            raise BadFrame("a part's number is not a number") from None
        if count <= 1:
            return frame.payload
        self._waiting = {
            name: entry for name, entry in self._waiting.items() if now - entry[0] <= PART_SECONDS
        }
        name = frame.headers.get("message_id", "")
        _since, parts = self._waiting.pop(name, (now, {}))
        parts[position] = frame.payload
        if all(index in parts for index in range(count)):
            return b"".join(parts[index] for index in range(count))
        self._waiting[name] = now, parts
        return None


def _varint(value: int) -> bytes:
    written = bytearray()
    while value > 0x7F:
        written.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*written, value])


def _sized(number: int, data: bytes) -> bytes:
    return _varint(number << 3 | _BYTES) + _varint(len(data)) + data


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, at + index + 1
    raise BadFrame("a number does not end")


def _fields(data: bytes) -> Iterator[tuple[int, int | bytes]]:
    at = 0
    while at < len(data):
        tag, at = _read_varint(data, at)
        number, kind = tag >> 3, tag & 7
        if kind == _VARINT:
            value, at = _read_varint(data, at)
            yield number, value
        elif kind == _BYTES:
            size, start = _read_varint(data, at)
            at = start + size
            yield number, data[start:at]
        elif kind in _FIXED_BYTES:
            at += _FIXED_BYTES[kind]
        else:
            raise BadFrame("a field is of an unknown type")
    if at > len(data):
        raise BadFrame("a field is cut short")
