"""Small linear models over named features: a classifier, a sequence tagger, and their file.

They know nothing of messages. Running them needs only the standard library; fitting needs
numpy and python-crfsuite.
"""

import gzip
import math
import struct
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import add
from pathlib import Path

Features = Iterable[str]
Example = tuple[Sequence[Features], Sequence[str]]
"""The features of each item in a sequence, and each one's label. To classify, give one item."""
Rows = dict[str, dict[str, int]]
"""The weight of each feature for each label, in units of 1/SCALE."""

SCALE = 32
_LANE = 16
_LEAST_SEEN = 6
_AFTER = "after "
_SHORTEN = (2**60 - 1).__and__
"""Python keeps an integer of up to 60 bits in a third less memory."""


def ngrams(words: Sequence[str], longest: int = 3) -> Iterator[str]:
    for size in range(1, longest + 1):
        yield from map(" ".join, zip(*(words[skip:] for skip in range(size)), strict=False))


class Model:
    """A feature's weights for all labels share one integer, 16 bits to a label.

    One addition then scores every label, which is what makes plain Python quick enough.
    """

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = labels
        self._shifts = {label: place * _LANE for place, label in enumerate(labels)}
        # By each feature's hash, which takes half the memory of its name.
        self._weights: dict[int, int] = {}
        # Each sum starts from the middle of its lane, so that none borrows from its neighbour.
        self._middle = sum(1 << (shift + _LANE - 1) for shift in self._shifts.values())
        self._lanes = struct.Struct(f"<{len(labels)}H")

    def weigh(self, features: Features, weights: Iterable[tuple[str, int]]) -> None:
        packed = sum(weight << self._shifts[label] for label, weight in weights)
        self._weights.update(dict.fromkeys(map(_SHORTEN, map(hash, features)), packed))

    def _scores(self, features: Features, start: int = 0) -> tuple[int, ...]:
        total = sum(
            filter(None, map(self._weights.get, map(_SHORTEN, map(hash, features)))),
            start or self._middle,
        )
        return self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))

    def classify(self, features: Features) -> dict[str, float]:
        """The probability of each label. Give a few hundred features at most."""
        scores = self._scores(features)
        best = max(scores)
        odds = [math.exp((score - best) / SCALE) for score in scores]
        total = sum(odds)
        return {label: odd / total for label, odd in zip(self.labels, odds, strict=True)}

    def tag(self, items: Sequence[Features], favoured: str = "", by: float = 0) -> list[str]:
        """The likeliest labels for a sequence, by the Viterbi algorithm."""
        start = self._middle + (round(by * SCALE) << self._shifts.get(favoured, 0))
        into = list(zip(*(self._scores([_AFTER + label]) for label in self.labels), strict=True))
        best = [self._scores(items[0], start)]
        for item in items[1:]:
            reach = (max(map(add, best[-1], steps)) for steps in into)
            best.append(tuple(map(add, reach, self._scores(item, start))))
        path = [best[-1].index(max(best[-1]))]
        for scores in reversed(best[:-1]):
            ways = list(map(add, scores, into[path[-1]]))
            path.append(ways.index(max(ways)))
        return [self.labels[place] for place in reversed(path)]


def fit_classifier(
    examples: Sequence[Example], *, rate: float, dropout: float, epochs: int = 6, weakest: int = 0
) -> Rows:
    """Logistic regression by Adagrad. Features are hidden at random, so none is relied on."""
    import numpy as np

    counts = Counter(name for items, _labels in examples for name in items[0])
    names = sorted(name for name, count in counts.items() if count >= _LEAST_SEEN)
    numbers = {name: number for number, name in enumerate(names)}
    labels = sorted({labels[0] for _items, labels in examples})
    coded = [
        (np.array([numbers[name] for name in items[0] if name in numbers]), labels.index(own[0]))
        for items, own in examples
    ]
    weights, squares = np.zeros((len(names), len(labels))), np.full(len(names), 0.1)
    chance = np.random.default_rng(0)
    mean = np.zeros_like(weights)
    for epoch in range(epochs):
        for number in chance.permutation(len(coded)):
            present, label = coded[number]
            present = present[chance.random(len(present)) > dropout]
            scores = weights[present].sum(axis=0)
            errors = np.exp(scores - scores.max())
            errors /= errors.sum()
            errors[label] -= 1
            if errors[label] < -0.003:
                squares[present] += errors @ errors
                weights[present] -= np.outer(rate / np.sqrt(squares[present]), errors)
        mean += weights * (epoch >= epochs / 2) / (epochs / 2)
    units = np.rint(mean * (1 - dropout) * SCALE)
    # Weak features are most of the memory.
    units[abs(units).max(axis=1) < weakest] = 0
    rows: Rows = defaultdict(dict)
    for name, label in zip(*np.nonzero(abs(units) > 1), strict=True):
        rows[names[name]][labels[label]] = int(units[name, label])
    return rows


def fit_tagger(examples: Iterable[Example], *, l1: float, l2: float, rounds: int) -> Rows:
    """A conditional random field."""
    import pycrfsuite

    settings = {"c1": l1, "c2": l2, "max_iterations": rounds, "feature.minfreq": 3}
    trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
    # The library's own listing of weights cannot spell every name, so it is given numbers.
    numbers: dict[str, str] = defaultdict(lambda: str(len(numbers)))
    for items, labels in examples:
        trainer.append([[numbers[name] for name in item] for item in items], labels)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger = pycrfsuite.Tagger()
        tagger.open(f"{folder}/model")
        learned = tagger.info()
    names = list(numbers)
    weights = {(names[int(n)], label): w for (n, label), w in learned.state_features.items()}
    weights |= {(_AFTER + last, label): w for (last, label), w in learned.transitions.items()}
    rows: Rows = defaultdict(dict)
    for (feature, label), weight in sorted(weights.items()):
        if abs(units := round(weight * SCALE)) > 2:
            rows[feature][label] = units
    return rows


def strongest(rows: Rows, count: int) -> Rows:
    """The features that weigh most. Weak ones are most of the memory."""
    ranked = sorted(rows, key=lambda name: (-sum(map(abs, rows[name].values())), name))
    return {name: rows[name] for name in ranked[:count]}


def save(path: Path, stamp: str, models: Mapping[str, Rows]) -> None:
    """Gzipped text: the stamp, then each model's heading and its features by their weights."""
    lines = [stamp]
    for name, rows in models.items():
        # The commonest first, so that most of the packed integers are short.
        counts = Counter(label for row in rows.values() for label in row)
        labels = sorted(counts, key=lambda label: (-counts[label], label))
        lines.append(f"\t{name} {' '.join(labels)}")
        alike = defaultdict(list)
        for feature, row in rows.items():
            alike[" ".join(f"{label} {weight}" for label, weight in row.items())].append(feature)
        lines += ["\t".join([weights, *features]) for weights, features in alike.items()]
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def load(path: Path) -> tuple[str, dict[str, Model]]:
    models: dict[str, Model] = {}
    model = Model([])
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        stamp = next(file).strip()
        for line in file:
            weights, *features = line.rstrip("\n").split("\t")
            if parts := weights.split():
                model.weigh(features, zip(parts[::2], map(int, parts[1::2]), strict=True))
            else:
                name, *labels = features[0].split()
                model = models[name] = Model(labels)
    return stamp, models
