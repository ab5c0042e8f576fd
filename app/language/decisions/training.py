"""Fits the weights to the chats in `lines/`: python -m app.language.decisions.training

docs/language.md describes the lines.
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
from pathlib import Path

from app.language.decisions import features, finder, talk
from app.language.decisions.shapes import PAUSE, Line
from app.language.reader import linear

LINES = Path(__file__).with_name("lines")
SENTENCES = LINES / "sentences.txt"
"""Lines with no speaker and no chat around them, for the models that read one line."""
_ROW = re.compile(r"([a-z]+)(?: (\w+)(?:>(\w+))?)? \| (?:(.+?) \| )?(.+)")
_SUBJECT = re.compile(r"\[(.+?)\]")
_FOLDS = 3
_FIT_ACTS = partial(linear.fit_classifier, rate=0.3, dropout=0.35)


@dataclass(frozen=True)
class Row:
    act: str
    ref: str
    """The decision, open item or promise that it is evidence of."""
    ends: str
    """The one that it replaces or settles."""
    marked: str
    line: Line


Chat = list[Row]


def stamp() -> str:
    paths = [*sorted(LINES.glob("*.txt")), features.WORDS]
    paths += [Path(__file__).with_name(f"{name}.py") for name in ("features", "talk", "training")]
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
            line = Line(str(number), speaker, at, _SUBJECT.sub(r"\1", marked))
            chats[-1].append(Row(act, ref, ends, marked, line))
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
    """Each line is also seen alone, among strangers and in other words, and after a reason."""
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


def _answers(chat: Chat, heard: Sequence[talk.Said]) -> Iterator[linear.Example]:
    rows = {row.line: row for row in chat}
    for said in heard:
        row = rows[said.line]
        made = {"d": "decision", "p": "promise"}.get(row.ref[:1], "none")
        for earlier in talk.answerable(said):
            is_same = row.ref == rows[earlier.line].ref and row.act not in talk.NOTED
            yield [sorted(talk.for_answer(earlier, said))], [made if is_same else "none"]


def _contexts(chat: Chat, heard: Sequence[talk.Said]) -> Iterator[linear.Example]:
    """A review may also see a line with none around it."""
    acts = {row.line: row.act for row in chat}
    is_chat = bool(heard[0].line.speaker)
    alone = [[replace(said, before=())] for said in heard[:: 3 if is_chat else 1]]
    for some in [heard] * is_chat + alone:
        pairs = zip(some, talk.for_context(some), strict=True)
        yield from (([sorted(item)], [acts[said.line]]) for said, item in pairs if item)


def _loaded(fitted: dict[str, linear.Rows]) -> talk.Models:
    with tempfile.TemporaryDirectory() as folder:
        linear.save(Path(folder, "weights"), "", fitted)
        return linear.load(Path(folder, "weights"))[1]


def fit(chats: Sequence[Chat]) -> dict[str, linear.Rows]:
    """The later models learn from chats that the first has not seen, with its real errors."""
    unseen = []
    for fold in range(_FOLDS):
        acts, _subjects = _examples([c for n, c in enumerate(chats) if n % _FOLDS != fold])
        models = _loaded({"act": _FIT_ACTS(acts)})
        unseen += [(c, talk.hear([row.line for row in c], models)) for c in chats[fold::_FOLDS]]
    contexts = [one for chat, heard in unseen for one in _contexts(chat, heard)]
    fitted = {"context": linear.fit_classifier(contexts, rate=0.1, dropout=0.1)}
    models = _loaded(fitted)
    answers = [one for c, heard in unseen for one in _answers(c, talk.in_context(heard, models))]
    acts, subjects = _examples(chats)
    return fitted | {
        "answer": linear.fit_classifier(answers, rate=0.1, dropout=0.1),
        "act": _strongest(_FIT_ACTS(acts), 14000),
        "subject": _strongest(linear.fit_tagger(subjects, l1=0.3, l2=1.5, rounds=40), 4500),
    }


def _strongest(rows: linear.Rows, count: int) -> linear.Rows:
    """This keeps the weights under 2 MB in memory, however many lines there are."""
    return dict(sorted(rows.items(), key=lambda row: -max(map(abs, row[1].values())))[:count])


if __name__ == "__main__":
    every = [chat for path in sorted(LINES.glob("*.txt")) for chat in read_chats(path)]
    linear.save(finder.WEIGHTS, stamp(), fit(every))
