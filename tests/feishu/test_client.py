from datetime import timedelta

import pytest
import time_machine

from app.core import clock
from app.core.secrets import encrypt
from app.feishu.client import Client, FeishuError
from tests.fake_feishu import Reply
from tests.fake_lark import TOKEN_PATH, FakeLark


@pytest.fixture
def client(lark, admin):
    return Client(lark.connect(admin))


def tokens_asked(lark):
    return sum(call.path == TOKEN_PATH for call in lark.calls)


def failure_of(client):
    with pytest.raises(FeishuError) as caught:
        client.call("GET", "/im/v1/chats")
    return caught.value


def test_a_token_is_kept_and_renewed_before_it_ends(lark, client):
    with time_machine.travel(clock.real_now(), tick=False) as traveller:
        for minutes, asked in [(0, 1), (109, 1), (2, 2)]:
            traveller.shift(timedelta(minutes=minutes))
            client.call("GET", "/im/v1/chats")
            assert tokens_asked(lark) == asked


def test_a_revoked_token_is_replaced(lark, client):
    client.call("GET", "/im/v1/chats")
    lark.tokens.clear()
    assert client.call("GET", "/im/v1/chats/oc_1")["name"] == "产品群"


def test_a_refused_token_is_replaced_only_once(lark, client):
    lark.fail(99991663, times=3)
    assert failure_of(client).code == 99991663
    assert tokens_asked(lark) == 2


@pytest.mark.parametrize(
    ("code", "retry"),
    [(code, True) for code in (99991400, 230020, 230049, 190004, 1470422, 20050)]
    + [(99991672, False), (230002, False)],
)
def test_a_code_says_whether_to_come_back_and_is_not_retried_here(lark, client, code, retry):
    lark.fail(code, headers={"x-ogw-ratelimit-reset": "7"})
    failure = failure_of(client)
    assert (failure.code, failure.retry, failure.after_seconds) == (code, retry, 7)


@pytest.mark.parametrize(
    ("reply", "retry"),
    [(Reply(b"<html>", 502), True), (Reply(b"<html>"), False), (Reply([0]), False)],
)
def test_a_reply_without_a_code_is_a_failure(lark, client, reply, retry):
    lark.script(reply)
    assert failure_of(client).retry is retry


def test_a_server_that_is_down_is_worth_another_try(admin):
    with FakeLark() as lark:
        client = Client(lark.connect(admin))
    assert failure_of(client).retry


def test_a_wrong_secret_is_named(lark, admin):
    failure = failure_of(Client(lark.connect(admin, encrypted_secret=encrypt("wrong"))))
    assert "App Secret" in str(failure)
    assert not failure.retry


def test_an_untrusted_address_is_not_called(lark, admin):
    assert not failure_of(Client(lark.connect(admin, trusted=False))).retry
    assert lark.calls == []


def test_a_listing_is_read_to_its_end(lark, client):
    lark.members["oc_1"] = {f"ou_{number}": "Mei" for number in range(120)}
    members = client.pages("/im/v1/chats/oc_1/members")
    assert [one["member_id"] for one in members] == list(lark.members["oc_1"])


@pytest.mark.parametrize(
    ("code", "path", "words"),
    [
        (99991401, TOKEN_PATH, "IP address"),
        (99991662, TOKEN_PATH, "app is disabled. An admin"),
        (232025, "", "bot is off"),
        (232033, "", "external sharing"),
    ],
)
def test_a_refusal_says_what_to_mend(lark, client, code, path, words):
    lark.fail(code, path=path)
    assert words in str(failure_of(client))
