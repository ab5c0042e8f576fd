"""Fits the reader's weights to the lines in `lines/`: python -m app.language.reader.training

With `--without VOICE...` it leaves those voices out, reports how it does on them, and saves
nothing. docs/extending.md describes the lines.
"""

import argparse
import hashlib
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from app.language.reader import features, linear, moments
from app.language.reader.clauses import SEVERAL, TAG_OF, WEIGHTS, stretches
from app.language.reader.features import EVENT, PERSON, TASK, Token
from app.language.reader.matching import Index
from app.language.scene import Scene

LINES = Path(__file__).with_name("lines")
NOW = datetime(2030, 1, 9, 6, tzinfo=ZoneInfo("Asia/Shanghai"))
FITS: dict[str, Callable[[Sequence[linear.Example]], linear.Rows]] = {
    "tags": partial(linear.fit_tagger, l1=0.3, l2=0.5, rounds=50),
    "action": partial(linear.fit_classifier, rate=0.5, dropout=0.5, epochs=8, weakest=6),
    "break": partial(linear.fit_classifier, rate=0.25, dropout=0.45, epochs=8, weakest=4),
    "role": partial(linear.fit_classifier, rate=0.35, dropout=0.4, epochs=8, weakest=4),
}

MOST_FEATURES = {"tags": 40_000, "action": 80_000, "break": 21_000, "role": 20_000}
"""Just under the sizes at which a dictionary doubles."""

_SPAN = re.compile(r"\[([a-z]+) ([^\]]+)\]")
_KIND_OF = {"t": TASK, "e": EVENT, "before": EVENT, "after": EVENT, "but": EVENT}
_ORDERS = (
    "task",
    "remind",
    "event",
    "change",
    "delete",
    "done",
    "agenda",
    "todo",
    "free",
    "assign",
)
_NAMING = ("task", "plan", "project", "remind", "change")
_NOTES = ("scope", "goal", "audience", "success", "deadline", "limit", "fact")
_JOINTS = {
    True: [
        "，",
        "，",
        " ",
        " ",
        "；",
        "。",
        "\n",
        "，|另外",
        "，|然后",
        " |还有",
        "，|顺便",
        " |对了",
    ],
    False: [", ", ". ", "; ", "\n", " |and ", ", |and ", ", |also ", ". |Also ", ", |then "],
}
_IMPERATIVE = re.compile(
    "把(?!.*提醒)|取消|删|安排|创建|新建|建个?|添加|排|规划|重新"
    "|(?:move|cancel|delete|add|book|schedule|create|push|mark|assign|rename|remove|plan) "
)
_UNMEANT = {
    True: [
        "别{}",
        "不要{}",
        "先别{}",
        "不用{}",
        "千万别{}",
        "暂时不{}",
        "要是{}会怎样",
        "我没让你{}",
    ],
    False: ["don't {}", "do not {}", "please don't {}", "no need to {}", "what if I {}?"],
}
_PADDING = {
    True: (
        ["", "那个", "哦对", "对了", "嗯", "顺便", "诶", "还有"],
        ["", "", "哈", "啊", "哦", "呀"],
    ),
    False: (
        ["", "oh ", "ok ", "hey ", "btw ", "also ", "so "],
        ["", "", " pls", " thanks", " lol"],
    ),
}


@dataclass(frozen=True)
class Part:
    """A labelled clause, with its markup."""

    action: str
    marked: str

    @property
    def is_chinese(self) -> bool:
        return bool(re.search("[\u3400-\u9fff]", self.marked))


Line = Sequence[Part]
Examples = dict[str, list[linear.Example]]


def stamp() -> str:
    """Changes with anything that the weights were made from, other than the time parser."""
    code = [
        Path(__file__).with_name(f"{name}.py")
        for name in ("features", "linear", "matching", "training")
    ]
    texts = (
        path.read_text("utf-8") for path in [*sorted(LINES.glob("*.txt")), features.WORDS, *code]
    )
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def read_lines(paths: Sequence[Path]) -> list[Line]:
    rows = (row for path in paths for row in path.read_text("utf-8").splitlines())
    return [
        [Part(*clause.replace("\\n", "\n").split(" ", 1)) for clause in row.split(" | ")]
        for row in rows
        if row and not row.startswith("#")
    ]


class Variants:
    """Makes more lines from those written: other titles, other pauses, and lines run together."""

    def __init__(self, lines: Sequence[Line], seed: int = 0) -> None:
        self.chance = random.Random(seed)
        self.words: dict[tuple[object, ...], list[str]] = defaultdict(list)
        self.parts: dict[tuple[bool, str], list[Part]] = defaultdict(list)
        for line in lines:
            for part in line:
                if len(line) == 1 or (part.action == "aside" and len(part.marked) < 40):
                    self.parts[part.is_chinese, part.action].append(part)
                for role, words in _SPAN.findall(part.marked):
                    self.words[self._pool(part, role)].append(words)
        titles = [
            (words, _KIND_OF[str(pool[1])])
            for pool, all_words in self.words.items()
            if pool[1] in ("t", "e")
            for words in all_words
        ]
        self.calendars = [dict(self.chance.sample(titles, size)) for size in (0, 4, 30, 150) * 5]
        self.indexes = [Index(calendar) for calendar in self.calendars]

    @staticmethod
    def _pool(part: Part, role: str) -> tuple[object, ...]:
        return part.is_chinese, role, part.action if role in ("n", "i", "at", "old") else ""

    def _title(self, part: Part, role: str) -> str:
        """Now and then one spliced from two, as people's titles are words never seen."""
        if role == "n" and part.action in _NAMING and self.chance.random() < 0.4:
            part = replace(part, action=self.chance.choice(_NAMING))
        first, second = self.chance.choices(self.words[self._pool(part, role)], k=2)
        if role not in ("n", "i", "t", "e") or self.chance.random() < 0.7:
            return first
        if part.is_chinese:
            return first[:2] + second[-self.chance.choice((2, 3, 4)) :]
        return f"{first.split()[0]} {second.split()[-1]}"

    def reworded(self, part: Part, *, is_padded: bool = True) -> Part:
        def swap(span: re.Match[str]) -> str:
            role, words = span.groups()
            is_name = role in ("n", "i", "t", "e", "p", "loc", "before", "after")
            if is_name or (part.is_chinese and role in ("at", "due", "rem", "old", "len")):
                words = self._title(part, role)
            is_quoted = role in ("n", "t", "e") and self.chance.random() < 0.04
            return f'"[{role} {words}]"' if is_quoted else f"[{role} {words}]"

        marked = _SPAN.sub(swap, part.marked)
        if part.is_chinese and self.chance.random() < 0.3:
            marked = marked.replace("，", " ")
        if self.chance.random() < 0.3:
            marked = marked.rstrip("?？。.!！") or marked
        if is_padded and self.chance.random() < 0.15:
            opener, closer = map(self.chance.choice, _PADDING[part.is_chinese])
            marked = opener + marked + closer * (marked[-1].isalnum() or marked[-1] == "]")
        return replace(part, marked=marked)

    def unmeant(self, part: Part) -> Part | None:
        """An order with words around it that take its force away."""
        if not _IMPERATIVE.match(part.marked) or re.search("[，,。.?？]", part.marked[:-1]):
            return None
        order = self.reworded(part, is_padded=False).marked.rstrip("。.吧!")
        return Part("inert", self.chance.choice(_UNMEANT[part.is_chinese]).format(order))

    def run_together(self) -> Line:
        is_chinese = self.chance.random() < 0.6
        if self.chance.random() < 0.2:
            actions = [self.chance.choice(("need", *_NOTES)), *self.chance.sample(_NOTES, 3)]
        else:
            kinds = (*_ORDERS, *_ORDERS[:6] * 2, *["aside"] * 9, "when")
            actions = self.chance.choices(kinds, k=self.chance.choice((2, 2, 3)))
        line, opener = [], ""
        for action in actions:
            part = self.reworded(self.chance.choice(self.parts[is_chinese, action]))
            pause, _bar, next_opener = self.chance.choice(_JOINTS[is_chinese]).partition("|")
            line.append(Part(action, opener + part.marked.rstrip("，。,. ") + pause))
            opener = next_opener
        return line

    def mark_mentions(self, tokens: Sequence[Token], spans: Sequence[tuple[str, str]]) -> None:
        """As a scene would: other things get in the way, and a name may be loose or unknown."""
        which = self.chance.randrange(len(self.calendars))
        features.mark_mentions(tokens, self.indexes[which], self.calendars[which])
        kinds = {}
        for role, words in spans:
            luck = self.chance.random()
            if role == "p" and luck < 0.5:
                kinds[words] = self.chance.choice((PERSON, EVENT))
            elif (role in _KIND_OF and luck < 0.85) or (role == "n" and luck < 0.08):
                padded = words + " lorem ipsum" * (luck < 0.2)
                title = words[len(words) // 2 :] if 0.75 < luck < 0.85 else padded
                kinds[title] = _KIND_OF.get(role) or self.chance.choice((TASK, EVENT))
        features.mark_mentions(tokens, Index(kinds), kinds)


def _add(examples: Examples, line: Line, variants: Variants, *, has_spans: bool = True) -> None:
    text, roles, owners = "", list[str](), list[int]()
    for number, part in enumerate(line):
        gap = " " * bool(text and text[-1].isascii() and not text[-1].isspace())
        if text and text[-1].isalnum() and part.is_chinese and variants.chance.random() < 0.7:
            gap = " "
        pieces = ["", gap, "", *_SPAN.split(part.marked)]
        pieces[4:] = [
            x for n in range(4, len(pieces), 3) for x in (*pieces[n : n + 2], "", pieces[n + 2])
        ]
        for role, words in zip(pieces[::2], pieces[1::2], strict=True):
            text += words
            roles += [role] * len(words)
        owners += [number - 1] * len(gap) + [number] * (len(text) - len(owners) - len(gap))
    tokens = features.tokenize(text, moments.scan(text, Scene(NOW)), NOW.date())
    variants.mark_mentions(tokens, [span for part in line for span in _SPAN.findall(part.marked)])
    for place in features.breaks(tokens):
        is_cut = owners[tokens[place].end - 1] != owners[tokens[place - 1].start]
        examples["break"].append(([features.for_break(tokens, place)], ["cut" if is_cut else "no"]))
    for number, part in enumerate(line):
        clause = [token for token in tokens if owners[token.end - 1] == number]
        if not clause:
            continue
        previous = line[number - 1].action if number else ""
        rest = [token for token in tokens if owners[token.end - 1] > number]
        if part.action != "aside" or len(line) > 1:
            examples["action"].append(
                ([features.for_action(clause, previous, rest)], [part.action])
            )
        pair = line[number : number + 2]
        if rest and all(each.action in _ORDERS and "[" in each.marked for each in pair):
            both = clause + [token for token in rest if owners[token.end - 1] == number + 1]
            item = features.for_action(both, previous, rest[len(both) - len(clause) :])
            examples["action"].append(([item], [SEVERAL]))
        if has_spans and part.action not in (
            "aside",
            "chat",
            "inert",
            "vague",
            "goal",
            "audience",
            "limit",
            "fact",
            "option",
            "success",
        ):
            said = [next(filter(None, roles[t.start : t.end]), "") for t in clause]
            _add_spans(examples, clause, said, part.action)


def _add_spans(examples: Examples, clause: Sequence[Token], roles: list[str], action: str) -> None:
    tags = [TAG_OF.get(role, role or "-") for role in roles]
    if set(tags) != {"-"} or action in _ORDERS:
        examples["tags"].append((features.for_tags(clause, action), tags))
    for start, end, tag in stretches(clause, tags):
        if tag in TAG_OF.values():
            item = features.for_role(clause, start, end, tag, action)
            examples["role"].append(([item], [roles[start] or "none"]))


def _examples(lines: Sequence[Line], half: int) -> Examples:
    examples: Examples = defaultdict(list)
    variants = Variants(lines, half)
    for line in lines[half::2]:
        _add(examples, line, variants)
        for has_spans in (True, False):
            _add(examples, [variants.reworded(p) for p in line], variants, has_spans=has_spans)
        # Plain lines and rare actions would otherwise be drowned by the rest.
        is_rare = len(variants.parts[line[0].is_chinese, line[0].action]) < 40
        for _ in range(
            is_rare + (len(_SPAN.sub("x", line[0].marked)) < 8) if len(line) == 1 else 0
        ):
            _add(examples, [variants.reworded(line[0])], variants, has_spans=False)
        if len(line) == 1 and line[0].action != "inert" and (part := variants.unmeant(line[0])):
            _add(examples, [part], variants)
    for _ in range(len(lines) // 7):
        _add(examples, variants.run_together(), variants, has_spans=False)
    return examples


def _fit(name: str, examples: Sequence[linear.Example]) -> linear.Rows:
    return linear.strongest(FITS[name](examples), MOST_FEATURES[name])


def train(lines: Sequence[Line], path: Path) -> None:
    with ProcessPoolExecutor(2) as pool:
        first, second = pool.map(partial(_examples, lines), (0, 1))
        fitted = pool.map(_fit, FITS, (first[name] + second[name] for name in FITS))
        linear.save(path, stamp(), dict(zip(FITS, fitted, strict=True)))


def _report(
    models: dict[str, linear.Model], lines: Sequence[Line], variants: Variants
) -> Iterator[str]:
    examples: Examples = defaultdict(list)
    for line in lines:
        _add(examples, line, variants)
    for name, model in models.items():
        right = Counter(model.tag(items) == list(labels) for items, labels in examples[name])
        yield f"{name}: {right[True]}/{right.total()} ({right[True] / right.total():.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="+", default=[], metavar="VOICE")
    held = [LINES / f"{voice}.txt" for voice in parser.parse_args().without]
    lines = read_lines([path for path in sorted(LINES.glob("*.txt")) if path not in held])
    if not held:
        train(lines, WEIGHTS)
        return
    with tempfile.TemporaryDirectory() as folder:
        train(lines, Path(folder, "weights"))
        _stamp, models = linear.load(Path(folder, "weights"))
    print("\n".join(_report(models, read_lines(held), Variants(lines))))


if __name__ == "__main__":
    main()
