import pytest
import time_machine

from app.feishu import quota
from app.feishu.client import Client, FeishuError


def test_calls_are_counted_by_month_and_a_spent_quota_is_final(each_database, lark, admin):
    client, lark.quota = Client(lark.connect(admin)), 2
    for _call in range(2):
        client.call("GET", "/im/v1/chats")
    assert "Calls to Feishu this month: 2." in admin.pages.get("/console").text
    with pytest.raises(FeishuError, match="quota of calls to Feishu is spent") as failure:
        client.call("GET", "/im/v1/chats")
    assert not failure.value.retry
    assert "quota of calls to Feishu is spent" in admin.pages.get("/console").text
    with time_machine.travel(quota.renews_at()):
        usage = quota.usage(client.workspace_id)
        assert (usage.calls, usage.spent) == (0, False)
    lark.quota = None
    client.call("GET", "/im/v1/chats")
    assert not quota.usage(client.workspace_id).spent
