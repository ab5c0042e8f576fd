"""The installation's secret key, and what is encrypted or hashed at rest."""

import base64
import hashlib
import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken
from flask import current_app

from app.core.settings import Settings

KEY_FILE = "secret.key"
LOST = "lost"
"""In place of a secret that a lost key had encrypted. No key opens it."""


def find_key(settings: Settings) -> str | None:
    file = settings.home / KEY_FILE
    return settings.secret_key or (file.exists() and file.read_text().strip()) or None


def current_key() -> str:
    key: str = current_app.config["SECRET_KEY"]
    return key


def load_key(home: Path) -> str:
    """The key in the data folder, made if there is none."""
    path = home / KEY_FILE
    if path.exists() and not path.read_text().strip():
        path.unlink()
    if not path.exists():
        # Linking publishes a complete file or nothing, whichever process gets there first.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def derive(purpose: str, key: str | None = None) -> bytes:
    """A key of its own for each use of the secret key."""
    return hmac.digest((key or current_key()).encode(), purpose.encode(), "sha256")


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(stored: str) -> str:
    """Raises `cryptography.fernet.InvalidToken` if the secret key has changed since."""
    return _cipher().decrypt(stored).decode()


def opens(key: str, stored: str) -> bool:
    try:
        _cipher(key).decrypt(stored)
    except InvalidToken:
        return False
    return True


def digest(token: str) -> str:
    """For random tokens only: a password needs a slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


def _cipher(key: str | None = None) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(derive("at rest", key)))
