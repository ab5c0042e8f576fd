import pytest
from werkzeug import Request, Response
from werkzeug.test import Client

from app.core.errors import BadInput
from app.core.settings import Settings
from app.core.web.hooks import trust_proxies


@pytest.mark.parametrize(
    ("peer", "seen"),
    [
        ("10.0.0.5", "https 203.0.113.9"),
        ("::ffff:10.0.0.5", "https 203.0.113.9"),
        ("::1", "https 203.0.113.9"),
        ("10.0.1.5", "http 10.0.1.5"),
    ],
)
def test_only_a_named_proxys_own_word_is_believed(peer, seen):
    echo = Request.application(lambda asked: Response(f"{asked.scheme} {asked.remote_addr}"))
    settings = Settings.from_env({"CANMOU_TRUSTED_PROXIES": "::1, 10.0.0.0/24"})
    answer = Client(trust_proxies(echo, settings.trusted_proxies)).get(
        headers={"X-Forwarded-For": "192.0.2.1, 203.0.113.9", "X-Forwarded-Proto": "https"},
        environ_base={"REMOTE_ADDR": peer},
    )
    assert answer.text == seen


def test_a_proxy_is_named_by_address():
    with pytest.raises(BadInput, match="CANMOU_TRUSTED_PROXIES"):
        Settings.from_env({"CANMOU_TRUSTED_PROXIES": "nginx"})
