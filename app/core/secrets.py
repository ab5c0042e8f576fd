"""The installation's secret key, and what is encrypted or hashed at rest."""

import base64
import hashlib
import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.fernet import Fernet
from flask import current_app

KEY_FILE = "secret.key"


def load_key(home: Path) -> str:
    path = home / KEY_FILE
    if not path.exists():
        # Linking publishes a complete file or nothing, whichever process gets there first.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def derive(purpose: str) -> bytes:
    """A key of its own for each use of the secret key."""
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), purpose.encode(), "sha256")


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(stored: str) -> str:
    """Raises `cryptography.fernet.InvalidToken` if the secret key has changed since."""
    return _cipher().decrypt(stored).decode()


def digest(token: str) -> str:
    """For random tokens only: a password needs a slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(derive("at rest")))
