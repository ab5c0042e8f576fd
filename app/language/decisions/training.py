"""Fits the weights to the chats in `lines/`: python -m app.language.decisions.training

A line is `act[ ref[>ends]] | speaker | text`, with its subject in square brackets. `#` starts a
chat, and `--` lets a day pass. A ref is d1, o1 or p1: a decision, an open item or a promise.
"""

import hashlib
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain
from pathlib import Path

from app.language.decisions import features, finder, talk
from app.language.decisions.linking import Episode, for_verdict
from app.language.decisions.shapes import PAUSE, TalkLine
from app.language.reader import linear

LINES = Path(__file__).with_name("lines")
SENTENCES = LINES / "sentences.txt"
"""Lines with no speaker and no chat around them, for the models that read one line."""
_ROW = re.compile(r"([a-z]+)(?: (\w+)(?:>(\w+))?)? \| (?:(.+?) \| )?(.+)")
_SUBJECT = re.compile(r"\[(.+?)\]")
_FOLDS = 3
_FIT_ACTS = partial(linear.fit_classifier, rate=0.17, dropout=0.35)
_FIT_LATER = partial(linear.fit_classifier, rate=0.1, dropout=0.1)


@dataclass(frozen=True)
class LabelledLine:
    act: str
    ref: str
    """The decision, open item or promise that it is evidence of."""
    ends: str
    """The one that it replaces or settles."""
    marked: str
    line: TalkLine


Chat = list[LabelledLine]


def stamp() -> str:
    paths = [*sorted(LINES.glob("*.txt")), features.WORDS]
    modules = ("features", "talk", "linking", "training")
    paths += [Path(__file__).with_name(f"{name}.py") for name in modules]
    return hashlib.sha256("".join(path.read_text("utf-8") for path in paths).encode()).hexdigest()


def read_chats(path: Path) -> list[Chat]:
    chats: list[Chat] = []
    at = datetime(2030, 1, 7, 9, tzinfo=UTC)
    for number, row in enumerate(path.read_text("utf-8").splitlines()):
        at += timedelta(days=1) if row == "--" or path == SENTENCES else timedelta(minutes=1)
        if row.startswith("#"):
            chats.append([])
        elif match := _ROW.fullmatch(row):
            act, ref, ends, speaker, marked = match.groups("")
            line = TalkLine(str(number), speaker, at, _SUBJECT.sub(r"\1", marked))
            chats[-1].append(LabelledLine(act, ref, ends, marked, line))
        elif row not in ("", "--"):
            raise ValueError(f"{path}, line {number + 1}: not `act[ ref] | speaker | text`")
    return chats


def _reworded(marked: str, chance: random.Random) -> str:
    """With a word of owning, deciding or changing swapped for another of its class."""
    for kind in ("own", "decide", "change", "cancel", "open", "heard", "meal"):
        words = [word for word in features.classes()[kind] if word.isascii() == marked.isascii()]
        found = max((word for word in words if word in marked), key=len, default="")
        if len(found) > 1 + 2 * found.isascii() and chance.random() < 0.5:
            marked = marked.replace(found, chance.choice(words), 1)
    return marked


def _examples(chats: Sequence[Chat]) -> tuple[list[linear.Example], list[linear.Example]]:
    """Each line as written, then reworded with no context or names, and some after chatter."""
    chance, acts, subjects = random.Random(0), list[linear.Example](), list[linear.Example]()
    others, reasons = defaultdict[bool, list[str]](list), defaultdict[bool, list[str]](list)
    for row in (row for chat in chats for row in chat):
        others[row.marked.isascii()] += _SUBJECT.findall(row.marked)
        reasons[row.marked.isascii()] += [row.line.text] * (
            row.act == "chat" and len(row.marked) < 30
        )
    for chat in chats:
        people, last = {row.line.speaker for row in chat} - {""}, chat[0].line
        for row in chat:
            is_english = row.marked.isascii()
            is_near = last is not row.line and row.line.at - last.at < PAUSE
            before = features.tokenize(last.text, people) if is_near else []
            swapped = _SUBJECT.sub(f"[{chance.choice(others[is_english])}]", row.marked)
            variants = [(row.marked, before, people), (_reworded(swapped, chance), [], set())]
            if row.act in (*talk.FIRM, "prop", "chat") and chance.random() < 0.3:
                variants.append(
                    (f"{chance.choice(reasons[is_english])}, {row.marked}", before, people)
                )
            for marked, context, known in variants:
                tokens = features.tokenize(_SUBJECT.sub(r"\1", marked), known)
                is_same = bool(context) and last.speaker == row.line.speaker
                item = features.for_act(tokens, context, is_same_speaker=is_same)
                acts.append(([sorted(item)], [row.act]))
                span = _SUBJECT.search(marked)
                if span or (marked is row.marked and row.act in (*talk.FIRM, "prop", "seal", "q")):
                    inside = range(span.start(), span.end() - 2) if span else ()
                    tags = ["subject" if token.start in inside else "-" for token in tokens]
                    subjects.append((features.for_subject(tokens), tags))
            last = row.line
    return acts, subjects


def _answers(chat: Chat, heard: Sequence[talk.Utterance]) -> Iterator[linear.Example]:
    rows = {row.line: row for row in chat}
    for said in heard:
        row = rows[said.line]
        made = {"d": "decision", "p": "promise"}.get(row.ref[:1], "none")
        for earlier in talk.answerable(said):
            is_same = row.ref == rows[earlier.line].ref and row.act not in talk.NOTED
            yield [sorted(talk.for_answer(earlier, said))], [made if is_same else "none"]


def _contexts(chat: Chat, heard: Sequence[talk.Utterance]) -> Iterator[linear.Example]:
    """Each line in its chat, and some alone, since a review may see a line with no context."""
    acts = {row.line: row.act for row in chat}
    is_chat = any(said.line.speaker for said in heard)
    alone = [[replace(said, before=())] for said in heard[:: 3 if is_chat else 1]]
    for some in [heard] * is_chat + alone:
        pairs = zip(some, talk.for_context(some), strict=True)
        yield from (([sorted(item)], [acts[said.line]]) for said, item in pairs if item)


def _verdicts(
    chat: Chat, heard: Sequence[talk.Utterance], models: talk.Models
) -> Iterator[linear.Example]:
    """Each possible decision, against the true ones that were found before it."""
    rows, people = {row.line: row for row in chat}, {row.line.speaker for row in chat} - {""}
    ends = {row.ref: row.ends for row in chat if row.ends}
    standing: dict[str, Episode] = {}
    for point in (point for point in talk.points(heard, models) if point.kind == "decision"):
        own = [rows[said.line] for said in (point.head, *point.said)]
        ref = next((row.ref for row in own if row.ref[:1] == "d" and row.act != "done"), "")
        _finding, known = finder.stated(ref, point, models)
        new, olds = Episode(known, people), list(standing.values())
        match = finder.matched(point, new, olds)
        if not people:
            label = "new" if own[0].act in talk.FIRM else "none"
        elif not ref or ref in standing:
            label = "same" if ref else "none"
        else:
            label = "replaces" if match and match.known.key == ends.get(ref) else "new"
            around = tuple(said.text for said in point.around)
            standing[ref] = Episode(replace(known, around=around), people)
            standing.pop(ends.get(ref, ""), None)
        yield [sorted(for_verdict(point, new, match, olds))], [label]


def _hurried(chat: Chat, heard: Sequence[talk.Utterance]) -> tuple[Chat, list[talk.Utterance]]:
    """The chat without most lead-ins, answers and pauses, which real chats often lack."""
    chance, rows = random.Random(len(chat)), {row.line: row for row in chat}
    proposed = {row.ref for row in chat if row.ref and row.act in ("prop", "ask")}
    kept: list[talk.Utterance] = []
    short: Chat = []
    for said in heard:
        row = rows[said.line]
        is_needed = row.ref in proposed or row.act in talk.FIRM
        if is_needed or (kept and row.act != "yes" and chance.random() < 0.4):
            line = replace(row.line, at=chat[0].line.at, speaker=chance.choice("ABCDEF"))
            line = replace(line, speaker=row.line.speaker) if row.ref in proposed else line
            kept.append(replace(said, line=line, before=kept[: -talk.REACH - 1 : -1]))
            short.append(replace(row, line=line))
    return short, kept


def _loaded(fitted: dict[str, linear.Rows]) -> talk.Models:
    with tempfile.TemporaryDirectory() as folder:
        linear.save(Path(folder, "weights"), "", fitted)
        return linear.load(Path(folder, "weights"))[1]


def fit(chats: Sequence[Chat]) -> dict[str, linear.Rows]:
    """The later models learn from chats that the first has not seen, with its real errors."""
    folds = [chats[fold::_FOLDS] for fold in range(_FOLDS)]
    acts, subjects = zip(*map(_examples, folds), strict=True)
    unseen = []
    for fold, own in zip(folds, acts, strict=True):
        models = _loaded({"act": _FIT_ACTS([one for a in acts if a is not own for one in a])})
        unseen += [(chat, talk.hear([row.line for row in chat], models)) for chat in fold]
    tagger = linear.fit_tagger(chain(*subjects), l1=0.3, l2=1.5, rounds=40)
    fitted = {"act": _strongest(_FIT_ACTS([*chain(*acts)]), 18000)}
    return fitted | _fit_later(unseen, _strongest(tagger, 4500))


def _fit_later(
    unseen: Sequence[tuple[Chat, Sequence[talk.Utterance]]], subject: linear.Rows
) -> dict[str, linear.Rows]:
    hurried = [_hurried(chat, heard) for chat, heard in unseen[::2] if chat[0].line.speaker]
    contexts = [one for pair in (*unseen, *hurried) for one in _contexts(*pair)]
    fitted = {"subject": subject, "context": _FIT_LATER(contexts)}
    models = _loaded(fitted)
    unseen = [(chat, talk.in_context(heard, models)) for chat, heard in unseen]
    fitted["answer"] = _FIT_LATER([one for pair in unseen for one in _answers(*pair)])
    models = _loaded(fitted)
    hurried = [(chat, talk.in_context(heard, models)) for chat, heard in hurried]
    verdicts = [one for pair in (*unseen, *hurried) for one in _verdicts(*pair, models)]
    return fitted | {"verdict": _FIT_LATER(verdicts)}


def _strongest(rows: linear.Rows, count: int) -> linear.Rows:
    """By each feature's largest weight. Ranked by the sum, fewer replacements are found surely."""
    return dict(sorted(rows.items(), key=lambda row: -max(map(abs, row[1].values())))[:count])


if __name__ == "__main__":
    every = [chat for path in sorted(LINES.glob("*.txt")) for chat in read_chats(path)]
    linear.save(finder.WEIGHTS, stamp(), fit(every))
