"""The countries whose holidays a person can choose."""

import babel
from holidays.registry import EntityLoader

from app.core.i18n import reader

COUNTRIES = frozenset(EntityLoader.get_country_codes(include_aliases=False))


def country_name(code: str) -> str:
    return str(babel.Locale(reader().locale).territories.get(code, code))


def named_countries() -> list[tuple[str, str]]:
    """By code, which reads as an order in any language."""
    return [(code, f"{code} · {country_name(code)}") for code in sorted(COUNTRIES)]
