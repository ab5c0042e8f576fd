"""The built-in reader: small learned models that answer a message with no language model."""

from app.language.reader.answers import read

__all__ = ["read"]
