import json
import re

import pytest
from click.testing import CliRunner

from app.cli import main
from app.proposals.models import Proposal
from tests.desk import count

NOW = "2030-03-13T10:00:00"


@pytest.fixture
def measure(tmp_path):
    def run(kind, *lines, options=()):
        path = tmp_path / "lines.jsonl"
        path.write_text("\n".join(x if isinstance(x, str) else json.dumps(x) for x in lines))
        return CliRunner().invoke(main, ["eval", kind, str(path), *options], catch_exceptions=False)

    return run


def test_utterances_give_figures_and_misses(measure):
    output = measure(
        "title",
        {"text": "新建任务：写周报", "mode": "execute", "titles": ["写周报"]},
        {"text": "新建任务：买菜", "mode": "chat"},
        {"text": "明天三点提醒我开会", "intent": "calendar_set", "group": "calendar_list"},
        {"text": "你好", "intent": "general_greet", "group": "no_write"},
    ).output
    assert "Mode right: 1/2" in output
    assert "Core title right: 1/1" in output
    assert "Commands recognised: 1/1" in output
    assert "False proposals: 1/2" in output
    assert "miss, line 2: '新建任务：买菜'" in output


def test_times_are_read_from_phrases_and_sentences(measure):
    output = measure(
        "time",
        {"phrase": "明早七点", "now": NOW, "values": ["2030-03-14T07:00:00"]},
        {"text": "I leave tomorrow at 3pm", "now": NOW, "values": ["2030-03-14"]},
        {"phrase": "明天", "now": NOW, "values": ["2030-03-14 23:59:59"]},
        {"phrase": "明天", "now": NOW, "values": ["2030-03-14T00:00:00"]},
    ).output
    assert "Time right: 3/4" in output
    assert "miss, line 4" in output


@pytest.mark.parametrize("bad", ["{", "[]", {"text": "hi"}, {"text": "hi", "mode": "shout"}])
def test_a_bad_line_is_named(measure, bad):
    result = measure("mode", {"text": "hi", "mode": "chat"}, bad)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "lines.jsonl, line 2: " in result.stderr


@pytest.mark.parametrize(
    ("kind", "floors"),
    [("times", {"Time": 0.95}), ("utterances", {"Mode": 0.75, "Core title": 0.9})],
)
def test_with_no_path_the_samples_are_measured_and_read_right(kind, floors):
    output = CliRunner().invoke(main, ["eval", kind]).output
    for figure, least in floors.items():
        right, total = map(int, re.search(rf"{figure} right: (\d+)/(\d+)", output).groups())
        assert total >= 40
        assert right >= least * total, output


def test_a_saved_connection_is_measured(measure, model, operator, env, monkeypatch):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    model.connect(operator, name="Local")
    model.will({"notes": {"new_need": "A joke"}})
    line = {"text": "tell me a joke", "mode": "plan"}

    output = measure("mode", line, options=["--connection", "Local"]).output
    assert "Mode right: 1/1" in output
    assert "answered by the rules: 0/1" in output
    assert "Saved: Local" in measure("mode", line, options=["--connection", "Other"]).stderr


def test_dialogues_are_played_elsewhere_and_judged(measure, model, operator, env, monkeypatch):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    model.connect(operator, name="Local")
    moved = {"changes": [{"name": "move_event", "args": {"event_id": "e1", "start": "2031-03-13"}}]}
    model.will(moved, moved, {"reply": "Why?"})
    given = {
        "events": [{"title": "Vet", "start": "03-11 16:00", "end": "03-11 16:30"}],
        "say": ["hm"],
    }

    def wanting(start):
        return given | {
            "then": {"gone": [{"title": "Vet"}], "new": [{"title": "Vet", "at": start}]}
        }

    lines = map(wanting, ("03-13 16:00", "03-14", "03-13"))
    output = measure("dialogues", *lines, options=["--connection", "Local"]).output
    assert re.findall(r"(\w+): 1/3", output) == ["Right", "Missed", "Wrong"]
    assert "wrong, line 2" in output
    assert "Model calls a turn: 1.00" in output
    assert count(Proposal) == 0
