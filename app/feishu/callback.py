"""Where Feishu posts events. The app's secrets vouch for a call, so it needs no CSRF token."""

import base64
import hashlib
import hmac
import json

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7
from flask import Blueprint, jsonify, request
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from app.accounts.access import public
from app.core.db import Json
from app.core.errors import Refusal, TooLarge, Unauthenticated
from app.core.i18n import _
from app.core.shapes import is_storable
from app.core.web import api
from app.core.web.hooks import csrf
from app.feishu import bots, events
from app.feishu.models import ConnectionMode

MAX_BODY_BYTES = 1024 * 1024
BLOCK_BYTES = 16


views = Blueprint("feishu_callback", __name__)
views.register_error_handler(Refusal, api.failure)
csrf.exempt(views)


class UnverifiedCall(Unauthenticated):
    """One answer for every failed check: telling them apart would help to decrypt by trial."""

    def __init__(self) -> None:
        super().__init__(
            _("This call does not match the app's App ID, Verification Token and Encrypt Key.")
        )


@views.post("/feishu/callback/<bot_id>")
@public
def receive(bot_id: str) -> Response:
    # One byte more, because a chunked body is cut off at the limit rather than refused.
    request.max_content_length = MAX_BODY_BYTES + 1
    body = request.get_data()
    if len(body) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge
    bot = bots.connected(bot_id) if is_storable(bot_id) else None
    if bot is None or bot.mode is not ConnectionMode.CALLBACK:
        raise UnverifiedCall
    key, token = bots.encrypt_key(bot), bots.verification_token(bot)
    envelope, decrypted = _open(body, key)

    if envelope.get("type") == "url_verification":
        # Feishu does not sign this one call.
        if not (_same(envelope.get("token"), token) if token else decrypted):
            raise UnverifiedCall
        return jsonify(challenge=_text(envelope.get("challenge")))

    header = envelope.get("header")
    if not (key or token) or not isinstance(header, dict) or header.get("app_id") != bot.app_id:
        raise UnverifiedCall
    if (key and not _is_signed(body, key)) or (token and not _same(header.get("token"), token)):
        raise UnverifiedCall
    return jsonify(events.receive(bot, envelope) or {})


@views.errorhandler(RequestEntityTooLarge)
def _too_large(_error: RequestEntityTooLarge) -> Response:
    return api.failure(TooLarge(_("This is too large: a message can be 1 MB.")))


def _open(body: bytes, key: str | None) -> tuple[Json, bool]:
    """The envelope, and whether it came encrypted."""
    try:
        envelope = json.loads(body)
        sealed = envelope.get("encrypt") if isinstance(envelope, dict) else None
        if key and sealed:
            envelope = json.loads(decrypt(key, _text(sealed)))
    except (ValueError, RecursionError):
        raise UnverifiedCall from None
    if not isinstance(envelope, dict):
        raise UnverifiedCall
    return envelope, bool(key and sealed)


def _is_signed(body: bytes, key: str) -> bool:
    timestamp = request.headers.get("X-Lark-Request-Timestamp", "")
    nonce = request.headers.get("X-Lark-Request-Nonce", "")
    expected = signature(key, timestamp, nonce, body)
    return _same(request.headers.get("X-Lark-Signature"), expected)


def _same(given: object, secret: str) -> bool:
    return hmac.compare_digest(_text(given).encode(), secret.encode())


def _text(value: object) -> str:
    return value if isinstance(value, str) and is_storable(value) else ""


def decrypt(key: str, text: str) -> bytes:
    """Raises `ValueError` for a text that was not encrypted with this key."""
    sealed = base64.b64decode(text)
    aes = algorithms.AES(hashlib.sha256(key.encode()).digest())
    decryptor = Cipher(aes, modes.CBC(sealed[:BLOCK_BYTES])).decryptor()
    padded = decryptor.update(sealed[BLOCK_BYTES:]) + decryptor.finalize()
    unpadder = PKCS7(BLOCK_BYTES * 8).unpadder()
    return unpadder.update(padded) + unpadder.finalize()


def signature(key: str, timestamp: str, nonce: str, body: bytes) -> str:
    """A plain hash rather than an HMAC: that is what Feishu sends."""
    return hashlib.sha256(f"{timestamp}{nonce}{key}".encode() + body).hexdigest()
