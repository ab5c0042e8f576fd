"""Ids that say what they name, sort by age and cannot be guessed."""

import secrets
import time

_last_stamp = 0


def new_id(prefix: str) -> str:
    global _last_stamp
    # Ids from one process keep their order even if the clock stalls or steps back.
    stamp = _last_stamp = max(time.time_ns() // 1000, _last_stamp + 1)
    return f"{prefix}_{stamp:014x}{secrets.token_hex(6)}"
