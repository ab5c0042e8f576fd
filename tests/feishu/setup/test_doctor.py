"""`canmou doctor --feishu`, on the loopback Feishu."""

import json

from click.testing import CliRunner

from app.cli import main
from app.feishu import setup
from jobs import feishu_trial


def examine(person):
    return {
        name: finding
        for name, finding in feishu_trial.examine(person.name)
        if finding.level != "ok"
    }


def is_clean(sync):
    events = [each for each in sync.feishu.events.values() if each["status"] != "cancelled"]
    sent = [each.message_id for each in sync.lark.sent]
    return not (events or sync.lark.tasks) and sent == sync.lark.recalled


def test_every_call_is_tried_and_nothing_is_left_on_either_side(sync, env):
    granted = json.loads(setup.to_import(setup.features()))["scopes"]
    sync.lark.scopes, sync.lark.user_scopes = granted["tenant"], granted["user"]
    result = CliRunner().invoke(main, ["doctor", "--feishu", "--user", sync.person.name], env=env)
    levels = {line.split()[0] for line in result.output.splitlines()}
    assert (result.exit_code, levels) == (0, {"ok"}), result.output
    sync.settle()
    assert is_clean(sync)
    assert (sync.lark.tasks.made, len(sync.lark.sent), len(sync.feishu.events)) == (1, 1, 3)
    assert (sync.here(), sync.tasks()) == ([], [])


def test_what_fails_is_named_and_the_rest_is_still_tried_and_cleaned(sync, teammate):
    sync.lark.calendars.remembers_keys = False
    sync.lark.route("PATCH", "/task/v2/tasks/{guid}", lambda _call: {"code": 99991672})
    found = examine(sync.person)
    failed = ["Re-date the task", "Finish the task", "Reopen the task"]
    assert [*found] == ["App", "One key makes one event", *failed]
    assert "lacks a scope" in found["Finish the task"].found
    assert is_clean(sync)
    assert "has not connected" in examine(teammate)["Consent"].found


def test_it_makes_no_installation_where_there_is_none(tmp_path):
    home = tmp_path / "none"
    result = CliRunner().invoke(main, ["doctor", "--feishu"], env={"CANMOU_HOME": str(home)})
    assert (result.exit_code, result.output[:17], home.exists()) == (1, "FAIL  Data folder", False)
