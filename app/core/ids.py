"""Ids that say what they name, sort by age and cannot be guessed."""

import secrets
import time
from datetime import datetime

_last_stamp = 0


def new_id(prefix: str) -> str:
    global _last_stamp
    # Ids from one process keep their order even if the clock stalls or steps back.
    stamp = _last_stamp = max(time.time_ns() // 1000, _last_stamp + 1)
    return f"{prefix}_{stamp:014x}{secrets.token_hex(6)}"


def first_id_at(prefix: str, moment: datetime) -> str:
    """It sorts after the ids made before `moment`, and before the others."""
    return f"{prefix}_{max(0, int(moment.timestamp() * 1_000_000)):014x}"
