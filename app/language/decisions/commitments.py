"""Whether a decision sets a lasting convention, or gives someone work."""

import re

_LASTING = re.compile(
    r"(?:^|[，,。：:；;\s]|我们|咱们|大家|那)(?:以后|今后|往后)|从(?:今|现在|此)|一律|一概|统一|默认"
    r"|每(?:次|天|日|周|月|晚|逢|个?(?:星期|礼拜|月|季度|迭代))|惯例|原则上|偏好|习惯"
    r"|\b(?:always|never(?! mind)|from now on|going forward|by default|as a rule|prefers?"
    r"|standardi[sz]e|(?:every|each) (?:time|day|week|month|sprint|release|[a-z]+day))\b",
    re.IGNORECASE,
)
_ASSIGNING = re.compile(
    r"负责|接手|跟进|牵头|认领|交给|[我你他她]来(?!不|说|看)"
    r"|\b(?:owns?|assigned to|in charge of|responsible for|takes? (?:over|on|care of)"
    r"|(?:will|['’]ll|to) (?:handle|lead|follow up|take|do))\b",
    re.IGNORECASE,
)


def is_lasting(text: str) -> bool:
    return bool(_LASTING.search(text))


def is_assignment(text: str) -> bool:
    return bool(_ASSIGNING.search(text))
