import socket

import pytest

from tests.access.world import furnish


@pytest.fixture
def env(env, feishu):
    return env | {"CANMOU_ALLOWED_OUTBOUND": feishu.host}


@pytest.fixture
def world(desk, admin, teammate, lark, model, monkeypatch):
    """The furnished Lab's ids. From then on no name is looked up and no address is dialled."""
    ids = furnish(desk, admin, teammate, lark, model)

    def unplugged(*_arguments, **_options):
        raise OSError("this test has no network")

    def only_unix(real):
        return lambda sock, to: real(sock, to) if sock.family == socket.AF_UNIX else unplugged()

    monkeypatch.setattr(socket, "getaddrinfo", unplugged)
    for name in ("connect", "connect_ex"):
        monkeypatch.setattr(socket.socket, name, only_unix(getattr(socket.socket, name)))
    return ids
