import base64
import hashlib
import json

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from sqlalchemy import select, update

from app.conversations.models import Message
from app.core import secrets
from app.core.db import db, transaction
from app.feishu import callback
from app.feishu.models import Bot, ConnectionMode

KEY, TOKEN = "test key", "verification"
CHECK = {"type": "url_verification", "challenge": "c1", "token": TOKEN}


class Caller:
    def __init__(self, app, lark, bot):
        self.client, self.lark, self.bot = app.test_client(), lark, bot
        self.path = f"/feishu/callback/{bot.id}"
        self.configure()

    def configure(self, *, key=KEY, token=TOKEN, mode=ConnectionMode.CALLBACK):
        stored = {
            "encrypted_encrypt_key": key and secrets.encrypt(key),
            "encrypted_verification_token": token and secrets.encrypt(token),
        }
        with transaction():
            db.session.execute(update(Bot).values(mode=mode, **stored))

    def message(self, **header):
        envelope = self.lark.message("你好")
        envelope["header"] |= {"token": TOKEN, **header}
        return envelope

    def post(self, envelope, *, sealed_with=KEY, signed_with=KEY):
        body = json.dumps(seal(sealed_with, envelope) if sealed_with else envelope)
        headers = {"X-Lark-Request-Timestamp": "1700000000", "X-Lark-Request-Nonce": "n"}
        if signed_with:
            signed = f"1700000000n{signed_with}{body}".encode()
            headers["X-Lark-Signature"] = hashlib.sha256(signed).hexdigest()
        return self.client.post(self.path, data=body, headers=headers)


def seal(key, envelope):
    plain, iv = json.dumps(envelope).encode(), bytes(range(16))
    padding = 16 - len(plain) % 16
    cipher = Cipher(algorithms.AES(hashlib.sha256(key.encode()).digest()), modes.CBC(iv))
    sealed = cipher.encryptor().update(plain + bytes([padding]) * padding)
    return {"encrypt": base64.b64encode(iv + sealed).decode()}


def stored():
    return list(db.session.scalars(select(Message.text).filter_by(source_system="feishu")))


@pytest.fixture
def caller(app, lark, admin):
    return Caller(app, lark, lark.connect(admin))


def test_the_vendors_example_decrypts():
    assert callback.decrypt(KEY, "P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk=") == b"hello world"


def test_the_url_check_needs_the_token_and_no_signature(caller):
    assert caller.post(CHECK, signed_with=None).json == {"challenge": "c1"}
    assert caller.post(CHECK | {"token": "wrong"}).status_code == 401


def test_with_only_a_key_the_url_check_must_be_encrypted(caller):
    caller.configure(token=None)
    assert caller.post(CHECK, signed_with=None).json == {"challenge": "c1"}
    assert caller.post(CHECK, sealed_with=None, signed_with=None).status_code == 401


@pytest.mark.parametrize(("key", "token"), [(KEY, TOKEN), (KEY, None), (None, TOKEN)])
def test_an_event_is_stored_once_by_the_time_it_is_acknowledged(caller, key, token):
    caller.configure(key=key, token=token)
    envelope = caller.message()
    for _delivery in range(2):
        assert caller.post(envelope, sealed_with=key, signed_with=key).status_code == 200
        assert stored() == ["你好"]


def test_every_failed_check_gets_the_same_refusal(caller):
    answers = [
        caller.post(caller.message(), signed_with=None),
        caller.post(caller.message(), signed_with="another key"),
        caller.post(caller.message(), sealed_with="another key"),
        caller.post(caller.message(), sealed_with=None, signed_with=None),
        caller.post(caller.message(token="错")),
        caller.post(caller.message(token=None)),
        caller.post(caller.message(app_id="cli_other")),
        caller.client.post("/feishu/callback/missing", json=caller.message()),
    ]
    for body in (b"", b"\xff", b"[]", b"[" * 100_000, b'{"encrypt": 1}', b'{"encrypt": "AA=="}'):
        answers.append(caller.client.post(caller.path, data=body))

    assert {answer.status_code for answer in answers} == {401}
    assert len({answer.json["message"] for answer in answers}) == 1
    assert stored() == []


@pytest.mark.parametrize("setup", [{"token": None}, {"mode": ConnectionMode.WEBSOCKET}])
def test_a_bot_without_secrets_or_on_the_long_connection_takes_no_calls(caller, setup):
    caller.configure(key=None, **setup)
    for envelope in (CHECK, caller.message()):
        assert caller.post(envelope, sealed_with=None, signed_with=None).status_code == 401
    assert stored() == []


def test_a_body_over_a_megabyte_is_refused(caller):
    assert caller.client.post(caller.path, data=b" " * (1024 * 1024 + 2)).status_code == 413
