"""How Feishu encrypts and signs a callback with an app's Encrypt Key."""

import base64
import hashlib

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

BLOCK_BYTES = 16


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
