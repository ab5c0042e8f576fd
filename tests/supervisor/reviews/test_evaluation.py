import json
import re

import pytest
from click.testing import CliRunner

from app.cli import main

TEXTS = ["小李负责计费", "周五上线", *["嗯？"] * 60, "计费改由小王接手", "上线改到下周三"]


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "chat.jsonl"
    rows = [{"id": str(n), "sender": "Ann", "text": text} for n, text in enumerate(TEXTS)]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def measure(*paths):
    return CliRunner().invoke(main, ["eval", "decisions", *map(str, paths)]).output


def test_finds_are_judged_across_batches(chat):
    labels = [
        {"id": "a", "evidence": ["0"]},
        {"id": "b", "evidence": ["1"]},
        {"id": "c", "evidence": ["62"], "replaces": "a"},
        {"id": "d", "evidence": ["5"], "replaces": "b"},
        {"id": "e", "evidence": ["0"]},
    ]
    chat.with_suffix(".labels.json").write_text(json.dumps({"decisions": labels}))
    output = measure(chat)
    for figure in ("found: 3/5", "right: 3/4", "offered: 1/2", "Wrongly retired: 1"):
        assert figure in output


def test_a_chat_with_no_labels_is_counted(chat):
    assert measure(chat).splitlines()[1:] == [
        "  Finds: decision 4, option 0, open item 0, restated 0, done 0"
    ]


def test_a_bad_line_is_named(chat):
    chat.write_text("[]")
    assert "line 1: This is not a JSON object" in measure(chat)


def test_the_samples_are_mostly_found_and_nothing_is_retired_wrongly():
    output = measure()
    floors = {
        "Decisions found": 0.85,
        "Found ones right": 0.85,
        "Replacements linked or offered": 0.75,
    }
    for figure, floor in floors.items():
        hits, total = map(int, re.findall(rf"{figure}: (\d+)/(\d+)", output)[-1])
        assert total >= 20, figure
        assert hits >= floor * total, figure
    assert set(re.findall(r"Wrongly retired: (\d+)", output)) == {"0"}
