"""Measuring the finder of decisions against labelled chats and meetings."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from app.accounts.actor import Actor
from app.core.errors import BadInput
from app.core.shapes import Shape, parse
from app.language import decisions
from app.language.decisions import finder
from app.language.decisions.shapes import (
    EARLIER_LINES,
    LINES_AFTER,
    LINES_BEFORE,
    PAUSE,
    Finding,
    FindingKind,
    KnownStatement,
    Passage,
    TalkLine,
)
from app.llm.connections import Connection
from app.llm.problems import NoAnswer
from app.supervisor.reviews import extraction
from app.supervisor.reviews.batches import BUILT_IN_LINES

SAMPLES = Path(decisions.__file__).parent.parent / "samples" / "chats"
BATCH = 50
_NO_TIME = datetime(2030, 3, 13, 10, tzinfo=UTC)
_NOTED = (FindingKind.DECISION, FindingKind.OPTION, FindingKind.OPEN_ITEM)

Finder = Callable[[Sequence[Passage], Sequence[KnownStatement]], list[Finding]]
S = TypeVar("S", bound=Shape)


class SampleMessage(Shape):
    id: str
    sender: str
    text: str
    time: datetime = _NO_TIME
    reply_to: str | None = None


class DecisionLabel(Shape):
    id: str | None = None
    evidence: frozenset[str]
    replaces: str | None = None


class Labels(Shape):
    decisions: tuple[DecisionLabel, ...]
    options: tuple[DecisionLabel, ...] = ()
    open_items: tuple[DecisionLabel, ...] = ()


def report(paths: Sequence[Path], model: tuple[Actor, Connection] | None = None) -> Iterator[str]:
    """For each chat, its figures and then its misses; last, the figures of them all."""
    # Every file is read first, so that a bad line costs no model calls.
    chats = {p: (_lines(p), _labels(p)) for p in paths or sorted(SAMPLES.glob("*.jsonl"))}
    find = partial(extraction.find, *model) if model else _built_in
    size = BATCH if model else BUILT_IN_LINES
    total: Counter[str] = Counter()
    for path, (lines, labels) in chats.items():
        found, failures = _review(lines, find, size)
        kinds = Counter(finding.kind for finding in found)
        yield f"{path}: {len(lines)} lines"
        yield "  Finds: " + ", ".join(
            f"{kind.replace('_', ' ')} {kinds[kind]}" for kind in FindingKind
        )
        yield from (f"  A batch failed: {failure}" for failure in failures)
        if labels:
            counts, misses = _judge(found, labels, {line.key: line.text for line in lines})
            total.update(counts)
            yield from _figures(counts)
            yield from (f"  {miss}" for miss in misses)
    if total and len(chats) > 1:
        yield "All labelled files"
        yield from _figures(total)


def _built_in(passages: Sequence[Passage], known: Sequence[KnownStatement]) -> list[Finding]:
    return finder.find(passages, known).findings


def _review(
    lines: Sequence[TalkLine], find: Finder, size: int
) -> tuple[list[Finding], list[NoAnswer]]:
    """In batches, each knowing what still stands after those before it."""
    places = {line.key: place for place, line in enumerate(lines)}
    failures: list[NoAnswer] = []
    found: list[Finding] = []
    known: dict[str, KnownStatement] = {}
    for start in range(0, len(lines), size):
        earlier = tuple(lines[max(start - EARLIER_LINES, 0) : start])
        passage = Passage(tuple(lines[start : start + size]), earlier)
        keys: dict[str | None, str] = {}
        try:
            answer = find([passage], list(known.values()))
        except NoAnswer as failure:
            failures.append(failure)
            continue
        for new in answer:
            # As in the store, words that nobody said are no evidence.
            quotes = tuple(q for q in new.quotes if q.text and q.text in lines[places[q.line]].text)
            if not quotes:
                continue
            key = keys[new.key] = f"known-{len(found)}"
            replaces = keys.get(new.replaces, new.replaces)
            unsure = keys.get(new.may_replace, new.may_replace)
            found.append(
                replace(new, key=key, quotes=quotes, replaces=replaces, may_replace=unsure)
            )
            for ended in filter(None, (replaces, keys.get(new.resolves, new.resolves))):
                known.pop(ended, None)
            if new.kind in _NOTED:
                first = min(places[quote.line] for quote in quotes)
                at, words = lines[first].at, tuple(quote.text for quote in quotes)
                near = lines[max(first - LINES_BEFORE, 0) : first + LINES_AFTER + 1]
                around = tuple(line.text for line in near if abs(line.at - at) < PAUSE)
                known[key] = KnownStatement(
                    key, new.kind, new.subject, new.text, at, words, around, new.due_at
                )
    return found, failures


def _judge(
    found: list[Finding], labels: Labels, texts: dict[str, str]
) -> tuple[Counter[str], list[str]]:
    counts: Counter[str] = Counter()
    for kind, wanted in (
        (FindingKind.OPTION, labels.options),
        (FindingKind.OPEN_ITEM, labels.open_items),
    ):
        counts[kind] = len(wanted)
        counts[f"{kind} found"] = len(_paired([f for f in found if f.kind is kind], wanted))
    finds = {finding.key: finding for finding in found if finding.kind is FindingKind.DECISION}
    pairs = _paired(list(finds.values()), labels.decisions)
    counts.update(labelled=len(labels.decisions), finds=len(finds), right=len(pairs))
    misses = [f"not a decision: {f.text!r}" for f in finds.values() if f.key not in pairs]
    linked = []
    for finding in finds.values():
        new = pairs.get(finding.key)
        old = pairs.get(finding.replaces or finding.may_replace or "")
        if new and old and new.replaces and new.replaces == old.id:
            linked.append(new)
            counts["retired"] += bool(finding.replaces)
        elif finding.may_replace:
            counts["wrongly asked"] += 1
        elif finding.replaces in finds:
            counts["wrongly retired"] += 1
            misses.append(f"wrongly retired: {finds[finding.replaces].text!r} by {finding.text!r}")
    counts.update(linked=len(linked), replacements=sum(bool(d.replaces) for d in labels.decisions))
    for label in labels.decisions:
        said = " / ".join(texts.get(key, key)[:80] for key in sorted(label.evidence)[:3])
        if label not in pairs.values():
            misses.append(f"missed: {said!r}")
        elif label.replaces and label not in linked:
            misses.append(f"not linked: {said!r}")
    return counts, misses


def _paired(finds: list[Finding], labels: Sequence[DecisionLabel]) -> dict[str, DecisionLabel]:
    """One label for one find, where their evidence overlaps. The statement's own line first."""
    pairs: dict[str, DecisionLabel] = {}
    free = list(labels)
    for quotes in (slice(1), slice(None)):
        for finding in (finding for finding in finds if finding.key not in pairs):
            lines = {quote.line for quote in finding.quotes[quotes]}
            if label := next((label for label in free if label.evidence & lines), None):
                pairs[finding.key] = label
                free.remove(label)
    return pairs


def _figures(counts: Counter[str]) -> Iterator[str]:
    for name, part, whole in (
        ("Decisions found", "right", "labelled"),
        ("Found ones right", "right", "finds"),
        ("Replacements linked or offered", "linked", "replacements"),
        ("Options found", f"{FindingKind.OPTION} found", FindingKind.OPTION),
        ("Open items found", f"{FindingKind.OPEN_ITEM} found", FindingKind.OPEN_ITEM),
    ):
        if counts[whole]:
            yield f"  {name}: {counts[part]}/{counts[whole]} ({counts[part] / counts[whole]:.1%})"
    yield f"  Rightly retired: {counts['retired']}"
    yield f"  Wrongly offered as may_replace: {counts['wrongly asked']}"
    yield f"  Wrongly retired: {counts['wrongly retired']}"


def _lines(path: Path) -> list[TalkLine]:
    rows = enumerate(path.read_bytes().splitlines(), 1)
    messages = [_parsed(SampleMessage, raw, f"{path}, line {n}") for n, raw in rows if raw.strip()]
    return [
        TalkLine(m.id, m.sender, m.time.replace(tzinfo=m.time.tzinfo or UTC), m.text, m.reply_to)
        for m in messages
    ]


def _labels(path: Path) -> Labels | None:
    beside = path.with_suffix(".labels.json")
    return _parsed(Labels, beside.read_bytes(), str(beside)) if beside.exists() else None


def _parsed(shape: type[S], raw: bytes, where: str) -> S:
    try:
        return parse(shape, json.loads(raw.decode("utf-8-sig")))
    except BadInput as bad:
        raise BadInput(f"{where}: {bad.message}") from None
    except (ValueError, RecursionError, AttributeError):
        raise BadInput(f"{where}: This is not a JSON object in UTF-8.") from None
