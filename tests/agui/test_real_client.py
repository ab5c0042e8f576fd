import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from app.core.db import db
from app.proposals import offers
from app.proposals.models import Proposal
from tests.serving import ROOT
from tests.working import drain


@pytest.mark.parametrize(
    ("style", "tool_events"),
    [("resume", ["RESULT"]), ("command", ["START", "ARGS", "END", "RESULT"])],
)
def test_the_real_client_pauses_and_resumes(site, owner, style, tool_events):
    if not shutil.which("node") or not (ROOT / "node_modules/@ag-ui/client").is_dir():
        pytest.skip("This needs Node and @ag-ui/client, which ./run test fetches with npm")
    text = "给我创建一个计划，标题是跑步"
    given = {"url": f"{site}/api/v1/agui", "token": owner.token, "text": text, "style": style}
    command = ["node", Path(__file__).with_name("client.mjs"), json.dumps(given)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as node:
        while node.poll() is None:
            drain()
            time.sleep(0.1)
        assert node.returncode == 0
        seen = json.load(node.stdout)

    assert seen["first"][-1] == seen["second"][-1] == "RUN_FINISHED"
    assert [t.removeprefix("TOOL_CALL_") for t in seen["second"] if "TOOL" in t] == tool_events
    [call] = seen["pending_calls"]
    assert call["name"] == "create_plan"
    result = offers.result_of(db.session.get(Proposal, call["id"])).text
    assert "跑步" in result
    assert seen["messages"][-1]["content"] == result
    assert seen["state"]["pending_calls"] == []
