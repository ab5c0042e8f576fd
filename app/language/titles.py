"""Cutting a piece of a message down to the name of a thing."""

import re

from app.language import masks
from app.language.grammar import STOPS, Details
from app.language.masks import Masked
from app.language.reading import Item, Mention

_CLAUSE = re.compile(rf"([{STOPS}]|\. |(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff]))")
_QUOTE = re.compile(masks.QUOTE)
_HAN_GAP = re.compile(r"(?<=[^\x00-\x7f])\0+|\0+(?=[\u3400-\u9fff])")
_MARKS = STOPS + " .:：、"


def core(piece: str, message: Masked, words: Details) -> str | None:
    """The title in a piece, without instructions, politeness or times."""
    if named := words.naming.search(piece):
        piece = piece[named.end() :].lstrip(_MARKS)
        piece = piece[0] if _QUOTE.match(piece) else _CLAUSE.split(piece)[0]
    work = words.workload.sub("", piece)
    piece = work if _trimmed(_without_times(work, words), words) else piece
    piece = settle_times(piece, message, words, piece)
    parts = _CLAUSE.split(piece)
    title = ""
    for stop, clause in zip(["", *parts[1::2]], parts[::2], strict=True):
        bare = _without_times(clause, words)
        kept = _trimmed(bare, words)
        if kept and not words.remark.fullmatch(bare) and not words.remark.fullmatch(kept):
            title += stop + " " * (stop == ",") + kept if title else kept
    return _spelled(title, message) or None


def settle_times(piece: str, message: Masked, words: Details, within: str) -> str:
    """Turn the times that only describe something in `piece` back into words, in `within`."""
    for found in words.describing_time.finditer(piece):
        when = message.whens.get(found[0])
        if not (when and (when.clock or when.is_deadline or when.rule)):
            within = within.replace(found[0], message.words[found[0]])
    return within


def mention(piece: str, message: Masked, words: Details) -> Mention:
    name = words.target_noise.sub("", _without_times(piece, words)).strip(_MARKS)
    return Mention(
        words=_spelled(name, message),
        when=message.time(piece),
        kind_is_certain=bool(words.task.search(piece) or words.event.search(piece)),
    )


def items(piece: str, message: Masked, words: Details) -> tuple[Item, ...]:
    return tuple(
        Item(title=title, when=message.time(part), duration=message.length(part))
        for part in words.item_gap.split(piece)
        if (title := core(part, message, words))
    )


def _without_times(piece: str, words: Details) -> str:
    closed = _HAN_GAP.sub("", words.timed.sub("\0", piece))
    return " ".join(closed.replace("\0", " ").split())


def _trimmed(clause: str, words: Details) -> str:
    start = words.title_start.match(clause)
    return words.title_end.sub("", clause[start.end() if start else 0 :]).strip(_MARKS)


def _spelled(name: str, message: Masked) -> str:
    return message.restore(name)[1:-1].strip() if _QUOTE.fullmatch(name) else message.restore(name)
