"""Where everything in the graph goes. It is pure, and no two labels overlap. Y grows downwards."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

Point = tuple[float, float]

FONT, SMALL_FONT = 13, 11
CARD_WIDTH, CARD_HEIGHT, HEAD_HEIGHT = 176, 42, 24
HUB, DOT, MARK = 20, 11, 26
_INDENT, _GUTTER, _GAP, _LINKED_GAP, _STORY_GAP = 16, 34, 7, 30, 18
_BOLD = FONT * 1.08
_DOT_PITCH = 32
_ASPECT = 1.3
_RING_GAP = 130
_NEVER_FIRST = "，。、；：！？）》”’…"


def width(text: str, font: float = FONT) -> float:
    """Errs on the wide side, since the reader's font is not known."""
    return font * sum(_ems(character) for character in text)


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WFA" or character in "MWmw@%":
        return 1
    return 0.36 if character in " .,:;'!|iljtfr" else 0.72 if character.isupper() else 0.62


def wrap(text: str, room: float, lines: int = 1) -> str:
    """Breaks at a space or beside a wide character, and ends in "…" if it does not all fit."""
    rest = " ".join(text[:500].split())
    if width(rest) <= room:
        return rest
    spare = room - (width("…") if lines == 1 else 0)
    end = next(n for n in count(1) if width(rest[: n + 1]) > spare)
    if lines == 1:
        return rest[:end].rstrip() + "…"
    pauses = (
        n for n in range(end, end // 3, -1) if rest[n] == " " or not rest[n - 1 : n + 1].isascii()
    )
    end = next((n for n in pauses if rest[n] not in _NEVER_FIRST), end)
    return f"{rest[:end].rstrip()}\n{wrap(rest[end:], room, lines - 1)}"


@dataclass(frozen=True)
class LayoutBox:
    """`x` and `y` are its centre."""

    x: float
    y: float
    width: float
    height: float

    @property
    def corner(self) -> Point:
        """The farthest from the middle of the picture, without its signs."""
        return abs(self.x) + self.width / 2, abs(self.y) + self.height / 2

    def overlaps(self, other: "LayoutBox", margin: float = 0) -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2 + margin
            and abs(self.y - other.y) < (self.height + other.height) / 2 + margin
        )

    def moved(self, x: float, y: float) -> "LayoutBox":
        return LayoutBox(self.x + x, self.y + y, self.width, self.height)


@dataclass(frozen=True)
class StoryGroup:
    """A story, and its statements in order."""

    id: str
    label: str
    members: Sequence[str]


@dataclass(frozen=True)
class LayoutEdge:
    id: str
    source: str
    target: str
    label: str


@dataclass
class Layout:
    nodes: dict[str, LayoutBox] = field(default_factory=dict)
    labels: dict[str, LayoutBox] = field(default_factory=dict)
    """Those that are not inside their node: of relations, clusters and marks on the ring."""
    track: list[Point] = field(default_factory=list)
    """From its start, counter-clockwise."""
    along: dict[str, float] = field(default_factory=dict)
    """How far along the track each mark is, from 0 to 1."""

    @property
    def boxes(self) -> list[LayoutBox]:
        return [*self.nodes.values(), *self.labels.values()]

    @property
    def reach(self) -> Point:
        """How far from the middle anything is drawn, across and down."""
        corners = [*self.track, *(box.corner for box in self.boxes)]
        return max(abs(x) for x, _y in corners), max(abs(y) for _x, y in corners)

    def centre(self) -> None:
        xs = [box.x + side * box.width / 2 for box in self.boxes for side in (-1, 1)] or [0]
        ys = [box.y + side * box.height / 2 for box in self.boxes for side in (-1, 1)] or [0]
        x, y = -(min(xs) + max(xs)) / 2, -(min(ys) + max(ys)) / 2
        self.nodes = {key: box.moved(x, y) for key, box in self.nodes.items()}
        self.labels = {key: box.moved(x, y) for key, box in self.labels.items()}


def columns(
    groups: Sequence[StoryGroup], ties: Sequence[LayoutEdge], *, is_narrow: bool = False
) -> Layout:
    """Each story is a heading over its cards. A long one runs on into another column."""
    tied = {frozenset((tie.source, tie.target)) for tie in ties}
    pitch = _INDENT + CARD_WIDTH + _GUTTER
    length = sum(HEAD_HEIGHT + _STORY_GAP + len(g.members) * (CARD_HEIGHT + _GAP) for g in groups)
    length += len(ties) * (_LINKED_GAP - _GAP)
    heights = [0.0] * (1 if is_narrow else max(1, round(math.sqrt(length * _ASPECT / pitch))))
    longest = max(6, math.ceil(sum(len(group.members) for group in groups) / len(heights)))
    layout = Layout()
    for group in groups:
        for start in range(0, len(group.members) or 1, longest):
            column = heights.index(min(heights))
            left, y = column * pitch, heights[column]
            if not start:
                wide = width(group.label, _BOLD) + 18
                head = LayoutBox(wide / 2, HEAD_HEIGHT / 2, wide, HEAD_HEIGHT)
                layout.nodes[group.id] = head.moved(left, y)
            y += HEAD_HEIGHT
            for above, member in pairwise([group.id, *group.members[start : start + longest]]):
                y += (_LINKED_GAP if frozenset((above, member)) in tied else _GAP) + CARD_HEIGHT
                x = left + _INDENT + CARD_WIDTH / 2
                layout.nodes[member] = LayoutBox(x, y - CARD_HEIGHT / 2, CARD_WIDTH, CARD_HEIGHT)
            heights[column] = y + _STORY_GAP
    for tie in sorted(ties, key=lambda tie: _span(layout, tie)):
        one, other = layout.nodes[tie.source], layout.nodes[tie.target]
        x, y, wide = (one.x + other.x) / 2, (one.y + other.y) / 2, width(tie.label, SMALL_FONT) + 4
        if one.x == other.x and _span(layout, tie) > CARD_HEIGHT + _LINKED_GAP:
            x += (CARD_WIDTH + wide) / 2 + 2
        layout.labels[tie.id] = _nearest_free(
            LayoutBox(x, y, wide, SMALL_FONT + 2), layout.boxes, 0
        )
    layout.centre()
    return layout


def clusters(groups: Sequence[StoryGroup]) -> Layout:
    """Each story is a hub with its statements as a fan of dots. The first is in the middle."""
    layout, taken = Layout(), list[LayoutBox]()
    for group in groups:
        reach = max(_DOT_PITCH, (len(group.members) - 1) * _DOT_PITCH / math.pi)
        turns = (n - (len(group.members) - 1) / 2 for n in range(len(group.members)))
        angles = [turn * _DOT_PITCH / reach for turn in turns]
        wide = width(group.label, _BOLD) + 4
        span = max(wide, HUB, *(2 * reach * math.sin(angle) + DOT for angle in angles))
        above, below = reach + DOT / 2, HUB / 2 + HEAD_HEIGHT
        room = _nearest_free(LayoutBox(0, 0, span, above + below), taken, 18)
        taken.append(room)
        hub = layout.nodes[group.id] = LayoutBox(room.x, room.y + (above - below) / 2, HUB, HUB)
        layout.labels[group.id] = LayoutBox(hub.x, hub.y + HEAD_HEIGHT, wide, FONT + 4)
        for member, angle in zip(group.members, angles, strict=True):
            x, y = hub.x + reach * math.sin(angle), hub.y - reach * math.cos(angle)
            layout.nodes[member] = LayoutBox(x, y, DOT, DOT)
    layout.centre()
    return layout


def surround(
    layout: Layout, marks: dict[str, str], *, is_circle: bool, is_narrow: bool = False
) -> None:
    """Add the ring: evenly spaced marks, oldest first, with their labels outside."""
    corners = [box.corner for box in layout.boxes]
    least_width, least_radius, margin = (120, 120, 20) if is_narrow else (250, 190, 46)
    half_width = max([least_width, *(x + margin for x, _y in corners)])
    half_height = max([170, *(y + 42 for _x, y in corners)])
    if is_circle:
        half_width = half_height = max([least_radius, *(math.hypot(*c) + 26 for c in corners)])
    layout.along = {key: (n + 0.5) / len(marks) for n, key in enumerate(marks)}
    while True:
        radius = half_height if is_circle else 84
        ring = _Ring(half_width - radius, half_height - radius, radius)
        nodes, labels = {}, {}
        for key, text in marks.items():
            (x, y), (out_x, out_y) = ring.at(layout.along[key])
            nodes[key] = LayoutBox(x, y, MARK, MARK)
            if wide := width(text, SMALL_FONT):
                clear = (wide / 2 + MARK / 2 + 3, SMALL_FONT / 2 + MARK / 2 + 4)
                far = min(c / max(abs(o), 1e-6) for c, o in zip(clear, (out_x, out_y), strict=True))
                labels[key] = LayoutBox(x + out_x * far, y + out_y * far, wide, SMALL_FONT + 2)
        added = [*nodes.values(), *labels.values()]
        others = [*added, *layout.boxes]
        if not any(box.overlaps(o) for n, box in enumerate(added) for o in others[n + 1 :]):
            break
        half_height *= 1.05
        if is_circle or not is_narrow:
            half_width *= 1.05
    layout.nodes |= nodes
    layout.labels |= labels
    layout.track = [ring.at(step / 240)[0] for step in range(241)]


@dataclass(frozen=True)
class _Ring:
    """A rounded rectangle with a gap at the top. Its corners' centres are at (±x, ±y)."""

    x: float
    y: float
    radius: float

    def at(self, share: float) -> tuple[Point, Point]:
        """A point, and the direction that leads out from it."""
        arc = math.pi / 2 * self.radius
        whole = 4 * (self.x + self.y + arc)
        rest = _RING_GAP / 2 + share * (whole - _RING_GAP)
        side = -1 if rest <= whole / 2 else 1
        rest = min(rest, whole - rest)
        walked = []
        for stretch in (self.x, arc, 2 * self.y, arc, self.x):
            walked.append(min(rest, stretch))
            rest -= walked[-1]
        top, first_turn, down, second_turn, bottom = walked
        angle = (first_turn + second_turn) / self.radius
        out_x, out_y = side * math.sin(angle), -math.cos(angle)
        x, y = side * (top - bottom), down - self.y
        return (x + out_x * self.radius, y + out_y * self.radius), (out_x, out_y)


def _span(layout: Layout, tie: LayoutEdge) -> float:
    one, other = layout.nodes[tie.source], layout.nodes[tie.target]
    return math.hypot(one.x - other.x, one.y - other.y)


def _nearest_free(wanted: LayoutBox, taken: Sequence[LayoutBox], margin: float) -> LayoutBox:
    tried = (wanted.moved(*step) for step in _spiral(max(6, wanted.height / 8)))
    return next(box for box in tried if not any(box.overlaps(other, margin) for other in taken))


def _spiral(step: float) -> Iterator[Point]:
    for number in count():
        reach, angle = step * math.sqrt(number), number * math.pi * (3 - math.sqrt(5))
        yield reach * math.cos(angle), reach * math.sin(angle)
